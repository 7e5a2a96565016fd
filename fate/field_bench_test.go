package fate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// A benchLayout places the ith of a brawl of some size. Even ones are red, and odd ones blue.
type benchLayout struct {
	name    string
	archers bool // all shoot, and not one in five
	at      func(i, size int) rules.Point
}

func twoLines(i, _ int) rules.Point { return rules.Point{X: i % 2 * 90, Y: i / 2 * 5} }
func onePoint(_, _ int) rules.Point { return rules.Point{} }

// scattered gives each 900 square feet, whatever their number.
func scattered(i, size int) rules.Point {
	r, width := rand.New(rand.NewPCG(1, uint64(i))), int(30*math.Sqrt(float64(size)))
	return rules.Point{X: r.IntN(width), Y: r.IntN(width)}
}

var benchLayouts = []benchLayout{
	{"lines", false, twoLines}, {"point", false, onePoint}, {"scattered", false, scattered},
	{"archers in lines", true, twoLines}, {"archers on a point", true, onePoint}, {"archers scattered", true, scattered},
}

func (l benchLayout) start(tb testing.TB, size int, field bool) *benchBrawl {
	return benchStart(tb, "tactics", size, func(i int, c *fate.Character) {
		if l.archers {
			c.Weapons, c.Skills["Archery"] = []fate.Weapon{fate.Arrow}, fate.Fair
		}
		if field {
			c.At = new(l.at(i, size))
		}
	})
}

func TestAWarmRoundOnAFieldAllocatesNothing(t *testing.T) {
	for _, layout := range benchLayouts {
		for _, size := range []int{10, 30} { // the second is large enough for the index
			brawl := layout.start(t, size, true)
			if n := testing.AllocsPerRun(4, func() { brawl.play(50) }); n != 0 {
				t.Errorf("%s, %d: 50 rounds made %v allocations", layout.name, size, n)
			}
			if rate := brawl.woundRate(); rate < 0.1 {
				t.Errorf("%s, %d: only %.2f wounds a combatant and round: the brawl is idle", layout.name, size, rate)
			}
		}
	}
}

// BenchmarkRoundOnAField takes three brawls by turns: 10 without a field, 10 on one, and 1,000
// on one. It times single rounds, and adds up the medians of each round of a cycle.
func BenchmarkRoundOnAField(b *testing.B) {
	const batch = 1000 * benchCycle // combatants times rounds
	for _, layout := range benchLayouts {
		b.Run(layout.name, func(b *testing.B) {
			brawls := []*benchBrawl{layout.start(b, 10, false), layout.start(b, 10, true), layout.start(b, 1000, true)}
			times := make([][benchCycle][]time.Duration, len(brawls))
			for b.Loop() {
				for i, brawl := range brawls {
					if brawl.fight.Round() > rules.MaxNumber-2*batch {
						brawls[i] = layout.start(b, len(brawl.all), brawl.places != nil)
					}
					for round := range batch / len(brawl.all) {
						times[i][round%benchCycle] = append(times[i][round%benchCycle], brawls[i].play(1))
					}
				}
			}
			each := func(i int) (ns float64) {
				for _, rounds := range times[i] {
					slices.Sort(rounds)
					ns += float64(rounds[len(rounds)/2])
				}
				return ns / float64(benchCycle*len(brawls[i].all))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(each(1), "ns/combatant@10")
			b.ReportMetric(each(1)/each(0), "field/none@10")
			b.ReportMetric(each(2)/each(1), "ratio@1000")
		})
	}
}
