package encounter_test

import (
	"encoding/json"
	"math/bits"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
)

// The rows of the standard Fate track, for the hard-wired duel.
const (
	wiredScratched = iota
	wiredClipped
	wiredHurt
	wiredInjured
	wiredOut
)

var (
	wiredSlots = [...]int{4, 3, 3, 2, 1}
	// wiredRows is the row that each amount of damage names.
	wiredRows = [...]int{0, 1, 2, 2, 2, 3, 3, 4}
	wired4dF  = func() (totals [81]int) {
		for i := range totals {
			totals[i] = i%3 + i/3%3 + i/9%3 + i/27 - 4
		}
		return totals
	}()
)

type wiredFighter struct {
	marked           [len(wiredSlots)]int
	penalty, clipped int
}

func (f *wiredFighter) roll(pcg *rand.PCG, skill int) int {
	throw, _ := bits.Mul64(pcg.Uint64(), 81)
	total := skill + wired4dF[throw] - f.penalty - f.clipped
	f.clipped = 0
	return total
}

func (f *wiredFighter) mark(row int) {
	for row < wiredOut && f.marked[row] == wiredSlots[row] {
		row++
	}
	f.marked[row]++
	switch row {
	case wiredClipped:
		f.clipped = 1
	case wiredHurt, wiredInjured:
		f.penalty++
	}
}

func (f *wiredFighter) bleed() (out bool) {
	if f.marked[wiredOut] == 0 {
		for range f.marked[wiredInjured] {
			f.mark(wiredScratched)
		}
	}
	return f.marked[wiredOut] > 0
}

// wiredDuel is the yardstick for speed: fate-swords and nothing else, with one
// PCG draw a roll. Asha has Melee +2 and Borin +1; both swords add 2, and his
// armor takes off 1.
func wiredDuel(pcg *rand.PCG) (ashaOut, borinOut bool, rounds int) {
	var asha, borin wiredFighter
	for !ashaOut && !borinOut && rounds < 1000 {
		rounds++
		a, b := asha.roll(pcg, 2), borin.roll(pcg, 1)
		if a > b && a >= 0 {
			borin.mark(wiredRows[min(a-b+1, 7)])
		} else if b > a && b >= 0 {
			asha.mark(wiredRows[min(b-a+2, 7)])
		}
		ashaOut, borinOut = asha.bleed(), borin.bleed()
	}
	return ashaOut, borinOut, rounds
}

func TestTheHardWiredLoopPlaysTheSameDuel(t *testing.T) {
	const duels = 500_000
	var want vectorOdds
	same(t, json.Unmarshal(must(os.ReadFile("testdata/vectors/fate-swords.want.json")), &want), nil)
	pcg := rand.NewPCG(1, 2)
	var red, blue, sum, squares float64
	for range duels {
		ashaOut, borinOut, rounds := wiredDuel(pcg)
		if borinOut && !ashaOut {
			red++
		} else if ashaOut && !borinOut {
			blue++
		}
		sum += float64(rounds)
		squares += float64(rounds * rounds)
	}
	seeded.Share(t, "red", red/duels, want.Win["red"], duels)
	seeded.Share(t, "blue", blue/duels, want.Win["blue"], duels)
	seeded.Share(t, "draw", (duels-red-blue)/duels, want.Draw, duels)
	mean := sum / duels
	seeded.Near(t, "mean rounds", mean, want.MeanRounds, (squares/duels-mean*mean)/duels)
}

// takeTurns times two jobs in turn. It reports the fastest time of each for one
// trial, which other work on the machine disturbs least, and the ratio of those
// and of the totals.
func takeTurns(b *testing.B, trials int, slowName string, slow func(), fastName string, fast func()) {
	b.Helper()
	var total, best [2]time.Duration
	for b.Loop() {
		for i, job := range [...]func(){slow, fast} {
			start := time.Now()
			job()
			took := time.Since(start)
			if total[i] += took; best[i] == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(best[0])/float64(trials), "ns/"+slowName)
	b.ReportMetric(float64(best[1])/float64(trials), "ns/"+fastName)
	b.ReportMetric(float64(best[0])/float64(best[1]), "best-ratio")
	b.ReportMetric(float64(total[0])/float64(total[1]), "total-ratio")
}

func swordsOn(b *testing.B, workers, trials int) func() {
	b.Helper()
	fight := fightOf(encounter.LoadFile("testdata/vectors/fate-swords.json"))
	return func() {
		must(encounter.Simulate(b.Context(), fight, encounter.SimOptions{Trials: trials, Workers: workers}))
	}
}

func wiredOn(workers, trials int) func() {
	var seed atomic.Uint64
	return func() {
		var group sync.WaitGroup
		for range workers {
			group.Go(func() {
				pcg := rand.NewPCG(seed.Add(1), 2)
				for range trials / workers {
					wiredDuel(pcg)
				}
			})
		}
		group.Wait()
	}
}

// The more trials there are, the more of their rounds have been played before.
func BenchmarkSimulateAgainstAHardWiredLoop(b *testing.B) {
	for _, trials := range []int{5000, 10_000, 20_000, 100_000} {
		b.Run(strconv.Itoa(trials), func(b *testing.B) {
			takeTurns(b, trials, "trial", swordsOn(b, 1, trials), "wired-duel", wiredOn(1, trials))
		})
	}
}

// The hard-wired loop shares nothing, so it shows the most that the machine
// gives a second worker.
func BenchmarkTwoWorkersAgainstOne(b *testing.B) {
	b.Run("Simulate", func(b *testing.B) {
		const trials = 20_000
		takeTurns(b, trials, "trial-on-1", swordsOn(b, 1, trials), "trial-on-2", swordsOn(b, 2, trials))
	})
	b.Run("hard-wired", func(b *testing.B) {
		const trials = 300_000
		takeTurns(b, trials, "trial-on-1", wiredOn(1, trials), "trial-on-2", wiredOn(2, trials))
	})
}
