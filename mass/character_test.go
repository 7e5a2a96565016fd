package mass_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// powers are rolled with Lore, and Rally costs 1 Essence.
func powers() []rules.Power {
	return []rules.Power{
		{Name: "Dart", Skill: "Lore", Delivery: rules.Aimed, Difficulty: 1, Bonus: 1},
		{Name: "Storm", Skill: "Lore", Delivery: rules.Area},
		{Name: "Dread", Skill: "Lore", Delivery: rules.Mental},
		{Name: "Smite", Skill: "Lore", Delivery: rules.Riding, Bonus: 3},
		{Name: "Rally", Skill: "Lore", Cost: map[string]int{"Essence": 1}, Effect: func(u *rules.Use) error {
			return u.Target.AddEffect(rules.Effect{Name: "Rallied", Amount: 2, On: rules.Only(rules.Morale), Rounds: 1})
		}},
	}
}

func mage() fate.Character {
	return changed(asha(), func(c *fate.Character) {
		c.Powers, c.Resources = []string{"Dart", "Storm", "Dread", "Smite", "Rally"}, map[string]int{"Essence": 1}
	})
}

// cast has Asha declare a power in a battle with Pikes, Raiders and Borin.
func cast(t *testing.T, power, target string, also ...string) *table {
	b := sit(t, mass.Options{House: mass.House{Powers: powers()}}, units(pikes(), raiders()), mage(), borin())
	return b.order("Asha", mass.Action{Verb: mass.Use, Power: power, Target: target, Also: also})
}

func TestEachTargetMeetsAPowerInItsOwnWayAndCannotTurnItBack(t *testing.T) {
	for _, c := range []struct {
		power, target, by string
		total             int
	}{
		{"Dart", "Raiders", mass.ByCombat, 8}, {"Storm", "Raiders", mass.ByCombat, 8}, {"Dread", "Raiders", mass.ByMorale, 4},
		{"Dart", "Borin", fate.ByDodge, 3}, {"Storm", "Borin", fate.ByResolve, 3}, {"Dread", "Borin", fate.ByResolve, 3},
	} {
		b := cast(t, c.power, c.target)
		b.resolve("0 0  0 4")
		same(t, eventsOf[rules.Attacked](b), []rules.Attacked{{
			Attacker: "Asha", Target: c.target, With: c.power, Ranged: true,
			Total: 2, Defense: c.by, DefenseTotal: c.total, Margin: 2 - c.total,
		}})
		b.wantWounds()
	}
}

func TestAnAreaPowerIsRolledAgainstEachTarget(t *testing.T) {
	b := cast(t, "Storm", "Raiders", "Borin")
	b.resolve("0 0  4 0  0 0")
	b.wantStress("Raiders", 2)
	b.wantWounds("Borin Hurt")
}

func TestAPowerFromAfarMustReachItsDifficulty(t *testing.T) {
	for rolls, want := range map[string][]string{"-2 0": nil, "-1 1": {"Borin Hurt"}} {
		b := cast(t, "Dart", "Borin")
		b.resolve("0 0 " + rolls)
		b.wantWounds(want...)
	}
}

func TestARidingPowerAddsToTheBlowOnlyIfItsTestSucceeds(t *testing.T) {
	for roll, slot := range map[string]int{"-2": 6, "-3": 3} {
		b := cast(t, "Smite", "Raiders")
		b.resolve("0 0 " + roll + " 1 0")
		b.wantStress("Raiders", slot)
	}
}

func TestAPowerCanSteadyAUnitAndIsPaidFor(t *testing.T) {
	b := cast(t, "Rally", "Pikes")
	b.resolve("0 0  0")
	wantIllegal(t, b.Declare("Asha", mass.Action{Verb: mass.Use, Power: "Rally"}), "it costs 1 Essence, and 0 is left")
	for _, total := range []int{3, 1} {
		b.resolve("0 0")
		same(t, b.totals(), []int{total, 0})
	}
}

