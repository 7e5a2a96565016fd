package encounter_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func TestAnEntryMayStartWithEffects(t *testing.T) {
	same(t, asha(`effects: [{name: cursed, amount: -1, until: removed}, {name: mark, on: []},
		{name: keen, amount: 2, on: attack, skill: Melee, weapon: sword, foe: Borin, rounds: 3}]`).Effects(), []rules.Effect{
		{Name: "cursed", Amount: -1, Until: rules.UntilRemoved},
		{Name: "keen", Amount: 2, On: rules.Only(rules.Attack), Skill: "Melee", Weapon: "sword", Foe: "Borin", Until: rules.Rounds, Rounds: 3},
		{Name: "mark", On: rules.Only()},
	})
	for effects, want := range map[string]string{
		"cursed":                               "expected an effect, such as",
		"{amount: 1}":                          `an effect needs "name"`,
		"{name: a, amont: 1}":                  `did you mean "amount"`,
		"{name: a, on: atack}":                 `did you mean "attack"`,
		"{name: a, until: remved}":             `did you mean "removed"`,
		"{name: a, until: removed, rounds: 2}": "cannot last both",
		"[{name: a}, {name: A, amount: 1}]":    "given twice",
	} {
		_, err := parse(versus("effects: " + effects))
		wantProblems(t, err, "e.yaml:3 "+want)
	}
}

func TestTheJSONOfOneOfAPartyIsAnEntry(t *testing.T) {
	const keys = `name: Asha, side: red, aspects: [Bold], fate_points: 3, effects: [{name: mark, on: [], until: removed},
		{name: cursed, amount: -1, on: [attack, test], skill: Melee, foe: Gone, until: removed}]`
	for system, c := range map[string]struct{ list, own, foe string }{
		"fate":     {"combatants", "weapons: [sword, arrow], armor: chain mail, shield: true, wounds: {Hurt: 1}", "{name: Foe}"},
		"majestic": {"combatants", "weapons: [sword, bow], armor: mail, shield: large, wounds: {Hurt: 1}", "{name: Foe}"},
		"mass":     {"units", "figures: 20, morale: Good, consequences: {force: 1}", "{name: Foe, figures: 10}"},
	} {
		t.Run(system, func(t *testing.T) {
			file := func(entries string) string { return "{system: " + system + ", " + c.list + ": [" + entries + "]}" }
			want := tableJSON(must(sit(t, file("{"+keys+", "+c.own+"}, "+c.foe), encounter.TableOptions{}).Party("red")))
			var lists map[string][]json.RawMessage
			if err := json.Unmarshal([]byte(want), &lists); err != nil || len(lists) != 1 {
				t.Fatal(want, err)
			}
			for _, list := range lists {
				fromFile, joined := sit(t, file(string(list[0])+", "+c.foe), encounter.TableOptions{}), sit(t, file(c.foe), encounter.TableOptions{})
				joined.do(encounter.Join{Entry: list[0], Unit: system == "mass"})
				for _, s := range []*sitting{fromFile, joined, joined.reopened()} {
					same(t, tableJSON(must(s.Party("red"))), want)
					got := s.look("Asha")
					same(t, []int{len(got.Effects), len(got.Aspects), got.FatePoints}, []int{2, 1, 3})
				}
			}
		})
	}
}

func TestRestStopsBleedingAndEndsAllButLastingEffects(t *testing.T) {
	const keys = `name: Asha, effects: [{name: bleeding, until: removed}, {name: cursed, amount: -1, until: removed},
		{name: dazed, amount: -2}, {name: slow, amount: -1, rounds: 2}]`
	for _, text := range []string{
		"{system: fate, combatants: [{" + keys + "}, {name: Foe}]}",
		"{system: mass, combatants: [{" + keys + "}], units: [{name: Foe, figures: 10}]}",
		"{system: mass, units: [{" + keys + ", figures: 10}, {name: Foe, figures: 10}]}",
	} {
		s := sit(t, text, encounter.TableOptions{})
		s.do(encounter.Rest{})
		same(t, s.look("Asha").Effects, []rules.Effect{{Name: "cursed", Amount: -1, Until: rules.UntilRemoved}})
		same(t, s.look("Asha").Bleeding, 0)
	}
}
