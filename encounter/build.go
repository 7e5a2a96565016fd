package encounter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A plan is all that is fixed about a fight, as plain data that needs no
// catalog and no file. Its JSON is part of save format 1.
type plan struct {
	System  string     `json:"system"`
	Options tableRules `json:"options"`
	Rules   ruleset    `json:"rules,omitzero"`
	Cast    []member   `json:"cast"` // in the order of joining
}

// plan returns the plan of e's fights, and the host's houses and Language.
func (e *Encounter) plan() (plan, Loader) {
	return plan{e.System(), e.options, rulesetOf(e.scripts), keepable(e.members)}, e.host.standing()
}

// standing returns the part of l that a table goes on using.
func (l Loader) standing() Loader {
	return Loader{Fate: l.Fate, Majestic: l.Majestic, Mass: l.Mass, Language: l.Language}
}

// keepable returns members as a plan holds them. Where the house has changed
// gear of the catalog, they get the catalog's, to which they return if that
// rule goes.
func keepable(members []member) []member {
	kept := make([]member, len(members))
	for i, m := range members {
		kept[i] = catalogGear.fit(m)
	}
	return kept
}

// A stage is a fight that was built from a plan, and what it was built with.
type stage struct {
	setup
	// warnings are of building it, and then of its last join.
	warnings Problems

	system   ruleSystem
	options  tableRules
	houses   Loader // with the scripts that are on, and without the rules that are off
	statuses []RuleStatus
	taken    map[string]bool // the names of the cast, composed
}

// build checks p, and makes a fight of it that has not begun. Of l it uses the
// houses and the Language. The error of a script that does not load is
// [Problems]. What the cast has from a rule that is gone is never an error.
func (p plan) build(l Loader) (*stage, error) {
	i := slices.Index(systemNames, p.System)
	switch {
	case i < 0:
		return nil, names.Unknown("system", p.System, systemNames)
	case len(p.Cast) == 0 || len(p.Cast) > rules.MaxCombatants:
		return nil, fmt.Errorf("a fight has 1 to %d combatants, not %d", rules.MaxCombatants, len(p.Cast))
	}
	s := &stage{system: fileSystems[i], options: p.Options, taken: make(map[string]bool, len(p.Cast))}
	err := errors.Join(p.Options.checkFor(s.system), p.Rules.check())
	if err != nil {
		return nil, err
	}
	if s.houses, s.statuses, err = p.Rules.load(l, p.System); err != nil {
		return nil, err
	}
	if s.setup, err = s.system.start(s.houses, s.options); err != nil {
		return nil, fmt.Errorf("the options and house rules cannot be used: %w", err)
	}
	if err := s.fill(p.Cast); err != nil {
		return nil, err
	}
	return s, nil
}

// fill adds a cast to the empty fight, without the powers and situations that
// no rule defines.
func (s *stage) fill(cast []member) error {
	powers, situations := foldedSet(s.powers), foldedSet(situationNames(s.fight))
	warned := map[string]bool{}
	warn := func(format string, args ...any) {
		if message := fmt.Sprintf(format, args...); !warned[message] && len(warned) < maxBuildWarnings {
			warned[message] = true
			s.warn("house rules", message)
		}
	}
	for i, m := range cast {
		m = m.draft()
		has := m.fields()
		for _, power := range *has.powers {
			if !powers[names.Fold(power)] {
				warn("the power %.*q is not among the rules that are on, so it lies dormant", names.MaxLength, power)
			}
		}
		*has.powers, *has.situations = among(*has.powers, powers), among(*has.situations, situations)
		*has.meta = compacted(*has.meta)
		if misfit := s.armory.fit(m).enlist(s.fight); misfit != nil {
			if err := m.enlist(s.fight); err != nil {
				return fmt.Errorf("combatant %d: %w", i+1, err)
			}
			warn("%s keeps its gear as it was, since the house's does not fit: %v", m.name(), misfit)
		}
		s.taken[composed(m.name())] = true
	}
	return nil
}

const maxBuildWarnings = 100

// warn adds a warning, about something that has no file or line.
func (s *stage) warn(about, message string) {
	s.warnings = append(s.warnings, Problem{File: about, Message: names.Printable(message), Warning: true})
}

func foldedSet(list []string) map[string]bool {
	set := make(map[string]bool, len(list))
	for _, name := range list {
		set[names.Fold(name)] = true
	}
	return set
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
