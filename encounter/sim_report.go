package encounter

import (
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
)

// A Report is how the trials of a fight came out. Chances run from 0 to 1, and
// intervals are at 95%.
type Report struct {
	Trials int       `json:"trials"` // those that were finished
	Seed   dice.Seed `json:"seed"`

	// Win and Interval have every side, and any that a rule founded and that won.
	Win          map[string]float64      `json:"win"`
	Interval     map[string]sim.Interval `json:"interval"`
	Draw         float64                 `json:"draw"`
	DrawInterval sim.Interval            `json:"draw_interval"`
	// Stalemate is the part of Draw in which the round limit ended the fight.
	Stalemate float64 `json:"stalemate"`

	MeanRounds float64      `json:"mean_rounds"`
	Rounds     RoundsSpread `json:"rounds"`

	Sides      []SideReport      `json:"sides"` // in the encounter's order
	Combatants []CombatantReport `json:"combatants"`
}

// A RoundsSpread is how long the trials lasted.
type RoundsSpread struct {
	MeanInterval sim.Interval `json:"mean_interval"`
	Deviation    float64      `json:"deviation"`
	Min          int          `json:"min"`
	P10          int          `json:"p10"` // a tenth of the trials are over by this round
	Median       int          `json:"median"`
	P90          int          `json:"p90"`
	Max          int          `json:"max"`
	// Lengths has each length that came up, from the shortest.
	Lengths []RoundsShare `json:"lengths"`
}

// A RoundsShare is the share of the trials that lasted exactly so many rounds.
type RoundsShare struct {
	Rounds int     `json:"rounds"`
	P      float64 `json:"p"`
}

// A SideReport names two trials worth watching. Both are nil if none was finished.
type SideReport struct {
	Name string `json:"name"`
	// Typical is the first of its wins of median length or, if it never won,
	// the first trial of median length.
	Typical *NotableTrial `json:"typical"`
	// Worst is a loss before a draw before a win, and then the trial with the
	// most fallen, the heaviest wounds and the fewest rounds.
	Worst *NotableTrial `json:"worst"`
}

// A NotableTrial is played again by giving the fight [dice.Seeded] of its Seed.
type NotableTrial struct {
	sim.Trial
	Winner string `json:"winner,omitempty"` // "" for a draw
	Rounds int    `json:"rounds"`
}

// A CombatantReport gives the chances of how one combatant ends the fight.
type CombatantReport struct {
	Name string  `json:"name"`
	Side string  `json:"side"` // the one it starts on
	Fall float64 `json:"fall"` // down, or for a unit broken
	Left float64 `json:"left"` // escaped, surrendered or removed
	// Dead is the chance of a mark in a row called Dead, as Majestic has.
	Dead float64 `json:"dead"`
	// Wounds is the chance of a mark in each row of a character's track.
	Wounds []NamedChance `json:"wounds,omitempty"`
	// Consequences is the chance of one or more on each of a unit's ratings.
	Consequences []NamedChance `json:"consequences,omitempty"`
}

// A NamedChance is the chance of a wound or a consequence.
type NamedChance struct {
	Name string  `json:"name"`
	P    float64 `json:"p"`
}

func (t *trialTally) share(n int) float64 { return float64(n) / float64(max(t.trials, 1)) }

func (t *trialTally) report(seed dice.Seed) *Report {
	r := &Report{
		Trials: t.trials, Seed: seed, Stalemate: t.share(t.stalemates),
		Win: map[string]float64{}, Interval: map[string]sim.Interval{},
	}
	all, byWinner := t.lengths()
	for winner, won := range byWinner {
		if n := won.total(); winner == "" {
			r.Draw, r.DrawInterval = t.share(n), sim.Wilson(n, t.trials)
		} else {
			r.Win[winner], r.Interval[winner] = t.share(n), sim.Wilson(n, t.trials)
		}
	}
	r.MeanRounds, r.Rounds = t.spread(all)

	notable := func(trial int, ending trialEnding) *NotableTrial {
		return &NotableTrial{sim.Trial{Number: trial, Seed: sim.TrialSeed(seed, trial)}, ending.winner, ending.rounds}
	}
	for _, s := range t.sides {
		side := SideReport{Name: s.name}
		if t.trials > 0 {
			among := byWinner[s.name]
			if len(among) == 0 {
				among = all
			}
			typical := among[among.percentile(50)]
			side.Typical, side.Worst = notable(typical.first, typical.ending), notable(s.worst.trial, s.worst.ending)
		}
		r.Sides = append(r.Sides, side)
	}
	for i := range t.members {
		r.Combatants = append(r.Combatants, t.reportOn(&t.members[i]))
	}
	return r
}

func (t *trialTally) spread(all trialLengths) (mean float64, s RoundsSpread) {
	var moments sim.Moments
	s.Lengths = []RoundsShare{}
	for _, rounds := range slices.Sorted(maps.Keys(all)) {
		moments.Add(rounds, all[rounds].count)
		s.Lengths = append(s.Lengths, RoundsShare{rounds, t.share(all[rounds].count)})
	}
	s.MeanInterval, s.Deviation = moments.Interval(), moments.Deviation()
	s.Min, s.P10, s.Median = all.percentile(0), all.percentile(10), all.percentile(50)
	s.P90, s.Max = all.percentile(90), all.percentile(100)
	return moments.Mean(), s
}

func (t *trialTally) reportOn(m *memberTally) CombatantReport {
	c := CombatantReport{Name: m.who.Name(), Side: t.sides[m.side].name, Fall: t.share(m.fell), Left: t.share(m.left)}
	if m.deadRow >= 0 {
		c.Dead = t.share(m.marked[m.deadRow])
	}
	for i, n := range m.marked {
		if m.unit != nil {
			c.Consequences = append(c.Consequences, NamedChance{unitTraits[i].String(), t.share(n)})
		} else {
			c.Wounds = append(c.Wounds, NamedChance{m.who.Wounds().Track().Row(i).Name, t.share(n)})
		}
	}
	return c
}

// trialLengths holds some of the trials by their number of rounds.
type trialLengths map[int]trialLength

type trialLength struct {
	trialBin
	ending trialEnding // of the first
}

// lengths returns all the trials, and those of each side and of "", the draws.
func (t *trialTally) lengths() (all trialLengths, byWinner map[string]trialLengths) {
	all, byWinner = trialLengths{}, map[string]trialLengths{"": {}}
	for _, s := range t.sides {
		byWinner[s.name] = trialLengths{}
	}
	for ending, bin := range t.endings {
		if byWinner[ending.winner] == nil {
			byWinner[ending.winner] = trialLengths{}
		}
		byWinner[ending.winner][ending.rounds] = trialLength{*bin, ending}
		sum := all[ending.rounds]
		if sum.count == 0 || bin.first < sum.first {
			sum.first, sum.ending = bin.first, ending
		}
		sum.count += bin.count
		all[ending.rounds] = sum
	}
	return all, byWinner
}

func (l trialLengths) total() (n int) {
	for _, length := range l {
		n += length.count
	}
	return n
}

// percentile returns the first round by which p% of the trials are over.
func (l trialLengths) percentile(p int64) (rounds int) {
	needed, over := p*int64(l.total()), int64(0)
	for _, rounds = range slices.Sorted(maps.Keys(l)) {
		if over += int64(l[rounds].count); 100*over >= needed {
			break
		}
	}
	return rounds
}
