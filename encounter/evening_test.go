package encounter_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// eveningCast has a healer, a patient and a foe in any system.
func eveningCast(system, more string) string {
	return fmt.Sprintf(`{system: %s, combatants: [{name: Asha, side: red, skills: {First Aid: 2, Lore: 2}%s},
  {name: Cole, side: red}, {name: Borin, side: blue, skills: {Lore: 1, Wits: 3}}]}`, system, more)
}

// sitAlone is sit for characters. A battle must have a unit, which leaves at once.
func sitAlone(t *testing.T, text string, o encounter.TableOptions, script ...string) *sitting {
	if !strings.Contains(text, "system: mass") {
		return sit(t, text, o, script...)
	}
	unit := "units: [{name: Pikes, side: red, figures: 10, combat: 0, morale: 0}], combatants:"
	if strings.Contains(text, "at: ") {
		unit = strings.Replace(unit, "}", ", at: [99, 99]}", 1)
	}
	s := sit(t, strings.Replace(text, "combatants:", unit, 1), o, script...)
	s.do(encounter.Leave{Who: "Pikes"})
	return s
}

func inEachSystem(t *testing.T, test func(t *testing.T, system string)) {
	for _, system := range []string{"fate", "majestic", "mass"} {
		t.Run(system, func(t *testing.T) { test(t, system) })
	}
}

func (s *sitting) marks(who string) (marked []int) {
	for _, row := range s.look(who).Track {
		marked = append(marked, row.Marked)
	}
	return marked
}

// win has Borin surrender, and ends the fight.
func (s *sitting) win() {
	s.do(encounter.SetDice{Dice: encounter.DiceRolled}, encounter.Leave{Who: "Borin", How: rules.Surrendered}, encounter.Step{},
		encounter.SetDice{Dice: encounter.DiceReal})
}

const eveningRules = `rules.power { name = "Mend", delivery = "ally", effect = function(u) u.target:heal_worst() end }
rules.power { name = "Bolt", delivery = "aimed", skill = "Lore" }
rules.action { name = "cheer", target = "ally", effect = function(u) u.target:set_resource("Hope", 1) end }
rules.action { name = "kick", target = "anyone" }`

func TestAfterAVictoryPeopleHelpEachOtherAndNobodyBleeds(t *testing.T) {
	inEachSystem(t, func(t *testing.T, system string) {
		s := sitAlone(t, eveningCast(system, ", powers: [Mend, Bolt]"), annPlays(encounter.DiceRolled, "Asha"), eveningRules)
		s.win()
		outcome := *s.View().Outcome
		s.do(encounter.Wound{Who: "Cole", Wound: "Hurt"}, encounter.SetEffect{Who: "Cole", Name: "bleeding"})
		aid, marks := encounter.Action{Verb: "first aid", Target: "Cole"}, s.marks("Cole")
		if system == "majestic" {
			aid.Verb = "bind"
		}
		legal := tableJSON(must(s.Legal("Asha")))
		for word, listed := range map[string]bool{aid.Verb: true, "Mend": true, "cheer": true, "Bolt": false, "Borin": false, "flee": false} {
			same(t, fmt.Sprint(word, strings.Contains(legal, word)), fmt.Sprint(word, listed))
		}

		s.do(actionsOf("Asha", aid))
		if system != "majestic" { // where binding takes no roll
			s.say("-3")
			same(t, s.look("Cole").Bleeding, 1)
			s.do(actionsOf("Asha", aid))
			s = s.reopened()
			s.say("-2")
		}
		same(t, s.look("Cole").Bleeding, 0)
		same(t, s.marks("Cole"), marks)
		s.do(actionsOf("Asha", encounter.Action{Verb: "use", Power: "Mend", Target: "Cole"}), actionsOf("Asha", encounter.Action{Verb: "cheer", Target: "Cole"}))
		same(t, slices.Max(s.marks("Cole")), 0)
		same(t, s.look("Cole").Resources["Hope"], 1)

		for _, c := range []encounter.Command{
			actionsOf("Asha", encounter.Action{Verb: "attack", Target: "Cole"}), actionsOf("Asha", encounter.Action{Verb: "kick", Target: "Borin"}),
			actionsOf("Asha", encounter.Action{Verb: "use", Power: "Bolt", Target: "Cole"}), actionsOf("Asha", encounter.Action{Verb: "surrender"}),
			encounter.Step{}, encounter.Advance{},
		} {
			if err := s.refuses(c, "over"); !errors.Is(err, rules.ErrOver) {
				t.Errorf("%+v: got %v", c, err)
			}
		}
		_ = s.refuses(actionsOf("Borin", aid), "out of the fight")
		same(t, *s.View().Outcome, outcome)
	})
}

