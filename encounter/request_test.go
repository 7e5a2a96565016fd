package encounter_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

func ExampleTable_Send() {
	enc, _ := encounter.Loader{}.Parse("ambush.yaml", []byte(`
system: fate
combatants:
  - {name: Asha, side: travelers, weapon: sword}
  - {name: Orc, side: raiders, weapon: sword, hidden: true}`))
	table, _ := enc.NewTable(encounter.TableOptions{Players: map[string]string{"Asha": "ann"}})
	attack := func(a encounter.Action) encounter.Request {
		return encounter.Request{As: "ann", IfRevision: 1, Command: encounter.Order{Who: "Asha", Actions: []encounter.Action{a}}}
	}

	_, err := table.Send(context.Background(), attack(encounter.Action{Verb: "attack", Target: "Orc", Unseen: true}))
	fmt.Println(err)

	click := attack(encounter.Action{Verb: "attack", Target: "Orc"})
	replies, _ := table.Send(context.Background(), click)
	fmt.Print(replies.For("ann").Text, replies.For(encounter.Everyone).Text)

	_, err = table.Send(context.Background(), click)
	fmt.Println(errors.Is(err, encounter.ErrStale))
	// Output:
	// not allowed: only the GM may say that an attack is unseen
	//   * Asha declares: attack Orc
	//   * Asha has declared
	// true
}

// send has a player give a command. If that is refused, the table must be as it was.
func (s *sitting) send(player string, c encounter.Command) (*encounter.Replies, error) {
	s.t.Helper()
	return s.request(context.Background(), encounter.Request{Command: c, As: player})
}

func (s *sitting) request(ctx context.Context, r encounter.Request) (*encounter.Replies, error) {
	s.t.Helper()
	before := string(must(s.Save()))
	replies, err := s.Send(ctx, r)
	if err != nil && string(must(s.Save())) != before {
		s.t.Fatalf("%+v was refused with %q, and changed the table", r, err)
	}
	return replies, err
}

// gets checks what error a player's command has, which may be nil.
func (s *sitting) gets(player string, c encounter.Command, want error) {
	s.t.Helper()
	if _, err := s.send(player, c); !errors.Is(err, want) {
		s.t.Errorf("%s sends %T%+[2]v: got %v, want %v", player, c, err, want)
	}
}

func batch(commands ...encounter.Command) encounter.Batch { return encounter.Batch{Commands: commands} }

func orderOf(who string, actions ...encounter.Action) encounter.Order {
	return encounter.Order{Who: who, Actions: actions}
}

// annAndBob seats them at tableFate, where nobody is asked whether to invoke.
func annAndBob(t *testing.T, rights encounter.PlayerRights, script ...string) *sitting {
	o := encounter.TableOptions{Seed: 1, Players: map[string]string{"Asha": "Ann", "Borin": "Bob"}, Rights: rights}
	s := sit(t, tableFate, o, script...)
	s.do(encounter.SetFatePoints{Who: "Asha"})
	return s
}

// filledIn returns a command about Asha that has all its required fields.
func filledIn(kind encounter.Command) encounter.Command {
	switch kind.(type) {
	case encounter.Batch:
		return batch(encounter.Withdraw{Who: "Asha"})
	case encounter.Join:
		return encounter.Join{Entry: []byte(`{"name": "Cole"}`)}
	}
	c := reflect.New(reflect.TypeOf(kind)).Elem()
	for _, field := range c.Fields() {
		if field.Kind() == reflect.String {
			field.SetString("Asha")
		}
	}
	command, _ := reflect.TypeAssert[encounter.Command](c)
	return command
}

func TestEveryCommandIsTheGMsUnlessItIsListedHere(t *testing.T) {
	const players = "declare withdraw act order always answer batch"
	for rights, list := range map[encounter.PlayerRights]string{
		{}: players, {Resolve: true}: players + " resolve advance", {Undo: true}: players + " undo",
	} {
		for _, kind := range encounter.Commands() {
			s, c := annAndBob(t, rights), filledIn(kind)
			s.gets("Ann", orderOf("Asha"), nil)
			word := c.CommandType()
			forms := []encounter.Command{c, batch(c)}
			if slices.Contains([]string{"batch", "undo", "redo"}, word) {
				forms = forms[:1]
			}
			for _, form := range forms {
				_, err := s.send("Ann", form)
				if errors.Is(err, encounter.ErrForbidden) == slices.Contains(strings.Fields(list), word) {
					t.Errorf("with %+v, Ann sends %T%+[2]v: got %v", rights, form, err)
				}
				if word != "answer" { // which is stale
					s.gets("Eve", form, encounter.ErrForbidden)
					s.gets(encounter.Everyone, form, encounter.ErrForbidden)
				}
			}
		}
	}
}

