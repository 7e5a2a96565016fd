package dice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ErrOutOfDice is the failure of a [Real] roller that has read out every roll.
var ErrOutOfDice = errors.New("no real dice are left")

// Real returns a roller that reads out rolls made at the table, in order.
// Each is one throw of Fudge dice, in a form that [ParseFudge] reads, or the
// number on one other die.
func Real(rolls ...string) *Roller { return FromHand(&realDice{rolls: slices.Clone(rolls)}) }

type realDice struct {
	rolls []string
	next  int
}

func (d *realDice) take() (string, error) {
	if d.next >= len(d.rolls) {
		return "", fmt.Errorf("%w: %d given, and roll %d is needed", ErrOutOfDice, len(d.rolls), d.next+1)
	}
	d.next++
	return d.rolls[d.next-1], nil
}

func (d *realDice) Fudge(n int) (Fudge, error) {
	text, err := d.take()
	if err != nil {
		return Fudge{}, err
	}
	return ParseFudge(n, text)
}

func (d *realDice) Die(sides int) (int, error) {
	text, err := d.take()
	if err != nil {
		return 0, err
	}
	// A sign is refused: "+1" is a Fudge roll given out of turn.
	face, err := strconv.ParseUint(strings.TrimSpace(text), 10, strconv.IntSize-1)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a roll of a d%d: type the number that it shows", text, sides)
	}
	return int(face), nil
}

func (d *realDice) Mark() int       { return d.next }
func (d *realDice) Rewind(mark int) { d.next = mark }
