package combat_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

var (
	oneGrit = map[string]int{"Grit": 1}
	shove   = rules.HouseAction{Name: "shove", Target: rules.TargetFoe, Skill: "Might", Against: "Might", Effect: tell}
	heave   = rules.HouseAction{Name: "heave", Skill: "Might", Difficulty: 3, Cost: oneGrit, Effect: tell}
	shout   = rules.HouseAction{Name: "shout", Free: true, Effect: tell}
	wink    = rules.HouseAction{Name: "wink", Free: true, Effect: tell}
)

func mighty(p person, might int) person {
	p.might = might
	return p
}

func TestAHouseActionSucceedsByItsRoll(t *testing.T) {
	wave := rules.HouseAction{Name: "wave", Target: rules.TargetAlly, Effect: tell}
	for _, c := range []struct {
		name       string
		action     rules.Action
		ann, bob   int // their dice; Ann has Might 2, and Bob 1
		want       []string
		rolls, due int // how many rolls Ann makes, and the Grit that she pays
	}{
		{"no roll", do("wave", "Dan"), 0, 0, []string{"Ann wave Dan 0"}, 0, 0},
		{"an ally is oneself by default", do("WAVE"), 0, 0, []string{"Ann wave Ann 0"}, 0, 0},
		{"the difficulty is reached", do("heave"), 1, 0, []string{"Ann heave Ann 0"}, 1, 1},
		{"the difficulty is passed", do("heave"), 4, 0, []string{"Ann heave Ann 3"}, 1, 1},
		{"a failure is paid for too", do("heave"), 0, 0, nil, 1, 1},
		{"the target is beaten", do("shove"), 1, -1, []string{"Ann shove Bob 3"}, 1, 0},
		{"a tie fails", do("shove", "Bob"), 0, 1, nil, 1, 0},
		{"the target wins", do("shove", "Bob"), -2, 1, nil, 1, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			each(t, everywhere, func(t *testing.T, system string) {
				a := newArena(t, system, houseOf(wave.Rule(), heave.Rule(), shove.Rule()), mighty(ann, 2), mighty(bob, 1), dan)
				a.load("Ann test", c.ann)
				a.load("Bob test", c.bob)
				a.play(orders{"Ann": {c.action}})
				same(t, "effects", a.notes(), c.want)
				same(t, "rolls", len(a.rolls("Ann", rules.Test)), c.rolls)
				same(t, "Grit", a.who("Ann").Resource("Grit"), 2-c.due)
				same(t, "events", len(eventsOf[rules.HouseActionTaken](a)), 1)
				if c.action.Verb == "shove" {
					margin := 2 + c.ann - 1 - c.bob
					test := eventsOf[rules.Tested](a)[0]
					same(t, "the test", []any{test.Against, test.Difficulty, test.Margin, test.Success}, []any{"Bob", 1 + c.bob, margin, margin > 0})
				}
			})
		})
	}
}

func TestAUnitRollsMoraleByItsName(t *testing.T) {
	taunt := rules.HouseAction{Name: "taunt", Target: rules.TargetFoe, Skill: "Might", Against: "morale", Effect: tell}
	a := newArena(t, byUnits, houseOf(taunt.Rule()), mighty(ann, 2), mighty(bob, 5))
	a.play(orders{"Ann": {do("taunt")}})
	same(t, "effects", a.notes(), []string{"Ann taunt Bob 2"})
}

func TestLegalListsAHouseActionOnThoseWhomItAllows(t *testing.T) {
	h := houseOf(shove.Rule(), heave.Rule(),
		rules.HouseAction{Name: "guard", Target: rules.TargetAlly}.Rule(),
		rules.HouseAction{Name: "point", Target: rules.TargetAnyone, Needs: "it is rude to point at Cat",
			Allows: func(_, target *rules.Combatant) (bool, error) { return target.Name() != "Cat", nil }}.Rule())
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, h, ann, bob, cat, dan)
		same(t, "legal", a.legalWith("Ann", "shove", "heave", "guard", "point"),
			[]string{"shove Bob", "shove Cat", "heave", "guard Ann", "guard Dan", "point Ann", "point Bob", "point Dan"})
		ok(t, a.who("Ann").SetResource("Grit", 0))
		ok(t, a.who("Bob").Leave(rules.Surrendered))
		same(t, "legal", a.legalWith("Ann", "shove", "heave"), []string{"shove Cat"})
		for words, action := range map[string]rules.Action{
			"Ann cannot heave: it costs 1 Grit, and 0 is left": do("heave"), "takes no target": do("heave", "Cat"),
			"Bob is out of the fight": do("shove", "Bob"), "Dan is not a foe": do("shove", "Dan"),
			"Cat is not an ally": do("guard", "Cat"), "it is rude to point at Cat": do("point", "Cat"),
		} {
			failsWith(t, a.give("Ann", action), words)
		}
	})
}

