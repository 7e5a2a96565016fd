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
		defer func() { f.phase = betweenRounds }()
		f.beginRound(byHolding)
		f.turns[attacker.Index()].action, f.turns[target.Index()].action = &a, f.declaration(target)
		f.act(attacker, &a, target)
		return nil
	})
}

// mergePoint lets exact odds merge the ways in which the round can come to c's
// turn. A hook can see what the tactics chose, and whom each action fell on. On a field,
// a choice that they made early also depends on where everyone stood then.
func (f *Fight) mergePoint(c *rules.Combatant) {
	var room [16]byte
	local, plansCount := room[:0], f.hooked || f.anyFirst && f.HasField()
	for i, t := range f.turns[:len(f.engine.All())] {
		var flags byte
		for bit, set := range [...]bool{i == c.Index(), t.sitsOut, t.fleeing, t.wasHit, t.firstDone, t.byTactics, f.hooked && t.foe != nil} {
			if set {
				flags |= 1 << bit
			}
		}
		if local = append(local, flags); f.hooked && t.foe != nil {
			local = append(append(local, t.foe.Name()...), 0)
		} else if plansCount && t.action != nil {
			local = append(append(append(local, t.action.String()...), t.action.Meta...), 0)
			for _, free := range t.action.Free {
				local = append(append(local, free.Meta...), 0)
			}
		}
	}
	combat.Internals(f.Fight).MergePoint(local...)
}

// groupMorale tells exact odds that what matters of a Morale test is what its row does.
func (f *Fight) groupMorale() {
	e := combat.Internals(f.Fight)
	if !e.Grouping() || e.Asks() || len(f.afterMorale) > 0 {
		return
	}
	e.GroupRolls(1, func(rolls []*rules.Roll) int {
		if e.WouldInvoke(rolls[0], nil, f.holdsMorale) {
			return rolls[0].Natural() - 5
		}
		row := f.morale.row(rolls[0].Total())
		class := 4 * row.Consequences
		if row.Acts {
			class++
		}
		if row.Retreats && f.HasField() {
			class += 2
		}
		return class
	})
}

// groupClash tells exact odds that what matters of a clash of units is which slot it marks,
// and whose. Against an attacker who is safe, a tie is all that the target would pay for.
func (f *Fight) groupClash(attacker, target *rules.Combatant, safe bool) {
	e := combat.Internals(f.Fight)
	if !e.Grouping() || Of(attacker) == nil || Of(target) == nil || e.Rehearsing() || e.Asks() || e.WatchesAttacks() {
		return
	}
	e.GroupByLead(2, func(rolls []*rules.Roll) int {
		a, d := rolls[0], rolls[1]
		margin := a.Total() - d.Total()
		loser, sign := target, 1
		if margin < 0 {
			loser, sign = attacker, -1
		}
		stress := loser.Stress()
		slot, marked := stress.Mark(sign * margin)
		content := func(r *rules.Roll) bool {
			return r.Total() > min(a.Total(), d.Total()) || safe && r == d && d.Total() == a.Total()
		}
		switch {
		case margin == 0:
			return 0
		case e.WouldInvoke(a, d, content):
			return 1000 + margin
		case marked:
			return sign * (1 + slot)
		}
		return sign * 100
	})
}
