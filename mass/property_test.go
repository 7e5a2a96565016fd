package mass_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func oneOf[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func drawUnit(t *rapid.T, n int) mass.Unit {
	return mass.Unit{
		Name: fmt.Sprint("Unit ", n), Side: []string{"red", "blue", "green"}[n%3],
		Figures: oneOf(t, 5, 10, 35), Size: oneOf(t, 0, 2), Stress: oneOf(t, nil, new(0), new(2)),
		Combat: oneOf(t, fate.Average, fate.Abysmal, fate.Great), Morale: oneOf(t, fate.Average, fate.Terrible, fate.Good),
		Aspects: oneOf(t, nil, []string{"Drilled"}),
	}
}

// A machine gives a battle random commands, and keeps its own account of who
// is out and of each unit's ratings from the events alone.
type machine struct {
	t       *rapid.T
	fight   *mass.Fight
	out     map[string]bool
	ratings map[string][3]int // by Trait
	shaken  map[string]bool   // in this round
	acted   map[string]bool
	over    bool // so that there are no rounds
	events  int
}

func ratingsOf(c *mass.Combatant) [3]int { return [3]int{c.Force(), int(c.Combat()), int(c.Morale())} }

func (m *machine) must(err error) {
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) same(what string, got, want any) {
	if !reflect.DeepEqual(got, want) {
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			m.t.Fatalf("%s (-want +got):\n%s", what, diff)
		}
	}
}

func (m *machine) hear(event rules.Event) {
	m.events++
	switch e := event.(type) {
	case rules.Ended:
		m.over = true
	case rules.RoundStarted:
		m.over = false
		m.shaken, m.acted = map[string]bool{}, map[string]bool{}
	case rules.StatusChanged:
		m.out[e.Who] = e.Status != rules.Standing
	case rules.Rolled:
		m.same(e.Who+" rolls while out", m.out[e.Who], false)
	case mass.MoraleTested:
		m.shaken[e.Who] = !e.Acts
		m.same("actions before Morale", len(m.acted), 0)
	case mass.Acted:
		m.same(e.Who+" acts while out, shaken or done", m.out[e.Who] || !m.over && (m.shaken[e.Who] || m.acted[e.Who]), false)
		m.acted[e.Who] = true
	case mass.ConsequenceTaken:
		m.same(e.Who+" suffers while out", m.out[e.Who], false)
		m.shift(e.Who, e.Trait, -1)
	case mass.ConsequenceRemoved:
		m.shift(e.Who, e.Trait, +1)
	}
	data, err := json.Marshal(event)
	m.must(err)
	read, err := rules.UnmarshalEvent(data, mass.Events())
	m.must(err)
	m.same("an event read back", read, event)
}

func (m *machine) shift(who string, t mass.Trait, by int) {
	r := m.ratings[who]
	r[t] += by
	m.ratings[who] = r
}

func snapshot(f *mass.Fight) []any {
	state := []any{f.Round(), f.Over(), f.Summaries(), f.Aspects(), f.Roller().Clone().Fudge().Faces()}
	for _, c := range f.Combatants() {
		a, err := f.Declared(c.Name())
		state = append(state, a, err)
	}
	return state
}

// try runs a command that may be refused, and must then change nothing.
func (m *machine) try(command func() error) {
	before, events := snapshot(m.fight), m.events
	err := command()
	if err == nil {
		return
	}
	illegal, ok := errors.AsType[*rules.IllegalError](err)
	if named := ok && illegal.Reason != ""; !named && !errors.Is(err, rules.ErrOver) && !errors.Is(err, rules.ErrWait) {
		m.t.Fatalf("the error names no rule: %v", err)
	}
	m.same("the fight after "+err.Error(), snapshot(m.fight), before)
	m.same("the events after an error", m.events, events)
}

func (m *machine) anyone(t *rapid.T) string { return oneOf(t, m.fight.Combatants()...).Name() }

func (m *machine) declare(t *rapid.T) {
	who, a := oneOf(t, "Asha", m.anyone(t)), mass.Action{Verb: mass.Verb(rapid.IntRange(0, 7).Draw(t, "verb"))}
	a.Target = oneOf(t, "", m.anyone(t), m.anyone(t), "Nobody")
	switch a.Verb {
	case mass.Use:
		a.Power, a.Also = oneOf(t, powers()...).Name, oneOf(t, nil, []string{m.anyone(t)})
	case mass.Maneuver:
		a.Aspect, a.Skill = oneOf(t, "", "Pinned"), oneOf(t, "", "Lore")
	default:
		a.Weapon = oneOf(t, "", "", "unarmed")
	}
	m.try(func() error { return m.fight.Declare(who, a) })
}

