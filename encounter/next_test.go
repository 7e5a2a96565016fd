package encounter_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

const (
	roadside = `{system: fate, combatants: [
		{name: Jin, side: travelers, shield: true, fate_points: 3, resources: {Essence: 4}},
		{name: Porter, side: travelers, count: 2}, {name: Thug, side: bandits, count: 2}]}`
	innyard = `{system: fate, combatants: [{name: Wolf}]}`
)

func folderOf(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

func castOf(table *encounter.Table) (all []string) {
	for _, c := range table.View().Combatants {
		all = append(all, c.Name)
	}
	return all
}

// bringing returns a table of those whom the keys of an entry bring from a file.
func bringing(data, keys string) (*encounter.Table, error) {
	e, err := scripted.Load(folderOf("e.yaml", `{system: fate, combatants: [{from: other, `+keys+`}]}`, "other", data), "e.yaml")
	if err != nil {
		return nil, err
	}
	return e.NewTable(encounter.TableOptions{})
}

func failsWith(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

// threeWays takes a side to a next encounter by Next, by a save and by both party files. next has
// a % at the end of each of its lists.
func threeWays(table *encounter.Table, next, side string, files fstest.MapFS) (all []*encounter.Table) {
	load := func(entry string) *encounter.Encounter {
		files["e.yaml"] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(next, "%", entry))}
		return must(scripted.Load(files, "e.yaml"))
	}
	all = append(all, must(table.Next(load(""), side)))
	for _, data := range [][]byte{must(table.Save()), must(table.PartyYAML(side)), must(table.PartyJSON(side))} {
		files["party"] = &fstest.MapFile{Data: data}
		all = append(all, must(load(", {from: party, only: "+side+"}").NewTable(encounter.TableOptions{})))
	}
	return all
}

func TestAWordStandsForASideACountOrOneCombatant(t *testing.T) {
	s := sit(t, roadside, encounter.TableOptions{})
	s.do(encounter.Leave{Who: "Porter 1"})
	for word, want := range map[string][]string{
		"Travelers": {"Jin", "Porter 2"}, "thug": {"Thug 1", "Thug 2"}, "jin": {"Jin"}, "Porter 1": {"Porter 1"}, "Thu": nil, "": nil,
	} {
		same(t, s.Group(word), want)
	}
}

func TestWoundsTreatmentAndRestGoToTheNextEncounterByEveryWay(t *testing.T) {
	s := sit(t, roadside, encounter.TableOptions{})
	s.do(encounter.Wound{Who: "Jin", Wound: "Injured"}, encounter.Treat{Who: "Jin"}, encounter.Rest{Periods: 1},
		encounter.Wound{Who: "Porter 1", Wound: "Injured"}, encounter.Wound{Who: "Porter 2", Wound: "Hurt"},
		encounter.SetFatePoints{Who: "Jin", Amount: 1}, encounter.SetResource{Who: "Jin", Name: "Essence", Amount: 0})
	for _, next := range []string{`{system: fate, combatants: [{name: Wolf}%]}`, `{system: mass, units: [], combatants: [{name: Wolf}%]}`} {
		for _, table := range threeWays(s.Table, next, "travelers", folderOf()) {
			n := &sitting{t: t, Table: table}
			same(t, castOf(table), []string{"Wolf", "Jin", "Porter 1", "Porter 2"})
			jin := n.fateCharacter("Jin")
			same(t, []int{jin.Wounds.Marked["Injured"], jin.Wounds.Progress, jin.FatePoints, jin.Resources["Essence"]}, []int{1, 1, 1, 0})
			same(t, jin.Shield, true)
			same(t, []int{n.look("Jin").Bleeding, n.look("Porter 1").Bleeding}, []int{0, 1})
			same(t, []int{s.look("Porter 2").Penalty, n.look("Porter 2").Penalty}, []int{-1, 0}) // Hurt hinders for a scene
		}
	}
}

