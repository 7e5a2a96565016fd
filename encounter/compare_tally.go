package encounter

import (
	"slices"

	"github.com/frayrpg/fray/dice/sim"
)

// A pairTally counts how the trials of one version differ from the first's.
type pairTally struct {
	first, other         *arena
	rounds, fallen, dead sim.Moments
	wins                 map[string]flips // by side, with "" for the draws
	falls                []fallFlips
}

// flips counts the trials in which a thing happens in just one of two versions.
type flips struct{ gained, lost int }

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
	p := &pairTally{first: first, other: other, wins: map[string]flips{}}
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
	p.dead.Add(p.other.tally.latestDead()-p.first.tally.latestDead(), 1)
	if first.Winner != other.Winner {
		p.countWins(first.Winner, flips{lost: 1})
		p.countWins(other.Winner, flips{gained: 1})
	}
	for i := range p.falls {
		f := &p.falls[i]
		f.add(f.first.fallen(), f.other.fallen())
	}
}

func (p *pairTally) countWins(side string, more flips) {
	more.merge(p.wins[side])
	p.wins[side] = more
}

func (t *trialTally) latestDead() (n int) {
	for i := range t.members {
		if m := &t.members[i]; m.deadRow >= 0 {
			n += min(m.who.Wounds().Marked(m.deadRow), 1)
		}
	}
	return n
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
	p.dead.Merge(o.dead)
	for side, more := range o.wins {
		p.countWins(side, more)
	}
	for i := range p.falls {
		p.falls[i].merge(o.falls[i].flips)
	}
}

func (p *pairTally) winShift(side string) Shift {
	f := p.wins[side]
	return f.shift(p.first.tally)
}

func (p *pairTally) difference(reports []*Report) Difference {
	t := p.first.tally
	d := Difference{
		Win: map[string]Shift{}, Fall: map[string]Shift{}, Draw: p.winShift(""),
		MeanRounds: Shift{p.rounds.Mean(), p.rounds.Interval()},
		MeanFallen: Shift{p.fallen.Mean(), p.fallen.Interval()},
		MeanDead:   Shift{p.dead.Mean(), p.dead.Interval()},
	}
	for _, r := range reports {
		for side := range r.Win {
			d.Win[side] = p.winShift(side)
		}
	}
	for _, f := range p.falls {
		d.Fall[f.first.who.Name()] = f.shift(t)
	}
	return d
}
