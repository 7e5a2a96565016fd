package serve

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// sentAs returns a request as a player sends it.
func sentAs(player, line string) string { return `{"as":` + jsonString(player) + `,` + line[1:] }

func TestOnlyViewsAndRepliesAreOpenToOneWhoPlaysNobody(t *testing.T) {
	samples := map[string]string{}
	lines := []string{`{"type":"cancel"}`, `{"type":"view"}`, `{"type":"reply"}`, `{"type":"answer","question":1}`,
		`{"type":"order","who":"Asha","actions":[{"verb":"pass"}]}`, `{"type":"act","who":"Asha","actions":[{"verb":"pass"}]}`,
		`{"type":"withdraw","who":"Asha"}`, `{"type":"always","who":"Asha","topic":"invoke","choice":"default"}`,
		`{"type":"declare","who":"Asha","actions":[{"verb":"pass"}]}`, `{"type":"legal","who":"Asha"}`,
		`{"type":"batch","commands":[{"type":"cancel"}]}`}
	for _, file := range filesLike(t, "testdata/*.jsonl") {
		lines = slices.AppendSeq(lines, strings.Lines(textOf(t, file)))
	}
	for _, line := range slices.Backward(lines) {
		var request struct{ Type string }
		if err := json.Unmarshal([]byte(line), &request); err != nil {
			t.Fatal(err)
		}
		samples[request.Type] = strings.TrimSpace(line)
	}
	c := serving(t, Command{})
	c.do(`{"rights":{"resolve":true,"undo":true},%s`, startingDuel[1:])
	c.do(`{"type":"step"}`)
	before := c.do(`{"type":"save"}`).Save
	for _, kind := range requestTypes() {
		switch {
		case samples[kind] == "":
			t.Errorf("there is no sample of %q", kind)
		case !slices.Contains([]string{"info", "view", "reply"}, kind):
			c.refused(codeForbidden, sentAs("bob", samples[kind]))
		case c.do("%s", sentAs("bob", samples[kind])).Seed != nil:
			t.Errorf("%q tells the seed", kind)
		}
	}
	if c.do(`{"type":"save"}`).Save != before {
		t.Error("a refused request changed the fight")
	}
}

func TestRightsLetAPlayerResolveAndUndo(t *testing.T) {
	c := serving(t, Command{})
	for _, right := range []string{"resolve", "undo"} {
		for _, granted := range []bool{false, true} {
			c.do(`{"rights":{%q:%v},%s`, right, granted, startingDuel[1:])
			c.do(`{"as":"ann","type":"order","who":"Asha","actions":[{"verb":"attack","target":"Borin"}]}`)
			if got := c.send(`{"as":"ann","type":"` + right + `"}`); got.OK != granted || !granted && got.Error.Code != codeForbidden {
				t.Errorf("with %s: %v, got %s", right, granted, got.line)
			}
		}
	}
}

func TestNoLineThatAPlayerGetsHasAHiddenFoesSecrets(t *testing.T) {
	const script = `rules.on("round_start", function() print("SECRET print") end)`
	const secrets = `hidden: true, side: foes, aspects: [SECRET aspect], resources: {SECRET resource: 1}, tags: [SECRET tag],
		vars: {SECRET var: SECRET value}, meta: SECRET meta, effects: [{name: SECRET effect, amount: 1}]`
	for system, cast := range map[string]string{
		"fate":     `combatants: [{name: Asha, fate_points: 1}, {name: Foe, skills: {SECRET skill: 1}, ` + secrets + `}]`,
		"majestic": `combatants: [{name: Asha}, {name: Foe, skills: {SECRET skill: 1}, ` + secrets + `}]`,
		"mass":     `units: [{name: Asha, figures: 20, aspects: [Drilled]}, {name: Foe, figures: 20, ` + secrets + `}]`,
	} {
		c := serving(t, Command{})
		c.do(`{"type":"start","seed":1,"players":{"Asha":"ann"},"rights":{"resolve":true},"rules":[{"name":"a.lua","source":%s}],"encounter":%s}`,
			jsonString(script), jsonString("{system: "+system+", options: {max_rounds: 2}, "+cast+"}"))
		var gms, players string
		play := func(line string) heard {
			reply := c.send(sentAs("ann", line))
			players += reply.line
			for _, look := range []string{`{"type":"reply"}`, `{"type":"view"}`, `{"type":"legal","who":"Foe"}`} {
				players += c.send(sentAs("ann", look)).line + c.send(sentAs("anyone", look)).line
			}
			gms += c.send(`{"type":"reply"}`).line
			return reply
		}
		for turn := 0; !c.do(`{"type":"view"}`).View.Over; turn++ {
			if turn > 20 {
				t.Fatalf("%s: the fight does not end", system)
			}
			for _, line := range []string{`{"type":"advance"}`, `{"type":"order","who":"Asha","actions":[{"verb":"attack","target":"Foe"}]}`,
				`{"type":"act","who":"Asha","actions":[{"verb":"pass"}]}`} {
				for q := play(line).Question; q != nil; {
					q = play(fmt.Sprintf(`{"type":"answer","question":%d}`, q.ID)).Question
				}
			}
		}
		if i := strings.Index(players, "SECRET"); i >= 0 {
			t.Errorf("%s: a player got %.300s", system, players[max(0, i-200):])
		}
		if !strings.Contains(gms, "SECRET effect") || !strings.Contains(gms, "SECRET print") || !strings.Contains(players, `"type":"end"`) {
			t.Errorf("%s: the GM lacks a secret, or the players the end", system)
		}
	}
}

