package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Distances that the rules give, in feet.
const (
	DefaultSpeed = 30
	// DefaultReach is that of bare hands, most melee weapons and units, and of first aid.
	DefaultReach = 5
)

// A Reach is how far something attacks. Of a melee weapon only Melee is set, of a ranged
// one only Range, and a unit may have both.
type Reach struct{ Melee, Range int }

// HasField reports whether the combatants have places. Either all do or none does.
func (f *Fight) HasField() bool { return f.field }

var errNoField = errors.New("the fight has no field: it has one only if every combatant joins with a place")

// At returns c's place. Without a field everyone is at 0,0, and so within reach.
func (c *Combatant) At() Point { return Point{int(c.state.x), int(c.state.y)} }

// Speed returns how far c goes in one move.
func (c *Combatant) Speed() int { return c.profile.speed }

// Reach returns the reach or the range of the weapon that c has in hand, or of a unit the
// greater. It is [MaxDistance] if there is no limit.
func (c *Combatant) Reach() int {
	r := c.reach()
	return max(r.Melee, r.Range)
}

func (c *Combatant) reach() Reach {
	if owner, place := StateOf(c).Weapon(); place+1 < len(owner.profile.reaches) {
		return owner.profile.reaches[place+1]
	}
	return Reach{Melee: DefaultReach}
}

// DistanceTo returns how many feet lie between c and another.
func (c *Combatant) DistanceTo(other *Combatant) int { return c.At().Distance(other.At()) }

// Near returns the others, of any side, who stand within so many feet of c, in the
// encounter's order.
func (c *Combatant) Near(feet int) []*Combatant {
	c.fight.chargeSteps(len(c.fight.roster.standing) / 8) // each is quickly measured
	return c.fight.standingWhere(func(o *Combatant) bool { return o != c && c.DistanceTo(o) <= feet })
}

// NearestFoe returns the nearest foe who stands, and of several the first in the
// encounter's order. It is nil if there is none.
func (c *Combatant) NearestFoe() *Combatant {
	if foes := c.foesWithinOrNearest(0); foes.count() > 0 {
		return c.fight.combatants[foes.nth(0)]
	}
	return nil
}

// Place puts c on a point, however far that is. It fails if the fight has no field.
func (c *Combatant) Place(at Point) error {
	if !c.fight.field {
		return errNoField
	}
	if err := at.Check(); err != nil {
		return err
	}
	return c.fight.change(func() error {
		c.moveTo(PlaceChanged{To: at, Set: true}, nil)
		return nil
	})
}

// MoveToward moves c straight toward another by so many feet, at no cost in actions, and
// stops at [DefaultReach] from it. Without a field it does nothing.
func (c *Combatant) MoveToward(other *Combatant, feet int) error {
	return c.push(other, feet, func() {
		to := c.At().toward(other.At(), min(feet, c.DistanceTo(other)-DefaultReach))
		c.moveTo(PlaceChanged{To: to, Toward: other.Name()}, other)
	})
}

// MoveAwayFrom moves c straight away from another by so many feet, at no cost in actions.
// Without a field it does nothing.
func (c *Combatant) MoveAwayFrom(other *Combatant, feet int) error {
	return c.push(other, feet, func() {
		c.moveTo(PlaceChanged{To: c.awayFrom(other.At(), feet), AwayFrom: other.Name()}, other)
	})
}

func (c *Combatant) push(other *Combatant, feet int, move func()) error {
	if other == nil || other == c || other.fight != c.fight {
		return fmt.Errorf("%s can be moved only toward or away from another in its fight", c.Name())
	}
	if err := checkCount("a distance", feet); err != nil || !c.fight.field {
		return err
	}
	return c.fight.change(func() error {
		move()
		return nil
	})
}

// awayFrom returns where c comes to by going straight away from a point. From the very point
// it goes away from the first foe who is elsewhere, or else toward the first other who is.
func (c *Combatant) awayFrom(p Point, feet int) Point {
	at, all := c.At(), c.fight.combatants
	if p != at {
		return at.along(p, at, feet)
	}
	elsewhere := func(o *Combatant) bool { return o.At() != at }
	if i := slices.IndexFunc(all, func(o *Combatant) bool { return o.state.side != c.state.side && elsewhere(o) }); i >= 0 {
		return at.along(all[i].At(), at, feet)
	}
	if i := slices.IndexFunc(all, elsewhere); i >= 0 {
		return at.along(at, all[i].At(), feet)
	}
	return at.along(Point{}, Point{X: 1}, feet)
}

