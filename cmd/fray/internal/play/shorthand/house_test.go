package shorthand

import (
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
)

const ownVerbs = `
rules.ladder{ from = -1, "Weak", "Plain", "Strong", "Very strong" }
rules.action{ name = "shove", target = "foe" }
rules.action{ name = "war cry", free = true }
rules.action{ name = "attack one and all" }
rules.action{ name = "Undo", target = "ally" }
rules.action{ name = "exit" }
rules.action{ name = "roll" }
rules.action{ name = "strike", target = "foe" }
rules.action{ name = "wager", effect = function(use) use.actor:ask("How much?", { "0", "2", "1", "cancel" }) end }`

// underOwnVerbs is tableOf with the rules of ownVerbs loaded first.
func underOwnVerbs(t *testing.T, system string, lines ...string) *encounter.Table {
	t.Helper()
	table := tableOf(t, system)
	if _, err := table.Do(encounter.LoadRules{Name: "own.lua", Source: ownVerbs}); err != nil {
		t.Fatal(err)
	}
	obey(t, table, lines)
	return table
}

func TestLinesAreReadByTheHousesVerbsChoicesAndLadder(t *testing.T) {
	for _, s := range []scenario{
		{fateSystem, nil, map[string]string{
			"shove g1, war cry":          "{type:declare,who:Jin,actions:[{verb:shove,target:Guard 1},{verb:war cry}]}",
			"dan war c and attack g2":    "{type:declare,who:Dan,actions:[{verb:war cry},{verb:attack,target:Guard 2}]}",
			"defend fully":               "{type:declare,who:Jin,actions:[{verb:defend}]}",
			"attack one and all":         "{type:declare,who:Jin,actions:[{verb:attack one and all}]}",
			"jin undo dan":               "{type:declare,who:Jin,actions:[{verb:Undo,target:Dan}]}",
			"exit":                       "{type:declare,who:Jin,actions:[{verb:exit}]}",
			"roll":                       "{type:declare,who:Jin,actions:[{verb:roll}]}",
			"/undo":                      "{type:undo}",
			"undo":                       `! type "Jin undo" for the action, or "/undo" for the command`,
			"Undo dan":                   "! both an action and a command",
			"test dan climb very strong": "{type:test,who:Dan,skill:climb,difficulty:2}",
			"test dan climb weak-1":      "{type:test,who:Dan,skill:climb,difficulty:-2}",
			"test dan climb good":        `! unknown difficulty "good"`,
			"effect dan Spent":           "{type:set_effect,who:Dan,name:Spent}",
			"effect dan blessed +1":      "! an amount",
			"effect dan on attack":       "! an amount",
			"aspect lasting dan Lame":    "{type:set_aspect,who:Dan,name:Lame,lasting:true}",
			"effect dan 1 x for this":    "{type:set_effect,who:Dan,name:x,amount:1,until:this round}",
		}},
		{fateSystem, []string{"wager", "go"}, map[string]string{
			"1":       "{type:answer,question:1,choice:1}",
			"3":       "! choose 0, 2, 1 or cancel",
			"cancel":  "{type:answer,question:1,choice:cancel}",
			"/cancel": "{type:cancel}",
		}},
		{majesticSystem, []string{"go"}, map[string]string{
			"war cry, attack o 1": "{type:act,who:Odo,actions:[{verb:war cry},{verb:attack,target:Orc 1}]}",
			"strike o1":           "{type:act,who:Odo,actions:[{verb:strike,target:Orc 1}]}",
			"attack o":            "! could be Orc 1 or Orc 2",
			"att o":               "! could be attack or attack one and all",
		}},
		{massSystem, nil, map[string]string{
			"attack wolf, war cry": "{type:declare,who:Bridge Pikes,actions:[{verb:attack,target:Wolf Riders},{verb:war cry}]}",
		}},
	} {
		s.check(t, underOwnVerbs(t, s.system, s.after...))
	}
}

func TestAHousesVerbsAndLadderAreOfferedAndExplained(t *testing.T) {
	table := underOwnVerbs(t, massSystem)
	for typed, want := range map[string]string{"pikes war": "pikes war cry ", "shove w": "shove Wolf Riders ", "maneuver vs v": "maneuver vs Very strong "} {
		if got, _ := Complete(table, typed); got != want {
			t.Errorf("%q becomes %q, not %q", typed, got, want)
		}
	}
	help := HelpOn(table.System(), actionsTopic)
	if !strings.Contains(help[0], "free ones after a comma") || !slices.Contains(help, "  war cry \t(free)") || !slices.Contains(help, "  shove \t[WHO]") {
		t.Errorf("the help is %q", help)
	}
}

func TestADeclarationSaysWhatFreeActionItReplaces(t *testing.T) {
	for earlier, want := range map[string]string{"jin war cry": "That replaces war cry and avoid.", "jin shove g1": ""} {
		order, err := Parse(underOwnVerbs(t, fateSystem, earlier), "jin attack g1")
		if err != nil || !strings.HasPrefix(order.Note, want) || want == "" && order.Note != "" {
			t.Errorf("after %q the note is %q, %v", earlier, order.Note, err)
		}
	}
}