func TestEveryWayToTheNextEncounterBringsTheSameParty(t *testing.T) {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue { // a check loads four encounters
		_ = checks.Value.Set("12")
		t.Cleanup(func() { _ = checks.Value.Set(checks.DefValue) })
	}
	const keys = `side: red, aspects: ["Proud, and \"poor\"", "No", "7"], fate_points: 2, resources: {essence: 2}, powers: [Dart],
		meta: {id: 12345678901234567890, Id: [null, "true", 1.5]}, vars: {"a: b": "#"}, hidden: true`
	const hero = `{name: "Åsa #1", ` + keys + `, skills: {Melee: Good, Sorcery: 1}, shield: true, track: {Hurt: 4},
		weapons: [sword, {name: knife, bonus: 0}, 2], armor: {name: leather, slots: {}, penalty: 0}}, {name: Guard, side: red, count: 2, armor: 2}`
	for system, c := range map[string]struct{ first, next string }{
		"fate": {`combatants: [` + hero + `, {name: Foe, side: blue, weapon: sword}]`, `combatants: [{name: Next}%]`},
		"majestic": {`combatants: [{name: Asha, ` + keys + `, strength: 2, fortitude: 0, weapons: [{name: sword, cutting: false}, dagger],
			armor: {name: mail, bonus: 0}, shield: large}, {name: Guard, side: red, armor: 2, shield: 1}, {name: Foe, side: blue, weapon: sword}]`,
			`combatants: [{name: Next}%]`},
		"mass": {`combatants: [` + hero + `], units: [{name: Pikes, side: red, figures: 30, morale: Good, aspects: [Drilled]},
			{name: Foe, side: blue, figures: 30, morale: Good}]`, `units: [{name: Host, figures: 10}%], combatants: [{name: Next}%]`},
	} {
		if system == "mass" {
			c.first = strings.Replace(c.first, "shield: true, ", "", 1)
		}
		files := folderOf("first.yaml", "{system: "+system+", rules: [house.lua], "+c.first+"}", "house.lua", machineRules)
		first := must(scripted.Load(files, "first.yaml"))
		t.Run(system, func(t *testing.T) {
			seeded.Check(t, func(t *rapid.T) {
				table := must(first.NewTable(encounter.TableOptions{Seed: dice.Seed(rapid.Uint32().Draw(t, "seed"))}))
				for range rapid.IntRange(3, 25).Draw(t, "commands") {
					d := commandDrawer{t, table, table.View()}
					switch c := drawOne(d, "kind", d.hand, d.hand, d.play)().(type) {
					case encounter.SetSide, encounter.Leave: // which could empty one of a battle's lists
					default:
						_, _ = table.Do(c) // some are refused
					}
				}
				house := rapid.SampledFrom([]string{"", "rules: [house.lua], "}).Draw(t, "rules")
				ways := threeWays(table, "{system: "+system+", "+house+c.next+"}", "red", files)
				for _, way := range ways[1:] {
					machineSame(t, "the view", machineJSON(t, way.View().Combatants), machineJSON(t, ways[0].View().Combatants))
					machineSame(t, "the party", machineJSON(t, must(way.Party())), machineJSON(t, must(ways[0].Party())))
				}
			})
		})
	}
}

func TestThePartyIsThePlayersSidesAndTheTableGoesAlong(t *testing.T) {
	o := annPlays(encounter.DicePlayers, "Jin")
	s := sit(t, roadside, o)
	s.do(encounter.Leave{Who: "Porter 1"}, encounter.Leave{Who: "Porter 2", How: rules.Escaped}, encounter.Always{Who: "Jin", Topic: "invoke", Choice: "pass"})
	before := string(must(s.Save()))
	n := &sitting{t: t, Table: must(s.Next(must(parse(innyard))))}
	same(t, string(must(s.Save())), before)
	same(t, castOf(n.Table), []string{"Wolf", "Jin", "Porter 2"})
	same(t, n.look("Jin").Player, "Ann")
	same(t, n.look("Jin").Always, map[string]string{"invoke": "pass"})
	same(t, n.View().Dice, encounter.DicePlayers)
	same(t, n.View().Revision > s.View().Revision, true)
	same(t, castOf(must(s.Next(must(parse(innyard)), "Porter 1", "thug"))), []string{"Wolf", "Porter 1", "Thug 1", "Thug 2"})
}

