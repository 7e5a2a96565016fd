package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
)

// A Roll is 4dF and its modifiers while they are being worked out. Its fields
// are for hooks to read, and it is valid only until the hook returns.
type Roll struct {
	Kind   Kind
	Actor  *Combatant
	Target *Combatant // the other party, or nil
	Skill  string     // the skill or trait that is rolled
	Weapon string     // the actor's weapon, if the roll uses one
	Power  string     // the power that is being used or resisted
	Ranged bool       // the attack made or met comes from a distance
	// Defense is the system's word for the defense, such as "dodge", on a
	// roll of kind [Defense].
	Defense string

	sum
	fallen            // the dice, once they are thrown
	maximized    int  // dice that are to show + without being rolled
	inAction     bool // what lasts for the next action applies
	thrown       bool
	open         bool // the dice may be changed
	settled      bool // invocations are over
	marginCounts bool // more hangs on its total than its own outcome

	early      int // the sum when the dice first fell
	earlyParts int
	invoked    []Part // an empty name is the fate point without an aspect
	discarded  []discardedDice
}

// fallen is dice as they fell.
type fallen struct {
	dice   dice.Fudge
	other  *otherDice // in their place, under [Dice]
	pluses int        // dice that show + without being rolled
}

func (d *fallen) natural() int {
	if d.other != nil {
		return d.other.Total
	}
	return d.dice.Total() + d.pluses
}

func (d *fallen) faces() []int {
	switch {
	case d.other != nil:
		return d.other.faces()
	case d.dice.Len() > 0 && !d.dice.HasFaces():
		return nil
	}
	return append(slices.Repeat([]int{1}, d.pluses), d.dice.Faces()...)
}

// notation spells out other dice than 4dF, or returns "".
func (d *fallen) notation() string {
	if d.other == nil {
		return ""
	}
	return d.other.Detail
}

// discardedDice are dice that a rule or an aspect replaced.
type discardedDice struct {
	by string
	fallen
}

// sum adds up parts, and lists them only if someone may read the list.
type sum struct {
	total   int
	explain bool
	parts   []Part
}

func (s *sum) add(name string, n int) {
	s.total += n
	if s.explain {
		s.parts = append(s.parts, Part{name, n})
	}
}

// addChecked adds a number that comes from outside. A bad one fails the command.
func (s *sum) addChecked(f *Fight, name string, n int) {
	const maxSum = 1000 * MaxNumber
	if n < -MaxNumber || n > MaxNumber || s.total < -maxSum || s.total > maxSum {
		f.fail(fmt.Errorf("%s adds %d; the limit is ±%d, and ±%d in all", name, n, MaxNumber, maxSum))
		return
	}
	s.add(name, n)
}

// Add adds a modifier, which the result shows by name unless it is 0.
// An amount beyond [MaxNumber] fails the command, as does one that comes after
// the Rolled hooks.
func (r *Roll) Add(name string, amount int) {
	switch {
	case amount == 0:
	case r.thrown && !r.open:
		r.Actor.fight.fail(errRollClosed)
	default:
		r.addChecked(r.Actor.fight, name, amount)
	}
}

var errRollClosed = errors.New("this roll is settled: add to it in a modifier or a rolled hook")

// Thrown reports whether the dice have fallen. In a modifier they have not.
func (r *Roll) Thrown() bool { return r.thrown }

// Round returns the number of the round, from 1.
func (r *Roll) Round() int { return r.Actor.fight.Round() }

// Natural returns the total of the dice alone. It is 0 until they fall.
func (r *Roll) Natural() int { return r.natural() }

// Total returns the dice plus the modifiers so far.
func (r *Roll) Total() int { return r.Natural() + r.total }

// Faces returns the four faces, or those of the house's other dice,
// or nil until the dice fall. A rule that needs
// only their sum should call [Roll.Natural], which keeps exact odds quick.
func (r *Roll) Faces() []int {
	if r.dice.Len() > 0 {
		r.dice = r.Actor.fight.roller.Reveal(r.dice)
	}
	return r.knownFaces()
}

