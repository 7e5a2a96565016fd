package mass

import "github.com/frayrpg/fray/rules"

// Strike begins a round with one attack and no Morale test, for the attack's
// exact odds. The fight is of no use afterwards.
func (s *system) Strike(attacker, target *rules.Combatant) error {
	f, a := (*Fight)(s), Attack.On(target.Name())
	return f.engine.Command(func() error {
		if err := f.check(attacker, &a); err != nil {
			return err
		}
		f.engine.BeginRound()
		f.turns = make([]turn, len(f.engine.All()))
		f.act(attacker, &a, target)
		return nil
	})
}
