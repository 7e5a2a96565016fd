package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// A Role is a system's own side of a combatant: what is fixed about it beyond its
// [Profile]. [State.Role] finds it.
type Role interface {
	// CloneFor returns the role for c, which is a copy of its combatant.
	CloneFor(c *Combatant) Role
}

// A Profile is what a system tells the engine about a combatant who joins.
type Profile struct {
	Name    string
	Side    string // "" is the side that bears its name
	Skills  map[string]int
	Weapons []string // the first is in hand
	// Status is how it arrives, unless its wounds put it [Down]. That is no fall.
	Status Status

	// Armor is what counts against a power that armor can stop. Absorbs gives
	// its extra slots by row name; those of a row that Track lacks go unused.
	Armor   Part
	Absorbs map[string]int

	Track  *track.Track // nil for a combatant that takes no wounds
	Wounds track.Record
	// Grazes means that a hit always marks at least the lightest row.
	Grazes bool
	Stress int // slots

	Aspects    []string
	FatePoints int
	Situations []string
	Effects    []Effect
	Powers     []string
	Resources  map[string]int
	Tags       []string
	Vars       map[string]Value
	Meta       json.RawMessage
	Hidden     bool

	// At is its place on a field, or nil, and a nil Speed is [DefaultSpeed]. Reaches has that
	// of bare hands or a unit, and then of each weapon; one that is left out is [DefaultReach].
	At      *Point
	Speed   *int
	Reaches []Reach

	// Targets and Uses guide the built-in tactics. A power of Uses need not be among Powers too.
	Targets Targets
	Uses    []string

	// Each of these may be nil. Clones share them, so they find the combatant by their
	// argument.

	// ArmorBonus gives the amount of Armor, if that changes in play.
	ArmorBonus func(*Combatant) int
	// Ratings gives the numbers that change in play, for a [Summary].
	Ratings func(*Combatant) []Part
	// Consequences counts those of one who takes stress in place of wounds, for [Targets].
	Consequences func(*Combatant) int
	// TakeDamage receives the damage that names no wound, such as all of a unit's.
	TakeDamage func(*Hit)
	// Wielding runs just before [Combatant.Wield] puts one of its own weapons, or -1, in
	// hand. To refuse, it returns the reason and changes nothing.
	Wielding func(c *Combatant, weapon int) error
}

// profile is the checked part of a [Profile] that never changes.
type profile struct {
	name    string
	skills  []Part
	weapons []string
	armor   Part
	absorbs []int // extra slots, for each row of the track
	grazes  bool
	hidden  bool
	powers  []*Power
	uses    []*Power
	targets Targets
	tags    []string
	meta    json.RawMessage
	speed   int
	reaches []Reach

	armorBonus   func(*Combatant) int
	ratings      func(*Combatant) []Part
	consequences func(*Combatant) int
	takeDamage   func(*Hit)
	wielding     func(*Combatant, int) error
}

// Join adds a combatant, in a command or a hook, at the end of the encounter's order. role, unless it is nil,
// makes the system's side of it. A new foe takes up a finished fight again.
func (e Engine) Join(p Profile, role func(*Combatant) Role) (*Combatant, error) {
	if err := names.Check(p.Name); err != nil {
		return nil, fmt.Errorf("a combatant: %w", err)
	}
	if _, taken := e.byName[p.Name]; taken {
		return nil, fmt.Errorf("%s cannot join: someone in the fight already has that name", p.Name)
	}
	if len(e.combatants) >= MaxCombatants {
		return nil, fmt.Errorf("%s cannot join: a fight holds at most %d combatants", p.Name, MaxCombatants)
	}
	c := &Combatant{fight: e.Fight, index: len(e.combatants), profile: &profile{
		name: p.Name, grazes: p.Grazes, armorBonus: p.ArmorBonus, ratings: p.Ratings, takeDamage: p.TakeDamage, wielding: p.Wielding,
		hidden: p.Hidden, targets: p.Targets, consequences: p.Consequences,
	}}
	side := cmp.Or(p.Side, p.Name)
	if err := errors.Join(names.Check(side), e.checkNewSide(p.Side), statuses.Check(p.Status), c.takeTraits(p), c.takeTrack(p), c.takeLists(p), c.takePlace(p), checkEffects(p.Effects)); err != nil {
		return nil, fmt.Errorf("%s: %w", p.Name, err)
	}
	e.byName[p.Name] = c.index
	e.combatants = append(e.combatants, c)
	c.state.status = Down
	if c.state.side = e.roster.side(side); !c.state.wounds.Out() {
		e.setStanding(c, p.Status, c.state.side)
	}
	for _, x := range p.Effects {
		StateOf(c).SetEffect(x.implied())
	}
	if role != nil {
		c.role = role(c)
	}
	if e.Begun() && e.Listening() {
		e.Emit(Joined{Combatant: c.Summary()})
	}
	e.resume()
	return c, nil
}

