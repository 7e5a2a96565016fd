package mass

import (
	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/internal/house"
	"github.com/frayrpg/fray/rules"
)

// A Tactic chooses for a unit or a character who has not declared, when its
// time to act has come. Like any hook, it touches nothing but the fight and its
// roller. It is asked only while a foe stands.
//
// If the fight as it stands does not allow the choice, because its target is out for instance,
// the plan stands and a [rules.Lapsed] says why. A choice that could never be
// legal, such as one with an unknown name, fails the command.
type Tactic struct {
	Name string
	// Choose is given the action of the tactic before it, or of the built-in
	// one, and may return it.
	Choose func(c *rules.Combatant, planned Action) (Action, error)
}

func (t Tactic) check() error { return house.CheckTactic(t.Name, t.Choose != nil) }

// followTactics returns c's action as the house's tactics would have it.
func (f *Fight) followTactics(c *rules.Combatant, planned Action) Action {
	for _, t := range f.tactics {
		choose := func() (Action, error) { return t.Choose(c, planned) }
		engine.Consult(c, t.Name, choose, func(chosen Action) error {
			given := chosen
			chosen.Target = targetOf(c, &chosen)
			if barred := f.check(c, &chosen); barred != nil {
				engine.Overrule(c, barred)
				if err := f.checkForm(c, &chosen); err != nil {
					return engine.Refuse(c, chosen.String, err)
				}
				return engine.Refuse(c, chosen.String, f.checkPowerAim(c, &given))
			}
			planned = chosen
			return nil
		})
	}
	return planned
}
