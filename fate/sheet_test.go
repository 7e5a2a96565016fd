package fate_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func sheetOf(tb *table, name string) fate.Sheet {
	tb.t.Helper()
	sheet, err := tb.who(name).Sheet()
	noError(tb.t, err)
	return sheet
}

func totalsOn(lines []rules.Line) (totals []string) {
	for _, l := range lines {
		totals = append(totals, fmt.Sprintf("%s: %s %+d", l.Name, l.Skill, l.Total))
	}
	return totals
}

func attacksOn(sheet fate.Sheet) (totals []string) {
	for _, l := range sheet.Attacks {
		totals = append(totals, totalsOn([]rules.Line{l.Line})...)
	}
	return totals
}

func TestASheetWorksOutEachRollWithArmorAndWounds(t *testing.T) {
	sheet := sheetOf(seat(t, fate.Character{
		Name: "Ann", Skills: fate.Skills{"Melee": fate.Great, "Dodge": fate.Good, "Armor Use": fate.Good},
		Weapons: []fate.Weapon{fate.Sword, fate.Arrow}, Armor: fate.ChainMail, Shield: true, Wounds: slots{0, 1, 1}.record(),
	}), "Ann")
	wantSame(t, totalsOn(sheet.Skills), []string{"Armor Use: Armor Use +0", "Dodge: Dodge -1", "Melee: Melee +1"})
	wantSame(t, attacksOn(sheet), []string{"sword: Melee +1", "arrow: Archery -3", "unarmed: Brawling -3"})
	wantSame(t, totalsOn(sheet.Defenses), []string{"dodge: Dodge -1", "full defense: Melee +3", "resolve: Resolve -2", "alertness: Alertness -2"})
	wantSame(t, listParts(sheet.Defenses[0].Parts), "Dodge +2, chain mail -1, Clipped -1, Hurt -1")
	wantSame(t, []int{sheet.Attacks[0].Bonus, sheet.ArmorBonus}, []int{2, 2})
}

func TestAnArchersSheetShowsFullDefenseByDodgeAndBareHandsOnce(t *testing.T) {
	sheet := sheetOf(seat(t, ann(wielding(fate.Arrow, fate.Unarmed))), "Ann")
	wantSame(t, attacksOn(sheet), []string{"arrow: Archery +0", "unarmed: Brawling -1"})
	wantSame(t, totalsOn(sheet.Defenses)[1], "full defense: Dodge +1")
}

func TestASheetShowsHouseModifiersAndUsesNothingUp(t *testing.T) {
	luck := rules.Rule{Name: "Luck", Modify: func(r *rules.Roll) (int, error) {
		return r.Actor.Resource("Essence"), r.Actor.SetResource("Essence", 0)
	}}
	options := spellBy(rules.Aimed)
	options.House.Rules = []rules.Rule{luck}
	tb := seatWith(t, options, ann(caster, clipped), bob())
	wantSame(t, listParts(sheetOf(tb, "Ann").Attacks[0].Parts), "Melee +0, Clipped -1, Luck +3")
	tb.step(0, 0)
	tb.wantRolls("Ann: Melee +0, Clipped -1, Luck +3", "Bob: Melee +0")
}
