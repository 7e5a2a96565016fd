package dice

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// script is a Source that serves its draws in a circle and counts them.
type script struct {
	draws []uint64
	made  int
}

func (s *script) Uint64() uint64 {
	s.made++
	return s.draws[(s.made-1)%len(s.draws)]
}

func totals(r *Roller, n int) (all []int) {
	for range n {
		all = append(all, r.Fudge().Total())
	}
	return all
}

// The values come from a separate program: SplitMix64 started at the mixed
// seed, each draw x taken as x·n/2⁶⁴, and faces as its base-3 digits.
func TestASeedAlwaysGivesTheSameFaces(t *testing.T) {
	for _, c := range []struct {
		seed   Seed
		throws []string
		dice   []int
	}{
		{0, []string{"+ + 0 +", "0 + - 0", "+ - - -", "- + + +", "- -"}, []int{2, 4, 78}},
		{1, []string{"- + - +", "- 0 - 0", "+ + - 0", "+ 0 + +", "0 -"}, []int{4, 10, 19}},
		{42, []string{"- 0 + 0", "- 0 0 -", "0 0 0 -", "- 0 - -", "+ +"}, []int{2, 6, 16}},
		{1<<64 - 1, []string{"0 + + 0", "- 0 - +", "0 + + -", "+ - - -", "0 +"}, []int{1, 10, 78}},
	} {
		r := Seeded(c.seed)
		throws := []string{r.Fudge().String(), r.Fudge().String(), r.Fudge().String(), r.FudgeN(4).String(), r.FudgeN(2).String()}
		dice := []int{r.Die(6), r.Die(20), r.Die(100)}
		if diff := cmp.Diff(c.throws, throws) + cmp.Diff(c.dice, dice); diff != "" {
			t.Errorf("seed %v (-want +got):\n%s", c.seed, diff)
		}
	}
}

func TestTheZeroRollerIsSeedZero(t *testing.T) {
	if diff := cmp.Diff(totals(Seeded(0), 20), totals(new(Roller), 20)); diff != "" {
		t.Error(diff)
	}
}

func TestEvenlySpacedDrawsReachAll81ThrowsEvenlyWithOneDrawEach(t *testing.T) {
	const each, n = 10, 810
	source := new(script)
	for i := range uint64(n) {
		middle, _ := bits.Div64(2*i+1, 0, 2*n)
		source.draws = append(source.draws, middle)
	}
	r, seen, byTotal := FromSource(source), map[string]int{}, make([]int, 9)
	for range n {
		f := r.Fudge()
		seen[f.String()]++
		byTotal[f.Total()+4]++
	}
	for throw, times := range seen {
		if times != each {
			t.Errorf("%s fell %d times, want %d", throw, times, each)
		}
	}
	if diff := cmp.Diff([]int{10, 40, 100, 160, 190, 160, 100, 40, 10}, byTotal); diff != "" {
		t.Error(diff)
	}
	if len(seen) != 81 || source.made != n {
		t.Errorf("%d different throws from %d draws, want 81 from %d", len(seen), source.made, n)
	}
}

// 2⁶⁴ is 52 more than a multiple of 81, so 52 draws are surplus: those for
// which 81x leaves less than 52 modulo 2⁶⁴.
func TestExactlyTheSurplusDrawsAreDrawnAgain(t *testing.T) {
	for name, roll := range map[string]func(*Roller){
		"Fudge":  func(r *Roller) { r.Fudge() },
		"FudgeN": func(r *Roller) { r.FudgeN(4) },
		"Die":    func(r *Roller) { r.Die(81) },
	} {
		again := 0
		for throw := range uint64(81) {
			first, _ := bits.Div64(throw, 80, 81) // the lowest draw for this throw
			for _, x := range []uint64{first, first + 1} {
				source := &script{draws: []uint64{x, 1 << 63}}
				roll(FromSource(source))
				again += source.made - 1
			}
		}
		if again != 52 {
			t.Errorf("%s drew %d draws again, want 52", name, again)
		}
	}
}

