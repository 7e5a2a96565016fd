package mass

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A timing says when an action must reach its targets.
type timing bool

const (
	rightNow   timing = false
	afterMoves timing = true // it is declared in advance, and others may move first
)

// reachOf returns how far away the target of an action of c's may be.
func (f *Fight) reachOf(c *rules.Combatant, a *Action) rules.Reach {
	var weapon *fate.Weapon
	switch unit := Of(c); {
	case a.Verb == FirstAid:
		return rules.Reach{Melee: rules.DefaultReach}
	case a.Verb == Attack && unit != nil:
		return unit.unit.reach()
	case a.Verb == Attack:
		weapon = f.weapon(c, a.Weapon)
	case a.Verb == Use:
		var p *rules.Power
		if p, weapon, _ = f.powerOf(c, a); weapon == nil {
			return combat.PowerReach(p)
		}
	default:
		return rules.Reach{Range: rules.MaxDistance}
	}
	return combat.WeaponReach(weapon.Name, weapon.Ranged, weapon.Reach, weapon.Range)
}

// checkReach reports why an action of c's does not reach this one of its targets, or nil.
func (f *Fight) checkReach(c *rules.Combatant, a *Action, target *rules.Combatant, when timing) error {
	if !f.HasField() || a.Verb == Attack && a.Weapon == "" && c.DistanceTo(target) <= c.Reach() {
		return nil
	}
	reach := f.reachOf(c, a)
	err := combat.TooFar(target, c.DistanceTo(target), reach, 0)
	if err == nil || when == rightNow {
		return err
	}
	mayCome := func(t *rules.Combatant) bool { return c.DistanceTo(t)-f.mostClosing(c, a, t) <= combat.Feet(reach) }
	anyFoe := a.Target == "" && !slices.Contains(a.Also, target.Name()) // its Opponent may be another by then
	if mayCome(target) || anyFoe && slices.ContainsFunc(c.Foes(), mayCome) {
		return nil
	}
	return fmt.Errorf("%w, and no move before this action can close that", err)
}

// mostClosing returns how much nearer the retreats and moves of a round can bring target
// before c takes this action.
func (f *Fight) mostClosing(c *rules.Combatant, a *Action, target *rules.Combatant) int {
	if !target.Standing() {
		return f.mostRetreat(c, target, true)
	}
	closing := f.mostRetreat(target, c, false)
	if actsBefore(target, c) && !f.comesFirst(c, a) {
		closing = max(closing, f.mostRetreat(target, c, true)+target.Speed())
	}
	return closing + f.mostRetreat(c, target, true)
}

// mostRetreat returns how much nearer to another a retreat can bring c. With andActs it counts
// only one after which c still acts, as a house's Morale table may have.
func (f *Fight) mostRetreat(c, other *rules.Combatant, andActs bool) int {
	retreats := func(row MoraleRow) bool { return row.Retreats && (row.Acts || !andActs) }
	isThird := func(foe *rules.Combatant) bool { return foe != other }
	if Of(c) != nil && slices.ContainsFunc(f.morale, retreats) && slices.ContainsFunc(c.Foes(), isThird) {
		return c.Speed()
	}
	return 0
}

// shoots reports whether c is a unit that attacks target by its range, and not in melee.
func shoots(c, target *rules.Combatant) bool {
	if !c.Fight().HasField() || target == nil {
		return false
	}
	unit := Of(c)
	return unit != nil && unit.unit.Range > 0 && c.DistanceTo(target) > unit.unit.reach().Melee
}

// outranges reports whether c is beyond target's reach and range, and so takes no harm by
// losing a clash.
func outranges(c, target *rules.Combatant) bool {
	return c.Fight().HasField() && c.DistanceTo(target) > target.Reach()
}

// checkWay reports why c can never go where an action says, or nil.
func checkWay(c *rules.Combatant, a *Action) error {
	switch {
	case a.Verb == Move && !c.Fight().HasField():
		return combat.ErrNoField
	case !a.way().Given():
		return nil
	case a.Verb == Maneuver && Of(c) == nil:
		return errors.New("only a unit moves by a maneuver; a character takes a move")
	}
	return a.way().Check(c)
}

// checkGuide reports why the one whom an action of c's goes toward or away from is not there, or nil.
func (f *Fight) checkGuide(c *rules.Combatant, a *Action) error {
	name := cmp.Or(a.Toward, a.AwayFrom)
	if name == "" {
		if a.Verb == Move && a.To == nil && c.Opponent() == nil {
			return errNoFoe
		}
		return nil
	}
	other, err := f.Combatant(name)
	if err == nil && gone(other) {
		return outError{other}
	}
	return err
}

// spellOutMove gives a Move of c's its direction, and makes a unit's a Maneuver.
func spellOutMove(c *rules.Combatant, a *Action) {
	if a.Verb != Move || !c.Fight().HasField() {
		return
	}
	if !a.way().Given() {
		a.Toward = c.Opponent().Name()
	}
	if Of(c) != nil && a.way().Given() {
		a.Verb = Maneuver
	}
}

// moveOf returns the action by which c goes that way.
func moveOf(c *rules.Combatant, way combat.Way) Action {
	a := Action{Verb: Move, To: way.To, Toward: way.Toward, AwayFrom: way.AwayFrom}
	spellOutMove(c, &a)
	return a
}

// tripOf looks up where an action of c's goes, if anywhere. A Move has been spelled out.
func (f *Fight) tripOf(c *rules.Combatant, a *Action) (trip combat.Trip, ok bool) {
	way := a.way()
	if a.Verb == Flee && f.HasField() {
		way.AwayFrom = c.NearestFoe().Name()
	}
	if !way.Given() || way.Check(c) != nil {
		return trip, false
	}
	return way.Trip(f.Fight), true
}

// move has c cover its speed, if its action goes anywhere.
func (f *Fight) move(c *rules.Combatant, a *Action) {
	if trip, ok := f.tripOf(c, a); ok && c.Standing() {
		trip.Make(c, c.Speed())
	}
}

// retreat has c cover its speed away from a foe, unless the house forbids that as a move.
func (f *Fight) retreat(c, foe *rules.Combatant) {
	trip := combat.Trip{Other: foe, At: foe.At(), Away: true}
	if f.watched {
		seen := trip.Fill(rules.Action{Verb: Move.String()}, c, c.Speed())
		if combat.Lapses(c, func(rules.Ladder) string { return "retreat" }, rules.StateOf(c).Allow(seen)) {
			return
		}
	}
	trip.Make(c, c.Speed())
}