// round answers each question at random, after a wait. A copy that is given
// the same answers must come out the same, and leave the battle alone.
func (m *machine) round(t *rapid.T) {
	play, asks := oneOf(t, (*mass.Fight).Step, (*mass.Fight).Resolve), oneOf(t, false, false, true)
	twin, before := m.fight.Clone(), snapshot(m.fight)
	var answers []string
	if asks {
		twin.SetDecider(func(q *rules.Question) (string, error) {
			answers = append(answers, oneOf(t, q.Choices...).ID)
			return answers[q.Number], nil
		})
	}
	if err := play(twin); !errors.Is(err, rules.ErrOver) {
		m.must(err)
	}
	m.same("the battle after its copy played", snapshot(m.fight), before)
	if len(answers) > 0 {
		m.fight.SetDecider(rules.Answers(answers[:len(answers)-1]...))
		m.try(func() error { return play(m.fight) })
		m.fight.SetDecider(rules.Answers(answers...))
	}
	m.try(func() error { return play(m.fight) })
	m.fight.SetDecider(nil)
	m.same("the copy", snapshot(twin), snapshot(m.fight))
}

func (m *machine) rule(t *rapid.T) {
	c, trait := oneOf(t, m.fight.Units()...), oneOf(t, mass.Force, mass.Combat, mass.Morale)
	m.try(oneOf(t, c.TakeConsequence, c.ClearStress,
		func() error { return c.Lower(trait) },
		func() error { return c.RemoveConsequence(trait) },
		func() error { return c.Harm(2, "") },
		func() error { return m.fight.Withdraw(c.Name()) },
	))
}

func (m *machine) join(t *rapid.T) {
	c, err := m.fight.Join(drawUnit(t, len(m.ratings)))
	m.must(err)
	m.ratings[c.Name()] = ratingsOf(c)
}

func (m *machine) check(*rapid.T) {
	for _, c := range m.fight.Units() {
		m.same(c.Name()+"'s ratings", ratingsOf(c), m.ratings[c.Name()])
		if c.Force() < 0 || min(c.Combat(), c.Morale()) < fate.Abysmal || c.Morale() == fate.Abysmal && c.Standing() {
			m.t.Fatalf("%s is %v with %v", c.Name(), c.Status(), ratingsOf(c))
		}
	}
}

func (m *machine) finish() {
	outcome, err := m.fight.Play()
	m.must(err)
	m.check(m.t)
	for _, c := range m.fight.Combatants() {
		if c.Standing() && c.Side() != outcome.Winner {
			m.t.Fatalf("%s stands after %+v", c.Name(), outcome)
		}
	}
	for _, c := range m.fight.Units() {
		data, err := json.Marshal(c.Unit())
		m.must(err)
		var read mass.Unit
		m.must(json.Unmarshal(data, &read))
		m.same("a unit read back", read, c.Unit())
		next, err := mass.NewFight(dice.Seeded(0), mass.Options{}, units(read))
		m.must(err)
		m.same("its ratings in the next battle", ratingsOf(next.Units()[0]), ratingsOf(c))
	}
}

func TestRandomCommandsKeepToTheRulesAndEveryBattleEnds(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := &machine{t: t, out: map[string]bool{}, ratings: map[string][3]int{}}
		var err error
		m.fight, err = mass.NewFight(dice.Seeded(dice.Seed(rapid.Uint64().Draw(t, "seed"))), mass.Options{
			Morale: oneOf(t, mass.MoraleByTable, mass.MoraleStrict), BreakAfter: oneOf(t, 0, 3), Tactics: oneOf(t, rules.TacticsPlain, rules.TacticsBold),
			House: mass.House{Powers: powers()},
		}, nil, slices.Concat([]fate.Character{mage()}, oneOf(t, nil, []fate.Character{borin()}))...)
		m.must(err)
		m.fight.Listen(m.hear)
		m.join(t)
		m.join(t)
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "declare": m.declare, "declare again": m.declare, "round": m.round, "rule": m.rule,
			"join": func(t *rapid.T) {
				if len(m.ratings) < 5 {
					m.join(t)
				}
			},
		})
		m.finish()
	})
}
