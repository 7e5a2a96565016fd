package encounter

import (
	"slices"

	"github.com/frayrpg/fray/dice/sim"
)

// A pairTally counts how the trials of one version differ from the first's.
type pairTally struct {
	first, other   *arena
	rounds, fallen sim.Moments
	wins           []winFlips // the draws, as the side "", and then the sides
	falls          []fallFlips
}

// flips counts the trials in which a thing happens in just one of two versions.
type flips struct{ gained, lost int }

type winFlips struct {
	flips
	side string
}

type fallFlips struct {
	flips
	first, other *memberTally
}

func (f *flips) add(inFirst, inOther bool) {
	if inOther && !inFirst {
		f.gained++
	} else if inFirst && !inOther {
		f.lost++
	}
}

func (f *flips) merge(o flips) {
	f.gained += o.gained
	f.lost += o.lost
}

func (f *flips) shift(t *trialTally) Shift {
	return Shift{t.share(f.gained - f.lost), sim.Paired(f.gained, f.lost, t.trials)}
}

func newPairTally(first, other *arena) *pairTally {
	p := &pairTally{first: first, other: other}
	sides := slices.Concat([]string{""}, first.opening.Sides(), other.opening.Sides())
	slices.Sort(sides)
	for _, side := range slices.Compact(sides) {
		p.wins = append(p.wins, winFlips{side: side})
	}
	for i := range first.tally.members {
		m := &first.tally.members[i]
		if j := slices.IndexFunc(other.tally.members, func(o memberTally) bool { return o.who.Name() == m.who.Name() }); j >= 0 {
			p.falls = append(p.falls, fallFlips{first: m, other: &other.tally.members[j]})
		}
	}
	return p
}

// add counts the trial that both arenas have just tallied.
func (p *pairTally) add() {
	first, other := p.first.outcome, p.other.outcome
	p.rounds.Add(other.Rounds-first.Rounds, 1)
	p.fallen.Add(p.other.tally.latestFallen()-p.first.tally.latestFallen(), 1)
	for i := range p.wins {
		w := &p.wins[i]
		w.add(first.Winner == w.side, other.Winner == w.side)
	}
	for i := range p.falls {
		f := &p.falls[i]
		f.add(f.first.fallen(), f.other.fallen())
	}
}

func (t *trialTally) latestFallen() (n int) {
	for i := range t.sides {
		n += t.sides[i].latest.fallen
	}
	return n
}

func (p *pairTally) merge(o *pairTally) {
	p.rounds.Merge(o.rounds)
	p.fallen.Merge(o.fallen)
	for i := range p.wins {
		p.wins[i].merge(o.wins[i].flips)
	}
	for i := range p.falls {
		p.falls[i].merge(o.falls[i].flips)
	}
}

func (p *pairTally) difference() Difference {
	t := p.first.tally
	d := Difference{
		Win: map[string]Shift{}, Fall: map[string]Shift{}, Draw: p.wins[0].shift(t),
		MeanRounds: Shift{p.rounds.Mean(), p.rounds.Interval()},
		MeanFallen: Shift{p.fallen.Mean(), p.fallen.Interval()},
	}
	for _, w := range p.wins[1:] {
		d.Win[w.side] = w.shift(t)
	}
	for _, f := range p.falls {
		d.Fall[f.first.who.Name()] = f.shift(t)
	}
	return d
}
