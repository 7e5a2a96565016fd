package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func (tb *table) wantLapses(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.Lapsed) string { return e.Action + ": " + e.Reason }), want)
}

func TestASlipInALaterActionIsRefusedBeforeAnyRollOrQuestion(t *testing.T) {
	attack, move, struggle := majestic.Attack.On("Borin"), majestic.Action{Verb: majestic.Move}, majestic.Action{Verb: majestic.Struggle}
	nope := majestic.Action{Verb: majestic.Ready, Weapon: "nope"}
	for message, actions := range map[string][]majestic.Action{
		"at most one attack":   {attack, attack},
		`"nope"`:               {attack, nope},
		"both are spent":       {attack, move, move},
		"takes the whole turn": {attack, {Verb: majestic.Flee}},
		"who is prone":         {struggle, {Verb: majestic.Stand}},
	} {
		tb := seat(t)
		if actions[0].Verb == majestic.Struggle {
			tb.impose("Ann", majestic.Held)
		}
		noError(t, tb.SetRoller(realDice()))
		tb.SetDecider(func(*rules.Question) (string, error) { return "", rules.ErrWait })
		wantError(t, tb.Act("Ann", actions...), message)
	}
}

func TestAnActionThatTheDiceMakeIllegalLapsesAndIsNotSpent(t *testing.T) {
	tb := seatWith(t, majestic.Options{}, fighter("Ann", majestic.Sword), fighter("Borin", majestic.Sword))
	tb.SetDecider(rules.Answers("parry", "trip"))
	tb.play(func() error { return tb.Act("Ann", majestic.Attack.On("Borin"), majestic.Action{Verb: majestic.Move}) }, -2, 0, 1, -1)
	tb.wantLapses("move: one who is prone cannot move")
	wantSame(t, tb.ActionsLeft(), 1)
	tb.do("Ann", majestic.Stand)
}

func TestAnActionLapsesIfItsTargetHasFallenToTheAttack(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Bow), fighter("Borin"), fighter("Cat"))
	tb.impose("Borin", majestic.Away)
	tb.play(func() error { return tb.Act("Ann", majestic.Attack.On("Borin"), majestic.Close.On("Borin")) }, 4, -4, 4, -4)
	tb.wantLapses("close with Borin: Borin is out of the fight")
	wantSame(t, tb.ActionsLeft(), 1)
}

func TestWhatFollowsAStruggleMayCountOnEitherOutcome(t *testing.T) {
	for _, c := range []struct {
		next   majestic.Verb
		rolls  []int
		lapses []string
	}{
		{majestic.Move, []int{0}, nil},
		{majestic.Move, []int{-1}, []string{"move: one who is held cannot move"}},
		{majestic.Struggle, []int{-1, 0}, nil},
		{majestic.Struggle, []int{0}, []string{"struggle: only one who is held or pinned can struggle"}},
	} {
		tb := seat(t)
		tb.impose("Ann", majestic.Held)
		tb.play(func() error {
			return tb.Act("Ann", majestic.Action{Verb: majestic.Struggle}, majestic.Action{Verb: c.next})
		}, c.rolls...)
		tb.wantLapses(c.lapses...)
	}
}

func TestAnAttackMayCountOnThePowerBeforeIt(t *testing.T) {
	wake := rules.Power{Name: "wake", Delivery: rules.Ally, Effect: func(u *rules.Use) error { return u.Target.RemoveEffect(majestic.Stunned) }}
	ann := fighter("Ann", majestic.Sword)
	ann.Powers = []string{wake.Name}
	tb := seatInHouse(t, majestic.House{Powers: []rules.Power{wake}}, ann, fighter("Borin"))
	tb.impose("Ann", majestic.Stunned)
	tb.play(func() error {
		return tb.Act("Ann", majestic.Action{Verb: majestic.Use, Power: wake.Name}, majestic.Attack.On("Borin"))
	}, 0, 0)
	tb.wantLapses()
}
