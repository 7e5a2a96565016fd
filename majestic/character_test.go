package majestic_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestFortitudeDefaultsToConstitutionAndInitiativeToDexterity(t *testing.T) {
	c := majestic.Character{Constitution: 2, Dexterity: 3}
	wantSame(t, c.Traits(), majestic.Traits{Constitution: 2, Fortitude: 2, Dexterity: 3, Initiative: 3})
}

func TestAnInitiativeOrFortitudeOfZeroStaysZeroThroughJSON(t *testing.T) {
	data, err := json.Marshal(majestic.Character{Constitution: 2, Dexterity: 3, Fortitude: new(0), Initiative: new(0)})
	noError(t, err)
	var c majestic.Character
	noError(t, json.Unmarshal(data, &c))
	wantSame(t, c.Traits(), majestic.Traits{Constitution: 2, Dexterity: 3})
}

func TestABadCharacterIsRefusedWithTheCause(t *testing.T) {
	const huge = rules.MaxNumber + 1
	for want, c := range map[string]majestic.Character{
		"Strength is 1000001":    {Strength: huge},
		"Initiative is -1000001": {Initiative: new(-huge)},
		"Sword is 1000001":       {Skills: majestic.Skills{"Sword": huge}},
		"its bonus is 1000001":   {Shield: majestic.Shield{Bonus: huge}},
		"its damage is 1000001":  {Weapons: []majestic.Weapon{{Name: "rod", Damage: huge}}},
		"0 to 2 dents, not 3":    {Weapons: []majestic.Weapon{{Name: "rod", Dents: 3}}},
		"given twice":            {Weapons: []majestic.Weapon{majestic.Bow, majestic.Bow}},
		"Initiative is a trait":  {Skills: majestic.Skills{"initiative": 2}},
		"unknown power":          {Powers: []string{"bolt"}},
	} {
		c.Name = "Ann"
		_, err := majestic.NewFight(realDice(), majestic.Options{}, c)
		wantError(t, err, want)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]majestic.Options{
		"initiative": {Initiative: 9}, "penalties": {Penalties: 9}, "maneuver system": {Maneuvers: 9}, "margin": {DefenderMargin: 9},
		"no Apply":  {House: majestic.House{Maneuvers: []majestic.Maneuver{{Name: "taunt"}}}},
		"no Choose": {House: majestic.House{Tactics: []majestic.Tactic{{Name: "coward"}}}},
	} {
		_, err := majestic.NewFight(realDice(), options)
		wantError(t, err, want)
	}
}

func TestTheCatalogFollowsFudgesValues(t *testing.T) {
	sizes := map[string]int{
		"unarmed": -1, "dagger": 0, "whip": 0, "sling": 0, "bolas": 0,
		"club": 1, "short sword": 1, "hand axe": 1, "javelin": 1, "bow": 1,
		"mace": 2, "staff": 2, "sword": 2, "battle axe": 2, "spear": 2, "crossbow": 2,
		"great club": 3, "great sword": 3, "great axe": 3, "halberd": 3,
	}
	for _, w := range majestic.Weapons() {
		want := sizes[w.Name]
		if w.Cutting || w.Thrusting {
			want++
		}
		wantSame(t, rules.Part{Name: w.Name, Amount: w.Damage}, rules.Part{Name: w.Name, Amount: want})
	}
	wantSame(t, majestic.Armors(), []majestic.Armor{
		{Name: "leather", Bonus: 1}, {Name: "heavy leather", Bonus: 2}, {Name: "light metal", Bonus: 2}, {Name: "mail", Bonus: 3}, {Name: "plate", Bonus: 4},
	})
	wantSame(t, majestic.Shields(), []majestic.Shield{{Name: "buckler"}, {Name: "medium shield", Bonus: 1}, {Name: "large shield", Bonus: 2}})
}

func TestHouseGearReplacesTheCatalogsAndIsFoundInAnyCase(t *testing.T) {
	house := majestic.House{Weapons: []majestic.Weapon{{Name: "sword", Damage: 9}}}
	sword, err := house.Weapon("Sword")
	noError(t, err)
	wantSame(t, sword.Damage, 9)
	shield, err := house.Shield("none")
	noError(t, err)
	wantSame(t, shield, majestic.Shield{})
	_, err = house.Armor("plaet")
	wantError(t, err, "plate")
}

