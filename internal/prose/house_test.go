package prose

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestWhatHouseRulesDoIsTold(t *testing.T) {
	reads(t, narration(Style{},
		rules.HouseActionTaken{Who: "Ana", Action: "shove", Target: "Bo", Cost: []rules.Part{{Name: "Wind", Amount: 1}}, Left: map[string]int{"Wind": 2}},
		rules.Tested{Who: "Ana", Skill: "Might", Total: 3, Difficulty: 1, Margin: 2, Success: true, Against: "Bo"},
		rules.Tested{Who: "Ana", Skill: "Might", Total: 1, Difficulty: 1, Against: "Bo"},
		rules.HouseActionTaken{Who: "Ana", Action: "low guard", Target: "Ana"},
		rules.DiceRolled{Who: "Ana", Rule: "Sting", Dice: "2d6 (3, 5)", Total: 8},
		rules.DiceRolled{Rule: "Weather", Dice: "1d6 (4)", Total: 4},
		rules.Chose{Who: "Bo", Rule: "Stress", Prompt: "Take it how?", Choice: "consequence"},
		rules.EffectChanged{Who: "Ana", Effect: rules.Effect{Name: "Guard", Amount: 1, Until: rules.ThisRound}},
		rules.Joined{Combatant: rules.Summary{Name: "Wolf", Side: "red", Aspects: []rules.Aspect{{Name: "Lame", Placed: true, Lasting: true}}}},
		rules.Rolled{Result: rules.Result{
			Who: "Wolf", Kind: rules.Defense, Dice: "1d6 (5) - 1d6 (2)", Faces: []int{5, 2}, Natural: 3, Total: 3,
			Discarded: []rules.Discard{{By: "Luck", Dice: "1d6 (1) - 1d6 (6)", Faces: []int{1, 6}, Natural: -5}},
		}},
		mass.Acted{Who: "Wolf", Action: mass.Action{Verb: mass.Flee, Free: []mass.Action{{Verb: mass.Custom, Name: "howl"}}}},
	), `
  Ana takes the action "shove" on Bo for 1 Wind (left: Wind 2)
  Ana passes Might by 2: +3 against Bo's +1
  Ana fails Might: +1 against Bo's +1, a tie
  Ana takes the action "low guard"
  Ana rolls 2d6 (3, 5) = 8 for Sting
  * Weather: 1d6 (4) = 4
  Bo chooses consequence (Stress: Take it how?)
  Ana gains the effect Guard +1 for this round
  Wolf joins red: "Lame" (placed; lasting)
  Wolf defends       [1d6 (5) - 1d6 (2) = +3] = +3; Luck discarded [1d6 (1) - 1d6 (6) = -5]
  Wolf tries to flee
`)
}

func TestRatingsAreToldInTheWordsOfTheFightsLadder(t *testing.T) {
	core, err := rules.NamedLadder("core")
	must(t, err)
	options := fate.Options{House: fate.House{Rules: []rules.Rule{core.Rule()}}}
	f, err := fate.NewFight(dice.Real(), options, ana(), bo())
	must(t, err)
	climb := fate.Action{Verb: fate.Test, Skill: "Athletics", Difficulty: 2, Aspect: "Holding against Great odds"}
	reads(t, NewLive(f.Fight).Tell(f.Fight, nil, []rules.Event{
		fate.Declared{Who: "Ana", Actions: []fate.Action{climb.Then(fate.Action{Verb: fate.Test, Skill: "Might", Difficulty: -6})}},
		fate.Declared{Who: "Bo", Actions: []fate.Action{{Verb: fate.Attack, Target: "Ana", Unseen: true, Difficulty: 3}}},
		rules.Tested{Who: "Ana", Skill: "Athletics", Total: 2, Difficulty: 2, Success: true},
		mass.Acted{Who: "Bo", Action: mass.Action{Verb: mass.Maneuver, Difficulty: 1}},
		mass.ConsequenceTaken{Who: "Bo", Trait: mass.Combat, Rating: 0},
	}), `
  Ana will test Athletics against Fair to place Holding against Great odds, then test Might against Terrible-4
  Bo  will attack Ana unseen against Good
  Ana passes Athletics: +2 against Fair (+2)
  Bo  tries to maneuver against Average
  Bo  takes a consequence: Combat falls to Mediocre (+0)
`)
	var sheet strings.Builder
	must(t, Sheet(&sheet, f.Fight, Style{}))
	if !strings.Contains(sheet.String(), "Melee Fair (+2)") {
		t.Errorf("the sheet is:\n%s", &sheet)
	}
}
