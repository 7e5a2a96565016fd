package majestic

import (
	"errors"
	"slices"
)

// roundsEnd stands for a place in the counter delayedUntil.
const roundsEnd = -1

// hasDelayed reports whether c has put off its turn, and has yet to finish it.
func (c *Combatant) hasDelayed() bool { return c.count(delayedUntil) != 0 }

// withWaiters returns c and those who wait for it, directly or not. They follow it in the order.
func (f *Fight) withWaiters(c *Combatant) []*Combatant {
	group := []*Combatant{c}
	for next := f.after(thisRound, c); next != nil; next = f.after(thisRound, next) {
		if until := next.count(delayedUntil); until <= 0 || !slices.Contains(group, f.at(until)) {
			break
		}
		group = append(group, next)
	}
	return group
}

func (f *Fight) lastWaiter(c *Combatant) *Combatant {
	group := f.withWaiters(c)
	return group[len(group)-1]
}

// checkDelay reports why c, whose turn it is, cannot delay, or nil.
func (f *Fight) checkDelay(c *Combatant, s *step) error {
	switch {
	case c.hasDelayed():
		return errors.New("a turn can be delayed only once")
	case f.count(actionsLeft) < actionsPerTurn || f.count(freeTaken) != 0:
		return errors.New("only one who has yet to act can delay")
	}
	later := f.following(thisRound, f.lastWaiter(c))
	if s.Target == "" {
		if !slices.ContainsFunc(later, (*Combatant).Standing) {
			return errors.New("there is nobody left to wait for in this round")
		}
		return nil
	}
	switch other, err := f.Combatant(s.Target); {
	case err != nil:
		return err
	case other == c:
		return errSelf
	case !other.Standing():
		return errors.New(s.Target + " is out of the fight")
	case slices.Contains(f.withWaiters(c), other):
		return errors.New(s.Target + " is waiting for " + c.Name())
	case !slices.Contains(later, other):
		return errors.New(s.Target + " has no turn to come in this round")
	}
	return nil
}

// delay breaks off c's turn, and moves it to after the one named or else to the round's end.
func (f *Fight) delay(c *Combatant, name string) {
	f.setOrderAside()
	f.setCount(actor, f.before(thisRound, c).place())
	f.setCount(phase, betweenTurns)
	f.setCount(actionsLeft, 0)
	last := f.lastWaiter(c)
	f.remove(thisRound, c, last)
	until, previous := roundsEnd, f.before(thisRound, nil)
	if name != "" {
		other, _ := f.Combatant(name) // checkDelay has found it
		until, previous = other.place(), f.lastWaiter(other)
	}
	f.insert(thisRound, previous, c, last)
	c.setCount(delayedUntil, until)
}

// resumeTurn takes up a turn whose hooks have run already. One who has fallen in the meantime
// gets it back too, so that it ends.
func (f *Fight) resumeTurn(c *Combatant) {
	f.setCount(phase, inTurn)
	f.setCount(actionsLeft, actionsPerTurn)
	inlined.Internals(f.Fight).ResumeTurn(c.Combatant)
	if c.Standing() && f.engine.Listening() {
		f.engine.Emit(Resumed{Who: c.Name()})
	}
}

// preferHouseDelay lets a house's own action called "delay" take the place of the verb.
func (f *Fight) preferHouseDelay(a *Action) {
	if a.Verb == Delay && f.houseDelay != nil {
		a.Verb, a.Name = Custom, f.houseDelay.Name
	}
}
