package encounter_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/rules"
)

func eachExampleAtATable(t *testing.T, test func(t *testing.T, enc *encounter.Encounter, seed dice.Seed)) {
	for _, path := range must(filepath.Glob("../examples/encounters/*.yaml")) {
		enc := must(scripted.LoadFile(path))
		for _, seed := range []dice.Seed{0, 1, 1<<64 - 1} {
			t.Run(fmt.Sprint(filepath.Base(path), seed), func(t *testing.T) { test(t, enc, seed) })
		}
	}
}

func TestATableLeftToTheTacticsPlaysAndTellsThePlainFight(t *testing.T) {
	eachExampleAtATable(t, func(t *testing.T, enc *encounter.Encounter, seed dice.Seed) {
		want := events(must(enc.NewFight(dice.Seeded(seed))))
		var story strings.Builder
		narrator := prose.New(&story, prose.Style{})
		for _, e := range want {
			narrator.Event(e)
		}
		reply := must(must(enc.NewTable(encounter.TableOptions{Seed: seed})).Do(encounter.Advance{}))
		same(t, tableJSON(reply.Events), tableJSON(want))
		same(t, reply.Text, story.String())
	})
}

func TestTakingEveryDefaultGivesThePlainFightWithEachEventOnce(t *testing.T) {
	eachExampleAtATable(t, func(t *testing.T, enc *encounter.Encounter, seed dice.Seed) {
		plain := must(enc.NewFight(dice.Seeded(seed)))
		o := annPlays(encounter.DiceReal)
		for _, c := range plain.Combatants() {
			o.Seed, o.Players[c.Name()] = seed, "Ann"
		}
		s := sitting{t: t, Table: must(enc.NewTable(o))}
		same(t, tableJSON(s.finish()), tableJSON(events(plain)))
	})
}

func TestARoundWaitsForPeopleToDeclare(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceRolled, "Borin"))
	same(t, s.View().Undeclared, []string{"Asha", "Borin"})
	same(t, s.View().Waiting, []string{"Borin"})
	_ = s.refuses(encounter.Resolve{}, "waiting for Borin to declare")
	wantTold(t, s.do(encounter.Advance{}), "Waiting for Borin")

	wantTold(t, s.do(encounter.Declare{Who: "Borin", Actions: []encounter.Action{{Verb: "defend"}}}), "Borin declares")
	same(t, s.look("Borin").Declared[0].Verb, "defend")
	s.do(encounter.Advance{})
	same(t, s.View().Round, 1)
	same(t, s.View().Waiting, []string{"Borin"})
}

func TestAdvanceStopsAtAPersonsFirstTurn(t *testing.T) {
	s := sit(t, tableMajestic, annPlays(encounter.DiceRolled, "Orc"))
	same(t, len(repliedOf[rules.Rolled](s.do(encounter.Advance{}))), 0)
	v := s.View()
	same(t, fmt.Sprint(v.Current, v.ActionsLeft, v.Order, v.Waiting), "Orc2 [Orc Jin] [Orc]")
	same(t, s.look("Orc").Weapons, []string{"sword"})
	_ = s.refuses(encounter.Resolve{}, "turn by turn")
}

func TestAnAdvanceThatFailsInALaterRoundChangesNothing(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{}, `rules.on("round_start", "Jinx", function(f) assert(f.round < 2, "jinxed") end)`)
	_ = s.refuses(encounter.Advance{}, "jinxed")
	wantTold(t, s.do(encounter.SwitchRule{Name: "jinx"}, encounter.Advance{}), "Round 2")
	if err := s.refuses(encounter.Advance{}, "over"); !errors.Is(err, rules.ErrOver) {
		t.Error(err)
	}
}

