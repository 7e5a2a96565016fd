package fate_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func placed(x, y int) trait { return func(c *fate.Character) { c.At = &rules.Point{X: x, Y: y} } }
func paced(feet int) trait  { return func(c *fate.Character) { c.Speed = &feet } }

func moveTo(x, y int) fate.Action        { return fate.Action{Verb: fate.Move, To: &rules.Point{X: x, Y: y}} }
func moveToward(name string) fate.Action { return fate.Action{Verb: fate.Move, Toward: name} }
func moveAway(name string) fate.Action   { return fate.Action{Verb: fate.Move, AwayFrom: name} }

// wantPlaces checks the moves of the last round, in their order, each as "Ann 30,0".
func (tb *table) wantPlaces(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.PlaceChanged) string { return e.Who + " " + e.To.String() }), want)
}

func (tb *table) wantPlan(name, want string) {
	tb.t.Helper()
	for _, e := range genEventsOf[fate.Declared](tb.events) {
		if e.Who == name {
			wantSame(tb.t, fmt.Sprint(e.Actions), "["+want+"]")
			return
		}
	}
	tb.t.Errorf("%s declared nothing", name)
}

const annHitsBob = "Ann hits Bob, 1 to 0 (dodge)"

func TestAMoveCoversTheSpeedAndASprintTwiceThat(t *testing.T) {
	far := &rules.Point{X: 500}
	for _, test := range []struct {
		speed  trait
		action fate.Action
		dice   []int
		want   string
	}{
		{placed(0, 0), moveTo(30, 0), nil, "Ann 30,0"},
		{placed(0, 0), moveTo(31, 0), nil, "Ann 30,0"},
		{placed(0, 0), moveTo(29, -29), nil, "Ann 29,-29"},
		{placed(0, 0), moveTo(60, 45), nil, "Ann 30,23"}, // 22.5 rounds away from 0
		{placed(0, 0), moveTo(-60, -45), nil, "Ann -30,-23"},
		{placed(0, 0), fate.Action{Verb: fate.Move, To: far, Feet: 12}, nil, "Ann 12,0"},
		{placed(0, 0), fate.Action{Verb: fate.Sprint, To: far}, []int{0}, "Ann 60,0"},
		{placed(0, 0), fate.Action{Verb: fate.Sprint, To: far}, []int{-1}, "Ann 30,0"},
		{placed(0, 0), fate.Action{Verb: fate.Defend, To: far}, nil, "Ann 5,0"},
		{placed(0, 0), move, nil, "Ann 0,30"}, // toward her Opponent
		{paced(20), moveTo(500, 0), nil, "Ann 20,0"},
		{paced(20), fate.Action{Verb: fate.Sprint, To: far}, []int{0}, "Ann 40,0"},
		{paced(0), moveTo(500, 0), nil, "Ann 0,0"},
	} {
		tb := seat(t, ann(placed(0, 0), test.speed), bob(placed(0, 100)))
		tb.declare("Ann", test.action)
		tb.resolve(test.dice...)
		tb.wantPlaces(test.want)
	}
	tb := seat(t, ann(placed(0, 0), paced(20)), bob(placed(0, 100)))
	wantError(t, tb.Declare("Ann", fate.Action{Verb: fate.Move, Feet: 21}), "up to 20 ft, not 21")
	wantError(t, tb.Declare("Ann", fate.Action{Verb: fate.Sprint, Feet: 41}), "up to 40 ft, not 41")
}

func TestAWeaponReachesAsFarAsItsNameSaysUnlessItSaysOtherwise(t *testing.T) {
	ranged := func(name string) fate.Weapon { return fate.Weapon{Name: name, Ranged: true} }
	for _, test := range []struct {
		weapon fate.Weapon
		want   int
	}{
		{fate.Unarmed, 5}, {fate.Sword, 5}, {fate.PoleArm, 10}, {fate.Weapon{Name: "Halberd"}, 10},
		{fate.Shuriken, 30}, {ranged("bolas"), 30}, {ranged("javelin"), 60}, {ranged("sling"), 150},
		{fate.Arrow, 300}, {ranged("bow"), 300}, {ranged("crossbow"), 300}, {ranged("musket"), rules.MaxDistance},
		{fate.Weapon{Name: "pole arm", Reach: 15}, 15}, {fate.Weapon{Name: "bow", Ranged: true, Range: 80}, 80},
	} {
		wantSame(t, seat(t, ann(placed(0, 0), wielding(test.weapon)), bob(placed(5, 0))).who("Ann").Reach(), test.want)
	}
}

