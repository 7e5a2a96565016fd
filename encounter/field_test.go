package encounter_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// onField has Asha at 0 and Borin 100 ft away, in each system.
var onField = map[string]string{
	"fate": `{system: fate, combatants: [{name: Asha, side: red, at: 0, speed: 40, weapon: {name: sword, reach: 15}},
		{name: Borin, side: blue, at: [100, 20], weapon: {name: arrow, range: 60}}]}`,
	"majestic": `{system: majestic, combatants: [{name: Asha, side: red, at: 0, speed: 40, weapon: {name: sword, reach: 15}},
		{name: Borin, side: blue, at: [100, 20], weapon: {name: dart, damage: 1, missile: true, range: 60}}]}`,
	"mass": `{system: mass, units: [{name: Asha, side: red, figures: 10, at: 0, speed: 40, reach: 15},
		{name: Borin, side: blue, figures: 10, at: [100, 20], range: 60}]}`,
}

func onEachField(t *testing.T, test func(t *testing.T, text string), but ...string) {
	for system, text := range onField {
		if !slices.Contains(but, system) {
			t.Run(system, func(t *testing.T) { test(t, text) })
		}
	}
}

func places(f *rules.Fight) string {
	var all []string
	for _, c := range f.Combatants() {
		all = append(all, c.Name()+" "+c.At().String())
	}
	return strings.Join(all, "; ")
}

func TestEverySystemReadsPlaceSpeedReachAndRange(t *testing.T) {
	onEachField(t, func(t *testing.T, text string) {
		s := sit(t, text, encounter.TableOptions{})
		for _, f := range []*rules.Fight{s.Fight(), s.reopened().Fight()} {
			asha, borin := f.Combatants()[0], f.Combatants()[1]
			same(t, places(f), "Asha 0,0; Borin 100,20")
			same(t, []int{asha.Speed(), asha.Reach(), borin.Speed(), borin.Reach()}, []int{40, 15, 30, 60})
		}
	}, "majestic")
	party := must(sit(t, onField["majestic"], encounter.TableOptions{}).reopened().Party()).Majestic
	same(t, []int{*party[0].Speed, party[0].Weapons[0].Reach, party[1].Weapons[0].Range}, []int{40, 15, 60})
}

func TestAPlaceIsReadAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"30": "30,0", "[30, 40]": "30,40", "30,40": "30,40", "30, 40": "30,40", `"30,40"`: "30,40", "(30, -40)": "30,-40",
		"−30": "-30,0", "[30.0, +40]": "30,40", "5,100": "5,100", "[-1000000, 1000000]": "-1000000,1000000",
	} {
		same(t, places(fightOf(parse("system: fate\ncombatants:\n- name: Asha\n  at: "+typed))), "Asha "+want)
	}
}

func TestWhatIsNoDistanceIsRefusedWithItsLine(t *testing.T) {
	for keys, want := range map[string]string{
		"at: 1e18": "whole number", "at: [0, 1000000000000000000]": "whole number", "at: 1000001": "whole number",
		"at: 2.5": "whole number", "at: 0,2.5": "whole number", "at: 1,000": "write 1000, or [1, 000]",
		"at: [1]": "a place", "at: [1, 2, 3]": "a place", "at: north": "a place", "at: {x: 1}": "a place", "at: 30,": "a place",
		"speed: -5": "from 0 to", "speed: 7.5": "from 0 to", "reach: 10": "that of its weapon",
		"weapon: {name: sword, reach: 0}": "from 1 to", "weapon: {name: arrow, range: -1}": "from 1 to",
		"weapon: {name: sword, range: 30}": `needs "ranged: true"`, "weapon: {name: arrow, reach: 30}": `no "reach"`,
	} {
		t.Run(keys, func(t *testing.T) {
			_, err := parse("system: fate\ncombatants:\n- name: Asha\n  " + keys)
			wantProblems(t, err, "e.yaml:4 "+want)
		})
	}
	_, err := parse("system: mass\nunits:\n- {name: Bows, figures: 10,\n   range: 0}")
	wantProblems(t, err, "e.yaml:4 from 1 to")
	_, err = parse("system: fate\ncombatants:\n- {name: Asha, at: 30,40}")
	wantProblems(t, err, "e.yaml:3 text that holds a comma in quotes")
}

func TestIfOnlySomeHavePlacesTheErrorIsAtOneWhoLacksIt(t *testing.T) {
	_, err := parse("system: fate\ncombatants:\n- {name: Asha}\n- {name: Guard, count: 3, at: 5}")
	wantProblems(t, err, "e.yaml:3 Asha has no place, but Guard 1 has one")
	_, err = parse("system: mass\ncombatants:\n- {name: Asha}\nunits:\n- {name: Pikes, figures: 10, aspects: Drilled, at: 5}")
	wantProblems(t, err, "e.yaml:3 Asha has no place, but Pikes has one")
}