func TestAPlayerSpeaksOnlyForThatPlayersCombatants(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{})
	for _, c := range []encounter.Command{
		orderOf("Asha"), encounter.Declare{Who: "Asha"}, encounter.Act{Who: "Asha"}, encounter.Withdraw{Who: "Asha"},
		encounter.Always{Who: "Asha", Topic: "invoke"}, batch(orderOf("Borin"), orderOf("Asha")),
	} {
		s.gets("Bob", c, encounter.ErrForbidden)
	}
	_, err := s.LegalFor("Bob", "Asha")
	same(t, errors.Is(err, encounter.ErrForbidden), true)
	same(t, must(s.LegalFor("Ann", "Asha")), must(s.Legal("Asha")))
	s.gets("Ann", orderOf("Nobody"), rules.ErrUnknownName)
	s.gets("Ann", orderOf("Asha", encounter.Action{Verb: "attack", Target: "Nobody"}), rules.ErrIllegal)

	s.do(encounter.SetDice{Dice: encounter.DiceReal}, orderOf("Asha", encounter.Action{Verb: "attack"}), encounter.Step{})
	q := s.Question()
	same(t, q.Player, "Ann")
	s.gets("Bob", encounter.Answer{Question: q.ID}, encounter.ErrForbidden)
	s.gets("Bob", encounter.Answer{Question: q.ID, Player: "Ann"}, encounter.ErrForbidden)
	s.gets("Bob", orderOf("Borin"), encounter.ErrWaiting)
	s.gets("Ann", encounter.Answer{Question: q.ID}, nil)
	s.gets("Ann", encounter.Answer{Question: q.ID}, encounter.ErrStale)
}

func TestTheGMsWordIsRefusedInFollowUpsAndBatchesButTheGMMayGiveIt(t *testing.T) {
	test := encounter.Action{Verb: "test", Skill: "Melee"}
	then := func(next encounter.Action) encounter.Action {
		return encounter.Action{Verb: "test", Skill: "Melee", Chain: []encounter.Action{test, next}}
	}
	s := annAndBob(t, encounter.PlayerRights{})
	s.gets("Ann", orderOf("Asha", then(test)), nil)
	for _, word := range []encounter.Action{
		{Verb: "attack", Target: "Borin", Unseen: true}, {Verb: "test", Skill: "Melee", Difficulty: -100}, {Verb: "test", Skill: "Melee", Aspect: "Doomed"},
	} {
		for _, actions := range [][]encounter.Action{{word}, {test, word}, {then(word)}, {then(then(word))}} {
			for _, c := range []encounter.Command{
				orderOf("Asha", actions...), encounter.Declare{Who: "Asha", Actions: actions}, encounter.Act{Who: "Asha", Actions: actions},
			} {
				s.gets("Ann", c, encounter.ErrForbidden)
				s.gets("Ann", batch(encounter.Withdraw{Who: "Asha"}, c), encounter.ErrForbidden)
			}
		}
		s.gets("", orderOf("Asha", word), nil)
		same(t, s.look("Asha").Declared[0].String(), word.String())
	}
}

func TestPlayersWhoMayResolveStillWaitForEachOther(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{Resolve: true}).reopened()
	s.gets("Ann", orderOf("Asha"), nil)
	s.gets("Ann", encounter.Resolve{}, encounter.ErrUndeclared)
	s.gets("Ann", encounter.Advance{}, nil)
	same(t, s.View().Round, 0)
	s.gets("Bob", batch(orderOf("Borin"), encounter.Resolve{}), nil)
	same(t, s.View().Round, 1)
}

