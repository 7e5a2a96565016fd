package mass

import (
	"cmp"
	"errors"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// A turn is one combatant's part in the round under way.
type turn struct {
	action    *Action          // nil until it is declared or chosen
	foe       *rules.Combatant // in place of action: the built-in tactic has attacked this one
	byTactics bool             // they chose the action
	firstDone bool             // what comes first of the action has been taken
	sitsOut   bool             // it failed its Morale test, or joined too late
	fleeing   bool
	wasHit    bool
}

// A phase says how far the round has come.
type phase uint8

const (
	betweenRounds phase = iota
	starting            // the hooks of its start are running
	underWay
)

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
		defer func() { f.phase = betweenRounds }()
		f.beginRound(rest)
		f.takeDeclarations()
		contested := slices.ContainsFunc(e.All(), func(c *rules.Combatant) bool { return c.Standing() && c.Opponent() != nil })
		for i, c := range e.All() {
			if unit := Of(c); unit != nil && c.Standing() && contested && !f.turns[i].sitsOut {
				acts := f.testMorale(unit)
				f.turns[i].sitsOut = !acts
			}
		}
		if f.hooked && rest == byTactics {
			f.inOrder(f.drawFoe)
		}
		if f.anyFirst {
			f.inOrder(f.takeWhatComesFirst)
		}
		f.inOrder(f.takeTurn)
		combat.BleedAll(f.engine)
		f.escape()
		e.EndRound()
		return nil
	})
}

func (f *Fight) beginRound(rest undeclared) {
	n := len(f.engine.All())
	f.phase, f.rest, f.turns = starting, rest, slices.Grow(f.turns[:0], n)[:n]
	clear(f.turns)
	f.engine.BeginRound()
	f.phase = underWay
}

// inOrder gives a turn to each unit that may act, and then to each character.
func (f *Fight) inOrder(play func(*rules.Combatant)) {
	for _, units := range [...]bool{true, false} {
		for i, c := range f.engine.All() {
			if (Of(c) != nil) == units && c.Standing() && !f.turns[i].sitsOut {
				play(c)
			}
		}
	}
}

// takeDeclarations moves the declarations into the round. Those who surrender
// are out at once.
func (f *Fight) takeDeclarations() {
	for i, c := range f.engine.All() {
		a := f.declaration(c)
		if a == nil {
			continue
		}
		if f.hooked && (a.Target == "" || len(a.Free) > 0) { // its targets will be filled in, and a failed command must leave it as it was
			kept := f.roomFor(c)
			*kept = *a
			a, kept.Free = kept, slices.Clone(a.Free)
		}
		f.turns[i].action = a
		rules.StateOf(c).SetCount(hasDeclared, 0)
		switch {
		case a.Verb != Surrender || !c.Standing():
		case combat.Lapses(c, a.Phrase, f.allow(c, a)):
			f.turns[i].action = &Action{Free: a.Free}
		default:
			if f.tell(c, a); c.Standing() {
				rules.StateOf(c).SetStatus(rules.Surrendered)
			}
		}
	}
}

// actsBefore reports whether a's turn comes before b's.
func actsBefore(a, b *rules.Combatant) bool {
	if isUnit := Of(a) != nil; isUnit != (Of(b) != nil) {
		return isUnit
	}
	return a.Index() < b.Index()
}

// drawFoe has one whose targets are random draw before anyone acts, for the hooks that only look.
func (f *Fight) drawFoe(c *rules.Combatant) {
	if f.turns[c.Index()].action == nil {
		combat.Internals(f.Fight).DrawFoe(c)
	}
}

// takeWhatComesFirst takes those of c's actions that come before everyone's others.
func (f *Fight) takeWhatComesFirst(c *rules.Combatant) {
	a := f.turns[c.Index()].action
	usesFirst := slices.ContainsFunc(combat.Internals(f.Fight).Uses(c), func(p *rules.Power) bool { return p.First })
	if a == nil && f.rest == byTactics && (len(f.house.Tactics) > 0 || usesFirst) {
		a = f.followTactics(c)
	}
	if a != nil {
		f.takeEach(c, a, func(one *Action) bool {
			first := f.comesFirst(c, one)
			f.turns[c.Index()].firstDone = f.turns[c.Index()].firstDone || first
			return first
		})
	}
}

// takeTurn has c do what it declared, or else what the tactics choose now. They choose
// again if they were asked sooner, and that choice is outdated.
func (f *Fight) takeTurn(c *rules.Combatant) {
	if combat.Internals(f.Fight).Merging() {
		f.mergePoint(c)
	}
	t := f.turns[c.Index()]
	switch {
	case t.action == nil && f.rest == byHolding:
		f.take(c, &Action{})
		return
	case t.action == nil && !f.watched && f.onlyAttacks(c):
		if foe := combat.Internals(f.Fight).DrawFoe(c); foe != nil && !outranges(foe, c) {
			f.turns[c.Index()].foe = foe
			f.act(c, new(Attack.On(foe.Name())), foe)
		} else if foe != nil {
			planned := f.roomFor(c)
			*planned, f.turns[c.Index()].action, f.turns[c.Index()].byTactics = approach(c, foe), planned, true
			f.act(c, planned, nil)
		}
		return
	case t.action != nil && !t.byTactics && !t.firstDone && t.action.Free == nil && t.action.Target != "":
		f.take(c, t.action) // as below, but quicker
		return
	}
	mainDone := t.firstDone && f.comesFirst(c, t.action)
	if t.action == nil || t.byTactics && !t.firstDone && f.outdated(c, t.action) {
		t.action, t.byTactics = f.followTactics(c), true
	} else if t.byTactics && t.firstDone && !mainDone {
		f.chooseMainAgain(c, t.action)
	}
	f.takeEach(c, t.action, func(one *Action) bool {
		if one == t.action {
			return !mainDone && (!t.byTactics || one.Verb != Hold || c.Opponent() != nil)
		}
		return !t.firstDone || !f.comesFirst(c, one)
	})
}