func TestAPlaceHoldsForAllOfACountOrAFileUnlessOneIsSet(t *testing.T) {
	files := fstest.MapFS{
		"e.yaml":     {Data: []byte("{system: fate, combatants: [{from: party.yaml, at: [0, 5]}, {name: Guard, count: 2, at: 60}]}")},
		"party.yaml": {Data: []byte("[{name: Asha}, {name: Cara, at: 99}]")},
	}
	same(t, places(fightOf(encounter.Load(files, "e.yaml"))), "Asha 0,5; Cara 0,5; Guard 1 60,0; Guard 2 60,0")
	set := encounter.Loader{Options: []encounter.Option{{Name: "Guard.at", Value: "30,40"}, {Name: "Guard 2.at", Value: "[1, 2]"}}}
	same(t, places(fightOf(set.Load(files, "e.yaml"))), "Asha 0,5; Cara 0,5; Guard 1 30,40; Guard 2 1,2")
}

func TestTheOptionFlankingSaysWhetherTwoFoesFlank(t *testing.T) {
	const text = `{system: fate, combatants: [{name: Asha, at: 0}, {name: Guard, count: 2, at: 5}]}`
	for value, flanked := range map[string]bool{"auto": true, "gm": false} {
		set := encounter.Loader{Options: []encounter.Option{{Name: "flanking", Value: value}}}
		s := &sitting{t: t, Table: must(must(set.Parse("e.yaml", []byte(text))).NewTable(encounter.TableOptions{}))}
		same(t, len(s.reopened().look("Asha").Situations) == 1, flanked)
	}
	wantProblems(t, must(parse(`{system: fate, options: {flanking: gm}, combatants: [{name: A}, {name: B}]}`)).Warnings(), "e.yaml:1 only on a field")
}

func TestOneWhoJoinsHasAPlaceOnlyOnAField(t *testing.T) {
	placed, unplaced := encounter.Join{Entry: json.RawMessage(`{"name":"Cara","at":[5,-5]}`)}, encounter.Join{Entry: json.RawMessage(`{"name":"Cara"}`)}
	onEachField(t, func(t *testing.T, text string) {
		s := sit(t, text, encounter.TableOptions{})
		_ = s.refuses(unplaced, "Cara has no place")
		s.do(placed)
		same(t, places(s.reopened().Fight()), "Asha 0,0; Borin 100,20; Cara 5,-5")
	})
	_ = sit(t, tableFate, encounter.TableOptions{}).refuses(placed, "the fight has no field")
}

func TestUndoAndSavesKeepPlaces(t *testing.T) {
	onEachField(t, func(t *testing.T, text string) {
		s := sit(t, text, encounter.TableOptions{Seed: 1})
		s.do(encounter.Place{Who: "Asha", At: rules.Point{X: -50, Y: 7}})
		s = s.reopened()
		same(t, places(s.Fight()), "Asha -50,7; Borin 100,20")
		s.do(encounter.Undo{})
		same(t, places(s.Fight()), "Asha 0,0; Borin 100,20")
		s.do(encounter.Redo{}, encounter.Step{})
		same(t, tableJSON(s.reopened().finish()), tableJSON(s.finish()))
	})
}

func TestASummonedNewcomerKeepsItsPlaceAcrossASave(t *testing.T) {
	pack := []rules.Rule{{Name: "Pack", SceneEnd: func(f *rules.Fight) error { return summon(f, "Wolf", "blue") }}}
	var loader encounter.Loader
	loader.Fate.Rules, loader.Majestic.Rules, loader.Mass.Rules = pack, pack, pack
	onEachField(t, func(t *testing.T, text string) {
		s := &sitting{t: t, loader: loader, Table: must(must(loader.Parse("e.yaml", []byte(text))).NewTable(encounter.TableOptions{}))}
		s.do(encounter.Place{Who: "Borin", At: rules.Point{X: 70}}, encounter.EndScene{}, encounter.Place{Who: "Borin", At: rules.Point{X: 80}})
		s = s.reopened()
		same(t, places(s.Fight()), "Asha 0,0; Borin 80,0; Wolf 70,0")
		s.do(encounter.Undo{}, encounter.Undo{})
		same(t, places(s.Fight()), "Asha 0,0; Borin 70,0")
		s.do(encounter.Redo{})
		same(t, places(s.Fight()), "Asha 0,0; Borin 70,0; Wolf 70,0")
	}, "majestic")
}

