package majestic

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// saved is Majestic's part of a combatant's saved state, and savedTurn of the
// scene's. Their JSON is permanent.
type (
	saved struct {
		Initiative int32  `json:"initiative,omitempty"`
		Next       string `json:"next,omitempty"` // in the order of turns
		Parries    int    `json:"parries,omitempty"`
		Blocks     int    `json:"blocks,omitempty"`
		Dodges     int    `json:"dodges,omitempty"`

		InitiativeGiven bool   `json:"initiative_given,omitempty"`
		NextSetAside    string `json:"next_set_aside,omitempty"`
		Delayed         bool   `json:"delayed,omitempty"`
		WaitsFor        string `json:"waits_for,omitempty"` // "" is the round's end
	}
	savedTurn struct {
		First       string `json:"first,omitempty"` // in the order of turns
		Phase       string `json:"phase,omitempty"` // "" is between rounds
		Actor       string `json:"actor,omitempty"`
		ActionsLeft int    `json:"actions_left,omitempty"`
		Attacks     int    `json:"attacks,omitempty"`
		FreeTaken   int    `json:"free_taken,omitempty"`

		FirstSetAside string `json:"first_set_aside,omitempty"`
	}
)

var phaseNames = []string{betweenRounds: "", betweenTurns: "between turns", inTurn: "in turn"}

func (s *system) SaveOwn(joined *rules.Combatant) json.RawMessage {
	f, c := (*Fight)(s), Of(joined)
	next, aside := f.after(thisRound, c).shared().Name(), f.after(setAside, c).shared().Name()
	if c == nil {
		return unlessZero(savedTurn{
			First: next, Phase: phaseNames[f.count(phase)], Actor: f.at(f.count(actor)).shared().Name(),
			ActionsLeft: f.count(actionsLeft), Attacks: f.count(attacks), FreeTaken: f.count(freeTaken), FirstSetAside: aside,
		})
	}
	return unlessZero(saved{
		Initiative: int32(c.count(initiativeTotal)), Next: next,
		Parries: c.count(parries), Blocks: c.count(blocks), Dodges: c.count(dodges),
		InitiativeGiven: c.count(initiativeGiven) != 0, NextSetAside: aside,
		Delayed: c.hasDelayed(), WaitsFor: f.at(max(c.count(delayedUntil), 0)).shared().Name(),
	})
}

func (s *system) SaveFixed(c *rules.Combatant) json.RawMessage {
	return combat.WritePart(map[string]Character{System: Of(c).character})
}

func unlessZero[T comparable](part T) json.RawMessage {
	if part == *new(T) {
		return nil
	}
	return combat.WritePart(part)
}

// RestoreOwn looks at everyone only if the order of turns changes or a weapon is
// in another's hand, as do the commands that deal in those.
func (s *system) RestoreOwn(scene json.RawMessage, who []*rules.Combatant, parts []json.RawMessage) error {
	f := (*Fight)(s)
	first, aside := f.count(firstInOrder), f.count(firstSetAside) // places, as they may be that of a newcomer who has been taken back
	if err := f.restoreTurn(scene); err != nil {
		return fmt.Errorf("the turn: %w", err)
	}
	reordered, looted := f.count(firstInOrder) != first || f.count(firstSetAside) != aside, false
	for i, joined := range who {
		c := Of(joined)
		next, aside := c.count(nextInOrder), c.count(nextSetAside)
		if err := f.restoreCounters(c, parts[i]); err != nil {
			return fmt.Errorf("%s: %w", c.Name(), err)
		}
		reordered = reordered || c.count(nextInOrder) != next || c.count(nextSetAside) != aside
		looted = looted || c.count(weaponsTaken) > 0 || c.inHand().owner != c
	}
	if looted {
		f.countTakenWeapons()
	}
	if reordered {
		return cmp.Or(f.checkOrder(thisRound, f.engine.Begun()), f.checkOrder(setAside, f.byInitiative() == setAside))
	}
	return nil
}

