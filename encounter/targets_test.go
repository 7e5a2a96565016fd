package encounter_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

const spellbook = `
rules.power{name = "Dart", cost = {essence = 2}, delivery = "aimed", skill = "Sorcery", harmless = true}
rules.power{name = "Spark", cost = {essence = 1}, delivery = "aimed", skill = "Sorcery", harmless = true}
rules.power{name = "Fork", delivery = "aimed", skill = "Sorcery", targets = 2, harmless = true}
rules.power{name = "Storm", delivery = "area", skill = "Sorcery", harmless = true}
rules.power{name = "Smite", cost = {essence = 1}, delivery = "riding"}
rules.power{name = "Mend", cost = {essence = 1}, effect = function(use) use.target:heal_worst() end}
rules.power{name = "Knit", cost = {essence = 1}, effect = function(use) use.target:heal("Hurt") end}
rules.power{name = "Bless", effect = function(use) use.target:add_effect{name = "blessed", amount = 1, rounds = 3} end}
rules.power{name = "Chant", cost = {essence = 1}}
`

func inEverySystem(t *testing.T, test func(t *testing.T, system string)) {
	for _, system := range []string{"fate", "majestic", "mass"} {
		t.Run(system, func(t *testing.T) { test(t, system) })
	}
}

// skirmish loads some combatants under the spellbook and a script. LIGHT is the lightest wound.
func skirmish(system, script, combatants string, keys ...string) (*encounter.Encounter, error) {
	light := map[bool]string{true: "Scratch", false: "Scratched"}[system == "majestic"]
	if system == "mass" && len(keys) == 0 {
		keys = []string{"units: []"}
	}
	loader := encounter.Loader{Language: encounter.Using(lua.Load), Rules: []encounter.Script{{Name: "house.lua", Source: spellbook + script}}}
	return loader.Parse("skirmish.yaml", fmt.Appendf(nil, "{system: %s, combatants: [%s], %s}",
		system, strings.ReplaceAll(combatants, "LIGHT", light), strings.Join(keys, ", ")))
}

// deedsOf plays some rounds, and returns what those whose names begin with A set out to do.
func deedsOf(e *encounter.Encounter, seed dice.Seed, rounds int) string {
	f := must(e.NewFight(dice.Seeded(seed)))
	var deeds []string
	round := 0
	add := func(who string, a fmt.Stringer) {
		if strings.HasPrefix(who, "A") && round <= rounds && a.String() != "pass" {
			deeds = append(deeds, a.String())
		}
	}
	f.Listen(func(event rules.Event) {
		switch e := event.(type) {
		case rules.RoundStarted:
			round = e.Round
		case fate.Declared:
			add(e.Who, e.Actions[0])
		case majestic.Acted:
			e.Action.Weapon = ""
			add(e.Who, e.Action)
		case mass.Acted:
			add(e.Who, e.Action)
		}
	})
	for round <= rounds && !f.Over() {
		must(0, f.Step())
	}
	return strings.Join(deeds, "; ")
}

// nobodyHits keeps everyone's wounds as the file has them.
const nobodyHits = `rules.modifier("Fog", function(roll)
	if roll.kind == "attack" or roll.kind == "defense" and roll.fight.system == "mass" then return -50 end
end)
`

func forbidding(condition string) string {
	return `rules.on("allow", function(c, a) if ` + condition + ` then return "no" end end)` + "\n"
}

func TestTargetsChooseAmongFoes(t *testing.T) {
	const foes = `{name: B, side: b, wounds: {LIGHT: 3}}, {name: C, side: b}, {name: D, side: b, wounds: {Hurt: 1}},
		{name: E, side: b}, {name: F, side: b, wounds: {Hurt: 1}}`
	inEverySystem(t, func(t *testing.T, system string) {
		for _, c := range []struct{ targets, script, want string }{
			{"spread", "", "B C D"},
			{"weakest", "", "D F D"},
			{"strongest", "", "C E C"},
			{"weakest", forbidding(`a.target == "D"`), "F F F"},
			{"weakest", forbidding(`a.target == "D" or a.target == "F"`), "B B B"},
			{"strongest", forbidding(`a.target == "C" or a.target == "E"`), "B B B"},
		} {
			// The foes hold still, and a battle's clash cannot go against the attackers.
			script := c.script + forbidding(`c.side == "b" and a.verb == "attack"`) + nobodyHits
			e := must(skirmish(system, script, "{name: A, count: 3, weapon: {name: dart, skill: Dart, ranged: true, "+
				map[bool]string{true: "damage", false: "bonus"}[system == "majestic"]+": 0}, targets: "+c.targets+"}, "+foes))
			same(t, strings.NewReplacer("attack ", "", ";", "").Replace(deedsOf(e, 1, 1)), c.want)
		}
		e := must(skirmish(system, nobodyHits, "{name: A, targets: weakest}, "+foes))
		same(t, deedsOf(e, 1, 1), "attack D")
	})
}

