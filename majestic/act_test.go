package majestic_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestATurnHasTwoActionsAndAtMostOneAttack(t *testing.T) {
	tb := seat(t)
	move, attack := majestic.Action{Verb: majestic.Move}, majestic.Attack.On("Borin")
	tb.refuse("Ann", "Ann cannot move: a turn has two actions, and both are spent", move, move, move)
	tb.act("Ann", attack, 0, 0)
	tb.refuse("Ann", "Ann cannot attack Borin: a turn has at most one attack", attack)
	tb.do("Ann", majestic.Other)
	wantSame(t, tb.turn(), "Borin")
}

func TestActionsGivenTogetherAreAllOrNothing(t *testing.T) {
	seat(t).refuse("Ann", "Ann cannot stand: only one who is prone can stand up",
		majestic.Action{Verb: majestic.Ready, Weapon: "unarmed"}, majestic.Action{Verb: majestic.Stand})
}

func TestAnActionLapsesIfTheOneBeforeItEndsTheFight(t *testing.T) {
	tb := seat(t)
	tb.play(func() error { return tb.Act("Ann", majestic.Attack.On("Borin"), majestic.Action{Verb: majestic.Move}) }, 4, 0, 0, 0)
	wantSame(t, told(tb.events, func(e rules.Lapsed) string { return e.Action }), []string{"move"})
}

func TestAPassAfterTheWinningBlowIsNotToldAsLapsed(t *testing.T) {
	tb := seat(t)
	tb.play(func() error { return tb.Act("Ann", majestic.Attack.On("Borin"), majestic.Action{Verb: majestic.Pass}) }, 4, 0, 0, 0)
	wantSame(t, tb.Over(), true)
	tb.wantLapses()
}

func TestAnIllegalActionNamesTheRuleAndChangesNothing(t *testing.T) {
	for _, c := range []struct {
		condition string
		action    majestic.Action
		message   string
	}{
		{"", majestic.Attack.On("Ann"), "attack Ann: it needs another as its target"},
		{"", majestic.Attack.On("Cat"), "attack Cat: Cat is out of the fight"},
		{"", majestic.Action{Verb: majestic.Attack, Weapon: "bow"}, "attack Borin with bow: it is not in hand, and changing weapons is an action"},
		{"", majestic.Move.On("Borin"), "move Borin: this action takes no target"},
		{"", majestic.Action{Verb: majestic.Move, Weapon: "bow"}, "move with bow: this action takes no weapon"},
		{"", majestic.Action{Verb: majestic.Attack, Power: "bolt"}, "attack: this action takes no power"},
		{"", majestic.Action{Verb: majestic.Attack, Also: []string{"Cat"}}, "attack: this action takes no further target"},
		{"", majestic.Action{Verb: majestic.Ready}, "ready: name the weapon"},
		{"", majestic.Action{Verb: majestic.Ready, Weapon: "sword"}, "ready sword: it is already in hand"},
		{"", majestic.Action{Verb: majestic.Fetch}, "fetch: no weapon has been dropped"},
		{"", majestic.Action{Verb: majestic.Fetch, Weapon: "bow"}, "fetch bow: it has not been dropped"},
		{"", majestic.Close.On("Borin"), "close with Borin: they are already in melee"},
		{"", majestic.Action{Verb: majestic.Struggle}, "struggle: only one who is held or pinned can struggle"},
		{"", majestic.Action{Verb: majestic.Bind}, "bind Ann: Ann is not bleeding"},
		{majestic.Prone, majestic.Action{Verb: majestic.Move}, "move: one who is prone cannot move"},
		{majestic.Prone, majestic.Action{Verb: majestic.Fetch}, "fetch: one who is prone cannot move"},
		{majestic.Held, majestic.Action{Verb: majestic.Flee}, "flee: one who is held cannot move"},
		{majestic.Held, majestic.Close.On("Borin"), "close with Borin: one who is held cannot move"},
		{majestic.Stunned, majestic.Attack.On("Borin"), "attack Borin: one who is stunned has no attack in this turn"},
		{majestic.Blinded, majestic.Attack.On("Borin"), "attack Borin: one who is blinded has no attack in this turn"},
		{majestic.Pinned, majestic.Attack.On("Borin"), "attack Borin: the sword is pinned"},
		{majestic.Away, majestic.Attack.On("Borin"), "attack Borin: Borin is out of melee: close first"},
		{majestic.Dropped, majestic.Action{Verb: majestic.Ready, Weapon: "sword"}, "ready sword: it lies on the ground, and two actions fetch it"},
	} {
		tb := seat(t, fighter("Ann", majestic.Sword, majestic.Bow), fighter("Borin"), fighter("Cat"))
		tb.wound("Cat", majestic.Dead)
		if c.condition != "" {
			tb.impose("Ann", c.condition)
		}
		tb.play(tb.Start)
		tb.refuse("Ann", "Ann cannot "+c.message, c.action)
		tb.refuse("Borin", "Borin cannot pass: it is Ann's turn", majestic.Action{})
		tb.refuse("Cat", "Cat cannot pass: out of the fight (down)", majestic.Action{})
	}
}

