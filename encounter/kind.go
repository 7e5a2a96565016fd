package encounter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

// A kind is a sort of combatant, and says which keys describe one.
type kind struct {
	system  string // whose rules it follows
	listKey string // under which an encounter lists them
	noun    string
	title   string // tells it from the other kinds
	example string // of a name
	keys    []string
}

var (
	fateCharacters = &kind{
		system: "fate", listKey: "combatants", noun: "a combatant", title: "a Fate character", example: "Jin",
		keys: characterKeys("unaware", "alertness_difficulty"),
	}
	majesticCharacters = &kind{
		system: "majestic", listKey: "combatants", noun: "a combatant", title: "a Majestic character", example: "Jin",
		keys: characterKeys(append([]string{"surprised"}, majesticTraits...)...),
	}
	units = &kind{
		system: "mass", listKey: "units", noun: "a unit", title: "a unit", example: "Pikes",
		keys: commonKeys("figures", "size", "combat", "morale", "stress", "consequences"),
	}
)

func commonKeys(more ...string) []string {
	return append([]string{
		"name", "side", "count", "from", "aspects", "fate_points", "situations", "effects", "resources", "tags", "vars", "meta",
	}, more...)
}

func characterKeys(more ...string) []string {
	return append(commonKeys("skills", "weapon", "weapons", "armor", "shield", "track", "wounds", "powers"), more...)
}

// stray explains a key that is no slip but has no use in k, or returns "".
func (k *kind) stray(key string) string {
	folded := document.Fold(key)
	if k == units && folded == "force" {
		return `a unit's Force is worked out for it: give "figures", of which each 10 make 1`
	}
	var owners []string
	for _, other := range []*kind{fateCharacters, majesticCharacters, units} {
		if slices.ContainsFunc(other.keys, func(known string) bool { return names.Equal(known, folded) }) {
			owners = append(owners, other.title)
		}
	}
	if owners == nil {
		return ""
	}
	return fmt.Sprintf("%s has no %q; that key is for %s", k.title, key, strings.Join(owners, " or "))
}
