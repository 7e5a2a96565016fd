package mass_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func at(u mass.Unit, x int) mass.Unit {
	u.At = &rules.Point{X: x}
	return u
}

func standing(c fate.Character, x int) fate.Character {
	c.At = &rules.Point{X: x}
	return c
}

func called(name string, u mass.Unit) mass.Unit {
	u.Name = name
	return u
}

// archers are the pikes, with a range of 100.
func archers() mass.Unit { return changed(pikes(), func(u *mass.Unit) { u.Range = 100 }) }

// apart has the pikes at 0 and the raiders so many feet away.
func apart(t *testing.T, feet int) *table {
	return sit(t, mass.Options{}, units(at(pikes(), 0), at(raiders(), feet)))
}

// moves returns who went where in the last round.
func (b *table) moves() []string {
	return each(b, func(e rules.PlaceChanged) string { return e.Who + " " + e.To.String() })
}

func TestAnAttackNeedsItsTargetWithinReachOrRange(t *testing.T) {
	pikemen := changed(pikes(), func(u *mass.Unit) { u.Reach = 15 })
	for _, c := range []struct {
		unit mass.Unit
		feet int
		word string
	}{{pikes(), 5, "reach"}, {pikemen, 15, "reach"}, {archers(), 100, "range"}} {
		b := sit(t, mass.Options{}, units(at(c.unit, 0), at(raiders(), c.feet)))
		b.order("Pikes", mass.Attack.On("Raiders")).resolve("0 0  1 0")
		b.wantStress("Raiders", 1)
		must(t, b.unit("Raiders").Place(rules.Point{X: 3, Y: c.feet + 1}))
		wantIllegal(t, b.Declare("Pikes", mass.Attack.On("Raiders")),
			fmt.Sprintf("Raiders is %d ft away, beyond a %s of %d ft", c.feet+1, c.word, c.feet))
	}
}

func TestACharacterReachesAsFarAsTheWeaponThatItNames(t *testing.T) {
	hero := changed(asha(), func(c *fate.Character) {
		c.Weapons = append(c.Weapons, fate.Weapon{Name: "sling", Ranged: true}, fate.Weapon{Name: "halberd"})
	})
	b := sit(t, mass.Options{}, nil, standing(hero, 0), standing(borin(), 10))
	with := func(weapon string) error { return b.Declare("Asha", mass.Action{Verb: mass.Attack, Weapon: weapon}) }
	wantIllegal(t, with(""), "10 ft away, beyond a reach of 5 ft")
	must(t, with("halberd"))
	must(t, b.hero("Borin").Place(rules.Point{X: 150}))
	wantIllegal(t, with("halberd"), "beyond a reach of 10 ft")
	must(t, with("sling"))
}

func TestADeclaredAttackLandsIfAnEarlierMoveBringsItInReachAndElseLapses(t *testing.T) {
	b := apart(t, 35).order("Raiders", mass.Attack.On("Pikes"))
	b.resolve("0 0")
	same(t, b.lapses(), []string{"Pikes is 35 ft away, beyond a reach of 5 ft"})
	b.order("Raiders", mass.Attack.On("Pikes")).order("Pikes", mass.Action{Verb: mass.Maneuver, Toward: "Raiders"})
	b.resolve("0 0  0  2 0")
	b.wantStress("Pikes", 2)
}

func TestADeclarationIsRefusedOnlyIfNoEarlierMoveOrRetreatCouldBringItInReach(t *testing.T) {
	const reason = "no move before this action can close that"
	wantIllegal(t, apart(t, 36).Declare("Raiders", mass.Attack.On("Pikes")), reason)
	wantIllegal(t, apart(t, 6).Declare("Pikes", mass.Attack.On("Raiders")), reason) // they act later, and retreat only from the pikes

	b := sit(t, mass.Options{}, units(at(pikes(), 0), at(raiders(), 35)), standing(asha(), 40))
	b.order("Pikes", mass.Attack.On("Raiders")).resolve("0 -2  1 0")
	same(t, b.moves(), []string{"Raiders 5,0"})
	b.wantStress("Raiders", 1)

	b = sit(t, mass.Options{}, units(at(pikes(), 0), at(called("Far", raiders()), 20), at(raiders(), 90)), standing(borin(), 10))
	wantIllegal(t, b.Declare("Pikes", mass.Attack.On("Borin")), reason) // characters act after units
	must(t, b.Declare("Borin", mass.Attack.On("Pikes")))
}