func TestWhatCannotBeRolledIsAnError(t *testing.T) {
	for name, c := range map[string]struct {
		roller *Roller
		roll   func(*Roller)
	}{
		"a stuck source": {FromSource(&script{draws: []uint64{0}}), func(r *Roller) { r.Fudge() }},
		"no source":      {FromSource(nil), func(r *Roller) { r.Fudge() }},
		"no hand":        {FromHand(nil), func(r *Roller) { r.Die(6) }},
		"no sides":       {Seeded(1), func(r *Roller) { r.Die(0) }},
		"no dice":        {Seeded(1), func(r *Roller) { r.FudgeN(0) }},
		"five dice":      {Seeded(1), func(r *Roller) { r.FudgeN(5) }},
	} {
		if c.roll(c.roller); c.roller.Err() == nil {
			t.Errorf("%s gave no error", name)
		}
	}
}

func TestRollingDoesNotAllocate(t *testing.T) {
	for _, r := range []*Roller{Seeded(1), FromSource(rand.NewPCG(1, 2))} {
		if n := testing.AllocsPerRun(100, func() {
			r.Fudge()
			m := r.Mark()
			r.FudgeN(3)
			r.Die(20)
			r.Keep(m)
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	}
}

func TestACloneGoesOnAloneFromTheSamePlace(t *testing.T) {
	for _, r := range []*Roller{Seeded(5), Real("1", "2", "3", "4")} {
		r.Fudge()
		ahead := totals(r.Clone(), 3)
		if diff := cmp.Diff(ahead, totals(r, 3)); diff != "" || r.Err() != nil {
			t.Error(diff, r.Err())
		}
	}
}

func TestACloneOfASourceKeepsTheDrawsThatWereGivenBack(t *testing.T) {
	r := FromSource(rand.NewPCG(1, 2))
	m := r.Mark()
	want := totals(r, 8)
	r.Rewind(m)
	if diff := cmp.Diff(want, totals(r.Clone(), 8)) + cmp.Diff(want, totals(r, 8)); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyASeededRollerHasAPosition(t *testing.T) {
	for _, r := range []*Roller{FromSource(rand.NewPCG(1, 2)), Real()} {
		if _, ok := r.Position(); ok {
			t.Error("a roller without a seed has a position")
		}
		r.MoveTo(Position{Seed: 42, Draws: 1})
		if got := r.Fudge().String(); got != "- 0 0 -" {
			t.Errorf("the second throw of seed 42 is %s", got)
		}
	}
}

// splitMix stands for a very cheap Source of the host's own.
type splitMix uint64

func (s *splitMix) Uint64() uint64 {
	*s += golden
	return scramble(uint64(*s))
}

var sink uint64

//go:noinline
func drawBare(source rand.Source, n int) {
	var sum uint64
	for range n {
		sum += source.Uint64()
	}
	sink = sum
}

//go:noinline
func drawFudge(r *Roller, n int) {
	sum := 0
	for range n {
		sum += r.Fudge().Total()
	}
	sink = uint64(sum)
}

// The two take turns in short batches and the medians are compared, so that
// other work on the machine does not tilt the ratio.
func BenchmarkFudgeAgainstABareDraw(b *testing.B) {
	run := func(name string, source rand.Source) {
		b.Run(name, func(b *testing.B) {
			const batch = 10_000
			r := FromSource(source)
			var bare, fudge []time.Duration
			for b.Loop() {
				start := time.Now()
				drawBare(source, batch)
				middle := time.Now()
				drawFudge(r, batch)
				bare, fudge = append(bare, middle.Sub(start)), append(fudge, time.Since(middle))
			}
			median := func(d []time.Duration) float64 {
				slices.Sort(d)
				return float64(d[len(d)/2]) / batch
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(bare), "ns/draw")
			b.ReportMetric(median(fudge), "ns/4dF")
			b.ReportMetric(median(fudge)/median(bare), "ratio")
		})
	}
	run("PCG", rand.NewPCG(1, 2))
	run("ChaCha8", rand.NewChaCha8([32]byte{}))
	run("custom", new(splitMix))
}
