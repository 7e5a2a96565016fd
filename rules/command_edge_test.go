package rules_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func TestAChangeThatFailsInAHookGivesTheHookItsError(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	must(t, b.Command(func() error {
		matches(t, b.Change(func() error { return errBoom }), errBoom)
		return nil
	}))
}

func TestTheFirstCommandOfACloneIsAllOrNothing(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house()).clone()
	matches(t, b.Command(func() error {
		b.Fail(b.ann().SetFatePoints(3))
		return errBoom
	}), errBoom)
	same(t, "fate points", b.ann().FatePoints(), 0)
}

func TestEachCommandBeginsWithAFreshMeter(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	for range 2 {
		must(t, b.Command(func() error {
			meter := combat.Internals(b.Fight).Meter()
			same(t, "fresh", meter.Steps == 0 && meter.Bytes == 0, true)
			meter.Steps, meter.Bytes = 5, 5
			return nil
		}))
	}
}

func TestAHookThatSucceedsHasNoErrorToPlace(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	run := func(result error) error {
		return b.Command(func() error {
			b.Hook("Script", nil, func() error {
				combat.Internals(b.Fight).Meter().Place = func(err error) error { return fmt.Errorf("line 7: %w", err) }
				return result
			})
			return nil
		})
	}
	must(t, run(nil))
	refused(t, run(errBoom), "line 7: boom")
}

func TestTheGMsNoteAfterAHookHasPanickedNamesNoRule(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house(rules.Rule{Name: "Wild", RoundStart: func(*rules.Fight) error { panic("boom") }}))
	func() {
		defer func() { same(t, "the panic", fmt.Sprint(recover()), "boom") }()
		b.steps(1)
	}()
	must(t, b.Say("Rain"))
	same(t, "notes", eventsOf[rules.Note](b), []rules.Note{{Text: "Rain"}})
}

func TestAChangeToTheSceneIsNoChangeToACombatant(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	combat.Internals(b.Fight).Watch()
	must(t, b.Vars().Set("rain", rules.Bool(true)))
	same(t, "combatants", len(combat.Internals(b.Fight).Changes().Combatants), 0)
}
