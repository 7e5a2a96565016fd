package majestic

import (
	"cmp"
	"errors"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// reach returns how far away the target of a step may be.
func (s *step) reach() rules.Reach {
	switch {
	case s.Verb == Bind:
		return rules.Reach{Melee: rules.DefaultReach}
	case s.weapon.fixedArm != nil:
		return s.weapon.span
	case s.power != nil:
		return combat.PowerReach(s.power)
	}
	return rules.Reach{Range: rules.MaxDistance}
}

// checkDistance reports why a step of c's does not reach target from where the two stand, or nil.
func (c *Combatant) checkDistance(s *step, target *Combatant) error {
	if !c.Fight().HasField() {
		return nil
	}
	return combat.TooFar(target.Combatant, c.DistanceTo(target.Combatant), s.reach(), 0)
}

// reaches reports whether foe is near enough for c to attack it with a weapon.
func (c *Combatant) reaches(foe *Combatant, weapon arm) bool {
	return !c.Fight().HasField() || c.DistanceTo(foe.Combatant) <= combat.Feet(weapon.span)
}

// engagedWith reports whether two are close enough for a hold or a maneuver that needs melee:
// neither is away, and the melee weapon or the bare hands of one reach the other.
func (c *Combatant) engagedWith(foe *Combatant) bool {
	return c.inMeleeWith(foe) && (!c.Fight().HasField() ||
		c.DistanceTo(foe.Combatant) <= max(c.inHand().span.Melee, foe.inHand().span.Melee, c.arm(-1).span.Melee))
}

// checkMove reports why c cannot go where a Move says, or nil. On a field it gives one that
// does not say a direction.
func (f *Fight) checkMove(c *Combatant, s *step) error {
	if f.HasField() && !s.way().Given() {
		if s.Toward = c.Opponent().Name(); s.Toward == "" {
			return errNoFoe
		}
	}
	way := s.way()
	if err := way.Check(c.Combatant); err != nil || !way.Given() {
		return err
	}
	if other := way.Trip(f.Fight).Other; other != nil && !other.Present() {
		return errors.New(other.Name() + " is out of the fight")
	}
	return nil
}

// tripOf looks up where a step of c's goes, if anywhere.
func (f *Fight) tripOf(c *Combatant, s *step) (trip combat.Trip, ok bool) {
	way := s.way()
	if s.Verb == Flee && f.HasField() && !c.is(Away) {
		way.AwayFrom = c.NearestFoe().Name()
	}
	if !way.Given() {
		return trip, false
	}
	if trip = way.Trip(f.Fight); c.is(Pinned) && trip.Other != nil && trip.Other.Side() != c.Side() {
		trip.Stop = combat.Feet(c.usable().span)
	}
	return trip, true
}

// move has c cover its speed, if its step goes anywhere.
func (f *Fight) move(c *Combatant, s *step) {
	if trip, ok := f.tripOf(c, s); ok {
		trip.Make(c.Combatant, c.Speed())
		c.endLapsedHolds()
	}
}

// approach returns the move that brings foe within the reach of one of c's weapons, or a Pass
// if c has no speed.
func (c *Combatant) approach(foe *Combatant, weapon arm) Action {
	if c.Speed() == 0 {
		return Action{}
	}
	way := combat.WayToReach(c.Combatant, foe.Combatant, combat.Feet(weapon.span), c.Speed())
	return Action{Verb: Move, To: way.To, Toward: way.Toward}
}

// staysToCast reports whether c, with no attack left in this turn, has no need to go nearer to
// foe: it can pay for a power of its Uses that attacks from here.
func (f *Fight) staysToCast(c, foe *Combatant) bool {
	return f.attacksLeft(c) <= 0 && slices.ContainsFunc(inlined.Internals(f.Fight).Uses(c.Combatant), func(p *rules.Power) bool {
		return p.Delivery != rules.Ally && p.Delivery != rules.Riding &&
			cmp.Or(c.checkDistance(&step{power: p}, foe), c.state().CheckCost(p)) == nil
	})
}
