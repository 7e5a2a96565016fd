package encounter_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

const partyKeys = `side: red, resources: {Essence: 3}, tags: [sworn], vars: {oath: 0}, meta: {token: "<7>"}`

func seated(t *testing.T, text string, p encounter.Party) *sitting {
	return &sitting{t: t, Table: must(must(must(parse(text)).With(p)).NewTable(encounter.TableOptions{}))}
}

func TestAPartyComesOutOfATableAsItWentIn(t *testing.T) {
	const hero = `{name: Asha, ` + partyKeys + `, weapons: [sword, {name: sling, bonus: 1, ranged: true}], armor: leather,
		skills: {Melee: Good, Dodge: 0}, aspects: [Bold], fate_points: 2, track: {Hurt: 5}}`
	for system, c := range map[string]struct{ ours, foe string }{
		"fate": {"combatants: [" + hero + ", %]", "{name: Foe}"},
		"majestic": {`options: {penalties: cumulative}, combatants: [{name: Asha, ` + partyKeys + `, constitution: 2, fortitude: 0,
			weapons: [{name: sword, dents: 1}, dagger], armor: mail, shield: large}, %]`, "{name: Foe}"},
		"mass": {"combatants: [" + hero + "], units: [{name: Pikes, " + partyKeys + `, figures: 30, morale: Good, stress: 0,
			aspects: [Drilled], consequences: {force: 1}}, %]`, "{name: Foe, figures: 10}"},
	} {
		t.Run(system, func(t *testing.T) {
			text := "{system: " + system + ", " + strings.Replace(c.ours, "%", c.foe, 1) + "}"
			first := sit(t, text, encounter.TableOptions{})
			first.do(encounter.Wound{Who: "Asha", Wound: "Hurt"}, encounter.SetResource{Who: "Asha", Name: "Essence", Amount: 1})
			first.do(encounter.SetEffect{Who: "Asha", Name: "Grudge", Amount: 1, Foe: "Foe", Until: rules.UntilRemoved})
			out := must(first.Party("RED"))
			var kept encounter.Party
			if err := json.Unmarshal(must(json.Marshal(out)), &kept); err != nil {
				t.Fatal(err)
			}
			foesOnly := "{system: " + system + ", " + map[bool]string{true: "units", false: "combatants"}[system == "mass"] + ": [" + c.foe + "]}"
			for _, next := range []string{text, foesOnly, strings.Replace(foesOnly, "Foe", "Stranger", 1)} {
				for _, party := range []encounter.Party{out, kept} {
					second := seated(t, next, party)
					same(t, tableJSON(must(second.Party("red"))), tableJSON(out))
					same(t, tableJSON(must(second.reopened().Party("red"))), tableJSON(out))
					asha := second.look("Asha")
					same(t, asha.Penalty, -1)
					same(t, slices.Contains(asha.Effects, rules.Effect{Name: "Grudge", Amount: 1, Foe: "Foe", Until: rules.UntilRemoved}), true)
					same(t, asha.Resources["Essence"], 1)
					same(t, asha.Track, first.look("Asha").Track)
				}
			}
			again := seated(t, text, out)
			same(t, string(again.look("Asha").Meta), `{"token":"\u003c7\u003e"}`)
			same(t, tableJSON(again.View().Combatants), tableJSON(first.View().Combatants))
			same(t, tableJSON(again.finish()), tableJSON(first.finish()))
		})
	}
}

func TestTheFileSetsTheSceneForOneWhoTakesAPlaceInIt(t *testing.T) {
	s := seated(t, `{system: fate, combatants: [{name: Asha, side: Guests, situations: [pit], unaware: true, alertness_difficulty: Good},
		{name: Cara}, {name: Borin, side: blue}]}`,
		encounter.Party{Fate: []fate.Character{{Name: "Dov", Side: "BLUE"}, {Name: "Cara", Side: "red"}, {Name: "Asha", Side: "red", FatePoints: 4}}})
	var order []string
	for _, c := range s.View().Combatants {
		order = append(order, c.Name+" "+c.Side)
	}
	same(t, order, []string{"Asha Guests", "Cara red", "Borin blue", "Dov blue"})
	asha := s.look("Asha")
	same(t, asha.FatePoints, 4)
	same(t, must(s.Fight().Combatant("Asha")).HasSituation("pit"), true)
	same(t, asha.Effects[0].Name, "unaware")

	s = seated(t, `{system: majestic, combatants: [{name: Jin, surprised: true}, {name: Orc}]}`,
		encounter.Party{Majestic: []majestic.Character{{Name: "Jin"}}})
	same(t, s.look("Jin").Effects[0].Name, "surprised")
}

