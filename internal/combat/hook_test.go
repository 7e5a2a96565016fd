package combat_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// forbid returns a rule that forbids Ann some actions, because "not now".
func forbid(these func(c *rules.Combatant, a rules.Action) bool) rules.Rule {
	return rules.Rule{Name: "Ban", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
		if c.Name() == "Ann" && these(c, a) {
			return "not now", nil
		}
		return "", nil
	}}
}

func TestAForbiddenActionIsNeitherListedNorTaken(t *testing.T) {
	h := houseOf(shove.Rule(), forbid(func(_ *rules.Combatant, a rules.Action) bool { return a.Target == "Bob" }))
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, h, ann, bob, cat)
		same(t, "legal", slices.Compact(a.legalWith("Ann", "attack", "shove")), []string{"attack Cat", "shove Cat"})
		for _, action := range []rules.Action{do("attack"), do("attack", "Bob"), do("shove")} {
			illegal, _ := errors.AsType[*rules.IllegalError](a.give("Ann", action))
			same(t, "the reason", illegal.Reason, "not now")
		}
	})
}

func TestTacticsChooseWhatIsNotForbidden(t *testing.T) {
	for _, c := range []struct {
		name           string
		systems        []string
		banned         func(a rules.Action) bool
		target, weapon string
	}{
		{"another foe", everywhere, func(a rules.Action) bool { return a.Target == "Bob" }, "Cat", "sword"},
		{"another weapon", byCharacters, func(a rules.Action) bool { return a.Verb == "attack" && !a.Ranged }, "Bob", "bow"},
		{"bare hands", byCharacters, func(a rules.Action) bool { return a.Weapon != rules.Unarmed }, "Bob", rules.Unarmed},
		{"nothing", everywhere, func(a rules.Action) bool { return a.Verb == "attack" }, "", ""},
		{"nothing is allowed", everywhere, func(rules.Action) bool { return true }, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			each(t, c.systems, func(t *testing.T, system string) {
				h := houseOf(forbid(func(_ *rules.Combatant, a rules.Action) bool { return c.banned(a) }))
				a := newArena(t, system, h, ann, bob, cat)
				a.playByTactics()
				if c.target != "" {
					same(t, "Ann's attacks", a.attacks("Ann"), []string{a.with(c.target, c.weapon)})
					return
				}
				same(t, "Ann's attacks", a.attacks("Ann"), nil)
				same(t, "why not", a.lapses(), []string{"Ann: not now"})
			})
		})
	}
}

func TestDoingNothingCanBeForbiddenUnlessNothingElseIsLegal(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(forbid(func(*rules.Combatant, rules.Action) bool { return true })), ann, bob)
		same(t, "legal", brief(a.legal("Ann")...), []string{idle(system)})
		a = newArena(t, system, houseOf(forbid(func(_ *rules.Combatant, a rules.Action) bool { return a.Verb == idle(system) })), ann, bob)
		same(t, "whether doing nothing is legal", len(a.legalWith("Ann", idle(system))) > 0, system == inMajestic)
	})
}

func TestAnActionLapsesIfItIsForbiddenWhenItsTimeComes(t *testing.T) {
	trip := rules.HouseAction{Name: "trip", Skill: "Might", Free: true, First: true, Effect: func(u *rules.Use) error {
		return u.Actor.AddEffect(rules.Effect{Name: "Tripped"})
	}}
	h := houseOf(trip.Rule(), heave.Rule(), witness, forbid(func(c *rules.Combatant, _ rules.Action) bool { return c.HasEffect("Tripped") }))
	each(t, everywhere, func(t *testing.T, system string) {
		for _, verb := range []string{"attack", "heave"} {
			a := newArena(t, system, h, ann, bob)
			a.play(orders{"Ann": {do("trip"), do(verb)}})
			same(t, "lapses", a.lapses(), []string{"Ann: not now"})
			same(t, "actions taken", a.notes(), []string{"Ann trip"})
			same(t, "Grit", a.who("Ann").Resource("Grit"), 2)
		}
	})
}