func (c *Combatant) takeTraits(p Profile) (err error) {
	fixed := c.profile
	if fixed.skills, err = partsOf("skill", p.Skills); err != nil {
		return err
	}
	if err := cmp.Or(checkNames("weapon", p.Weapons), checkNames("tag", p.Tags), checkNames("power", p.Powers),
		checkNames("power", p.Uses), targetChoices.Check(p.Targets)); err != nil {
		return err
	}
	fixed.weapons, fixed.tags = slices.Clone(p.Weapons), slices.Clone(p.Tags)
	if len(p.Weapons) == 0 {
		c.state.weapon = -1
	}
	for i, name := range slices.Concat(p.Powers, p.Uses) {
		power, err := findPower(c.fight.powers, name)
		if err != nil {
			return err
		}
		if i >= len(p.Powers) {
			fixed.uses = append(fixed.uses, power)
		}
		if !slices.Contains(fixed.powers, power) {
			fixed.powers = append(fixed.powers, power)
		}
	}
	if len(p.Meta) > 0 && !json.Valid(p.Meta) {
		return errors.New("its meta is not valid JSON")
	}
	fixed.meta = slices.Clone(p.Meta)
	return nil
}

func (c *Combatant) takeTrack(p Profile) (err error) {
	if p.Track != nil && p.Track.Len() == 0 {
		return errors.New("its track has no rows; make one with track.New")
	}
	if c.state.wounds, err = p.Track.Open(p.Wounds); err != nil {
		return err
	}
	if c.state.stress, err = track.NewStress(p.Stress); err != nil {
		return err
	}
	absorbs, err := partsOf("armor slot", p.Absorbs)
	if err != nil {
		return err
	}
	c.profile.absorbs = make([]int, p.Track.Len())
	for _, slots := range absorbs {
		if slots.Amount < 0 || slots.Amount > track.MaxSlots {
			return fmt.Errorf("armor has 0 to %d %s slots, not %d", track.MaxSlots, slots.Name, slots.Amount)
		}
		if row, err := p.Track.Find(slots.Name); err == nil {
			c.profile.absorbs[row] = slots.Amount
		}
	}
	c.profile.armor = p.Armor
	return checkNumber("its armor", p.Armor.Amount)
}

func (c *Combatant) takeLists(p Profile) (err error) {
	s := &c.state
	if err := cmp.Or(checkNames("aspect", p.Aspects), checkNames("situation", p.Situations), checkCount("fate points", p.FatePoints)); err != nil {
		return err
	}
	s.fatePoints = int32(p.FatePoints)
	for _, name := range p.Aspects {
		s.aspects = append(s.aspects, Aspect{Name: name})
	}
	for _, name := range p.Situations {
		situation, err := c.fight.situation(name)
		if err != nil {
			return err
		}
		s.situations = append(s.situations, situation)
	}
	if s.resources, err = resourcesOf(p.Resources); err != nil {
		return err
	}
	return c.takeVars(p.Vars)
}

// resourcesOf checks a table of resources and returns it in order of name.
func resourcesOf(table map[string]int) ([]Part, error) {
	resources, err := partsOf("resource", table)
	for _, r := range resources {
		err = cmp.Or(err, checkCount(r.Name, r.Amount))
	}
	return resources, err
}

// takeVars checks vars and sets them on c, which is joining or has been edited.
func (c *Combatant) takeVars(vars map[string]Value) error {
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if err := c.Vars().check(name, vars[name]); err != nil {
			return err
		}
		c.state.setVar(name, vars[name])
	}
	return nil
}

// keepFirst removes those who joined after the first n, as if they never had.
func (f *Fight) keepFirst(n int) {
	for _, c := range f.combatants[n:] {
		f.setStanding(c, Removed, c.state.side)
		delete(f.byName, c.Name())
		f.index.built = false
	}
	f.combatants = f.combatants[:n]
}

// checkNewSide refuses a side that a hook gives, if it looks like a slip for one that is there.
func (f *Fight) checkNewSide(side string) error {
	if _, known := f.roster.sideByName[side]; known || side == "" || f.nesting == 0 {
		return nil
	}
	if likely, ok := names.Nearest(side, f.Sides()); ok && strings.TrimRight(side, "0123456789") == side {
		return fmt.Errorf("%.80q would be a new side; did you mean %q?", side, likely)
	}
	return nil
}
