package lua

import (
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// doubtSpellings notes where a hook compares a name with a known one in another
// case. Fray finds names in any case, but == does not. It is no error, as an
// encounter may have a thing of its own that is spelled so.
func (m *machine) doubtSpellings() {
	house, seen := &m.registry.house, map[Error]bool{}
	spellings := map[string][]string{}
	for i, fn := range m.registry.functions {
		compared, _ := readChains(fn, m.registry.subjects[i])
		for _, c := range compared {
			known, listed := spellings[c.key]
			if !listed {
				known = house.spellings(c.key)
				spellings[c.key] = known
			}
			at := names.Index(known, c.word)
			if at < 0 || slices.Contains(known, c.word) {
				continue
			}
			warning := Error{File: m.script.name, Line: c.line, Message: fmt.Sprintf("== goes by case, so write %q, not %q", known[at], c.word)}
			if !seen[warning] {
				seen[warning], house.doubts = true, append(house.doubts, doubt{warning: warning, hopeless: true})
			}
		}
	}
}

// spellings returns the names that a member of this name is known to hold.
func (h *House) spellings(member string) []string {
	switch member {
	case "wound", "landed", "worst_wound":
		rows := slices.Concat(fate.Track().Rows(), majestic.Track().Rows())
		for _, name := range slices.Sorted(maps.Keys(h.fate.Tracks)) {
			rows = append(rows, h.fate.Tracks[name].Rows()...)
		}
		return namesOf(rows, func(r track.Row) string { return r.Name })
	case "weapon", "weapon_name":
		return slices.Concat([]string{rules.Unarmed},
			namesOf(slices.Concat(fate.Weapons(), h.fate.Weapons), func(w fate.Weapon) string { return w.Name }),
			namesOf(slices.Concat(majestic.Weapons(), h.majestic.Weapons), func(w majestic.Weapon) string { return w.Name }))
	case "armor_name":
		return slices.Concat(
			namesOf(slices.Concat(fate.Armors(), h.fate.Armors), func(a fate.Armor) string { return a.Name }),
			namesOf(slices.Concat(majestic.Armors(), h.majestic.Armors), func(a majestic.Armor) string { return a.Name }))
	case "skill":
		return fate.SkillNames()
	}
	return nil
}

func namesOf[T any](all []T, name func(T) string) []string {
	found := make([]string, len(all))
	for i, item := range all {
		found[i] = name(item)
	}
	return found
}