func TestAnAllowHookAlwaysSeesAnAttacksTarget(t *testing.T) {
	rout := rules.Rule{Name: "Rout", RoundStart: func(f *rules.Fight) error { return must(f.Combatant("Bob")).Leave(rules.Escaped) }}
	rout.Allow = func(c *rules.Combatant, a rules.Action) (reason string, err error) {
		if a.Verb == "attack" {
			_, err = c.Fight().Combatant(a.Target)
		}
		return "", err
	}
	each(t, inRounds, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(rout), ann, bob)
		a.play(orders{"Ann": {do("attack")}})
		same(t, "lapses", len(a.lapses()), 1)
	})
}

func TestAnAllowHookMayOnlyLook(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		for _, meddle := range []func(c *rules.Combatant) error{
			func(c *rules.Combatant) error { return c.SetResource("Grit", 9) },
			func(c *rules.Combatant) error { return c.Fight().Say("Hm") },
			func(c *rules.Combatant) error { c.Fight().Roller().Die(6); return nil },
			func(c *rules.Combatant) error { _, err := c.RollDice(must(dice.Parse("1d6"))); return err },
			func(c *rules.Combatant) error { _, err := c.Ask("Sure?", "yes", "no"); return err },
			func(c *rules.Combatant) error { return house{}.join(c.Fight(), system, cat) },
		} {
			a := newArena(t, system, houseOf(rules.Rule{Name: "Nosy", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
				if a.Verb != "flee" {
					return "", nil
				}
				return "", meddle(c)
			}}), ann, bob)
			if system != inMajestic {
				ok(t, a.give("Ann", do("attack")))
			}
			before := a.state()
			failsWith(t, a.give("Ann", do("flee")), "cannot change anything")
			same(t, "the fight, with its declarations", a.state(), before)
		}
	})
}

func TestTheActionHookRunsOnceForEachActionTaken(t *testing.T) {
	again := rules.Rule{Name: "Again", Rolled: (*rules.Roll).Reroll}
	bless := rules.Power{Name: "Bless", Skill: "Might", Targets: 2}
	h := house{rules: []rules.Rule{witness, again, rules.HouseAction{Name: "flex", Skill: "Might", Free: true}.Rule()}, powers: []rules.Power{bless}}
	each(t, everywhere, func(t *testing.T, system string) {
		lucky := ann
		lucky.aspects = []string{"Lucky"}
		a := newArena(t, system, h, lucky, bob, dan)
		a.SetDecider(func(q *rules.Question) (string, error) {
			if q.Topic == rules.TopicInvoke && q.Rolls[0].Kind == rules.Attack && strings.HasPrefix(q.Choices[1].ID, "boost") {
				return "reroll:Lucky", nil
			}
			return q.Default, nil
		})
		given, want := orders{"Ann": {do("flex"), do("attack")}}, []string{"Ann flex", "Ann attack Bob"}
		if system != byUnits {
			given["Dan"], want = []rules.Action{use("Bless", "Ann", "Dan")}, append(want, "Dan use Ann")
		}
		a.legal("Ann")
		a.play(given)
		same(t, "actions", a.notes(), want)
		same(t, "whether an aspect rerolled", len(eventsOf[rules.Invoked](a)) > 0, system != inMajestic)
	})
}

func TestAnActionStopsIfItsHookFellsTheActor(t *testing.T) {
	trap := rules.Rule{Name: "Trap", Action: func(c *rules.Combatant, _ rules.Action) error {
		if c.Name() != "Ann" {
			return nil
		}
		return c.Leave(rules.Removed)
	}}
	h := house{rules: []rules.Rule{trap, shout.Rule(), heave.Rule()}, powers: []rules.Power{{Name: "Bless", Skill: "Might", Effect: tell}}}
	each(t, byCharacters, func(t *testing.T, system string) {
		for _, actions := range [][]rules.Action{{do("attack")}, {do("heave")}, {use("Bless", "")}, {do("surrender")}, {do("shout"), do("attack")}} {
			a := newArena(t, system, h, mighty(ann, 3), bob, dan)
			a.play(orders{"Ann": actions})
			same(t, "rolls", len(eventsOf[rules.Rolled](a)), 0)
			same(t, "effects", a.notes(), nil)
			same(t, "Ann's status", a.who("Ann").Status(), rules.Removed)
		}
	})
}

