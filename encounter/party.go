package encounter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A Party is characters and units between fights. [Table.Party] takes one out of
// a fight, and [Encounter.With] brings it to the next. It is plain data, which a
// host may build, change and keep as JSON.
type Party struct {
	// Fate holds the characters of a Fate fight, or a battle's heroes.
	Fate     []fate.Character     `json:"fate,omitempty"`
	Majestic []majestic.Character `json:"majestic,omitempty"`
	Units    []mass.Unit          `json:"units,omitempty"`
}

// Party returns those who are now on some sides or, with no side, everyone. That
// includes those who fell or left. A command that waits has not changed them.
//
// Each is as its system's Character or Unit method gives it: with its meta, the
// wounds, consequences, fate points and resources that it has now, its lasting aspects,
// and its effects that last [rules.UntilRemoved]. Other effects and placed aspects,
// stress, places, situations and changes to vars stay behind. Unless the next fight is in
// the same scene, give [EndScene] or [Rest] first.
func (t *Table) Party(sides ...string) (Party, error) {
	if t.built == nil {
		return Party{}, errZeroTable
	}
	everyone := t.built.Fight.Combatants()
	known := mapped(everyone, (*rules.Combatant).Side)
	wanted := map[string]bool{}
	for _, side := range sides {
		key := plan.SideKey(side)
		if wanted[key] = true; !slices.ContainsFunc(known, func(s string) bool { return plan.SideKey(s) == key }) {
			slices.Sort(known)
			return Party{}, names.Unknown("side", side, slices.Compact(known))
		}
	}
	var p Party
	for i, c := range everyone {
		if len(sides) == 0 || wanted[plan.SideKey(c.Side())] {
			t.system().addToParty(&p, c, t.plan.Combatants[i].Fields())
		}
	}
	return p, nil
}

// With returns an encounter that is e with a party in it. e is not changed, and
// the result shares nothing with p.
//
// One who has the name of a combatant in e takes its place. The file still sets
// the scene for it: its place on a field, its situations, whether it is caught off
// guard and, if the file gives one, its side. The rest come after e's own, on the
// sides that they have; as in a file, a side is the same in any case. A power that
// e's rules lack lies dormant, with a warning.
//
// On a field, one of the rest who has no place stands with the first of its side, and
// is refused if there is none. If e has no field, places are ignored.
func (e *Encounter) With(p Party) (*Encounter, error) {
	if e.opening == nil {
		return nil, errZeroEncounter
	}
	combatants, err := e.combatantsWith(p)
	if err != nil {
		return nil, fmt.Errorf("the party cannot join: %w", err)
	}
	next := &Encounter{opening: e.opening, scripts: e.scripts, options: e.options, combatants: combatants, scene: e.scene, host: e.host}
	planned, host := next.plan()
	s, err := host.build(planned)
	if err != nil {
		return nil, fmt.Errorf("the party cannot join: %w", err)
	}
	next.opening = s.Fight
	for _, w := range slices.Concat(e.warnings, s.warnings) {
		if !slices.Contains(next.warnings, w) && (w.Message != file.NobodyToFight || !file.HasTwoSides(s.Fight)) {
			next.warnings = append(next.warnings, w)
		}
	}
	return next, nil
}

func (e *Encounter) combatantsWith(p Party) ([]plan.Combatant, error) {
	combatants := slices.Clone(e.combatants)
	places, sides := map[string]int{}, map[string]string{}
	for i, m := range combatants {
		places[plan.Composed(m.Name())], sides[plan.SideKey(m.Side())] = i, m.Side()
	}
	for _, given := range p.combatants() {
		m, err := deepCopy(given)
		if err == nil {
			err = checkSituations(m, e.opening)
		}
		if err != nil {
			return nil, fmt.Errorf("%.80s: %w", names.Printable(given.Name()), err)
		}
		if i, ok := places[plan.Composed(m.Name())]; ok {
			combatants[i] = m.InPlaceOf(combatants[i])
			delete(places, plan.Composed(m.Name())) // so that a namesake is refused
		} else {
			if *m.Fields().At, err = e.placeFor(m, combatants); err != nil {
				return nil, err
			}
			combatants = append(combatants, m)
		}
		if spelled, known := sides[plan.SideKey(m.Side())]; !known {
			sides[plan.SideKey(m.Side())] = m.Side()
		} else if spelled != m.Side() {
			*m.Fields().Side = spelled
		}
	}
	slices.SortStableFunc(combatants, func(a, b plan.Combatant) int { return either(a.Unit == nil, 1, 0) - either(b.Unit == nil, 1, 0) })
	return combatants, nil
}

// placeFor returns the place of one who comes after some others, or nil without a field.
func (e *Encounter) placeFor(m plan.Combatant, others []plan.Combatant) (at *rules.Point, err error) {
	if !e.opening.HasField() {
		return at, nil
	}
	for _, c := range append([]plan.Combatant{m}, others...) {
		if at = *c.Fields().At; at != nil && plan.SideKey(c.Side()) == plan.SideKey(m.Side()) {
			return at, nil
		}
	}
	return nil, fmt.Errorf("%s has no place on the field, and nobody of its side to stand with; give it one, or list it in the encounter", m.Name())
}

// combatants point into p.
func (p Party) combatants() (all []plan.Combatant) {
	for i := range p.Units {
		all = append(all, plan.Combatant{Unit: &p.Units[i]})
	}
	for i := range p.Fate {
		all = append(all, plan.Combatant{Fate: &p.Fate[i]})
	}
	for i := range p.Majestic {
		all = append(all, plan.Combatant{Majestic: &p.Majestic[i]})
	}
	return all
}

// deepCopy returns m as a save would bring it back, so sharing nothing with it.
func deepCopy(m plan.Combatant) (copied plan.Combatant, err error) {
	if err := names.Check(m.Name()); err != nil {
		return copied, err
	}
	if meta := *m.Fields().Meta; len(meta) > 0 && !json.Valid(meta) {
		return copied, errors.New("its meta is not valid JSON")
	}
	data, err := savedJSON(m)
	if err == nil {
		err = json.Unmarshal(data, &copied)
	}
	return copied, err
}

// checkSituations refuses what building a fight would pass over as a rule that is off.
func checkSituations(m plan.Combatant, f *rules.Fight) error {
	known := plan.SituationNames(f)
	for _, name := range *m.Fields().Situations {
		if names.Index(known, name) < 0 {
			return names.Unknown("situation", name, known)
		}
	}
	return nil
}