func TestNextSaysWhyThePartyCannotGo(t *testing.T) {
	s, inn := sit(t, roadside, encounter.TableOptions{Dice: encounter.DiceReal}), must(parse(innyard))
	_, err := s.Next(inn)
	failsWith(t, err, "the sides are travelers and bandits")
	_, err = s.Next(inn, "travelerz")
	failsWith(t, err, `did you mean "travelers"?`)
	_, err = s.Next(must(parse(`{system: majestic, combatants: [{name: Orc}]}`)), "Jin")
	failsWith(t, err, "not of a kind that a majestic fight has")
	s.do(encounter.Step{})
	if _, err = s.Next(inn, "Jin"); !errors.Is(err, encounter.ErrWaiting) {
		t.Errorf("got %v while a question waits", err)
	}
}

func TestUnitsStayBehindWhenHeroesLeaveABattle(t *testing.T) {
	s := sit(t, `{system: mass, units: [{name: Pikes, side: red, figures: 10}, {name: Mob, figures: 10}], combatants: [{name: Jin, side: red}]}`,
		encounter.TableOptions{})
	ways := threeWays(s.Table, `{system: fate, combatants: [{name: Wolf}%]}`, "red", folderOf())
	for _, table := range ways {
		same(t, castOf(table), []string{"Wolf", "Jin"})
	}
	failsWith(t, ways[0].Warnings(), "goes on without Pikes")
}

func TestHouseRulesEndASceneOnceAndTheirGearAndPowersGoAlong(t *testing.T) {
	const house = `rules.weapon{name = "sword", bonus = 9}
		rules.power{name = "Dart", delivery = "aimed", skill = "Sorcery", bonus = 1}
		rules.on("scene_end", "Breath", function(fight) local c = fight.combatants[1] c:set_fate_points(c.fate_points + 1) end)`
	s := sit(t, `{system: fate, combatants: [{name: Jin, weapon: sword, powers: [Dart]}, {name: Thug}]}`, encounter.TableOptions{}, house)
	for _, last := range []encounter.Command{encounter.SetVar{Name: "x"}, encounter.EndScene{}, encounter.SetVar{Name: "y"}} {
		s.do(last)
		for _, table := range threeWays(s.Table, `{system: fate, combatants: [{name: Wolf}%]}`, "Jin", folderOf()) {
			jin := must(table.Party("Jin")).Fate[0]
			same(t, []int{jin.FatePoints, jin.Weapons[0].Bonus}, []int{1, 9})
			same(t, jin.Powers, []string{"Dart"})
			failsWith(t, table.Warnings(), `"Dart" is not among the rules that are on`)
		}
	}
}

func TestHouseRulesEndASceneOnceHoweverItWasEnded(t *testing.T) {
	const house = `rules.on("scene_end", "Breath", function(fight) local c = fight.combatants[1] c:set_fate_points(c.fate_points + 1) end)`
	type commands = []encounter.Command
	end, note := encounter.EndScene{}, encounter.Note{Text: "Dusk."}
	for name, c := range map[string]struct {
		given commands
		ends  int
	}{
		"in a batch":         {commands{encounter.Batch{Commands: commands{end, note}}}, 1},
		"by a rest in one":   {commands{encounter.Batch{Commands: commands{encounter.Rest{}}}}, 1},
		"by several rests":   {commands{end, encounter.Rest{Who: []string{"Thug"}}, encounter.Rest{Periods: 1}}, 1},
		"beyond the history": {commands{end, note, note, note}, 1},
		"before a wound":     {commands{end, encounter.Wound{Who: "Jin", Wound: "Hurt"}}, 1},
		"and undone":         {commands{end, encounter.Undo{}}, 1},
		"and redone":         {commands{end, encounter.Undo{}, encounter.Redo{}}, 1},
		"before a round":     {commands{encounter.Batch{Commands: commands{end, encounter.Step{}}}}, 2},
		"after a round":      {commands{encounter.Batch{Commands: commands{encounter.Step{}, end}}}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, `{system: fate, combatants: [{name: Jin}, {name: Thug}]}`, encounter.TableOptions{History: 2}, house)
			s.do(c.given...)
			for _, table := range threeWays(s.Table, `{system: fate, combatants: [{name: Wolf}%]}`, "Jin", folderOf()) {
				jin := (&sitting{t: t, Table: table}).look("Jin")
				same(t, jin.FatePoints, c.ends)
				if name == "before a wound" {
					same(t, jin.Penalty, 0)
				}
			}
		})
	}
}

