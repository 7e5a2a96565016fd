package study_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

var simVectors = []string{
	"fate-monk-and-knight", "fate-swords", "fate-ties-hit", "majestic-archer-and-ogre", "majestic-shield", "mass-short-tracks",
}

// simVector returns a reference duel, under any Fate house rules, and its exact odds.
func simVector(tb testing.TB, name string, house ...rules.Rule) (fight *rules.Fight, want vectorOdds) {
	tb.Helper()
	path := filepath.Join(testdata, "vectors", name)
	if err := json.Unmarshal(must(os.ReadFile(path+".want.json")), &want); err != nil {
		tb.Fatal(err)
	}
	return fightOf(encounter.Loader{Fate: fate.House{Rules: house}}.LoadFile(path + ".json")), want
}

// replay plays a copy of a fight as `fray fight` does, with a journal and a listener.
func replay(fight *rules.Fight, seed dice.Seed) (*rules.Fight, rules.Outcome, error) {
	fight = fight.Clone()
	fight.Listen(func(rules.Event) {})
	if err := fight.SetRoller(dice.Seeded(seed)); err != nil {
		return nil, rules.Outcome{}, err
	}
	outcome, err := fight.Play()
	return fight, outcome, err
}

func TestSimulatedReferenceDuelsComeOutAtTheirExactOdds(t *testing.T) {
	for _, name := range simVectors {
		fight, want := simVector(t, name)
		got := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Seed: 1}))
		same(t, got.Trials, sim.DefaultTrials)
		for side, p := range want.Win {
			seeded.Share(t, name+" "+side, got.Win[side], p, got.Trials)
			same(t, got.Interval[side], sim.Wilson(int(math.Round(got.Win[side]*sim.DefaultTrials)), got.Trials))
		}
		seeded.Share(t, name+" draw", got.Draw, want.Draw, got.Trials)
		seeded.Near(t, name+" rounds", got.MeanRounds, want.MeanRounds, got.Rounds.Deviation*got.Rounds.Deviation/sim.DefaultTrials)
	}
}

func TestAReportIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	for _, name := range simVectors {
		fight, _ := simVector(t, name)
		before := fight.Summaries()
		for _, trials := range []int{3, 1500} {
			want := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: trials, Seed: 9, Workers: 1}))
			for _, workers := range []int{2, 7} {
				same(t, must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: trials, Seed: 9, Workers: workers})), want)
			}
		}
		same(t, fight.Summaries(), before)
	}
}

func TestAReportAddsUpItsTrialsPlayedOneByOne(t *testing.T) {
	const trials, seed = 100, 4
	for _, name := range simVectors {
		fight, _ := simVector(t, name)
		if err := fight.Step(); err != nil { // a fight under way is served too
			t.Fatal(err)
		}
		got := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: trials, Seed: seed}))
		counts, lengths, wins := map[string]float64{}, []int{}, map[string][]int{}
		for n := 1; n <= trials; n++ {
			end, outcome, err := replay(fight, sim.TrialSeed(seed, n))
			same(t, err, nil)
			lengths, wins[outcome.Winner] = append(lengths, outcome.Rounds), append(wins[outcome.Winner], outcome.Rounds)
			countHarm(counts, fight, end)
		}
		slices.Sort(lengths)
		r := got.Rounds
		same(t, []int{r.Min, r.P10, r.Median, r.P90, r.Max}, []int{lengths[0], lengths[9], lengths[49], lengths[89], lengths[99]})
		for _, c := range got.Combatants {
			same(t, c.Fall, counts[c.Name]/trials)
			same(t, len(c.Wounds)+len(c.Consequences) >= 3, true)
			for _, harm := range slices.Concat(c.Wounds, c.Consequences) {
				same(t, harm.P, counts[c.Name+strings.ToLower(harm.Name)]/trials)
			}
		}
		for _, side := range got.Sides {
			won := slices.Sorted(slices.Values(wins[side.Name]))
			same(t, got.Win[side.Name], float64(len(won))/trials)
			if len(won) > 0 {
				same(t, []any{side.Typical.Winner, side.Typical.Rounds}, []any{side.Name, won[(len(won)-1)/2]})
			}
			same(t, side.Worst.Winner == side.Name, len(won) == trials)
			for _, notable := range []*encounter.NotableTrial{side.Typical, side.Worst} {
				_, outcome, err := replay(fight, notable.Seed)
				same(t, []any{outcome.Winner, outcome.Rounds, err}, []any{notable.Winner, notable.Rounds, nil})
			}
		}
	}
}

// countHarm counts each fall under the combatant's name, and each marked row or
// lowered rating under the two names joined.
func countHarm(counts map[string]float64, start, end *rules.Fight) {
	for i, c := range end.Summaries() {
		if c.Status != rules.Standing {
			counts[c.Name]++
		}
		for _, row := range c.Track {
			counts[c.Name+strings.ToLower(row.Name)] += float64(min(row.Marked, 1))
		}
		for j, rating := range c.Ratings {
			if rating.Amount < start.Summaries()[i].Ratings[j].Amount {
				counts[c.Name+strings.ToLower(rating.Name)]++
			}
		}
	}
}

