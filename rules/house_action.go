package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
)

// A HouseAction is a verb that a house adds to a system. Unlike a [Power], it is open to
// everyone whom it allows, units too, and it is no attack. Its Rule goes among the house's
// rules. In a system's own Action type it has the verb Custom, and its name in Name.
type HouseAction struct {
	Name   string
	Target TargetKind
	// Skill is rolled, unless it is "". The action then succeeds if the total reaches
	// Difficulty or, if Against names a skill, beats the target's roll of that. A unit
	// rolls Combat for any skill but Morale.
	Skill      string
	Difficulty int
	Against    string
	// Cost is paid from the actor's resources, whether or not the action succeeds.
	Cost map[string]int

	// Free means that it goes with the actor's other actions at no cost: no -2 in Fate, and
	// no action in Majestic or a battle. Each free action can be taken once a round.
	Free bool
	// First means that it takes effect before the round's other actions are rolled. In a
	// system with turns, every action takes effect at once.
	First bool

	// Allows, unless it is nil, says whether actor may take it. Like an Allow hook, it may
	// only look. Needs puts what it checks in words, for one who is refused.
	Allows func(actor, target *Combatant) (bool, error)
	Needs  string
	// Effect, unless it is nil, is a hook that runs if the action succeeds.
	Effect func(*Use) error

	power *Power // that pays for it and runs its effect
}

// A TargetKind says whom a [HouseAction] is taken on.
type TargetKind uint8

// The kinds of target, each with the one that is meant if none is named.
const (
	TargetSelf   TargetKind = iota // it takes no target, and falls on the actor
	TargetFoe                      // one who stands on another side; the actor's Opponent
	TargetAlly                     // one who is present on the actor's side; the actor
	TargetAnyone                   // one who is present; the actor's Opponent
)

var targetKinds = names.Words[TargetKind]{Kind: "kind of target", List: []string{"self", "foe", "ally", "anyone"}}

// String returns the kind of target in lower case.
func (t TargetKind) String() string { return targetKinds.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t TargetKind) MarshalText() ([]byte, error) { return targetKinds.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *TargetKind) UnmarshalText(text []byte) error { return targetKinds.Unmarshal(t, text) }

// Rule returns the rule that adds a to a fight, in place of an earlier one of its name.
func (a HouseAction) Rule() Rule { return Rule{Name: a.Name, action: &a} }

// Check reports what is wrong with a, or nil.
func (a HouseAction) Check() error {
	_, err := a.checked()
	return err
}

func (a HouseAction) checked() (*HouseAction, error) {
	if err := names.Check(a.Name); err != nil {
		return nil, fmt.Errorf("an action: %w", err)
	}
	cost, err := costOf(a.Cost)
	switch {
	case a.Skill == "" && (a.Against != "" || a.Difficulty != 0):
		err = errors.New("it needs a skill to roll")
	case a.Against != "" && a.Difficulty != 0:
		err = errors.New("it is rolled against a difficulty or against a skill, not both")
	case a.Against != "" && a.Target == TargetSelf:
		err = errors.New(`it is opposed, and so needs a target, such as "foe"`)
	}
	err = cmp.Or(err, targetKinds.Check(a.Target), names.Check(cmp.Or(a.Skill, a.Name)), names.Check(cmp.Or(a.Against, a.Name)),
		checkNumber("its difficulty", a.Difficulty), checkText("what it needs", a.Needs))
	if err != nil {
		return nil, fmt.Errorf("the action %q: %w", a.Name, err)
	}
	a.Cost = maps.Clone(a.Cost)
	a.power = &Power{Name: a.Name, Cost: a.Cost, Skill: a.Skill, Difficulty: a.Difficulty, First: a.First, Effect: a.Effect, cost: cost, verb: a.Name}
	return &a, nil
}

// Verb describes a as a row of a table of verbs.
func (a HouseAction) Verb() Verb {
	v := Verb{Word: a.Name, Free: a.Free}
	if a.Target != TargetSelf {
		v.Fields = []string{"target"}
	}
	return v
}