func (f *Fight) restoreTurn(part json.RawMessage) error {
	s, err := combat.ReadPart[savedTurn](part)
	if err != nil {
		return err
	}
	now := slices.Index(phaseNames, s.Phase)
	switch begun := f.engine.Begun(); {
	case now < 0:
		return names.Unknown("phase", s.Phase, phaseNames[betweenTurns:])
	case !begun && s != savedTurn{}:
		return errors.New("there is none before the first round")
	case begun && s.First == "" && len(f.engine.All()) > 0:
		return errors.New("nobody is first in the order")
	case now == inTurn && s.Actor == "":
		return errors.New("it is under way, and is nobody's")
	}
	scene := f.engine.Scene()
	f.setCount(phase, now)
	return cmp.Or(
		f.restorePlace(scene, firstInOrder, s.First), f.restorePlace(scene, actor, s.Actor),
		f.restorePlace(scene, firstSetAside, s.FirstSetAside),
		f.restoreCount(scene, actionsLeft, "actions left", s.ActionsLeft, actionsPerTurn),
		f.restoreCount(scene, attacks, "attacks", s.Attacks, actionsPerTurn),
		f.restoreCount(scene, freeTaken, "free actions", s.FreeTaken, 1<<maxFreeActions-1),
	)
}

func (f *Fight) restoreCounters(c *Combatant, part json.RawMessage) error {
	s, err := combat.ReadPart[saved](part)
	if err != nil {
		return err
	}
	c.setCount(initiativeTotal, int(s.Initiative))
	if c.setCount(initiativeGiven, 0); s.InitiativeGiven {
		c.setCount(initiativeGiven, 1)
	}
	switch err := f.restorePlace(c.Combatant, delayedUntil, s.WaitsFor); {
	case err != nil:
		return err
	case s.Delayed && f.count(firstSetAside) == 0, !s.Delayed && s.WaitsFor != "":
		return errors.New("its delay does not fit the order of turns")
	case s.Delayed && s.WaitsFor == "":
		c.setCount(delayedUntil, roundsEnd)
	}
	return cmp.Or(
		f.restorePlace(c.Combatant, nextInOrder, s.Next), f.restorePlace(c.Combatant, nextSetAside, s.NextSetAside),
		f.restoreCount(c.Combatant, parries, "parries", s.Parries, rules.MaxNumber),
		f.restoreCount(c.Combatant, blocks, "blocks", s.Blocks, rules.MaxNumber),
		f.restoreCount(c.Combatant, dodges, "dodges", s.Dodges, rules.MaxNumber),
	)
}

func (f *Fight) restoreCount(holder *rules.Combatant, k rules.Counter, what string, n, most int) error {
	if n < 0 || n > most {
		return fmt.Errorf("its %s must be 0 to %d, not %d", what, most, n)
	}
	rules.StateOf(holder).SetCount(k, n)
	return nil
}

func (f *Fight) restorePlace(holder *rules.Combatant, k rules.Counter, name string) error {
	place := 0
	if name != "" {
		c, err := f.Combatant(name)
		if err != nil {
			return err
		}
		place = c.Index() + 1
	}
	rules.StateOf(holder).SetCount(k, place)
	return nil
}

// checkOrder makes sure that an order holds everyone once if it is in use, and else nobody.
func (f *Fight) checkOrder(o order, inUse bool) error {
	all := f.engine.All()
	listed := make([]bool, len(all))
	for c := f.after(o, nil); c != nil; c = f.after(o, c) {
		if listed[c.Index()] {
			return fmt.Errorf("the order of turns has %s twice", c.Name())
		}
		listed[c.Index()] = true
	}
	for i, c := range all {
		switch {
		case inUse && !listed[i]:
			return fmt.Errorf("the order of turns leaves out %s", c.Name())
		case !f.engine.Begun() && f.after(o, Of(c)) != nil:
			return fmt.Errorf("%s is in an order of turns before the first round", c.Name())
		case !inUse && f.after(o, Of(c)) != nil:
			return fmt.Errorf("%s is in an order of turns in which nobody is first", c.Name())
		}
	}
	return nil
}

// countTakenWeapons works out weaponsTaken, which is not saved.
func (f *Fight) countTakenWeapons() {
	all := f.engine.All()
	taken := make([]int, len(all))
	for _, c := range all {
		if owner, _ := rules.StateOf(c).Weapon(); owner != c {
			taken[owner.Index()]++
		}
	}
	for i, c := range all {
		Of(c).setCount(weaponsTaken, taken[i])
	}
}
