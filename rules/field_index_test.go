package rules_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

// A crowd is a fight large enough for the index, which changes by chance.
type crowd struct {
	*brawl
	t      *rapid.T
	chance *rand.Rand
	width  int
}

func (k *crowd) point() rules.Point { return point(k.chance.IntN(k.width), -k.chance.IntN(k.width)) }

func (k *crowd) side() string { return fmt.Sprint("side ", k.chance.IntN(2)+k.chance.IntN(9)/8*2) }

func (k *crowd) newcomer(i int) rules.Profile {
	reaches := []rules.Reach{{Melee: 5}, {Melee: 10}, {Range: 30}, {Range: rules.MaxDistance}}
	return rules.Profile{Name: fmt.Sprint("n", i), Side: k.side(), Track: bruises, Weapons: []string{"spear"}, At: new(k.point()), Reaches: reaches[k.chance.IntN(4):]}
}

// stir makes some changes inside a command, with a check after each.
func (k *crowd) stir() {
	for range 3 {
		var err error
		switch c, change := k.All()[k.chance.IntN(len(k.All()))], k.chance.IntN(12); {
		case change == 0:
			_, err = k.Join(k.newcomer(len(k.All())), nil)
		case change == 1:
			err = c.SetSide(k.All()[k.chance.IntN(len(k.All()))].Side())
		case change < 4:
			err = c.Wield([]string{"spear", rules.Unarmed}[change%2])
		case change < 8:
			err = c.Place(k.point())
		case c.Standing():
			err = c.Wound("Out", "")
		default:
			err = c.Heal("Out")
		}
		if err != nil {
			k.t.Fatal(err)
		}
		k.check(k.All()[k.chance.IntN(len(k.All()))])
	}
}

// check holds what the index tells of c to a plain search.
func (k *crowd) check(c *rules.Combatant) {
	foes, flankers := c.Foes(), 0
	var nearest, opponent *rules.Combatant
	for _, foe := range foes {
		if nearest == nil || c.DistanceTo(foe) < c.DistanceTo(nearest) {
			nearest = foe
		}
		if c.Standing() && foe.Reach() <= 10 && c.DistanceTo(foe) <= foe.Reach() {
			flankers++
		}
	}
	foes = slices.DeleteFunc(foes, func(foe *rules.Combatant) bool { return c.DistanceTo(foe) > max(c.Reach(), c.DistanceTo(nearest)) })
	if before := slices.DeleteFunc(c.Allies(), func(ally *rules.Combatant) bool { return ally.Index() > c.Index() }); len(foes) > 0 {
		opponent = foes[len(before)%len(foes)]
	}
	if c.NearestFoe() != nearest || c.Opponent() != opponent || c.HasSituation("flanked") != (flankers == 2) || c.HasSituation("surrounded") != (flankers > 2) {
		k.t.Fatalf("%s has the nearest foe %s, the opponent %s and %v; want %s, %s and %d flankers",
			c.Name(), c.NearestFoe().Name(), c.Opponent().Name(), c.Situations(), nearest.Name(), opponent.Name(), flankers)
	}
}

func TestTheFieldsIndexAgreesWithAPlainSearch(t *testing.T) {
	seeded.Check(t, func(rt *rapid.T) {
		k := &crowd{t: rt, chance: rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))}
		k.width = []int{1, 12, 40, 150, rules.MaxNumber}[k.chance.IntN(5)]
		cast := make([]rules.Profile, []int{23, 25, 40, 70}[k.chance.IntN(4)])
		for i := range cast {
			cast[i] = k.newcomer(i)
		}
		k.brawl = newBrawl(t, thenBlanks(), rules.Setup{Situations: flankSituations}, cast...)
		opening := k.clone()
		for range 12 {
			var err error
			switch k.chance.IntN(8) {
			case 0:
				combat.Internals(k.Fight).CopyFrom(opening.Fight)
			case 1:
				err = k.Inspect(func() { k.stir() })
			case 2, 3:
				err = k.Command(func() error { k.stir(); return errBoom })
			default:
				err = k.Command(func() error { k.stir(); return nil })
			}
			if err != nil && !errors.Is(err, errBoom) {
				rt.Fatal(err)
			}
			for _, c := range k.All() {
				k.check(c)
			}
		}
	})
}