func TestAUnitMovesByAManeuverAndStaysPutIfItFails(t *testing.T) {
	for _, c := range []struct {
		action mass.Action
		roll   string
		want   []string
	}{
		{mass.Action{Toward: "Raiders"}, "-4", []string{"Pikes 15,0"}}, // Average, and it stops at its reach
		{mass.Action{AwayFrom: "Raiders"}, "0", []string{"Pikes -30,0"}},
		{mass.Action{To: &rules.Point{Y: 100}}, "0", []string{"Pikes 0,30"}},
		{mass.Action{Toward: "Raiders", Difficulty: fate.Fair}, "-4", nil},
	} {
		c.action.Verb = mass.Maneuver
		b := apart(t, 20).order("Pikes", c.action)
		b.resolve("0 0 " + c.roll)
		same(t, b.moves(), c.want)
	}
}

func TestAUnitThatIsToldToMoveManeuversAgainstAverage(t *testing.T) {
	b := apart(t, 90).order("Pikes", mass.Action{Verb: mass.Move})
	b.resolve("0 0 -4")
	same(t, b.actions(), []string{"Pikes: maneuver toward Raiders against Average", "Raiders: hold"})
	same(t, b.moves(), []string{"Pikes 30,0"})
}

func TestACharacterMovesItsSpeedWithNoRoll(t *testing.T) {
	quick := changed(asha(), func(c *fate.Character) { c.Speed = new(40) })
	b := sit(t, mass.Options{}, nil, standing(quick, 0), standing(borin(), 90))
	to := rules.Point{X: 90, Y: 20}
	b.order("Asha", mass.Action{Verb: mass.Move}).order("Borin", mass.Action{Verb: mass.Move, To: &to})
	to.Y = 0 // the battle has its own copy
	b.resolve("")
	same(t, b.moves(), []string{"Asha 40,0", "Borin 90,20"})
	wantIllegal(t, b.Declare("Asha", mass.Action{Verb: mass.Maneuver, Toward: "Borin"}), "a character takes a move")
	wantIllegal(t, b.Declare("Asha", mass.Action{Verb: mass.Move, Toward: "Borin", AwayFrom: "Borin"}), "only one of those")
	wantError(t, b.Declare("Asha", mass.Action{Verb: mass.Move, Toward: "Boris"}), `did you mean "Borin"`)
}

func TestAMoveTowardOneOnTheSamePointStaysPut(t *testing.T) {
	b := apart(t, 0).order("Pikes", mass.Action{Verb: mass.Move})
	b.resolve("0 0 0")
	same(t, b.moves(), []string{"Pikes 0,0"})
}

func TestAMoveTowardOneWhoHasLeftLapses(t *testing.T) {
	b := sit(t, mass.Options{}, units(at(pikes(), 0), at(raiders(), 90)), standing(borin(), 50))
	must(t, b.order("Pikes", mass.Action{Verb: mass.Move, Toward: "Borin"}).hero("Borin").Leave(rules.Removed))
	b.resolve("0 0")
	same(t, b.lapses(), []string{"Borin is out of the fight"})
}

func TestWithoutAFieldNobodyMoves(t *testing.T) {
	b := face(t)
	wantIllegal(t, b.Declare("Pikes", mass.Action{Verb: mass.Move}), "no field")
	wantIllegal(t, b.Declare("Pikes", mass.Action{Verb: mass.Maneuver, Toward: "Raiders"}), "no field")
	b.order("Pikes", mass.Action{Verb: mass.Flee}).resolve("0 -2")
	same(t, b.moves(), nil)
	same(t, eventsOf[mass.MoraleTested](b)[1].RetreatsFrom, "")
}

