package majestic_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// placed returns a fighter on the line. Those whose names begin alike are on one side.
func placed(name string, x int, weapons ...majestic.Weapon) majestic.Character {
	return majestic.Character{Name: name, Side: name[:1], At: &rules.Point{X: x}, Weapons: weapons}
}

func toward(name string) majestic.Action { return majestic.Action{Verb: majestic.Move, Toward: name} }

func awayFrom(name string) majestic.Action {
	return majestic.Action{Verb: majestic.Move, AwayFrom: name}
}

func (tb *table) wantAt(name string, x, y int) {
	tb.t.Helper()
	wantSame(tb.t, tb.who(name).At(), rules.Point{X: x, Y: y})
}

// watching is a house that sees actions and forbids none, so that the tactics ask it.
var watching = majestic.House{Rules: []rules.Rule{{Name: "watch", Allow: func(*rules.Combatant, rules.Action) (string, error) { return "", nil }}}}

func TestEachMoveCoversTheSpeed(t *testing.T) {
	for words, c := range map[string]struct {
		move majestic.Action
		x, y int
	}{
		"move toward Borin":    {majestic.Action{Verb: majestic.Move}, 30, 0},
		"move away from Borin": {awayFrom("Borin"), -30, 0},
		"move toward Amy":      {toward("Amy"), -15, 0},
		"move to 60,30":        {majestic.Action{Verb: majestic.Move, To: &rules.Point{X: 60, Y: 30}}, 30, 15},
	} {
		tb := seat(t, placed("Ann", 0, majestic.Halberd), placed("Amy", -20), placed("Borin", 65))
		tb.act("Ann", c.move)
		tb.wantActions(words)
		tb.wantAt("Ann", c.x, c.y)
	}
}

func TestAMoveTowardAFoeStopsAtTheReachOfTheWeaponThatCanBeUsed(t *testing.T) {
	for condition, x := range map[string]int{majestic.Stunned: 20, majestic.Dropped: 25, majestic.Pinned: 25} {
		tb := seat(t, placed("Ann", 0, majestic.Halberd), placed("Borin", 30))
		tb.impose("Ann", condition)
		tb.act("Ann", toward("Borin"))
		tb.wantAt("Ann", x, 0)
	}
}

func TestAMoveWithADirectionNeedsAField(t *testing.T) {
	tb := seat(t)
	noError(t, tb.Start())
	tb.refuse("Ann", "Ann cannot move toward Borin: the fight has no field: nobody has a place", toward("Borin"))
}

func TestAnAttackNeedsItsTargetWithinReachAtThatMoment(t *testing.T) {
	tb, attack := seat(t, placed("Ann", 0, majestic.Sword), placed("Borin", 35, majestic.Javelin)), majestic.Attack.On("Borin")
	noError(t, tb.Start())
	tb.refuse("Ann", "Ann cannot attack Borin: Borin is 35 ft away, beyond a reach of 5 ft", attack, toward("Borin"))
	tb.refuse("Ann", "Ann cannot attack Borin: Borin is 65 ft away, beyond a reach of 5 ft", awayFrom("Borin"), attack)
	tb.play(func() error { return tb.Act("Ann", toward("Borin"), attack) }, 0, 0)
	tb.wantAttacks("misses Borin, 0 to 0 (dodge)")
	noError(t, tb.who("Borin").Place(rules.Point{X: 91}))
	tb.refuse("Borin", "Borin cannot attack Ann: Ann is 61 ft away, beyond a range of 60 ft", majestic.Attack.On("Ann"))
}

func TestAnAttackLapsesIfAHookTakesItsTargetOutOfReach(t *testing.T) {
	house := majestic.House{Rules: []rules.Rule{{Name: "recoil", Action: func(c *rules.Combatant, _ rules.Action) error {
		return c.MoveAwayFrom(c.Opponent(), 1)
	}}}}
	tb := seatInHouse(t, house, placed("Ann", 0), placed("Borin", 5))
	tb.act("Ann", majestic.Attack.On("Borin"))
	wantSame(t, told(tb.events, func(e rules.Lapsed) string { return e.Reason }), []string{"Borin is 6 ft away, beyond a reach of 5 ft"})
}

func TestReachGoesWithATakenWeaponAndEndsWithABrokenOne(t *testing.T) {
	d := manStart(t, majestic.Halberd, func(a, b *majestic.Character) { a.At, b.At, b.Weapons = &rules.Point{}, &rules.Point{X: 10}, nil })
	d.attack(manLoss+manFails, "take weapon")
	wantSame(t, []int{d.a.Reach(), d.b.Reach()}, []int{5, 10})
	for range 3 {
		noError(t, d.b.Impose(majestic.Dented, nil))
	}
	wantSame(t, d.b.Reach(), 5)
}

func TestADefenderAtTheEndOfAHalberdCanGetAtTheWeaponOnly(t *testing.T) {
	for feet, want := range map[int][]string{5: {"trip", "disarm", "riposte"}, 10: {"disarm"}, 11: nil} {
		tb := seatWith(t, majestic.Options{}, placed("Ann", 0, majestic.Halberd), placed("Borin", feet, majestic.Sword))
		legal, err := tb.LegalManeuvers(majestic.Opening{Actor: tb.who("Borin"), Foe: tb.who("Ann")})
		noError(t, err)
		wantSame(t, slices.DeleteFunc(legal, func(m string) bool { return m != "trip" && m != "disarm" && m != "riposte" }), want)
	}
}

