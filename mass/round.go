package mass

import (
	"errors"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// A turn is one combatant's part in the round under way.
type turn struct {
	declared *Action // nil if it has not
	shaken   bool    // it failed its Morale test
	fleeing  bool
	wasHit   bool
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
				f.turns[i].shaken = !f.testMorale(unit)
			}
		}
		for _, units := range [...]bool{true, false} {
			for i, c := range e.All() {
				if (Of(c) != nil) == units && c.Standing() && !f.turns[i].shaken {
					if e.Merging() {
						f.junction(c)
					}
					f.takeTurn(c, rest)
				}
			}
		}
		f.engine.BleedAll()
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
		f.engine.SetCount(c, hasDeclared, 0)
		if a != nil && a.Verb == Surrender && c.Standing() {
			f.engine.SetStatus(c, rules.Surrendered)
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
	} else if target, err := f.target(c, &a); !f.lapses(c, &a, err) {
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
		f.engine.SetStatus(c, rules.Surrendered)
	default:
	}
}

// lapses reports, and returns true, if there is a reason why a can no longer be done.
func (f *Fight) lapses(c *rules.Combatant, a *Action, reason error) bool {
	if reason != nil && f.engine.Listening() {
		event := rules.Lapsed{Who: c.Name(), Action: a.String(), Reason: reason.Error()}
		if illegal, ok := errors.AsType[*rules.IllegalError](reason); ok {
			event.Reason = illegal.Reason
		}
		f.engine.Emit(event)
	}
	return reason != nil
}

var errHitFleeing = errors.New("hit while fleeing")

// escape takes out of the battle those who fled and were not hit.
func (f *Fight) escape() {
	for i, c := range f.engine.All() {
		switch t := f.turns[i]; {
		case !t.fleeing || !c.Standing():
		case t.wasHit:
			f.lapses(c, &Action{Verb: Flee}, errHitFleeing)
		default:
			f.engine.SetStatus(c, rules.Escaped)
		}
	}
}