func TestAMoveTowardSomeoneStopsAtTheReachInHandOrFiveFeetFromAFriend(t *testing.T) {
	for _, test := range []struct {
		weapon       fate.Weapon
		toward, want string
	}{{fate.Sword, "Bob", "Ann 28,0"}, {fate.PoleArm, "Bob", "Ann 23,0"}, {fate.Shuriken, "Bob", "Ann 3,0"}, {fate.Arrow, "Bob", "Ann 0,0"}, {fate.Arrow, "Amy", "Ann 0,15"}} {
		tb := seat(t, ann(placed(0, 0), wielding(test.weapon)), amy(placed(0, 20)), bob(placed(33, 0)))
		tb.declare("Ann", moveToward(test.toward))
		tb.resolve()
		tb.wantPlaces(test.want)
	}
}

func TestFleeingIsAMoveAwayFromTheNearestFoe(t *testing.T) {
	tb := seat(t, ann(placed(0, 0), paced(25)), bob(placed(11, 0)), ben(placed(0, 10)))
	tb.declare("Ann", just(fate.Flee))
	tb.resolve()
	tb.wantPlaces("Ann 0,-25")
	wantSame(t, tb.who("Ann").Status(), rules.Escaped)
}

func TestThoseWhoGoTowardSomeoneMoveLastAndOthersGoAwayFromWhereTheRoundBegan(t *testing.T) {
	tb := seat(t, ann(placed(0, 0)), amy(placed(0, -100)), bob(placed(20, 0)), ben(placed(30, 0)))
	tb.declare("Ann", moveToward("Bob"))
	tb.declare("Amy", moveToward("Ann"))
	tb.declare("Bob", moveTo(50, 0)) // past Ben: nobody blocks anybody
	tb.declare("Ben", moveAway("Bob"))
	tb.resolve()
	tb.wantPlaces("Bob 50,0", "Ben 60,0", "Ann 30,0", "Amy 9,-70")
}

func TestAnAttackReachesFiveFeetFurtherByAStepThatIsTakenOnlyIfNeeded(t *testing.T) {
	for distance, steps := range map[int][]string{5: nil, 6: {"Ann 1,0"}, 10: {"Ann 5,0"}} {
		tb := seat(t, ann(placed(0, 0)), bob(placed(distance, 0)))
		tb.attack("Ann", "Bob")
		tb.resolve(1, 0)
		tb.wantPlaces(steps...)
		tb.wantAttacks(annHitsBob)
	}
}

func TestAnAttackFromBeyondReachLapsesAndLeavesItsMakerBusy(t *testing.T) {
	tb := seat(t, ann(placed(0, 0)), bob(placed(11, 0), wielding(fate.Arrow)))
	tb.attack("Ann", "Bob", "Bob", "Ann")
	tb.resolve(0)
	tb.wantPlaces()
	tb.wantLapses("Ann, attack Bob: Bob is 11 ft away, beyond a reach of 5 ft and a step of 5")
	tb.wantAttacks("Bob hits Ann, 0 to -1 (default)")
}

func TestAnAttackReachesOneWhomTheMovesBringNear(t *testing.T) {
	tb := seat(t, ann(placed(0, 0)), bob(placed(40, 0)))
	tb.attack("Ann", "Bob")
	tb.declare("Bob", moveToward("Ann"))
	tb.resolve(1, 0)
	tb.wantPlaces("Bob 10,0", "Ann 5,0")
	tb.wantAttacks(annHitsBob)
}

func TestNobodyLeavesAMeleeUnattackedButOneWhoHasLeftIsClear(t *testing.T) {
	for distance, moves := range map[int][]string{5: {"Bob 35,0"}, 10: {"Bob 40,0", "Ann 5,0"}} {
		tb := seat(t, ann(placed(0, 0)), bob(placed(distance, 0)))
		tb.attack("Ann", "Bob")
		tb.declare("Bob", moveAway("Ann"))
		tb.resolve(1, 0)
		tb.wantPlaces(moves...)
		tb.wantAttacks(annHitsBob)

		tb.attack("Ann", "Bob")
		tb.resolve()
		tb.wantLapses("Ann, attack Bob: Bob is 35 ft away, beyond a reach of 5 ft and a step of 5")
	}
}

