package mass

import (
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// isPeaceful reports whether an action of c's can follow a battle.
func isPeaceful(c *rules.Combatant, a Action) bool {
	if slices.ContainsFunc(a.Free, func(free Action) bool { return !combat.IsOnAlly(c, free.Name, free.Target) }) {
		return false
	}
	return a.Verb == FirstAid || a.Verb == Maneuver || a.Verb == Move || a.Verb == Hold && len(a.Free) > 0 ||
		a.Verb == Use && combat.IsForAllies(c, a.Power) ||
		a.Verb == Custom && combat.IsOnAlly(c, a.Name, a.Target)
}

// actAfterBattle has c take its action at once. No round passes, so nobody bleeds or tests Morale.
func (f *Fight) actAfterBattle(c *rules.Combatant, a Action) error {
	if !isPeaceful(c, a) {
		return rules.ErrOver
	}
	if err := f.check(c, &a); err != nil || f.engine.Failed() {
		return err
	}
	defer func() { f.phase = betweenRounds }()
	f.phase, f.rest, f.turns = underWay, byHolding, make([]turn, len(f.engine.All()))
	a = a.clone()
	f.turns[c.Index()].action = &a
	f.takeEach(c, &a, func(*Action) bool { return true })
	return nil
}