// chooseMainAgain has the tactics replace their plan if it is outdated. Its free
// actions stay, as some have been taken.
func (f *Fight) chooseMainAgain(c *rules.Combatant, plan *Action) {
	main := *plan
	if main.Free = nil; f.outdated(c, &main) {
		free := plan.Free
		f.followTactics(c).Free = free
	}
}

// takeEach takes a's free actions and then a, as far as it is their time.
func (f *Fight) takeEach(c *rules.Combatant, a *Action, isTime func(*Action) bool) {
	for i := range len(a.Free) + 1 {
		one := a
		if i < len(a.Free) {
			one = &a.Free[i]
		}
		if c.Standing() && !f.engine.Failed() && isTime(one) {
			if f.hooked && one.Target == "" { // so that Declared goes on naming the one whom it fell on
				one.Target = targetOf(c, one)
				spellOutMove(c, one)
			}
			f.take(c, one)
		}
	}
}

// take carries out one action, unless it lapses.
func (f *Fight) take(c *rules.Combatant, planned *Action) {
	a := *planned
	a.Free, a.Target = nil, targetOf(c, planned)
	spellOutMove(c, &a)
	var (
		target  *rules.Combatant
		refusal error
	)
	if a.Verb != Use {
		target, refusal = f.target(c, &a, rightNow)
	}
	if refusal == nil && (a.Verb != Use || a.Target != "") { // a power with no target lapses anyway
		refusal = f.allow(c, &a)
	}
	switch {
	case refusal != nil:
		combat.Lapses(c, a.Phrase, refusal)
	case a.Verb == Use:
		f.use(c, &a)
	default:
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
	if a.Verb == Custom {
		f.attempt(c, a)
		return
	}
	if f.announce(c, a); f.watched {
		f.tell(c, a)
		if _, err := f.target(c, a, rightNow); !c.Standing() || combat.Lapses(c, a.Phrase, err) {
			return
		}
	}
	switch a.Verb {
	case Attack:
		f.attack(&blow{actor: c, weapon: f.weapon(c, a.Weapon)}, target)
	case Maneuver:
		f.maneuver(c, a, target)
	case FirstAid:
		f.giveFirstAid(c, target)
	case Move:
		f.move(c, a)
	case Flee:
		f.turns[c.Index()].fleeing = true
		f.move(c, a)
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
			combat.Lapses(c, Action{Verb: Flee}.Phrase, errHitFleeing)
		default:
			rules.StateOf(c).SetStatus(rules.Escaped)
		}
	}
}

// maneuver tests Combat, or a character's skill, against the GM's difficulty.
// Success moves a unit, if a way is given, and places the aspect, if one is named,
// on the target or else the scene.
func (f *Fight) maneuver(c *rules.Combatant, a *Action, target *rules.Combatant) {
	combat.Internals(f.Fight).Count(private.Maneuver, cmp.Or(a.Aspect, Maneuver.String()))
	rules.StateOf(c).BeginAction()
	var r *rules.Roll
	if a.Skill != "" {
		r = f.host.NewRoll(fate.Of(c), rules.Maneuver, a.Skill, target)
	} else {
		r = f.combatRoll(c, rules.Maneuver, f.weapon(c, ""), target)
	}
	margin := f.engine.Test(r, int(a.Difficulty))
	rules.StateOf(c).EndAction()
	if margin < 0 {
		return
	}
	if f.move(c, a); a.Aspect != "" {
		if target == nil {
			target = f.engine.Scene()
		}
		f.engine.Fail(target.PlaceAspect(a.Aspect, c))
	}
}

// Rest ends the scene, before the first round or after the last. Characters
// recover as they do after a Fate fight. Units lose their stress and the same
// effects, but keep their consequences.
func (f *Fight) Rest(periods int) error { return f.RestOnly(periods) }

// RestOnly is [Fight.Rest] for those who are named, or with no names for everyone. The
// scene ends for the others too, but their wounds and stress stay as they are.
func (f *Fight) RestOnly(periods int, who ...string) error {
	return f.engine.Command(func() error {
		rested, err := f.host.RestOnly(f.engine, periods, who...)
		if err != nil {
			return err
		}
		for _, unit := range f.Units() {
			if len(unit.Stress().Marked()) > 0 && (rested == nil || slices.Contains(rested, unit.Combatant)) {
				f.engine.Fail(unit.ClearStress())
			}
		}
		combat.Internals(f.Fight).AfterRest(periods, rested)
		return nil
	})
}
