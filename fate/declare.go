package fate

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// MaxActions is the most actions that a combatant may declare for one round,
// and the most in one chain.
const MaxActions = 100

// hasDeclared is 1 from a combatant's declaration until the round is resolved.
const hasDeclared rules.Counter = 0

// Declare says what a combatant will do in the next round, in place of what it
// declared before. With no actions, or only free ones, it avoids. Each action after the
// first costs -2 on every roll of the round, unless it is free.
//
// Once the fight is over, first aid, a test, a move, a power for allies and a house's action
// on an ally are taken at once, and nobody bleeds. The rest get [rules.ErrOver].
func (f *Fight) Declare(name string, actions ...Action) error {
	if len(actions) == 0 {
		actions = avoiding
	}
	return f.redeclare(name, func(c *Combatant) error {
		if f.Over() {
			return f.actAfterFight(c, actions)
		}
		if err := f.checkActions(c, actions); err != nil || f.engine.Failed() {
			return err
		}
		combat.Internals(f.Fight).Touch(c.Combatant)
		c.declared = copyActions(c.declared, actions)
		c.aim(c.declared)
		if len(f.withoutFree(actions)) == 0 {
			c.declared = append(c.declared, avoiding...)
		}
		c.state().SetCount(hasDeclared, 1)
		return nil
	})
}

// Withdraw takes back what a combatant has declared, if anything.
func (f *Fight) Withdraw(name string) error {
	return f.redeclare(name, func(c *Combatant) error {
		if f.Over() {
			return rules.ErrOver
		}
		c.state().SetCount(hasDeclared, 0)
		return nil
	})
}

func (f *Fight) redeclare(name string, change func(*Combatant) error) error {
	return f.engine.Command(func() error {
		c, err := f.Combatant(name)
		if err != nil {
			return err
		}
		return change(c)
	})
}

// Declared returns what a combatant has declared for the next round, or nil. While a
// round is played it returns the actions of that round, the tactics' too, each with its
// weapon named. That is nil only for one who was out of the fight when the round began.
func (f *Fight) Declared(name string) ([]Action, error) {
	c, err := f.Combatant(name)
	switch {
	case err != nil:
		return nil, err
	case f.phase != betweenRounds:
		return f.actionsThisRound(c), nil
	case c.hasDeclared():
		return cloneActions(c.declared), nil
	}
	return nil, nil
}

func (f *Fight) actionsThisRound(c *Combatant) []Action {
	planned := &c.intent
	switch {
	case !c.Standing() && planned.actions == nil && planned.foe == nil:
		return nil
	case planned.settled:
	case c.hasDeclared() || f.rest == byAvoiding || !combat.Internals(f.Fight).Tentative():
		combat.Internals(f.Fight).Opaque()
		f.settle(c)
	default: // a hook that only looks cannot set the house's tactics off
		planned = new(intent)
		f.planAsUsual(c, planned)
	}
	actions := planned.list()
	for i := range actions {
		if weapon := c.armOf(&actions[i]); weapon != nil {
			actions[i].Weapon = weapon.Name
		}
	}
	return actions
}

func (c *Combatant) hasDeclared() bool { return c.state().Count(hasDeclared) != 0 }

// Undeclared returns those who stand and have yet to declare.
func (f *Fight) Undeclared() (waiting []*Combatant) {
	for _, c := range f.engine.All() {
		if c.Standing() && !Of(c).hasDeclared() {
			waiting = append(waiting, Of(c))
		}
	}
	return waiting
}

// aim fills in the targets that c's actions leave out.
func (c *Combatant) aim(actions []Action) {
	for i := range actions {
		a := &actions[i]
		if a.Target = c.targetOf(a); a.Verb == Custom {
			a.Name = combat.Spelled(c.Fight(), "", a.Name)
		}
		a.Toward = c.wayOf(a).Toward
		c.aim(a.Chain)
	}
}

// targetOf returns the name of the first target of an action of c's, or "".
func (c *Combatant) targetOf(a *Action) string {
	switch {
	case a.Target != "":
		return a.Target
	case c.attacksBy(a):
		return c.Opponent().Name()
	case a.Verb == FirstAid || a.Verb == Use:
		return c.Name()
	case a.Verb == Custom:
		return combat.DefaultTarget(c.Combatant, a.Name)
	}
	return ""
}

// powerOf returns the power that an action of c's uses, or nil.
func (c *Combatant) powerOf(a *Action) *rules.Power {
	if a.Verb != Use {
		return nil
	}
	p, _ := c.Power(a.Power)
	return p
}

func (c *Combatant) attacksBy(a *Action) bool {
	p := c.powerOf(a)
	return a.Verb == Attack || p != nil && p.Delivery != rules.Ally
}

// isCombat reports whether an action of c's is an attack or a defense.
func (c *Combatant) isCombat(a *Action) bool {
	return c.attacksBy(a) || a.Verb == Avoid || a.Verb == Defend || a.Verb == Dodge
}

// isTested reports whether a non-combat action of c's has a margin of success.
func (c *Combatant) isTested(a *Action) bool {
	if own := combat.HouseAction(c.Fight(), a.Name); own != nil {
		return own.Skill != ""
	}
	p := c.powerOf(a)
	return a.Verb == Test || a.Verb == Sprint || a.Verb == FirstAid || p != nil && p.Skill != ""
}

// saved is Fate's part of a combatant's saved state. Its JSON is permanent.
type saved struct {
	Declared []Action `json:"declared,omitempty"`
}

func (s *system) SaveOwn(joined *rules.Combatant) json.RawMessage {
	if c := Of(joined); c != nil && c.hasDeclared() {
		return combat.WritePart(saved{c.declared})
	}
	return nil
}

func (s *system) SaveFixed(c *rules.Combatant) json.RawMessage { return s.host.SaveFixed(Of(c)) }

func (s *system) RestoreOwn(scene json.RawMessage, who []*rules.Combatant, parts []json.RawMessage) (err error) {
	if _, err := combat.ReadPart[struct{}](scene); err != nil {
		return fmt.Errorf("the scene: %w", err)
	}
	declared := make([][]Action, len(who))
	for i, c := range who {
		if declared[i], err = (*Fight)(s).readDeclaration(Of(c), parts[i]); err != nil {
			return fmt.Errorf("the declaration of %s: %w", c.Name(), err)
		}
	}
	for i, c := range who {
		Of(c).declared = declared[i]
		rules.StateOf(c).SetCount(hasDeclared, min(len(declared[i]), 1))
	}
	return nil
}

// readDeclaration returns nil if there is none, or if it is withdrawn: because its
// actions were saved under rules that let them go together, or because the house
// rules have changed under a power or an action of the house's.
func (f *Fight) readDeclaration(c *Combatant, part json.RawMessage) ([]Action, error) {
	s, err := combat.ReadPart[saved](part)
	if err != nil {
		return nil, err
	}
	err = f.checkEach(c, s.Declared, earlier)
	if err != nil && needsHouse(s.Declared) || err == nil && f.checkTogether(c, s.Declared) != nil {
		return nil, nil
	}
	return s.Declared, err
}

func needsHouse(actions []Action) bool {
	return slices.ContainsFunc(actions, func(a Action) bool { return a.Verb == Use || a.Verb == Custom || needsHouse(a.Chain) })
}