func TestAPowerWithNobodyLeftToReachIsNotPaidFor(t *testing.T) {
	b := cast(t, "Rally", "Pikes")
	must(t, b.unit("Pikes").Leave(rules.Removed))
	b.resolve("0")
	same(t, b.lapses(), []string{"Pikes is out of the fight"})
	same(t, b.hero("Asha").Resource("Essence"), 1)
}

func TestAnIllegalUseOfAPowerNamesTheRule(t *testing.T) {
	archer := changed(mage(), func(c *fate.Character) { c.Weapons = append(c.Weapons, fate.Arrow) })
	b := sit(t, mass.Options{House: mass.House{Powers: powers()}}, units(pikes(), raiders()), archer)
	for rule, a := range map[string]mass.Action{
		"arrow is ranged":        {Power: "Smite", Weapon: "arrow"},
		"takes a weapon":         {Power: "Dart", Weapon: "sword"},
		"Raiders is not an ally": {Power: "Rally", Target: "Raiders"},
		"it reaches at most 1":   {Power: "Dart", Also: []string{"Pikes"}},
		"takes no skill":         {Power: "Dart", Skill: "Melee"},
		"takes no aspect":        {Power: "Dart", Aspect: "Singed"},
		"takes no difficulty":    {Power: "Dart", Difficulty: fate.Good},
	} {
		a.Verb = mass.Use
		wantIllegal(t, b.Declare("Asha", a), rule)
	}
	must(t, b.unit("Raiders").Leave(rules.Removed))
	wantIllegal(t, b.Declare("Asha", mass.Action{Verb: mass.Use, Power: "Dart"}), "no foe stands")
}

func TestACharacterWhoIsShotAtDodgesAndDealsNothing(t *testing.T) {
	archer := changed(asha(), func(c *fate.Character) { c.Weapons = []fate.Weapon{fate.Arrow} })
	b := sit(t, mass.Options{}, nil, archer, borin()).order("Asha", mass.Attack.On("Borin"))
	b.resolve("1 4")
	same(t, eventsOf[rules.Attacked](b), []rules.Attacked{{
		Attacker: "Asha", Target: "Borin", With: "arrow", Ranged: true, Defense: fate.ByDodge, DefenseTotal: 3, Margin: -3,
	}})
	b.wantWounds()
}

func TestACharacterWhoFleesDodgesACharacterButFightsAUnit(t *testing.T) {
	b := sit(t, mass.Options{}, units(pikes()), asha(), borin())
	b.order("Pikes", mass.Attack.On("Borin")).order("Asha", mass.Attack.On("Borin")).order("Borin", mass.Action{Verb: mass.Flee})
	b.resolve("0  -2 0  -4 4")
	same(t, each(b, func(r rules.Rolled) string { return r.Defense }), []string{"", "", mass.ByClash, "", fate.ByDodge})
	b.wantWounds()
	same(t, b.hero("Borin").Status(), rules.Escaped)
}

func TestBetweenCharactersATotalMustReachAverageToHarm(t *testing.T) {
	weak := func(name string) fate.Character { return fate.Character{Name: name} } // who roll at -1
	for rolls, want := range map[string][]string{"0 -3": nil, "-3 0": nil, "1 -3": {"B Hurt"}, "-3 1": {"A Hurt"}} {
		b := sit(t, mass.Options{}, nil, weak("A"), weak("B")).order("A", mass.Attack.On("B"))
		b.resolve(rolls)
		b.wantWounds(want...)
		same(t, eventsOf[mass.Clashed](b)[0].Needed != nil, want == nil)
	}
	b := sit(t, mass.Options{House: mass.House{Powers: []rules.Power{{Name: "Dart", Skill: "Lore", Delivery: rules.Aimed, Difficulty: -3}}}},
		nil, fate.Character{Name: "A", Powers: []string{"Dart"}}, weak("B"))
	b.order("A", mass.Action{Verb: mass.Use, Power: "Dart"}).resolve("0 -3")
	b.wantWounds()
}
