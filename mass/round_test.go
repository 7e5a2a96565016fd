package mass_test

import (
	"errors"
	"math"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestMoraleComesFirstThenUnitsThenCharacters(t *testing.T) {
	b := sit(t, mass.Options{}, units(pikes()), asha())
	_, err := b.Join(raiders())
	must(t, err)
	b.step("0 0  0 0  0 0  0 0")
	same(t, each(b, func(r rules.Rolled) string { return r.Who + " " + r.Kind.String() }), []string{
		"Pikes morale", "Raiders morale", "Pikes attack", "Raiders defense",
		"Raiders attack", "Pikes defense", "Asha attack", "Raiders defense",
	})
}

func TestAConsequenceCountsInTheVeryNextTest(t *testing.T) {
	b := sit(t, mass.Options{}, units(pikes(), changed(raiders(), func(u *mass.Unit) { u.Stress = new(0) })))
	b.step("0 0  1 0  0 0")
	same(t, b.totals()[4:], []int{3, 4})
}

func TestAnAttackOnAUnitThatBrokeLapsesUnlessItNamedNobody(t *testing.T) {
	horse := changed(raiders(), func(u *mass.Unit) { u.Name = "Horse" })
	b := sit(t, mass.Options{BreakAfter: 1}, units(pikes(), raiders(), horse), asha())
	b.order("Pikes", mass.Attack.On("Raiders")).order("Asha", attack).resolve("0 -3 -1  0 0")
	same(t, b.lapses(), []string{"Raiders is out of the fight"})
	same(t, b.actions(), []string{"Asha: attack Horse"})
}

func TestAManeuverPlacesAnAspectThatIsFreeInTheSameRound(t *testing.T) {
	for rolls, placed := range map[string]bool{"-1": true, "-2": false} {
		b := sit(t, mass.Options{Tactics: rules.TacticsBold}, units(pikes(), raiders()), asha())
		must(t, errors.Join(b.unit("Pikes").SetFatePoints(0), b.unit("Raiders").SetFatePoints(0)))
		b.order("Pikes", mass.Action{Verb: mass.Maneuver, Target: "Raiders", Difficulty: fate.Great, Aspect: "Pinned"})
		b.order("Asha", attack).resolve("0 0 " + rolls + " -1 0")
		same(t, b.unit("Raiders").HasAspect("Pinned"), placed)
		same(t, len(b.unit("Raiders").Stress().Marked()) == 1, placed)
	}
}

func TestACharacterManeuversWithItsWeaponOrANamedSkill(t *testing.T) {
	for skill, total := range map[string]int{"": 4, "lore": 2} {
		b := sit(t, mass.Options{}, nil, asha(), borin())
		b.order("Asha", mass.Action{Verb: mass.Maneuver, Skill: skill, Aspect: "Smoke"}).resolve("0")
		same(t, b.totals(), []int{total})
		same(t, b.Aspects(), []rules.Aspect{{Name: "Smoke", Placed: true, By: "red", Free: true}})
	}
}

func TestCharactersBleedAfterTheActionsUntilFirstAid(t *testing.T) {
	b := sit(t, mass.Options{}, units(raiders()), asha())
	b.order("Raiders", attack).resolve("0  4 -2")
	b.wantWounds("Asha Injured", "Asha Scratched")
	b.order("Asha", mass.Action{Verb: mass.FirstAid}).resolve("0 1") // Mediocre, and Injured
	b.wantWounds("Asha Scratched")
	b.order("Asha", mass.Action{Verb: mass.FirstAid}).resolve("0 2")
	b.wantWounds()
}

func TestFleeingTakesMoraleAndARoundWithoutBeingHit(t *testing.T) {
	for rolls, want := range map[string]rules.Status{"0 0  0 0": rules.Escaped, "0 0  1 0": rules.Standing, "0 -1  0 0": rules.Standing} {
		b := face(t)
		b.order("Raiders", mass.Action{Verb: mass.Flee}).step(rolls)
		same(t, b.unit("Raiders").Status(), want)
	}
	b := sit(t, mass.Options{}, units(raiders()), asha())
	b.order("Asha", mass.Action{Verb: mass.Flee}).step("-1")
	same(t, b.hero("Asha").Status(), rules.Escaped)
}

func TestSurrenderComesBeforeAnyRoll(t *testing.T) {
	b := sit(t, mass.Options{}, units(pikes(), raiders()), borin())
	b.order("Raiders", mass.Action{Verb: mass.Surrender}).order("Borin", mass.Action{Verb: mass.Surrender}).step("") // with no foe left, not even Morale
	outcome, _ := b.Outcome()
	same(t, outcome, rules.Outcome{Winner: "red", Rounds: 1})
}

func TestADeclarationLastsOneRoundAndCanBeWithdrawn(t *testing.T) {
	b := face(t).order("Pikes", attack).order("Raiders", attack)
	must(t, b.Withdraw("Raiders"))
	same(t, len(b.Undeclared()), 1)
	declared, err := b.Clone().Declared("Pikes")
	same(t, []any{declared, err}, []any{&attack, nil})
	_, err = b.Declared("Pike")
	same(t, err.Error(), `unknown combatant "Pike"; did you mean "Pikes"?`)
	b.resolve("-2 0")
	same(t, len(b.Undeclared()), 2)
}

func TestAHouseTacticChoosesAndAnIllegalChoiceNamesIt(t *testing.T) {
	choice := mass.Action{Verb: mass.Maneuver}
	b := sit(t, mass.Options{House: mass.House{Tactics: []mass.Tactic{{
		Name: "Wary", Choose: func(c *rules.Combatant, planned mass.Action) (mass.Action, error) {
			if c.Name() == "Pikes" {
				return choice, nil
			}
			return planned, nil
		},
	}}}}, units(pikes(), raiders()))
	b.step("0 0  0  0 0")
	same(t, b.actions(), []string{"Pikes: maneuver against Average", "Raiders: attack Pikes"})
	choice.Verb = mass.FirstAid
	must(t, b.SetRoller(dice.Seeded(1)))
	must(t, b.unit("Pikes").AddEffect(rules.Effect{Name: "Steady", Amount: 4}))
	wantIllegal(t, b.Step(), `rule "Wary": Pikes cannot give first aid`)
}

func TestAnIllegalActionNamesTheRule(t *testing.T) {
	b := sit(t, mass.Options{BreakAfter: 1}, units(pikes(), raiders(), mass.Unit{Name: "Mob", Figures: 1}), asha())
	must(t, b.unit("Mob").TakeConsequence())
	for _, c := range []struct {
		who    string
		action mass.Action
		rule   string
	}{
		{"Mob", attack, "Mob cannot act: out of the fight (broken)"},
		{"Pikes", mass.Attack.On("Pikes"), "needs another as its target"},
		{"Pikes", mass.Attack.On("Raider"), `"Raiders"`},
		{"Pikes", mass.Maneuver.On("Mob"), "Mob is out of the fight"},
		{"Pikes", mass.Use.On("Asha"), "only a character can"},
		{"Pikes", mass.Action{Verb: mass.Attack, Weapon: "pike"}, "a unit rolls Combat"},
		{"Pikes", mass.Hold.On("Raiders"), "takes no target"},
		{"Pikes", mass.Action{Verb: mass.Maneuver, Difficulty: 1 << 30}, "beyond the limit"},
		{"Asha", mass.Action{Verb: mass.Attack, Weapon: "swrod"}, `"sword"`},
		{"Asha", mass.FirstAid.On("Pikes"), "Pikes is not bleeding"},
		{"Asha", mass.Action{Verb: mass.Use, Power: "Fly"}, "Fly"},
	} {
		wantIllegal(t, b.Declare(c.who, c.action), c.rule)
	}
	_, err := b.Unit("Asha")
	wantError(t, err, "Asha is not a unit")
}

// The exact odds of this battle were worked out by a separate solver.
func TestTrialsOfShortTracksAgreeWithTheExactOdds(t *testing.T) {
	const trials, red, blue, draw, meanRounds = 40_000, 0.6012992729941301, 0.3982447202546855, 0.00045600675118172545, 13.180411127533006
	short := func(u *mass.Unit) { u.Stress = new(3) }
	start, err := mass.NewFight(dice.Seeded(0), mass.Options{}, units(changed(pikes(), short), changed(raiders(), short)))
	must(t, err)
	roller, wins := dice.Seeded(2), map[string]float64{}
	var mean, square float64
	for range trials {
		fight := start.Clone()
		must(t, fight.SetRoller(roller))
		outcome, err := fight.Play()
		must(t, err)
		wins[outcome.Winner] += 1.0 / trials
		mean += float64(outcome.Rounds) / trials
		square += float64(outcome.Rounds*outcome.Rounds) / trials
	}
	near := func(what string, got, want, variance float64) {
		t.Logf("%s: %.5f, against %.5f", what, got, want)
		if math.Abs(got-want) > 4*math.Sqrt(variance/trials) {
			t.Errorf("%s is more than 4 standard errors off", what)
		}
	}
	for side, p := range map[string]float64{"red": red, "blue": blue, "": draw} {
		near("the share of winner "+side, wins[side], p, p*(1-p))
	}
	near("the mean of rounds", mean, meanRounds, square-mean*mean)
}

func TestABattleIsADrawAtTheRoundLimit(t *testing.T) {
	b := sit(t, mass.Options{MaxRounds: 1}, units(pikes(), raiders()))
	b.resolve("0 0")
	outcome, _ := b.Outcome()
	same(t, outcome, rules.Outcome{Reason: rules.RoundLimit, Rounds: 1})
	same(t, errors.Is(b.Declare("Pikes", attack), rules.ErrOver), true)
}
