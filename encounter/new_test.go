package encounter_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func ExampleNew() {
	enc, err := encounter.New(fate.System, encounter.Party{Fate: []fate.Character{
		{Name: "Asha", Skills: fate.Skills{"Melee": fate.Good}, Weapons: []fate.Weapon{fate.Sword}},
		{Name: "Borin", Skills: fate.Skills{"Mellee": fate.Fair}, Weapons: []fate.Weapon{fate.Sword}},
	}}, encounter.Option{Name: "max_rounds", Value: "20"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(enc.Warnings())

	table, err := enc.NewTable(encounter.TableOptions{Seed: 7, Players: map[string]string{"Asha": "ann"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Waiting for", table.View().Waiting)
	// Output:
	// combatant 2 (Borin): warning: did you mean "Melee", not "Mellee"? As it is, the sword would be rolled at Mediocre
	// Waiting for [Asha]
}

func TestGoValuesKeepTheirOwnGearAndNumbers(t *testing.T) {
	fateSide := []fate.Character{{
		Name: "Asha", Side: "red", Skills: fate.Skills{"Melee": fate.Good}, Meta: json.RawMessage(`{"id":12345678901234567890,"text":"<no>: yes"}`),
		Weapons: []fate.Weapon{{Name: "bow", Bonus: 1, Skill: "Melee"}}, Armor: fate.Armor{Name: fate.Armors()[2].Name, Bonus: 1, Needs: fate.Great},
		Hidden: true, Unaware: true, AlertnessDifficulty: fate.Poor, Aspects: []string{"Tall, dark"}, Vars: map[string]rules.Value{"n": rules.Text("7")},
	}, {Name: "No", Side: "blue", Armor: fate.Armor{Name: "scale", Bonus: 2}}}
	majesticSide := []majestic.Character{
		{Name: "Jin", Side: "red", Fortitude: new(0), Constitution: 2, Weapons: []majestic.Weapon{{Name: "sword"}}, Armor: majestic.Armor{Name: "cloak"}},
		{Name: "Orc", Side: "blue", Armor: majestic.Armor{Name: majestic.Armors()[1].Name}, Shield: majestic.Shield{Bonus: 1}},
	}
	units := []mass.Unit{{Name: "Pikes", Side: "blue", Figures: 30, Combat: fate.Good, Morale: fate.Poor, Stress: new(0)}}
	loader := encounter.Loader{Options: []encounter.Option{{Name: "ladder", Value: "core"}}} // on which Good is +3
	for system, p := range map[string]encounter.Party{
		fate.System: {Fate: fateSide}, majestic.System: {Majestic: majesticSide}, mass.System: {Units: units, Fate: fateSide},
	} {
		var direct *rules.Fight
		switch system {
		case fate.System:
			direct = must(fate.NewFight(dice.Seeded(1), fate.Options{}, fateSide...)).Fight
		case majestic.System:
			direct = must(majestic.NewFight(dice.Seeded(1), majestic.Options{}, majesticSide...)).Fight
		default:
			direct = must(mass.NewFight(dice.Seeded(1), mass.Options{}, units, fateSide...)).Fight
		}
		made := must(must(loader.New(system, p)).NewTable(encounter.TableOptions{})).Fight()
		same(t, valuesIn(made), valuesIn(direct))
	}
}

// valuesIn returns the JSON of a fight's characters and units.
func valuesIn(f *rules.Fight) (all []string) {
	for _, c := range f.Combatants() {
		switch {
		case majestic.Of(c) != nil:
			all = append(all, tableJSON(majestic.Of(c).Character()))
		case fate.Of(c) != nil:
			all = append(all, tableJSON(fate.Of(c).Character()))
		default:
			all = append(all, tableJSON(mass.Of(c).Unit()))
		}
	}
	return all
}

func TestEveryExamplesPartyMakesAnEncounterOfTheSameValues(t *testing.T) {
	eachExampleAtATable(t, func(t *testing.T, enc *encounter.Encounter, seed dice.Seed) {
		if seed != 1 {
			return
		}
		table := must(enc.NewTable(encounter.TableOptions{Seed: seed}))
		must(table.Do(encounter.Step{}))
		must(table.Do(encounter.Step{}))
		party, loader := must(table.Party()), scripted
		for i := range party.Units {
			party.Units[i].FatePoints = 10 // more than a battle would refresh
		}
		loader.Rules = enc.Scripts()
		again := must(must(loader.New(enc.System(), party)).NewTable(encounter.TableOptions{}))
		same(t, tableJSON(must(again.Party())), tableJSON(party))
	})
}

func TestGoValuesGetTheWarningsOfTheirFile(t *testing.T) {
	messages := func(enc *encounter.Encounter, err error) (all []string) {
		for _, w := range must(enc, err).Warnings() {
			all = append(all, w.Message)
		}
		return all
	}
	got := messages(encounter.New(mass.System, encounter.Party{
		Units: []mass.Unit{{Name: "Pikes", Side: "red", Figures: 20}},
		Fate:  []fate.Character{{Name: "Asha", Side: "Red", AlertnessDifficulty: fate.Good}},
	}))
	want := messages(parse(`{system: mass, units: [{name: Pikes, side: red, figures: 20}],
combatants: [{name: Asha, side: Red, alertness_difficulty: Good}]}`))
	same(t, len(want), 3) // no aspect, a difficulty that does not count, and one side
	for _, message := range want {
		if !slices.Contains(got, message) {
			t.Errorf("%q is not among %q", message, got)
		}
	}
	same(t, len(got), len(want))
}

func TestWhatIsWrongWithGoValuesIsNamed(t *testing.T) {
	two := []fate.Character{{Name: "A"}, {Name: "B"}}
	for _, c := range []struct {
		system string
		party  encounter.Party
		option []encounter.Option
		want   string
	}{
		{"fat", encounter.Party{Fate: two}, nil, `encounter: unknown system "fat"`},
		{"", encounter.Party{Fate: two}, nil, `encounter: `},
		{"fate", encounter.Party{}, nil, `encounter: a fate encounter needs "combatants"`},
		{"majestic", encounter.Party{Fate: two}, nil, "combatant 1 (A): a majestic encounter has no Fate characters"},
		{"mass", encounter.Party{Majestic: []majestic.Character{{Name: "A"}}}, nil, "has no Majestic characters"},
		{"fate", encounter.Party{Fate: two, Units: []mass.Unit{{Name: "U", Figures: 10}}}, nil, `has no "units"`},
		{"mass", encounter.Party{Units: []mass.Unit{{Name: "U"}}}, nil, "unit 1 (U): "},
		{"fate", encounter.Party{Fate: []fate.Character{{Name: "A"}, {Name: "A"}}}, nil, `combatant 2 (A): the name "A" is taken`},
		{"fate", encounter.Party{Fate: []fate.Character{{Name: "A", Powers: []string{"Zap"}}}}, nil, `"Zap"`},
		{"fate", encounter.Party{Fate: []fate.Character{{Name: "A", Meta: json.RawMessage("{")}}}, nil, "not valid JSON"},
		{"fate", encounter.Party{Fate: []fate.Character{{Name: "A", At: &rules.Point{}}, {Name: "B"}}}, nil, "combatant 2 (B): B has no place"},
		{"fate", encounter.Party{Fate: two}, []encounter.Option{{Name: "ties", Value: "mis"}}, "ties=mis: "},
	} {
		_, err := encounter.New(c.system, c.party, c.option...)
		if problems, ok := errors.AsType[encounter.Problems](err); !ok || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestOptionsChangeAnEncounterOfGoValues(t *testing.T) {
	party := encounter.Party{Fate: []fate.Character{{Name: "A"}, {Name: "B"}}}
	fight := fightOf(encounter.New(fate.System, party, encounter.Option{Name: "max_rounds", Value: "1"}, encounter.Option{Name: "B.count", Value: "2"}))
	must(fight.Play())
	same(t, []int{fight.Round(), len(fight.Combatants())}, []int{1, 3})
}
