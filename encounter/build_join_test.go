package encounter

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

const danielAndGuards = `{system: fate, combatants: [{name: Daniel, side: Red Hand}, {name: Guard 2, side: watch}]}`

func entryInYAML(yaml string) Join { return Join{Entry: surely(json.Marshal(yaml))} }

func namesAndSides(f *rules.Fight) (all []string) {
	for _, c := range f.Combatants() {
		all = append(all, c.Name()+"/"+c.Side())
	}
	return all
}

func TestDanJoinsBesideDanielButOnlyOnce(t *testing.T) {
	p, host := planOf(danielAndGuards)
	s, dan := surely(host.build(p)), Join{Entry: []byte(`{"name": "Dan", "side": "red_hand"}`)}
	alike(t, surely(s.join(dan))[0].Name(), "Dan")
	_, err := s.join(dan)
	refusedWith(t, err, `"Dan" is taken`)
	alike(t, namesAndSides(s.Fight), []string{"Daniel/Red Hand", "Guard 2/watch", "Dan/Red Hand"})
}

func TestAFaultyEntryAddsNobody(t *testing.T) {
	p, host := planOf(danielAndGuards)
	s := surely(host.build(p))
	for entry, want := range map[string]string{
		"[{name: A}, {name: Guard 2}]":        `"Guard 2" is taken`,
		"[{name: A}, {name: A}]":              `"A" is taken`,
		"name: A\nweapon: swrod":              `entry:2:9: unknown weapon "swrod"; did you mean "sword"?`,
		"[{name: A}, {name: B, wepon: club}]": `did you mean "weapon"`,
		"{name: A, powers: [Fly]}":            `unknown power "Fly"`,
		"{name: A, figures: 10}":              "for a unit",
		"{from: party.yaml}":                  `"from" is for encounter files`,
		"{name: A, count: 9999}":              "this makes 10001 combatants",
		"{side: red}":                         `needs "name"`,
		"Dan":                                 "expected a combatant",
		"[]":                                  "nobody",
		"":                                    "empty",
	} {
		_, err := s.join(entryInYAML(entry))
		refusedWith(t, err, want)
	}
	_, err := s.join(Join{})
	refusedWith(t, err, "nobody is given")
	_, err = s.join(Join{Entry: []byte(`{"name":"A","figures":10}`), Unit: true})
	refusedWith(t, err, "a fate fight has no units")
	alike(t, len(s.Fight.Combatants()), 2)
	alike(t, len(surely(s.join(entryInYAML("{name: A}")))), 1)
}

func TestANewcomerIsReadAsLenientlyAsAFileAndMayNameTheHouses(t *testing.T) {
	p, host := planOf(danielAndGuards, fateKit(2))
	s := surely(host.build(p))
	joined := surely(s.join(entryInYAML("Name: Monk\r\ncount: 2\r\nSkills: {Mele: Good (+2)}\r\nweapon: Rapier\r\narmour: bark\r\npowers: spark\r\ntrack: Mook")))
	monk := surely(fate.FightOf(s.Fight).Combatant("Monk 2"))
	alike(t, []any{len(joined), monk.Weapon().Bonus, monk.Armor().Name, monk.Powers(), monk.Side()}, []any{2, 2, "bark", []string{"Spark"}, "Monk"})
	refusedWith(t, s.warnings, `warning: did you mean "Melee"`)
}

func TestUnitsAndCharactersKeepTheirOrderOfJoining(t *testing.T) {
	p, host := planOf(`{system: mass, units: {name: Pikes, figures: 30}, combatants: {name: Ysolde}}`)
	s := surely(host.build(p))
	trolls := entryInYAML("{name: Trolls, figures: 6, size: 5}")
	trolls.Unit = true
	for _, c := range []Join{trolls, entryInYAML("{name: Brand, side: trolls}")} {
		p.Combatants = append(p.Combatants, surely(s.join(c))...)
	}
	again := surely(host.build(viaJSON(p))).Fight
	alike(t, namesAndSides(again), []string{"Pikes/Pikes", "Ysolde/Ysolde", "Trolls/Trolls", "Brand/Trolls"})
	alike(t, playedOut(again, 1), playedOut(s.Fight, 1))
}

func TestAJoinThatFailsMidwayAddsNobodyToATable(t *testing.T) {
	const jinx = `rules.modifier("Jinx", function(roll) if roll.actor.name == "Orc 2" then error("jinxed") end end)`
	l := Loader{Language: Using(lua.Load), Rules: []Script{{"jinx.lua", jinx}}}
	enc := surely(l.Parse("e.yaml", []byte(`{system: majestic, options: {initiative: rolled}, combatants: [{name: A}, {name: B}]}`)))
	table, orcs := surely(enc.NewTable(TableOptions{})), entryInYAML("{name: Orc, count: 3}")
	surely(table.Do(Step{}))
	_, err := table.Do(orcs)
	refusedWith(t, err, "jinxed")
	alike(t, len(table.Fight().Combatants()), 2)
	surely(table.Do(SwitchRule{Name: "Jinx"}))
	surely(table.Do(orcs))
	alike(t, len(table.Fight().Combatants()), 5)
}
