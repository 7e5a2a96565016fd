package study

import (
	"context"
	"errors"
	"strconv"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// A Start is where a study begins.
type Start struct {
	Fight *rules.Fight
	// Opening, if set, is made before the tactics play on.
	Opening Move
	// Budget, if set, bounds the work. The study must then have just one worker.
	Budget *Budget
}

// A Move is made on a copy of a fight, whose roller has the study's dice. It is made many
// times, and on several goroutines at once. A copy does not forget a declaration, so a
// move that declares must play the round too.
type Move func(*rules.Fight) error

// A Budget is the steps of a script that a study may spend.
type Budget struct{ Left int64 }

// hookDiscount is how many of the steps of a fight's hooks count as one in a [Budget].
const hookDiscount = 50

var errSpent = errors.New("the budget is spent")

// spend charges for a round or a turn of f, and for its hooks.
func (b *Budget) spend(f *rules.Fight) error {
	if b == nil {
		return nil
	}
	e := combat.Internals(f)
	if b.Left -= 1 + int64(len(e.All())/4) + e.Meter().Collect()/hookDiscount; b.Left < 0 {
		return errSpent
	}
	return nil
}

// play makes a move on f, and charges for it.
func (s Start) play(f *rules.Fight, move Move) error {
	err := move(f)
	if spent := s.Budget.spend(f); spent != nil {
		return spent
	}
	return err
}

// playOut sets a copy of the fight back to the start, and plays it to its end.
func (s Start) playOut(ctx context.Context, f *rules.Fight, seed dice.Seed) (err error) {
	combat.Internals(f).CopyFrom(s.Fight)
	f.Roller().MoveTo(dice.Position{Seed: seed}) // the copy's own
	if s.Opening != nil {
		err = s.play(f, s.Opening)
	}
	if err == nil && s.Budget == nil { // a budget is charged for each step
		err = combat.Internals(f).Hasten()
	}
	for err == nil && !f.Over() {
		if err = ctx.Err(); err == nil {
			err = s.play(f, (*rules.Fight).Step)
		}
	}
	return err
}

// openingStates are the states of a fight, and one more for each opening, whose step is that move.
type openingStates struct {
	private.States
	start    Start
	first    string          // the key of the fight as it stands
	openings map[string]Move // by key
}

// states returns those of the fight, and the key from which each opening is made.
func (s Start) states(openings []Move) (states private.States, keys []string) {
	all := &openingStates{States: combat.Internals(s.Fight).States(), start: s, openings: map[string]Move{}}
	all.first = string(all.States.NewCursor(private.Guide{}).Key())
	for i, move := range openings {
		key := all.first
		if move != nil {
			key = "opening " + strconv.Itoa(i) // a fight's own keys begin with no letter
			all.openings[key] = move
		}
		keys = append(keys, key)
	}
	if len(all.openings) == 0 && s.Budget == nil {
		return all.States, keys
	}
	return all, keys
}

// A movingCursor is the cursor of package rules, which can make any move in place of a step.
type movingCursor interface {
	private.Cursor
	Move(*dice.Roller, func(*rules.Fight) error) (private.Result, error)
}

type openingCursor struct {
	movingCursor
	*openingStates
	next Move
}

func (s *openingStates) NewCursor(guide private.Guide) private.Cursor {
	return &openingCursor{movingCursor: s.States.NewCursor(guide).(movingCursor), openingStates: s}
}

func (c *openingCursor) Load(key string, round int) {
	if c.next = c.openings[key]; c.next != nil {
		key = c.first
	} else {
		c.next = (*rules.Fight).Step
	}
	c.movingCursor.Load(key, round)
}

func (c *openingCursor) Step(roller *dice.Roller) (private.Result, error) {
	return c.Move(roller, func(f *rules.Fight) error { return c.start.play(f, c.next) })
}
