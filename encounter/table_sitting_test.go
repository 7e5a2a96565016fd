package encounter_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

const (
	// In tableFate, Asha is asked whether to invoke while she has a fate point.
	tableFate = `{system: fate, combatants: [
  {name: Asha, side: red, skills: {Melee: Good}, weapon: sword, aspects: [Bold], fate_points: 2},
  {name: Borin, side: blue, skills: {Melee: Good}, weapon: sword}]}`
	// In tableMajestic, the order is Orc, Jin.
	tableMajestic = `{system: majestic, options: {initiative: static, maneuvers: none}, combatants: [
  {name: Orc, side: raiders, dexterity: 1, skills: {Sword: 1}, weapon: sword},
  {name: Jin, side: travelers, skills: {Sword: 2}, weapon: sword}]}`
)

// A sitting is a table whose commands are expected to succeed.
type sitting struct {
	*encounter.Table
	t       testing.TB
	loader  encounter.Loader
	printed *[]string
}

// sit starts a table, under a script called house.lua if one is given.
func sit(t testing.TB, text string, o encounter.TableOptions, script ...string) *sitting {
	s := &sitting{t: t, printed: new([]string)}
	host := lua.Host{Print: func(line string) { *s.printed = append(*s.printed, line) }}
	s.loader = encounter.Loader{Language: encounter.Using(host.Load)}
	first := s.loader
	for _, source := range script {
		first.Rules = []encounter.Script{{Name: "house.lua", Source: source}}
	}
	s.Table = must(must(first.Parse("e.yaml", []byte(text))).NewTable(o))
	return s
}

// annPlays has Ann play some combatants.
func annPlays(mode encounter.DiceMode, who ...string) encounter.TableOptions {
	o := encounter.TableOptions{Seed: 1, Dice: mode, Players: map[string]string{}}
	for _, name := range who {
		o.Players[name] = "Ann"
	}
	return o
}

// do returns the replies to commands as one.
func (s *sitting) do(commands ...encounter.Command) (all encounter.Reply) {
	s.t.Helper()
	for _, c := range commands {
		reply, err := s.Do(c)
		if err != nil {
			s.t.Fatalf("%s: %v", c.CommandType(), err)
		}
		all = encounter.Reply{Events: append(all.Events, reply.Events...), Text: all.Text + reply.Text, Question: reply.Question}
	}
	return all
}

// say answers one question after another.
func (s *sitting) say(choices ...string) (all encounter.Reply) {
	s.t.Helper()
	for _, choice := range choices {
		if s.Question() == nil {
			s.t.Fatalf("no question waits for %q", choice)
		}
		reply := s.do(encounter.Answer{Question: s.Question().ID, Choice: choice})
		all = encounter.Reply{Events: append(all.Events, reply.Events...), Text: all.Text + reply.Text, Question: reply.Question}
	}
	return all
}

// finish plays to the end with the default answers, and returns the fight's own events.
func (s *sitting) finish() (own []rules.Event) {
	s.t.Helper()
	for s.Question() != nil || !s.Fight().Over() {
		var next encounter.Command = encounter.Step{}
		if q := s.Question(); q != nil {
			next = encounter.Answer{Question: q.ID}
		}
		for _, e := range s.do(next).Events {
			if _, isAnswer := e.(encounter.Answered); !isAnswer {
				own = append(own, e)
			}
		}
	}
	return own
}

// refuses checks that c gets an error which holds part, and changes nothing.
func (s *sitting) refuses(c encounter.Command, part string) error {
	s.t.Helper()
	before := string(must(s.Save()))
	_, err := s.Do(c)
	if err == nil || !strings.Contains(err.Error(), part) {
		s.t.Fatalf("%+v: got %v, want an error with %q", c, err, part)
	}
	if after := string(must(s.Save())); after != before {
		s.t.Fatalf("%+v was refused, and changed the table:\n%s\n%s", c, before, after)
	}
	return err
}

func (s *sitting) reopened() *sitting {
	twin := *s
	twin.Table = must(s.loader.Open(must(s.Save())))
	return &twin
}

func (s *sitting) look(who string) encounter.CombatantView {
	s.t.Helper()
	for _, c := range s.View().Combatants {
		if c.Name == who {
			return c
		}
	}
	s.t.Fatalf("%s is not in the view", who)
	return encounter.CombatantView{}
}

// asks checks the prompt of the question that waits.
func (s *sitting) asks(prompt string) *encounter.Question {
	s.t.Helper()
	q := s.Question()
	if q == nil || q.Prompt != prompt {
		s.t.Fatalf("the question is %+v, want %q", q, prompt)
	}
	return q
}

func repliedOf[E rules.Event](reply encounter.Reply) (found []E) {
	for _, e := range reply.Events {
		if e, ok := e.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func tableJSON[T any](value T) string { return string(must(json.MarshalIndent(value, "", " "))) }

func wantTold(t *testing.T, reply encounter.Reply, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(reply.Text), " "), part) {
		t.Errorf("want %q in:\n%s", part, reply.Text)
	}
}