// moveTo puts c at the event's To, and reports it. other is the one whom c goes by, or nil.
func (c *Combatant) moveTo(event PlaceChanged, other *Combatant) {
	e, from := Engine{c.fight}, c.At()
	if event.To != from {
		c.setPlace(event.To)
	}
	if !e.Listening() {
		return
	}
	if other == nil {
		other = c.NearestFoe()
	}
	if other != nil {
		event.Other, event.Distance = other.Name(), c.DistanceTo(other)
	}
	event.Who, event.From, event.Feet, event.Rule = c.Name(), from, from.Distance(event.To), e.runningRule()
	e.Emit(event)
}

func (c *Combatant) setPlace(at Point) {
	s := c.edit()
	s.x, s.y = int32(at.X), int32(at.Y)
	c.fight.index.update(c)
}

// PlaceChanged reports a move on a field. Feet is 0 if there was no way to go.
type PlaceChanged struct {
	Type Tag[PlaceChanged] `json:"type"`
	Who  string            `json:"who"`
	From Point             `json:"from"`
	To   Point             `json:"to"`
	Feet int               `json:"feet"`
	// Toward or AwayFrom names the one whom it went by, unless it went to a point.
	Toward   string `json:"toward,omitempty"`
	AwayFrom string `json:"away_from,omitempty"`
	// Other is that one, or else the nearest foe, if any, and now stands Distance away.
	Other    string `json:"other,omitempty"`
	Distance int    `json:"distance"`
	// Set means that it did not go there, but was put there by [Combatant.Place].
	Set  bool   `json:"set,omitempty"`
	Rule string `json:"rule,omitempty"` // that moved it
}

// EventType returns "place".
func (PlaceChanged) EventType() string { return "place" }

// takePlace gives one who joins its place, speed and reach. The first to join decides whether
// there is a field. One whom a hook brings in needs no place: it appears beside the one whose
// hook that is, or else beside the first of its side.
func (c *Combatant) takePlace(p Profile) error {
	f, at := c.fight, p.At
	if len(f.combatants) == 0 {
		f.field = at != nil
	}
	switch beside := f.newcomersGuide(p.Side); {
	case at == nil && f.field && beside != nil:
		at = new(beside.At())
	case at == nil && f.field:
		return fmt.Errorf("it has no place, and %s has one: on a field everyone needs one", f.combatants[0].Name())
	case at != nil && !f.field && f.nesting == 0:
		return fmt.Errorf("it has a place, and %s has none: on a field everyone needs one", f.combatants[0].Name())
	}
	var err error
	if f.field {
		c.state.x, c.state.y, err = int32(at.X), int32(at.Y), at.Check()
	}
	c.profile.speed, c.profile.reaches = *cmp.Or(p.Speed, new(DefaultSpeed)), slices.Clone(p.Reaches)
	for _, r := range p.Reaches {
		f.longestReach = max(f.longestReach, r.Melee)
	}
	return cmp.Or(err, checkCount("its speed", c.profile.speed))
}

func (f *Fight) newcomersGuide(side string) *Combatant {
	if f.nesting == 0 || f.hook.who != nil {
		return f.hook.who
	}
	if i := slices.IndexFunc(f.combatants, func(c *Combatant) bool { return c.Side() == side }); i >= 0 {
		return f.combatants[i]
	}
	return nil
}

// Destination returns where c comes to by going at most so many feet toward a point, or away from it.
func (e internals) Destination(c *Combatant, p Point, away bool, feet int) Point {
	if away {
		return c.awayFrom(p, feet)
	}
	return c.At().toward(p, feet)
}

// MoveTo puts c at the end of a move toward other or away from it, or with nil to a point,
// and reports it.
func (e internals) MoveTo(c *Combatant, to Point, other *Combatant, away bool) {
	event := PlaceChanged{To: to, Toward: other.Name()}
	if away {
		event.Toward, event.AwayFrom = "", other.Name()
	}
	c.moveTo(event, other)
}
