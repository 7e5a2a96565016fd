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
		f.beginRound(byHolding)
		f.turns[attacker.Index()].action = &a
		f.act(attacker, &a, target)
		return nil
	})
}

// mergePoint lets exact odds merge the ways in which the round can come to c's
// turn. A hook can see what the tactics chose, and whom each action fell on.
func (f *Fight) mergePoint(c *rules.Combatant) {
	var room [16]byte
	local := room[:0]
	for i, t := range f.turns[:len(f.engine.All())] {
		var flags byte
		for bit, set := range [...]bool{i == c.Index(), t.sitsOut, t.fleeing, t.wasHit, t.firstDone, t.byTactics, f.hooked && t.foe != nil} {
			if set {
				flags |= 1 << bit
			}
		}
		if local = append(local, flags); f.hooked && t.foe != nil {
			local = append(append(local, t.foe.Name()...), 0)
		} else if f.hooked && t.action != nil {
			local = append(append(append(local, t.action.String()...), t.action.Meta...), 0)
			for _, free := range t.action.Free {
				local = append(append(local, free.Meta...), 0)
			}
		}
	}
	combat.Internals(f.Fight).MergePoint(local...)
}
