package study_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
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
}

func TestShortcutsGiveTheOddsOfEveryWayPlayedOut(t *testing.T) {
	t.Parallel()
	short := track.Must(
		track.Row{Name: "Scratched", From: 1, Slots: 1}, track.Row{Name: "Hurt", From: 3, Slots: 1, Penalty: -1},
		track.Row{Name: "Out", From: 5, Slots: 1, Out: true})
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
				Armor: fate.Armor{Bonus: number(0, 1)}, Track: short, Aspects: []string{"Bold", "Rash"}, FatePoints: number(0, 2),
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
		}
		odds := func(house ...rules.Rule) *encounter.Odds {
			var f *rules.Fight
			if kind == 4 || kind == 5 {
				f = must(mass.NewFight(dice.Seeded(1), mass.Options{Tactics: tactics, MaxRounds: 2, BreakAfter: 1, House: mass.House{Rules: house}}, units)).Fight
			} else {
				f = must(fate.NewFight(dice.Seeded(1), fate.Options{Tactics: tactics, Ties: ties, MaxRounds: rounds, House: fate.House{Rules: house}}, heroes...)).Fight
			}
			return must(encounter.FightOdds(t.Context(), f, encounter.OddsOptions{Workers: 1}))
		}
		oddsNear(t, odds(house...), odds(append(house, noShortcuts)...))
	})
}
