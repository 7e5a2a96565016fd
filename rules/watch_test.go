package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestChangesUndoAnyCommandsAndStateLikeRedoesThem(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		for _, system := range systems {
			e, _ := underWay(t, system)
			fights := [][]string{whole(t, e)}
			var undo, redo []combat.SavedFight
			for range 6 {
				combat.Internals(e.Fight).Watch()
				playAtRandom(t, e, rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 3).Draw(t, "commands"))
				before := combat.Internals(e.Fight).Changes()
				fights, undo, redo = append(fights, whole(t, e)), append(undo, before), append(redo, combat.Internals(e.Fight).StateLike(before))
			}
			unspoiled := rules.EngineOf(e.Clone())
			for i := len(undo) - 1; i >= 0; i-- {
				sure(t, combat.Internals(e.Fight).Restore(undo[i]))
				sameLines(t, "the fight after undo", whole(t, e), fights[i])
			}
			for i := range redo {
				sure(t, combat.Internals(e.Fight).Restore(redo[i]))
				sameLines(t, "the fight after redo", whole(t, e), fights[i+1])
			}
			sameLines(t, "what follows", playAtRandom(t, e, 1, 6), playAtRandom(t, unspoiled, 1, 6))
		}
	})
}

func whoIsIn(s combat.SavedFight) (names []string) {
	for _, c := range s.Combatants {
		names = append(names, c.Name)
	}
	return names
}

func TestChangesLeaveOutFailuresAndPreviews(t *testing.T) {
	e := muster(t, "fate", 1, lore{rules: []rules.Rule{{
		Name:     "Nosy",
		Modify:   func(r *rules.Roll) (int, error) { return 0, r.Actor.Vars().Set("seen", rules.Bool(true)) },
		RoundEnd: func(*rules.Fight) error { return errBoom },
	}}})
	f, want := fate.FightOf(e.Fight), combat.Internals(e.Fight).State()
	combat.Internals(e.Fight).Watch()
	matches(t, f.Step(), errBoom)
	_, err := f.Combatants()[0].Sheet()
	must(t, err)
	for points := range 2 {
		must(t, e.All()[3].SetFatePoints(points))
		must(t, e.All()[1].SetFatePoints(points))
	}
	same(t, "the changes", combat.Internals(e.Fight).Changes().Combatants, slices.Concat(want.Combatants[1:2], want.Combatants[3:4]))
	must(t, e.All()[0].SetFatePoints(0))
	same(t, "the changes with no Watch", whoIsIn(combat.Internals(e.Fight).Changes()), nil)
}

func TestAnAmendmentIsAChange(t *testing.T) {
	for system, declare := range map[string]func(f *rules.Fight, target string) error{
		"fate": func(f *rules.Fight, target string) error {
			return fate.FightOf(f).Declare("Ann", fate.Attack.On(target))
		},
		"mass": func(f *rules.Fight, target string) error {
			return mass.FightOf(f).Declare("Ann", mass.Attack.On(target))
		},
	} {
		e := muster(t, system, 1, fullLore)
		must(t, declare(e.Fight, "Bob"))
		want := whole(t, e)
		combat.Internals(e.Fight).Watch()
		must(t, declare(e.Fight, "Di"))
		before := combat.Internals(e.Fight).Changes()
		same(t, "who changed", whoIsIn(before), []string{"Ann"})
		must(t, combat.Internals(e.Fight).Restore(before))
		sameLines(t, system, whole(t, e), want)
	}
}

// BenchmarkUndo should take as long among a thousand as among ten.
func BenchmarkUndo(b *testing.B) {
	for _, n := range []int{10, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			cast := make([]majestic.Character, n)
			for i := range cast {
				cast[i] = majestic.Character{Name: fmt.Sprint(i), Side: fmt.Sprint(i % 2), Weapons: []majestic.Weapon{majestic.Sword}}
			}
			f, err := majestic.NewFight(dice.Seeded(1), majestic.Options{Maneuvers: majestic.ManeuversNone}, cast...)
			must(b, err)
			must(b, f.Start())
			e := rules.EngineOf(f.Fight)
			for b.Loop() {
				combat.Internals(e.Fight).Watch()
				must(b, e.Step())
				must(b, combat.Internals(e.Fight).Restore(combat.Internals(e.Fight).Changes()))
			}
		})
	}
}

func TestChangesHoldEveryoneButTheNewcomerOnceOneHasJoined(t *testing.T) {
	e := muster(t, "fate", 1, lore{})
	want := combat.Internals(e.Fight).State()
	combat.Internals(e.Fight).Watch()
	_, err := fate.FightOf(e.Fight).Join(fate.Character{Name: "Late"})
	must(t, err)
	same(t, "the changes", combat.Internals(e.Fight).Changes().Combatants, want.Combatants)
}