func TestAfterAVictoryAHealerWalksToThePatient(t *testing.T) {
	inEachSystem(t, func(t *testing.T, system string) {
		s := sitAlone(t, `{system: `+system+`, combatants: [{name: Asha, side: red, at: [0, 0], speed: 30},
  {name: Cole, side: red, at: [30, 0]}, {name: Borin, side: blue, at: [0, 5]}]}`, encounter.TableOptions{})
		s.win()
		s.do(encounter.SetEffect{Who: "Cole", Name: "bleeding"})
		aid, walk := encounter.Action{Verb: "first aid", Target: "Cole"}, encounter.Action{Verb: "move", Toward: "Cole"}
		if system == "majestic" {
			aid.Verb = "bind"
		}
		_ = s.refuses(actionsOf("Asha", aid), "30 ft")
		same(t, slices.ContainsFunc(must(s.Legal("Asha")), func(a encounter.Action) bool { return a.Toward == "Cole" }), true)
		if s.do(actionsOf("Asha", walk), actionsOf("Asha", aid)).Question != nil {
			s.say("+4")
		}
		same(t, s.look("Cole").Bleeding, 0)
	})
}

func TestThomassRecoveryComesOutStepForStepAndOthersDoNotRest(t *testing.T) {
	for _, system := range []string{"fate", "mass"} {
		s := sitAlone(t, eveningCast(system, ""), encounter.TableOptions{},
			`rules.on("rest", "Refill", function(f) for _, c in ipairs(f.combatants) do c:set_resource("Essence", 3) end end)`)
		s.win()
		for _, wound := range strings.Fields("Scratched Scratched Scratched Clipped Hurt Hurt Injured") {
			s.do(encounter.Wound{Who: "Asha", Wound: wound}, encounter.Wound{Who: "Cole", Wound: wound})
		}
		for _, step := range []struct {
			periods  int
			marks    []int
			progress string
		}{
			{0, []int{0, 1, 2, 1, 0}, "0 of 1 period toward healing Clipped"},
			{1, []int{0, 0, 2, 1, 0}, "0 of 2 periods toward healing Hurt"},
			{2, []int{0, 1, 1, 1, 0}, "0 of 1 period toward healing Clipped"},
			{9, []int{0, 0, 1, 0, 0}, "1 of 2 periods toward healing Hurt"},
			{1, []int{0, 1, 0, 0, 0}, "0 of 1 period toward healing Clipped"},
		} {
			reply := s.do(encounter.Rest{Who: []string{"Asha", "Asha"}, Periods: step.periods})
			wantTold(t, reply, " for Asha")
			wantTold(t, reply, step.progress)
			s = s.reopened()
			same(t, s.marks("Asha"), step.marks)
			same(t, s.look("Asha").Healing.String(), step.progress)
		}
		same(t, s.marks("Cole"), []int{3, 1, 2, 1, 0})
		same(t, []int{s.look("Cole").Bleeding, s.look("Cole").Resources["Essence"], s.look("Asha").Resources["Essence"]}, []int{1, 0, 3})
		_ = s.refuses(encounter.Rest{Who: []string{"Asha", "Col"}}, `did you mean "Cole"`)
		s.do(encounter.Rest{Periods: 1})
		same(t, s.marks("Cole"), []int{0, 0, 2, 1, 0})
		same(t, s.look("Asha").Healing == nil, true)
	}
}

func TestAUnitThatDoesNotRestKeepsItsStress(t *testing.T) {
	s := sit(t, `{system: mass, units: [{name: Pikes, figures: 10, combat: 0, morale: 0}, {name: Bows, figures: 10, combat: 0, morale: 0}]}`, encounter.TableOptions{})
	s.do(encounter.Wound{Who: "Pikes", Amount: new(2)}, encounter.Wound{Who: "Bows", Amount: new(2)}, encounter.Rest{Who: []string{"Pikes"}})
	same(t, len(s.look("Pikes").Stress.Marked()), 0)
	same(t, s.look("Bows").Stress.Marked(), []int{2})
}

