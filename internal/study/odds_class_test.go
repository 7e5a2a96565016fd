package study_test

import (
	"math"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// shortDuel is one round between a swordsman, who can impale, and a spearman.
func shortDuel(options majestic.Options, house ...rules.Rule) *rules.Fight {
	options.House.Rules, options.MaxRounds = house, max(options.MaxRounds, 1)
	return must(majestic.NewFight(dice.Seeded(1), options,
		majestic.Character{Name: "Asha", Side: "red", Strength: 2, Weapons: []majestic.Weapon{must(options.House.Weapon("sword"))}},
		majestic.Character{Name: "Borin", Side: "blue", Dexterity: 1, Weapons: []majestic.Weapon{must(options.House.Weapon("spear"))}})).Fight
}

// A rule that sees dice as they fall has every total played out, though it does nothing.
func TestClassesOfOutcomesGiveTheOddsOfDicePlayedOut(t *testing.T) {
	t.Parallel()
	if oddsHurried() {
		t.Skip("it takes a million steps")
	}
	onlooker := rules.Rule{Name: "Onlooker", Rolled: func(*rules.Roll) error { return nil }}
	helpless := rules.Rule{Name: "Helpless", TurnEnd: func(c *rules.Combatant) error { // which ends the duel after one turn
		for _, other := range c.Fight().Combatants() {
			if other.Standing() && (other.Penalty() < 0 || len(other.Effects()) > 0) {
				return other.Leave(rules.Surrendered)
			}
		}
		if c.Fight().Combatants()[0].Standing() {
			return c.Leave(rules.Surrendered)
		}
		return nil
	}}
	readsMargin := majestic.Maneuver{Name: "overextend", For: majestic.Defender, Apply: func(o *majestic.Opening) error {
		return o.Actor.Harm(-o.Margin, "")
	}}
	for name, c := range map[string]struct {
		options majestic.Options
		rule    rules.Rule
	}{
		"none":    {options: majestic.Options{Maneuvers: majestic.ManeuversNone, Initiative: majestic.InitiativeRolled}},
		"degrees": {options: majestic.Options{Maneuvers: majestic.ManeuversDegrees}},
		"banked":  {options: majestic.Options{Maneuvers: majestic.ManeuversBanked}},
		"a maneuver that reads the margin": {options: majestic.Options{
			Maneuvers: majestic.ManeuversDegrees, House: majestic.House{Maneuvers: []majestic.Maneuver{readsMargin}},
		}},
		"a rule that reads the damage and the attack": {majestic.Options{Maneuvers: majestic.ManeuversNone}, rules.Rule{
			Damage: func(h *rules.Hit) (int, error) { return h.Amount()%3 + h.Attack.Natural(), nil },
		}},
		"a modifier that rolls": {majestic.Options{Maneuvers: majestic.ManeuversNone}, rules.Rule{Modify: func(r *rules.Roll) (int, error) {
			if r.Kind != rules.Defense {
				return 0, nil
			}
			test, err := majestic.Of(r.Actor).Test("Dexterity", 0)
			return test.Margin, err
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.rule.Name = "House"
			byClass := must(encounter.FightOdds(t.Context(), shortDuel(c.options, c.rule, helpless), encounter.OddsOptions{}))
			played := must(encounter.FightOdds(t.Context(), shortDuel(c.options, c.rule, helpless, onlooker), encounter.OddsOptions{}))
			t.Log(byClass.Win)
			oddsNear(t, byClass, played)
		})
	}
}

func TestExactOddsWithManeuversAgreeWithSimulation(t *testing.T) {
	t.Parallel()
	for _, maneuvers := range []majestic.ManeuverSystem{majestic.ManeuversDegrees, majestic.ManeuversBanked} {
		fight := shortDuel(majestic.Options{Maneuvers: maneuvers, Initiative: majestic.InitiativeEachRound, MaxRounds: 2})
		exact := must(encounter.FightOdds(t.Context(), fight, encounter.OddsOptions{}))
		trials := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: vectorTrials, Seed: 1}))
		for side, p := range exact.Win {
			seeded.Near(t, maneuvers.String()+" "+side, trials.Win[side], p, math.Max(p*(1-p), 1e-9)/vectorTrials)
		}
	}
}
