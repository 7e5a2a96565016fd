package rules_test

import (
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

var rollers = map[string]func() *dice.Roller{
	"seeded": func() *dice.Roller { return dice.Seeded(7) },
	"source": func() *dice.Roller { return dice.FromSource(rand.NewPCG(1, 2)) },
	"real":   func() *dice.Roller { return thenBlanks("+++0", "-1", "+2", "--00") },
}

// meddle changes every kind of state that a fight has.
func meddle(c *rules.Combatant) error {
	f := c.Fight()
	return errors.Join(
		c.Vars().Set("x", rules.Number(1)), f.Vars().Set("y", rules.Bool(true)), f.Say("hello"),
		c.AddEffect(rules.Effect{Name: "Dazed", Amount: -1}), c.PlaceAspect("Prone", nil), f.PlaceAspect("Dark", c),
		c.AddSituation("pit"), c.SetResource("Essence", 3), c.SetFatePoints(4), c.Wield(rules.Unarmed),
		c.Wound("Out", ""), c.SetSide("turncoats"),
	)
}

// newMeddling starts a fight in which each of Ann's lists has an entry that
// meddle overwrites or adds to.
func newMeddling(t *testing.T, roller *dice.Roller, list ...rules.Rule) *brawl {
	t.Helper()
	b := newBrawl(t, roller, rules.Setup{Rules: list, Situations: map[string]int{"pit": 2}}, rules.Profile{
		Name: "Ann", Weapons: []string{"club"}, Aspects: []string{"Brave"},
		Resources: map[string]int{"Essence": 1}, Vars: map[string]rules.Value{"x": rules.Text("old")},
	}, rules.Profile{Name: "Bob"})
	must(t, b.ann().AddEffect(rules.Effect{Name: "Dazed", Amount: 1}))
	b.events = nil
	return b
}

type snapshot struct {
	Fighters []rules.Summary
	Vars     map[string]rules.Value
	Aspects  []rules.Aspect
	Sides    []string
	Round    int
	Over     bool
	BobsFoe  string
}

func (b *brawl) snapshot() snapshot {
	return snapshot{b.Summaries(), b.Vars().All(), b.Aspects(), b.Sides(), b.Round(), b.Over(), b.bob().Opponent().Name()}
}

func TestAFailedCommandChangesNothingAndItsDiceAreServedAgain(t *testing.T) {
	for name, roller := range rollers {
		for how, fail := range map[string]func() error{"error": func() error { return errBoom }, "panic": func() error { panic(errBoom) }} {
			t.Run(name+" "+how, func(t *testing.T) {
				armed, calls := true, 0
				b := newMeddling(t, roller(), rules.Rule{Name: "Trap", TurnEnd: func(c *rules.Combatant) error {
					c.Fight().OnSuccess(func() { calls++ })
					if !armed {
						return nil
					}
					must(t, meddle(c))
					return fail()
				}})
				before := b.snapshot()
				func() {
					defer func() { same(t, "panicked", recover() != nil, how == "panic") }()
					err := b.Step()
					matches(t, err, errBoom)
					refused(t, err, `rule "Trap": boom`)
				}()
				same(t, "the fight", b.snapshot(), before)

				armed = false
				untroubled := newMeddling(t, roller())
				untroubled.steps(1)
				b.steps(1)
				same(t, "events", b.events, untroubled.events)
				same(t, "calls on success", calls, 1)
			})
		}
	}
}

func TestRunningOutOfDiceFailsTheCommand(t *testing.T) {
	b := newBrawl(t, dice.Real("+3"), rules.Setup{})
	matches(t, b.Step(), dice.ErrOutOfDice)
	same(t, "the roll that was given back", b.test(b.ann()).Total, 3)
	matches(t, b.Command(func() error { return b.ann().Harm(b.Roller().Die(6), "") }), dice.ErrOutOfDice)
	same(t, "wounds", b.ann().Wounds().Record(), track.Record{})
}

func TestACommandWithoutDiceIgnoresARollerThatRanOutEarlier(t *testing.T) {
	b := newBrawl(t, dice.Real(), rules.Setup{})
	b.Roller().Fudge()
	must(t, b.EndScene())
}

func TestAHookCannotSwallowTheFailureOfAnother(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house(
		rules.Rule{Name: "Careless", TurnStart: func(c *rules.Combatant) error { _ = c.Harm(1, ""); return nil }},
		rules.Rule{Name: "Broken", Wounded: func(*rules.Hit) error { return errBoom }},
	))
	refused(t, b.Step(), `rule "Broken": boom`)
}

func TestAListenersCommandsQueueBehindTheEventsInHand(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	var heard []string
	b.Listen(func(e rules.Event) {
		if heard = append(heard, e.(rules.Note).Text); len(heard) == 1 {
			matches(t, b.Command(func() error { return errors.Join(b.Say("lost"), errBoom) }), errBoom)
			must(t, b.Say("third"))
		}
	})
	must(t, b.Command(func() error { b.OnSuccess(nil); return errors.Join(b.Say("first"), b.Say("second")) }))
	same(t, "notes", heard, []string{"first", "second", "third"})
}

func TestAPreviewDiscardsWhatItWroteAndDrew(t *testing.T) {
	b := newMeddling(t, dice.Real("+3"), rules.Rule{Name: "Nosy", Modify: func(r *rules.Roll) (int, error) {
		f := r.Actor.Fight()
		f.Roller().Fudge()
		f.OnSuccess(func() { t.Error("a preview reached outside") })
		return 2, meddle(r.Actor)
	}})
	preview := func() { same(t, "preview", b.Preview(b.roll(rules.Test, b.ann(), nil, "Fight")), 1+2) }
	want := b.snapshot()
	must(t, b.Inspect(preview))
	same(t, "the fight", b.snapshot(), want)

	// Inside a command, what came before and after the preview stays.
	must(t, b.Command(func() error {
		must(t, b.ann().SetResource("Essence", 9))
		preview()
		return b.Inspect(preview)
	}))
	want.Fighters[0].Resources["Essence"] = 9
	same(t, "the fight", b.snapshot(), want)
	same(t, "events", b.events, []rules.Event{rules.Changed{Who: "Ann", What: "resource", Name: "Essence", Amount: 9}})
	same(t, "the next roll", b.Roller().Fudge().Total(), 3)
}

func TestACloneAndItsOriginalAreIndependent(t *testing.T) {
	b := newMeddling(t, dice.Seeded(1))
	before, changed, kept := b.snapshot(), b.clone(), b.clone()
	must(t, meddle(changed.ann()))
	same(t, "the original", b.snapshot(), before)
	same(t, "the original's events", b.events, nil)
	must(t, meddle(b.ann()))
	same(t, "the clone", kept.snapshot(), before)
}

func TestGoroutinesCloneOneFightAndPlayItAlike(t *testing.T) {
	b := newMeddling(t, dice.Seeded(3), flat("Fury", 1))
	b.steps(1)
	ends := make([]snapshot, 8)
	var all sync.WaitGroup
	for i := range ends {
		all.Go(func() {
			clone := b.clone()
			if _, err := clone.Play(); err != nil {
				t.Error(err)
			}
			ends[i] = clone.snapshot()
		})
	}
	all.Wait()
	_, err := b.Play()
	must(t, err)
	for _, end := range ends {
		same(t, "the end", end, b.snapshot())
	}
}
