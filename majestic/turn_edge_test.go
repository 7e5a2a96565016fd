package majestic_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func seatCaster(t *testing.T, p rules.Power) *table {
	t.Helper()
	p.Name = "spell"
	ann := majestic.Character{Name: "Ann", Powers: []string{"spell"}}
	return seatInHouse(t, majestic.House{Powers: []rules.Power{p}}, ann, fighter("Borin"))
}

func TestASpellMustAlsoReachAnyDifficultyButZero(t *testing.T) {
	for _, c := range []struct {
		difficulty int
		dice       []int
		want       string
	}{
		{1, []int{0, -1}, "needs 1"},
		{1, []int{0, 0}, "misses"},
		{1, []int{1, 0, 0, 0}, "hits"},
		{0, []int{-2, -3, 0, 0}, "hits"},
		{-1, []int{-2, -3}, "needs -1"},
	} {
		tb := seatCaster(t, rules.Power{Skill: "Magic", Delivery: rules.Aimed, Difficulty: c.difficulty})
		tb.act("Ann", casting("spell", "Borin"), c.dice...)
		wantSame(t, told(tb.events, func(e rules.Attacked) string {
			if e.Needed != nil {
				return fmt.Sprint("needs ", *e.Needed)
			}
			return map[bool]string{true: "hits", false: "misses"}[e.Hit]
		}), []string{c.want})
	}
}

func TestASpellWithNoTestHasAMarginOfZero(t *testing.T) {
	var margins []int
	tb := seatCaster(t, rules.Power{Effect: func(u *rules.Use) error {
		margins = append(margins, u.Margin)
		return nil
	}})
	tb.impose("Ann", majestic.Prone)
	wantError(t, tb.Act("Ann", casting("spell", "Ann"), majestic.Action{Verb: majestic.Move}), "cannot move")
	tb.act("Ann", casting("spell", "Ann"))
	wantSame(t, slices.Compact(margins), []int{0})
}

func TestLegalOffersAttackingPowersOnFoesAndTheRestOnAllies(t *testing.T) {
	for delivery, target := range map[rules.Delivery]string{rules.Ally: "Ann", rules.Aimed: "Borin"} {
		tb := seatCaster(t, rules.Power{Skill: "Magic", Delivery: delivery})
		noError(t, tb.Start())
		legal, err := tb.Legal("Ann")
		noError(t, err)
		uses := slices.DeleteFunc(legal, func(a majestic.Action) bool { return a.Verb != majestic.Use })
		wantSame(t, uses, []majestic.Action{casting("spell", target)})
	}
}

func TestAnActionAfterASurrenderLapses(t *testing.T) {
	tb := seat(t)
	noError(t, tb.Act("Ann", majestic.Action{Verb: majestic.Surrender}, majestic.Action{Verb: majestic.Move}))
	wantSame(t, told(tb.events, func(e rules.Lapsed) string { return e.Action }), []string{"move"})
}

func TestAnEffectForTheNextActionFallsOnATestButNotOnADefense(t *testing.T) {
	tb := seat(t)
	noError(t, tb.who("Borin").AddEffect(rules.Effect{Name: "Focus", Amount: 2, Until: rules.NextAction}))
	tb.attack("Ann", "Borin", 0, 0)
	tb.wantRolls(rules.Defense, "Sword +0")
	tb.play(func() error {
		_, err := tb.who("Borin").Test("Lore", 0)
		return err
	}, 0)
	tb.wantRolls(rules.Test, "Lore +0, Focus +2")
}

func TestNobodyHasActionsBeforeTheFight(t *testing.T) {
	wantSame(t, seat(t).ActionsLeft(), 0)
}

func TestInitiativeIsRolledNeverOnceOrEachRound(t *testing.T) {
	for order, want := range map[majestic.InitiativeRule][2]bool{
		majestic.InitiativeStatic: {false, false}, majestic.InitiativeRolled: {true, false}, majestic.InitiativeEachRound: {true, true},
	} {
		tb := seatWith(t, majestic.Options{Initiative: order})
		before := tb.WillRollInitiative()
		noError(t, tb.SetRoller(realDice(0, 0)))
		noError(t, tb.Start())
		wantSame(t, [2]bool{before, tb.WillRollInitiative()}, want)
	}
}

func TestNoActionFollowsAPassOrAFlightFromMelee(t *testing.T) {
	for _, verb := range []majestic.Verb{majestic.Pass, majestic.Flee} {
		err := seat(t).Act("Ann", majestic.Action{Verb: verb}, majestic.Action{Verb: majestic.Move})
		wantError(t, err, "both are spent")
	}
}

func TestATacticsMistakeFailsTheStepThoughAnActionThatIsOnlyBarredDoesNot(t *testing.T) {
	for _, c := range []struct {
		chosen  majestic.Action
		mistake string
	}{
		{majestic.Close.On("Ann"), "another as its target"},
		{majestic.Close.On("Borin"), ""},
		{majestic.Action{Verb: majestic.Ready}, "name the weapon"},
		{majestic.Action{Verb: majestic.Ready, Weapon: "unarmed"}, ""},
		{casting("bolt", "Borin", "Cat"), "at most 1"},
		{casting("bolt", "Borin"), ""}, // she has no mana
	} {
		house := spellbook()
		house.Tactics = []majestic.Tactic{{
			Name: "Stubborn", Choose: func(*majestic.Combatant, majestic.Action) (majestic.Action, error) { return c.chosen, nil },
		}}
		tb := seatInHouse(t, house, majestic.Character{Name: "Ann", Powers: []string{"bolt"}}, fighter("Borin"), fighter("Cat"))
		noError(t, tb.SetRoller(realDice(0, 0)))
		if err := tb.Step(); c.mistake == "" {
			noError(t, err)
		} else {
			wantError(t, err, c.mistake)
		}
	}
}
