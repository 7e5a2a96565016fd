package rules

import (
	"cmp"
	"errors"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// NewRoll starts a roll of a skill or trait, with more of the system's own numbers and
// then the actor's wound penalties. inAction says that the roll belongs to the actor's
// action, so that whatever lasts for the next action falls on it. The system fills in
// the roll's other fields and calls [Engine.Throw]. The roll is valid until the command ends.
func (e Engine) NewRoll(kind Kind, actor, target *Combatant, inAction bool, skill Part, more ...Part) *Roll {
	r := e.rolls.take()
	parts, invoked, discarded := r.parts[:0], r.invoked[:0], r.discarded[:0]
	*r = Roll{}
	r.Kind, r.Actor, r.Target, r.Skill = kind, actor, target, skill.Name
	r.explain, r.parts, r.invoked, r.discarded = e.explaining, parts, invoked, discarded
	r.add(skill.Name, skill.Amount)
	for _, p := range more {
		if !r.explain || p.Amount != 0 { // in this order, a trial has no branch to mispredict
			r.add(p.Name, p.Amount)
		}
	}
	e.addPenalties(r, inAction)
	return r
}

// Acting reports whether the combatant is between [State.BeginAction] and [State.EndAction].
func (s State) Acting() bool { return s.c.state.acting }

// BeginAction starts the combatant's next action. Until [State.EndAction], its rolls
// have the wound penalties that it holds now.
func (s State) BeginAction() {
	c := s.c
	edited := c.edit()
	edited.acting = true
	edited.held = edited.wounds
	edited.wounds.Acted()
	if len(edited.effects) > 0 {
		c.startEffects(NextAction)
	}
}

// EndAction ends what lasted for the action that [State.BeginAction] started.
func (s State) EndAction() {
	c := s.c
	edited := c.edit()
	edited.acting = false
	edited.held = track.Wounds{}
	if len(c.state.effects) > 0 {
		c.endEffects(func(x *activeEffect) bool { return x.Until == NextAction && x.started })
	}
}

func (e Engine) addPenalties(r *Roll, inAction bool) {
	c := r.Actor
	w := &c.state.wounds
	if c.state.acting {
		w = &c.state.held
	}
	inAction = inAction && !e.savingThrow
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
func (e Engine) Throw(r *Roll) {
	spends := len(r.Actor.state.effects) > 0 && r.startEffects()
	e.modify(r)
	if spends {
		r.Actor.endEffects(func(x *activeEffect) bool { return x.Until == NextRoll && x.started })
	}
	r.early, r.earlyParts = r.total, len(r.parts)
	if u := e.clock.cursor; u != nil && u.inRollGroup() {
		u.gather(r)
	} else {
		e.rollDice(r)
	}
	e.afterDice(r)
	if e.Listening() {
		e.Emit(Rolled{Result: r.known()})
	}
}

// Maximize makes n more of r's four dice show + without being rolled. If the house rolls
// other dice, it adds n instead. It comes before [Engine.Throw].
func (e Engine) Maximize(r *Roll, n int) {
	if e.dice != nil {
		r.Add("maximized dice", n)
	} else {
		r.maximized = max(0, min(r.maximized+n, 4))
	}
}

// Preview adds the modifiers that [Engine.Throw] would, and returns their
// total. No dice fall, and whatever the hooks write or draw is discarded.
func (e Engine) Preview(r *Roll) int {
	if len(e.hooks.modify) == 0 {
		e.modify(r)
	} else {
		e.preview(func() { e.modify(r) })
	}
	return r.total
}

// throwSteps is what a hook owes for a throw that it brings about: a table
// records the dice, and narrates the roll.
const throwSteps = 50

// chargeSteps notes work that is done for a hook, if one is running.
func (f *Fight) chargeSteps(steps int) {
	if f.nesting > 0 {
		f.meter.Owed += int64(steps)
	}
}

func (f *Fight) modify(r *Roll) {
	if r.Kind == Attack && r.Target != nil {
		for _, s := range r.Target.situationsNow() {
			r.Add(s.Name, s.Amount)
		}
	}
	for i := range r.Actor.state.effects {
		if x := &r.Actor.state.effects[i]; x.appliesTo(r) {
			r.Add(x.Name, x.Amount)
		}
	}
	for _, h := range f.hooks.modify {
		traced := f.traces()
		if outer, ok := f.enter(h.rule, r.Actor); ok {
			n, err := h.call(r)
			r.Add(h.rule, n)
			f.leave(outer, err)
		}
		if traced {
			f.clock.cursor.endTrace(r)
		}
	}
}

func (f *Fight) rollDice(r *Roll) {
	f.chargeSteps(throwSteps + len(r.parts) + len(r.discarded)) // [Fight.Rolling] copies both lists
	r.thrown, r.pluses = true, r.maximized
	if f.err != nil || r.pluses == 4 {
		r.dice = dice.Fudge{}
		return
	}
	f.throwing = r
	switch {
	case f.dice != nil:
		if r.other = f.pickTotal(); r.other == nil {
			r.other = f.rollOther()
		}
	case r.pluses == 0:
		r.dice = f.roller.Fudge()
	default:
		r.dice = f.roller.FudgeN(4 - r.pluses)
	}
	f.throwing = nil
	if err := f.roller.Err(); err != nil {
		f.fail(err)
	}
}

// Rolling tells a [dice.Hand], while it is being asked, what the dice are for.
// rule names the hook that is running, if any. ok is false if the dice are that
// hook's own; roll then has only Who, if they are anyone's. Otherwise roll is the one that they are for, as it stands
// without them. It lists its parts and any dice that a reroll has discarded if
// the fight has a listener, a decider or house rules.
func (f *Fight) Rolling() (roll Result, rule string, ok bool) {
	if f.throwing == nil {
		return Result{Who: f.hook.who.Name()}, f.runningRule(), false
	}
	r := *f.throwing
	r.thrown, r.fallen = false, fallen{}
	return r.known(), f.runningRule(), true
}

func (f *Fight) afterDice(r *Roll) {
	if len(f.hooks.rolled) > 0 {
		r.open = true
		fire(f, f.hooks.rolled, r.Actor, r)
		r.open = false
	}
}

// Test throws r against a difficulty, offers invocations, reports the outcome
// and returns the margin. The test succeeds if that is 0 or more.
func (e Engine) Test(r *Roll, difficulty int) (margin int) {
	e.Throw(r)
	succeeds := func(*Roll) bool { return r.Total() >= difficulty }
	e.invoke(r, nil, stakes{succeeds, func(*Roll) int { return effectMargin(r, r.Total()-difficulty) }})
	margin = r.Total() - difficulty
	if e.Listening() {
		e.Emit(Tested{
			Who: r.Actor.Name(), Kind: r.Kind, Skill: r.Skill,
			Total: r.Total(), Difficulty: difficulty, Margin: margin, Success: margin >= 0,
		})
	}
	return margin
}

// A TestResult is how a test against a difficulty came out.
type TestResult struct {
	Roll       Result `json:"roll"`
	Difficulty int    `json:"difficulty"`
	Margin     int    `json:"margin"`
	Success    bool   `json:"success"`
}

// Test is the command for a test that the GM calls for outside the order
// of play. It counts as the combatant's next action, unless a hook calls for it: then it is
// part of the running command, like a saving throw. start builds the roll.
func (s State) Test(difficulty int, start func() *Roll) (TestResult, error) {
	c, e := s.c, Engine{s.c.fight}
	if err := checkNumber("the difficulty", difficulty); err != nil {
		return TestResult{}, err
	}
	return e.callForTest([]*Combatant{c}, func(build func(func() *Roll) *Roll) TestResult {
		r := build(start)
		margin := e.Test(r, difficulty)
		return TestResult{Roll: r.Result(), Difficulty: difficulty, Margin: margin, Success: margin >= 0}
	})
}

// oppose throws r and then the roll that answers it, offers invocations, reports the
// outcome and returns the margin. r succeeds if that is more than 0.
func (e Engine) oppose(r *Roll, start func() *Roll) (margin int) {
	e.Throw(r)
	answer := start()
	e.Throw(answer)
	wins := func(either *Roll) bool { return r.Total() > answer.Total() == (either == r) }
	e.invoke(r, answer, stakes{wins, func(*Roll) int { return effectMargin(r, r.Total()-answer.Total()) }})
	if margin = r.Total() - answer.Total(); e.Listening() {
		e.Emit(Tested{
			Who: r.Actor.Name(), Kind: r.Kind, Skill: r.Skill, Total: r.Total(), Difficulty: answer.Total(), Against: answer.Actor.Name(),
			Margin: margin, Success: margin > 0,
		})
	}
	return margin
}

// TestAgainst is [State.Test] against another's roll, whose total is the difficulty and
// must be beaten. It is the next action of both. An empty otherSkill is the same skill.
// start builds a roll of c's.
func (s State) TestAgainst(skill string, other *Combatant, otherSkill string, start func(c, other *Combatant, skill string) *Roll) (TestResult, error) {
	c, otherSkill := s.c, cmp.Or(otherSkill, skill)
	err := cmp.Or(names.Check(skill), names.Check(otherSkill))
	if other == nil || other == c || other.fight != c.fight {
		err = errors.New("it needs another combatant of this fight to roll against")
	}
	if err != nil {
		return TestResult{}, illegal(c, "make an opposed test", err.Error())
	}
	return c.fight.callForTest([]*Combatant{c, other}, func(build func(func() *Roll) *Roll) TestResult {
		r := build(func() *Roll { return start(c, other, skill) })
		margin := Engine{c.fight}.oppose(r, func() *Roll { return build(func() *Roll { return start(other, c, otherSkill) }) })
		return TestResult{Roll: r.Result(), Difficulty: r.Total() - margin, Margin: margin, Success: margin > 0}
	})
}

// callForTest runs a test outside the order of play, as the next action of those who
// roll, or from a hook as a saving throw. test starts each of its rolls through build.
func (f *Fight) callForTest(rollers []*Combatant, test func(build func(start func() *Roll) *Roll) TestResult) (result TestResult, _ error) {
	savingThrow := f.running
	err := f.change(func() error {
		defer func(explaining bool) { f.explaining = explaining }(f.explaining)
		f.explaining = true // the result lists its parts, though nobody may listen
		for i := 0; i < len(rollers) && !savingThrow; i++ {
			StateOf(rollers[i]).BeginAction()
			defer StateOf(rollers[i]).EndAction()
		}
		result = test(func(start func() *Roll) *Roll {
			f.savingThrow = savingThrow
			defer func() { f.savingThrow = false }()
			return start()
		})
		return nil
	})
	if err != nil {
		return TestResult{}, err
	}
	return result, nil
}
