package encounter_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestACloneWithARollerPlaysByItAndLeavesTheDiceToCome(t *testing.T) {
	for text, cloneWith := range map[string]func(*rules.Fight, *dice.Roller) *rules.Fight{
		tableFate:     func(f *rules.Fight, r *dice.Roller) *rules.Fight { return fate.FightOf(f).CloneWith(r).Fight },
		tableMajestic: func(f *rules.Fight, r *dice.Roller) *rules.Fight { return majestic.FightOf(f).CloneWith(r).Fight },
		"{system: mass, units: [{name: A, figures: 20}, {name: B, figures: 20}]}": func(f *rules.Fight, r *dice.Roller) *rules.Fight {
			return mass.FightOf(f).CloneWith(r).Fight
		},
	} {
		enc := must(parse(text))
		seeded := func(seed dice.Seed) *rules.Fight { return must(enc.NewFight(dice.Seeded(seed))) }
		fight := seeded(1)
		sameFight(t, cloneWith(fight, dice.Seeded(2)), seeded(2))
		sameFight(t, cloneWith(fight, nil), seeded(0))
		sameFight(t, fight, seeded(1))
	}
}

func TestATacticsCloneWithARollerDrawsNothingFromTheTable(t *testing.T) {
	var drawn int
	peek := fate.Tactic{Name: "Peek", Choose: func(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
		ahead := c.Combatant.Fight().CloneWith(dice.Seeded(9))
		drawn = ahead.Roller().Die(1_000_000)
		if err := ahead.Step(); !errors.Is(err, rules.ErrInCommand) {
			t.Errorf("the copy was played in mid-command: %v", err)
		}
		return planned, nil
	}}
	round := func(l encounter.Loader) string {
		return must(must(must(l.Parse("e.yaml", []byte(tableFate))).NewTable(encounter.TableOptions{Seed: 1})).Do(encounter.Step{})).Text
	}
	same(t, round(encounter.Loader{Fate: fate.House{Tactics: []fate.Tactic{peek}}}), round(encounter.Loader{}))
	same(t, drawn, dice.Seeded(9).Die(1_000_000))
}
