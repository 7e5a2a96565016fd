package shorthand

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

var fields = map[string]string{
	fateSystem: `
system: fate
combatants:
  - {name: Asha, side: us, at: 0, weapons: [sword, knife], powers: [Cinder Storm]}
  - {name: Rook, side: them, at: [10, 5]}
  - {name: 10 Rats, side: them, at: 50}
  - {name: Place Holder, side: them, at: 60}
  - {name: Bandit, count: 2, side: them, at: 40}`,
	majesticSystem: `
system: majestic
combatants:
  - {name: Asha, side: us, at: 0, initiative: 99, weapons: [sword, {name: knife, skill: Sword, damage: 1}]}
  - {name: Rook, side: them, at: 90}
  - {name: Bandit, count: 2, side: them, at: 40}`,
	massSystem: `
system: mass
units:
  - {name: Asha, side: us, at: 0, figures: 30, combat: Fair, morale: Good}
  - {name: Rook, side: them, at: 90, figures: 12, combat: Fair, morale: Fair}
combatants:
  - {name: Bandit, count: 2, side: them, at: 40, weapon: knife}`,
}

func fieldOf(t *testing.T, system string) *encounter.Table {
	t.Helper()
	loader := encounter.Loader{Language: encounter.Using(lua.Load), Rules: []encounter.Script{{Name: "house.lua", Source: house}}}
	enc, err := loader.Parse("test.yaml", []byte(fields[system]))
	if err != nil {
		t.Fatal(err)
	}
	table, err := enc.NewTable(encounter.TableOptions{Players: map[string]string{"Asha": Person}})
	if err != nil {
		t.Fatal(err)
	}
	if table.System().Turns {
		obey(t, table, []string{"go"})
	}
	return table
}

func TestAMoveSaysWhereItGoes(t *testing.T) {
	lines := map[string]string{
		"place asha 30,40":         "{type:place,who:Asha,at:[30,40]}",
		"place bandit 2 at -5, -9": "{type:place,who:Bandit 2,at:[-5,-9]}",
		"place bandit 1 2":         "{type:place,who:Bandit 1,at:[2,0]}",
		"place asha":               "! expected a point, such as 30,40",
		"place asha 1,2,3":         `! unexpected ","`,
		"place asha 2000000":       "! out of range",
		"move to":                  "! expected a point or a combatant",
		"move to 2.5":              "! expected a point, such as 30,40",
		"move to 1e18":             "! expected a point, such as 30,40",
		"move to 1,000":            "! write a thousand as 1000",
		"move to 30,4.5":           `! "4.5"`,
		"move to 30 40":            `! unexpected "40": move [FEET] [WHERE]`,
		"move to roak":             `! did you mean "Rook"`,
		"move twoard rook":         `! did you mean "toward"`,
		"move to rook to 5":        `! unexpected "to"`,
		"flee to 30":               `! unexpected "to"`,
	}
	for line, actions := range map[string]string{
		"move 20":                       "{verb:move,feet:20}",
		"move to rook":                  "{verb:move,toward:Rook}",
		"move towards b2 15 ft":         "{verb:move,feet:15,toward:Bandit 2}",
		"move 15 ft toward rook":        "{verb:move,feet:15,toward:Rook}",
		"move away from rook":           "{verb:move,away_from:Rook}",
		"move to 2":                     "{verb:move,to:[2,0]}",
		"move to 10":                    "{verb:move,to:[10,0]}",
		"move to 10 rats":               "{verb:move,toward:10 Rats}",
		"move to place holder":          "{verb:move,toward:Place Holder}",
		"move to [30, −40]":             "{verb:move,to:[30,-40]}",
		"move to rook, attack rook":     "{verb:move,toward:Rook},{verb:attack,target:Rook}",
		"move to 30, attack rook":       "{verb:move,to:[30,0]},{verb:attack,target:Rook}",
		"move to 30,40, attack rook":    "{verb:move,to:[30,40]},{verb:attack,target:Rook}",
		"move to 30, 40 and attack ro":  "{verb:move,to:[30,40]},{verb:attack,target:Rook}",
		"sprint to 30, 40 vs good":      "{verb:sprint,difficulty:Good,to:[30,40]}",
		"attack rook away from b1":      "{verb:attack,target:Rook,away_from:Bandit 1}",
		"attack to 2,5":                 "{verb:attack,to:[2,5]}",
		"attack rook, dodge to 0,5":     "{verb:attack,target:Rook},{verb:dodge,to:[0,5]}",
		"defend away from rook":         "{verb:defend,away_from:Rook}",
		"test climb for Backs to a pit": "{verb:test,skill:climb,aspect:Backs to a pit}",
		"test climb for Run to 5":       "{verb:test,skill:climb,aspect:Run to 5}",
	} {
		if !strings.HasPrefix(actions, "!") {
			actions = "{type:declare,who:Asha,actions:[" + actions + "]}"
		}
		lines["asha "+line] = actions
	}
	scenario{lines: lines}.check(t, fieldOf(t, fateSystem))
}

func TestAMoveAsItIsShownReadsBack(t *testing.T) {
	for system := range fields {
		table := fieldOf(t, system)
		for _, v := range table.System().Verbs {
			for _, a := range movesOf(v) {
				var want encounter.Command = encounter.Declare{Who: "Asha", Actions: []encounter.Action{a}}
				if table.System().Turns {
					want = encounter.Act{Who: "Asha", Actions: []encounter.Action{a}}
				}
				order, err := Parse(table, a.Phrase(rules.Ladder{}))
				if diff := cmp.Diff(want, order.Command); diff != "" {
					t.Errorf("%s: %q: %v\n%s", system, a, err, diff)
				}
			}
		}
	}
}

// movesOf returns a verb's action with each way to go, bare and with its other fields.
func movesOf(v rules.Verb) (all []encounter.Action) {
	if !v.Takes(wayField) {
		return nil
	}
	for _, a := range []encounter.Action{{To: &rules.Point{X: 2, Y: -40}}, {Toward: "Bandit 2"}, {AwayFrom: "Rook"}} {
		a.Verb, a.Power = v.Word, only(v.Takes("power"), "Cinder Storm")
		all = append(all, a)
		a.Target, a.Weapon, a.Aspect = only(v.Takes("target"), "Rook"), only(v.Takes("weapon"), "knife"), only(v.Takes("aspect"), "Dug in")
		if v.Takes("feet") {
			a.Feet = 5
		}
		if v.Takes("also") {
			a.Also = []string{"Bandit 1"}
		}
		all = append(all, a)
	}
	return all
}

func TestTabAndHelpKnowMovesOnlyOnAField(t *testing.T) {
	field, none := fieldOf(t, fateSystem), tableOf(t, fateSystem)
	for typed, want := range map[string]string{"move tow": "move toward ", "move aw": "move away from ", "move away from roo": "move away from Rook ", "move to roo": "move to Rook "} {
		if got, _ := Complete(field, typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
	if got, _ := Complete(none, "move tow"); got != "move tow" {
		t.Errorf("without a field, got %q", got)
	}
	for topic, part := range map[string]string{"": "place", "move": "away from WHO", actionsTopic: "[WHERE]"} {
		says := func(table *encounter.Table) bool {
			return strings.Contains(strings.Join(HelpOn(table.System(), topic), "\n"), part)
		}
		if !says(field) || says(none) {
			t.Errorf("help %q has %q: %v on a field, and %v without one", topic, part, says(field), says(none))
		}
	}
}
