package fate

import (
	"cmp"

	"github.com/frayrpg/fray/rules"
)

// Strike plays a round in which the two attack each other and the rest avoid,
// for the exact odds of an attack. The fight is of no use afterwards.
func (s *system) Strike(attacker, target *rules.Combatant) error {
	f := (*Fight)(s)
	for _, c := range f.engine.All() {
		if err := f.Withdraw(c.Name()); err != nil {
			return err
		}
	}
	a, t := attacker.Name(), target.Name()
	if err := cmp.Or(f.Declare(a, Attack.On(t)), f.Declare(t, Attack.On(a))); err != nil {
		return err
	}
	return f.Resolve()
}
