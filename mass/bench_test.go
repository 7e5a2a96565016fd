package mass_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A war is a battle that can go on and on, as its units are made whole between
// rounds. Of every ten combatants, two are characters.
type war struct {
	tb     testing.TB
	fight  *mass.Fight
	all    []*rules.Combatant
	orders []mass.Action // nil if the tactics play
	posts  []rules.Point // where each goes back to, on a field
	mended int           // consequences
}

var modes = []string{"tactics", "declared"}

// onAField is the mode in which the tactics play two lines that stand within reach of each other.
const onAField = "field"

// startWar returns a war that is warm.
func startWar(tb testing.TB, mode string, size int) *war {
	fight, err := mass.NewFight(dice.Seeded(1), mass.Options{MaxRounds: rules.MaxNumber, House: mass.House{Powers: powers()}}, nil)
	must(tb, err)
	w := &war{tb: tb, fight: fight}
	for i := range size {
		name, side, foe := fmt.Sprint("No. ", i), []string{"red", "blue"}[i%2], fmt.Sprint("No. ", i^1)
		order := mass.Attack.On(foe)
		var at *rules.Point
		if mode == onAField {
			at = &rules.Point{X: i % 2 * 5, Y: i / 2 * 5}
			w.posts = append(w.posts, *at)
		}
		if i%10 < 8 {
			_, err = fight.Join(changed(pikes(), func(u *mass.Unit) { u.Name, u.Side, u.Stress, u.At = name, side, new(3), at }))
		} else {
			_, err = fight.JoinCharacter(changed(mage(), func(c *fate.Character) { c.Name, c.Side, c.At = name, side, at }))
		}
		must(tb, err)
		if mode == "declared" {
			w.orders = append(w.orders, []mass.Action{
				order, order, order, {Verb: mass.Maneuver}, order, order, order, {}, order, {Verb: mass.Use, Power: "Dart", Target: foe},
			}[i%10])
		}
	}
	w.all = fight.Combatants()
	w.play(max(100, 100_000/size))
	return w
}

func (w *war) check(err error) {
	if err != nil {
		w.tb.Fatal(err)
	}
}

// play plays some rounds, and returns the time that they took without the mending.
func (w *war) play(rounds int) (took time.Duration) {
	round := w.fight.Step
	if w.orders != nil {
		round = w.fight.Resolve
	}
	for range rounds {
		start := time.Now()
		for i, order := range w.orders {
			w.check(w.fight.Declare(w.all[i].Name(), order))
		}
		w.check(round())
		took += time.Since(start)
		for _, c := range w.all {
			w.mend(c)
		}
		for i, post := range w.posts {
			if w.all[i].At().Distance(post) > rules.DefaultSpeed {
				w.check(w.all[i].Place(post))
			}
		}
	}
	return took
}

func (w *war) mend(c *rules.Combatant) {
	unit := mass.Of(c)
	for t := mass.Force; unit != nil && t <= mass.Morale; t++ {
		for range unit.Consequences().On(t) {
			w.check(unit.RemoveConsequence(t))
			w.mended++
		}
	}
	for row := 0; unit == nil && row < fate.Track().Len(); row++ {
		for range c.Wounds().Marked(row) {
			w.check(c.Heal(fate.Track().Row(row).Name))
		}
	}
}

func TestAWarmRoundWithNoListenerAllocatesNothing(t *testing.T) {
	for _, mode := range append(modes, onAField) {
		w := startWar(t, mode, 10)
		// Many rounds to a run, as AllocsPerRun rounds its mean down.
		if n := testing.AllocsPerRun(4, func() { w.play(500) }); n != 0 {
			t.Errorf("%s: 500 rounds made %v allocations", mode, n)
		}
		if w.mended < 2*w.fight.Round() {
			t.Errorf("%s: only %d consequences in %d rounds: the war is idle", mode, w.mended, w.fight.Round())
		}
	}
}

// BenchmarkRoundBySize takes the sizes by turns, with the same work for each,
// and compares their medians. Its allocations are those of all three.
func BenchmarkRoundBySize(b *testing.B) {
	const work = 5000 // combatants times rounds
	for _, mode := range modes {
		b.Run(mode, func(b *testing.B) {
			sizes := [...]int{10, 100, 1000}
			var wars [len(sizes)]*war
			var times [len(sizes)][]time.Duration
			for i, size := range sizes {
				wars[i], times[i] = startWar(b, mode, size), make([]time.Duration, 0, 1<<16)
			}
			b.ReportAllocs()
			for b.Loop() {
				for i, w := range wars {
					times[i] = append(times[i], w.play(work/sizes[i]))
					if w.fight.Round()+work > rules.MaxNumber {
						wars[i] = startWar(b, mode, sizes[i])
					}
				}
			}
			median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/2]) }
			for i, size := range sizes {
				b.ReportMetric(median(i)/work, fmt.Sprintf("ns/combatant@%d", size))
				b.ReportMetric(median(i)/median(0), fmt.Sprintf("ratio@%d", size))
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkRoundOnAField compares the medians of a round of 10 on a field with one without, and
// of the time for each combatant on a field at 1,000 with that at 10.
func BenchmarkRoundOnAField(b *testing.B) {
	const work = 5000 // combatants times rounds
	var wars [3]*war
	var times [len(wars)][]time.Duration
	for b.Loop() {
		if wars[0] == nil || wars[0].fight.Round()+work > rules.MaxNumber {
			wars = [...]*war{startWar(b, "tactics", 10), startWar(b, onAField, 10), startWar(b, onAField, 1000)}
		}
		for i, w := range wars {
			times[i] = append(times[i], w.play(work/len(w.all)))
		}
	}
	median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/2]) }
	b.ReportMetric(median(1)/median(0), "field/none@10")
	b.ReportMetric(median(2)/median(1), "1000/10")
	b.ReportMetric(0, "ns/op")
}
