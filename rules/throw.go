package rules

import (
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/track"
)

// NewRoll starts a roll of a skill or trait at the given rating. The system
// fills in its fields, adds its own modifiers and calls [engine.Throw]. The
// roll is valid until the command ends.
func (e engine) NewRoll(kind Kind, actor, target *Combatant, skill string, rating int) *Roll {
	r := e.rolls.take()
	parts, invoked, discarded := r.parts[:0], r.invoked[:0], r.discarded[:0]
	*r = Roll{}
	r.Kind, r.Actor, r.Target, r.Skill = kind, actor, target, skill
	r.explain, r.parts, r.invoked, r.discarded = e.explaining, parts, invoked, discarded
	r.add(skill, rating)
	return r
}

// AddOwn is [Roll.Add] for a system's own numbers, such as a margin, which may
// be the sum of several that are each within [MaxNumber].
func (e engine) AddOwn(r *Roll, name string, amount int) {
	if amount != 0 {
		r.add(name, amount)
	}
}

// Acting reports whether c is between [engine.BeginAction] and [engine.EndAction].
func (e engine) Acting(c *Combatant) bool { return c.state.acting }

// BeginAction starts c's next action. Until [engine.EndAction], its rolls
// have the wound penalties that it holds now.
func (e engine) BeginAction(c *Combatant) {
	s := c.edit()
	s.acting = true
	s.held = s.wounds
	s.wounds.Acted()
	if len(s.effects) > 0 {
		c.startEffects(NextAction)
	}
}

// EndAction ends what lasted for the action that [engine.BeginAction] started.
func (e engine) EndAction(c *Combatant) {
	s := c.edit()
	s.acting = false
	s.held = track.Wounds{}
	if len(c.state.effects) > 0 {
		c.endEffects(func(x *timed) bool { return x.Until == NextAction && x.started })
	}
}

// AddPenalties adds the actor's wound penalties to r. If r is a roll of the
// action under way, whatever lasts for the next action falls on it too.
func (e engine) AddPenalties(r *Roll, inAction bool) {
	c := r.Actor
	w := &c.state.wounds
	if c.state.acting {
		w = &c.state.held
	}
	inAction = inAction && !e.aside
	r.inAction = inAction
	if r.explain {
		r.listPenalties(w)
		return
	}
	r.total += w.Penalty()
	if inAction {
		r.total += w.NextActionPenalty()
	}
}

func (r *Roll) listPenalties(w *track.Wounds) {
	for i := range w.Track().Len() {
		if n := w.RowPenalty(i); n != 0 {
			if row := w.Track().Row(i); r.inAction || row.Lasts != track.NextAction {
				r.add(row.Name, n)
			}
		}
	}
}

// Throw completes a roll. It adds the target's situations (to an attack), the
// actor's effects and the house rules' modifiers, rolls the dice, lets the
// house rules act on them, and reports the roll.
func (e engine) Throw(r *Roll) {
	spends := len(r.Actor.state.effects) > 0 && r.startEffects()
	e.modify(r)
	if spends {
		r.Actor.endEffects(func(x *timed) bool { return x.Until == NextRoll && x.started })
	}
	r.early, r.earlyParts = r.total, len(r.parts)
	if u := e.clock.cursor; u != nil && u.gathering() {
		u.gather(r)
	} else {
		e.rollDice(r)
	}
	e.afterDice(r)
	if e.Listening() {
		e.Emit(Rolled{Result: r.known()})
	}
}

// Maximize makes n more of r's dice show + without being rolled. It comes
// before [engine.Throw].
func (e engine) Maximize(r *Roll, n int) { r.maximized = max(0, min(r.maximized+n, 4)) }

// Preview adds the modifiers that [engine.Throw] would, and returns their
// total. No dice fall, and whatever the hooks write or draw is discarded.
func (e engine) Preview(r *Roll) int {
	if len(e.hooks.modify) == 0 {
		e.modify(r)
	} else {
		e.discarding(func() { e.modify(r) })
	}
	return r.total
}

// throwSteps is what a hook owes for a throw that it brings about: a table
// records the dice, and narrates the roll.
const throwSteps = 50

// owe notes work that is done for a hook, if one is running.
func (f *Fight) owe(steps int) {
	if f.nesting > 0 {
		f.meter.Owed += int64(steps)
	}
}

// Entries counts what is in c's lists, which a question about c may search.
func (e engine) Entries(c *Combatant) int {
	s, p := &c.state, c.profile
	return len(s.effects) + len(s.situations) + len(s.aspects) + len(s.resources) + len(s.vars) +
		len(p.skills) + len(p.weapons) + len(p.powers) + len(p.tags)
}

func (f *Fight) modify(r *Roll) {
	if r.Kind == Attack && r.Target != nil {
		for _, s := range r.Target.state.situations {
			r.Add(s.Name, s.Amount)
		}
	}
	for i := range r.Actor.state.effects {
		if x := &r.Actor.state.effects[i]; x.appliesTo(r) {
			r.Add(x.Name, x.Amount)
		}
	}
	for _, h := range f.hooks.modify {
		if outer, ok := f.enter(h.rule); ok {
			n, err := h.call(r)
			r.Add(h.rule, n)
			f.leave(outer, err)
		}
	}
}

func (f *Fight) rollDice(r *Roll) {
	f.owe(throwSteps + len(r.parts) + len(r.discarded)) // [Fight.Rolling] copies both lists
	r.thrown, r.pluses = true, r.maximized
	if f.err != nil || r.pluses == 4 {
		r.dice = dice.Fudge{}
		return
	}
	f.throwing = r
	if r.pluses == 0 {
		r.dice = f.roller.Fudge()
	} else {
		r.dice = f.roller.FudgeN(4 - r.pluses)
	}
	f.throwing = nil
	if err := f.roller.Err(); err != nil {
		f.fail(err)
	}
}

// Rolling tells a [dice.Hand], while it is being asked, what the dice are for.
// rule names the hook that is running, if any. ok is false if the dice are that
// hook's own, and otherwise roll is the one that they are for, as it stands
// without them. It lists its parts and any dice that a reroll has discarded if
// the fight has a listener, a decider or house rules.
func (f *Fight) Rolling() (roll Result, rule string, ok bool) {
	if f.throwing == nil {
		return Result{}, f.runningRule(), false
	}
	r := *f.throwing
	r.thrown, r.dice, r.pluses = false, dice.Fudge{}, 0
	return r.known(), f.runningRule(), true
}

func (f *Fight) afterDice(r *Roll) {
	if len(f.hooks.rolled) > 0 {
		r.open = true
		fire(f, f.hooks.rolled, r)
		r.open = false
	}
}
