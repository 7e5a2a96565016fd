package mass

import (
	"errors"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A turn is one combatant's part in the round under way.
type turn struct {
	declared     *Action // nil if it has not
	failedMorale bool    // it failed its Morale test
	fleeing      bool
	wasHit       bool
}

// undeclared says what those do who have declared nothing.
type undeclared bool

const (
	byHolding undeclared = false
	byTactics undeclared = true
)

// Resolve plays the round as declared. Those who declared nothing hold; to have
// the tactics choose for them, call Step instead.
func (f *Fight) Resolve() error { return f.playRound(byHolding) }

func (f *Fight) playRound(rest undeclared) error {
	e := f.engine
	return e.Command(func() error {
		if f.Over() {
			return rules.ErrOver
		}
		e.BeginRound()
		f.takeDeclarations()
		contested := slices.ContainsFunc(e.All(), func(c *rules.Combatant) bool { return c.Standing() && c.Opponent() != nil })
		for i, c := range e.All() {
			if unit := Of(c); unit != nil && c.Standing() && contested {
				f.turns[i].failedMorale = !f.testMorale(unit)
			}
		}
		odds := combat.Internals(f.Fight)
		for _, units := range [...]bool{true, false} {
			for i, c := range e.All() {
				if (Of(c) != nil) == units && c.Standing() && !f.turns[i].failedMorale {
					if odds.Merging() {
						f.mergePoint(c)
					}
					f.takeTurn(c, rest)
				}
			}
		}
		combat.BleedAll(f.engine)
		f.escape()
		e.EndRound()
		return nil
	})
}

// takeDeclarations moves the declarations into the round. Those who surrender
// are out at once.
func (f *Fight) takeDeclarations() {
	f.turns = f.turns[:0]
	for _, c := range f.engine.All() {
		a := f.declaration(c)
		f.turns = append(f.turns, turn{declared: a})
		rules.StateOf(c).SetCount(hasDeclared, 0)
		if a != nil && a.Verb == Surrender && c.Standing() {
			rules.StateOf(c).SetStatus(rules.Surrendered)
		}
	}
}

// takeTurn has c do what it declared, or else what the tactics choose now. The
// built-in one attacks its Opponent, and holds if no foe is left.
func (f *Fight) takeTurn(c *rules.Combatant, rest undeclared) {
	var a Action
	if declared := f.turns[c.Index()].declared; declared != nil {
		a = *declared
		a.Target = targetOf(c, &a)
	} else if rest == byTactics {
		foe := c.Opponent()
		if foe != nil {
			a = Attack.On(foe.Name())
		}
		if len(f.tactics) > 0 {
			a = f.followTactics(c, a)
		} else if foe != nil {
			f.act(c, &a, foe)
			return
		}
		if foe == nil && a.Verb == Hold || !c.Standing() || f.engine.Failed() {
			return
		}
	}
	if a.Verb == Use {
		f.use(c, &a)
	} else if target, err := f.target(c, &a); !combat.Lapses(c, a.String, err) {
		f.act(c, &a, target)
	}
}

func (f *Fight) announce(c *rules.Combatant, a *Action) {
	if f.engine.Listening() {
		f.engine.Emit(Acted{Who: c.Name(), Action: a.clone()})
	}
}

// act carries out an action that is not a power, with its effect at once.
func (f *Fight) act(c *rules.Combatant, a *Action, target *rules.Combatant) {
	f.announce(c, a)
	switch a.Verb {
	case Attack:
		f.attack(&blow{actor: c, weapon: f.weapon(c, a.Weapon)}, target)
	case Maneuver:
		f.maneuver(c, a, target)
	case FirstAid:
		f.giveFirstAid(c, target)
	case Flee:
		f.turns[c.Index()].fleeing = true
	case Surrender:
		rules.StateOf(c).SetStatus(rules.Surrendered)
	default:
	}
}

var errHitFleeing = errors.New("hit while fleeing")

// escape takes out of the battle those who fled and were not hit.
func (f *Fight) escape() {
	for i, c := range f.engine.All() {
		switch t := f.turns[i]; {
		case !t.fleeing || !c.Standing():
		case t.wasHit:
			combat.Lapses(c, Flee.String, errHitFleeing)
		default:
			rules.StateOf(c).SetStatus(rules.Escaped)
		}
	}
}

// maneuver tests Combat, or a character's skill, against the GM's difficulty.
// Success places the aspect, if one is named, on the target or else the scene.
func (f *Fight) maneuver(c *rules.Combatant, a *Action, target *rules.Combatant) {
	rules.StateOf(c).BeginAction()
	var r *rules.Roll
	if a.Skill != "" {
		r = f.host.NewRoll(fate.Of(c), rules.Maneuver, a.Skill, target)
	} else {
		r = f.combatRoll(c, rules.Maneuver, f.weapon(c, ""), target)
	}
	margin := f.engine.Test(r, int(a.Difficulty))
	rules.StateOf(c).EndAction()
	if margin >= 0 && a.Aspect != "" {
		if target == nil {
			target = f.engine.Scene()
		}
		f.engine.Fail(target.PlaceAspect(a.Aspect, c))
	}
}

// Rest ends the scene, before the first round or after the last. Characters
// recover as they do after a Fate fight. Units lose their stress and the same
// effects, but keep their consequences.
func (f *Fight) Rest(periods int) error {
	return f.engine.Command(func() error {
		if err := f.host.Rest(f.engine, periods); err != nil {
			return err
		}
		for _, unit := range f.Units() {
			if len(unit.Stress().Marked()) > 0 {
				f.engine.Fail(unit.ClearStress())
			}
		}
		return nil
	})
}
