package encounter

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

const (
	crowdedFate = `{system: fate, combatants: [
  {name: A, side: a, count: 10, skills: {Melee: Good}, weapon: sword, aspects: [Bold], fate_points: 2},
  {name: B, side: b, count: 10, skills: {Melee: Fair}, weapon: sword, aspects: [Sly], fate_points: 1}]}`
	crowdedBattle = `{system: mass, units: [
  {name: A, side: a, count: 10, figures: 30, combat: Good, morale: Fair, aspects: [Bold], stress: 1},
  {name: B, side: b, count: 10, figures: 20, combat: Fair, morale: Poor, aspects: [Sly], stress: 1}]}`
	// busyRules print, roll and ask within a round.
	busyRules = `rules.on("rolled", function(roll)
  print(roll.actor.name)
  if roll.actor.name == "A 3" then roll.actor.fight:say(roll.actor:ask("Shout?", "yes", "no") .. dice.roll("1d6").total) end
end)`
)

// crowdedTable has Ann play side a, and Bo half of side b.
func crowdedTable(l Loader, text string, seed dice.Seed, mode DiceMode) *Table {
	players := map[string]string{}
	for i := 1; i <= 10; i++ {
		players[fmt.Sprint("A ", i)], players[fmt.Sprint("B ", (i+1)/2)] = "Ann", "Bo"
	}
	return surely(surely(l.Parse("e.yaml", []byte(text))).NewTable(TableOptions{Seed: seed, Dice: mode, Players: players, History: 5}))
}

func TestAPausedRoundGivesWhatARerunGives(t *testing.T) {
	// A check is whole rounds, so few will do, unless -rapid.checks asks for more.
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set("10")
		t.Cleanup(func() { _ = checks.Value.Set(checks.DefValue) })
	}
	resumed := 0
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{crowdedFate, crowdedBattle}).Draw(t, "fight")
		seed, mode := dice.Seed(rapid.Uint64().Draw(t, "seed")), rapid.SampledFrom([]DiceMode{DiceRolled, DicePlayers, DiceReal}).Draw(t, "dice")
		scripted := rapid.IntRange(0, 3).Draw(t, "rules") == 3
		var tables [2]*Table
		var printed [2][]string
		for i := range tables {
			host := lua.Host{Print: func(line string) { printed[i] = append(printed[i], line) }}
			l := Loader{Language: Using(host.Load)}
			if scripted {
				l.Rules = []Script{{Name: "busy.lua", Source: busyRules}}
			}
			tables[i] = crowdedTable(l, text, seed, mode)
		}
		for range 100 {
			command, before, revision := drawNext(t, tables[0].Question()), tables[0].paused, tables[0].revision
			if w := tables[1].waiting; w != nil {
				w.pausable = false
			}
			if got, want := sentTo(tables[0], command), sentTo(tables[1], command); got != want {
				t.Fatalf("%#v:\ngot  %s\nwant %s", command, got, want)
			}
			if before != nil && before == tables[0].paused && before.revision > revision {
				resumed++
			}
		}
		if string(surely(tables[0].Save())) != string(surely(tables[1].Save())) || fmt.Sprint(printed[0]) != fmt.Sprint(printed[1]) {
			t.Fatalf("the saves or the prints differ")
		}
	})
	if resumed < 100 {
		t.Errorf("a paused round gave only %d questions", resumed)
	}
}

// drawNext draws a command, which is mostly an answer.
func drawNext(t *rapid.T, q *Question) Command {
	if q == nil {
		return Step{}
	}
	others := []Command{
		Undo{}, Redo{}, Cancel{}, Answer{Question: q.ID, Choice: "nonsense"}, Batch{Commands: []Command{Answer{Question: q.ID}}},
		Always{Who: q.Who, Topic: q.Topic, Choice: DefaultChoice}, Assign{Who: "A 9"}, Modify{Who: "B 2", Amount: 2}, SwitchRule{Name: "busy.lua"},
	}
	if i := rapid.IntRange(0, 999).Draw(t, "other") * 37 % 60; i >= 60-len(others) {
		return others[59-i]
	}
	choices := append(choiceIDs(q.Choices), DefaultChoice)
	if q.Dice != nil {
		choices = append(choices, "1", "4")
	}
	return Answer{Question: q.ID, Choice: rapid.SampledFrom(choices).Draw(t, "choice")}
}

