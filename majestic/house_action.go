package majestic

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// ExtraAttack is the name of an effect that grants a second attack in a turn. That attack
// takes the turn's other action.
const ExtraAttack = "extra attack"

// attacksLeft returns how many more attacks c may make in its turn.
func (f *Fight) attacksLeft(c *Combatant) int {
	left := 1 - f.count(attacks)
	if !c.state().HasEffects() {
		return left
	}
	switch c.attackLost() {
	case "":
	case Riposted:
		left--
	default:
		return 0
	}
	if left < 1 && c.HasEffect(ExtraAttack) {
		left++
	}
	return left
}

// forHooks returns a step as a hook sees it, with nothing left to a default.
func (f *Fight) forHooks(c *Combatant, s *step) rules.Action {
	seen := s.shared()
	seen.Verb, seen.Also, seen.Meta = combat.Spelled(f.Fight, seen.Verb, s.Name), slices.Clone(s.Also), slices.Clone(s.Meta)
	seen.Ranged = s.isAttack()
	if s.weapon.fixedArm != nil {
		seen.Weapon, seen.Ranged = s.weapon.Name, seen.Ranged && s.weapon.Ranged
	}
	if trip, ok := f.tripOf(c, s); ok {
		return trip.Fill(seen, c.Combatant, c.Speed())
	}
	return seen
}

// allow returns the reason why the house forbids a step, or nil. Anyone may pass.
func (f *Fight) allow(c *Combatant, s *step) error {
	if s.Verb == Pass || !f.watched && s.Verb != Custom {
		return nil
	}
	return c.state().Allow(f.forHooks(c, s))
}

// tell has the Action hooks see a step that c is taking.
func (f *Fight) tell(c *Combatant, s *step) {
	if f.watched {
		c.state().Take(f.forHooks(c, s))
	}
}

// maxFreeActions is how many bits the counter freeTaken has.
const maxFreeActions = 30

// freeBit returns the bit in freeTaken of the free action of this name, or 0.
func (f *Fight) freeBit(name string) int {
	for i, a := range f.free {
		if names.Equal(a.Name, name) {
			return 1 << i
		}
	}
	return 0
}

func (f *Fight) takeHouseActions() error {
	f.free = slices.DeleteFunc(slices.Clone(f.HouseActions()), func(a *rules.HouseAction) bool { return !a.Free })
	if len(f.free) > maxFreeActions {
		return fmt.Errorf("a house may have %d free actions, not %d", maxFreeActions, len(f.free))
	}
	f.houseDelay = combat.HouseAction(f.Fight, Delay.String())
	reserved := *verbs
	reserved.List = slices.Delete(slices.Clone(verbs.List), int(Delay), int(Delay)+1)
	return reserved.CheckHouse(f.Fight)
}

// attempt rolls for a house's action, and has it take effect.
func (f *Fight) attempt(c *Combatant, s *step, start func(c, other *rules.Combatant, skill string) *rules.Roll) {
	if use, ok := c.state().Attempt(f.forHooks(c, s), start); ok {
		f.engine.TakeEffect(use.Power, use.Actor, use.Target, use.Margin)
	}
}

// testRoll starts a roll for a house's action. That of a free one, or of one who opposes
// it, is not the roller's next action.
func testRoll(c, other *rules.Combatant, skill string) *rules.Roll {
	return Of(c).engine().NewRoll(rules.Test, c, other, Of(c).state().Acting(), rules.Part{Name: skill, Amount: Of(c).Rating(skill)})
}
