package study_test

import (
	"errors"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// noShortcuts does nothing, but sees all dice and reads the round once they have fallen.
var noShortcuts = rules.Rule{Name: "Onlooker", Rolled: func(r *rules.Roll) error {
	r.Round()
	return nil
}}

// shortcutRules each read something that a shortcut might leave out.
var shortcutRules = []rules.Rule{
	rules.Modifier("Fury", func(r *rules.Roll) int { return (1 - r.Actor.Index()) * max(0, 3-r.Round()) }),
	rules.Modifier("Tide", func(r *rules.Roll) int { return r.Actor.Index() * (r.Round() % 2) }),
	{Name: "Gust", RoundStart: func(f *rules.Fight) error {
		if f.Round() != 3 {
			return nil
		}
		return f.Combatants()[0].AddEffect(rules.Effect{Name: "gust", Amount: -2, Until: rules.ThisRound})
	}},
	{Name: "Dusk", RoundEnd: func(f *rules.Fight) error {
		if f.Round() != 2 {
			return nil
		}
		return f.Combatants()[1].Harm(1, "")
	}},
	{Name: "Lucky blow", Hit: func(h *rules.Hit) error {
		h.Add("luck", h.Attack.Natural())
		return nil
	}},
	{Name: "Fumble", Miss: func(h *rules.Hit) error { return h.Attacker.Harm(max(0, -h.Margin-2), "") }},
	{Name: "Odd", Damage: func(h *rules.Hit) (int, error) { return h.Amount() % 4, nil }},
	rules.Dice(must(dice.Parse("1d3-1d2"))),
	scriptedRule("Keen", "hit", `if hit.attack.natural >= 2 then hit:add("keen", 2) end`),
	scriptedRule("High", "damage", `return hit.amount + hit.attack.total % 2`),
	scriptedRule("Slip", "miss", `if hit.attack.natural <= -2 then hit.attacker:harm(1) end`),
}

func scriptedRule(name, moment, body string) rules.Rule {
	rule := oddsScript(fmt.Sprintf("rules.on(%q, function(hit) %s end)", moment, body)).Rules[0]
	rule.Name = name
	return rule
}

var shortTrack = track.Must(
	track.Row{Name: "Scratched", From: 1, Slots: 1}, track.Row{Name: "Hurt", From: 3, Slots: 1, Penalty: -1},
	track.Row{Name: "Out", From: 5, Slots: 1, Out: true})

var smite = rules.Power{Name: "Smite", Delivery: rules.Riding, Effect: func(u *rules.Use) error { return u.Actor.Harm(u.Margin%2, "") }}

func TestShortcutsGiveTheOddsOfEveryWayPlayedOut(t *testing.T) {
	t.Parallel()
	seeded.Check(t, func(rt *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(rt, "n") }
		house := rapid.SliceOfNDistinct(rapid.SampledFrom(shortcutRules), 0, 2, func(r rules.Rule) string { return r.Name }).Draw(rt, "house")
		tactics, ties, kind := rules.Tactics(number(0, 1)), fate.Ties(number(0, 1)), number(0, 9)
		var heroes []fate.Character
		var units []mass.Unit
		for _, name := range []string{"A", "B"} {
			weapon := fate.Sword
			weapon.Bonus = number(0, 2)
			hero := fate.Character{
				Name: name, Skills: fate.Skills{"Melee": fate.Rating(number(-2, 3)), "Dodge": fate.Fair}, Weapons: []fate.Weapon{weapon},
				Armor: fate.Armor{Bonus: number(0, 1)}, Track: shortTrack, Aspects: []string{"Bold", "Rash"}, FatePoints: number(0, 2),
			}
			heroes = append(heroes, hero)
			units = append(units, mass.Unit{
				Name: name, Figures: 10, Combat: fate.Rating(number(0, 2)), Morale: fate.Rating(number(0, 1)), Stress: new(number(1, 2)),
				Aspects: []string{"Drilled"}, FatePoints: number(0, 1),
			})
		}
		rounds := 4
		switch kind {
		case 1:
			heroes[0].Unaware = true
		case 2:
			heroes[0].Weapons[0].Ranged, rounds = true, 1
		case 3:
			third := heroes[1]
			third.Name, third.Side, rounds = "C", "B", 1
			heroes = append(heroes, third)
		case 6:
			heroes[0].Uses = []string{smite.Name}
		}
		odds := func(house ...rules.Rule) *encounter.Odds {
			var f *rules.Fight
			if kind == 4 || kind == 5 {
				f = must(mass.NewFight(dice.Seeded(1), mass.Options{Tactics: tactics, MaxRounds: 2, BreakAfter: 1, House: mass.House{Rules: house}}, units)).Fight
			} else {
				f = must(fate.NewFight(dice.Seeded(1), fate.Options{Tactics: tactics, Ties: ties, MaxRounds: rounds, House: fate.House{Rules: house, Powers: []rules.Power{smite}}}, heroes...)).Fight
				if kind == 7 {
					same(t, f.PlaceAspect("Smoke", nil), nil)
				}
			}
			return must(encounter.FightOdds(t.Context(), f, encounter.OddsOptions{Workers: 1}))
		}
		oddsNear(t, odds(house...), odds(append(house, noShortcuts)...))
	})
}