// sentTo returns the error of a command, or its replies for the GM and a player.
func sentTo(table *Table, c Command) string {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	replies, err := table.Send(ctx, Request{Command: c})
	if err != nil {
		return err.Error()
	}
	return string(surely(json.Marshal([]Reply{replies.For(""), replies.For("Bo")})))
}

// A narrator leaves out a penalty that it has just told, so it must remember the round so far.
func TestAPausedRoundTellsOfRepeatedWoundsAsARerunDoes(t *testing.T) {
	sting := rules.Rule{Name: "Sting", Rolled: func(r *rules.Roll) error { return r.Actor.Fight().Combatants()[19].Wound("Hurt", "a sting") }}
	var told [2]string
	for i := range told {
		table := crowdedTable(Loader{Fate: fate.House{Rules: []rules.Rule{sting}}}, strings.Replace(crowdedFate, "[Sly]", "[Sly], track: {worst_only: true, rows: [{name: Hurt, from: 1, slots: 20, penalty: -1, lasts: scene}, {name: Out, from: 9, slots: 1, out: true}]}", 1), 1, DiceReal)
		surely(table.Do(Step{}))
		for range 8 {
			table.waiting.pausable = i == 0
			told[i] += surely(answerByDefault(table)).Text
		}
	}
	alike(t, told[0], told[1])
}

func answerByDefault(table *Table) (Reply, error) {
	return table.Do(Answer{Question: table.Question().ID})
}

func TestAPausedRoundEndsByItselfAndALateAnswerStillCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left
		slow, quick := crowdedTable(Loader{}, crowdedFate, 1, DiceReal), crowdedTable(Loader{}, crowdedFate, 1, DiceReal)
		var told [2]string
		for i, table := range []*Table{slow, quick} {
			surely(table.Do(Step{}))
			for range 5 {
				told[i] += surely(answerByDefault(table)).Text
				if table == slow {
					time.Sleep(2 * pauseFor)
				}
			}
		}
		alike(t, told[0], told[1])
		alike(t, quick.paused != nil, true)
		time.Sleep(2 * pauseFor)
	})
}

func TestAHookThatFailsOrPanicsInAPausedRoundLeavesTheQuestionWaiting(t *testing.T) {
	var trouble func() error
	house := fate.House{Rules: []rules.Rule{{Name: "Trouble", Rolled: func(*rules.Roll) error { return trouble() }}}}
	for want, bad := range map[string]func() error{"failed": func() error { return errors.New("failed") }, "panicked": func() error { panic("panicked") }} {
		trouble = func() error { return nil }
		table := crowdedTable(Loader{Fate: house}, crowdedFate, 1, DiceReal)
		surely(table.Do(Step{}))
		surely(answerByDefault(table))
		alike(t, table.paused != nil, true)

		good, before := trouble, surely(table.Save())
		trouble = bad
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					alike(t, fmt.Sprint(cause), want)
				}
			}()
			_, err := answerByDefault(table)
			refusedWith(t, err, want)
		}()
		alike(t, string(surely(table.Save())), string(before))
		trouble = good
		surely(answerByDefault(table))
	}
}

func TestAPausedRoundsHooksStopWithTheContextOfTheLatestAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	armed := false
	host := lua.Host{Funcs: map[string]any{"tick": func() {
		if armed {
			cancel()
		}
	}}}
	script := Script{Name: "a.lua", Source: `rules.on("rolled", function() tick() for i = 1, 20000 do end end)`}
	table := crowdedTable(Loader{Language: Using(host.Load), Rules: []Script{script}}, crowdedFate, 1, DiceReal)
	surely(table.Do(Step{}))
	surely(answerByDefault(table))
	armed = true
	if _, err := table.Send(ctx, Request{Command: Answer{Question: table.Question().ID}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