func TestABadHouseActionIsRefused(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		for words, action := range map[string]rules.HouseAction{
			`an action called "Attack" already`: {Name: "Attack"},
			"needs a skill":                     {Name: "x", Difficulty: 1},
			"not both":                          {Name: "x", Target: rules.TargetFoe, Skill: "Might", Against: "Might", Difficulty: 1},
			"needs a target":                    {Name: "x", Skill: "Might", Against: "Might"},
			"its cost in Grit":                  {Name: "x", Cost: map[string]int{"Grit": -1}},
		} {
			_, err := houseOf(action.Rule()).newFight(system)
			failsWith(t, err, words)
		}
	})
}

func TestTheRuleOfAnActionOrALadderKeepsItsHooks(t *testing.T) {
	for _, rule := range []rules.Rule{shout.Rule(), must(rules.NamedLadder("core")).Rule()} {
		rule.Action = witness.Action
		a := newArena(t, inFate, houseOf(rule), ann, bob)
		a.play(orders{"Ann": {do("attack")}})
		same(t, "notes", a.notes(), []string{"Ann attack Bob"})
	}
}

func TestActionsMustAllBePaidFor(t *testing.T) {
	dear := rules.HouseAction{Name: "roar", Free: true, Cost: map[string]int{"Grit": 2}}
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(dear.Rule(), heave.Rule()), ann, bob)
		failsWith(t, a.give("Ann", do("roar"), do("heave")), "Ann cannot heave: it costs 1 Grit, and 0 is left")
	})
}

func TestAFreeActionCostsNothingOnceARound(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(shout.Rule(), wink.Rule()), ann, bob)
		failsWith(t, a.give("Ann", do("shout"), do("shout"), do("attack")), "once a round")
		actions := []rules.Action{do("shout"), do("wink"), do("attack")}
		if system == inMajestic {
			actions = append(actions, do("other")) // both actions are still there
		}
		a.play(orders{"Ann": actions})
		a.play(orders{"Ann": {do("shout")}})
		same(t, "effects", a.notes(), []string{"Ann shout Ann 0", "Ann wink Ann 0", "Ann shout Ann 0"})
		same(t, "attacks", a.totals("Ann", rules.Attack), []int{0})
	})
}

func TestAnyOtherHouseActionCountsAsOne(t *testing.T) {
	a := newArena(t, inFate, houseOf(heave.Rule(), shout.Rule()), ann, bob)
	a.play(orders{"Ann": {do("heave"), do("attack")}, "Bob": {do("shout")}})
	same(t, "Ann's rolls", append(a.totals("Ann", rules.Test), a.totals("Ann", rules.Attack)...), []int{-2, -2})
	same(t, "the defense of one who only shouts", eventsOf[rules.Attacked](a)[0].Defense, fate.ByDodge)

	failsWith(t, newArena(t, inBattle, houseOf(heave.Rule()), ann, bob).give("Ann", do("heave"), do("attack")), "one action")
	failsWith(t, newArena(t, inMajestic, houseOf(heave.Rule()), ann, bob).give("Ann", do("heave"), do("other"), do("attack")), "both are spent")
}

func TestWhatComesFirstTakesEffectWhateverTheOrder(t *testing.T) {
	daze := func(u *rules.Use) error {
		return must(u.Actor.Fight().Combatant("Bob")).AddEffect(rules.Effect{Name: "Dazed", Amount: -3, On: rules.Only(rules.Attack)})
	}
	for _, first := range []bool{true, false} {
		h := house{
			rules:  []rules.Rule{rules.HouseAction{Name: "daze", First: first, Effect: daze}.Rule()},
			powers: []rules.Power{{Name: "Glare", First: first, Effect: daze}},
		}
		each(t, inRounds, func(t *testing.T, system string) {
			for _, action := range []rules.Action{do("daze"), use("Glare", "")} {
				if system == byUnits && action.Verb == "use" {
					continue
				}
				for _, people := range [][]person{{ann, bob}, {bob, ann}} {
					want := 0
					if first || system != inFate && people[0].name == "Ann" { // a battle's actions take effect in turn
						want = -3
					}
					a := newArena(t, system, h, people...)
					a.play(orders{"Ann": {action}, "Bob": {do("attack")}})
					same(t, "Bob's attack", a.totals("Bob", rules.Attack), []int{want})

					h := h
					h.tactics = []tactic{only("Ann", action)}
					a = newArena(t, system, h, people...)
					a.playByTactics()
					same(t, "Bob's attack, by the tactics", a.totals("Bob", rules.Attack), []int{want})
				}
			}
		})
	}
}

func TestAFirstAttackCanFellOneWhoHasYetToStrike(t *testing.T) {
	h := house{powers: []rules.Power{{Name: "Bolt", Skill: "Might", Delivery: rules.Aimed, First: true}}}
	each(t, []string{inFate, inBattle}, func(t *testing.T, system string) {
		a := newArena(t, system, h, bob, mighty(ann, 9))
		a.play(orders{"Ann": {use("Bolt", "Bob")}, "Bob": {do("attack")}})
		same(t, "Bob's defense", eventsOf[rules.Attacked](a)[0].Defense, fate.ByDodge)
		same(t, "Bob's status", a.who("Bob").Status(), rules.Down)
		same(t, "Bob's attacks", a.attacks("Bob"), nil)
	})
}