func TestAHoldEndsWhenItsHolderMovesOff(t *testing.T) {
	tb := seat(t, placed("Ann", 0), placed("Borin", 5))
	noError(t, tb.who("Borin").Impose(majestic.Held, tb.who("Ann")))
	tb.pass("Ann")
	tb.refuse("Borin", "Borin cannot move away from Ann: one who is held cannot move", awayFrom("Ann"))
	tb.pass("Borin")
	tb.act("Ann", awayFrom("Borin"))
	tb.pass("Ann")
	wantSame(t, tb.who("Borin").HasEffect(majestic.Held), false)
}

func TestBindingAnotherNeedsFiveFeet(t *testing.T) {
	tb := seat(t, placed("Ann", 0, majestic.Halberd), placed("Amy", 6), placed("Borin", 50))
	tb.impose("Amy", majestic.Bleeding)
	noError(t, tb.Start())
	tb.refuse("Ann", "Ann cannot bind Amy: Amy is 6 ft away, beyond a reach of 5 ft", majestic.Bind.On("Amy"))
	noError(t, tb.Act("Ann", toward("Amy"), majestic.Bind.On("Amy")))
	wantSame(t, tb.who("Amy").Bleeding(), 0)
}

func fireball() (majestic.House, majestic.Character) {
	mage := placed("Ann", 0, majestic.Dagger)
	mage.Uses = []string{"fireball"}
	return majestic.House{Powers: []rules.Power{{Name: "fireball", Skill: "Magic", Delivery: rules.Area, Range: 20, Radius: 20}}}, mage
}

func TestABurstNeedsItsTargetInRangeAndCatchesAllNearItButItsUser(t *testing.T) {
	house, mage := fireball()
	tb := seatInHouse(t, house, mage, placed("Amy", 1), placed("Borin", 20), placed("Bea", 40), placed("Bo", 41))
	noError(t, tb.Start())
	use := majestic.Action{Verb: majestic.Use, Power: "fireball", Target: "Bea"}
	tb.refuse("Ann", "Ann cannot use fireball on Bea: Bea is 40 ft away, beyond a range of 20 ft", use)
	use.Target = "Borin"
	tb.act("Ann", use, 0, 0, 0, 0, 0, 0)
	wantSame(t, told(tb.events, func(e rules.Attacked) string { return e.Target }), []string{"Borin", "Amy", "Bea"})
}

func TestTheTacticsGoNoNearerOnceAPowerReaches(t *testing.T) {
	house, mage := fireball()
	tb := seatInHouse(t, house, mage, placed("Borin", 50))
	tb.play(tb.Step, 0, 0)
	tb.wantActions("move toward Borin", "use fireball on Borin")
	tb.pass("Borin")
	tb.play(tb.Step, 0, 0)
	tb.wantActions("use fireball on Borin")
}

func TestFleeingCoversTheSpeedAwayFromTheNearestFoe(t *testing.T) {
	tb := seat(t, placed("Ann", 0), placed("Borin", 50), placed("Bea", -5))
	tb.do("Ann", majestic.Flee)
	tb.wantAt("Ann", 30, 0)
	wantSame(t, tb.who("Ann").HasEffect(majestic.Fleeing), true)
}

func TestBeingAwayMovesNobody(t *testing.T) {
	tb := seat(t, placed("Ann", 0), placed("Borin", 5))
	tb.impose("Borin", majestic.Away)
	noError(t, tb.Start())
	tb.refuse("Ann", "Ann cannot attack Borin: Borin is out of melee: close first", majestic.Attack.On("Borin"))
	tb.do("Ann", majestic.Close, majestic.Pass)
	tb.impose("Borin", majestic.Away)
	tb.do("Borin", majestic.Flee)
	wantSame(t, tb.who("Borin").Status(), rules.Escaped)
	tb.wantAt("Ann", 0, 0)
	tb.wantAt("Borin", 5, 0)
}

func TestFlankingCountsIfTheHouseHasTheSituation(t *testing.T) {
	flanked := map[string]int{"flanked": 2}
	for _, c := range []struct {
		options majestic.Options
		total   int
	}{
		{majestic.Options{}, -3},
		{majestic.Options{House: majestic.House{Situations: flanked}}, -1},
		{majestic.Options{House: majestic.House{Situations: flanked}, Flanking: rules.FlankingGM}, -3},
	} {
		c.options.Maneuvers = majestic.ManeuversNone
		tb := seatWith(t, c.options, placed("Ann", 0), placed("Amy", 15, majestic.Halberd), placed("Borin", 5))
		tb.attack("Ann", "Borin", -3, 0)
		tb.wantAttacks(fmt.Sprintf("misses Borin, %d to 0 (dodge)", c.total))
	}
}

