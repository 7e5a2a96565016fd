package combat

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// usualReach has what the rules give weapons of these names, for one that gives none itself.
var usualReach = map[string]rules.Reach{
	names.Fold("pole arm"): {Melee: 10}, "halberd": {Melee: 10},
	"shuriken": {Range: 30}, "bolas": {Range: 30}, "javelin": {Range: 60}, "sling": {Range: 150},
	"arrow": {Range: 300}, "bow": {Range: 300}, "crossbow": {Range: 300},
}

// WeaponReach returns how far a weapon attacks. reach and limit are its own, or 0.
func WeaponReach(name string, ranged bool, reach, limit int) rules.Reach {
	usual := usualReach[names.Fold(name)]
	if ranged {
		return rules.Reach{Range: cmp.Or(limit, usual.Range, rules.MaxDistance)}
	}
	return rules.Reach{Melee: cmp.Or(reach, usual.Melee, rules.DefaultReach)}
}

// CheckWeaponReach reports what is wrong with a weapon's own reach and range, or nil.
func CheckWeaponReach(ranged bool, reach, limit int) error {
	switch {
	case ranged && reach != 0:
		return errors.New("it is ranged, and so has a range and no reach")
	case !ranged && limit != 0:
		return errors.New("it has a range, and so must be ranged; a melee weapon has a reach")
	}
	return cmp.Or(CheckFeet("its reach", reach), CheckFeet("its range", limit))
}

// CheckFeet returns an error that names what n is, unless n is a distance.
func CheckFeet(what string, n int) error {
	if n < 0 || n > rules.MaxNumber {
		return fmt.Errorf("%s must be 0 to %d ft, not %d", what, rules.MaxNumber, n)
	}
	return nil
}

// PowerReach returns the range of a power that rides on no weapon.
func PowerReach(p *rules.Power) rules.Reach {
	return rules.Reach{Range: cmp.Or(p.Range, rules.MaxDistance)}
}

// Feet returns the greater of a reach and a range.
func Feet(r rules.Reach) int { return max(r.Melee, r.Range) }

// TooFar returns the reason why what has this reach does nothing to a target so far away, or nil.
// The actor has a free step of so many feet.
func TooFar(target *rules.Combatant, distance int, r rules.Reach, step int) error {
	if distance <= Feet(r)+step {
		return nil
	}
	word, extra := "reach", ""
	if r.Range > r.Melee {
		word = "range"
	}
	if step > 0 {
		extra = fmt.Sprintf(" and a step of %d", step)
	}
	return fmt.Errorf("%s is %d ft away, beyond a %s of %d ft%s", target.Name(), distance, word, Feet(r), extra)
}

// PlaceOf returns c's place, or nil without a field.
func PlaceOf(c *rules.Combatant) *rules.Point {
	if !c.Fight().HasField() {
		return nil
	}
	return new(c.At())
}

