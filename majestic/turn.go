package majestic

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

const actionsPerTurn = 2

// The counters of the fight.
const (
	phase         rules.Counter = iota
	firstInOrder                // the place of the first in the order
	actor                       // the place of the one whose turn it is, or last was, in this round
	actionsLeft                 // in this turn
	attacks                     // made in this turn
	freeTaken                   // in this turn: a bit for each of the house's free actions
	firstSetAside               // as firstInOrder, in the order setAside
	sceneCounters               // how many there are
)

// The phases.
const (
	betweenRounds = iota
	betweenTurns
	inTurn
)

func (f *Fight) count(k rules.Counter) int { return rules.StateOf(f.engine.Scene()).Count(k) }

func (f *Fight) setCount(k rules.Counter, n int) { rules.StateOf(f.engine.Scene()).SetCount(k, n) }

// counters returns the fight's counters, to set several in a row.
func (f *Fight) counters() *[rules.MaxCounters]int32 {
	return inlined.Internals(f.Fight).Counters(f.engine.Scene())
}

// Current returns the one whose turn it is, or nil before the fight begins and
// after it ends.
func (f *Fight) Current() *Combatant {
	if f.Over() || f.count(phase) != inTurn {
		return nil
	}
	return f.at(f.count(actor))
}

// ActionsLeft returns how many actions [Fight.Current] has left.
func (f *Fight) ActionsLeft() int {
	if f.Current() == nil {
		return 0
	}
	return f.count(actionsLeft)
}

// Start finds the order of turns and begins the first, unless the fight has
// begun. [Fight.Act] and Step start the fight themselves.
func (f *Fight) Start() error {
	return f.engine.Command(func() error {
		f.start()
		return nil
	})
}

func (f *Fight) start() {
	if !f.engine.Begun() {
		f.beginRound()
		f.advance()
	}
}

// advance goes on until someone can act or the fight is over. Every command
// ends with it, so the turn passes even when the GM fells whoever has it.
func (f *Fight) advance() {
	for !f.engine.Failed() && !f.engine.Judge() {
		c := f.at(f.count(actor))
		switch f.count(phase) {
		case betweenRounds:
			f.beginRound()
		case inTurn:
			if c.Standing() && f.count(actionsLeft) > 0 {
				c.endLapsedHolds()
				return
			}
			f.endTurn(c)
		default:
			for c = f.after(thisRound, c); c != nil && !c.Standing() && !c.hasDelayed(); {
				c = f.after(thisRound, c)
			}
			if c == nil {
				f.endRound()
			} else {
				f.beginTurn(c)
			}
		}
	}
}

func (f *Fight) beginRound() {
	first := !f.engine.Begun()
	if f.count(firstSetAside) != 0 {
		f.takeOrderBack()
	}
	f.engine.BeginRound()
	if first || f.order == InitiativeEachRound {
		f.findOrder()
	}
	f.setCount(phase, betweenTurns)
}

func (f *Fight) endRound() {
	f.setCount(phase, betweenRounds)
	f.setCount(actor, 0)
	for _, joined := range f.engine.All() {
		c := Of(joined)
		if c.count(parries)|c.count(blocks)|c.count(dodges) != 0 {
			made := inlined.Internals(f.Fight).Counters(joined)
			made[parries], made[blocks], made[dodges] = 0, 0, 0
		}
		c.end(Surprised)
	}
	combat.BleedAll(f.engine)
	f.engine.EndRound()
}

func (f *Fight) beginTurn(c *Combatant) {
	f.setCount(actor, c.Index()+1)
	if c.hasDelayed() {
		f.resumeTurn(c)
		return
	}
	c.endLapsedHolds()
	if c.is(Fleeing) {
		c.end(Fleeing)
		if c.immobilizedBy() == "" {
			c.state().SetStatus(rules.Escaped)
			return
		}
	}
	turn := f.counters()
	turn[phase], turn[actionsLeft] = inTurn, actionsPerTurn
	c.state().BeginTurn()
}

func (f *Fight) endTurn(c *Combatant) {
	c.setCount(delayedUntil, 0)
	turn := f.counters()
	turn[phase], turn[actionsLeft], turn[attacks], turn[freeTaken] = betweenTurns, 0, 0, 0
	c.end(Rising)
	c.state().EndTurn()
}
