package encounter

import (
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestTwoModifiersBothFallOnTheNextRollOfAnyKindAndNoLater(t *testing.T) {
	const evenMajestic = `{system: majestic, options: {initiative: each-round, maneuvers: none}, combatants: [
		{name: Asha, skills: {Sword: 1}, weapon: sword, strength: -9}, {name: Borin}]}`
	maneuver := func(who, verb, skill string) []fightCommand {
		return []fightCommand{Declare{Who: who, Actions: []Action{{Verb: verb, Skill: skill, Aspect: "Dust"}}}}
	}
	avoid := []fightCommand{Declare{Who: "Borin"}}
	struggle := []fightCommand{SetCondition{Who: "Asha", Name: "held", By: "Borin"}}
	for _, c := range []struct {
		text, who string
		kind      rules.Kind
		plain     int            // the roll's total with blank dice and no modifier
		each      []fightCommand // before every step
	}{
		{handFate, "Asha", rules.Attack, 2, avoid},
		{handFate, "Borin", rules.Defense, 1, avoid},
		{handFate, "Asha", rules.Maneuver, 3, append(maneuver("Asha", "test", "Climb"), avoid...)},
		{handFate, "Asha", rules.Test, 3, []fightCommand{Test{Who: "Asha", Skill: "Climb"}, Declare{Who: "Asha"}, Declare{Who: "Borin"}}},
		{evenMajestic, "Asha", rules.Attack, 1, nil},
		{evenMajestic, "Borin", rules.Defense, 0, nil},
		{evenMajestic, "Asha", rules.Damage, 3 + 1 - 9, nil},
		{evenMajestic, "Borin", rules.Threshold, 0, nil},
		{evenMajestic, "Borin", rules.Initiative, 0, nil},
		{evenMajestic, "Asha", rules.Maneuver, -9, struggle},
		{evenMajestic, "Asha", rules.Test, -9, []fightCommand{Test{Who: "Asha", Skill: "strength"}}},
		{handMass, "Pikes", rules.Morale, 2, nil},
		{handMass, "Raiders", rules.Attack, 1 + 1, nil},
		{handMass, "Pikes", rules.Defense, 1 + 2, nil},
		{handMass, "Pikes", rules.Maneuver, 1 + 2, maneuver("Pikes", "maneuver", "")},
		{handMass, "Pikes", rules.Test, 1 + 2, []fightCommand{Test{Who: "Pikes", Skill: "Combat"}}},
		{handMass, "Asha", rules.Maneuver, 2, maneuver("Asha", "maneuver", "Melee")},
	} {
		system, _, _ := strings.Cut(strings.TrimPrefix(c.text, "{system: "), ",")
		t.Run(system+" "+c.who+" "+c.kind.String(), func(t *testing.T) {
			f := newPlainFight(t, c.text, slices.Repeat([]string{"0"}, 99)...)
			on := rules.Only(c.kind)
			f.do(Modify{Who: c.who, Name: "luck", Amount: 2, On: on}, Modify{Who: c.who, Name: "mud", Amount: -1, On: on})
			for len(f.rolls(c.who, c.kind)) < 2 {
				f.do(c.each...)
				f.step()
			}
			named := func(r rules.Result) []rules.Part {
				return slices.DeleteFunc(r.Parts, func(p rules.Part) bool { return p.Name != "luck" && p.Name != "mud" })
			}
			rolls := f.rolls(c.who, c.kind)
			f.equal(rolls[0].Total, c.plain+2-1)
			f.equal(named(rolls[0]), []rules.Part{{Name: "luck", Amount: 2}, {Name: "mud", Amount: -1}})
			f.equal(named(rolls[1]), []rules.Part{})
		})
	}
}

func TestAModifierWaitsForTheRollThatItNames(t *testing.T) {
	f := newPlainFight(t, handFate, "0", "0", "0", "0", "0")
	f.do(Modify{Who: "Asha", Name: "rope", Amount: 1, Skill: "climb"},
		Modify{Who: "Asha", Name: "grudge", Amount: 2, Foe: "Borin"},
		Modify{Who: "Asha", Name: "keen", Amount: 4, Weapon: "knife"},
		Modify{Who: "Asha", Name: "any", Amount: 9}, Modify{Who: "Asha", Name: "any", Amount: 8},
		Test{Who: "Asha", Skill: "Melee"}, Test{Who: "Asha", Skill: "Climb"}, Test{Who: "Asha", Skill: "Climb"}, Declare{Who: "Borin"})
	f.step()
	var totals []int
	for _, r := range slices.Concat(f.rolls("Asha", rules.Test), f.rolls("Asha", rules.Attack)) {
		totals = append(totals, r.Total)
	}
	f.equal(totals, []int{2 + 8, 3 + 1, 3, 2 + 2})
	f.equal(f.who("Asha").HasEffect("keen"), true)
}

func TestAModifierThatWouldDoSomethingElseOrNothingIsRefused(t *testing.T) {
	inEverySystem(t, func(f *plainFight) {
		f.do(SetEffect{Who: "Asha", Name: "Blessed", Amount: 1})
		f.refuses(Modify{Who: "Asha", Name: "blessed", Amount: 2}, `lasting effect called "Blessed"`)
		f.refuses(Modify{Who: "Asha", Name: "Bleeding", Amount: -1}, "is a condition")
		f.refuses(Modify{Who: "Asha", Name: "luck", Amount: 1, On: rules.Only()}, "no roll")
		f.refuses(Modify{Who: "Asha", Name: "luck", Amount: 1, Weapon: "swrod"}, `did you mean "sword"?`)
		f.refuses(Modify{Who: "Asha", Name: "luck", Amount: rules.MaxNumber + 1}, "1000001")
	})
	f := newPlainFight(t, handFate)
	f.refuses(Modify{Who: "Asha", Name: "unaware", Amount: -2}, "is a condition")
	f.refuses(Modify{Who: "Asha", Name: "luck", Amount: 1, On: rules.Only(rules.Damage)},
		"no damage roll is made in this system; choose from test, attack, defense, maneuver")

	f = newPlainFight(t, handMajestic, "0", "+4")
	f.refuses(Modify{Who: "Asha", Name: "prone"}, "is a condition")
	f.do(Modify{Who: "Asha", Name: "prone", Amount: -1}, Act{Who: "Asha", Actions: []Action{{Verb: "attack"}}})
	f.equal(f.rolls("Asha", rules.Attack)[0].Total, 1+2-1)
}

func TestALastingEffectFallsOnEveryRollForItsRounds(t *testing.T) {
	f := newPlainFight(t, handFate, slices.Repeat([]string{"-4", "+4"}, 3)...)
	f.do(SetEffect{Who: "Asha", Name: "Blessed", Amount: 1, Rounds: 2})
	var totals []int
	for round := range 3 {
		f.do(Declare{Who: "Borin"})
		f.step()
		totals = append(totals, f.rolls("Asha", rules.Attack)[round].Total)
	}
	f.equal(totals, []int{-1, -1, -2})
}

func TestAPlainTestSucceedsWhenItReachesTheDifficulty(t *testing.T) {
	for _, c := range []struct {
		text   string
		test   Test
		margin int // with dice of -1
	}{
		{handFate, Test{Who: "Asha", Skill: "Climb", Difficulty: fate.Good}, 0},
		{handFate, Test{Who: "Asha", Skill: "Swim"}, -2}, // a skill that she lacks is Mediocre
		{handMajestic, Test{Who: "Asha", Skill: "Strength", Difficulty: 1}, -1},
		{handMajestic, Test{Who: "Asha", Skill: "Sword"}, 1},
		{handMass, Test{Who: "Pikes", Skill: "combat"}, 2}, // with Force
		{handMass, Test{Who: "Pikes", Skill: "Morale", Difficulty: fate.Good}, -1},
		{handMass, Test{Who: "Asha", Skill: "Melee"}, 1},
	} {
		f := newPlainFight(t, c.text, "-1")
		f.do(c.test)
		if got := plainEvents[rules.Tested](f)[0]; got.Margin != c.margin || got.Success != (c.margin >= 0) {
			t.Errorf("%+v: got %+v, want a margin of %d", c.test, got, c.margin)
		}
	}
	f := newPlainFight(t, handMass)
	f.refuses(Test{Who: "Pikes", Skill: "moral"}, `did you mean "Morale"?`)
	f.refuses(Test{Who: "Pikes", Skill: "Force"}, "only Combat and Morale")
	f.refuses(Test{Who: "Asha", Skill: "Melee"}, "no real dice are left")
}

func TestAModifierOfInitiativeNeedsARollToCome(t *testing.T) {
	haste := Modify{Who: "Asha", Name: "haste", Amount: 2, On: rules.Only(rules.Initiative)}
	for order, toCome := range map[string][2]bool{"static": {false, false}, "rolled": {true, false}, "each-round": {true, true}} {
		f := newPlainFight(t, `{system: majestic, options: {initiative: `+order+`}, combatants: [{name: Asha}, {name: Borin}]}`, "0", "0")
		for _, accepted := range toCome {
			if accepted {
				f.do(haste)
			} else {
				f.refuses(haste, "no initiative roll is to come")
				f.refuses(SetEffect{Who: "Asha", Name: "slow", Amount: -1, On: haste.On}, "no initiative roll is to come")
			}
			if f.who("Asha").Fight().Round() == 0 {
				f.do(Step{})
			}
		}
	}
}