func TestTheNextEncounterGoesOnWithTheSameDice(t *testing.T) {
	s := sit(t, roadside, encounter.TableOptions{Seed: 7})
	test := encounter.Test{Who: "Jin", Skill: "Lore"}
	s.do(test)
	n := &sitting{t: t, Table: must(s.Next(must(parse(innyard)), "Jin"))}
	for range 5 {
		same(t, strings.Fields(must(n.Do(test)).Text), strings.Fields(must(s.Do(test)).Text))
	}
}

func TestOnlyPicksByTheNamesAndSidesOfAnyFile(t *testing.T) {
	s := sit(t, roadside, encounter.TableOptions{})
	for _, data := range []string{roadside, string(must(s.Save())), string(must(s.PartyYAML("travelers", "bandits")))} {
		for keys, want := range map[string][]string{
			"only: Travelers, side: bandits": {"Jin", "Porter 1", "Porter 2"}, "only: thug": {"Thug 1", "Thug 2"},
			"only: [Thug 2, Jin]": {"Jin", "Thug 2"}, "only: Jin, name: Twin, count: 2": {"Twin 1", "Twin 2"},
		} {
			same(t, castOf(must(bringing(data, keys))), want)
		}
		for keys, want := range map[string]string{
			"only: [Jin, travelerz]": `e.yaml:1:55: that file's combatants have no side or name "travelerz"; did you mean "travelers"?`,
			"only: []":               "for everyone, leave it out", "only: {side: red}": "e.yaml:1:",
		} {
			_, err := bringing(data, keys)
			failsWith(t, err, want)
		}
	}
	_, err := parse(`{system: fate, combatants: [{name: Jin, only: Jin}]}`)
	failsWith(t, err, `needs a "from"`)
}

func TestOneWhoWasRemovedComesFromASaveOnlyByName(t *testing.T) {
	s := sit(t, roadside, encounter.TableOptions{})
	s.do(encounter.Leave{Who: "Porter 1"})
	save := string(must(s.Save()))
	same(t, castOf(must(bringing(save, ""))), []string{"Jin", "Porter 2", "Thug 1", "Thug 2"})
	same(t, castOf(must(bringing(save, "only: Porter"))), []string{"Porter 2"})
	same(t, castOf(must(bringing(save, "only: Porter 1"))), []string{"Porter 1"})
	_, err := bringing(save[:len(save)/2], "")
	failsWith(t, err, `cannot read "other": the save is damaged: it is cut short`)
}

func TestFromReadsTheSavesOfTheFirstRelease(t *testing.T) {
	for system, list := range map[string]string{"fate": "combatants", "majestic": "combatants", "mass": "units"} {
		save := must(os.ReadFile("testdata/saves/" + system + ".json"))
		text := fmt.Sprintf("{system: %s, %s: [{from: old.json}]}", system, list)
		e, err := scripted.Load(folderOf("e.yaml", text, "old.json", string(save)), "e.yaml")
		if err != nil {
			t.Fatal(err)
		}
		old, first := must(scripted.Open(save)).Fight().Combatants()[0], must(e.NewFight(dice.Seeded(1))).Combatants()[0]
		same(t, first.Name(), old.Name())
		same(t, first.Wounds().Record().Marked, old.Wounds().Record().Marked)
	}
}

func TestAFilesSceneAspectsAreInEveryFightOfIt(t *testing.T) {
	const smoky = `{system: fate, scene: {aspects: [Thick smoke]}, combatants: [{name: Wolf}, {name: Jin}]}`
	s := sit(t, smoky, encounter.TableOptions{})
	s.do(encounter.Join{Entry: []byte(`{"name": "Cub"}`)}, encounter.Undo{})
	next := must(sit(t, roadside, encounter.TableOptions{}).Next(must(parse(smoky)), "Jin"))
	for _, f := range []*rules.Fight{must(must(parse(smoky)).NewFight(dice.Seeded(1))), s.reopened().Fight(), next.Fight()} {
		same(t, f.Aspects(), []rules.Aspect{{Name: "Thick smoke", Placed: true, Lasting: true}})
	}
	s.do(encounter.SetAspect{Name: "Thick smoke", Remove: true})
	same(t, len(s.reopened().Fight().Aspects()), 0)
	_, err := parse(strings.Replace(smoky, "{aspects: [Thick smoke]}", "smoke", 1))
	failsWith(t, err, "{aspects: [Thick smoke]}")
}