func TestAUnitIsWoundedByConsequencesAndThenByStress(t *testing.T) {
	const unit = "figures: 30, morale: 9, aspects: Drilled"
	f := must(must(skirmish("mass", "", "{name: Hero, side: b, wounds: {Clipped: 1}}", `units: [{name: A, targets: weakest, `+unit+`},
		{name: B, side: b, count: 2, `+unit+`}, {name: C, side: b, consequences: {force: 1}, `+unit+`}]`)).NewFight(dice.Seeded(1)))
	named := func(name string) *rules.Combatant { return must(f.Combatant(name)) }
	must(0, named("B 2").Harm(1, ""))
	for _, next := range []string{"C", "Hero", "B 2", "B 1"} {
		same(t, named("A").Opponent().Name(), next)
		must(0, named(next).Leave(rules.Removed))
	}
}

func TestUsesComeBeforeTheWeapon(t *testing.T) {
	const foes = `{name: B, side: b}, {name: C, side: b, wounds: {LIGHT: 1}}, {name: D, side: b, wounds: {LIGHT: 2}}`
	inEverySystem(t, func(t *testing.T, system string) {
		for _, c := range []struct {
			keys, script string
			rounds       int
			want         string
		}{
			{"uses: [Dart, Spark]", "", 3, "use Dart on B; use Spark on B; attack B"},
			{"uses: [Spark, Dart], powers: [Dart, Fork]", "", 1, "use Spark on B"},
			{"powers: Dart", "", 1, "attack B"},
			{"uses: Dart, targets: weakest", "", 1, "use Dart on D"},
			{"uses: Fork, targets: weakest", "", 1, "use Fork on D, C"},
			{"uses: Storm", "", 1, "use Storm on B, C, D"},
			{"uses: Smite, weapon: sword", "", 1, "use Smite on B"},
			{"uses: [Smite, Spark], weapon: " + map[bool]string{true: "bow", false: "arrow"}[system == "majestic"], "", 1, "use Spark on B"},
			{"uses: [Mend, Spark]", "", 1, "use Spark on B"},
			{"uses: [Dart, Spark]", forbidding(`a.power == "Dart"`), 1, "use Spark on B"},
			{"uses: Dart", forbidding(`a.verb == "use" and a.target == "B"`), 1, "use Dart on C"},
			{"uses: Dart", forbidding(`a.verb == "use"`), 1, "attack B"},
			{"uses: Storm", forbidding(`a.target == "C"`), 1, "use Storm on B, D"},
			{"uses: Storm", forbidding(`a.also and #a.also > 1`), 1, "use Storm on B, C"},
		} {
			e := must(skirmish(system, c.script+nobodyHits, "{name: A, resources: {essence: 3}, "+c.keys+"}, "+foes))
			same(t, deedsOf(e, 1, c.rounds), c.want)
		}
	})
}