func boldDuel(house ...rules.Rule) *rules.Fight {
	hero := fate.Character{Name: "A", Skills: fate.Skills{"Melee": fate.Fair}, Track: shortTrack, Aspects: []string{"Bold"}, FatePoints: 1}
	foe := hero
	foe.Name, foe.FatePoints = "B", 0
	return must(fate.NewFight(dice.Seeded(1), fate.Options{Tactics: rules.TacticsBold, MaxRounds: 3, House: fate.House{Rules: house}}, hero, foe)).Fight
}

func TestAScriptThatUsesMoreThanTheHitIsFollowedInEachState(t *testing.T) {
	t.Parallel()
	const lucky = "if hit.attack.natural > 0 then %s end"
	wrapped := scriptedRule("Wrapped", "hit", fmt.Sprintf(lucky, `hit:add("luck", 1)`))
	inner := wrapped.Hit
	wrapped.Hit = func(h *rules.Hit) error {
		if h.Target.HasWound("Scratched") {
			h.Add("reopened", 1)
		}
		return inner(h)
	}
	house := []rules.Rule{wrapped, scriptedRule("Wounding", "wounding", fmt.Sprintf(lucky, "hit:cancel()"))}
	for name, body := range map[string]string{
		"Field":    `hit:add("luck", #hit.target.worst_wound % 2)`,
		"Method":   `hit:add("luck", hit.target:has_wound("Scratched") and 1 or 0)`,
		"Store":    `hit.attacker.vars.lucky = true`,
		"Change":   `hit.attacker:harm(1)`,
		"Round":    `hit:add("luck", hit.round - 1)`,
		"Faces":    `hit:add("luck", hit.attack.faces[1])`,
		"Random":   `hit:add("luck", math.random(2) - 1)`,
		"Attacker": `hit:add("luck", hit.attacker.name == "A" and 1 or 0)`,
	} {
		house = append(house, scriptedRule(name, "hit", fmt.Sprintf(lucky, body)))
	}
	for _, rule := range house {
		t.Run(rule.Name, func(t *testing.T) {
			odds := func(house ...rules.Rule) *encounter.Odds {
				return must(encounter.FightOdds(t.Context(), boldDuel(house...), encounter.OddsOptions{Workers: 1}))
			}
			oddsNear(t, odds(rule), odds(rule, noShortcuts))
		})
	}
}

func TestAScriptThatUsesOnlyTheHitLeavesFewWaysToPlay(t *testing.T) {
	t.Parallel()
	keen := scriptedRule("Keen", "hit", `hit:add("keen", hit.attack.natural)`)
	states := must(encounter.FightOdds(t.Context(), boldDuel(keen), encounter.OddsOptions{})).States
	halfTheWays := encounter.OddsOptions{MaxWork: int64(states) * 81 / 2}
	if _, err := encounter.FightOdds(t.Context(), boldDuel(keen), halfTheWays); err != nil {
		t.Error(err)
	}
	if _, err := encounter.FightOdds(t.Context(), boldDuel(keen, noShortcuts), halfTheWays); !errors.Is(err, markov.ErrTooMany) {
		t.Errorf("with every way played, got %v", err)
	}
}
