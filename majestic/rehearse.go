package majestic

import "github.com/frayrpg/fray/rules"

// rehearse says, before any die falls, why c cannot take actions in order. An
// attack is taken to change nothing. A struggle or a power for allies may work
// or not, and what follows it need only be legal in one case.
func (f *Fight) rehearse(c *Combatant, actions []Action) (refusal error) {
	for _, works := range [...]bool{false, true} {
		if err := f.engine.Inspect(func() { refusal = f.walkThrough(c, actions, works) }); err != nil {
			return err
		}
		if refusal == nil {
			break
		}
	}
	return refusal
}

// walkThrough takes actions without their rolls, up to the first that is illegal.
func (f *Fight) walkThrough(c *Combatant, actions []Action, works bool) error {
	for i, a := range actions {
		if i > 0 && !c.Standing() {
			break
		}
		s, err := f.plan(c, a)
		if err != nil {
			return err
		}
		switch s.Verb {
		case Attack:
			f.spendAction(&s)
		case Struggle:
			if f.spendAction(&s); works {
				c.end(c.bond())
			}
		case Use:
			f.spendAction(&s)
			f.engine.Pay(c.Combatant, s.power)
			if works && s.power.Delivery == rules.Ally {
				for _, target := range f.targets {
					f.engine.TakeEffect(s.power, c.Combatant, target, 0)
				}
			}
		default:
			f.take(c, &s)
		}
	}
	return nil
}
