package encounter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// plan returns the plan of e's fights, and the host's houses and Language.
func (e *Encounter) plan() (plan.Plan, Loader) {
	return plan.Plan{
		System: e.System(), Options: e.options, Rules: rulesetOf(e.scripts), Combatants: plan.WithCatalogGear(e.combatants), Scene: e.scene,
	}, e.host.forTable()
}

func rulesetOf(scripts []Script) plan.Ruleset {
	return plan.RulesetOf(mapped(scripts, func(s Script) plan.Script { return plan.Script(s) }))
}

// forTable returns the part of l that a table goes on using, with a cache of its own.
func (l Loader) forTable() Loader {
	return Loader{Fate: l.Fate, Majestic: l.Majestic, Mass: l.Mass, Language: l.Language, Reload: l.Reload, loaded: l.loaded.clone()}
}

func (l Loader) houses() plan.Houses {
	return plan.Houses{Fate: l.Fate, Majestic: l.Majestic, Mass: l.Mass}
}

// A builtFight is a fight that was built from a plan.
type builtFight struct {
	plan.Setup
	system   system
	statuses []RuleStatus
	warnings Problems // of building it, and then of its last join
}

// build checks p, and makes a fight of it that has not begun. Of l it uses the
// houses and the Language. The error of a script that does not load is
// [Problems]. What a combatant has from a rule that is gone is never an error.
func (l Loader) build(p plan.Plan) (*builtFight, error) {
	i := slices.Index(systemNames, p.System)
	switch n := len(p.Combatants); {
	case i < 0:
		return nil, names.Unknown("system", p.System, systemNames)
	case n == 0 || n > rules.MaxCombatants:
		return nil, fmt.Errorf("a fight has 1 to %d combatants, not %d", rules.MaxCombatants, n)
	}
	b := &builtFight{system: systems[i]}
	defaults := b.system.Format().Options(nil)
	defaults.Ladder = p.Options.Ladder // which every system has
	err := errors.Join(p.Options.CheckFor(p.System, defaults), p.Rules.Check())
	if err != nil {
		return nil, err
	}
	if b.Houses, b.statuses, err = l.loadRules(p.Rules, b.system); err != nil {
		return nil, err
	}
	if b.Houses, err = file.WithLadder(b.Houses, p.Options.Ladder); err == nil {
		b.Setup, err = plan.Start(b.system, b.Houses, p.Options)
	}
	if err != nil {
		return nil, fmt.Errorf("the options and house rules cannot be used: %w", err)
	}
	if err := b.SetScene(p.Scene); err != nil {
		return nil, err
	}
	warnings, err := b.Fill(p.Combatants)
	for _, message := range warnings {
		b.warn("house rules", message)
	}
	return b, err
}

// warn adds a warning, about something that has no file or line.
func (b *builtFight) warn(about, message string) {
	b.warnings = append(b.warnings, Problem{File: about, Message: names.Printable(message), Warning: true})
}

// join adds those whom an entry describes to the fight, and returns them for
// the plan. The entry's warnings take the place of b.warnings.
//
// A faulty entry is [Problems], and changes nothing. A sound one can still fail
// on a roll or a hook, as a Majestic newcomer rolls initiative. Those before
// it have joined by then, so a table has them join a copy.
func (b *builtFight) join(c Join) ([]plan.Combatant, error) {
	r := file.NewReader(file.NoFolder{}, fileSystems)
	if err := b.readNewcomers(r, c); err != nil {
		return nil, err
	}
	for _, newcomer := range r.Combatants {
		awake, _ := b.Awake(newcomer) // the reader has warned
		if err := b.Add(awake); err != nil {
			return nil, err
		}
	}
	b.warnings = problemsOf(r.Report)
	return plan.WithCatalogGear(r.Combatants), nil
}

// readNewcomers has r read the entry of a join. A faulty one is [Problems].
func (b *builtFight) readNewcomers(r *file.Reader, c Join) error {
	text := []byte(c.Entry)
	if trimmed := bytes.TrimSpace(text); len(trimmed) == 0 || string(trimmed) == "null" {
		return errors.New(`nobody is given to join; an entry is such as {"name": "Jin"}`)
	}
	if yaml := ""; json.Unmarshal(text, &yaml) == nil {
		if err := checkYAMLSize("the entry", yaml); err != nil {
			return err
		}
		text = []byte(yaml)
	}
	if err := r.ReadNewcomers(b.system, &b.Setup, text, c.Unit); err != nil {
		return err
	}
	if r.Report.Errors() > 0 {
		return problemsOf(r.Report)
	}
	return nil
}

// checkYAMLSize holds YAML in a command to the limit on its values. It counts the marks of
// which each value needs one.
func checkYAMLSize(what, text string) error {
	marks := 0
	for _, mark := range ":,-[{" {
		marks += strings.Count(text, string(mark))
	}
	if marks > commandLimit.Values {
		return fmt.Errorf("%s has %d colons, commas, dashes and brackets; the limit is %d", what, marks, commandLimit.Values)
	}
	return nil
}