func TestAMisspelledNameSuggestsTheLikelyOne(t *testing.T) {
	tb := seat(t)
	wantError(t, tb.Act("Borni"), "Borin")
	wantError(t, tb.Act("Ann", majestic.Attack.On("Borni")), "Borin")
	wantError(t, tb.Act("Ann", majestic.Action{Verb: majestic.Ready, Weapon: "swrod"}), "sword")
	wantError(t, tb.Act("Ann", majestic.Action{Verb: 99}), "unknown action")
	wantError(t, tb.who("Ann").Impose("porne", nil), "prone")
}

func TestChangingWeaponsTakesAnActionAndPunchingDoesNot(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Sword, majestic.Bow), fighter("Borin", majestic.Sword))
	tb.act("Ann", majestic.Action{Verb: majestic.Ready, Weapon: "Bow"})
	tb.act("Ann", majestic.Action{Verb: majestic.Attack}, 0, 0)
	tb.wantRolls(rules.Attack, "Bow +0")
	tb.act("Borin", majestic.Action{Verb: majestic.Attack, Weapon: "unarmed"}, 0, 0)
	tb.wantRolls(rules.Attack, "Brawling +0")
	wantSame(t, tb.who("Borin").Weapon(), majestic.Sword)
}

func TestStandingUpCostsOneOnThatTurnsAttackOnly(t *testing.T) {
	tb := seat(t)
	tb.impose("Ann", majestic.Prone)
	tb.do("Ann", majestic.Stand)
	tb.act("Ann", majestic.Attack.On("Borin"), 0, 0)
	tb.wantRolls(rules.Attack, "Sword +0, rising -1")
	tb.pass("Borin")
	tb.attack("Ann", "Borin", 0, 0)
	tb.wantRolls(rules.Attack, "Sword +0")
}

func TestEitherPartyMayCloseAndAMissileNeedNot(t *testing.T) {
	for _, distant := range []string{"Ann", "Borin"} {
		tb := seat(t, fighter("Ann", majestic.Bow), fighter("Borin", majestic.Sword))
		tb.impose(distant, majestic.Away)
		tb.attack("Ann", "Borin", 0, 0)
		tb.do("Borin", majestic.Close)
		tb.act("Borin", majestic.Attack.On("Ann"), 0, 0)
		tb.wantAttacks("misses Ann, 0 to 0 (dodge)")
	}
}

func TestAStruggleIsWonOnATieAgainstTheHolderOrAgainstZero(t *testing.T) {
	tb := seat(t)
	noError(t, tb.who("Ann").Impose(majestic.Held, tb.who("Borin")))
	tb.impose("Borin", majestic.Held)
	struggle := majestic.Action{Verb: majestic.Struggle}
	tb.act("Ann", struggle, 1, 0)
	tb.act("Ann", struggle, 1, 1)
	tb.act("Borin", struggle, -1)
	tb.act("Borin", struggle, 0)
	wantSame(t, append(tb.who("Ann").Effects(), tb.who("Borin").Effects()...), nil)
}

func TestAHoldEndsWhenTheHolderFallsEvenInTheVictimsTurn(t *testing.T) {
	tb := seat(t, trio()...)
	noError(t, tb.who("A").Impose(majestic.Held, tb.who("B")))
	tb.play(tb.Start)
	tb.wound("B", majestic.Dead)
	wantSame(t, tb.who("A").HasEffect(majestic.Held), false)
}

