package bridge_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/examples/web/internal/bridge"
)

type request struct {
	Encounter, Rules encounter.Script
	Seed, Command    string
	People           []string
}

func equals(rules string) request {
	return request{Seed: "1", Rules: encounter.Script{Name: "r.lua", Source: rules}, Encounter: encounter.Script{Name: "e.yaml", Source: `
system: majestic
options: {maneuvers: none}
combatants:
  - {name: Al, side: a, skills: {Sword: 1}, weapon: sword}
  - {name: Bo, side: b, skills: {Sword: 1}, weapon: sword}`}}
}

func call[Result any](t *testing.T, s *bridge.Session, method string, r request) Result {
	t.Helper()
	data, _ := json.Marshal(r)
	var reply struct {
		Result Result
		Error  string
	}
	if err := json.Unmarshal(s.Call(method, data, nil), &reply); err != nil || reply.Error != "" {
		t.Fatalf("%s: %v %s", method, err, reply.Error)
	}
	return reply.Result
}

func TestABadCallGetsAnErrorReply(t *testing.T) {
	for _, c := range []struct{ method, request, want string }{
		{"dance", `{}`, "unknown method"},
		{"check", `{`, "end of JSON"},
		{"do", `{"command": "{}"}`, "no fight"},
		{"start", `{"seed": "-1"}`, "seed"},
		{"odds", `{"seed": ""}`, "seed"},
		{"open", `{"save": "nonsense"}`, "save"},
	} {
		got := string(new(bridge.Session).Call(c.method, []byte(c.request), nil))
		if !strings.HasPrefix(got, `{"error":`) || !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want an error with %q", c.method, c.request, got, c.want)
		}
	}
}

func TestEqualFightersHaveExactAndEqualOdds(t *testing.T) {
	r := equals("")
	r.Encounter.Source = "{system: fate, combatants: [{name: Al, side: a, skills: {Melee: 2}, weapon: sword}, {name: Bo, side: b, skills: {Melee: 2}, weapon: sword}]}"
	got := call[struct {
		Trials   int
		Versions []struct {
			Win map[string]struct{ P float64 }
		}
	}](t, new(bridge.Session), "odds", r)
	if win := got.Versions[0].Win; got.Trials != 0 || win["a"].P == 0 || math.Abs(win["a"].P-win["b"].P) > 1e-9 {
		t.Errorf("got %+v", got)
	}
}

func TestPeopleKeepTheirSeatsAndStrangersArePassedOver(t *testing.T) {
	r := equals("")
	r.People = []string{"Bo", "Maren"}
	got := call[struct{ View encounter.View }](t, new(bridge.Session), "start", r).View.Combatants
	if got[0].Player != "" || got[1].Player == "" {
		t.Errorf("Al is played by %q and Bo by %q", got[0].Player, got[1].Player)
	}
}

func TestAFloodOfPrintsIsCutShort(t *testing.T) {
	var s bridge.Session
	call[struct{}](t, &s, "start", equals(`rules.on("rolled", function() for i = 1, 500 do print("hello") end end)`))
	call[struct{}](t, &s, "do", request{Command: `{"type": "step"}`}) // finds the order
	text := call[struct{ Text string }](t, &s, "do", request{Command: `{"type": "step"}`}).Text
	if n := strings.Count(text, "print: hello"); n != 100 || !strings.HasSuffix(text, "and more\n") {
		t.Errorf("got %d prints in %.200q", n, text)
	}
}
