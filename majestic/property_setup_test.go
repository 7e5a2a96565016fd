package majestic_test

import (
	"fmt"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

var genConditions = []string{
	majestic.Surprised, majestic.Prone, majestic.Held, majestic.Pinned, majestic.Stunned, majestic.Blinded,
	majestic.Overextended, majestic.Away, majestic.Bleeding, majestic.Sundered, majestic.Dropped, majestic.Dented,
}

var genPowers = []rules.Power{
	{Name: "bolt", Skill: "Lore", Delivery: rules.Aimed, Targets: 2, Bonus: 1, Cost: map[string]int{"mana": 1}},
	{Name: "sweep", Delivery: rules.Riding, Targets: 2},
	{Name: "mend", Skill: "Lore", Delivery: rules.Ally},
}

func genOne[T any](t *rapid.T, label string, of ...T) T {
	return rapid.SampledFrom(of).Draw(t, label)
}

func genOptions(t *rapid.T) majestic.Options {
	return majestic.Options{
		Initiative:     genOne(t, "initiative", majestic.InitiativeStatic, majestic.InitiativeRolled, majestic.InitiativeEachRound),
		Penalties:      genOne(t, "penalties", majestic.PenaltiesWorst, majestic.PenaltiesCumulative),
		Maneuvers:      genOne(t, "maneuvers", majestic.ManeuversDegrees, majestic.ManeuversBanked, majestic.ManeuversDegrees, majestic.ManeuversNone),
		DefenderMargin: genOne(t, "margin", majestic.MarginSwing, majestic.MarginErode, majestic.MarginIgnore),
		MaxRounds:      genOne(t, "rounds", 60, 60, 5),
		House:          majestic.House{Powers: genPowers},
	}
}

// genCharacter names each weapon after its owner, so that it can be followed.
func genCharacter(t *rapid.T, index int) majestic.Character {
	number := func(label string) int { return rapid.IntRange(-1, 3).Draw(t, label) }
	c := majestic.Character{
		Name: fmt.Sprint("C", index), Side: []string{"red", "blue", "red", "green"}[index%4],
		Strength: number("Strength"), Dexterity: number("Dexterity"), Constitution: 3 + number("Constitution"),
		Scale: genOne(t, "Scale", 0, 0, 2), Surprised: genOne(t, "surprised", false, false, true),
		Skills: majestic.Skills{"Acrobatics": number("Acrobatics"), "Shield": number("Shield")},
		Armor:  genOne(t, "armor", majestic.Armors()...), Shield: genOne(t, "shield", majestic.Shield{}, majestic.Buckler, majestic.LargeShield),
		Powers: []string{"bolt", "sweep", "mend"}, Resources: map[string]int{"mana": 2},
	}
	for i := range genOne(t, "weapons", 1, 2, 0) {
		w := genOne(t, "weapon", majestic.Halberd, majestic.Whip, majestic.Staff, majestic.Bow, majestic.Sword, majestic.Bolas)
		w.Name, c.Skills[w.Skill] = fmt.Sprintf("%s %d of %s", w.Name, i, c.Name), number("skill")
		c.Weapons = append(c.Weapons, w)
	}
	return c
}

// genAction returns an action with no regard for the rules.
func genAction(t *rapid.T, all []*majestic.Combatant) majestic.Action {
	someone := genOne(t, "someone", all...)
	a := majestic.Action{Verb: majestic.Verb(rapid.IntRange(0, int(majestic.Other)+1).Draw(t, "verb"))}
	switch rapid.IntRange(0, 5).Draw(t, "shape") {
	case 0:
		a.Target = genOne(t, "target", someone.Name(), "Nobody")
	case 1:
		a.Weapon = someone.WeaponName()
	case 2:
		a.Verb, a.Power, a.Also = majestic.Use, genOne(t, "power", "sweep", "bolt", "mend", "wish"), []string{someone.Name()}
	case 3:
		a.Verb, a.Target, a.Unseen = majestic.Attack, someone.Name(), rapid.Bool().Draw(t, "unseen")
	default:
	}
	return a
}
