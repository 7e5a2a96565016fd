package lua

import (
	"maps"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A House is the house rules of one or more scripts, for all three systems. It
// never changes, and any number of fights on any goroutines may share it. A nil
// *House adds nothing.
type House struct {
	fate     fate.House
	majestic majestic.House
	mass     mass.House
	ladder   rules.Ladder // which is among the rules of each, too
	entries  []Entry
	warnings []lint.Warning
}

// Fate returns the rules for a Fate fight. They come after any that are given,
// which are left unchanged.
func (h *House) Fate(before ...fate.House) fate.House { return merged(h, before) }

// Majestic is [House.Fate] for a Majestic fight.
func (h *House) Majestic(before ...majestic.House) majestic.House { return merged(h, before) }

// Mass is [House.Fate] for a battle.
func (h *House) Mass(before ...mass.House) mass.House { return merged(h, before) }

// A system is what the binding knows of one rule system. Which gear it has is read
// from the fields of its House. No other file of this package imports a system.
type system struct {
	lint.System
	house      func(h *House) any             // points to its part of h
	takeHouse  func(h *House, f *rules.Fight) // gives h the gear of f, a fight of this system
	sharesGear bool                           // its gear is another system's
	fudge      bool                           // its ladder is Fudge's, unless the house has one
}

func (s system) houseIn(h *House) reflect.Value { return reflect.ValueOf(s.house(h)).Elem() }

var systems = []system{{
	System: lint.System{
		Name: fate.System, Verbs: fate.Verbs(), Fight: reflect.TypeFor[*fate.Fight](), Moments: []string{"rest"},
		Defenses: []string{fate.ByDodge, fate.ByFull, fate.ByResolve, fate.ByAlertness}, Unrolled: []string{fate.ByExchange, fate.ByDefault},
	},
	house:     func(h *House) any { return &h.fate },
	takeHouse: func(h *House, f *rules.Fight) { h.fate = fate.FightOf(f).House() },
}, {
	System: lint.System{
		Name: majestic.System, Verbs: majestic.Verbs(), Fight: reflect.TypeFor[*majestic.Fight](),
		Moments:  []string{"turn_start", "turn_end"},
		Rolls:    []string{rules.Damage.String(), rules.Threshold.String(), rules.Initiative.String()},
		Defenses: []string{majestic.ByParry, majestic.ByBlock, majestic.ByDodge}, Unrolled: []string{majestic.NoDefense},
		Maneuvers: namesIn(majestic.Maneuvers()),
	},
	house:     func(h *House) any { return &h.majestic },
	takeHouse: func(h *House, f *rules.Fight) { h.majestic = majestic.FightOf(f).House() },
	fudge:     true,
}, {
	System: lint.System{
		Name: mass.System, Verbs: mass.Verbs(), Fight: reflect.TypeFor[*mass.Fight](),
		Moments: []string{"morale", "rest"}, Rolls: []string{rules.Morale.String()},
		Defenses: []string{mass.ByClash, mass.ByCombat, mass.ByMorale, fate.ByDodge, fate.ByResolve, fate.ByAlertness}, Unrolled: []string{fate.ByDefault},
	},
	house:      func(h *House) any { return &h.mass },
	takeHouse:  func(h *House, f *rules.Fight) { h.fate = mass.FightOf(f).House().Fate() },
	sharesGear: true,
}}

// methodWords has the words that a method takes, where no script can add to them.
var methodWords = map[string][]string{
	"leave":  {rules.Escaped.String(), rules.Surrendered.String(), rules.Removed.String()},
	"impose": majestic.Conditions(),
}

// tactics returns h as a list of one Tactic, for each system.
func (h hook) tactics(name string) []any {
	return []any{
		[]fate.Tactic{{Name: name, Choose: func(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
			return chooseSeveral(h, c.Combatant, planned)
		}}},
		[]majestic.Tactic{{Name: name, Choose: func(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
			return chooseOne(h, c.Combatant, planned, nil)
		}}},
		[]mass.Tactic{{Name: name, Choose: func(c *rules.Combatant, planned mass.Action) (mass.Action, error) {
			return chooseOne(h, c, planned, api.BattleAction)
		}}},
	}
}

// funcFields returns h as each type of function that a table can hold: a power's
// effect, an action's allows, and a maneuver's apply and allows.
func (h hook) funcFields() []any {
	return []any{
		func(u *rules.Use) error { return h.act(u.Actor.Fight(), u) },
		h.allows,
		func(o *majestic.Opening) error { return h.act(o.Actor.Fight(), o) },
		func(o *majestic.Opening) (bool, error) { return ask(h, o.Actor.Fight(), o, false) },
	}
}

// addMorale serves rules.morale(rows).
func (in *instance) addMorale(e *Entry, args []glua.LValue) error {
	table := &in.registry.house.mass.Morale
	if err := in.readArgs(`rules.morale{{from = "Average", acts = true}, {from = "Poor", retreats = true}}`, args, table); err != nil {
		return err
	}
	e.Systems = []string{mass.System}
	return table.Check()
}

// A ladderRating is a number that a script may write as a word of the ladder.
type ladderRating = fate.Rating

// tracks returns the tracks that h adds, which are the same in every system.
func (h *House) tracks() map[string]*track.Track { return h.fate.Tracks }

// spellings returns the names that a member such as hit.weapon is known to hold.
func (h *House) spellings(member string) []string {
	switch member {
	case "wound", "landed", "worst_wound":
		known := namesIn(fate.Track().Rows(), majestic.Track().Rows())
		for _, name := range slices.Sorted(maps.Keys(h.tracks())) {
			known = append(known, namesIn(h.tracks()[name].Rows())...)
		}
		return known
	case "weapon", "weapon_name":
		return slices.Concat([]string{rules.Unarmed}, namesIn(fate.Weapons(), h.fate.Weapons), namesIn(majestic.Weapons(), h.majestic.Weapons))
	case "armor_name":
		return append(namesIn(fate.Armors(), h.fate.Armors), namesIn(majestic.Armors(), h.majestic.Armors)...)
	case "skill":
		return fate.SkillNames()
	}
	return nil
}

// namesIn returns the Name field of each struct in the lists.
func namesIn[T any](lists ...[]T) (found []string) {
	for _, item := range slices.Concat(lists...) {
		found = append(found, reflect.ValueOf(item).FieldByName("Name").String())
	}
	return found
}

// systemNames and lintSystems are columns of the table of systems.
var systemNames, lintSystems = func() (all []string, linted []lint.System) {
	for _, s := range systems {
		all, linted = append(all, s.Name), append(linted, s.System)
	}
	return all, linted
}()
