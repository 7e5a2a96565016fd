package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// arePeaceful reports whether c's actions are all of those that can follow a fight.
func (c *Combatant) arePeaceful(actions []Action) bool {
	for a := range withChains(actions) {
		peaceful := a.Verb == FirstAid || a.Verb == Test || a.Verb == Move || a.Verb == Sprint || a.Verb == Other ||
			a.Verb == Use && combat.IsForAllies(c.Combatant, a.Power) ||
			a.Verb == Custom && combat.IsOnAlly(c.Combatant, a.Name, a.Target)
		if !peaceful {
			return false
		}
	}
	return true
}

// actAfterFight has c take its actions at once. No round passes, so nobody bleeds.
func (f *Fight) actAfterFight(c *Combatant, actions []Action) error {
	if !c.arePeaceful(actions) {
		return rules.ErrOver
	}
	if err := f.checkActions(c, actions); err != nil || f.engine.Failed() {
		return err
	}
	defer func() { f.phase, f.placed = betweenRounds, false }()
	for _, other := range f.engine.All() {
		Of(other).intent = intent{settled: true}
	}
	f.phase, f.rest, f.active = underWay, byAvoiding, append(f.active[:0], c)
	c.intent.actions = cloneActions(actions)
	c.aim(c.intent.actions)
	c.takeStance()
	c.intent.extra = max(c.intent.extra, 0) // its actions may all be free
	f.engine.Emit(Declared{Who: c.Name(), Actions: c.intent.list()})
	if f.HasField() {
		f.takePlaces()
	}
	f.playActions()
	return nil
}
