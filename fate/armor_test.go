package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
)

func TestEachArmorHasItsBonusSlotsAndPenalties(t *testing.T) {
	light := fate.Armor{Bonus: 1, Slots: map[string]int{"Clipped": 1}, Needs: fate.Average, Penalty: -1}
	mail := fate.Armor{Bonus: 2, Slots: map[string]int{"Clipped": 2}, Needs: fate.Good, Penalty: -3, SkilledPenalty: -1}
	plate := fate.Armor{Bonus: 3, Slots: map[string]int{"Clipped": 2, "Hurt": 1}, Needs: fate.Good, Penalty: -5, SkilledPenalty: -2}
	for name, want := range map[string]fate.Armor{
		"none": {}, "leather": light, "studded leather": light, "chain mail": mail, "ring mail": mail,
		"brigandine": plate, "light plate": plate,
	} {
		named, err := fate.House{}.Armor(name)
		noError(t, err)
		byBonus, err := fate.ArmorOfBonus(want.Bonus)
		noError(t, err)
		named.Name, byBonus.Name = "", ""
		wantSame(t, named, want)
		wantSame(t, byBonus, want)
	}
}

func TestTheCatalogHasNoArmorBeyondThree(t *testing.T) {
	_, err := fate.ArmorOfBonus(4)
	wantError(t, err, "0 to 3, not 4")
}

// hindrance returns what its armor adds to c's roll of a skill.
func hindrance(t *testing.T, c fate.Character, skill string) int {
	t.Helper()
	c.Skills[skill] = fate.Average
	result, err := fate.Try(realDice(0), fate.Options{}, c, skill, fate.Average)
	noError(t, err)
	return result.Margin
}

func TestEnoughArmorUseLessensThePenaltyAndMoreGivesNothing(t *testing.T) {
	for _, line := range []struct {
		armor fate.Armor
		want  []int // from Mediocre to Great
	}{
		{fate.Leather, []int{-1, 0, 0, 0, 0}},
		{fate.ChainMail, []int{-3, -3, -3, -1, -1}},
		{fate.LightPlate, []int{-5, -5, -5, -2, -2}},
	} {
		var got []int
		for use := fate.Mediocre; use <= fate.Great; use++ {
			got = append(got, hindrance(t, ann(wearing(line.armor), skilled("Armor Use", use)), "Dodge"))
		}
		wantSame(t, got, line.want)
	}
}

func TestOneWhoLacksArmorUseIsHinderedEvenByLeather(t *testing.T) {
	wantSame(t, hindrance(t, ann(wearing(fate.Leather)), "Dodge"), -1)
}

func TestArmorHindersOnlyMovementSkills(t *testing.T) {
	for skill, want := range map[string]int{
		"Martial Arts": -3, "Sneak": -3, "Swim": -3, "Run": -3, "Dodge": -3, "Athletics": -3,
		"Melee": 0, "Brawling": 0, "Archery": 0, "Alertness": 0,
	} {
		wantSame(t, hindrance(t, ann(wearing(fate.ChainMail)), skill), want)
	}
}

func TestArmorMayNameTheSkillsThatItHinders(t *testing.T) {
	helm := wearing(fate.Armor{Penalty: -2, Hinders: []string{"alertness"}})
	wantSame(t, hindrance(t, ann(helm), "Alertness"), -2)
	wantSame(t, hindrance(t, ann(helm), "Dodge"), 0)
}

// cut has Ann hit a busy Bob with a margin of 1 more than her dice.
func (tb *table) cut(total int) {
	tb.t.Helper()
	tb.attack("Ann", "Bob")
	tb.declare("Bob", just(fate.Other))
	tb.resolve(total)
}

func TestAnArmorSlotTakesAWoundFirstWithNoEffect(t *testing.T) {
	tb := seat(t, ann(), bob(wearing(fate.LightPlate)))
	tb.cut(2) // 3 + 2 - 3 is Hurt
	tb.wantSlots("Bob", slots{})
	wantSame(t, tb.who("Bob").Penalty(), 0)
}

func TestAnArmorSlotServesOnceAScene(t *testing.T) {
	tb := seat(t, ann(), bob(wearing(fate.LightPlate)))
	tb.cut(2)
	tb.cut(2)
	tb.wantSlots("Bob", slots{0, 0, 1})
	noError(t, tb.EndScene())
	tb.cut(2)
	tb.wantSlots("Bob", slots{0, 0, 1})
}

func TestArmorAbsorbsAWoundThatRollsUpToItsRow(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Knife)), bob(wearing(fate.ChainMail), wounded(slots{4})))
	tb.cut(0) // 1 + 1 - 2 is Scratched
	tb.wantSlots("Bob", slots{4})
	wantSame(t, tb.who("Bob").Wounds().Record().Absorbed, map[string]int{fate.Clipped: 1})
}

func TestWritingToAnArmorsSlotsLeavesTheCatalogAlone(t *testing.T) {
	fate.Leather.Slots[fate.Hurt] = 9
	defer delete(fate.Leather.Slots, fate.Hurt)
	fate.Armors()[0].Slots[fate.Clipped] = 9
	leather, err := fate.House{}.Armor("leather")
	noError(t, err)
	wantSame(t, leather.Slots, map[string]int{fate.Clipped: 1})
}
