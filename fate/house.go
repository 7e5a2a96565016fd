package fate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A House is all that a table adds to the rules. A power, situation, weapon or
// armor replaces an earlier one of the same name. The zero value adds nothing.
type House struct {
	Rules   []rules.Rule
	Powers  []rules.Power
	Tactics []Tactic
	// Situations gives what each adds to attacks on a combatant who is in it.
	Situations map[string]int

	// Weapons, Armors and Tracks join the catalog where gear is found by name:
	// in encounter files, in scripts, and by [House.Weapon] and its like. A
	// [Character] made in Go holds its own gear, which they do not change. Only
	// a weapon named [rules.Unarmed] reaches everyone: it is their bare hands.
	Weapons []Weapon
	Armors  []Armor
	Tracks  map[string]*track.Track
}

// House returns the house that f was made with, in which a hook finds a newcomer's gear.
func (f *Fight) House() House { return f.house.clone() }

func (h House) clone() House {
	h.Rules, h.Powers, h.Tactics = slices.Clone(h.Rules), slices.Clone(h.Powers), slices.Clone(h.Tactics)
	h.Weapons, h.Armors = slices.Clone(h.Weapons), slices.Clone(h.Armors)
	h.Situations, h.Tracks = maps.Clone(h.Situations), maps.Clone(h.Tracks)
	return h
}

// A Tactic chooses for a combatant who has not declared. Like any hook, it
// touches nothing but the fight and its roller. It is asked only while a foe stands.
//
// If the fight as it stands does not allow the choice, because its target is out for instance,
// the plan stands and a [rules.Lapsed] says why. A choice that could never be
// legal, such as one with an unknown name, fails the command.
type Tactic struct {
	Name string
	// Choose returns the round's actions. It is given those of the tactic
	// before it, or of the built-in one, and may return them. If it returns
	// only free actions, they go with those.
	Choose func(c *Combatant, planned []Action) ([]Action, error)
}

// Situations returns the standard situations, each with what it adds to
// attacks on a combatant who is in it.
func Situations() map[string]int {
	return map[string]int{"flanked": 1, "surrounded": 2, "low ground": 1, "pit": 2}
}

// Weapon finds a weapon of the house or of the catalog, in any case.
func (h House) Weapon(name string) (Weapon, error) {
	return names.Latest("weapon", name, append(Weapons(), h.Weapons...), func(w Weapon) string { return w.Name })
}

// Armor finds an armor of the house or of the catalog, in any case, or "none".
func (h House) Armor(name string) (Armor, error) {
	all := append(append(Armors(), Armor{}), h.Armors...)
	armor, err := names.Latest("armor", name, all, func(a Armor) string { return cmp.Or(a.Name, "none") })
	return armor.clone(), err
}

// Track finds a track of the house, in any case, or "standard".
func (h House) Track(name string) (*track.Track, error) {
	return combat.FindTrack(name, h.Tracks, standardTrack)
}

// check covers what the engine does not.
func (h House) check() error {
	err := cmp.Or(combat.CheckAll(h.Weapons), combat.CheckAll(h.Armors))
	for _, t := range h.Tactics {
		err = cmp.Or(err, combat.CheckTactic(t.Name, t.Choose != nil))
	}
	return err
}
