package fate

import (
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// extraAction is what each action after the first adds to every roll.
const extraAction = -2

// An intent is what a combatant does in the round under way.
type intent struct {
	actions []Action
	foe     *Combatant // in place of actions: the built-in tactic attacks this one
	extra   int        // how many actions it takes after the first, free ones aside
	from    int        // what they have lined up is f.pending[from:to]
	to      int
	guard   *arm // in full defense
	settled bool // its actions have been chosen
	stance  stance
	// stanceIsFirst means that its stance comes from its first action.
	stanceIsFirst bool
	startsEarly   bool // its first action is one that comes first
	fleeing       bool
	wasHit        bool
}

// undeclared says what those do who have declared nothing.
type undeclared bool

const (
	byAvoiding undeclared = false
	byTactics  undeclared = true
)

// A phase says how far the round has come.
type phase uint8

const (
	betweenRounds phase = iota
	starting            // the hooks of its start are running
	underWay
)

// Resolve plays the round as declared. Those who declared nothing avoid; to
// have the tactics choose for them, call Step instead.
func (f *Fight) Resolve() error { return f.playRound(byAvoiding) }

func (f *Fight) playRound(rest undeclared) error {
	e := f.engine
	return e.Command(func() error {
		if f.Over() {
			return rules.ErrOver
		}
		defer func() { f.phase, f.placed = betweenRounds, false }()
		f.plan(rest)
		f.playActions()
		combat.BleedAll(f.engine)
		f.escape()
		e.EndRound()
		return nil
	})
}

// plan begins the round, and settles what everyone does.
func (f *Fight) plan(rest undeclared) {
	for _, c := range f.engine.All() {
		Of(c).intent = intent{}
	}
	f.phase, f.rest, f.active = starting, rest, f.active[:0]
	f.engine.BeginRound()
	f.phase = underWay
	for _, joined := range f.engine.All() {
		c := Of(joined)
		if c.hasDeclared() {
			f.settle(c)
			rules.StateOf(joined).SetCount(hasDeclared, 0)
		} else if c.character.Targets == rules.TargetsRandom && rest == byTactics && c.Standing() {
			combat.Internals(f.Fight).DrawFoe(joined) // now, for the hooks that only look
		}
		if c.Standing() {
			f.active = append(f.active, c)
		} else {
			c.intent.actions, c.intent.foe, c.intent.settled = nil, nil, true
		}
	}
	for _, c := range f.active {
		f.settle(c)
		c.takeStance()
		if f.engine.Listening() {
			f.engine.Emit(Declared{Who: c.Name(), Actions: c.intent.list()})
		}
	}
	if f.HasField() {
		f.takePlaces()
	}
	for _, c := range f.active {
		for i := range c.intent.actions {
			if a := &c.intent.actions[i]; a.Verb == Surrender && c.Standing() && (!f.watched || f.begin(c, a)) {
				c.state().SetStatus(rules.Surrendered)
			}
		}
	}
}

// settle chooses c's actions for the round, once. That is sooner if a hook asks for them.
func (f *Fight) settle(c *Combatant) {
	if c.intent.settled {
		return
	}
	switch c.intent.settled = true; {
	case c.hasDeclared():
		c.intent.actions = c.declared
	case f.rest == byTactics:
		f.planAsUsual(c, &c.intent)
		f.followTactics(c)
	case c == f.struck:
		if f.planAsUsual(c, &c.intent); c.intent.foe != nil {
			c.intent.foe = f.striker
		}
		f.followTactics(c)
	default:
		c.intent.actions = avoiding
	}
}

// avoiding is for reading only.
var avoiding = []Action{{Verb: Avoid}}

// list returns a copy of the actions, spelled out.
func (i *intent) list() []Action {
	switch {
	case i.foe != nil:
		return []Action{Attack.On(i.foe.Name())}
	case len(i.actions) == 0:
		return []Action{{Verb: Avoid}}
	}
	return cloneActions(i.actions)
}

// playActions makes every roll of the round, with the penalties held when it began, and
// then applies the results. Actions that come first are rolled and applied before that.
func (f *Fight) playActions() {
	if f.firstPart = f.anyFirst; f.firstPart {
		f.playPart()
		f.firstPart = false
	}
	f.playPart()
}

// playPart plays the actions that come first, or the rest. What lasts for a combatant's
// next action is used up in the part that holds its first.
func (f *Fight) playPart() {
	for _, c := range f.active {
		if c.intent.startsEarly == f.firstPart {
			c.state().BeginAction()
		}
	}
	f.roll()
	for _, c := range f.active {
		if c.intent.startsEarly == f.firstPart {
			c.state().EndAction()
		}
	}
	f.land()
}

func (f *Fight) roll() {
	if f.pending = f.pending[:0]; f.placed {
		if !f.firstPart {
			f.moveAll()
		}
		f.stepAll()
	}
	for _, c := range f.active {
		c.intent.from = len(f.pending)
		if c.Standing() {
			f.perform(c)
		}
		c.intent.to = len(f.pending)
	}
	for i := range f.pending {
		if d := &f.pending[i]; d.attack && !d.decided {
			f.playContest(d)
		}
	}
}

// roundRoll starts a roll of the round under way.
func (c *Combatant) roundRoll(kind rules.Kind, a *ability, other *rules.Combatant, first bool) *rules.Roll {
	r := c.newRoll(kind, a, other, first)
	if n := c.intent.extra; n > 0 {
		r.Add("extra actions", extraAction*n)
	}
	if kind != rules.Attack && kind != rules.Defense && slices.ContainsFunc(c.intent.actions, func(a Action) bool { return len(a.Chain) > 0 }) {
		combat.Internals(c.Fight()).CountMargin(r) // it may earn a follow-up
	}
	return r
}

// land applies what the rolls have decided, in the order of the actors.
func (f *Fight) land() {
	for i := range f.pending {
		switch d := &f.pending[i]; {
		case d.attack:
			f.landAttack(d)
		case d.power != nil:
			f.engine.TakeEffect(d.power, d.actor.Combatant, d.target.Combatant, d.margin)
		default:
			f.engine.Fail(d.target.Treat())
		}
	}
}
