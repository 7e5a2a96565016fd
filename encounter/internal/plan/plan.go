// Package plan holds what is fixed about a fight: its options, its house rules and its
// combatants as they joined. A save keeps a plan, and a table builds its fight from one
// again whenever the rules change.
package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A Plan is all that is fixed about a fight, as plain data that needs no
// catalog and no file. Its JSON is part of save format 1.
type Plan struct {
	System     string      `json:"system"`
	Options    Options     `json:"options"`
	Rules      Ruleset     `json:"rules,omitzero"`
	Combatants []Combatant `json:"cast"` // in the order of joining
	// Scene is the aspects that the scene begins with. A save has them in its state.
	Scene []string `json:"-"`
}

// MaxSaveBytes is the size of the largest save.
const MaxSaveBytes = 128 << 20

// Options are an encounter's options. All those of its system are set, so
// that a save does not depend on a default, and the rest are nil.
type Options struct {
	Ties *fate.Ties `json:"ties,omitempty"`

	Initiative     *majestic.InitiativeRule `json:"initiative,omitempty"`
	Penalties      *majestic.Penalties      `json:"penalties,omitempty"`
	Maneuvers      *majestic.ManeuverSystem `json:"maneuvers,omitempty"`
	DefenderMargin *majestic.DefenderMargin `json:"defender_margin,omitempty"`

	Morale     *mass.MoraleRule `json:"morale,omitempty"`
	BreakAfter *int             `json:"break_after,omitempty"` // 0 is off

	Tactics   *rules.Tactics `json:"tactics,omitempty"`
	MaxRounds int            `json:"max_rounds"`

	// Flanking is set only on a field.
	Flanking *rules.Flanking `json:"flanking,omitempty"`

	// Ladder is set only if the file names one, since that differs from taking the default.
	Ladder string `json:"ladder,omitempty"`
}

// CheckFor refuses an option that a system would pass over, as it is not among its defaults.
func (o Options) CheckFor(system string, defaults Options) error {
	for field, value := range reflect.ValueOf(o).Fields() {
		if !value.IsZero() && reflect.ValueOf(defaults).FieldByIndex(field.Index).IsZero() {
			key, _ := strictjson.Key(field)
			return fmt.Errorf("a %s fight has no option %q", system, key)
		}
	}
	return nil
}

// Houses are the house rules of each system.
type Houses struct {
	Fate     fate.House
	Majestic majestic.House
	Mass     mass.House
}

// A Catalog is what a house adds to the things that a combatant may name.
type Catalog struct {
	Gear       Gear
	Powers     []rules.Power
	Situations map[string]int
}

// A System is what building a fight needs of a rule system.
type System interface {
	Name() string
	Catalog(h Houses) Catalog
	// NewFight returns an empty fight.
	NewFight(h Houses, o Options) (*rules.Fight, error)
	// Join adds c to a fight in one command, or returns [ErrWrongKind].
	Join(f *rules.Fight, c Combatant) error
}

// ErrWrongKind is the error of a combatant of a kind that the system does not have.
var ErrWrongKind = errors.New("not of a kind that the fight has")

// A Setup is a fight, and what it was built with.
type Setup struct {
	Fight   *rules.Fight
	System  System
	Options Options
	Houses  Houses          // with the scripts that are on, and without the rules that are off
	Taken   map[string]bool // the names of the combatants, Composed
}

// Start returns the setup of an empty fight.
func Start(system System, h Houses, o Options) (Setup, error) {
	f, err := system.NewFight(h, o)
	return Setup{f, system, o, h, map[string]bool{}}, err
}

// Add has c join the fight as it is, in one command.
func (s Setup) Add(c Combatant) error {
	if c.Kinds() != 1 {
		return errors.New(`it must have exactly one of "fate", "majestic" and "unit"`)
	}
	err := s.System.Join(s.Fight, c)
	if errors.Is(err, ErrWrongKind) {
		return fmt.Errorf("%.80q is not of a kind that a %s fight has", c.Name(), s.System.Name())
	}
	if err == nil {
		s.Taken[Composed(c.Name())] = true
	}
	return err
}

// SetScene gives the scene aspects of its own, which nobody invokes for free.
func (s Setup) SetScene(aspects []string) error {
	for _, aspect := range aspects {
		if err := rules.EngineOf(s.Fight).Scene().AddAspect(aspect, nil); err != nil {
			return err
		}
	}
	return nil
}

// Awake returns c without the powers that no rule defines, and a warning for each.
func (s Setup) Awake(c Combatant) (_ Combatant, warnings []string) {
	c = c.shallowCopy()
	has := c.Fields()
	if len(*has.Powers)+len(*has.Uses) == 0 {
		return c, nil
	}
	powers := FoldedSet(PowerNames(s.System.Catalog(s.Houses).Powers))
	for _, power := range slices.Concat(*has.Powers, *has.Uses) {
		if !powers[names.Fold(power)] {
			warnings = append(warnings, fmt.Sprintf("the power %.*q is not among the rules that are on, so it lies dormant", names.MaxLength, power))
		}
	}
	*has.Powers, *has.Uses = among(*has.Powers, powers), among(*has.Uses, powers)
	return c, warnings
}

// Fill adds combatants to the empty fight, without the powers and situations that
// no rule defines.
func (s Setup) Fill(all []Combatant) (warnings []string, err error) {
	const maxWarnings = 100
	warn := func(format string, args ...any) {
		if message := fmt.Sprintf(format, args...); len(warnings) < maxWarnings && !slices.Contains(warnings, message) {
			warnings = append(warnings, message)
		}
	}
	house := s.System.Catalog(s.Houses)
	situations := FoldedSet(SituationNames(s.Fight))
	for i, c := range all {
		c, dormant := s.Awake(c)
		for _, message := range dormant {
			warn("%s", message)
		}
		has := c.Fields()
		*has.Situations = among(*has.Situations, situations)
		*has.Meta = compacted(*has.Meta)
		if misfit := s.Add(house.Gear.fit(c)); misfit != nil {
			if err := s.Add(c); err != nil {
				return nil, fmt.Errorf("combatant %d: %w", i+1, err)
			}
			warn("%s keeps its gear as it was, since the house's does not fit: %v", c.Name(), misfit)
		}
	}
	return warnings, nil
}

// among returns those of list that are in a folded set.
func among(list []string, set map[string]bool) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return !set[names.Fold(name)] })
}

// compacted takes out the indentation that a save gives to meta.
func compacted(meta json.RawMessage) json.RawMessage {
	var out bytes.Buffer
	if len(meta) == 0 || json.Compact(&out, meta) != nil {
		return meta
	}
	return out.Bytes()
}
