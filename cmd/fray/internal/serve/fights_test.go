package serve

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
)

// A census notes the kinds of request and event that have crossed the pipes.
type census struct {
	*serveClient
	requests, events map[string]bool
	answers          int
}

func (c *census) do(line string) heard {
	c.Helper()
	var request struct{ Type string }
	if err := json.Unmarshal([]byte(line), &request); err != nil {
		c.Fatal(err)
	}
	c.requests[request.Type] = true
	if slices.Index(requestTypes(), request.Type) >= len(OwnRequests) {
		commandJSON.accept(c, line)
	}
	reply := c.serveClient.do("%s", line)
	for _, event := range reply.Events {
		c.events[event.Type] = true
	}
	return reply
}

// settle sends a request, and answers its questions with each choice in turn.
func (c *census) settle(line string) {
	c.Helper()
	for q := c.do(line).Question; q != nil; c.answers++ {
		choice := ""
		if len(q.Choices) > 0 {
			choice = q.Choices[c.answers%len(q.Choices)].ID
		}
		q = c.do(fmt.Sprintf(`{"type":"answer","question":%d,"choice":%q}`, q.ID, choice)).Question
	}
}

func TestWholeFightsFitTheSchemasWithEveryRequestAndEvent(t *testing.T) {
	c := census{serveClient: serving(t, Command{}), requests: map[string]bool{}, events: map[string]bool{}}
	for _, file := range filesLike(t, "testdata/*.jsonl") {
		for line := range strings.Lines(textOf(t, file)) {
			c.settle(strings.TrimSpace(line))
		}
		for !c.do(`{"type":"view"}`).View.Over {
			c.settle(`{"type":"step"}`)
		}
	}
	for _, line := range []string{startingDuel, `{"type":"order","who":"Asha","actions":[{"verb":"attack","target":"Borin"}]}`,
		`{"type":"batch","commands":[{"type":"set_var","name":"alarm","value":1},{"type":"step"}]}`,
		`{"type":"reply","as":"ann"}`, `{"type":"view"}`, `{"type":"cancel"}`} {
		c.do(line)
	}
	for _, kind := range requestTypes() {
		if !c.requests[kind] {
			t.Errorf("no fight of testdata has the request %q", kind)
		}
	}
	for _, kind := range encounter.Events() {
		if !c.events[kind.EventType()] {
			t.Errorf("no fight of testdata has the event %q", kind.EventType())
		}
	}
}

// The manual cuts replies short with "…".
func TestTheManualsSessionIsWhatTheServerSays(t *testing.T) {
	manual := textOf(t, "../../../../docs/protocol.md")
	c := serving(t, Command{})
	exchanges := regexp.MustCompile(`(?m)^→ (.*)\n← (.*)$`).FindAllStringSubmatch(manual, -1)
	if len(exchanges) == 0 || len(exchanges) != strings.Count(manual, "\n→") {
		t.Fatalf("found %d exchanges", len(exchanges))
	}
	for _, exchange := range exchanges {
		want := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(exchange[2]), "…", ".*") + "\n$")
		if got := c.send(exchange[1]).line; !want.MatchString(got) {
			t.Errorf("%s\ngot  %swant %s", exchange[1], got, exchange[2])
		}
	}
	for _, word := range append(refusalCodes(t), requestTypes()[:len(OwnRequests)]...) {
		if !strings.Contains(manual, "\n| `"+word+"` |") {
			t.Errorf("no table of the manual has %q", word)
		}
	}
}

func TestASaveGoesOnAsTheFightWouldInAnotherServer(t *testing.T) {
	first, second := serving(t, Command{}), serving(t, Command{NoFiles: true})
	first.do(`{"type":"start","file":"fate.yaml","players":{"Asha":"ann"},"dice":"players","seed":"18446744073709551615"}`)
	q := first.do(`{"type":"step"}`).Question
	second.do(`{"type":"open","save":%s}`, jsonString(first.do(`{"type":"save"}`).Save))
	if q == nil {
		t.Fatal("no question waits")
	}
	for q != nil {
		answer := fmt.Sprintf(`{"type":"answer","question":%d}`, q.ID)
		want, got := first.send(answer), second.send(answer)
		if q = want.Question; !got.OK || got.line != want.line {
			t.Fatalf("got  %swant %s", got.line, want.line)
		}
	}
}

func TestEveryInlineSaveFitsInALineHoweverItIsEscaped(t *testing.T) {
	s := &server{lineLimit: 1 << 15}
	do := func(line string) Reply { return s.answer([]byte(line), len(line) <= s.lineLimit) }
	do(startingDuel)
	for i := 0; ; i++ {
		saved := do(`{"type":"save"}`)
		if !saved.OK {
			if i == 0 || saved.Error.Code != codeTooLarge {
				t.Errorf("with %d vars: %v", i, saved.Error)
			}
			return
		}
		escaped := regexp.MustCompile(`[^\w ,:{}\[\].-]`).ReplaceAllStringFunc(saved.Save, func(char string) string {
			return fmt.Sprintf(`\u%04x`, []rune(char)[0])
		})
		if opened := do(`{"type":"open","save":"` + escaped + `"}`); !opened.OK {
			t.Fatalf("with %d vars: %v", i, opened.Error)
		}
		do(fmt.Sprintf(`{"type":"set_var","name":"v%d","value":%q}`, i, strings.Repeat("é", 200)))
	}
}