func TestFleeingIsAMoveAwayFromTheNearestFoe(t *testing.T) {
	b := sit(t, mass.Options{}, units(at(pikes(), 0), at(raiders(), 50)), standing(borin(), -5))
	b.order("Pikes", mass.Action{Verb: mass.Flee}).order("Borin", mass.Attack.On("Pikes")).resolve("0 0")
	same(t, b.moves(), []string{"Pikes 30,0"})
	same(t, b.unit("Pikes").Status(), rules.Escaped)
}

func TestARetreatCoversTheSpeedAwayFromTheNearestStandingFoe(t *testing.T) {
	slow := changed(raiders(), func(u *mass.Unit) { u.Speed = new(20) })
	b := sit(t, mass.Options{}, units(at(pikes(), 0), at(slow, 50)), standing(asha(), 60))
	b.resolve("0 -1")
	same(t, b.moves(), nil)
	b.resolve("0 -2")
	same(t, eventsOf[mass.MoraleTested](b)[1].RetreatsFrom, "Asha")
	same(t, b.moves(), []string{"Raiders 30,0"})
	must(t, b.hero("Asha").Place(rules.Point{X: 35}))
	must(t, b.hero("Asha").Leave(rules.Removed))
	b.resolve("0 -2")
	same(t, eventsOf[mass.MoraleTested](b)[1].RetreatsFrom, "Pikes")
	same(t, b.moves(), []string{"Raiders 50,0"})
}

func TestOneWhoAttacksFromBeyondItsTargetsReachAndRangeTakesNoHarmByLosing(t *testing.T) {
	for _, c := range []struct {
		feet, theirRange int
		stress           []int
	}{{5, 0, []int{2}}, {6, 0, nil}, {60, 60, []int{2}}, {61, 60, nil}} {
		target := changed(raiders(), func(u *mass.Unit) { u.Range = c.theirRange })
		b := sit(t, mass.Options{}, units(at(archers(), 0), at(target, c.feet)))
		b.order("Pikes", mass.Attack.On("Raiders")).resolve("0 0  0 2")
		b.wantStress("Pikes", c.stress...)
		same(t, eventsOf[mass.Clashed](b)[0].Harmless, c.stress == nil)
	}
	for feet, wounds := range map[int]int{5: 1, 10: 0} {
		hero := changed(asha(), func(c *fate.Character) { c.Weapons = []fate.Weapon{{Name: "halberd", Skill: "Melee"}} })
		b := sit(t, mass.Options{}, units(at(raiders(), feet)), standing(hero, 0))
		b.order("Asha", mass.Attack.On("Raiders")).resolve("0  0 3")
		same(t, len(eventsOf[rules.Wounded](b)), wounds)
	}
}

func TestBoldTacticsSpendNothingOnAWinThatCannotHarm(t *testing.T) {
	poor := changed(archers(), func(u *mass.Unit) { u.Aspects = nil })
	for feet, left := range map[int]int{5: 1, 50: 2} {
		b := sit(t, mass.Options{Tactics: rules.TacticsBold}, units(at(poor, 0), at(raiders(), feet)))
		b.order("Pikes", mass.Attack.On("Raiders")).resolve("0 0  0 0")
		same(t, b.unit("Raiders").FatePoints(), left)
	}
}

func TestAUnitsAttackBeyondItsReachIsRanged(t *testing.T) {
	for feet, want := range map[int]bool{5: false, 6: true} {
		var seen []bool
		b := sit(t, house(rules.Rule{
			Name:   "watch",
			Action: func(_ *rules.Combatant, a rules.Action) error { seen = append(seen, a.Ranged); return nil },
			Miss:   func(h *rules.Hit) error { seen = append(seen, h.Attack.Ranged); return nil },
		}), units(at(archers(), 0), at(raiders(), feet)))
		b.order("Pikes", mass.Attack.On("Raiders")).resolve("0 -1  0 0")
		same(t, seen, []bool{want, want})
	}
}