func TestAnOpposedTestMustBeatTheOthersTotal(t *testing.T) {
	inEachSystem(t, func(t *testing.T, system string) {
		s := sitAlone(t, eveningCast(system, ""), encounter.TableOptions{Dice: encounter.DiceReal})
		for skill, margin := range map[string]int{"": 2, "Wits": 0} { // Lore 2 and +1, against Lore 1 or Wits 3
			s.do(encounter.Test{Who: "Asha", Skill: "Lore", Against: "Borin", AgainstSkill: skill})
			same(t, repliedOf[rules.Tested](s.say("+1", "0")), []rules.Tested{{
				Who: "Asha", Kind: rules.Test, Skill: "Lore", Total: 3, Difficulty: 3 - margin, Against: "Borin", Margin: margin, Success: margin > 0,
			}})
		}
		_ = s.refuses(encounter.Test{Who: "Asha", Skill: "Lore", Against: "Asha"}, "another combatant")
		_ = s.refuses(encounter.Test{Who: "Asha", Skill: "Lore", Against: "Boris"}, `did you mean "Borin"`)
		_ = s.refuses(encounter.Test{Who: "Asha", Skill: "Lore", Against: "Borin", Difficulty: 1}, "not both")
		_ = s.refuses(encounter.Test{Who: "Asha", Skill: "Lore", AgainstSkill: "Wits"}, `needs "against"`)
	})
}

func TestAUnitOpposesATestWithCombatOrMorale(t *testing.T) {
	s := sit(t, `{system: mass, units: [{name: Pikes, figures: 20, combat: 1, morale: 2}], combatants: [{name: Asha, skills: {Lore: 4}}]}`,
		encounter.TableOptions{Dice: encounter.DiceReal})
	for rating, margin := range map[string]int{"combat": 4 - (1 + 2), "Morale": 4 - 2} {
		s.do(encounter.Test{Who: "Asha", Skill: "Lore", Against: "Pikes", AgainstSkill: rating})
		same(t, repliedOf[rules.Tested](s.say("0", "0"))[0].Margin, margin)
	}
	_ = s.refuses(encounter.Test{Who: "Asha", Skill: "Lore", Against: "Pikes"}, "rating of a unit")
}

func TestANoteGoesInTheStory(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{})
	wantTold(t, s.do(encounter.Note{Text: "The bridge burns."}), "The bridge burns.")
	_ = s.refuses(encounter.Note{Text: " "}, "needs some text")
}

func TestTheScenesAspectCanBeCompelledOnACombatant(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{})
	s.do(encounter.SetAspect{Name: "Thick Fog"})
	wantTold(t, s.do(encounter.Compel{Who: "Asha", Aspect: "thick fog", Accept: true}), "Thick Fog")
	same(t, s.look("Asha").FatePoints, 3)
	_ = s.refuses(encounter.Compel{Who: "Borin", Aspect: "Thick Fog"}, "none is left")
	_ = s.refuses(encounter.Compel{Who: "Borin", Aspect: "Thick Frog"}, `did you mean "Thick Fog"`)
}

func TestPlansAreTheTacticsOwnAndTellNothingOfTheDice(t *testing.T) {
	inEachSystem(t, func(t *testing.T, system string) {
		text := `{system: ` + system + `, combatants: [{name: Asha, side: red}, {name: Cole, side: red},
  {name: Borin, side: blue}, {name: Dag, side: blue, targets: random}, {name: Eli, side: blue}]}`
		script := `rules.tactic("Coward", "` + system + `", function(c) if c.name == "Eli" then return "flee" end end)`
		for seed := range dice.Seed(3) {
			o := annPlays(encounter.DiceRolled, "Asha")
			o.Seed = seed
			s := sitAlone(t, text, o, script)
			before, plans := string(must(s.Save())), map[string]string{}
			for who, plan := range s.Plans() {
				plans[who] = fmt.Sprint(plan)
			}
			same(t, plans, map[string]string{"Cole": "[attack Dag]", "Borin": "[attack Asha]", "Dag": "[attack]", "Eli": "[flee]"})
			same(t, string(must(s.Save())), before)
			if system != "majestic" {
				s.do(actionsOf("Cole"))
				same(t, len(s.Plans()["Cole"]), 0)
			}
			s.do(encounter.Assign{Who: "Asha"})
			s.finish()
			same(t, len(s.Plans()), 0)
		}
	})
}