func TestWoundsDentsAndSunderedArmorCarryToTheNextFight(t *testing.T) {
	ann := fighter("Ann", majestic.Club, majestic.Sword)
	ann.Armor, ann.Surprised = majestic.Mail, true
	tb := seat(t, ann, fighter("Borin"))
	tb.impose("Ann", majestic.Sundered, majestic.Dented, majestic.Dented, majestic.Dented)
	noError(t, tb.who("Ann").Wield("sword"))
	tb.impose("Ann", majestic.Dented, majestic.Dropped, majestic.Prone)
	tb.wound("Ann", majestic.Hurt)
	dented := majestic.Sword
	dented.Dents = 1
	next := tb.who("Ann").Character()
	wantSame(t, next, majestic.Character{
		Name: "Ann", Weapons: []majestic.Weapon{dented}, Armor: majestic.Armor{Name: "mail", Bonus: 2},
		Wounds: track.Record{Marked: map[string]int{majestic.Hurt: 1}},
	})
	wantSame(t, seat(t, next).sheet("Ann").Attacks[0].Damage.Total, 3-1-1)
}

func TestTheSheetWorksOutEveryOCVAndDCV(t *testing.T) {
	borin := guardsman()
	borin.Strength, borin.Constitution, borin.Armor, borin.Powers = 2, 1, majestic.Plate, []string{"bolt", "mend"}
	borin.Weapons = append(borin.Weapons, majestic.Crossbow)
	tb := seatInHouse(t, spellbook(), borin)
	tb.wound("Borin", majestic.Hurt)
	sheet := tb.sheet("Borin")
	var got []string
	for _, a := range sheet.Attacks {
		got = append(got, fmt.Sprintf("%s %d/%d", a.Name, a.Total, a.Damage.Total))
	}
	for _, line := range append(sheet.Defenses, sheet.Threshold) {
		got = append(got, fmt.Sprintf("%s %d", line.Name, line.Total))
	}
	wantSame(t, got, []string{"sword 4/4", "crossbow 0/2", "unarmed 0/0", "bolt 0/1", "parry 6", "block 5", "dodge 4", "threshold 4"})
}

func TestTheSheetHasOnlyTheDefensesThatTheGearAllows(t *testing.T) {
	defenses := seat(t, fighter("Ann", majestic.Bow)).sheet("Ann").Defenses
	wantSame(t, defenses, []rules.Line{{Name: "dodge", Skill: "Acrobatics", Parts: []rules.Part{{Name: "Acrobatics"}}}})
}

func TestStrikeResolvesOneAttackWhateverTheInitiative(t *testing.T) {
	target := majestic.Character{Initiative: new(9), Wounds: track.Record{Marked: map[string]int{majestic.Scratch: 3}}}
	for _, system := range []majestic.ManeuverSystem{majestic.ManeuversDegrees, majestic.ManeuversBanked, majestic.ManeuversNone} {
		blow, err := majestic.Strike(realDice(1, 0, 0, 0), majestic.Options{Initiative: majestic.InitiativeRolled, Maneuvers: system}, fighter("", majestic.Club), target)
		noError(t, err)
		wantSame(t, fmt.Sprintln(blow.Hit, blow.Margin, blow.Wound, blow.Landed), "true 1 Scratch Hurt\n")
		wantSame(t, blow.Target.Wounds.Marked, map[string]int{majestic.Scratch: 3, majestic.Hurt: 1})
	}
}

func TestTryRollsATraitOrASkillWithWounds(t *testing.T) {
	c := majestic.Character{Strength: 3, Skills: majestic.Skills{"Climb": 2}, Wounds: track.Record{Marked: map[string]int{majestic.Hurt: 1}}}
	for name, margin := range map[string]int{"strength": 1, "Climb": 0, "Swim": -2} {
		result, err := majestic.Try(realDice(1), majestic.Options{}, c, name, 2)
		noError(t, err)
		wantSame(t, result.Margin, margin)
		wantSame(t, result.Success, margin >= 0)
	}
}

func TestABucklerIsAShieldThoughItAddsNothing(t *testing.T) {
	tb := seat(t, majestic.Character{Name: "Ann", Shield: majestic.Buckler}, fighter("Borin"))
	wantSame(t, []bool{tb.who("Ann").HasShield(), tb.who("Borin").HasShield()}, []bool{true, false})
}
