package encounter_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A tableMachine plays one fight at two tables. The calm one only plays. The
// shaken one is also undone and redone, and saved and opened, and is spared
// some of the commands that the calm one refuses. Only the revision may tell them apart.
type tableMachine struct {
	calm, shaken *encounter.Table
	loader       encounter.Loader
	// views[at] is the view now, and the others are what Undo and Redo must show.
	views   []string
	at      int
	reached map[string]int
	// ahead counts the undos and redos that only the shaken table has had.
	ahead int
}

func machineJSON(t *rapid.T, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func machineSame(t *rapid.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("%s (-want +got):\n%s", what, cmp.Diff(strings.Split(want, ","), strings.Split(got, ",")))
	}
}

// timelessView leaves out the revision, and whether there is a way back or forward.
func timelessView(t *rapid.T, table *encounter.Table) string {
	view := table.View()
	view.CanUndo, view.CanRedo, view.Revision = false, false, 0
	return machineJSON(t, view)
}

func (m *tableMachine) drawer(t *rapid.T) commandDrawer {
	return commandDrawer{t, m.calm, m.calm.View()}
}

// do reports whether c was accepted.
func (m *tableMachine) do(t *rapid.T, c encounter.Command) bool {
	t.Logf("%T%+[1]v", c)
	want, err := m.calm.Do(c)
	if err != nil {
		t.Log("refused:", err)
		m.reached["a refusal"]++
		if rapid.Bool().Draw(t, "at both tables") {
			_, other := m.shaken.Do(c)
			machineSame(t, "the refusal", fmt.Sprint(other), err.Error())
		}
		machineSame(t, "the view after a refusal", timelessView(t, m.calm), m.views[m.at])
		return false
	}
	got, err := m.shaken.Do(c)
	if err != nil {
		t.Fatalf("only the shaken table refuses: %v", err)
	}
	got.Revision -= m.ahead
	machineSame(t, "the reply", machineJSON(t, got), machineJSON(t, want))

	switch c.(type) {
	case encounter.Undo:
		m.at--
	case encounter.Redo:
		m.at++
	default:
		m.at++
		m.views = append(m.views[:m.at], timelessView(t, m.calm))
	}
	machineSame(t, "the view", timelessView(t, m.shaken), m.views[m.at])
	m.reached[c.CommandType()]++
	for _, e := range want.Events {
		m.reached[e.EventType()+" event"]++
	}
	return true
}

// note counts a disturbance, by where in the fight it comes.
func (m *tableMachine) note(what string) {
	view := m.calm.View()
	if view.Question != nil {
		m.reached[what+" at "+view.Question.Topic]++
	}
	if view.Round >= 4 {
		m.reached[what+" after round 3"]++
	}
}

// travel takes the shaken table some steps one way, and as many back.
func (m *tableMachine) travel(t *rapid.T, there, back encounter.Command, by int) {
	move := func(c encounter.Command, to int) {
		if _, err := m.shaken.Do(c); err != nil {
			t.Fatalf("%s: %v", c.CommandType(), err)
		}
		m.ahead++
		machineSame(t, "the view after "+c.CommandType(), timelessView(t, m.shaken), m.views[to])
	}
	more := func() bool { view := m.shaken.View(); return by < 0 && view.CanUndo || by > 0 && view.CanRedo }
	at := m.at
	for most := rapid.IntRange(1, 8).Draw(t, "steps"); most > 0 && more(); most-- {
		at += by
		move(there, at)
	}
	if at != m.at {
		m.note(there.CommandType())
	}
	if rapid.IntRange(0, 3).Draw(t, "reopen") == 3 {
		m.reopen(t)
	}
	for at != m.at {
		at -= by
		move(back, at)
	}
}

