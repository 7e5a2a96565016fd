package encounter

import (
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func (x *transaction) loadRules(c LoadRules) error {
	return x.changeRules(c, x.plan.Rules.with(Script{Name: c.Name, Source: c.Source}))
}

func (x *transaction) switchRule(c SwitchRule) error {
	switched, err := x.stage.switched(x.plan.Rules, c.Name, c.On)
	if err != nil {
		return err
	}
	return x.changeRules(c, switched)
}

// changeRules moves the fight's state to a new fight under other house rules.
func (x *transaction) changeRules(c Command, to ruleset) error {
	p := x.plan
	x.back.Rules, p.Rules = new(p.Rules), to
	old := x.stage.fight
	if err := x.rebuild(p, x.back.State); err != nil {
		return err
	}
	var withdrawn []string
	for _, late := range x.system().due(x.stage.fight) {
		if x.system().declared(old, late.Name()) != nil {
			withdrawn = append(withdrawn, late.Name())
		}
	}
	if withdrawn != nil {
		x.back.Text += ", and " + someNames(withdrawn) + " must declare again"
	}
	if err := x.adjust(c, nil); err != nil {
		return fmt.Errorf("the waiting command cannot go on under these rules, so cancel it first: %w", err)
	}
	return nil
}

// rebuild has t go on in the fight that p plans, from a state that holds everyone.
func (t *Table) rebuild(p plan, state combat.SavedFight) error {
	s, err := p.build(t.loader)
	if err != nil {
		return err
	}
	if err := restoreWhole(s.fight, state); err != nil {
		return err
	}
	t.plan, t.stage = p, s
	t.epoch++
	return nil
}

func restoreWhole(f *rules.Fight, state combat.SavedFight) error {
	if want := len(f.Combatants()); len(state.Combatants) != want {
		return fmt.Errorf("the state is of %d combatants, and the fight has %d", len(state.Combatants), want)
	}
	return combat.Internals(f).Restore(state)
}
