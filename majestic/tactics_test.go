package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestTheKthOfASideAttacksFoeKModuloTheirNumber(t *testing.T) {
	var all []majestic.Character
	for _, name := range []string{"a1", "a2", "a3", "b1", "b2"} {
		all = append(all, majestic.Character{Name: name, Side: name[:1]})
	}
	tb := seat(t, all...)
	for _, target := range []string{"b1", "b2", "b1", "a1", "a2"} {
		tb.play(tb.Step, -4, 4)
		tb.wantActions("attack " + target)
	}
}

func TestTheTacticsStandStruggleRearmBindAndCloseBeforeTheyAttack(t *testing.T) {
	tb := seat(t)
	tb.impose("Ann", majestic.Prone, majestic.Held, majestic.Dropped, majestic.Bleeding, majestic.Away)
	tb.play(tb.Step, 0)
	tb.wantActions("stand", "struggle")
	for _, want := range [][]string{{"fetch sword", "fetch sword"}, {"bind Ann", "close with Borin"}} {
		tb.pass("Borin")
		tb.play(tb.Step)
		tb.wantActions(want...)
	}
}

func TestTheTacticsReadyASpareWhenAWeaponBreaks(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Sword, majestic.Dagger), fighter("Borin"))
	tb.impose("Ann", majestic.Dented, majestic.Dented, majestic.Dented)
	tb.play(tb.Step, 0, 0)
	tb.wantActions("ready dagger", "attack Borin")
}

func TestAnAttackersTacticsBypassOnlyArmorOfThreeOrMore(t *testing.T) {
	for bonus, want := range map[int][]string{3: {"bypass armor", "maximize damage", "impale"}, 2: {"maximize damage", "impale", "aim"}} {
		armor := majestic.Armor{Bonus: bonus}
		tb := seatWith(t, majestic.Options{}, fighter("Ann", majestic.Sword), majestic.Character{Name: "Borin", Armor: armor})
		tb.play(tb.Step, 4, -4, 0, 0, 0)
		tb.wantManeuvers(want...)
	}
}

func TestADefendersTacticsFreeItFirst(t *testing.T) {
	tb := seatWith(t, majestic.Options{})
	tb.impose("Borin", majestic.Held, majestic.Prone)
	tb.attack("Ann", "Borin", -4, 4, 0, 0)
	tb.wantManeuvers("slip free", "regain footing", "blind")
	tb.attack("Borin", "Ann", -4, 0, 0, 0)
	tb.wantManeuvers("disarm", "overextend")
}

func TestAHouseTacticSeesThePlanWhichStandsIfItsChoiceIsBarred(t *testing.T) {
	coward := majestic.Tactic{Name: "coward", Choose: func(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
		if c.Penalty() < 0 {
			return majestic.Action{Verb: majestic.Flee}, nil
		}
		return planned, nil
	}}
	tb := seatInHouse(t, majestic.House{Tactics: []majestic.Tactic{coward}})
	tb.play(tb.Step, 1, 0, 0, 0)
	tb.play(tb.Step)
	tb.wantActions("flee")

	tb = seatInHouse(t, majestic.House{Tactics: []majestic.Tactic{coward}})
	tb.wound("Ann", majestic.Hurt)
	tb.impose("Ann", majestic.Prone)
	tb.play(tb.Step, 0, 0) // she cannot flee while prone, nor with one action left
	tb.wantActions("stand", "attack Borin")
}

func TestAfterAnAttackTheTacticsCloseWithWhoeverIsThenTheOpponent(t *testing.T) {
	for _, c := range []struct {
		targets rules.Targets
		totals  []int
		want    []string
	}{
		{rules.TargetsSpread, []int{1, 0, 0, 0}, []string{"attack Borin"}},
		{rules.TargetsSpread, []int{4, -4, 0, 0}, []string{"attack Borin", "close with Cara"}},
		{rules.TargetsStrongest, []int{1, 0, 0, 0}, []string{"attack Borin", "close with Cara"}},
	} {
		ann := fighter("Ann", majestic.Sword)
		ann.Targets = c.targets
		tb := seat(t, ann, fighter("Borin"), fighter("Cara"))
		tb.impose("Cara", majestic.Away)
		tb.play(tb.Step, c.totals...)
		tb.wantActions(c.want...)
	}
}