func TestAHouseActionLapsesIfItsHookFellsTheTarget(t *testing.T) {
	dread := rules.Rule{Name: "Dread", Action: func(c *rules.Combatant, a rules.Action) error {
		if a.Verb != "shove" {
			return nil
		}
		return c.Opponent().Leave(rules.Escaped)
	}}
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(dread, shove.Rule()), mighty(ann, 3), bob, cat)
		a.play(orders{"Ann": {do("shove")}})
		same(t, "what came of it", append(a.notes(), a.lapses()...), []string{"Ann: Bob is out of the fight"})
	})
}

// inEachHook returns a rule that calls visit from each hook that may change a fight.
func inEachHook(visit func(f *rules.Fight, hook string) error) rules.Rule {
	fight := func(hook string) func(*rules.Fight) error {
		return func(f *rules.Fight) error { return visit(f, hook) }
	}
	who := func(hook string) func(*rules.Combatant) error {
		return func(c *rules.Combatant) error { return visit(c.Fight(), hook) }
	}
	roll := func(hook string) func(*rules.Roll) error {
		return func(r *rules.Roll) error { return visit(r.Actor.Fight(), hook) }
	}
	hit := func(hook string) func(*rules.Hit) error {
		return func(h *rules.Hit) error { return visit(h.Target.Fight(), hook) }
	}
	return rules.Rule{
		Name: "Everywhere", FightStart: fight("FightStart"), RoundStart: fight("RoundStart"), TurnStart: who("TurnStart"),
		Action: func(c *rules.Combatant, _ rules.Action) error { return who("Action")(c) },
		Modify: func(r *rules.Roll) (int, error) { return 0, roll("Modify")(r) },
		Rolled: roll("Rolled"), Morale: roll("Morale"), Hit: hit("Hit"), Miss: hit("Miss"),
		Damage:   func(h *rules.Hit) (int, error) { return h.Amount(), hit("Damage")(h) },
		Wounding: hit("Wounding"), Wounded: hit("Wounded"), Fall: who("Fall"),
		TurnEnd: who("TurnEnd"), RoundEnd: fight("RoundEnd"), FightEnd: fight("FightEnd"),
	}
}

// hooksOf returns the hooks that run in the round of [routOfBob].
func hooksOf(system string) []string {
	hooks := []string{"FightStart", "RoundStart", "Action", "Modify", "Rolled", "Hit", "Miss", "Damage", "Fall", "RoundEnd", "FightEnd"}
	switch system {
	case byUnits:
		return append(hooks, "Morale")
	case inMajestic:
		hooks = append(slices.DeleteFunc(hooks, func(hook string) bool { return hook == "RoundEnd" }), "TurnStart", "TurnEnd")
	}
	return append(hooks, "Wounding", "Wounded")
}

// routOfBob sets up a round in which, by the tactics, Bob misses Ann and she fells him.
func routOfBob(t tester, system string, h house) *arena {
	h.rules = append([]rules.Rule{rules.Modifier("Fury", func(r *rules.Roll) int {
		if r.Actor.Name() == "Ann" && (r.Kind == rules.Attack || r.Kind == rules.Damage) {
			return 30
		}
		return 0
	}), {Name: "Rout", Damage: func(h *rules.Hit) (int, error) {
		if unit := mass.Of(h.Target); unit != nil && h.Target.Standing() {
			rules.StateOf(h.Target).SetStatus(rules.Broken)
		}
		return h.Amount(), nil
	}}}, h.rules...)
	return newArena(t, system, h, bob, ann)
}