func TestOddsTrialsAndHintsSeeWhereTheGMHasPutSomeone(t *testing.T) {
	// Neither can move. Asha's arrow always takes Borin out, if it carries.
	s := sit(t, `{system: fate, options: {max_rounds: 1}, combatants: [
		{name: Asha, side: red, at: 0, speed: 0, skills: {Archery: 20}, weapon: {name: arrow, range: 60}},
		{name: Borin, side: blue, at: 500, speed: 0}]}`, annPlays(encounter.DiceRolled, "Asha"))
	chances := func() string {
		odds, trials := must(s.Odds(t.Context(), encounter.OddsOptions{})), must(s.Simulate(t.Context(), encounter.SimOptions{Trials: 50}))
		best := must(s.Hint(t.Context(), "Asha", encounter.HintOptions{})).Choices[0]
		return fmt.Sprintf("%.2f %.2f %.2f", odds.Win["red"], trials.Win["red"], best.Win)
	}
	same(t, chances(), "0.00 0.00 0.00")
	s.do(encounter.Place{Who: "Borin", At: rules.Point{X: 60}})
	same(t, chances(), "1.00 1.00 1.00")
}

func TestAPartyIsPlacedByTheEncounter(t *testing.T) {
	far := &rules.Point{X: 7, Y: 7}
	party := encounter.Party{Fate: []fate.Character{{Name: "Asha", At: far}, {Name: "Cara", Side: "BLUE"}, {Name: "Dov", At: far}}}
	same(t, places(seated(t, onField["fate"], party).reopened().Fight()), "Asha 0,0; Borin 100,20; Cara 100,20; Dov 7,7")
	same(t, seated(t, tableFate, party).Fight().HasField(), false)
	_, err := must(parse(onField["fate"])).With(encounter.Party{Fate: []fate.Character{{Name: "Eli", Side: "green"}}})
	same(t, strings.Contains(fmt.Sprint(err), "Eli has no place on the field"), true)
}

func TestAPartyKeepsItsSpeedAndReachAndReadsBackAsEntries(t *testing.T) {
	onEachField(t, func(t *testing.T, text string) {
		s := sit(t, text, encounter.TableOptions{})
		s.do(encounter.Place{Who: "Asha", At: rules.Point{X: 9}})
		party := must(s.Party())
		same(t, strings.Contains(tableJSON(party), `"at"`), false)
		same(t, places(seated(t, text, party).Fight()), "Asha 0,0; Borin 100,20")

		var lists map[string]json.RawMessage
		same(t, json.Unmarshal([]byte(tableJSON(party)), &lists), nil)
		system := s.View().System
		file := fmt.Sprintf(`{"system": %q, "combatants": %s}`, system, lists[system])
		if system == "mass" {
			file = fmt.Sprintf(`{"system": "mass", "units": %s}`, lists["units"])
		}
		all := fightOf(parse(file)).Combatants()
		same(t, []int{all[0].Speed(), all[0].Reach(), all[1].Reach()}, []int{40, 15, 60})
	}, "majestic")
}

func TestACommandsPlaceIsANumberOrTwo(t *testing.T) {
	place := func(at string) (encounter.Command, error) {
		return encounter.UnmarshalCommand([]byte(`{"type":"place","who":"Asha","at":` + at + `}`))
	}
	same[encounter.Command](t, must(place("[30.0, -4e1]")), encounter.Place{Who: "Asha", At: rules.Point{X: 30, Y: -40}})
	same[encounter.Command](t, must(place("30")), encounter.Place{Who: "Asha", At: rules.Point{X: 30}})
	for _, at := range []string{"1e18", "[0, 1e18]", "2.5", "[1]", "[1, 2, 3]", "[1, null]", "[[1], 2]", `"30,40"`, `{"x": 1}`, "null", "true"} {
		if _, err := place(at); !strings.HasPrefix(fmt.Sprint(err), `place: "at" `) {
			t.Errorf("%s: got %v", at, err)
		}
	}
}

func TestTheOddsOfOneAttackNeedItToReachFromWhereTheTwoStand(t *testing.T) {
	onEachField(t, func(t *testing.T, text string) {
		fight := fightOf(parse(text))
		borin := must(fight.Combatant("Borin"))
		for feet, want := range map[int]string{15: "<nil>", 21: "Borin is 21 ft away, beyond a reach of 15 ft"} {
			if err := borin.Place(rules.Point{X: feet}); err != nil {
				t.Fatal(err)
			}
			if _, err := encounter.AttackOdds(t.Context(), fight, "Asha", "Borin"); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("at %d ft the error is %v, want %s", feet, err, want)
			}
		}
	})
}
