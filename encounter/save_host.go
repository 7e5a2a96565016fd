package encounter

import (
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

// A hostRule is something in the host's Go house. A save cannot hold it, so it
// holds its name, to notice when it is opened under another house.
type hostRule struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// hostRules lists what in the host's house bears on a fight that has begun. A
// track does not, since the cast has it spelled out.
func (t *Table) hostRules() (all []hostRule) {
	for _, status := range t.loader.listRules("", nil, []string{t.plan.System}) {
		all = append(all, hostRule{status.Kind, status.Name})
	}
	h := t.loader.Fate
	switch t.plan.System {
	case mass.System:
		h = t.loader.Mass.Fate()
		h.Situations = t.loader.Mass.Situations
	case majestic.System:
		own := t.loader.Majestic
		h = fate.House{Situations: own.Situations}
		all = listed(all, "weapon", own.Weapons, func(w majestic.Weapon) string { return w.Name })
		all = listed(all, "armor", own.Armors, func(a majestic.Armor) string { return a.Name })
		all = listed(all, "shield", own.Shields, func(s majestic.Shield) string { return s.Name })
	}
	all = listed(all, "weapon", h.Weapons, func(w fate.Weapon) string { return w.Name })
	all = listed(all, "armor", h.Armors, func(a fate.Armor) string { return a.Name })
	return listed(all, "situation", slices.Sorted(maps.Keys(h.Situations)), func(name string) string { return name })
}

func listed[T any](all []hostRule, kind string, more []T, nameOf func(T) string) []hostRule {
	for _, each := range more {
		all = append(all, hostRule{kind, nameOf(each)})
	}
	return all
}

// compareHost warns if the host's house is not the one that a save was made under.
func (t *Table) compareHost(saved []hostRule) {
	present := t.hostRules()
	if gone := t.lacking(present, saved); gone != "" {
		t.stage.warn("house rules", "the fight was saved under Go house rules that this program lacks, and goes on without them: "+gone)
	}
	if added := t.lacking(saved, present); added != "" {
		t.stage.warn("house rules", "the fight goes on under Go house rules that it was not saved with: "+added)
	}
}

// lacking names those of wanted that are not among had, unless they are switched off.
func (t *Table) lacking(had, wanted []hostRule) string {
	off, seen := foldedSet(t.plan.Rules.Off), map[hostRule]bool{}
	for _, r := range had {
		seen[hostRule{r.Kind, names.Fold(r.Name)}] = true
	}
	var lacked []string
	for _, r := range wanted {
		if key := (hostRule{r.Kind, names.Fold(r.Name)}); !seen[key] && !off[key.Name] {
			seen[key] = true
			lacked = append(lacked, fmt.Sprintf("%.20s %.80q", r.Kind, r.Name))
		}
	}
	return someNames(lacked)
}