func TestFirstAidNeedsAReachOf5(t *testing.T) {
	b := sit(t, mass.Options{}, nil, standing(asha(), 0), standing(borin(), 6))
	must(t, b.hero("Borin").Wound(fate.Injured, ""))
	wantIllegal(t, b.Declare("Asha", mass.FirstAid.On("Borin")), "6 ft away, beyond a reach of 5 ft")
	must(t, b.hero("Borin").Place(rules.Point{X: 5}))
	b.order("Asha", mass.FirstAid.On("Borin")).resolve("4")
	same(t, b.hero("Borin").Bleeding(), 0)
}

// blastOptions gives Dart a range of 60, and Storm a radius of 10.
func blastOptions() mass.Options {
	list := powers()
	list[0].Range, list[1].Radius = 60, 10
	return mass.Options{House: mass.House{Powers: list}}
}

func TestAPowerReachesItsRangeOrThatOfTheWeaponThatItRides(t *testing.T) {
	b := sit(t, blastOptions(), nil, standing(mage(), 0), standing(borin(), 61))
	use := func(power string) error {
		return b.Declare("Asha", mass.Action{Verb: mass.Use, Power: power, Target: "Borin"})
	}
	wantIllegal(t, use("Dart"), "61 ft away, beyond a range of 60 ft")
	wantIllegal(t, use("Smite"), "beyond a reach of 5 ft")
	must(t, use("Dread"))
	must(t, b.hero("Borin").Place(rules.Point{X: 60}))
	must(t, use("Dart"))
	must(t, b.hero("Borin").Place(rules.Point{X: 61}))
	b.resolve("")
	same(t, b.lapses(), []string{"Borin is 61 ft away, beyond a range of 60 ft"})
}

func TestAPowerWithARadiusAttacksAllNearItsTargetButItsUser(t *testing.T) {
	b := sit(t, blastOptions(), units(at(pikes(), 15), at(raiders(), 5)), standing(mage(), 0), standing(borin(), 16))
	b.order("Asha", mass.Action{Verb: mass.Use, Power: "Storm", Target: "Raiders"}).resolve("0 0  0 0  0 0")
	same(t, each(b, func(a rules.Attacked) string { return a.Target }), []string{"Raiders", "Pikes"})
}

func TestTwoFoesInMeleeFlankAndThreeSurround(t *testing.T) {
	for _, c := range []struct {
		others   []int
		flanking rules.Flanking
		total    int
	}{{[]int{11}, rules.FlankingAuto, 4}, {[]int{10}, rules.FlankingAuto, 5}, {[]int{10, 5}, rules.FlankingAuto, 6}, {[]int{10}, rules.FlankingGM, 4}} {
		all, rolls := units(at(pikes(), 0), at(raiders(), 5)), "0 0  0 0"
		for i, x := range c.others {
			all, rolls = append(all, at(called(fmt.Sprint("Pikes ", i), pikes()), x)), rolls+" 0"
		}
		b := sit(t, mass.Options{Flanking: c.flanking}, all)
		b.order("Pikes", mass.Attack.On("Raiders")).resolve(rolls)
		same(t, eventsOf[mass.Clashed](b)[0].Total, c.total)
	}
}

func TestLegalOffersWhatReachesAndTheMovesWorthAButton(t *testing.T) {
	b := sit(t, mass.Options{}, units(at(pikes(), 0), at(raiders(), 6)), standing(borin(), 5))
	same(t, b.legal("Pikes"), []string{
		"attack Borin", "maneuver against Average", "maneuver toward Raiders against Average",
		"maneuver away from Raiders against Average", "maneuver away from Borin against Average", "hold", "flee", "surrender",
	})
	must(t, b.hero("Borin").Place(rules.Point{X: 6}))
	same(t, b.legal("Borin"), []string{"maneuver against Average", "move toward Pikes", "move away from Pikes", "hold", "flee", "surrender"})
}

// eachWayToChoose runs a test with the tactics' quick path and with the one that hooks see.
func eachWayToChoose(test func(mass.Options)) {
	test(mass.Options{})
	test(house(rules.Rule{Name: "watch", Action: func(*rules.Combatant, rules.Action) error { return nil }}))
}

