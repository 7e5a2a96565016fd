package majestic

import (
	"errors"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// Act has the one whose turn it is take actions, in order. The turn passes once
// both of its actions are spent, or with Pass. If any action is illegal, all are
// refused before one is rolled. One that becomes illegal through the dice of an
// earlier one is reported as [rules.Lapsed], and is not spent.
//
// Once the fight is over there are no turns, and nobody bleeds. Anyone who stands may then
// bind, move, get up, see to a weapon, and use a power or a house's action on an ally. The
// rest get [rules.ErrOver].
func (f *Fight) Act(name string, actions ...Action) error {
	return f.engine.Command(func() error {
		c, err := f.Combatant(name)
		if err != nil {
			return err
		}
		over := f.Over()
		if over && !c.arePeaceful(actions) {
			return rules.ErrOver
		}
		f.start()
		if len(actions) > 1 && !f.engine.Failed() {
			if err := f.rehearse(c, actions); err != nil {
				return err
			}
		}
		for i, a := range actions {
			if f.engine.Failed() {
				break
			}
			if i > 0 && (!c.Standing() || !over && f.engine.Judge()) {
				if a.Verb != Pass { // which loses nothing
					f.lapse(c, a.String(), "the fight is over for "+c.Name())
				}
				continue
			}
			step, err := f.plan(c, a)
			if illegal, ok := errors.AsType[*rules.IllegalError](err); ok && i > 0 {
				f.lapse(c, step.String(), illegal.Reason)
				continue
			} else if err != nil {
				return err
			}
			f.take(c, &step)
		}
		return nil
	})
}

// EndTurn passes the turn on, whatever actions are left.
func (f *Fight) EndTurn() error {
	return f.engine.Command(func() error {
		if f.Over() {
			return rules.ErrOver
		}
		f.start()
		f.setCount(actionsLeft, 0)
		return nil
	})
}

func (f *Fight) lapse(c *Combatant, action, reason string) {
	if f.engine.Listening() {
		f.engine.Emit(rules.Lapsed{Who: c.Name(), Action: action, Reason: reason})
	}
}

// take carries out an action that plan has allowed.
func (f *Fight) take(c *Combatant, s *step) {
	f.spendAction(s)
	switch {
	case s.Verb == Pass:
		return
	case s.Verb != Custom && f.engine.Listening():
		done := s.Action
		done.Also, done.Meta, done.To = slices.Clone(done.Also), slices.Clone(done.Meta), combat.Copy(done.To)
		f.engine.Emit(Acted{Who: c.Name(), Action: done})
	}
	if f.watched && s.Verb != Use && s.Verb != Custom { // what has a cost is taken when it is paid for
		f.tell(c, s)
		if !c.Standing() || s.target != nil && combat.Lapses(c.Combatant, s.phrase, f.recheckTarget(c, s)) {
			return
		}
	}
	f.carryOut(c, s)
}

// recheckTarget reports why the target of c's step is no longer fit, after hooks have run.
func (f *Fight) recheckTarget(c *Combatant, s *step) error {
	if err := f.findTarget(c, s); err != nil {
		return err
	}
	return c.checkDistance(s, s.target)
}

func (f *Fight) carryOut(c *Combatant, s *step) {
	if s.Verb == Delay { // which is no action to the wounds and effects that count those
		f.delay(c, s.Target)
		return
	}
	e := f.engine
	if f.freeBit(s.Name) == 0 {
		c.state().BeginAction()
		defer c.state().EndAction()
	}
	switch s.Verb {
	case Custom:
		f.attempt(c, s, testRoll)
	case Attack:
		f.attack(f.strikes[0].start(c, s.target, s, nil))
	case Use:
		f.use(c, s)
	case Ready:
		e.Fail(c.Wield(s.weapon.Name))
	case Move:
		f.move(c, s)
	case Close:
		c.closeWith(s.target)
	case Stand:
		if c.end(Prone); !f.Over() {
			c.begin(mark(Rising))
		}
	case Struggle:
		c.struggle()
	case Fetch:
		c.fetch(s.weapon)
	case Bind:
		e.Fail(s.target.Treat())
	case Flee:
		f.move(c, s)
		f.flee(c)
	case Surrender:
		c.state().SetStatus(rules.Surrendered)
	default:
	}
}

func (f *Fight) spendAction(s *step) {
	if f.Over() {
		return
	}
	turn := f.counters()
	switch free := f.freeBit(s.Name); {
	case free != 0:
		turn[freeTaken] |= int32(free)
	case s.Verb == Pass:
		turn[actionsLeft] = 0
	case s.Verb != Delay:
		turn[actionsLeft]--
	}
	if s.isAttack() {
		turn[attacks]++
	}
}

// closeWith takes one action off the gap, c's own first.
func (c *Combatant) closeWith(foe *Combatant) {
	distant := foe
	if c.is(Away) {
		distant = c
	}
	if left := distant.amount(Away) - 1; left > 0 {
		distant.begin(counted(Away, left))
	} else {
		distant.end(Away)
	}
}

// restraint returns the condition that a struggle of c's is against.
func (c *Combatant) restraint() string {
	if c.is(Held) {
		return Held
	}
	return Pinned
}

func (c *Combatant) struggle() {
	restraint := c.restraint()
	var free bool
	if holder := c.holder(restraint); holder != nil {
		groupRolls(c.Fight(), 2, resistOutcome)
		free = c.resists(restraint, c.part(strength), holder, holder.part(strength))
	} else {
		free = c.engine().Test(c.newRoll(rules.Test, nil, strength, c.traits.Strength), 0) >= 0
	}
	if free {
		c.end(restraint)
	}
}

// flee lets one who is out of melee go at once. Any other must last a round unhit.
func (f *Fight) flee(c *Combatant) {
	if c.is(Away) {
		c.state().SetStatus(rules.Escaped)
		return
	}
	f.setCount(actionsLeft, 0)
	c.begin(mark(Fleeing))
}

// rehearse says, before any die falls, why c cannot take actions in order. An
// attack is taken to change nothing. A struggle, a power for allies, a house's action and
// its Action hooks may work or not, and what follows need only be legal in one case.
func (f *Fight) rehearse(c *Combatant, actions []Action) (refusal error) {
	for _, works := range [...]bool{false, true} {
		if err := f.engine.Inspect(func() { refusal = f.walkThrough(c, actions, works) }); err != nil {
			return err
		}
		if refusal == nil {
			break
		}
	}
	return refusal
}

// walkThrough takes actions without their rolls, up to the first that is illegal.
func (f *Fight) walkThrough(c *Combatant, actions []Action, works bool) error {
	for i, a := range actions {
		if i > 0 && !c.Standing() {
			break
		}
		s, err := f.plan(c, a)
		if err != nil {
			return err
		}
		if f.spendAction(&s); works && s.Verb != Custom && s.Verb != Pass {
			f.tell(c, &s)
		}
		switch s.Verb {
		case Attack, Pass:
		case Custom:
			if works {
				f.attempt(c, &s, nil)
			} else {
				c.state().Pay(inlined.Internals(f.Fight).CostOf(s.Name))
			}
		case Struggle:
			if works {
				c.end(c.restraint())
			}
		case Use:
			c.state().Pay(s.power)
			if works && s.power.Delivery == rules.Ally {
				targets, _ := combat.AppendTargets(nil, f.Fight, s.target.Name(), s.Also)
				for _, target := range targets {
					f.engine.TakeEffect(s.power, c.Combatant, target, 0)
				}
			}
		default:
			f.carryOut(c, &s)
		}
	}
	return nil
}