func TestAHookThatPanicsLeavesTheTableAsItWas(t *testing.T) {
	rule := rules.Rule{Name: "Bug", RoundStart: func(f *rules.Fight) error { _ = 1 / (2 - f.Round()); return nil }}
	enc := must(encounter.Loader{Fate: fate.House{Rules: []rules.Rule{rule}}}.Parse("e.yaml", []byte(tableFate)))
	s := sitting{t: t, Table: must(enc.NewTable(encounter.TableOptions{}))}
	before := string(must(s.Save()))
	defer func() {
		if recover() == nil {
			t.Error("the hook did not panic")
		}
		same(t, string(must(s.Save())), before)
	}()
	s.do(encounter.Advance{})
}

func TestBadOptionsAndCommandsAreRefused(t *testing.T) {
	for want, o := range map[string]encounter.TableOptions{
		`did you mean "Asha"`: {Players: map[string]string{"Ahsa": "Ann"}},
		"a player":            {Players: map[string]string{"Asha": " "}},
		"dice mode":           {Dice: 9},
		"not -1":              {History: -1},
	} {
		if _, err := must(parse(tableFate)).NewTable(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	s := sit(t, tableMajestic, encounter.TableOptions{})
	for want, c := range map[string]encounter.Command{
		"no command": nil, "was given": (*encounter.Step)(nil), "dice mode": encounter.SetDice{Dice: 9},
		"nothing to undo": encounter.Undo{}, "nothing to redo": &encounter.Redo{}, "nothing to cancel": encounter.Cancel{},
		`did you mean "Jin"`:     encounter.Assign{Who: "Jim", Player: "Ann"},
		`did you mean "defense"`: encounter.Always{Who: "Jin", Topic: "defence", Choice: "dodge"}, //nolint:misspell // the slip
		`did you mean "dodge"`:   encounter.Always{Who: "Jin", Topic: "defense", Choice: "dodeg"},
		"bad.lua:1":              encounter.LoadRules{Name: "bad.lua", Source: "("},
	} {
		_ = s.refuses(c, want)
	}
}

func TestNeitherTheViewNorTheCopyTellsOfTheDiceToCome(t *testing.T) {
	a, b := sit(t, tableFate, encounter.TableOptions{Seed: 1}), sit(t, tableFate, encounter.TableOptions{Seed: 2})
	same(t, tableJSON(a.View()), tableJSON(b.View()))
	sameFight(t, a.Fight(), b.Fight())
	same(t, a.View().Round, 0)
}

func TestANameStaysTextInWhatTheTableSays(t *testing.T) {
	reply := sit(t, tableFate, encounter.TableOptions{}).do(encounter.SetVar{Name: "v", Value: rules.Text("\x1b[2J")}, encounter.Undo{})
	wantTold(t, reply, `Undone: The fight's var v is set to`)
	if strings.Contains(reply.Text, "\x1b") {
		t.Errorf("%q holds an escape code", reply.Text)
	}
}

func TestOfThreeWhoTieOnInitiativeTheThirdFollowsTheSecondWhenTheFirstFalls(t *testing.T) {
	s := sit(t, `{system: majestic, options: {initiative: rolled}, combatants: [{name: A}, {name: B}, {name: C}]}`,
		annPlays(encounter.DiceReal, "A", "B", "C"))
	pass := []encounter.Action{{Verb: "pass"}}
	s.do(encounter.Advance{})
	s.say("+1", "+1", "+1")
	s.do(encounter.Act{Who: "A", Actions: pass}, encounter.Wound{Who: "A", Amount: new(99)})
	s = s.reopened()
	s.do(encounter.Act{Who: "B", Actions: pass})
	same(t, s.View().Current, "C")
}

func TestTheFastestGetsNoTurnOnceItHasFallenAndInitiativeIsRolledAnew(t *testing.T) {
	s := sit(t, `{system: majestic, options: {initiative: each-round}, combatants: [{name: A, dexterity: 9}, {name: B}, {name: C}]}`,
		annPlays(encounter.DiceReal, "A", "B", "C"))
	pass := []encounter.Action{{Verb: "pass"}}
	s.do(encounter.Advance{})
	s.say("0", "+1", "0")
	s.do(encounter.Wound{Who: "A", Amount: new(99)}, encounter.Act{Who: "B", Actions: pass}, encounter.Act{Who: "C", Actions: pass})
	s.asks("B rolls 4dF for initiative.")
	s.say("-1", "0")
	same(t, s.View().Order, []string{"C", "B"})
	same(t, s.View().Current, "C")
}

func TestDanCanJoinDanielButNotAnotherDan(t *testing.T) {
	s := sit(t, `{system: fate, combatants: [{name: Daniel}, {name: Eve}]}`, encounter.TableOptions{})
	dan := encounter.Join{Entry: json.RawMessage(`{"name": "Dan", "weapon": "sword", "skills": {"Mele": 2}}`)}
	reply := s.do(dan)
	wantTold(t, reply, "Dan joins")
	wantTold(t, reply, "Warning:")
	_ = s.refuses(dan, `"Dan"`)
	s.do(encounter.Undo{})
	same(t, len(s.View().Combatants), 2)
	s.do(dan)
	same(t, s.reopened().look("Dan").Weapon, "sword")
}

func TestEveryKindOfEventIsListedOnce(t *testing.T) {
	listed := map[string]int{}
	for _, e := range encounter.Events() {
		listed[e.EventType()]++
	}
	for _, e := range append(fate.Events(), encounter.Undone{}, encounter.Retracted{}) {
		same(t, listed[e.EventType()], 1)
	}
}

func TestAReplyReadsBackFromItsJSON(t *testing.T) {
	eachExampleAtATable(t, func(t *testing.T, enc *encounter.Encounter, seed dice.Seed) {
		table := must(enc.NewTable(encounter.TableOptions{Seed: seed}))
		for _, c := range []encounter.Command{encounter.Advance{}, encounter.Undo{}, encounter.SetDice{Dice: encounter.DiceReal}, encounter.Advance{}} {
			reply := must(table.Do(c))
			var read encounter.Reply
			if err := json.Unmarshal(must(json.Marshal(reply)), &read); err != nil || !reflect.DeepEqual(read, reply) {
				t.Fatalf("the reply to %s reads back as another: %v\n%#v\n%#v", c.CommandType(), err, reply, read)
			}
		}
	})
	if err := json.Unmarshal([]byte(`{"events": [{"type": "rol"}]}`), new(encounter.Reply)); err == nil || !strings.Contains(err.Error(), `"rol"`) {
		t.Errorf("an unknown event gives %v", err)
	}
}

func TestAZeroTableGivesErrorsAndZeroValues(t *testing.T) {
	var table encounter.Table
	table.SetColor(true)
	table.Replace(new(encounter.Table))
	_, opened := table.Opening()
	if opened || table.Fight() != nil || table.Question() != nil || table.Scripts() != nil || table.Warnings() != nil {
		t.Error("a zero table holds something")
	}
	same(t, table.View(), encounter.View{})
	_, do := table.Do(encounter.Advance{})
	_, legal := table.Legal("Asha")
	_, save := table.Save()
	_, party := table.Party()
	for _, err := range []error{do, legal, save, party, table.SaveFile(filepath.Join(t.TempDir(), "save.json"))} {
		if err == nil || !strings.Contains(err.Error(), "NewTable") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestAZeroEncounterSaysWhereOneComesFrom(t *testing.T) {
	var zero encounter.Encounter
	_, fightErr := zero.NewFight(dice.Seeded(1))
	_, tableErr := zero.NewTable(encounter.TableOptions{})
	_, partyErr := zero.With(encounter.Party{Fate: []fate.Character{{Name: "Asha"}}})
	for _, err := range []error{fightErr, tableErr, partyErr} {
		same(t, fmt.Sprint(err), "an encounter comes from Load, LoadFile or Parse")
	}
	same(t, zero.System(), "")
}