func TestTheTacticsCloseInShootAndPursue(t *testing.T) {
	eachWayToChoose(func(options mass.Options) {
		b := sit(t, options, units(at(archers(), 0), at(raiders(), 120)), standing(borin(), 200))
		b.step("0 0  0  0")
		same(t, b.moves(), []string{"Pikes 20,0", "Raiders 90,0", "Borin 170,0"})
		b.step("0 0  0 0  0")
		same(t, b.actions(), []string{"Pikes: attack Raiders", "Raiders: maneuver toward Pikes against Average", "Borin: move toward Pikes"})
		b.step("-3 0  0")
		same(t, b.moves(), []string{"Pikes -10,0", "Raiders 30,0", "Borin 110,0"})
	})
}

func TestTheTacticsHoldForOneWithNoSpeedAndNoFoeInReach(t *testing.T) {
	eachWayToChoose(func(options mass.Options) {
		b := sit(t, options, units(changed(at(pikes(), 0), func(u *mass.Unit) { u.Speed = new(0) }), at(raiders(), 50)))
		b.step("0 -1")
		same(t, b.actions(), []string{"Pikes: hold"})
	})
}

func TestTacticsThatChoseEarlyAttackAFoeWhoHasSinceComeNear(t *testing.T) {
	asks := rules.Rule{Name: "asks", Action: func(c *rules.Combatant, _ rules.Action) error {
		_, err := mass.FightOf(c.Fight()).Declared("Raiders")
		return err
	}}
	keep := mass.Tactic{Name: "keep", Choose: func(_ *rules.Combatant, planned mass.Action) (mass.Action, error) { return planned, nil }}
	b := sit(t, mass.Options{House: mass.House{Rules: []rules.Rule{asks}, Tactics: []mass.Tactic{keep}}}, units(at(pikes(), 0), at(raiders(), 30)))
	b.step("0 0  0  0 0")
	same(t, b.actions()[1], "Raiders: attack Pikes")
}

func TestHooksSeeWhereAMoveWouldEndAndMayForbidIt(t *testing.T) {
	var seen []string
	wall := rules.Rule{Name: "wall", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
		if a.To == nil {
			return "", nil
		}
		if seen = append(seen, c.Name()+" "+a.Verb+" "+a.To.String()); a.To.X < 0 {
			return "a wall", nil
		}
		return "", nil
	}}
	b := sit(t, house(wall), units(at(pikes(), 0), at(raiders(), 90)), standing(borin(), 20))
	wantIllegal(t, b.Declare("Pikes", mass.Action{Verb: mass.Flee}), "a wall")
	b.order("Raiders", mass.Action{Verb: mass.Move}).order("Borin", mass.Action{Verb: mass.Move}).resolve("-3 0  0")
	same(t, slices.Compact(slices.Sorted(slices.Values(seen))), []string{"Borin move 5,0", "Pikes flee -30,0", "Pikes move -30,0", "Raiders maneuver 60,0"})
	same(t, b.lapses(), []string{"a wall"})
	same(t, b.moves(), []string{"Raiders 60,0", "Borin 5,0"})
}

func TestTheTacticsCloseInForAnAttackThatTheHouseAllows(t *testing.T) {
	ban := func(forbidden func(rules.Action) bool) mass.Options {
		return house(rules.Rule{Name: "ban", Allow: func(_ *rules.Combatant, a rules.Action) (string, error) {
			if forbidden(a) {
				return "banned", nil
			}
			return "", nil
		}})
	}
	archer := changed(asha(), func(c *fate.Character) { c.Weapons = []fate.Weapon{fate.Arrow, fate.Sword} })
	for want, options := range map[int]mass.Options{
		30:  ban(func(a rules.Action) bool { return a.Ranged }),
		-30: ban(func(a rules.Action) bool { return a.Ranged || a.Target == "Raiders" }),
	} {
		b := sit(t, options, units(at(raiders(), 200), at(called("Reserve", raiders()), -250)), standing(archer, 0))
		must(t, b.SetRoller(dice.Seeded(1)))
		must(t, b.Step())
		same(t, b.Combatants()[2].At(), rules.Point{X: want})
	}
}