func TestWhatLastsForTheNextActionCountsOnce(t *testing.T) {
	boost := rules.Effect{Name: "Boost", Amount: 2, On: rules.Only(rules.Test), Until: rules.NextAction}
	flex := rules.HouseAction{Name: "flex", Skill: "Might", Free: true}
	aim := rules.HouseAction{Name: "aim", Skill: "Might", First: true, Effect: func(u *rules.Use) error { return u.Actor.AddEffect(boost) }}
	h := houseOf(shove.Rule(), heave.Rule(), flex.Rule(), aim.Rule())
	each(t, everywhere, func(t *testing.T, system string) {
		// In a battle any roll is a character's next action. In Fate one who avoids has used it up.
		a := newArena(t, system, h, ann, bob)
		ok(t, a.who("Bob").AddEffect(boost))
		a.play(orders{"Ann": {do("shove")}, "Bob": {do("flex"), do("heave")}})
		want := []int{0, 0, 2}
		if system == inBattle {
			want = []int{2, 0, 0}
		}
		same(t, "Bob's rolls", a.totals("Bob", rules.Test), want)

		a = newArena(t, system, h, ann, bob)
		for _, verb := range []string{"aim", "heave", "heave"} {
			a.play(orders{"Ann": {do(verb)}})
		}
		same(t, "Ann's rolls", a.totals("Ann", rules.Test), []int{0, 2, 0})
	})
}

func TestTacticsChooseHouseActions(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		h := house{rules: []rules.Rule{heave.Rule()}, tactics: []tactic{only("Ann", do("heave"))}}
		a := newArena(t, system, h, mighty(ann, 3), mighty(bob, 3))
		ok(t, a.who("Ann").SetResource("Grit", 1))
		a.playByTactics()
		a.playByTactics()
		same(t, "effects", a.notes(), []string{"Ann heave Ann 0"})
		same(t, "why not again", a.lapses()[0], "Ann: it costs 1 Grit, and 0 is left")

		h = house{rules: []rules.Rule{shout.Rule(), wink.Rule()}, tactics: []tactic{only("Ann", do("shout")), only("Ann", do("wink"))}}
		a = newArena(t, system, h, ann, bob)
		a.playByTactics()
		same(t, "free actions", len(a.notes()), 2)
		same(t, "the plan that they go with", a.attacks("Ann"), []string{a.with("Bob", "sword")})
	})
}

func TestABattlesTacticsTurnToAnotherFoeAfterAFirstAction(t *testing.T) {
	scare := rules.HouseAction{Name: "scare", Free: true, First: true, Effect: func(u *rules.Use) error {
		return u.Actor.Opponent().Leave(rules.Escaped)
	}}
	a := newArena(t, byUnits, house{rules: []rules.Rule{scare.Rule(), witness}, tactics: []tactic{only("Ann", do("scare"))}}, ann, bob, cat)
	a.playByTactics()
	same(t, "actions", a.notes(), []string{"Ann scare", "Ann attack Cat", "Cat attack Ann"})
}

func TestAnActionCarriesItsMeta(t *testing.T) {
	read := rules.Rule{Name: "Read", Action: func(c *rules.Combatant, a rules.Action) error {
		if a.Meta == nil {
			return nil
		}
		return say(c, a.Verb, string(a.Meta))
	}}
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(read, rules.HouseAction{Name: "sing", Free: true}.Rule()), ann, bob)
		a.play(orders{"Ann": {{Verb: "sing", Meta: json.RawMessage(`"low"`)}, {Verb: "attack", Meta: json.RawMessage(`{"id":7}`)}}})
		same(t, "what the hook read", a.notes(), []string{`sing "low"`, `attack {"id":7}`})
		same(t, "the event's meta", string(eventsOf[rules.HouseActionTaken](a)[0].Meta), `"low"`)
	})
	f := fate.FightOf(newArena(t, inFate, house{}, ann, bob).Fight)
	failsWith(t, f.Declare("Ann", fate.Action{Meta: json.RawMessage("{")}), "must be JSON")
}

func TestAnExtraAttackTakesTheTurnsOtherAction(t *testing.T) {
	a := newArena(t, inMajestic, house{}, ann, bob)
	failsWith(t, a.give("Ann", do("attack"), do("attack")), "at most one attack")
	ok(t, a.who("Ann").AddEffect(rules.Effect{Name: majestic.ExtraAttack}))
	failsWith(t, a.give("Ann", do("attack"), do("other"), do("attack")), "both are spent")
	a.play(orders{"Ann": {do("attack"), do("attack")}})
	same(t, "Ann's attacks", len(a.attacks("Ann")), 2)
	a.playByTactics()
	same(t, "the attacks after a round by the tactics", []int{len(a.attacks("Ann")), len(a.attacks("Bob"))}, []int{4, 1})
}
