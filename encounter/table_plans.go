package encounter

import (
	"maps"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// Plans returns what the tactics, the house's too, mean to do next with each combatant whom
// nobody plays and who has not declared. It is for the GM alone. It changes nothing, and
// neither uses nor reveals the table's dice.
//
// A plan is made as things stand, and may change before its time comes. A foe that the dice
// will choose is left out, and a house's tactic that rolls dice is given other ones. There
// are no plans while a question waits, once the fight is over, or if a house rule fails.
func (t *Table) Plans() map[string][]Action {
	if t.built == nil || t.busy || t.waiting != nil || t.built.Fight.Over() {
		return nil
	}
	t.busy = true
	defer func() { t.busy = false }()
	f := t.built.Fight
	plans := t.system().plans(t.Fight())
	maps.DeleteFunc(plans, func(who string, plan []Action) bool {
		c, err := f.Combatant(who) // one may have joined the copy
		if err != nil || plan == nil || t.seats[who].Player != "" || t.system().declared(f, who) != nil {
			return true
		}
		if combat.Internals(f).DrawsFoe(c) {
			forgetFoes(c, plan)
		}
		return false
	})
	return plans
}

// forgetFoes takes c's foes out of its plan.
func forgetFoes(c *rules.Combatant, plan []Action) {
	isFoe := func(name string) bool {
		other, err := c.Fight().Combatant(name)
		return err == nil && other.Side() != c.Side()
	}
	for i := range plan {
		a := &plan[i]
		if isFoe(a.Target) {
			a.Target, a.Also = "", nil
		}
		if isFoe(a.Toward) {
			a.Toward = ""
		}
	}
}

// plansOf returns the plans of a system whose type of action is A. It uses f up.
func plansOf[A any](f *rules.Fight) map[string][]Action {
	system, _ := rules.EngineOf(f).RuleSystem().(interface { // every system is one
		Plans() (map[string][]A, error)
	})
	own, err := system.Plans()
	if err != nil { // the next round or turn will meet it
		return nil
	}
	plans := make(map[string][]Action, len(own))
	for who, plan := range own {
		plans[who] = fromSystem(plan)
	}
	return plans
}