func TestAPowerForAlliesGoesToThoseWhoNeedIt(t *testing.T) {
	const others = `{name: P, side: a}, {name: Q, side: a, wounds: {LIGHT: 1}}, {name: R, side: a, wounds: {Hurt: 1}}, {name: B, wounds: {Hurt: 2}}`
	inEverySystem(t, func(t *testing.T, system string) {
		var units []string
		script := nobodyHits
		if system == "mass" { // which has no wounds to heal
			units = []string{"units: {name: Pikes, side: a, figures: 10, morale: 9, aspects: Drilled}"}
			script += forbidding(`(c.name == "Pikes" or c.name == "B") and a.verb == "attack"`)
		}
		for uses, want := range map[string]string{
			"Mend":  "use Mend on R; use Mend on Q; attack B",
			"Knit":  "use Knit on R; attack B",
			"Chant": "use Chant on R; use Chant on R; use Chant on R; attack B",
			"Bless": "use Bless on R; use Bless on Q; use Bless on A",
		} {
			e := must(skirmish(system, script, "{name: A, side: a, resources: {essence: 3}, uses: "+uses+"}, "+others, units...))
			if got := deedsOf(e, 1, 4); !strings.HasPrefix(got, want) {
				t.Errorf("got %q, want it to begin %q", got, want)
			}
		}
	})
}

func TestAFaultyEffectFailsWhenTheTacticsTryIt(t *testing.T) {
	e := must(skirmish("fate", `rules.power{name = "Oops", effect = function() error("slip") end}`, "{name: A, uses: Oops}, {name: B}"))
	if err := must(e.NewFight(dice.Seeded(1))).Step(); err == nil || !strings.Contains(err.Error(), "slip") {
		t.Errorf("got %v, want the effect's error", err)
	}
}

func TestWhatTheTacticsTryIsNotCounted(t *testing.T) {
	// A try at Dare invokes an aspect, and finds nobody to heal.
	const script = `rules.power{name = "Dare", effect = function(use)
		for difficulty = -4, 4 do use.actor:test("Nerve", difficulty) end
		use.target:heal("Hurt")
	end}`
	e := must(skirmish("fate", script+nobodyHits, "{name: A, uses: Dare, aspects: Bold, fate_points: 9}, {name: B}", "options: {tactics: bold, max_rounds: 2}"))
	r := must(encounter.Simulate(t.Context(), must(e.NewFight(dice.Seeded(1))), encounter.SimOptions{Trials: 5}))
	same(t, r.Counts, encounter.Counts{})
}

func TestTargetsAndUsesHoldInExactOddsAndTrials(t *testing.T) {
	// A wins if Doom falls on C, and otherwise loses.
	script := `rules.power{name = "Doom", delivery = "mental", skill = "Sorcery", harmless = true, effect = function(use)
		for _, c in ipairs(use.target.name == "C" and use.actor.foes or {use.actor}) do c:leave("removed") end
	end}
	` + forbidding(`c.side == "b" and a.verb == "attack"`)
	inEverySystem(t, func(t *testing.T, system string) {
		for _, c := range []struct {
			targets, script string
			want            float64
		}{
			{"spread", "", 0}, {"weakest", "", 1}, {"random", "", 1. / 3}, {"random", forbidding(`a.target == "B"`), 1. / 2},
		} {
			f := must(must(skirmish(system, script+c.script, "{name: A, skills: {Sorcery: 30}, uses: Doom, targets: "+c.targets+
				"}, {name: B, side: b}, {name: C, side: b, wounds: {LIGHT: 1}}, {name: D, side: b}")).NewFight(dice.Seeded(1)))
			if got := must(encounter.FightOdds(t.Context(), f, encounter.OddsOptions{})).Win["A"]; math.Abs(got-c.want) > 1e-9 {
				t.Errorf("%s %s: A wins %v, want %v", c.targets, c.script, got, c.want)
			}
			r := must(encounter.Simulate(t.Context(), f, encounter.SimOptions{Trials: 300, Seed: 1}))
			seeded.Share(t, c.targets, r.Win["A"], c.want, r.Trials)
			same(t, r.Counts.Powers, map[string]float64{"Doom": 1})
		}
	})
}

func TestRandomTargetsAreDrawnAnewEachRound(t *testing.T) {
	const rounds = 300
	inEverySystem(t, func(t *testing.T, system string) {
		deeds := deedsOf(must(skirmish(system, nobodyHits, "{name: A, targets: random}, {name: B, count: 3}")), 1, rounds)
		for _, foe := range []string{"B 1", "B 2", "B 3"} {
			seeded.Share(t, foe, float64(strings.Count(deeds, foe))/rounds, 1./3, rounds)
		}
	})
}

