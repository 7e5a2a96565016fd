package majestic

import (
	"cmp"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A House is all that a table adds to the rules. A power, maneuver or piece of
// gear replaces an earlier one of the same name. The zero value adds nothing.
type House struct {
	Rules     []rules.Rule
	Powers    []rules.Power // spells and items
	Maneuvers []Maneuver
	Tactics   []Tactic
	// Situations gives what each adds to attacks on a combatant who is in it.
	// Majestic has none of its own.
	Situations map[string]int

	// Weapons, Armors, Shields and Tracks join the catalog where gear is found by name:
	// in encounter files, in scripts, and by [House.Weapon] and its like. A
	// [Character] made in Go holds its own gear, which they do not change. Only
	// a weapon named [rules.Unarmed] reaches everyone: it is their bare hands.
	Weapons []Weapon
	Armors  []Armor
	Shields []Shield
	Tracks  map[string]*track.Track
}

// House returns the house that f was made with, in which a hook finds a newcomer's gear.
func (f *Fight) House() House { return f.house.clone() }

func (h House) clone() House {
	h.Rules, h.Powers, h.Maneuvers = slices.Clone(h.Rules), slices.Clone(h.Powers), slices.Clone(h.Maneuvers)
	h.Tactics, h.Weapons, h.Armors, h.Shields = slices.Clone(h.Tactics), slices.Clone(h.Weapons), slices.Clone(h.Armors), slices.Clone(h.Shields)
	h.Situations, h.Tracks = maps.Clone(h.Situations), maps.Clone(h.Tracks)
	return h
}

// A Tactic chooses actions for a combatant whom nobody plays. Like any hook, it
// touches nothing but the fight and its roller. Defenses and maneuvers are
// questions, which a [rules.Rule] answers with Decide.
//
// It is asked for each of a turn's two actions. If the fight as it stands does not
// allow the choice, the plan stands, so "always attack" is a sound tactic. A
// [rules.Lapsed] says why, unless it is only that the turn has had its attack. A
// choice that could never be legal, such as one with an unknown name, fails the
// command.
type Tactic struct {
	Name string
	// Choose returns the next action of the turn. It is given that of the
	// tactic before it, or of the built-in one, and may return it.
	Choose func(c *Combatant, planned Action) (Action, error)
}

// Weapon finds a weapon of the house or of the catalog, in any case.
func (h House) Weapon(name string) (Weapon, error) {
	return names.Latest("weapon", name, append(Weapons(), h.Weapons...), func(w Weapon) string { return w.Name })
}

// Armor finds an armor of the house or of the catalog, in any case, or "none".
func (h House) Armor(name string) (Armor, error) {
	return names.Latest("armor", name, slices.Concat(Armors(), []Armor{{}}, h.Armors), func(a Armor) string { return cmp.Or(a.Name, "none") })
}

// Shield finds a shield of the house or of the catalog, in any case, or "none".
func (h House) Shield(name string) (Shield, error) {
	return names.Latest("shield", name, slices.Concat(Shields(), []Shield{{}}, h.Shields), func(s Shield) string { return cmp.Or(s.Name, "none") })
}

// Track finds a track of the house, in any case, or "standard".
func (h House) Track(name string) (*track.Track, error) {
	return combat.FindTrack(name, h.Tracks, standardTrack)
}

// check covers what the engine does not.
func (h *House) check() error {
	err := cmp.Or(combat.CheckAll(h.Weapons), combat.CheckAll(h.Armors), combat.CheckAll(h.Shields), combat.CheckAll(h.Maneuvers))
	for _, t := range h.Tactics {
		err = cmp.Or(err, combat.CheckTactic(t.Name, t.Choose != nil))
	}
	return err
}