func TestTheWorstTrialOfASideThatAlwaysWinsHasItsHeaviestWounds(t *testing.T) {
	fight, _ := simVector(t, "fate-swords", rules.Rule{Name: "Rockfall", FightStart: func(f *rules.Fight) error {
		wound := []string{fate.Scratched, fate.Injured, fate.Hurt}[f.Roller().Die(3)-1]
		return errors.Join(f.Combatants()[0].Wound(wound, ""), f.Combatants()[1].Leave(rules.Escaped))
	}})
	got := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: 100}))
	first := 1
	for dice.Seeded(sim.TrialSeed(0, first)).Die(3) != 2 {
		first++
	}
	same(t, got.Sides[0].Worst.Number, first)
	same(t, got.Sides[1].Typical.Number, 1) // blue never wins, and all last one round
	same(t, []float64{got.Combatants[1].Left, got.Combatants[1].Fall}, []float64{1, 0})
}

func TestAOnceAFightRuleFiresOnceInEachTrial(t *testing.T) {
	var fired atomic.Int64
	fight, _ := simVector(t, "fate-swords", rules.Rule{Name: "Once", RoundStart: func(f *rules.Fight) error {
		if c := f.Combatants()[0]; !c.HasEffect("spent") && len(f.Vars().All()) == 0 {
			f.OnSuccess(func() { fired.Add(1) })
			return errors.Join(c.AddEffect(rules.Effect{Name: "spent"}), f.Vars().Set("spent", rules.Bool(true)))
		}
		return nil
	}})
	must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: 500, Workers: 3}))
	same(t, fired.Load(), 500)
}

func TestASideThatARuleFoundsCanWin(t *testing.T) {
	fight, _ := simVector(t, "fate-swords", rules.Rule{Name: "Turncoat", FightStart: func(f *rules.Fight) error {
		return f.Combatants()[0].SetSide(fmt.Sprint("cult ", f.Roller().Die(2)))
	}})
	got := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: 2000}))
	same(t, got.Win["red"], 0)
	seeded.Share(t, "cult 1", got.Win["cult 1"], 0.793/2, 2000)
	seeded.Share(t, "cult 2", got.Win["cult 2"], 0.793/2, 2000)
}

var errJinx = errors.New("jinxed")

var jinx = rules.Rule{Name: "Jinx", RoundEnd: func(f *rules.Fight) error {
	if f.Roller().Die(1000) == 1 {
		return errJinx
	}
	return nil
}}

func TestAFailingRuleNamesTheLowestTrialInWhichItFails(t *testing.T) {
	fight, _ := simVector(t, "fate-swords", jinx)
	lowest := 0
	for err := error(nil); err == nil; _, _, err = replay(fight, sim.TrialSeed(0, lowest)) {
		lowest++
	}
	for _, workers := range []int{1, 2, 7} {
		report, err := encounter.Simulate(t.Context(), fight, encounter.SimOptions{Workers: workers})
		failure, ok := errors.AsType[*sim.TrialError](err)
		if report != nil || !ok || failure.Number != lowest || !errors.Is(err, errJinx) {
			t.Errorf("%d workers: got %v, want trial %d to be jinxed", workers, err, lowest)
		}
	}
}

func TestAStalemateIsWarnedOfAtOnceAndStoppingKeepsTheResults(t *testing.T) {
	fight, _ := simVector(t, "fate-swords", rules.Modifier("Fog", func(*rules.Roll) int { return -20 }))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var warnings []string
	var finished int
	got, err := encounter.Simulate(ctx, fight, encounter.SimOptions{
		Trials: 1_000_000, Workers: 2,
		Warn: func(message string) { warnings = append(warnings, fmt.Sprint(finished, " done: ", message)) },
		Progress: func(done, _ int) {
			if finished = done; done >= 5 {
				stop()
			}
		},
	})
	same(t, errors.Is(err, context.Canceled), true)
	same(t, warnings, []string{"0 done: a trial has no winner by round 1000, the last that max_rounds allows, " +
		"and counts as a draw: nobody's attack can reach Average, so nobody can hit"})
	same(t, got.Trials, finished)
	same(t, []float64{got.Draw, got.Stalemate, got.MeanRounds}, []float64{1, 1, 1000})
}

func TestStoppingInTheFirstTrialGivesAnEmptyReport(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	fight, _ := simVector(t, "fate-swords", rules.Modifier("Fog", func(*rules.Roll) int { stop(); return -20 }))
	got, err := encounter.Simulate(ctx, fight, encounter.SimOptions{})
	same(t, errors.Is(err, context.Canceled), true)
	same(t, got.Trials, 0)
	same(t, got.Interval["red"], sim.Interval{High: 1})
	must(json.Marshal(got)) // which refuses NaN
}