func TestEachHookSeesWhatIsDeclared(t *testing.T) {
	each(t, inRounds, func(t *testing.T, system string) {
		for _, hook := range hooksOf(system) {
			for _, by := range []string{"declaration", "built-in tactic", "house's tactic"} {
				h := houseOf(shout.Rule(), inEachHook(func(f *rules.Fight, running string) error {
					if running != hook {
						return nil
					}
					actions := declared(must(f.Combatant("Ann")))
					return f.Say(fmt.Sprint("sees ", brief(actions...), actions[len(actions)-1].Weapon))
				}))
				want := "sees [shout attack Bob]sword"
				switch by {
				case "house's tactic":
					h.tactics = []tactic{only("Ann", do("SHOUT"))}
				case "built-in tactic":
					want = "sees [attack Bob]sword"
				}
				if system == byUnits {
					want = strings.TrimSuffix(want, "sword")
				}
				a := routOfBob(t, system, h)
				if by == "declaration" {
					ok(t, a.give("Ann", do("SHOUT"), do("attack")))
				}
				a.playByTactics()
				seen := slices.DeleteFunc(a.notes(), func(note string) bool { return !strings.HasPrefix(note, "sees") })
				same(t, hook+", by a "+by, slices.Compact(seen), []string{want})
				same(t, "what is declared after the round", declared(a.who("Ann")), nil)
			}
		}
	})
}

func TestAskingWhatIsDeclaredLeavesAPowersTargetsAlone(t *testing.T) {
	h := house{powers: []rules.Power{{Name: "Bless", Skill: "Might", Targets: 2, Effect: tell}}, tactics: []tactic{only("Bob", use("Bless", "Bob", "Cat"))}}
	h.rules = []rules.Rule{rules.Modifier("Watch", func(r *rules.Roll) int { return len(declared(must(r.Actor.Fight().Combatant("Bob")))) })}
	each(t, []string{inFate, inBattle}, func(t *testing.T, system string) {
		a := newArena(t, system, h, ann, bob, cat, dan)
		ok(t, a.give("Ann", use("Bless", "Ann", "Dan")))
		a.playByTactics()
		same(t, "effects", a.notes(), []string{"Ann Bless Ann 1", "Ann Bless Dan 1", "Bob Bless Bob 1", "Bob Bless Cat 1"})
	})
}

func TestASceneEndsAndARestFollows(t *testing.T) {
	h := houseOf(rules.Rule{
		Name: "Camp",
		SceneEnd: func(f *rules.Fight) error {
			return f.Say(fmt.Sprint("scene ", len(f.Aspects()), len(f.Combatants()[0].Aspects())))
		},
		Rest: func(f *rules.Fight, periods int) error { return f.Say(fmt.Sprint("rest ", periods)) },
	})
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, h, ann, bob)
		c := a.who("Ann")
		ok(t, errors.Join(a.PlaceAspect("Smoke", nil), a.AddAspect("Burnt out", nil), c.PlaceAspect("Dazed", nil), c.AddAspect("Scarred", a.who("Bob"))))
		same(t, "the aspects that go to the next fight", combat.OwnAspects(c), []string{"Scarred"})
		ok(t, a.EndScene())
		same(t, "the aspects that last", []string{a.Aspects()[0].Name, c.Aspects()[0].Name}, []string{"Burnt out", "Scarred"})
		ok(t, c.RemoveAspect("Scarred"))
		want := []string{"scene 1 1", "rest 2"} // the scene has ended already
		switch system {
		case inFate:
			ok(t, fate.FightOf(a.Fight).Rest(2))
		case inMajestic: // it has no rules for rest
			want = want[:1]
		default:
			ok(t, mass.FightOf(a.Fight).Rest(2))
		}
		same(t, "notes", a.notes(), want)
	})
}

func TestAnEffectCanLastForThisRound(t *testing.T) {
	rage := rules.HouseAction{Name: "rage", Free: true, First: true, Effect: func(u *rules.Use) error {
		return u.Actor.AddEffect(rules.Effect{Name: "Rage", Amount: -1, On: rules.Only(rules.Attack), Until: rules.ThisRound})
	}}
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(rage.Rule()), ann, bob)
		a.play(orders{"Ann": {do("rage"), do("attack")}})
		same(t, "attacks", a.totals("Ann", rules.Attack), []int{-1})
		same(t, "whether it lasts", a.who("Ann").HasEffect("Rage"), false)
	})
}

