package encounter

import (
	"errors"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

const plainPair = `{system: fate, combatants: [{name: A, weapon: sword}, {name: B, weapon: sword}]}`

var furyScript = Script{"rules/fury.lua", `rules.modifier("Fury", function() return 1 end)
rules.on("round_start", "Fury", function() end)
rules.on("round_end", function() end)
rules.tactic("Wary", function() end)
rules.power{ name = "Spark" }
rules.maneuver{ name = "Taunt", apply = function() end }
rules.morale{ { from = "Poor", acts = true } }`}

func statusLines(s *builtFight) (lines []string) {
	for _, r := range s.statuses {
		lines = append(lines, fmt.Sprintf("%s %s of %q %t", r.Kind, r.Name, r.Script, r.On))
	}
	return lines
}

func TestASourceSurvivesJSONInAnyEncoding(t *testing.T) {
	for _, source := range []string{"", "\ufeff-- é\r\n", "\xff\xfe-\x00-\x00", "-- caf\xe9", "\x00\u2028<&>\ufffd"} {
		s := Script{"a.lua", source}
		alike(t, scriptsOf(viaJSON(plan.Ruleset{}.With(plan.Script(s)))), []Script{s})
	}
}

func TestAbsolutePathsAreCutToWhatTellsScriptsApart(t *testing.T) {
	var scripts []Script
	for _, name := range []string{"/srv/game/a/house.lua", "/srv/game/b/house.lua", `C:\Users\gm\ward.lua`, "../rules/fury.lua", "/"} {
		scripts = append(scripts, Script{Name: name})
	}
	alike(t, rulesetOf(scripts).With(plan.Script(Script{Name: "/srv/game/new.lua"})).ScriptNames(),
		[]string{"a/house.lua", "b/house.lua", "ward.lua", "../rules/fury.lua", "/", "new.lua"})
}

func TestAScriptIsReplacedByItsPathOrItsLastElement(t *testing.T) {
	r := rulesetOf([]Script{{"a/house.lua", "1"}, {"rules/fury.lua", "2"}, {"b/house.lua", "3"}})
	for name, want := range map[string]string{
		"fury.lua":              "[{a/house.lua 1} {rules/fury.lua new} {b/house.lua 3}]",
		"/srv/rules/fury.lua":   "[{a/house.lua 1} {rules/fury.lua new} {b/house.lua 3}]",
		"fixed/fury.lua":        "[{a/house.lua 1} {fixed/fury.lua new} {b/house.lua 3}]",
		"/srv/game/b/house.lua": "[{a/house.lua 1} {rules/fury.lua 2} {b/house.lua new}]",
		"c/house.lua":           "[{a/house.lua 1} {rules/fury.lua 2} {b/house.lua 3} {c/house.lua new}]",
	} {
		alike(t, fmt.Sprint(scriptsOf(r.With(plan.Script{Name: name, Source: "new"}))), want)
	}
	alike(t, fmt.Sprint(scriptsOf(r)), "[{a/house.lua 1} {rules/fury.lua 2} {b/house.lua 3}]")
}

func TestOneNamedRuleIsSwitchedOffAndOnAgain(t *testing.T) {
	p, host := planOf(plainPair, furyScript)
	host.Fate.Rules = []rules.Rule{rules.Modifier("Gloom", func(*rules.Roll) int { return -2 })}
	first := surely(host.build(p))
	s := first
	for _, name := range []string{"gloom", "FURY", "spark"} {
		p.Rules = viaJSON(surely(s.switchedIn(p.Rules, name, false)))
		s = surely(host.build(p))
	}
	alike(t, statusLines(s), []string{
		`rule Gloom of "" false`, `script rules/fury.lua of "" true`, `rule Fury of "rules/fury.lua" false`,
		`rule fury.lua:3 of "rules/fury.lua" true`, `tactic Wary of "rules/fury.lua" true`, `power Spark of "rules/fury.lua" false`,
	})
	alike(t, playedOut(s.Fight, 1), playedOut(surely(Parse("e.yaml", []byte(plainPair))).opening, 1))
	for _, name := range []string{"Gloom", "Fury", "Spark"} {
		p.Rules = surely(s.switchedIn(p.Rules, name, true))
	}
	alike(t, playedOut(surely(host.build(p)).Fight, 1), playedOut(first.Fight, 1))

	for typed, want := range map[string]string{"Furry": `did you mean "Fury"?`, "fury.lau": `did you mean "fury.lua"?`, "Taunt": "unknown house rule"} {
		_, err := s.switchedIn(p.Rules, typed, false)
		refusedWith(t, err, want)
	}
}

func TestAManeuverAndAMoraleTableAreSwitchedToo(t *testing.T) {
	p, host := planOf(`{system: majestic, combatants: [{name: A}, {name: B}]}`, furyScript)
	p.Rules = surely(surely(host.build(p)).switchedIn(p.Rules, "Taunt", false))
	alike(t, len(majestic.FightOf(surely(host.build(p)).Fight).Maneuvers()), len(majestic.Maneuvers()))

	p, host = planOf(`{system: mass, units: {name: A, figures: 10}}`, furyScript)
	s := surely(host.build(p))
	alike(t, len(s.Houses.Mass.Morale), 1)
	p.Rules = surely(s.switchedIn(p.Rules, "morale table", false))
	alike(t, len(surely(host.build(p)).Houses.Mass.Morale), 0)
}

func TestReloadingSwitchesAScriptOnAndForgetsItsLineNumbers(t *testing.T) {
	p, host := planOf(plainPair, furyScript)
	s, r := surely(host.build(p)), p.Rules
	for _, name := range []string{"fury.lua:3", "Fury", "fury.lua"} {
		r = surely(s.switchedIn(r, name, false))
	}
	alike(t, r.With(plan.Script(Script{"fury.lua", "-- mended"})), plan.Ruleset{Scripts: []plan.KeptScript{{Name: "rules/fury.lua", Source: "-- mended"}}, Off: []string{"Fury"}})
	alike(t, r.Off, []string{"fury.lua:3", "Fury"})
}

func TestAScriptThatIsOffIsNotLoaded(t *testing.T) {
	p, host := planOf(plainPair, furyScript)
	p.Rules = p.Rules.With(plan.Script(Script{"bad.lua", "\nerror('broken')"}))
	_, err := host.build(p)
	problems, _ := errors.AsType[Problems](err)
	alike(t, problems, Problems{{File: "bad.lua", Line: 2, Message: "broken"}})

	host.Without = []string{"Wary", "bad.lua"}
	p.Rules = surely(host.amend(p.Rules))
	alike(t, statusLines(surely(host.build(p)))[3:], []string{
		`tactic Wary of "rules/fury.lua" false`, `power Spark of "rules/fury.lua" true`, `script bad.lua of "" false`,
	})
}

func TestALoaderReplacesAddsAndLeavesOutTheScriptsOfASave(t *testing.T) {
	r := rulesetOf([]Script{{"rules/a.lua", "broken"}, {"b.lua", ""}})
	l := Loader{Rules: []Script{{"a.lua", "-- mended"}, {"c.lua", ""}}, Without: []string{"b.lua"}}
	alike(t, surely(l.amend(r)).Scripts, []plan.KeptScript{{Name: "rules/a.lua", Source: "-- mended"}, {Name: "b.lua", Off: true}, {Name: "c.lua"}})
	l.Language, l.Without = Using(lua.Load), []string{"a.lau"}
	_, err := l.amend(r)
	refusedWith(t, err, `did you mean "a.lua"?`)
}

func (b *builtFight) switchedIn(r plan.Ruleset, name string, on bool) (plan.Ruleset, error) {
	return r.Switched(name, on, ruleNames(b.statuses))
}

func scriptsOf(r plan.Ruleset) []Script { return (&Table{plan: plan.Plan{Rules: r}}).Scripts() }
