package fate_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

// A genScenario is a whole fight as data, so that it can be played twice.
type genScenario struct {
	seed    dice.Seed
	options fate.Options
	cast    []fate.Character
	script  []genRound // after which the tactics play
	asks    bool       // a decider answers the questions
}

type genRound struct {
	orders  []genOrder
	tactics bool // for those with no order; otherwise they avoid
}

type genOrder struct {
	who     string
	actions []fate.Action
}

func genDraw(t *rapid.T) genScenario {
	s := genScenario{seed: dice.Seed(rapid.Uint64().Draw(t, "seed")), options: genOptions(t), asks: rapid.Bool().Draw(t, "asks")}
	names := genNames[:genInt(t, "combatants", 2, len(genNames))]
	for _, name := range names {
		s.cast = append(s.cast, genCharacter(t, name))
	}
	s.cast[0].Side, s.cast[1].Side = "red", "blue"
	s.script = make([]genRound, genPick(t, "declared rounds", 4, 2, 6, 0))
	for i := range s.script {
		s.script[i].tactics = rapid.Bool().Draw(t, "by tactics")
		for _, c := range s.cast {
			if genPick(t, "declares", true, true, false) {
				s.script[i].orders = append(s.script[i].orders, genOrder{c.Name, genActions(t, c, names)})
			}
		}
	}
	return s
}

// A genRun is a scenario being played.
type genRun struct {
	*fate.Fight
	t        *rapid.T
	scenario genScenario
	events   []rules.Event
}

func (s genScenario) start(t *rapid.T) *genRun {
	f, err := fate.NewFight(dice.Seeded(s.seed), s.options, s.cast...)
	genOK(t, err)
	return s.attach(t, f)
}

func (s genScenario) attach(t *rapid.T, f *fate.Fight) *genRun {
	r := &genRun{Fight: f, t: t, scenario: s}
	f.Listen(func(e rules.Event) { r.events = append(r.events, e) })
	if s.asks {
		f.SetDecider(func(q *rules.Question) (string, error) { return genAnswer(q, f.Round()), nil })
	}
	return r
}

// genAnswer picks among the choices in a way that varies but can be repeated.
func genAnswer(q *rules.Question, round int) string {
	return q.Choices[(q.Number+round)%len(q.Choices)].ID
}

func (r *genRun) next() genRound {
	if r.Round() < len(r.scenario.script) {
		return r.scenario.script[r.Round()]
	}
	return genRound{tactics: true}
}

// declare gives the next round's orders, and drops those that are illegal.
func (r *genRun) declare() {
	for _, o := range r.next().orders {
		if err := r.Declare(o.who, o.actions...); !errors.Is(err, rules.ErrIllegal) {
			genOK(r.t, err)
		}
	}
}

func (r *genRun) resolve() error {
	if r.next().tactics {
		return r.Step()
	}
	return r.Resolve()
}

// playTo plays until the fight is over or this round has been played.
func (r *genRun) playTo(round int) *genRun {
	for n := r.Round(); n < round && !r.Over(); n++ {
		r.declare()
		genOK(r.t, r.resolve())
	}
	return r
}

func (r *genRun) finish() *genRun { return r.playTo(r.scenario.options.MaxRounds) }

// genState is all that can be seen of a fight.
type genState struct {
	Round      int
	Outcome    rules.Outcome
	Over       bool
	Dice       dice.Position
	Aspects    []rules.Aspect
	Vars       map[string]rules.Value
	Summaries  []rules.Summary
	Characters []fate.Character
	Declared   [][]fate.Action
}

func (r *genRun) state() genState {
	s := genState{Round: r.Round(), Aspects: r.Aspects(), Vars: r.Vars().All(), Summaries: r.Summaries()}
	s.Outcome, s.Over = r.Outcome()
	s.Dice, _ = r.Roller().Position()
	for _, c := range r.Combatants() {
		s.Characters, s.Declared = append(s.Characters, c.Character()), append(s.Declared, declaredBy(c))
	}
	return s
}

func genEventsOf[E rules.Event](events []rules.Event) (found []E) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func genOK(t *rapid.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// genSame asks go-cmp only about what differs bit for bit, as it is slow.
func genSame[T any](t *rapid.T, what string, got, want T, options ...cmp.Option) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return
	}
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// genCases counts the cases that a property has met.
type genCases map[string]int

func (c genCases) note(name string, met bool) {
	if met {
		c[name]++
	}
}

// genCheck tests a property, which must meet each of the needed cases. To reach
// rare ones, it tries a batch of fights in each of rapid's checks.
func genCheck(t *testing.T, batch int, needed []string, property func(*rapid.T, genCases)) {
	t.Helper()
	met := genCases{}
	seeded.Check(t, func(t *rapid.T) {
		for range batch {
			property(t, met)
		}
	})
	t.Log("cases met:", met)
	for _, name := range needed {
		if met[name] == 0 && !testing.Short() {
			t.Errorf("the generators never reached the case %q", name)
		}
	}
}