func TestAHookAsksAPlayer(t *testing.T) {
	pick := rules.HouseAction{Name: "pick", Target: rules.TargetFoe, Cost: oneGrit, Effect: func(u *rules.Use) error {
		choice, err := u.Target.Ask("Which hand?", "left", "right", "both")
		return errors.Join(err, say(u.Actor, choice))
	}}
	decide := rules.Rule{Name: "Habit", Decide: func(*rules.Question) (string, error) { return "right", nil }}
	each(t, everywhere, func(t *testing.T, system string) {
		for _, c := range []struct {
			house   house
			decider rules.Decider
			want    string
		}{
			{houseOf(pick.Rule()), nil, "left"},
			{houseOf(pick.Rule(), decide), nil, "right"},
			{houseOf(pick.Rule(), decide), rules.Answers("BOTH"), "both"},
		} {
			a := newArena(t, system, c.house, ann, bob)
			a.SetDecider(c.decider)
			a.play(orders{"Ann": {do("pick")}})
			same(t, "the answer", a.notes(), []string{c.want})
			same(t, "the event", eventsOf[rules.Chose](a), []rules.Chose{{Who: "Bob", Rule: "pick", Prompt: "Which hand?", Choice: c.want}})
		}
		a := newArena(t, system, houseOf(pick.Rule(), decide), ann, bob)
		a.SetDecider(rules.Answers())
		pending, _ := errors.AsType[*rules.Pending](a.try(orders{"Ann": {do("pick")}}))
		q := pending.Question
		same(t, "the question", []any{q.Topic, q.Who, q.Prompt, q.Default, len(q.Choices)}, []any{rules.TopicChoice, "Bob", "Which hand?", "right", 3})
		same(t, "Grit while it waits", a.who("Ann").Resource("Grit"), 2)
		a.SetDecider(rules.Answers("neither"))
		failsWith(t, a.try(orders{"Ann": {do("pick")}}), "not one of the choices")
	})
}

func TestADecideHooksOwnQuestionHasItsOwnAnswer(t *testing.T) {
	a := newArena(t, inFate, houseOf(rules.Rule{Name: "Advice", Decide: func(q *rules.Question) (string, error) {
		_, err := q.Actor.Opponent().Ask("Any advice?", "no", "yes")
		return q.Default, err
	}}), ann, bob)
	a.SetDecider(rules.Answers("yes", "right"))
	choice, err := a.who("Ann").Ask("Which hand?", "left", "right")
	ok(t, err)
	same(t, "the answer", choice, "right")
}

var wolf = person{name: "Wolf", side: "blue"}

func TestAnyHookCanBringSomeoneIn(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		for _, hook := range hooksOf(system) {
			a := routOfBob(t, system, houseOf(inEachHook(func(f *rules.Fight, running string) error {
				if running != hook || len(f.Combatants()) > 2 {
					return nil
				}
				return house{}.join(f, system, wolf)
			})))
			a.playByTactics()
			same(t, hook+": those who joined", len(eventsOf[rules.Joined](a)), 1)
			same(t, hook+": whether the fight is over", a.Over(), false)
			// In Majestic it comes last in the order, which is still to come.
			acts := hook == "FightStart" || hook == "RoundStart" || system == inMajestic
			same(t, hook+": whether the wolf acts at once", len(a.attacks("Wolf")) > 0, acts)
			a.playByTactics()
			same(t, hook+": the winner", must(a.Play()).Winner, "red")
			same(t, hook+": the wolf stands", a.who("Wolf").Standing(), false)
		}
	})
}

