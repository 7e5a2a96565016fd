package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/track"
)

func TestTheCatalogHasNoArmorOfNegativeBonus(t *testing.T) {
	_, err := fate.ArmorOfBonus(-1)
	wantError(t, err, "0 to 3, not -1")
}

func TestArmorHasFromNoExtraSlotsToAFullRowOfThem(t *testing.T) {
	for n, allowed := range map[int]bool{-1: false, 0: true, track.MaxSlots: true, track.MaxSlots + 1: false} {
		armor := fate.Armor{Slots: map[string]int{fate.Hurt: n}}
		_, joinErr := fate.NewFight(dice.Real(), fate.Options{}, ann(wearing(armor)))
		if err := armor.Check(); (err == nil) != allowed || (joinErr == nil) != allowed {
			t.Errorf("%d slots: Check gave %v, and NewFight %v", n, err, joinErr)
		}
	}
}

func TestOneExtraSlotAloneCountsAsArmor(t *testing.T) {
	tb := seat(t, ann(wearing(fate.Armor{Slots: map[string]int{fate.Clipped: 1}})))
	wantSame(t, tb.who("Ann").Armor().Name, "armor")
}

func TestLegalOffersEachWeaponOnceAndBareHands(t *testing.T) {
	for _, c := range []struct {
		carried []fate.Weapon
		wielded string
		want    []string
	}{
		{[]fate.Weapon{fate.Sword, fate.Knife}, "sword", []string{"", "knife", "unarmed"}},
		{[]fate.Weapon{fate.Sword, fate.Knife}, "knife", []string{"", "sword", "unarmed"}},
		{[]fate.Weapon{fate.Sword, fate.Unarmed}, "sword", []string{"", "unarmed"}},
		{nil, "unarmed", []string{""}},
	} {
		tb := seat(t, ann(wielding(c.carried...)), bob())
		noError(t, tb.who("Ann").Wield(c.wielded))
		legal, err := tb.Legal("Ann")
		noError(t, err)
		var got []string
		for _, a := range legal {
			if a.Verb == fate.Attack {
				got = append(got, a.Weapon)
			}
		}
		wantSame(t, got, c.want)
	}
}

func TestEachArmorOfTheCatalogIsTheOneThatItsNameSays(t *testing.T) {
	for name, armor := range map[string]fate.Armor{
		"leather": fate.Leather, "studded leather": fate.StuddedLeather, "chain mail": fate.ChainMail,
		"ring mail": fate.RingMail, "brigandine": fate.Brigandine, "light plate": fate.LightPlate,
	} {
		wantSame(t, armor.Name, name)
	}
}
