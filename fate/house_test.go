package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestAHouseReplacesAndExtendsTheSituations(t *testing.T) {
	house := fate.House{Situations: map[string]int{"pit": 3, "cover": -2}}
	tb := seatWith(t, fate.Options{House: house}, ann(), bob(situated("pit", "cover", "flanked")))
	tb.step(0, 0)
	tb.wantRolls("Ann: Melee +0, pit +3, cover -2, flanked +1", "Bob: Melee +0")
}

func TestAHouseMayChangeWhatBareHandsDo(t *testing.T) {
	house := fate.House{Weapons: []fate.Weapon{{Name: "unarmed", Bonus: 1, Skill: "Melee"}}}
	tb := seatWith(t, fate.Options{House: house}, ann(wielding()), bob())
	tb.step(1, 0)
	tb.wantDamage("Bob: margin +1, unarmed +1")
}

func TestAHousesArmorAndTracksComeBeforeTheStandardOnes(t *testing.T) {
	mook := track.Must(track.Row{Name: "Gone", Slots: 1, Out: true})
	house := fate.House{Armors: []fate.Armor{{Name: "leather", Bonus: 2}}, Tracks: map[string]*track.Track{"mook": mook}}
	armor, err := house.Armor("Leather")
	noError(t, err)
	wantSame(t, armor, house.Armors[0])
	for name, want := range map[string]*track.Track{"Mook": mook, "standard": fate.Track()} {
		got, err := house.Track(name)
		noError(t, err)
		wantSame(t, got, want)
	}
	_, err = house.Track("mok")
	wantError(t, err, "mook")
}

func TestAHouseModifierShowsByNameAndAHugeOneIsRefused(t *testing.T) {
	fury := func(n int) fate.Options {
		return fate.Options{House: fate.House{Rules: []rules.Rule{rules.Modifier("Fury", func(*rules.Roll) int { return n })}}}
	}
	tb := seatWith(t, fury(1), ann(), bob())
	tb.step(0, 0)
	tb.wantRolls("Ann: Melee +0, Fury +1", "Bob: Melee +0, Fury +1")
	_, err := fate.Strike(realDice(0, 0), fury(huge), ann(), bob())
	wantError(t, err, "Fury", "limit")
	_, err = seatWith(t, fury(huge), ann()).who("Ann").Sheet()
	wantError(t, err, "Fury", "limit")
}