func machineSave(t *rapid.T, table *encounter.Table) []byte {
	data, err := table.Save()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (m *tableMachine) reopen(t *rapid.T) {
	saved, err := machineSave(t, m.shaken), error(nil)
	if m.shaken, err = m.loader.Open(saved); err != nil {
		t.Fatal(err)
	}
	machineSame(t, "the save of an opened save", string(machineSave(t, m.shaken)), string(saved))
}

func (m *tableMachine) run(t *rapid.T) {
	play := func(t *rapid.T) {
		for range rapid.IntRange(1, 4).Draw(t, "commands") {
			m.do(t, m.drawer(t).play())
		}
	}
	t.Repeat(map[string]func(*rapid.T){
		"play":    play,
		"arrange": func(t *rapid.T) { m.do(t, m.drawer(t).arrange()); play(t) },
		"hand": func(t *rapid.T) {
			for m.calm.Question() != nil && rapid.IntRange(0, 15).Draw(t, "patience") < 15 && m.do(t, m.drawer(t).play()) {
				continue // few of the GM's changes are taken while a question waits
			}
			m.do(t, m.drawer(t).hand())
			m.do(t, m.drawer(t).hand())
		},
		"think again": func(t *rapid.T) {
			for _, c := range []encounter.Command{encounter.Undo{}, encounter.Redo{}} {
				for range rapid.IntRange(0, 3).Draw(t, c.CommandType()) {
					m.do(t, c)
				}
			}
		},
		"slip": func(t *rapid.T) {
			if c := m.drawer(t).slip(); m.do(t, c) {
				t.Fatalf("%#v was accepted", c)
			}
		},
		"undo and redo": func(t *rapid.T) {
			m.travel(t, encounter.Undo{}, encounter.Redo{}, -1)
			m.travel(t, encounter.Redo{}, encounter.Undo{}, +1)
		},
		"save and open": func(t *rapid.T) { m.note("save"); m.reopen(t) },
	})
	revision := m.calm.View().Revision
	inStep := strings.NewReplacer(
		fmt.Sprintf(`"revision":%d`, revision), fmt.Sprintf(`"revision":%d`, revision+m.ahead),
		fmt.Sprintf(`"revision": %d`, revision), fmt.Sprintf(`"revision": %d`, revision+m.ahead),
	).Replace
	machineSame(t, "the last view", machineJSON(t, m.shaken.View()), inStep(machineJSON(t, m.calm.View())))
	machineSame(t, "the last save", string(machineSave(t, m.shaken)), inStep(string(machineSave(t, m.calm))))
	for _, c := range []encounter.Command{encounter.Cancel{}, encounter.SetDice{}, encounter.Step{}} {
		m.do(t, c) // so that the dice to come are compared, too
	}
}

// In machineFights, POWERS stands for what the house rules give, if there are any.
var machineFights = []struct {
	system, cast string
	options      []string
	topics       []string
}{
	{"fate", `
combatants:
- {name: Asha, side: red, skills: {Melee: Good}, weapons: [sword, arrow], armor: leather, aspects: [Proud], fate_points: 3, POWERS}
- {name: Borin, side: blue, skills: {Melee: Good}, weapon: knife, armor: chain mail, aspects: [Proud], fate_points: 2}
- {name: Cole, side: blue, skills: {Brawling: Fair}, unaware: true}`,
		[]string{"tactics: bold", "ties: hit"}, []string{"dice", "invoke"}},
	{"majestic", `
combatants:
- {name: Asha, side: red, dexterity: 1, skills: {Sword: 2}, weapons: [sword, bow], armor: plate, shield: buckler, POWERS}
- {name: Borin, side: blue, skills: {Axe: 2}, weapon: great axe, armor: mail}
- {name: Cole, side: blue, skills: {Brawling: 1}, armor: mail}`,
		[]string{"initiative: each-round", "maneuvers: banked, initiative: rolled", "penalties: cumulative"},
		[]string{"dice", "defense", "maneuver"}},
	{"mass", `
units:
- {name: Pikes, side: red, figures: 20, combat: Fair, morale: Mediocre, stress: 2, aspects: [Proud]}
- {name: Borin, side: blue, figures: 30, combat: Fair, morale: Good, stress: 0, aspects: [Proud]}
combatants:
- {name: Asha, side: red, skills: {Melee: Great}, weapon: sword, armor: chain mail, aspects: [Proud], POWERS}`,
		[]string{"tactics: bold", "morale: strict, break_after: 4"}, []string{"dice", "invoke", "consequence"}},
}

func TestUndoRedoSavesAndRefusalsChangeNothingThatFollows(t *testing.T) {
	// A check is a whole fight, so few will do, unless -rapid.checks asks for more.
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set("30")
		t.Cleanup(func() { _ = checks.Value.Set(checks.DefValue) })
	}
	ran, anywhere := 0, map[string]int{}
	for _, fight := range machineFights {
		t.Run(fight.system, func(t *testing.T) {
			reached := map[string]int{}
			seeded.Check(t, func(t *rapid.T) {
				m := &tableMachine{reached: reached}
				powers := "tags: []"
				if rapid.Bool().Draw(t, "rules that change play") {
					house := machineHouse()
					if rapid.Bool().Draw(t, "other dice") {
						house = append(house, rules.Dice(must(dice.Parse("1d6-1d6"))))
					}
					m.loader = under(house...)
				}
				if rapid.Bool().Draw(t, "house rules") {
					m.loader.Language, powers = encounter.Using(lua.Load), "powers: [Dart], resources: {essence: 3}"
				}
				first := m.loader
				if first.Language != nil {
					first.Rules = []encounter.Script{{Name: "house.lua", Source: machineRules}}
				}
				text := fmt.Sprintf("system: %s\noptions: {max_rounds: 40, %s}%s", fight.system,
					rapid.SampledFrom(fight.options).Draw(t, "options"), strings.ReplaceAll(fight.cast, "POWERS", powers))
				if rapid.IntRange(0, 2).Draw(t, "field") == 2 {
					text = strings.NewReplacer("side: red", "side: red, at: 0", "side: blue", "side: blue, at: 10").Replace(text)
				}
				enc := must(first.Parse("e.yaml", []byte(text)))
				options := encounter.TableOptions{
					Seed:    dice.Seed(rapid.Uint64().Draw(t, "seed")),
					Dice:    rapid.SampledFrom([]encounter.DiceMode{encounter.DiceRolled, encounter.DicePlayers, encounter.DiceReal}).Draw(t, "dice"),
					Players: map[string]string{"Asha": "Pat", "Borin": "Sam"},
					History: rapid.SampledFrom([]int{12, 3}).Draw(t, "history"),
				}
				m.calm, m.shaken = must(enc.NewTable(options)), must(enc.NewTable(options))
				m.views = []string{timelessView(t, m.calm)}
				m.run(t)
			})
			if !t.Failed() {
				checkMachineReach(t, reached, fight.topics)
				maps.Copy(anywhere, reached)
				ran++
			}
		})
	}
	for _, c := range encounter.Commands() {
		if ran == len(machineFights) && anywhere[c.CommandType()] == 0 {
			t.Errorf("no system had %q accepted: have commandDrawer draw it", c.CommandType())
		}
	}
}

// checkMachineReach fails a run that has stayed in the shallows.
func checkMachineReach(t *testing.T, reached map[string]int, topics []string) {
	t.Helper()
	wanted := []string{"a refusal", "end event", "retract event", "power event", "save after round 3", "undo after round 3"}
	wanted = append(wanted, "house_action event", "dice event")
	for _, topic := range append(topics, rules.TopicChoice) {
		wanted = append(wanted, "save at "+topic, "undo at "+topic)
	}
	var refused []string
	for _, c := range encounter.Commands() {
		if reached[c.CommandType()] == 0 {
			refused = append(refused, c.CommandType())
		}
	}
	if len(refused) > len(encounter.Commands())/3 { // each system has no use for some
		t.Errorf("the machine never had these accepted: %q", refused)
	}
	if missed := slices.DeleteFunc(wanted, func(what string) bool { return reached[what] > 0 }); len(missed) > 0 {
		t.Errorf("the machine never reached %q", missed)
	}
}
