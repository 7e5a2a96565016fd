package majestic_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// A benchMelee is a fight of two equal sides that never ends, as a house rule
// counts each wound and cancels it.
type benchMelee struct {
	fight  *majestic.Fight
	wounds int
}

var benchOptions = map[string]majestic.Options{
	"degrees":    {},
	"banked":     {Maneuvers: majestic.ManeuversBanked},
	"each-round": {Initiative: majestic.InitiativeEachRound},
}

// benchStart returns a melee that is warm.
func benchStart(tb testing.TB, options majestic.Options, size int) *benchMelee {
	return benchStartAt(tb, options, size, func(int) *rules.Point { return nil })
}

// inTwoLines puts the sides 60 ft apart, with 5 ft between neighbors.
func inTwoLines(i int) *rules.Point { return &rules.Point{X: i % 2 * 60, Y: i / 2 * 5} }

func benchStartAt(tb testing.TB, options majestic.Options, size int, at func(int) *rules.Point) *benchMelee {
	m := &benchMelee{}
	options.MaxRounds = rules.MaxNumber
	options.House.Rules = []rules.Rule{{Name: "tireless", Wounding: func(h *rules.Hit) error {
		if m.wounds++; h.Wound() == majestic.Scratch && h.Target.Wounds().Marked(0) < 3 {
			return nil
		}
		return h.Cancel()
	}}}
	cast := make([]majestic.Character, size)
	for i := range cast {
		// Every ten are alike, so that melees differ only in size.
		weapon := []majestic.Weapon{majestic.Sword, majestic.Bow, majestic.Halberd, majestic.Dagger, majestic.Mace}[i%10/2]
		cast[i] = majestic.Character{
			Name: fmt.Sprint("Fighter ", i), Side: []string{"red", "blue"}[i%2], Strength: 1, Dexterity: 1, At: at(i),
			Skills: majestic.Skills{weapon.Skill: 2, "Acrobatics": 1}, Weapons: []majestic.Weapon{weapon}, Armor: majestic.Armors()[i%10/2],
		}
	}
	var err error
	if m.fight, err = majestic.NewFight(dice.Seeded(1), options, cast...); err != nil {
		tb.Fatal(err)
	}
	m.play(tb, max(100*size, 30_000))
	return m
}

func (m *benchMelee) play(tb testing.TB, turns int) time.Duration {
	start := time.Now()
	for range turns {
		if err := m.fight.Step(); err != nil {
			tb.Fatal(err)
		}
	}
	return time.Since(start)
}

func TestAWarmTurnWithNoListenerAllocatesNothing(t *testing.T) {
	for name, options := range benchOptions {
		t.Run(name, func(t *testing.T) {
			m := benchStart(t, options, 10)
			m.wounds = 0
			// Many turns to a run, as AllocsPerRun rounds its mean down.
			if n := testing.AllocsPerRun(4, func() { m.play(t, 2000) }); n != 0 || m.wounds < 1000 {
				t.Errorf("2,000 turns made %v allocations, and 10,000 dealt %d wounds", n, m.wounds)
			}
		})
	}
}

func TestAWarmActAllocatesNothing(t *testing.T) {
	m := benchStart(t, majestic.Options{Maneuvers: majestic.ManeuversNone}, 2)
	n := testing.AllocsPerRun(4, func() {
		for range 500 {
			if err := m.fight.Act(m.fight.Current().Name(), majestic.Action{Verb: majestic.Move}, majestic.Attack.On("")); err != nil {
				t.Fatal(err)
			}
		}
	})
	if n != 0 {
		t.Errorf("500 turns made %v allocations", n)
	}
}

// BenchmarkTurnBySize takes the sizes by turns, and compares their medians.
func BenchmarkTurnBySize(b *testing.B) {
	const batch = 5000 // turns
	sizes := []int{10, 100, 1000}
	for name, options := range benchOptions {
		b.Run(name, func(b *testing.B) {
			melees, times := map[int]*benchMelee{}, map[int][]time.Duration{}
			for _, size := range sizes {
				melees[size], times[size] = benchStart(b, options, size), make([]time.Duration, 0, 1<<16)
			}
			b.ReportAllocs()
			for b.Loop() {
				for _, size := range sizes {
					if melees[size].fight.Round() > rules.MaxNumber-batch {
						melees[size] = benchStart(b, options, size)
					}
					times[size] = append(times[size], melees[size].play(b, batch))
				}
			}
			each := func(size int) float64 {
				slices.Sort(times[size])
				return float64(times[size][len(times[size])/2]) / batch
			}
			b.ReportMetric(0, "ns/op")
			for _, size := range sizes {
				b.ReportMetric(each(size), fmt.Sprintf("ns/turn@%d", size))
				b.ReportMetric(each(size)/each(sizes[0]), fmt.Sprintf("ratio@%d", size))
			}
		})
	}
}

// BenchmarkField compares the median turn on a field with one without, and among 1,000 with among 10.
func BenchmarkField(b *testing.B) {
	const batch = 5000 // turns
	var (
		options majestic.Options
		times   [3][]time.Duration
	)
	melees := [3]*benchMelee{benchStart(b, options, 10), benchStartAt(b, options, 10, inTwoLines), benchStartAt(b, options, 1000, inTwoLines)}
	for b.Loop() {
		if melees[0].fight.Round() > rules.MaxNumber-batch {
			melees[0], melees[1] = benchStart(b, options, 10), benchStartAt(b, options, 10, inTwoLines)
		}
		for i, m := range melees {
			times[i] = append(times[i], m.play(b, batch))
		}
	}
	median := func(i int) float64 {
		slices.Sort(times[i])
		return float64(times[i][len(times[i])/2])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(1)/median(0), "field/none@10")
	b.ReportMetric(median(2)/median(1), "field@1000/10")
}
