package encounter_test

import (
	"fmt"
	"log"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

func ExampleOption() {
	loader := encounter.Loader{Options: []encounter.Option{
		{Name: "Guard.count", Value: "3"},
		{Name: "Guard 3.side", Value: "thieves"},
	}}
	enc, err := loader.Parse("gate.yaml", []byte(`
system: fate
combatants:
  - {name: Jin, side: thieves}
  - {name: Guard, side: watch}`))
	if err != nil {
		log.Fatal(err)
	}
	fight, err := enc.NewFight(dice.Seeded(1))
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range fight.Combatants() {
		fmt.Println(c.Name(), "of the", c.Side())
	}
	// Output:
	// Jin of the thieves
	// Guard 1 of the watch
	// Guard 2 of the watch
	// Guard 3 of the thieves
}

// loadSet loads combatants, with settings that have semicolons between them.
func loadSet(combatants, settings string) (*encounter.Encounter, error) {
	var loader encounter.Loader
	for s := range strings.SplitSeq(settings, ";") {
		if name, value, ok := strings.Cut(s, "="); ok {
			loader.Options = append(loader.Options, encounter.Option{Name: name, Value: value})
		}
	}
	return loader.Load(fstest.MapFS{
		"a.yaml":     {Data: []byte("system: fate\ncombatants: [{name: Foe}, " + combatants + "]")},
		"party.yaml": {Data: []byte("{options: {ladder: core}, combatants: [{name: A, skills: {Melee: Good, Dodge: Good}}, {name: B}]}")},
	}, "a.yaml")
}

func TestASettingIsTheSameAsEditingTheFile(t *testing.T) {
	saved := func(combatants, settings string) string {
		enc, err := loadSet(combatants, settings)
		if err != nil {
			t.Fatal(settings, err)
		}
		table, err := enc.NewTable(encounter.TableOptions{})
		if err != nil {
			t.Fatal(err)
		}
		save, err := table.Save()
		if err != nil {
			t.Fatal(err)
		}
		return string(save)
	}
	for _, c := range [][3]string{
		{"{name: A}", "A.count=2", "{name: A, count: 2}"},
		{"{name: A, skills: {Melee: 1, Dodge: 1}}", "A.Skills.melee=0;A.skills.Melee=Great", "{name: A, skills: {Melee: 3, Dodge: 1}}"},
		{"{name: Dr}, {name: Dr. No}", "Dr. No.vars.a.b=2", "{name: Dr}, {name: Dr. No, vars: {a.b: 2}}"},
		{"{name: A, vars: {hp: 1, HP: 2}}", "A.vars.HP=x", "{name: A, vars: {hp: 1, HP: x}}"},
		{"{name: Zoe\u0308}", "Zoë.fate_points=1", "{name: Zoe\u0308, fate_points: 1}"},
		{"{name: A, skills: &s {Melee: 1}}, {name: B, skills: *s}", "A.skills.Melee=2", "{name: A, skills: {Melee: 2}}, {name: B, skills: {Melee: 1}}"},
		{"&a {name: A, weapon: sword}, {<<: *a, name: B}", "B.weapon.bonus=5", "{name: A, weapon: sword}, {name: B, weapon: {name: sword, bonus: 5}}"},
		{"{name: A, skills: &s {Melee: 1}}, {name: B, skills: {<<: *s}}", "B.skills.Melee=2", "{name: A, skills: {Melee: 1}}, {name: B, skills: {Melee: 2}}"},
		// Good is +3 in the party's file and +2 in the encounter's.
		{"{from: party.yaml, side: x}", "A.skills.Melee=Good;A.side=z", "{name: A, side: z, skills: {Melee: 2, Dodge: 3}}, {name: B, side: x}"},
		{"{name: A, side: x, count: 2}", "A 3.armor=leather;A.count=3", "{name: A, side: x, count: 2}, {name: A 3, side: x, armor: leather}"},
		{"{name: A, armor: leather}", "A.armor.bonus=3;A.armour=chain mail", "{name: A, armor: {name: chain mail, bonus: 3}}"},
		{"{name: A, armor: leather}", "A.armor=null", "{name: A}"},
		{"{name: A, weapons: [sword, arrow]}", "A.weapons.arrow.bonus=4", "{name: A, weapons: [sword, {name: arrow, bonus: 4}]}"},
		{"{name: A, weapons: [sword, arrow]}", "A.weapon={name: pin, bonus: 0}", "{name: A, weapon: {name: pin, bonus: 0}}"},
	} {
		if diff := cmp.Diff(saved(c[2], ""), saved(c[0], c[1])); diff != "" {
			t.Errorf("%s: %s", c[1], diff)
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	const combatants = "{name: St. Jin, skills: {Melee: 1}, weapons: [sword], armor: 1}, {name: Guard, count: 2}, {name: Guard}, {name: Imp, count: 2}"
	for setting, want := range map[string]string{
		"St. Jim.count=2":             `unknown combatant "St. Jim"; did you mean "St. Jin"?`,
		"Imp 3.armor=2":               `unknown combatant "Imp 3"`,
		"St. Jin.cuont=2":             `unknown key "cuont"; did you mean "count"?`,
		"St. Jin.figures=2":           `a Fate character has no "figures"`,
		"St. Jin.skills.Mele=2":       `there is no "Mele" among the skills; did you mean "Melee"?`,
		"St. Jin.skills.Melee=Grate":  `unknown rating "Grate"`,
		"St. Jin.weapons.axe.bonus=2": `this is a list, which has no item named "axe"`,
		"St. Jin.armor.bonus=2":       `the number 1 has no "bonus"`,
		"St. Jin.weapon={name: x":     "syntax error",
		"St. Jin.from=party.yaml":     `"from" cannot be set`,
		"Guard.count=3":               `two entries are called "Guard"`,
		"Imp 2.count=3":               "Imp 2 is one of a count",
		"Imp.count=0":                 "expected a whole number from 1",
	} {
		if _, err := loadSet(combatants, setting); err == nil || !strings.Contains(err.Error(), setting+": "+want) {
			t.Errorf("%s: got %v, want %s", setting, err, want)
		}
	}
}