func TestEachFailureHasItsCodeAndKeepsTheFight(t *testing.T) {
	c := serving(t, Command{})
	for _, line := range []string{`{"type":"step"}`, `{"type":"view"}`, `{"type":"save"}`, `{"type":"legal","who":"Asha"}`} {
		c.refused(codeNoFight, line)
	}
	c.do(startingDuel)
	c.do(`{"type":"load_rules","name":"bad.lua","source":"\nrules.modifier('Bad', function() error('oops') end)"}`)
	before := c.do(`{"type":"save"}`).Save
	for _, failure := range []struct {
		code        refusalCode
		line, place string
	}{
		{codeProblems, `{"type":"start","name":"a.yaml","encounter":"system: fate\ncombatants: [{name: A, wepon: 1}]"}`, "a.yaml:2:24: "},
		{codeProblems, `{"type":"start","file":"fate.yaml","rules":[{"name":"b.lua","source":"\n\nend"}]}`, "b.lua:3: "},
		{codeProblems, `{"type":"start","file":"fate.yaml","options":{"ties":"maybe"}}`, "ties=maybe: "},
		{codeProblems, `{"type":"load_rules","name":"c.lua","source":"end"}`, "c.lua:1: "},
		{codeProblems, `{"type":"open","rules":[{"name":"d.lua","source":"end"}],"save":` + jsonString(before) + `}`, "d.lua:1: "},
		{codeRuleFailed, `{"type":"step"}`, "bad.lua:2: oops"},
		{codeUnknownName, `{"type":"start","file":"fate.yaml","players":{"Nobody":"ann"}}`, ""},
		{codeFile, `{"type":"start","file":"missing.yaml"}`, ""},
		{codeFile, `{"type":"open","file":"parts"}`, ""},
		{codeDamagedSave, `{"type":"open","save":` + jsonString(before[:len(before)/2]) + `}`, ""},
		{codeNewerSave, `{"type":"open","save":` + jsonString(strings.Replace(before, "1", "99", 1)) + `}`, ""},
		{codeIllegal, `{"type":"declare","who":"Asha","actions":[{"verb":"move","feet":9000}]}`, ""},
		{codeStale, `{"type":"answer","question":7}`, ""},
		{codeUnknownName, `{"type":"legal","who":"Ahsa"}`, ""},
		{codeUnknownName, `{"type":"batch","commands":[{"type":"set_var","name":"a","value":1},{"type":"withdraw","who":"Ahsa"}]}`, ""},
		{codeUndeclared, `{"type":"resolve"}`, ""},
		{codeNothingToUndo, `{"type":"redo"}`, ""},
	} {
		got := c.refused(failure.code, failure.line).Error.Problems.Error()
		if !strings.HasPrefix(got, failure.place) {
			t.Errorf("%.100s: got the problems %q, want %q", failure.line, got, failure.place)
		}
		if c.do(`{"type":"save"}`).Save != before {
			t.Fatalf("%.100s changed the fight", failure.line)
		}
	}
	c.do(`{"type":"open","without":["bad.lua"],"save":%s}`, jsonString(before))
	c.do(`{"type":"step"}`)
	c.refused(codeWaiting, `{"type":"step"}`)
	c.do(`{"type":"cancel"}`)
	c.do(`{"type":"assign","who":"Asha"}`)
	c.do(`{"type":"advance"}`)
	c.refused(codeOver, `{"type":"step"}`)
}

func TestTheSeedIsReportedSurvivesJavaScriptAndRepeatsTheFight(t *testing.T) {
	c := serving(t, Command{})
	for given, want := range map[string]string{`0`: `0`, `"7"`: `7`, `70.0`: `70`, `9007199254740993`: `"9007199254740993"`} {
		if got := c.do(`{"type":"start","file":"mass.yaml","seed":%s}`, given).Seed; string(got) != want {
			t.Errorf("the seed %s is reported as %s", given, got)
		}
	}
	picked := c.do(`{"type":"start","file":"mass.yaml"}`).Seed
	first := c.do(`{"type":"advance"}`).Text
	c.do(`{"type":"start","file":"mass.yaml","seed":%s}`, picked)
	if c.do(`{"type":"advance"}`).Text != first {
		t.Errorf("the seed %s gave two fights", picked)
	}
}

func TestPrintsComeWithTheirReplyAndAreBounded(t *testing.T) {
	c := serving(t, Command{})
	const script = `print("loaded\n{") rules.on("round_start", function() print("round") end)`
	for _, step := range []struct {
		line string
		want []string
	}{
		{`{"type":"start","file":"mass.yaml","seed":1,"rules":[{"name":"a.lua","source":` + jsonString(script) + `}]}`, []string{"loaded\n{"}},
		{`{"type":"step"}`, []string{"round"}},
		{`{"type":"view"}`, nil},
		{`{"type":"load_rules","name":"b.lua","source":"print('so far') error('no')"}`, []string{"so far"}},
	} {
		if got := c.send(step.line).Prints; !slices.Equal(got, step.want) {
			t.Errorf("%s: got %q, want %q", step.line, got, step.want)
		}
	}
	flood := c.do(`{"type":"load_rules","name":"c.lua","source":"local s = ('x'):rep(100000) for i = 1, 12 do print(s) end"}`).Prints
	if len(flood) != 11 || !strings.Contains(flood[10], "left out: 2)") {
		t.Errorf("got %d lines, want 10 and a last that counts the other 2", len(flood))
	}
}