func TestAnAttackThatNoMovesCouldBringInReachIsRefused(t *testing.T) {
	attack := fate.Attack.On("Bob")
	// A reach of 5, a step of 5 and his sprint of 60, and then her own move.
	for most, actions := range map[int][]fate.Action{70: {attack}, 100: {move, attack}, 130: {attack, sprint}} {
		noError(t, seat(t, ann(placed(0, 0)), bob(placed(most, 0))).Declare("Ann", actions...))
		err := seat(t, ann(placed(0, 0)), bob(placed(most+1, 0))).Declare("Ann", actions...)
		wantError(t, err, fmt.Sprintf("Bob is %d ft away, beyond a reach of 5 ft", most+1))
	}
}

func TestOnlyOneActionOfARoundSaysWhereToGo(t *testing.T) {
	tb := seat(t, ann(placed(0, 0)), bob(placed(10, 0)))
	wantError(t, tb.Declare("Ann", move, fate.Action{Verb: fate.Attack, Feet: 5}), "only one action")
	wantError(t, tb.Declare("Ann", fate.Action{Verb: fate.Move, Toward: "Bob", AwayFrom: "Bob"}), "only one of those")
	wantError(t, tb.Declare("Ann", moveToward("Ann")), "another")
	wantError(t, tb.Declare("Ann", moveTo(huge, 0)), hugeText)
	wantError(t, seat(t, ann(), bob()).Declare("Ann", moveToward("Bob")), "no field")
}

func TestOneWhoDirectsTheStepHasNoFurtherOne(t *testing.T) {
	tb := seat(t, ann(placed(0, 0)), bob(placed(10, 0)))
	tb.declare("Ann", fate.Action{Verb: fate.Attack, Target: "Bob", To: &rules.Point{Y: 5}})
	tb.resolve()
	tb.wantPlaces("Ann 0,5")
	tb.wantLapses("Ann, attack Bob: Bob is 10 ft away, beyond a reach of 5 ft")
}

func TestFirstAidNeedsAReachOfFiveAndGetsNoStep(t *testing.T) {
	aid := fate.Action{Verb: fate.FirstAid, Target: "Amy"}
	for distance, totals := range map[int][]int{5: {0}, 6: nil} {
		tb := seat(t, ann(placed(0, 0), wielding(fate.PoleArm)), amy(placed(distance, 0), bleeding), bob(placed(90, 0)))
		tb.declare("Ann", aid)
		tb.resolve(totals...)
		wantSame(t, tb.who("Amy").Bleeding(), distance-5)
	}
}

func TestAPowerHasItsRangeAndOnlyAnAttackAddsTheStep(t *testing.T) {
	for _, test := range []struct {
		power    rules.Power
		target   string
		distance int
		totals   []int // none if it lapses
	}{
		{rules.Power{Delivery: rules.Aimed, Range: 20}, "Bob", 25, []int{0, 0}},
		{rules.Power{Delivery: rules.Aimed, Range: 20}, "Bob", 26, nil},
		{rules.Power{Delivery: rules.Aimed}, "Bob", rules.MaxNumber, []int{0, 0}},
		{rules.Power{Delivery: rules.Ally, Range: 20}, "Amy", 20, []int{0}},
		{rules.Power{Delivery: rules.Ally, Range: 20}, "Amy", 21, nil},
	} {
		test.power.Skill = "Magic"
		tb := seatWith(t, withSpell(test.power), ann(placed(0, 0), caster), amy(placed(0, test.distance)), bob(placed(test.distance, 0)))
		tb.declare("Ann", castOn(test.target))
		tb.resolve(test.totals...)
		wantSame(t, tb.who("Ann").Resource("Essence") == 3, test.totals == nil)
	}
}

func TestATestWithATargetHasNoRange(t *testing.T) {
	tb := seat(t, ann(placed(0, 0)), bob(placed(5000, 0)))
	tb.declare("Ann", fate.Action{Verb: fate.Test, Skill: "Lore", Target: "Bob", Aspect: "Taunted"})
	tb.resolve(0)
	wantSame(t, len(tb.who("Bob").Aspects()), 1)
}

var burst = withSpell(rules.Power{Skill: "Magic", Delivery: rules.Area, Radius: 10})