func (r *Roll) knownFaces() []int {
	if !r.thrown {
		return nil
	}
	return r.faces()
}

var errDiceClosed = errors.New("dice can be changed only just after they fall, in a rolled hook")

// Reroll throws the dice again, and the new ones stand. The result shows the
// old ones and the rule that discarded them. It is for a Rolled hook.
func (r *Roll) Reroll() error {
	if !r.open {
		return errDiceClosed
	}
	f := r.Actor.fight
	r.discard(f.hook.rule)
	f.rollDice(r)
	return f.err
}

// SetFaces turns the dice to these four faces. It is for a Rolled hook.
func (r *Roll) SetFaces(faces ...int) error {
	if !r.open {
		return errDiceClosed
	}
	if r.other != nil {
		return errors.New("faces can be set only on 4dF, and the house rolls other dice; add to the roll or reroll it")
	}
	if len(faces) != 4 {
		return fmt.Errorf("a roll has 4 faces, not %d", len(faces))
	}
	turned, err := dice.FudgeFaces(faces...)
	if err != nil {
		return err
	}
	r.discard(r.Actor.fight.hook.rule)
	r.dice, r.pluses = turned, 0
	return nil
}

func (r *Roll) discard(by string) {
	if r.explain {
		r.discarded = append(r.discarded, discardedDice{by, r.fallen})
	}
}

// copyOf clones s, and gives nil for an empty one, as JSON reads it back.
func copyOf[T any](s []T) []T { return append([]T(nil), s...) }

// A Result is a roll explained. Total is Natural plus the sum of Parts.
type Result struct {
	Who     string `json:"who"`
	Kind    Kind   `json:"kind"`
	Target  string `json:"target,omitempty"`
	Skill   string `json:"skill,omitempty"`
	Weapon  string `json:"weapon,omitempty"`
	Power   string `json:"power,omitempty"`
	Ranged  bool   `json:"ranged,omitempty"`
	Defense string `json:"defense,omitempty"`
	// Faces is nil if real dice were given as a total.
	Faces     []int     `json:"faces,omitempty"`
	Natural   int       `json:"natural"`
	Parts     []Part    `json:"parts,omitempty"`
	Total     int       `json:"total"`
	Discarded []Discard `json:"discarded,omitempty"`
	// Dice spells out the house's dice if they are not 4dF, as in "1d6 (5) - 1d6 (2)".
	Dice string `json:"dice,omitempty"`
	// Withheld means that it is a hidden combatant's roll as a player gets it, with no skill,
	// dice or parts.
	Withheld bool `json:"withheld,omitempty"`
}

// A Discard is a throw that a rule or an aspect replaced.
type Discard struct {
	By      string `json:"by"`
	Faces   []int  `json:"faces,omitempty"`
	Natural int    `json:"natural"`
	Dice    string `json:"dice,omitempty"` // as in a [Result]
}

// Result returns a lasting copy of the roll as it stands. For exact odds, that
// counts as reading its faces.
func (r *Roll) Result() Result {
	roller := r.Actor.fight.roller
	r.dice = roller.TryReveal(r.dice)
	for i := range r.discarded {
		r.discarded[i].dice = roller.TryReveal(r.discarded[i].dice)
	}
	return r.known()
}

// known is [Roll.Result] for an event, which no rule can read.
func (r *Roll) known() Result {
	var discarded []Discard
	for _, t := range r.discarded {
		discarded = append(discarded, Discard{By: t.by, Faces: t.faces(), Dice: t.notation(), Natural: t.natural()})
	}
	return Result{
		Who: r.Actor.Name(), Kind: r.Kind, Target: r.Target.Name(),
		Skill: r.Skill, Weapon: r.Weapon, Power: r.Power, Ranged: r.Ranged, Defense: r.Defense,
		Faces: r.knownFaces(), Dice: r.notation(), Natural: r.Natural(),
		Parts: copyOf(r.parts), Total: r.Total(), Discarded: discarded,
	}
}