func TestTwoActionsFetchAWeapon(t *testing.T) {
	tb := seat(t)
	tb.impose("Ann", majestic.Dropped)
	tb.do("Ann", majestic.Fetch)
	wantSame(t, tb.who("Ann").Armed(), false)
	tb.do("Ann", majestic.Fetch)
	wantSame(t, tb.who("Ann").Weapon(), majestic.Sword)
}

func TestReadyingAnotherWeaponLetsAPinnedOneFall(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Sword, majestic.Dagger), fighter("Borin"))
	tb.impose("Ann", majestic.Pinned)
	tb.act("Ann", majestic.Action{Verb: majestic.Ready, Weapon: "dagger"})
	wantSame(t, tb.who("Ann").HasEffect(majestic.Pinned), false)
	wantError(t, tb.Act("Ann", majestic.Action{Verb: majestic.Ready, Weapon: "sword"}), "on the ground")
}

func TestATakenWeaponStaysTakenUntilItsTakerFalls(t *testing.T) {
	tb := seatWith(t, majestic.Options{}, fighter("Ann", majestic.Sword), fighter("Borin"), fighter("Cat"))
	tb.SetDecider(rules.Answers("take weapon"))
	tb.act("Ann", majestic.Attack.On("Borin"), -2, 0, 1, 0)
	noError(t, tb.EndScene())
	tb.refuse("Ann", "Ann cannot ready sword: a foe has taken it", majestic.Action{Verb: majestic.Ready, Weapon: "sword"})
	tb.wound("Borin", majestic.Dead)
	tb.do("Ann", majestic.Fetch)
	tb.pass("Cat")
	tb.do("Ann", majestic.Fetch)
	wantSame(t, []string{tb.who("Ann").WeaponName(), tb.who("Borin").WeaponName()}, []string{"sword", "unarmed"})
}

func TestBleedingScratchesOnceARoundUntilAnyoneBindsIt(t *testing.T) {
	tb := seat(t)
	tb.impose("Borin", majestic.Bleeding)
	tb.pass("Ann", "Borin")
	tb.act("Ann", majestic.Bind.On("Borin"))
	tb.pass("Ann", "Borin")
	tb.wantBoxes("Borin", boxes{1})
}

func TestFleeingFromMeleeTakesTheWholeTurnAndAHitFoilsIt(t *testing.T) {
	tb := seat(t)
	tb.refuse("Ann", "Ann cannot flee: fleeing from melee takes the whole turn", majestic.Action{Verb: majestic.Move}, majestic.Action{Verb: majestic.Flee})
	tb.do("Ann", majestic.Flee)
	tb.attack("Borin", "Ann", 1, 0, -4, 0)
	tb.do("Ann", majestic.Flee)
	tb.attack("Borin", "Ann", 0, 0)
	wantSame(t, tb.who("Ann").Status(), rules.Escaped)
}

func TestOneWhoIsHeldOrProneDoesNotGetAway(t *testing.T) {
	for _, condition := range []string{majestic.Held, majestic.Prone} {
		tb := seat(t)
		tb.do("Ann", majestic.Flee)
		tb.impose("Ann", condition)
		tb.pass("Borin")
		wantSame(t, tb.turn(), "Ann")
	}
}

func TestFleeingFromOutOfMeleeAndSurrenderWorkAtOnce(t *testing.T) {
	tb := seat(t, trio()...)
	tb.impose("A", majestic.Away)
	tb.do("A", majestic.Move, majestic.Flee)
	tb.do("B", majestic.Surrender)
	wantSame(t, []rules.Status{tb.who("A").Status(), tb.who("B").Status()}, []rules.Status{rules.Escaped, rules.Surrendered})
}

func TestLegalListsWhatTheCurrentCombatantMayDo(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Sword, majestic.Bow), fighter("Borin"))
	wantSame(t, legalNow(tb.Fight), nil)
	tb.play(tb.Start)
	wantSame(t, fmt.Sprint(legalNow(tb.Fight)), "[attack Borin attack Borin with unarmed ready bow move do something else flee surrender delay delay until after Borin pass]")
	tb.act("Ann", majestic.Attack.On("Borin"), 0, 0)
	tb.impose("Ann", majestic.Prone)
	wantSame(t, fmt.Sprint(legalNow(tb.Fight)), "[ready bow stand do something else surrender pass]")
	_, err := tb.Legal("Anne")
	wantSame(t, fmt.Sprint(err), `unknown combatant "Anne"; did you mean "Ann"?`)
}
