package encounter

import (
	"errors"
	"strings"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestTheGMsWoundIgnoresArmorAndIsReadOnTheSystemsTrack(t *testing.T) {
	f := newPlainFight(t, handFate)
	f.do(Wound{Who: "Borin", Amount: new(0)}, Wound{Who: "Borin", Wound: "clipped"}, Wound{Who: "Borin", Amount: new(5), Cause: "a fall"})
	f.equal(f.marked("Borin"), []int{1, 1, 0, 1, 0})
	f.equal(plainEvents[rules.Wounded](f)[2].Cause, "a fall")
	f.do(Treat{Who: "Borin"}, Heal{Who: "Borin", Wound: "Clipped"})
	f.equal(f.marked("Borin"), []int{1, 0, 0, 1, 0})
	f.refuses(Treat{Who: "Borin"}, "no wound bleeds")
	f.refuses(Heal{Who: "Borin", Wound: "Hurt"}, "no Hurt slot is marked")
	f.refuses(Wound{Who: "Borin", Wound: "Hrut"}, `did you mean "Hurt"?`)
	f.refuses(Wound{Who: "Borin"}, `either "wound" or "amount"`)
	f.refuses(Wound{Who: "Borin", Wound: "Hurt", Amount: new(0)}, `either "wound" or "amount"`)
	f.refuses(Wound{Who: "Borin", Amount: new(-1)}, `use "heal"`)

	f = newPlainFight(t, handMajestic)
	f.do(Wound{Who: "Borin", Amount: new(0)}, Wound{Who: "Borin", Amount: new(5)}, Wound{Who: "Borin", Wound: "very hurt"})
	f.equal(f.marked("Borin"), []int{0, 0, 1, 1, 0})
	f.equal(f.who("Borin").Status(), rules.Down)
	f.do(Heal{Who: "Borin", Wound: "incapacitated"})
	f.equal(f.who("Borin").Status(), rules.Standing)
}

func TestTheGMSetsAUnitsStressAndConsequences(t *testing.T) {
	f := newPlainFight(t, handMass)
	pikes := f.who("Pikes")
	f.do(Wound{Who: "Pikes", Amount: new(3)}, Wound{Who: "Pikes", Amount: new(3)})
	f.equal(pikes.Stress().Marked(), []int{3, 4})
	f.do(ClearStress{Who: "Pikes"})
	f.equal(len(pikes.Stress().Marked()), 0)

	f.do(SetConsequence{Who: "Pikes"}, // Force ties with Morale for the highest, and goes first
		SetConsequence{Who: "Pikes", Trait: "Morale"}, SetConsequence{Who: "Pikes", Trait: "combat"},
		SetConsequence{Who: "Pikes", Trait: "combat", Remove: true})
	f.equal(pikes.Summary().Ratings, []rules.Part{{Name: "Morale", Amount: 1}, {Name: "Combat", Amount: 1}, {Name: "Force", Amount: 1}})

	f.refuses(SetConsequence{Who: "Pikes", Remove: true}, `takes a "trait"`)
	f.refuses(SetConsequence{Who: "Pikes", Trait: "moral"}, `did you mean "morale"?`)
	f.refuses(SetConsequence{Who: "Asha"}, "only a battle's units have consequences")
	f.refuses(ClearStress{Who: "Asha"}, "only a battle's units have stress")
	f.refuses(Wound{Who: "Pikes", Wound: "Hurt"}, `give an "amount" of stress`)
	f.refuses(Heal{Who: "Pikes", Wound: "Hurt"}, "clear its stress")
}

func TestRestFollowsTheAuthorsExampleInAFightAndInABattle(t *testing.T) {
	for _, text := range []string{handFate, handMass} {
		f := newPlainFight(t, text)
		for _, row := range strings.Fields("Scratched Scratched Scratched Clipped Hurt Hurt Injured") {
			f.do(Wound{Who: "Asha", Wound: row})
		}
		f.refuses(Rest{Periods: -1}, "-1")
		for _, after := range []struct {
			periods int
			marked  []int
		}{{0, []int{0, 1, 2, 1, 0}}, {1, []int{0, 0, 2, 1, 0}}, {2, []int{0, 1, 1, 1, 0}}, {9, []int{0, 0, 1, 0, 0}}, {1, []int{0, 1, 0, 0, 0}}} {
			f.do(Rest{Periods: after.periods})
			f.equal(f.marked("Asha"), after.marked)
		}
	}
	newPlainFight(t, handMajestic).refuses(Rest{}, "no rules for rest in Majestic")
}

func TestRestAfterABattleClearsStressButNotConsequences(t *testing.T) {
	f := newPlainFight(t, handMass, "0", "0")
	f.do(Wound{Who: "Pikes", Amount: new(2)}, SetConsequence{Who: "Pikes", Trait: "force"},
		Declare{Who: "Pikes"}, Declare{Who: "Raiders"}, Declare{Who: "Asha"}, Declare{Who: "Borin"})
	f.step()
	if err := (Rest{}).apply(f.Fight); !errors.Is(err, fate.ErrFighting) {
		t.Errorf("in mid-battle, got %v", err)
	}
	f.do(Leave{Who: "Raiders"}, Leave{Who: "Borin"}, Rest{})
	f.equal(len(f.who("Pikes").Stress().Marked()), 0)
	f.equal(f.who("Pikes").Summary().Ratings[2], rules.Part{Name: "Force", Amount: 1})
}