func TestPrintsAndFailuresInAPlayersCommandWaitForTheGM(t *testing.T) {
	c := serving(t, Command{})
	const script = `rules.on("round_start", function(fight) print("SECRET print")
		if fight.round == 2 then error("SECRET cause") end end)`
	const round = `{"as":"ann","type":"batch","commands":[{"type":"order","who":"Asha","actions":[{"verb":"attack","target":"Borin"}]},{"type":"resolve"}]}`
	c.do(`{"type":"start","seed":1,"players":{"Asha":"ann"},"rights":{"resolve":true},"rules":[{"name":"SECRET.lua","source":%s}],`+
		`"encounter":"{system: fate, combatants: [{name: Asha}, {name: Borin}]}"}`, jsonString(script))
	got := c.do(round).line + c.refused(codeRuleFailed, round).line + c.refused(codeRuleFailed, round).line
	for _, line := range []string{``, `{"type":"view",,"as":"ann"}`, `{"type":"view","As":"ann"}`, `{"type":"view","as":null}`,
		`{"type":"view","as":"ann","as":""}`, `{"type":"veiw","as":"ann"}`, `{"type":"info","as":"ann"}`} {
		got += c.send(line).line
	}
	if strings.Contains(got, "SECRET") || strings.Contains(got, `"seed"`) {
		t.Errorf("a player got %s", got)
	}
	gms := c.do(`{"type":"info"}`)
	if w := gms.Warnings; len(w) != 1 || w[0].File != "SECRET.lua" || w[0].Line != 2 || !strings.Contains(w[0].Message, "SECRET cause") ||
		!slices.Equal(gms.Prints, []string{"SECRET print"}) {
		t.Errorf("the GM got %s", gms.line)
	}
	if again := c.do(`{"type":"info"}`); again.Warnings != nil || again.Prints != nil {
		t.Errorf("the GM was told twice: %s", again.line)
	}
}

func TestReplyRepeatsTheLastCommandOfThisFight(t *testing.T) {
	c := serving(t, Command{})
	c.refused(codeNoFight, `{"type":"reply"}`)
	c.do(startingDuel)
	want := c.do(`{"type":"step"}`).line
	c.refused(codeWaiting, `{"type":"step"}`)
	if got := c.do(`{"type":"reply"}`).line; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	c.do(startingDuel)
	c.refused(codeRefused, `{"type":"reply"}`)
}

func TestACommandAtAnyOtherRevisionIsStale(t *testing.T) {
	c := serving(t, Command{})
	const command = `{"type":"set_var","name":"a","value":1,"if_revision":%v}`
	first := c.do(startingDuel).View.Revision
	second := c.do(command, fmt.Sprint(first, ".0")).Revision
	if second != first+1 {
		t.Errorf("revision %d follows %d", second, first)
	}
	for _, other := range []int{first, second + 1, 0, -1} {
		c.refused(codeStale, fmt.Sprintf(command, other))
	}
	c.do(startingDuel)
	c.refused(codeStale, fmt.Sprintf(command, first))
	c.refused(codeStale, fmt.Sprintf(command, second))
}

func TestAFightIsNarratedInItsOwnFormatOrElseTheServers(t *testing.T) {
	var flags Command
	if err := flags.Format.UnmarshalText([]byte("ansi")); err != nil {
		t.Fatal(err)
	}
	c := serving(t, flags)
	c.do(startingDuel)
	opening := `{"type":"open","save":` + jsonString(c.do(`{"type":"save"}`).Save) + `}`
	for _, begin := range []string{startingDuel, opening} {
		for _, format := range []string{`"format":"markdown",`, ``, `"format":"plain",`} {
			c.do("{%s%s", format, begin[1:])
			text := c.do(`{"type":"step"}`).Text
			if strings.Contains(text, "\x1b[") != (format == "") || strings.Contains(text, "**") != strings.Contains(format, "markdown") {
				t.Errorf("{%s%.20s: got %q", format, begin[1:], text)
			}
		}
	}
}

func TestARequestThatOutlastsTheTimeoutChangesNothing(t *testing.T) {
	c := serving(t, Command{Timeout: 20 * time.Millisecond})
	c.do(`{"type":"start","encounter":"{system: fate, options: {max_rounds: 1000000}, combatants: [{name: A, count: 9}, {name: B, count: 9}]}",` +
		`"rules":[{"name":"slow.lua","source":"rules.on('round_start', function() for i = 1, 10000 do end end) rules.modifier('Miss', function() return -100 end)"}]}`)
	before := c.do(`{"type":"save"}`).Save
	for _, line := range []string{`{"type":"advance"}`, `{"type":"odds"}`, `{"type":"hint","who":"A 1"}`} {
		c.refused(codeTimeout, line)
	}
	if c.do(`{"type":"save"}`).Save != before {
		t.Error("the fight changed")
	}
}

func TestStartGivesStandingAnswersToPeoplesCombatants(t *testing.T) {
	c := serving(t, Command{})
	view := c.do(`{"always":{"invoke":"matters"},%s`, startingDuel[1:]).View
	if asha, borin := view.Combatants[0].Always, view.Combatants[1].Always; asha["invoke"] != "matters" || borin != nil {
		t.Errorf("Asha has %v, and Borin %v", asha, borin)
	}
}