func TestABurstAttacksEveryoneNearItsTargetButItsUser(t *testing.T) {
	tb := seatWith(t, burst, ann(placed(0, 0), caster), amy(placed(15, 10)), bob(placed(5, 0)), ben(placed(16, 0)))
	wantError(t, tb.Declare("Ann", castOn("Bob", "Ben")), "takes one target")
	tb.declare("Ann", castOn("Bob"))
	tb.resolve(1, 0, 1, 1)
	tb.wantAttacks("Ann hits Bob, 1 to 0 (resolve)", "Ann misses Amy, 1 to 1 (resolve)")
}

func TestWithoutAFieldARadiusIsIgnored(t *testing.T) {
	tb := seatWith(t, burst, ann(caster), amy(), bob(), ben())
	tb.declare("Ann", castOn("Bob"))
	tb.resolve(1, 0)
	tb.wantAttacks("Ann hits Bob, 1 to 0 (resolve)")
}

func TestTheTacticsAimNoBurstThatWouldCatchAnAlly(t *testing.T) {
	uses := func(c *fate.Character) { c.Uses = []string{"Spell"} }
	for y, want := range map[int]string{10: "move toward Bob", 11: "use Spell on Bob"} {
		tb := seatWith(t, burst, ann(placed(0, 0), caster, uses), amy(placed(40, y)), bob(placed(40, 0)))
		tb.stepByChance()
		tb.wantPlan("Ann", want)
	}
}

// stepByChance is step for a test to which the dice do not matter.
func (tb *table) stepByChance() {
	tb.t.Helper()
	tb.events = nil
	noError(tb.t, tb.SetRoller(dice.Seeded(1)))
	noError(tb.t, tb.Step())
}

func TestFlankingIsJudgedAfterTheMoves(t *testing.T) {
	for _, test := range []struct {
		flanking rules.Flanking
		from, to int // where Amy is
		want     string
	}{
		{rules.FlankingAuto, 30, 10, "Ann: Melee +0, flanked +1"},
		{rules.FlankingAuto, 10, 11, "Ann: Melee +0"},
		{rules.FlankingGM, 30, 10, "Ann: Melee +0"},
	} {
		tb := seatWith(t, fate.Options{Flanking: test.flanking}, ann(placed(-5, 0)), amy(placed(test.from, 0)), bob(placed(5, 0)))
		tb.attack("Ann", "Bob") // her step counts too
		tb.declare("Amy", moveTo(test.to, 0))
		tb.resolve(0, 0)
		tb.wantRolls(test.want, "Bob: Dodge +0")
	}
}

func TestWhatComesFirstComesBeforeTheMoves(t *testing.T) {
	options := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Aimed, Range: 20, First: true})
	tb := seatWith(t, options, ann(placed(0, 0), caster), bob(placed(40, 0)))
	tb.declare("Ann", castOn("Bob"))
	tb.declare("Bob", moveToward("Ann"))
	tb.resolve()
	tb.wantLapses("Ann, use Spell on Bob: Bob is 40 ft away, beyond a range of 20 ft and a step of 5")
	tb.wantPlaces("Bob 10,0")
}

func TestAnAllowHookSeesWhereAMoveOrAStepWouldEnd(t *testing.T) {
	wall := rules.Rule{Name: "Wall", Allow: func(_ *rules.Combatant, a rules.Action) (string, error) {
		if a.To != nil && a.To.X > 30 {
			return "a wall is in the way", nil
		}
		return "", nil
	}}
	tb := seatWith(t, fate.Options{House: fate.House{Rules: []rules.Rule{wall}}}, ann(placed(0, 0)), bob(placed(40, 0)))
	tb.declare("Ann", moveTo(500, 0))
	tb.resolve()
	wantError(t, tb.Declare("Ann", moveToward("Bob")), "a wall is in the way")
	tb.attack("Ann", "Bob")
	tb.resolve()
	tb.wantPlaces()
	tb.wantLapses("Ann, step: a wall is in the way", "Ann, attack Bob: Bob is 10 ft away, beyond a reach of 5 ft")
}