func TestAPartysUnitsComeBeforeTheFilesHeroes(t *testing.T) {
	s := seated(t, `{system: mass, units: [{name: Trolls, figures: 10}], combatants: [{name: Chief}]}`,
		encounter.Party{Units: []mass.Unit{{Name: "Pikes", Figures: 10}}})
	same(t, s.View().Combatants[1].Name, "Pikes")
}

func TestWithChangesNeitherThePartyNorTheEncounterAndSharesNothing(t *testing.T) {
	alone := must(parse(`{system: fate, combatants: [{name: Borin}]}`))
	party := encounter.Party{Fate: []fate.Character{{Name: "Asha", Side: "BORIN's foes", Skills: fate.Skills{"Melee": fate.Good}}}}
	enc := must(alone.With(party))
	party.Fate[0].Skills["Melee"] = fate.Poor
	s := sitting{t: t, Table: must(enc.NewTable(encounter.TableOptions{}))}
	same(t, s.look("Asha").Skills, []rules.Part{{Name: "Melee", Amount: int(fate.Good)}})
	same(t, len(fightOf(enc, nil).Combatants()), 2)
	same(t, len(fightOf(alone, nil).Combatants()), 1)
	wantProblems(t, alone.Warnings(), "e.yaml:1 nobody to fight")
	same(t, enc.Warnings(), nil)
}

func TestAPartyKeepsAPowerThroughAFightThatLacksIt(t *testing.T) {
	enc := must(must(parse(tableFate)).With(encounter.Party{Fate: []fate.Character{{Name: "Asha", Powers: []string{"Ember Dart"}}}}))
	same(t, strings.Contains(enc.Warnings().Error(), `"Ember Dart" is not among the rules that are on`), true)
	same(t, must(must(enc.NewTable(encounter.TableOptions{})).Party("red")).Fate[0].Powers, []string{"Ember Dart"})
}

func TestPartyHoldsThoseNowOnASideOrEveryone(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{})
	if _, err := s.Party("rde"); err == nil || !strings.Contains(err.Error(), `unknown side "rde"`) {
		t.Error(err)
	}
	same(t, len(must(s.Party()).Fate), 2)
	s.do(encounter.SetSide{Who: "Borin", Side: "red"}, encounter.Leave{Who: "Asha"})
	same(t, len(must(s.Party("red")).Fate), 2)
}

func TestAPartyThatDoesNotFitIsRefused(t *testing.T) {
	for want, party := range map[string]encounter.Party{
		"not of a kind that a fate fight has": {Majestic: []majestic.Character{{Name: "Jin"}}},
		"already has that name":               {Fate: []fate.Character{{Name: "Asha"}, {Name: "Asha"}}},
		"the name is empty":                   {Fate: []fate.Character{{}}},
		"meta is not valid JSON":              {Fate: []fate.Character{{Name: "Jin", Meta: []byte("{")}}},
		`Jin: unknown situation "pti"`:        {Fate: []fate.Character{{Name: "Jin", Situations: []string{"pti"}}}},
	} {
		if _, err := must(parse(tableFate)).With(party); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPartysSidesAreSpelledAndChosenAsAFilesAre(t *testing.T) {
	for _, c := range []struct {
		file  string
		party []fate.Character
		want  []string
	}{
		{"{name: Elf}", []fate.Character{{Name: "Al", Side: "Heroes"}, {Name: "Bo", Side: "heroes"}}, []string{"Elf", "Heroes", "Heroes"}},
		{"{name: Elf}", []fate.Character{{Name: "Al"}, {Name: "Bo", Side: "AL"}}, []string{"Elf", "Al", "Al"}},
		{"{name: Elf}", []fate.Character{{Name: "Bo", Side: "AL"}, {Name: "Al"}}, []string{"Elf", "AL", "AL"}},
		{"{name: Rook, side: Rook}", []fate.Character{{Name: "Rook", Side: "heroes"}}, []string{"Rook"}},
		{"{name: Rook}", []fate.Character{{Name: "Rook", Side: "heroes"}}, []string{"heroes"}},
		{"{name: Guard, count: 2}", []fate.Character{{Name: "Guard 1", Side: "heroes"}}, []string{"heroes", "Guard"}},
		{"{name: Guard, count: 2}", []fate.Character{{Name: "Guard 1"}}, []string{"Guard", "Guard"}},
	} {
		party := encounter.Party{Fate: c.party}
		once := must(must(parse("{system: fate, combatants: [" + c.file + "]}")).With(party))
		for _, enc := range []*encounter.Encounter{once, must(once.With(party))} {
			var sides []string
			for _, each := range fightOf(enc, nil).Combatants() {
				sides = append(sides, each.Side())
			}
			same(t, sides, c.want)
		}
	}
}