// Copy returns a pointer to a copy of what p points to, or nil.
func Copy[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// A Way is where a move goes: the three fields of an action that say so.
type Way struct {
	To               *rules.Point
	Toward, AwayFrom string
}

// WayFields ends the fields of a verb that takes a Way.
const WayFields = " to toward away_from"

// Given reports whether w says where to go.
func (w Way) Given() bool { return w != Way{} }

// String returns words such as " toward Rook", with the space, or "".
func (w Way) String() string {
	switch {
	case w.To != nil:
		return " to " + w.To.String()
	case w.Toward != "":
		return " toward " + w.Toward
	case w.AwayFrom != "":
		return " away from " + w.AwayFrom
	}
	return ""
}

// ErrNoField is the reason why a move cannot say where it goes.
var ErrNoField = errors.New("the fight has no field: nobody has a place")

// Check reports why c cannot go that way, or nil. A way that is not given is no fault.
func (w Way) Check(c *rules.Combatant) error {
	name := cmp.Or(w.Toward, w.AwayFrom)
	switch {
	case !w.Given():
		return nil
	case !c.Fight().HasField():
		return ErrNoField
	case w.To != nil && name != "" || w.Toward != "" && w.AwayFrom != "":
		return errors.New("a move goes to a point, toward someone or away from someone, and only one of those")
	case w.To != nil:
		return w.To.Check()
	case name == c.Name():
		return errors.New("a move goes toward or away from another")
	}
	_, err := c.Fight().Combatant(name)
	return err
}

// A Trip is a move with what it names looked up.
type Trip struct {
	Other *rules.Combatant // nil if it goes to a point
	At    rules.Point      // that point, or where Other stands
	Away  bool
	// Stop is how far from Other a move toward it ends. 0 is the mover's Reach, or 5 ft from a friend.
	Stop int
}

// Trip looks up a way that is given and has been checked.
func (w Way) Trip(f *rules.Fight) Trip {
	if w.To != nil {
		return Trip{At: *w.To}
	}
	other, _ := f.Combatant(cmp.Or(w.Toward, w.AwayFrom))
	return Trip{Other: other, At: other.At(), Away: w.Toward == ""}
}

// End returns where c comes to in at most so many feet.
func (t Trip) End(c *rules.Combatant, feet int) rules.Point {
	if t.Other != nil && !t.Away {
		stop := c.Reach()
		if t.Other.Side() == c.Side() {
			stop = rules.DefaultReach
		}
		feet = min(feet, c.At().Distance(t.At)-cmp.Or(t.Stop, stop))
	}
	return Internals(c.Fight()).Destination(c, t.At, t.Away, feet)
}

// Fill returns an action as hooks see it, if it takes c on this trip of at most so many feet.
func (t Trip) Fill(a rules.Action, c *rules.Combatant, feet int) rules.Action {
	a.To, a.Toward, a.AwayFrom = new(t.End(c, feet)), t.Other.Name(), ""
	if t.Away {
		a.Toward, a.AwayFrom = "", a.Toward
	}
	return a
}

// Make moves c by at most so many feet, and reports it.
func (t Trip) Make(c *rules.Combatant, feet int) {
	Internals(c.Fight()).MoveTo(c, t.End(c, feet), t.Other, t.Away)
}

// WayToReach returns the way by which c, in at most so many feet, goes to attack foe with
// something of this reach.
func WayToReach(c, foe *rules.Combatant, reach, feet int) Way {
	if reach < c.Reach() { // a move toward foe would stop short
		return Way{To: new(Trip{Other: foe, At: foe.At(), Stop: reach}.End(c, feet))}
	}
	return Way{Toward: foe.Name()}
}

// WaysToOffer returns the moves that are worth a button: toward each standing foe who is
// beyond c's reach, and away from each. There are none without a field, or without speed.
// Once the fight is over they lead to each who is not at hand.
func WaysToOffer(c *rules.Combatant) (ways []Way) {
	if !c.Fight().HasField() || c.Speed() == 0 {
		return nil
	}
	if c.Fight().Over() {
		for _, other := range rules.EngineOf(c.Fight()).All() {
			if other.Present() && c.DistanceTo(other) > rules.DefaultReach {
				ways = append(ways, Way{Toward: other.Name()})
			}
		}
		return ways
	}
	for _, foe := range c.Foes() {
		if c.DistanceTo(foe) > c.Reach() {
			ways = append(ways, Way{Toward: foe.Name()})
		}
		ways = append(ways, Way{AwayFrom: foe.Name()})
	}
	return ways
}

// Bursts reports whether p, as c uses it, falls on all within its radius of one target.
func Bursts(c *rules.Combatant, p *rules.Power) bool { return p.Radius > 0 && c.Fight().HasField() }

// Caught returns those on whom c's use of p falls, if it is aimed at these targets: those
// themselves, or for a burst its target and then all who stand near that one but c.
func Caught(c *rules.Combatant, p *rules.Power, targets []*rules.Combatant) []*rules.Combatant {
	if len(targets) == 0 || !Bursts(c, p) {
		return targets
	}
	for _, near := range targets[0].Near(p.Radius) {
		if near != c {
			targets = append(targets, near)
		}
	}
	return targets
}