// HouseActions returns the actions that the house adds. They are shared, and for reading only.
func (f *Fight) HouseActions() []*HouseAction { return slices.Clip(f.fixed().actions) }

func (s *setup) findHouseAction(name string) *HouseAction {
	for _, a := range s.actions {
		if names.Equal(a.Name, name) {
			return a
		}
	}
	return nil
}

func (s *setup) addHouseAction(a HouseAction) error {
	checked, err := a.checked()
	if err == nil {
		s.actions = append(slices.DeleteFunc(s.actions, func(b *HouseAction) bool { return names.Equal(a.Name, b.Name) }), checked)
	}
	return err
}

// target returns the one whom c names for a.
func (a *HouseAction) target(c *Combatant, name string) (*Combatant, error) {
	switch {
	case a.Target == TargetSelf:
		return c, nil
	case name == "":
		return nil, errors.New("no foe stands")
	}
	return c.fight.Combatant(name)
}

// checkTarget returns the reason why t is no target for c to take a on, or nil.
func (a *HouseAction) checkTarget(c, t *Combatant) error {
	switch name := t.Name(); {
	case !t.Present() || !t.Standing() && (a.Target == TargetFoe || a.Against != ""):
		return errors.New(name + " is out of the fight")
	case a.Target == TargetFoe && t.state.side == c.state.side:
		return errors.New(name + " is not a foe")
	case a.Target == TargetAlly && t.state.side != c.state.side:
		return errors.New(name + " is not an ally")
	case a.Against != "" && t == c:
		return errors.New("it needs another as its target")
	}
	return nil
}

// check returns the reason why c cannot take a on the one named, or nil.
func (a *HouseAction) check(c *Combatant, name string) error {
	t, err := a.target(c, name)
	if err != nil {
		return err
	}
	if err := a.checkTarget(c, t); err != nil {
		return err
	}
	allowed := true
	if a.Allows != nil {
		c.fight.readOnlyHook(a.Name, c, func() (err error) {
			allowed, err = a.Allows(c, t)
			return err
		})
	}
	if !allowed {
		return errors.New(cmp.Or(a.Needs, "its condition is not met"))
	}
	return StateOf(c).CheckCost(a.power)
}

// Attempt has the combatant pay for a house's action that [State.Allow] has allowed, take
// it, and roll for it. start builds a roll of c's; if it is nil, no roll is made. If the
// action succeeds, Attempt returns what to give [Engine.TakeEffect] when its time comes.
func (s State) Attempt(action Action, start func(c, other *Combatant, skill string) *Roll) (use Use, ok bool) {
	c, e := s.c, Engine{s.c.fight}
	a := e.findHouseAction(action.Verb)
	target, _ := a.target(c, action.Target)
	use = Use{Power: a.power, Actor: c, Target: target}
	s.spend(a.power.cost)
	e.count(private.HouseAction, a.Name)
	if e.Listening() {
		event := HouseActionTaken{Who: c.Name(), Action: a.Name, Target: action.Target, Cost: copyOf(a.power.cost), Meta: copyOf(action.Meta)}
		if event.Cost != nil {
			event.Left = c.Resources()
		}
		e.Emit(event)
	}
	if s.Take(action); !c.Standing() {
		return use, false
	}
	if err := a.checkTarget(c, target); err != nil { // an Action hook has seen to that
		e.Emit(Lapsed{Who: c.Name(), Action: a.Name + " " + action.Target, Reason: err.Error()})
		return use, false
	}
	if a.Skill == "" || start == nil {
		return use, true
	}
	if a.Target == TargetSelf {
		target = nil
	}
	r := start(c, target, a.Skill)
	if r.Power = a.Name; a.Against == "" {
		use.Margin = e.Test(r, a.Difficulty)
		return use, use.Margin >= 0
	}
	use.Margin = e.oppose(r, func() *Roll {
		answer := start(target, c, a.Against)
		answer.Power = a.Name
		return answer
	})
	return use, use.Margin > 0
}
