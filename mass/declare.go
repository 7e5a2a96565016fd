package mass

import (
	"cmp"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// hasDeclared is 1 from a combatant's declaration until the round is resolved.
const hasDeclared rules.Counter = 0

// Declare says what a unit or a character will do in the next round, in place
// of what it declared before. A unit does it only if it passes its Morale test.
//
// Once the battle is over, first aid, a maneuver, a move, a power for allies and a house's
// action on an ally are taken at once, and nobody bleeds. The rest get [rules.ErrOver].
func (f *Fight) Declare(name string, action Action) error {
	return f.engine.Command(func() error {
		c, err := f.Combatant(name)
		if err != nil {
			return err
		}
		if f.Over() {
			return f.actAfterBattle(c, action)
		}
		if err := f.checkFor(c, &action, afterMoves); err != nil || f.engine.Failed() {
			return err
		}
		if action.Verb == Custom {
			action = f.withMain(action, Action{})
		}
		f.declare(c, &action)
		return nil
	})
}

func (f *Fight) declare(c *rules.Combatant, action *Action) {
	combat.Internals(f.Fight).Touch(c)
	for len(f.declared) <= c.Index() {
		f.declared = append(f.declared, Action{})
	}
	kept := &f.declared[c.Index()]
	room := kept.Also[:0]
	*kept = *action
	if kept.Also = nil; kept.Free != nil || kept.Meta != nil || kept.To != nil {
		*kept = kept.clone()
	}
	room = append(room, action.Also...)
	if kept.Also = room; kept.Verb == Custom {
		kept.Name = combat.Spelled(f.Fight, "", kept.Name)
	}
	for i := range kept.Free {
		kept.Free[i].Name = combat.Spelled(f.Fight, "", kept.Free[i].Name)
	}
	rules.StateOf(c).SetCount(hasDeclared, 1)
}

// Withdraw takes back what a unit or a character has declared, if anything.
func (f *Fight) Withdraw(name string) error {
	return f.engine.Command(func() error {
		c, err := f.Combatant(name)
		switch {
		case err != nil:
			return err
		case f.Over():
			return rules.ErrOver
		}
		rules.StateOf(c).SetCount(hasDeclared, 0)
		return nil
	})
}

// Declared returns what a unit or a character has declared for the next round, or nil.
// While a round is played it returns the action of that round, the tactics' too, with its
// target and weapon named. One whose Morale has failed holds. Until their time to act has
// come, the tactics may still turn to another foe.
func (f *Fight) Declared(name string) (*Action, error) {
	c, err := f.Combatant(name)
	switch {
	case err != nil:
		return nil, err
	case f.phase != betweenRounds:
		return f.actionThisRound(c), nil
	case f.declaration(c) == nil:
		return nil, nil
	}
	return new(f.declaration(c).clone()), nil
}

func (f *Fight) actionThisRound(c *rules.Combatant) *Action {
	t := f.turns[c.Index()]
	var a Action
	switch planned := cmp.Or(t.action, f.declaration(c)); {
	case t.sitsOut:
	case t.foe != nil:
		a = Attack.On(t.foe.Name())
	case planned != nil:
		a = planned.clone()
	case !c.Standing():
		return nil
	case f.rest == byHolding:
	case combat.Internals(f.Fight).Tentative(): // a hook that only looks cannot set others off
		a = f.usualAction(c)
	case f.onlyAttacks(c):
		a, _ = f.builtInAction(c)
	default:
		combat.Internals(f.Fight).Opaque()
		a = f.followTactics(c).clone()
	}
	for i := range a.Free {
		a.Free[i].Target, a.Free[i].Name = targetOf(c, &a.Free[i]), combat.Spelled(f.Fight, "", a.Free[i].Name)
	}
	spellOutMove(c, &a)
	seen := f.forHooks(c, &a)
	a.Name, a.Target, a.Weapon = combat.Spelled(f.Fight, "", a.Name), seen.Target, seen.Weapon
	return &a
}

func (f *Fight) declaration(c *rules.Combatant) *Action {
	if rules.StateOf(c).Count(hasDeclared) == 0 || c.Index() >= len(f.declared) {
		return nil
	}
	return &f.declared[c.Index()]
}

// Undeclared returns the units and characters who stand and have yet to declare.
func (f *Fight) Undeclared() (waiting []*rules.Combatant) {
	for _, c := range f.engine.All() {
		if c.Standing() && f.declaration(c) == nil {
			waiting = append(waiting, c)
		}
	}
	return waiting
}

// targetOf returns the name of the first target of an action of c's, or "".
func targetOf(c *rules.Combatant, a *Action) string {
	if a.Target != "" {
		return a.Target
	}
	switch a.Verb {
	case Attack:
		return c.Opponent().Name()
	case Use:
		if p, err := c.Power(a.Power); err == nil && p.Delivery != rules.Ally {
			return c.Opponent().Name()
		}
		return c.Name()
	case FirstAid:
		return c.Name()
	case Custom:
		return combat.DefaultTarget(c, a.Name)
	default:
		return ""
	}
}
