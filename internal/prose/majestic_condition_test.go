package prose

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestEachConditionIsToldInWordsAsItBeginsAndEnds(t *testing.T) {
	for _, c := range []struct{ name, begins, ends string }{
		{majestic.Surprised, "is surprised: no defense this round", "is no longer surprised"},
		{majestic.Prone, "is prone: -2 to attack and defend, and cannot move", "is no longer prone"},
		{majestic.Held, "is held by Ana: -1 to attack, -2 to dodge, and cannot move", "is no longer held by Ana"},
		{majestic.Pinned, "has the club pinned by Ana: useless until freed", "has the club free again"},
		{majestic.Stunned, "is stunned: no attack next turn", "is no longer stunned"},
		{majestic.Blinded, "is blinded: no attack next turn", "is no longer blinded"},
		{majestic.Overextended, "is overextended: -1 on the next attack or defense", "is no longer overextended"},
		{majestic.Away, "is 1 action out of melee", "is back in melee"},
		{majestic.Bleeding, "is bleeding: a scratch each round until bound", "stops bleeding"},
		{majestic.Sundered, "has the armor sundered by 1", "has the armor mended"},
		{majestic.Dropped, "loses the club: on the ground, 2 actions to fetch", "has the club back"},
		{majestic.Dented, "has the club dented (damage -1)", "has the club mended"},
	} {
		f, out := duel(t, majestic.Options{}, "")
		out.Reset()
		o := f.Combatants()[1]
		must(t, o.Impose(c.name, f.Combatants()[0]), o.RemoveEffect(c.name))
		reads(t, out.String(), "  Orc "+c.begins+"\n  Orc "+c.ends+"\n")
	}
}

func TestAWeaponIsToldAsBrokenJustWhenItBreaks(t *testing.T) {
	f, out := duel(t, majestic.Options{}, "")
	o := f.Combatants()[1]
	for o.Armed() && !strings.Contains(out.String(), "broken") {
		must(t, o.Impose(majestic.Dented, nil))
	}
	if o.Armed() || !strings.HasSuffix(out.String(), "dented (damage -2)\n  Orc has the club broken\n") {
		t.Errorf("armed is %v after\n%s", o.Armed(), out)
	}
}

func TestAModifierWithAConditionsNameIsStillAModifier(t *testing.T) {
	f, out := duel(t, majestic.Options{}, "")
	out.Reset()
	must(t, f.Combatants()[1].AddEffect(rules.Effect{Name: majestic.Stunned, Amount: -3}))
	reads(t, out.String(), "  Orc gains the effect stunned -3 for the scene\n")
}

func TestTheNamesInAConditionStayText(t *testing.T) {
	for _, name := range []string{majestic.Held, majestic.Pinned, majestic.Dropped, majestic.Taken, majestic.Dented, majestic.Advantage} {
		x := rules.Effect{Name: name, On: rules.Only(), Foe: hostile, Weapon: hostile}
		cast := []rules.Summary{{Name: "Orc", Effects: []rules.Effect{x}}}
		got := narration(Style{}, rules.Started{System: "majestic", Combatants: cast},
			rules.EffectChanged{Effect: x}, rules.EffectChanged{Effect: x, Ended: true}, rules.Ended{Combatants: cast})
		if strings.Count(got, hostileShown) < 3 || strings.ContainsAny(got, "\x1b\u202e") {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestAMajesticSheetWorksOutEachOCVAndDCV(t *testing.T) {
	a := knight()
	a.Weapons, a.Armor, a.Shield = append(a.Weapons, majestic.Crossbow), majestic.Mail, majestic.MediumShield
	f, err := majestic.NewFight(dice.Real(), majestic.Options{}, a)
	must(t, err)
	c := f.Combatants()[0]
	var out strings.Builder
	must(t, c.Impose(majestic.Prone, nil), c.Impose(majestic.Sundered, nil), Sheet(&out, f.Fight, Style{}))
	reads(t, out.String(), `
Ana (red)
  Traits       Strength +1, Dexterity +1, Constitution +0, Intelligence +0
               Fortitude +0, Initiative +1, Scale +0
  Skills       Sword +2
  Attacks      sword     OCV +1  Sword +2, Dexterity +1, prone -2; in hand
               crossbow  OCV -1  Crossbow +0, Dexterity +1, prone -2; ranged
               unarmed   OCV -1  Brawling +0, Dexterity +1, prone -2
  Damage       sword         +4  sword +3, Strength +1
               crossbow      +3  crossbow +3
               unarmed       +0  unarmed -1, Strength +1
  Defenses     parry     DCV +2  Sword +2, Dexterity +1, medium shield +1, prone -2
               block     DCV +0  Shield +0, Dexterity +1, medium shield +1, prone -2
               dodge     DCV +0  Acrobatics +0, Dexterity +1, medium shield +1, prone -2
  Threshold                  +2  Fortitude +0, mail +2
  Armor        mail (threshold +2), medium shield (defenses +1)
  Wounds       Scratch [...], Hurt [..], Very hurt [.], Incapacitated [.], Dead [.]
  Effects      prone, armor sundered by 1
`)
}