func yamlJoin(entry string) encounter.Join { return encounter.Join{Entry: must(json.Marshal(entry))} }

func TestASecondJoinNumbersOn(t *testing.T) {
	s := sit(t, innyard, encounter.TableOptions{})
	s.do(yamlJoin("{name: Orc, count: 2}"), yamlJoin("{name: Orc, count: 2}"), yamlJoin("{name: Orc}"), yamlJoin("{name: Wolf, count: 1}"))
	same(t, castOf(s.Table), []string{"Wolf", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Orc 5", "Wolf 2"})
	same(t, len(s.Group("Orc")), 5)
	same(t, s.look("Orc 5").Side, "Orc")
	_ = s.refuses(yamlJoin("{name: Orc 2}"), "is taken")
}

func TestAHostReadsAFileForAJoinWhichItselfReadsNone(t *testing.T) {
	s := sit(t, `{system: fate, options: {ladder: core}, combatants: [{name: Thug, count: 2, at: 0}]}`, encounter.TableOptions{})
	files := folderOf("road.yaml", `{options: {ladder: fate2}, combatants: [{name: Jin}, {name: Thug, side: bandits, skills: {Melee: Good}}]}`)
	entry := yamlJoin("{from: road.yaml, only: bandits, at: 30}")
	_ = s.refuses(entry, `"from" is for encounter files`)
	_ = s.refuses(yamlJoin("{format: fray-party, combatants: [{from: road.yaml}]}"), `"from" is for encounter files`)
	join, _, err := s.LoadJoin(files, entry)
	if err != nil {
		t.Fatal(err)
	}
	wantTold(t, s.do(join), "Thug 3")
	same(t, s.reopened().fateCharacter("Thug 3").Skills["Melee"], 2)
	same(t, s.look("Thug 3").At, &rules.Point{X: 30})
	_, _, err = s.LoadJoin(files, yamlJoin("{from: ../road.yaml}"))
	failsWith(t, err, "outside")
}

func TestLoadJoinFileReadsAFileOnDiskAndChangesNothing(t *testing.T) {
	s, path := sit(t, innyard, encounter.TableOptions{}), filepath.Join(t.TempDir(), "road.yaml")
	entry := encounter.Join{Entry: must(json.Marshal(map[string]string{"from": path, "only": "bandits"}))}
	_, _, err := s.LoadJoinFile(entry)
	failsWith(t, err, "road.yaml")

	before := string(must(s.Save()))
	if err := os.WriteFile(path, []byte(roadside), 0o600); err != nil {
		t.Fatal(err)
	}
	join, warnings, err := s.LoadJoinFile(entry)
	if err := errors.Join(err, os.Remove(path)); err != nil { // the join must do without it
		t.Fatal(err)
	}
	same(t, len(warnings), 0)
	same(t, string(must(s.Save())), before)
	s.do(join)
	same(t, castOf(s.Table), []string{"Wolf", "Thug 1", "Thug 2"})
}

func TestAPartyJoinsTheSideThatTheGMNamesOrIsWarnedOfAsAThird(t *testing.T) {
	s := sit(t, roadside, annPlays(encounter.DiceRolled, "Jin"))
	brawl := must(parse(`{system: fate, combatants: [{name: Guard, side: Town}, {name: Wolf, side: pack}, {name: Porter 2, side: pack}]}`))
	sidesOf := func(table *encounter.Table) (all []string) {
		for _, c := range table.View().Combatants {
			all = append(all, c.Side)
		}
		return all
	}
	allied := must(s.NextOnSide(brawl, "town"))
	same(t, sidesOf(allied), []string{"Town", "pack", "Town", "Town", "Town"})
	same(t, len(allied.Warnings()), 0)

	apart := must(s.Next(brawl))
	same(t, sidesOf(apart), []string{"Town", "pack", "pack", "travelers", "travelers"})
	failsWith(t, apart.Warnings(), `"travelers" is a side of its own, and so the foe of Town and pack`)
	same(t, len(must(s.NextOnSide(brawl, "travelers")).Warnings()), 0)
	same(t, len(must(s.Next(must(parse(innyard)))).Warnings()), 0)

	_, err := s.NextOnSide(brawl, "towm")
	failsWith(t, err, `unknown side "towm"`)
}
