package encounter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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
// wounds, consequences, fate points and resources that it has now, and its effects
// that last [rules.UntilRemoved]. Other effects, stress, situations, placed aspects
// and changes to vars stay behind. Unless the next fight is in the same scene,
// give [EndScene] or [Rest] first.
func (t *Table) Party(sides ...string) (Party, error) {
	if t.stage == nil {
		return Party{}, errZeroTable
	}
	everyone := t.stage.fight.Combatants()
	known := mapped(everyone, (*rules.Combatant).Side)
	wanted := map[string]bool{}
	for _, side := range sides {
		key := sideKey(side)
		if wanted[key] = true; !slices.ContainsFunc(known, func(s string) bool { return sideKey(s) == key }) {
			slices.Sort(known)
			return Party{}, names.Unknown("side", side, slices.Compact(known))
		}
	}
	var p Party
	for i, c := range everyone {
		if len(sides) == 0 || wanted[sideKey(c.Side())] {
			t.system().addToParty(&p, c, slices.Clone(*t.plan.Cast[i].fields().powers))
		}
	}
	return p, nil
}

// With returns an encounter that is e with a party in it. e is not changed, and
// the result shares nothing with p.
//
// One who has the name of a combatant in e takes its place. The file still sets
// the scene for it: its situations, whether it is caught off guard and, if the
// file gives one, its side. The rest come after e's own, on the sides that they
// have; as in a file, a side is the same in any case. A power that e's rules lack
// lies dormant, with a warning.
func (e *Encounter) With(p Party) (*Encounter, error) {
	members, err := e.membersWith(p)
	if err != nil {
		return nil, fmt.Errorf("the party cannot join: %w", err)
	}
	next := &Encounter{opening: e.opening, scripts: e.scripts, options: e.options, members: members, host: e.host}
	planned, host := next.plan()
	s, err := planned.build(host)
	if err != nil {
		return nil, fmt.Errorf("the party cannot join: %w", err)
	}
	next.opening = s.fight
	for _, w := range slices.Concat(e.warnings, s.warnings) {
		if !slices.Contains(next.warnings, w) && (w.Message != nobodyToFight || !hasTwoSides(s.fight)) {
			next.warnings = append(next.warnings, w)
		}
	}
	return next, nil
}

func (e *Encounter) membersWith(p Party) ([]member, error) {
	members := slices.Clone(e.members)
	places, sides := map[string]int{}, map[string]string{}
	for i, m := range members {
		places[composed(m.name())], sides[sideKey(m.side())] = i, m.side()
	}
	for _, given := range p.members() {
		m, err := given.copied()
		if err == nil {
			err = m.checkSituations(e.opening)
		}
		if err != nil {
			return nil, fmt.Errorf("%.80s: %w", names.Printable(given.name()), err)
		}
		if i, ok := places[composed(m.name())]; ok {
			members[i] = m.inPlaceOf(members[i])
			delete(places, composed(m.name())) // so that a namesake is refused
		} else {
			members = append(members, m)
		}
		if spelled, known := sides[sideKey(m.side())]; !known {
			sides[sideKey(m.side())] = m.side()
		} else if spelled != m.side() {
			*m.fields().side = spelled
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return either(a.Unit == nil, 1, 0) - either(b.Unit == nil, 1, 0) })
	return members, nil
}

// members point into p.
func (p Party) members() (all []member) {
	for i := range p.Units {
		all = append(all, member{Unit: &p.Units[i]})
	}
	for i := range p.Fate {
		all = append(all, member{Fate: &p.Fate[i]})
	}
	for i := range p.Majestic {
		all = append(all, member{Majestic: &p.Majestic[i]})
	}
	return all
}

// copied returns m as a save would bring it back, so sharing nothing with it.
func (m member) copied() (twin member, err error) {
	if err := names.Check(m.name()); err != nil {
		return twin, err
	}
	if meta := *m.fields().meta; len(meta) > 0 && !json.Valid(meta) {
		return twin, errors.New("its meta is not valid JSON")
	}
	data, err := savedJSON(m)
	if err == nil {
		err = json.Unmarshal(data, &twin)
	}
	return twin, err
}

// checkSituations refuses what building a fight would pass over as a rule that is off.
func (m member) checkSituations(f *rules.Fight) error {
	known := situationNames(f)
	for _, name := range *m.fields().situations {
		if names.Index(known, name) < 0 {
			return names.Unknown("situation", name, known)
		}
	}
	return nil
}

// inPlaceOf returns m, whose fields it may set, where a file has put old.
func (m member) inPlaceOf(old member) member {
	has, had := m.fields(), old.fields()
	m.sideGiven = old.sideGiven
	if old.sideGiven || *has.side == "" && old.side() != old.name() {
		*has.side = *had.side
	}
	for _, name := range *had.situations {
		if names.Index(*has.situations, name) < 0 {
			*has.situations = append(*has.situations, name)
		}
	}
	if m.Fate != nil && old.Fate != nil && old.Fate.Unaware {
		m.Fate.Unaware, m.Fate.AlertnessDifficulty = true, old.Fate.AlertnessDifficulty
	}
	if m.Majestic != nil && old.Majestic != nil && old.Majestic.Surprised {
		m.Majestic.Surprised = true
	}
	return m
}