func TestDeclaredShowsWhatTargetsAndUsesComeTo(t *testing.T) {
	// Z acts before A, and may only attack A's target. It sees A's plan in a hook that only looks, and in one that acts.
	const script = `
		local function plan(c)
			local declared = c.fight:declared("A")
			declared = declared[1] or declared
			return (declared.power or "") .. declared.target
		end
		rules.on("allow", function(c, a)
			if c.name == "Z" and a.verb == "attack" and a.target ~= plan(c):sub(-1) then return "no" end
		end)
		rules.on("action", function(c, a)
			if c.name == "Z" then c.fight.vars.looked, c.fight.vars.asked = a.target, plan(c) end
			if c.name == "A" and (c.fight.vars.asked ~= a.power .. a.target or c.fight.vars.looked ~= a.target) then
				error("Z saw " .. c.fight.vars.looked .. " and " .. c.fight.vars.asked .. ", but the target is " .. a.target)
			end
		end)
	`
	for _, system := range []string{"fate", "mass"} {
		for keys, want := range map[string]string{"targets: weakest": "attack C", "targets: random": "attack B", "targets: random, uses: Spark": "use Spark on C"} {
			e := must(skirmish(system, script+nobodyHits, "{name: Z, side: a}, {name: A, side: a, resources: {essence: 99}, "+keys+
				"}, {name: B, side: b}, {name: C, side: b, wounds: {LIGHT: 1}}"))
			if deeds := deedsOf(e, 1, 12); !strings.Contains(deeds, want) {
				t.Errorf("%s, %s: got %q, want %q among them", system, keys, deeds, want)
			}
		}
	}
}

func TestTargetsAndUsesLastThroughJoinsSavesAndParties(t *testing.T) {
	inEverySystem(t, func(t *testing.T, system string) {
		const foes = "{name: B, side: b}, {name: C, side: b, wounds: {LIGHT: 1}}"
		e := must(skirmish(system, nobodyHits, foes))
		table := must(e.NewTable(encounter.TableOptions{}))
		must(table.Do(encounter.Join{Entry: []byte(`"{name: A, targets: weakest, uses: Fork}"`)}))
		loader := encounter.Loader{Language: encounter.Using(lua.Load)}
		party := must(must(loader.Open(must(table.Save()))).Party("A"))
		same(t, deedsOf(must(e.With(party)), 1, 1), "use Fork on C, B")

		// Where no rule defines the power, it lies dormant and is carried on.
		units := map[bool]string{true: "units: [],"}[system == "mass"]
		plain := must(must(parse("{system: " + system + ", " + units + " combatants: {name: B}}")).With(party))
		same(t, deedsOf(plain, 1, 1), "attack B")
		same(t, tableJSON(must(must(plain.NewTable(encounter.TableOptions{})).Party("A"))), tableJSON(party))
	})
}

func TestTargetsAndUsesInALuaTable(t *testing.T) {
	must(0, lua.Scenario{House: must(lua.Load("house.lua", spellbook))}.Run("fight.lua", `
		for _, system in ipairs{fate, majestic} do
			local fight = system.new_fight(dice.seeded(1), nil,
				{name = "A", targets = "weakest", uses = "Spark", resources = {essence = 1}},
				{name = "B", side = "b"}, {name = "C", side = "b", wounds = {marked = {Hurt = 1}}})
			assert(fight:combatant("A").opponent.name == "C")
			fight:step()
			assert(fight:combatant("A"):resource("essence") == 0)
		end`))
}

func TestMistakesInTargetsAndUsesAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"targets: nearest": "weakest", "uses: Dort": `did you mean "Dart"?`, "uses: [Dart, dart]": "given twice",
	} {
		if _, err := skirmish("fate", "", "{name: A, "+keys+"}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", keys, err, want)
		}
	}
	if _, err := skirmish("mass", "", "", "units: {name: A, figures: 10, uses: Dart}"); err == nil || !strings.Contains(err.Error(), `a unit has no "uses"`) {
		t.Errorf("got %v for a unit that uses a power", err)
	}
	for _, c := range []fate.Character{{Name: "A", Targets: rules.TargetsRandom + 1}, {Name: "A", Uses: []string{"Dart"}}} {
		if _, err := fate.NewFight(dice.Seeded(1), fate.Options{}, c); err == nil {
			t.Errorf("%+v was let in", c)
		}
	}
}
