package rules_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A shortHand gives so many seeded rolls, and then waits.
type shortHand struct {
	dice  *dice.Roller
	left  int
	asked func()
}

func (h *shortHand) ask() error {
	if h.asked != nil {
		h.asked()
	}
	if h.left--; h.left < 0 {
		return rules.ErrWait
	}
	return nil
}

func (h *shortHand) Fudge(n int) (dice.Fudge, error) { return h.dice.FudgeN(n), h.ask() }
func (h *shortHand) Die(sides int) (int, error)      { return h.dice.Die(sides), h.ask() }

// gusts rolls its own dice wherever it can, and acts on them without a look at
// the roller's error.
var gusts = lore{rules: []rules.Rule{{
	Name: "Gusts",
	RoundStart: func(f *rules.Fight) error {
		n, c := f.Roller().Die(1000), f.Combatants()[0]
		if err := f.Say(fmt.Sprint("wind ", n)); err != nil || mass.Of(c) == nil || !c.Standing() {
			return err
		}
		return mass.Of(c).TakeConsequence()
	},
	Rolled: func(r *rules.Roll) error {
		if r.Natural() < -1 {
			return r.Reroll()
		}
		return nil
	},
	Hit: func(h *rules.Hit) error {
		if h.Target.Fight().Roller().Die(dice.MaxSides) == 1 { // as only a blank shows
			h.Add("too much", 2*rules.MaxNumber)
		}
		return nil
	},
	Decide: func(q *rules.Question) (string, error) {
		roller := q.Actor.Fight().Roller()
		return q.Choices[roller.Die(len(q.Choices))-1].ID, roller.Err()
	},
}}}

// waitAt plays a step with a hand that waits after this many rolls.
func waitAt(t *testing.T, e rules.Engine, seed dice.Seed, rolls int) (events []rules.Event, pending *rules.Pending) {
	f, hand := e.Clone(), &shortHand{dice: dice.Seeded(seed), left: rolls}
	must(t, f.SetRoller(dice.FromHand(hand)))
	f.Listen(func(event rules.Event) { events = append(events, event) })
	f.SetDecider(func(q *rules.Question) (string, error) {
		if hand.left < 0 {
			t.Errorf("%q was asked of blank dice", q.Prompt)
		}
		return q.Default, nil
	})
	hand.asked = func() { // marks the place of each roll among the events
		rules.EngineOf(f).Emit(rules.Note{Text: "roll"})
	}
	err := f.Step()
	if pending, _ = errors.AsType[*rules.Pending](err); pending == nil {
		must(t, err)
	}
	return events, pending
}

func TestAHandThatWaitsIsShownJustWhatCameBeforeItsRoll(t *testing.T) {
	for _, system := range systems {
		e := muster(t, system, 0, gusts)
		for seed := range dice.Seed(6) {
			all, _ := waitAt(t, e, seed, 1000)
			rolls := 0
			for i, event := range all {
				if note, _ := event.(rules.Note); note.Text != "roll" {
					continue
				}
				heard, pending := waitAt(t, e, seed, rolls)
				if rolls++; pending == nil || len(heard) > 0 {
					t.Fatalf("%s went on past roll %d", system, rolls)
				}
				same(t, "the question", pending.Question.Who, "")
				same(t, "the events", jsonOf(t, pending.Events), jsonOf(t, all[:i+1]))
			}
			if rolls < 4 {
				t.Errorf("%s made only %d rolls", system, rolls)
			}
		}
	}
}

func TestRollingSaysWhoseEachRollIsAndWhatFor(t *testing.T) {
	met := map[string]bool{}
	for _, system := range systems {
		for seed := range dice.Seed(8) {
			e := muster(t, system, 0, gusts)
			var asked, made []rules.Result
			must(t, e.SetRoller(dice.FromHand(&shortHand{dice: dice.Seeded(seed), left: 1 << 30, asked: func() {
				roll, rule, ok := e.Rolling()
				switch {
				case !ok:
					same(t, "the rule whose dice they are", rule, "Gusts")
					met["own"] = true
				case len(roll.Discarded) > 0:
					by := roll.Discarded[len(roll.Discarded)-1].By
					same(t, "whether a rule rerolls", rule == "Gusts", by == "Gusts")
					met[by] = true
				default:
					if rule != "" && roll.Kind != rules.Maneuver { // which is named when it is resisted
						t.Errorf("%q calls for %+v", rule, roll)
					}
					asked, met[roll.Kind.String()] = append(asked, roll), true
				}
			}})))
			e.Listen(func(event rules.Event) {
				if r, ok := event.(rules.Rolled); ok {
					r.Total, r.Natural, r.Faces, r.Discarded = r.Total-r.Natural, 0, nil, nil
					made = append(made, r.Result)
				}
			})
			_, err := e.Play()
			must(t, err)
			same(t, "the rolls", jsonOf(t, asked), jsonOf(t, made))
			if _, rule, ok := e.Rolling(); ok || rule != "" {
				t.Errorf("%s is rolling after its end", system)
			}
		}
	}
	for _, want := range []string{"own", "Gusts", "Rash", "attack", "defense", "damage", "threshold", "initiative", "morale", "maneuver"} {
		if !met[want] {
			t.Errorf("no roll was for %q", want)
		}
	}
}

func TestRollingNamesTheRuleThatCallsForATest(t *testing.T) {
	e := muster(t, "fate", 0, lore{rules: []rules.Rule{{Name: "Fear", FightStart: func(f *rules.Fight) error {
		_, err := fate.Of(f.Combatants()[1]).Test("Lore", fate.Fair)
		return err
	}}}})
	var said []string
	must(t, e.SetRoller(dice.FromHand(&shortHand{dice: dice.Seeded(0), asked: func() {
		roll, rule, ok := e.Rolling()
		said = append(said, fmt.Sprint(roll.Who, " ", roll.Kind, " ", roll.Parts, " ", rule, " ", ok))
	}})))
	matches(t, e.Step(), rules.ErrWait)
	same(t, "what was asked", said, []string{"Bob test [{Lore 2}] Fear true"})
}
