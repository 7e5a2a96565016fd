package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

func goOn(func() []byte) bool { return true }

func TestAKeyCarriesASideThatARuleFoundedToAnotherCursor(t *testing.T) {
	defect := rules.Rule{Name: "Defect", FightStart: func(f *rules.Fight) error { return f.Combatants()[0].SetSide("rebels") }}
	states := combat.Internals(newBrawl(t, dice.Real(), house(defect)).Fight).States()
	step := func(cursor private.Cursor, rolls ...string) private.Result {
		result, err := cursor.Step(dice.Real(rolls...))
		must(t, err)
		return result
	}
	first, second := states.NewCursor(private.Guide{Merge: goOn}), states.NewCursor(private.Guide{Merge: goOn})
	step(first, "0", "0")
	second.Load(string(first.Key()), 1)
	step(second, "0", "0")
	same(t, "the winner", step(second, "4", "-4").Winner, "rebels")
}

func TestAKeyTellsWhetherTheFightHasBegunButNotItsRound(t *testing.T) {
	cursor := combat.Internals(newBrawl(t, dice.Real(), house()).Fight).States().NewCursor(private.Guide{Merge: goOn})
	start := string(cursor.Key())
	inRound := func(round int) string {
		cursor.Load(start, round)
		return string(cursor.Key())
	}
	same(t, "rounds 0 and 1 alike", inRound(0) == inRound(1), false)
	same(t, "rounds 1 and 2 alike", inRound(1) == inRound(2), true)
}
