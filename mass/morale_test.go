package mass_test

import (
	"strconv"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestEachRowOfTheMoraleTable(t *testing.T) {
	for _, c := range []struct {
		total          int
		acts, retreats bool
		table, strict  int
	}{
		{1, true, false, 0, 0}, {0, true, false, 0, 0}, {-1, false, false, 0, 1}, {-2, false, true, 0, 1},
		{-3, false, true, 1, 1}, {-4, false, true, 2, 2}, {-5, false, true, 2, 2},
	} {
		for rule, cost := range map[mass.MoraleRule]int{mass.MoraleByTable: c.table, mass.MoraleStrict: c.strict} {
			timid := changed(raiders(), func(u *mass.Unit) { u.Morale = fate.Mediocre })
			b := sit(t, mass.Options{Morale: rule}, units(timid, pikes()))
			b.order("Raiders", mass.Action{}).resolve(strconv.Itoa(c.total+1) + " 0")
			same(t, eventsOf[mass.MoraleTested](b)[0],
				mass.MoraleTested{Who: "Raiders", Total: c.total, Acts: c.acts, Retreats: c.retreats, Consequences: cost})
			same(t, b.unit("Raiders").Consequences().Total(), cost)
			same(t, b.actions()[0] == "Raiders: hold", c.acts)
		}
	}
}

func TestAUnitThatFailedStillDefendsAndCanWin(t *testing.T) {
	b := face(t)
	b.step("0 -2  0 2")
	same(t, b.actions(), []string{"Pikes: attack Raiders"})
	b.wantStress("Pikes", 2)
}

func TestEverySideBreakingInOneMoraleStepIsADraw(t *testing.T) {
	b := sit(t, mass.Options{BreakAfter: 1}, units(pikes(), raiders()))
	b.step("-4 -4")
	outcome, _ := b.Outcome()
	same(t, outcome, rules.Outcome{Reason: rules.NobodyStands, Rounds: 1})
	same(t, b.unit("Raiders").Consequences().Total(), 1) // it left before the second
}

func TestAHouseCanReplaceTheMoraleTable(t *testing.T) {
	table := mass.MoraleTable{{From: fate.Good, Acts: true}, {From: fate.Fair, Retreats: true, Consequences: 3}}
	b := sit(t, mass.Options{House: mass.House{Morale: table}}, units(pikes(), raiders()))
	b.resolve("1 0")
	same(t, b.actions(), []string{"Pikes: hold"})
	same(t, b.unit("Raiders").Consequences().Total(), 3)
	same(t, b.MoraleTable(), table)
}

func TestTheMoraleHookSeesTheFinishedTest(t *testing.T) {
	b := sit(t, house(rules.Rule{Name: "Second wind", Morale: func(r *rules.Roll) error {
		if r.Total() < int(fate.Great) {
			return nil
		}
		return mass.Of(r.Actor).ClearStress()
	}}), units(pikes(), raiders()))
	must(t, b.unit("Pikes").Harm(1, ""))
	must(t, b.unit("Raiders").Harm(1, ""))
	b.resolve("2 2")
	b.wantStress("Pikes")
	b.wantStress("Raiders", 1)
}

func TestBadOptionsAreRefusedWithTheCause(t *testing.T) {
	for text, options := range map[string]mass.Options{
		"rule for morale":           {Morale: 2},
		"break_after must be":       {BreakAfter: -1},
		"limit on rounds":           {MaxRounds: -1},
		"rows, not 0":               {House: mass.House{Morale: mass.MoraleTable{}}},
		"row 2 of the Morale table": {House: mass.House{Morale: mass.MoraleTable{{}, {}}}},
		"consequences, not -1":      {House: mass.House{Morale: mass.MoraleTable{{Consequences: -1}}}},
		"no Choose function":        {House: mass.House{Tactics: []mass.Tactic{{Name: "Idle"}}}},
	} {
		_, err := mass.NewFight(dice.Seeded(1), options, nil)
		wantError(t, err, text)
	}
}

func TestTheRuleForMoraleReadsBackFromItsWord(t *testing.T) {
	for word, want := range map[string]mass.MoraleRule{"table": mass.MoraleByTable, "strict": mass.MoraleStrict} {
		var rule mass.MoraleRule
		must(t, rule.UnmarshalText([]byte(word)))
		text, err := rule.MarshalText()
		must(t, err)
		same(t, []any{rule, rule.String(), string(text)}, []any{want, word, word})
	}
}

func TestAModifierForMoraleFallsOnAMoraleTestThatTheGMCallsFor(t *testing.T) {
	f, err := mass.NewFight(dice.Real("0", "0"), mass.Options{}, []mass.Unit{{Name: "Mob", Figures: 1}})
	must(t, err)
	mob := f.Units()[0]
	must(t, mob.AddEffect(rules.Effect{Name: "Banner", Amount: 2, On: rules.Only(rules.Morale)}))
	for trait, want := range map[mass.Trait][]any{mass.Morale: {rules.Morale, 2}, mass.Combat: {rules.Test, 0}} {
		result, err := mob.Test(trait, fate.Average)
		must(t, err)
		same(t, []any{result.Roll.Kind, result.Roll.Total}, want)
	}
}