func TestAPlayerWhoMayUndoTakesBackOnlyThatPlayersOwnLastCommand(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{Undo: true})
	s.gets("Ann", orderOf("Asha"), nil)
	s.gets("Bob", orderOf("Borin"), nil)
	s = s.reopened()
	same(t, []bool{s.ViewFor("Ann").CanUndo, s.ViewFor("Bob").CanUndo}, []bool{false, true})
	s.gets("Ann", encounter.Undo{}, encounter.ErrForbidden)
	s.gets("Bob", encounter.Undo{}, nil)
	s.gets("Ann", encounter.Undo{}, nil)
	same(t, s.View().Waiting, []string{"Asha", "Borin"})
	s.gets("Ann", encounter.Undo{}, encounter.ErrForbidden) // the GM's
	s.gets("", encounter.Undo{}, nil)
	s.gets("Ann", encounter.Undo{}, encounter.ErrNothingToUndo)
}

func TestADoubleClickIsStaleEvenAfterAnUndoOrASave(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{})
	click := encounter.Request{Command: orderOf("Asha"), As: "Ann", IfRevision: s.ViewFor("Ann").Revision}
	same(t, must(s.request(t.Context(), click)).For("Bob").Revision, click.IfRevision+1)
	for _, next := range []func(){func() {}, func() { s.do(encounter.Undo{}) }, func() { s = s.reopened() }} {
		next()
		_, err := s.request(t.Context(), click)
		same(t, errors.Is(err, encounter.ErrStale), true)
	}
	same(t, s.View().Revision, click.IfRevision+2)
}

func TestAContextStopsAHookAndLeavesTheTableAsItWas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	host := lua.Host{Funcs: map[string]any{"hang_up": func() bool { cancel(); return true }}}
	l := encounter.Loader{Language: encounter.Using(host.Load), Rules: []encounter.Script{{Name: "slow.lua", Source: `
rules.on("round_end", "Slow", function() hang_up() while true do end end)`}}}
	o := encounter.TableOptions{Players: map[string]string{"Borin": "Bob"}, Rights: encounter.PlayerRights{Resolve: true}}
	s := &sitting{t: t, Table: must(must(l.Parse("e.yaml", []byte(houseFights["fate"]))).NewTable(o))}
	round := encounter.Request{Command: batch(orderOf("Borin"), encounter.Resolve{}), As: "Bob"}

	_, err := s.request(ctx, round)
	same(t, errors.Is(err, context.Canceled), true)
	same(t, err.Error(), "the command was stopped before it ended")

	_, err = s.request(t.Context(), round) // it runs out of steps
	same(t, err.Error(), "a house rule has failed; the GM can see why")
}

func TestAContextStopsAnAdvanceAndLeavesTheTableAsItWas(t *testing.T) {
	for system := range houseFights {
		ctx, cancel := context.WithCancel(t.Context())
		rounds := 0
		s := sitUnder(t, system, encounter.DiceRolled, rules.Rule{
			Name:       "Stalemate",
			Allow:      func(*rules.Combatant, rules.Action) (string, error) { return "a truce holds", nil },
			RoundStart: func(*rules.Fight) error { rounds++; cancel(); return nil },
		})
		s.do(encounter.Assign{Who: "Asha"})
		for range 2 { // the second does not begin
			_, err := s.request(ctx, encounter.Request{Command: encounter.Advance{}})
			same(t, errors.Is(err, context.Canceled), true)
			same(t, rounds, 1)
		}
		s.do(encounter.Advance{})
		same(t, rounds > 10, true)
		cancel()
	}
}

func TestAReleasedSaveUndoesAChangeOfSeat(t *testing.T) {
	s := &sitting{t: t, loader: scripted, Table: must(scripted.OpenFile("testdata/saves/fate.json"))}
	for _, s := range []*sitting{s.reopened(), s} {
		for s.View().CanUndo {
			s.do(encounter.Undo{})
		}
		same(t, fmt.Sprintf("%q %v", s.look("Asha").Player, s.look("Borin").Always), `"" map[]`)
		for s.View().CanRedo {
			s.do(encounter.Redo{})
		}
		same(t, fmt.Sprintf("%q %v", s.look("Asha").Player, s.look("Borin").Always), `"Ann" map[invoke:pass]`)
	}
}