func TestOneWhoIsAwayNeitherFlanksNorIsFlanked(t *testing.T) {
	for away, want := range map[string]bool{"Bea": true, "Amy": false, "Borin": false} {
		options := majestic.Options{House: majestic.House{Situations: map[string]int{"flanked": 2}}}
		tb := seatWith(t, options, placed("Ann", 0), placed("Amy", 10), placed("Borin", 5), placed("Bea", 90))
		tb.impose(away, majestic.Away)
		if got := len(tb.who("Borin").Situations()) > 0; got != want {
			t.Errorf("with %s away, that Borin is flanked is %v", away, got)
		}
	}
}

func TestLegalOffersWhatReachesAndTheMovesByEachFoe(t *testing.T) {
	tb := seat(t, placed("Ann", 0, majestic.Halberd), placed("Borin", 10), placed("Bea", 11))
	noError(t, tb.Start())
	var got []string
	for _, a := range legalNow(tb.Fight) {
		if a.Verb == majestic.Attack || a.Verb == majestic.Move {
			got = append(got, a.String())
		}
	}
	wantSame(t, got, []string{"attack Borin", "move away from Borin", "move toward Bea", "move away from Bea"})
}

func TestTheTacticsCloseInAndAttackIfTheyThenCan(t *testing.T) {
	const move, attack = "move toward Bea", "attack Bea"
	for _, house := range []majestic.House{{}, watching} {
		for _, c := range []struct {
			weapon      majestic.Weapon
			feet, speed int
			want        []string
		}{
			{majestic.Sword, 5, 30, []string{attack}}, {majestic.Sword, 35, 30, []string{move, attack}},
			{majestic.Sword, 36, 30, []string{move, move}}, {majestic.Sword, 6, 0, nil},
			{majestic.Bow, 300, 30, []string{attack}}, {majestic.Bow, 301, 30, []string{move, attack}},
		} {
			ann := placed("Ann", 0, c.weapon)
			ann.Speed = &c.speed
			tb := seatInHouse(t, house, ann, placed("Borin", 400), placed("Bea", c.feet))
			if slices.Contains(c.want, attack) {
				tb.play(tb.Step, 0, 0)
			} else {
				tb.play(tb.Step)
			}
			tb.wantActions(c.want...)
		}
	}
}

func TestTheTacticsPursueOneWhoFlees(t *testing.T) {
	tb := seat(t, placed("Ann", 0), placed("Borin", 5))
	tb.do("Ann", majestic.Flee)
	tb.play(tb.Step, 0, 0)
	tb.wantActions("move toward Ann", "attack Ann")
}

func TestHooksSeeWhereAMoveWouldEndAndTheTacticsMindThem(t *testing.T) {
	house := majestic.House{Rules: []rules.Rule{{Name: "wall", Allow: func(_ *rules.Combatant, a rules.Action) (string, error) {
		if a.To != nil && a.To.X > 20 {
			return "a wall is in the way of " + a.To.String(), nil
		}
		return "", nil
	}}}}
	tb := seatInHouse(t, house, placed("Ann", 0, majestic.Sword, majestic.Bow), placed("Borin", 90))
	wantError(t, tb.Act("Ann", toward("Borin")), "a wall is in the way of 30,0")
	tb.play(tb.Step, 0, 0)
	tb.wantActions("ready bow", "attack Borin")
	wantError(t, tb.Act("Borin", majestic.Action{Verb: majestic.Flee}), "a wall is in the way of 120,0")
}

func TestOneWhomAHookBringsInAppearsBesideItsCombatant(t *testing.T) {
	house := majestic.House{Rules: []rules.Rule{{Name: "summon", Action: func(c *rules.Combatant, _ rules.Action) error {
		_, err := majestic.FightOf(c.Fight()).Join(fighter("Wolf"))
		return err
	}}}}
	tb := seatInHouse(t, house, placed("Ann", 7), placed("Borin", 90))
	tb.do("Ann", majestic.Other)
	tb.wantAt("Wolf", 7, 0)
}

func TestASingleStrikeIgnoresPlaces(t *testing.T) {
	blow, err := majestic.Strike(realDice(0, 0), majestic.Options{Maneuvers: majestic.ManeuversNone}, placed("Ann", 500), fighter("Borin"))
	noError(t, err)
	wantSame(t, []*rules.Point{blow.Attacker.At, blow.Target.At}, []*rules.Point{{X: 500}, nil})
}

func TestOneWhoMayNotAttackItsOpponentGoesForTheNearestOtherFoe(t *testing.T) {
	truce := majestic.House{Rules: []rules.Rule{{Name: "truce", Allow: func(_ *rules.Combatant, a rules.Action) (string, error) {
		if a.Target == "Borin" {
			return "a truce", nil
		}
		return "", nil
	}}}}
	for _, targets := range []rules.Targets{rules.TargetsSpread, rules.TargetsWeakest, rules.TargetsRandom} {
		ann := placed("Ann", 0)
		ann.Targets = targets
		tb := seatWith(t, majestic.Options{House: truce}, ann, placed("Borin", 5), placed("Bea", 200), placed("Bram", -100))
		tb.play(tb.Step)
		tb.wantAt("Ann", -60, 0)
	}
}