func TestAPowersNewcomerGoesWithItsCommand(t *testing.T) {
	each(t, byCharacters, func(t *testing.T, system string) {
		a := newArena(t, system, house{powers: []rules.Power{{Name: "Summon", Effect: func(u *rules.Use) error {
			if err := (house{}).join(u.Actor.Fight(), system, person{name: "Wolf", side: "wild"}); err != nil {
				return err
			}
			_, err := u.Actor.Ask("Keep it?", "yes", "no")
			return err
		}}}}, ann, bob)
		a.SetDecider(rules.Answers())
		failsWith(t, a.try(orders{"Ann": {use("Summon", "")}}), "Keep it?")
		same(t, "sides", a.Sides(), []string{"red", "blue"})
		same(t, "combatants", len(a.Combatants()), 2)

		a.SetDecider(nil)
		before := a.state()
		combat.Internals(a.Fight).Watch()
		a.play(orders{"Ann": {use("Summon", "")}})
		same(t, "the newcomer's side", a.who("Wolf").Side(), "wild")
		ok(t, combat.Internals(a.Fight).Revert())
		same(t, "the fight after an undo", a.state(), before)

		a.play(orders{"Ann": {use("Summon", "")}})
		failsWith(t, a.try(orders{"Ann": {use("Summon", "")}}), "already has that name")
	})
}

func TestAHookCannotPassTheLimitOnCombatants(t *testing.T) {
	a := newArena(t, byUnits, houseOf(rules.Rule{Name: "Horde", FightStart: func(f *rules.Fight) (err error) {
		for i := 0; err == nil; i++ {
			err = house{}.join(f, byUnits, person{name: fmt.Sprint("Orc ", i), side: "blue"})
		}
		return err
	}}), ann, bob)
	a.Listen(nil)
	failsWith(t, a.Step(), fmt.Sprintf("Orc %d cannot join: a fight holds at most", rules.MaxCombatants-2))
	same(t, "combatants", len(a.Combatants()), 2)
}

func TestAPreviewKeepsNoNewcomerAndAsksNobody(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(rules.Rule{Name: "Pack", Modify: func(r *rules.Roll) (n int, err error) {
			if err = (house{}).join(r.Actor.Fight(), system, wolf); err == nil {
				_, err = r.Actor.Ask("Howl?", "yes", "no")
			}
			return len(r.Actor.Foes()), err
		}}), ann, bob)
		a.SetDecider(rules.Answers())
		if f := majestic.FightOf(a.Fight); f != nil {
			ok(t, f.Start())
		}
		before, e, total := a.state(), rules.EngineOf(a.Fight), 0
		ok(t, e.Inspect(func() { total = e.Preview(e.NewRoll(rules.Test, a.who("Ann"), nil, false, rules.Part{Name: "Might"})) }))
		same(t, "the preview", total, 2)
		same(t, "the fight", a.state(), before)
	})
}

func TestWhatAnActionHookAddsForTheNextActionFallsOnThatAction(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		aim := rules.Rule{Name: "Aim", Action: func(c *rules.Combatant, a rules.Action) error {
			if c.Name() != "Ann" || a.Verb != "attack" {
				return nil
			}
			return c.AddEffect(rules.Effect{Name: "Aim", Amount: 1, Until: rules.NextAction})
		}}
		a := newArena(t, system, houseOf(aim), ann, bob)
		ok(t, a.Step())
		same(t, "Ann's attack is aimed", slices.ContainsFunc(a.events, func(event rules.Event) bool {
			r, rolled := event.(rules.Rolled)
			return rolled && r.Who == "Ann" && r.Kind == rules.Attack && slices.Contains(r.Parts, rules.Part{Name: "Aim", Amount: 1})
		}), true)
	})
}

func TestOneWhoJoinsAsNobodyStandsWins(t *testing.T) {
	each(t, inRounds, func(t *testing.T, system string) {
		var h house
		h = houseOf(rules.Rule{
			Name: "Vulture",
			RoundEnd: func(f *rules.Fight) error {
				return errors.Join(f.Combatants()[0].Leave(rules.Escaped), f.Combatants()[1].Leave(rules.Escaped))
			},
			FightEnd: func(f *rules.Fight) error { return h.join(f, system, person{name: "Imp", side: "pit"}) },
		})
		a := newArena(t, system, h, ann, bob)
		ok(t, a.Step())
		outcome, _ := a.Outcome()
		same(t, "the winner", outcome.Winner, "pit")
	})
}
