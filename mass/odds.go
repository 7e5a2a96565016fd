package mass

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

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

// mergePoint lets exact odds merge the ways in which the round can come to c's
// turn. The declarations are the same in all of them.
func (f *Fight) mergePoint(c *rules.Combatant) {
	var room [16]byte
	local := room[:0]
	for i, t := range f.turns {
		var flags byte
		for bit, set := range [...]bool{i == c.Index(), t.failedMorale, t.fleeing, t.wasHit} {
			if set {
				flags |= 1 << bit
			}
		}
		local = append(local, flags)
	}
	combat.Internals(f.Fight).MergePoint(local...)
}