func TestLegalOffersWhatReachesNowAndMovesByEachFoe(t *testing.T) {
	legal, err := seat(t, ann(placed(0, 0)), bob(placed(5, 0)), ben(placed(0, 10)), person("Bert", "blue", placed(11, 0))).Legal("Ann")
	noError(t, err)
	var got []string
	for _, a := range legal {
		if a.Verb == fate.Move || a.Verb == fate.Attack && a.Weapon != rules.Unarmed {
			a.Weapon = ""
			got = append(got, a.String())
		}
	}
	wantSame(t, got, []string{"attack Bob", "attack Ben",
		"move away from Bob", "move toward Ben", "move away from Ben", "move toward Bert", "move away from Bert"})
}

func TestTheTacticsAttackOrElseMoveAndSprintIfAMoveWouldNotDo(t *testing.T) {
	for distance, want := range map[int]string{10: "attack Bob", 11: "move toward Bob", 40: "move toward Bob", 41: "sprint toward Bob"} {
		tb := seat(t, ann(placed(0, 0)), bob(placed(distance, 0), paced(0)))
		tb.stepByChance()
		tb.wantPlan("Ann", want)
		if distance > 10 {
			tb.wantPlan("Bob", "avoid") // he has no speed
		}
	}
}

func TestTheTacticsChooseAmongThoseInReachOrElseAmongTheNearest(t *testing.T) {
	for _, test := range []struct {
		bob, ben int
		ann, amy string
	}{
		{10, 5, "attack Bob", "attack Ben"},
		{11, 10, "attack Ben", "attack Ben"},
		{21, 20, "move toward Ben", "move toward Ben"},
		{20, 20, "move toward Bob", "move toward Ben"},
	} {
		tb := seat(t, ann(placed(0, 0)), amy(placed(0, 0)), bob(placed(test.bob, 0)), ben(placed(0, test.ben)))
		tb.stepByChance()
		tb.wantPlan("Ann", test.ann)
		tb.wantPlan("Amy", test.amy)
	}
}

func TestOneWhomAHookBringsInAppearsWithTheFirstOfItsSide(t *testing.T) {
	help := rules.Rule{Name: "Help", RoundEnd: func(f *rules.Fight) error {
		_, err := fate.FightOf(f).Join(ben())
		return err
	}}
	tb := seatWith(t, fate.Options{House: fate.House{Rules: []rules.Rule{help}}}, ann(placed(0, 0)), bob(placed(40, 7)))
	tb.resolve()
	wantSame(t, tb.who("Ben").At(), rules.Point{X: 40, Y: 7})
}

func TestPlacesDoNotCarryToTheNextFight(t *testing.T) {
	c := seat(t, ann(placed(3, 4), paced(20)), bob(placed(40, 0))).who("Ann").Character()
	wantSame(t, []any{c.At, *c.Speed}, []any{(*rules.Point)(nil), 20})
}

func TestTheTacticsCloseInByWhatTheHouseAllows(t *testing.T) {
	archer := func(c *fate.Character) { c.Weapons = []fate.Weapon{fate.Arrow, fate.Sword} }
	for _, test := range []struct {
		forbidden func(rules.Action) bool
		gear      trait
		bob       int
		want      string
	}{
		{func(a rules.Action) bool { return a.Verb == "sprint" }, paced(30), 90, "move toward Bob"},
		{func(a rules.Action) bool { return a.Ranged }, archer, 90, "sprint to 60,0"},
		{func(a rules.Action) bool { return a.Ranged }, archer, 30, "move to 25,0"},
		{func(a rules.Action) bool { return a.Target == "Bob" }, paced(30), 5, "sprint toward Ben"},
		{func(a rules.Action) bool { return a.Target == "Bob" }, paced(30), 30, "sprint toward Ben"},
		{func(a rules.Action) bool { return a.Verb == "attack" }, paced(30), 30, "move toward Bob"},
		{func(a rules.Action) bool { return a.Verb == "attack" }, paced(30), 10, "avoid"},
	} {
		ban := rules.Rule{Name: "ban", Allow: func(_ *rules.Combatant, a rules.Action) (string, error) {
			if test.forbidden(a) {
				return "banned", nil
			}
			return "", nil
		}}
		tb := seatWith(t, fate.Options{House: fate.House{Rules: []rules.Rule{ban}}}, ann(placed(0, 0), test.gear), bob(placed(test.bob, 0)), ben(placed(-200, 0)))
		tb.stepByChance()
		tb.wantPlan("Ann", test.want)
	}
}
