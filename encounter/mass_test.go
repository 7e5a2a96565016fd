package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// battle is an encounter whose line 3 holds these keys of a unit's.
func battle(keys string) string {
	if !strings.Contains(keys, "aspects") {
		keys = "aspects: [Drilled], " + keys
	}
	return "system: mass\nunits:\n- {name: Pikes, " + keys + "}\n- {name: Raiders, figures: 10, aspects: [Wild]}\n"
}

func TestEachMassOptionFightsAsItDoesInGo(t *testing.T) {
	// The units act first, wherever the file lists them.
	const lists = `
combatants: [{name: Jin, side: RED, skills: {Melee: Superb}, weapon: sword, armor: leather}]
units:
  - {name: Pikes, side: red, figures: 39, combat: Fair, morale: Mediocre, stress: 0, aspects: Drilled, situations: pit}
  - {name: Trolls, figures: 9, size: 5, combat: 2, consequences: {force: 1, combat: 2}, fate_points: 3, aspects: [Huge]}`
	for text, options := range map[string]mass.Options{
		"break_after: off": {},
		"break_after: 4":   {BreakAfter: 4},
		"morale: strict":   {Morale: mass.MoraleStrict},
		"tactics: bold":    {Tactics: rules.TacticsBold},
		"max_rounds: 2":    {MaxRounds: 2},
	} {
		t.Run(text, func(t *testing.T) {
			want := must(mass.NewFight(dice.Seeded(1), options, []mass.Unit{
				{Name: "Pikes", Side: "red", Figures: 39, Combat: 1, Morale: -1, Stress: new(0), Aspects: []string{"Drilled"}, Situations: []string{"pit"}},
				{Name: "Trolls", Figures: 9, Size: 5, Combat: 2, Consequences: mass.Consequences{Force: 1, Combat: 2}, FatePoints: 3, Aspects: []string{"Huge"}},
			}, fate.Character{Name: "Jin", Side: "red", Skills: fate.Skills{"Melee": 4}, Weapons: []fate.Weapon{fate.Sword}, Armor: fate.Leather}))
			sameFight(t, fightOf(parse("system: mass\noptions: {"+text+"}"+lists)), want.Fight)
		})
	}
}

func TestFaultsOfABattle(t *testing.T) {
	hero := func(keys string) string { return battle("figures: 10") + "combatants: [{" + keys + "}]" }
	for text, want := range map[string]string{
		battle(""):                                            `e.yaml:3 a unit needs "figures"`,
		battle("figurs: 10"):                                  `e.yaml:3 did you mean "figures"?`,
		battle("figures: 0"):                                  "e.yaml:3 from 1",
		battle("figures: 10, size: 0"):                        "e.yaml:3 from 1",
		battle("figures: 10, force: 2"):                       "e.yaml:3 each 10 make 1",
		battle("figures: 10, combat: Grate"):                  "e.yaml:3 Great",
		battle("figures: 10, stress: 1e18"):                   "e.yaml:3 from 0 to 64",
		battle("figures: 10, weapon: sword"):                  `e.yaml:3 a unit has no "weapon"`,
		battle("figures: 10, consequences: 2"):                "e.yaml:3 {force: 1",
		battle("figures: 10, consequences: {force: 2}"):       "e.yaml:3 0 to 1 consequences",
		battle("figures: 10") + "options: {ties: hit}":        `e.yaml:5 unknown key "ties"`,
		hero("name: Jin, figures: 10"):                        "e.yaml:5 that key is for a unit",
		hero("name: Jin, shield: true"):                       "e.yaml:5 full defense",
		hero("name: Pikes"):                                   "e.yaml:5 is taken",
		"system: mass\ncombatants: [{name: Jin}]":             `e.yaml:1 needs "units"`,
		majesticVersus("") + "units: [{name: A, figures: 1}]": `e.yaml:5 "system: mass"`,
	} {
		t.Run(want, func(t *testing.T) {
			_, err := parse(text)
			wantProblems(t, err, want)
		})
	}
}

func TestWarningsOfABattle(t *testing.T) {
	wantProblems(t, must(parse(battle("figures: 10, aspects: [Drilled], fate_points: 1"))).Warnings(), "e.yaml:3 will have 2")
	wantProblems(t, must(parse(battle("figures: 10, morale: Terrible, consequences: {morale: 1}")+"- {name: Levy, figures: 1}")).Warnings(),
		"e.yaml:3 broken before the battle", "e.yaml:5 Levy has no aspect")
}

func TestFromTakesTheListThatItStandsIn(t *testing.T) {
	fsys := folder(
		"e.yaml", "system: mass\nunits: [{from: army.yaml}]\ncombatants: [{from: party.yaml}, {from: army.yaml}]",
		"army.yaml", "system: mass\ncombatants: [{name: Captain}]\nunits: [{name: Pikes, figures: 10, count: 2}]",
		"party.yaml", "system: fate\ncombatants: [{name: Jin, weapon: pike}]",
		"wrong.yaml", "system: mass\nunits: [{from: party.yaml}]")
	loader := encounter.Loader{Mass: mass.House{Weapons: []fate.Weapon{{Name: "pike", Skill: "Melee", Bonus: 3}}}}
	var got []string
	for _, c := range fightOf(loader.Load(fsys, "e.yaml")).Combatants() {
		got = append(got, c.Name())
	}
	same(t, got, []string{"Pikes 1", "Pikes 2", "Jin", "Captain"})

	_, err := loader.Load(fsys, "wrong.yaml")
	wantProblems(t, err, "party.yaml:1 are for fate")
}
