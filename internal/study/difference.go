package study

import (
	"slices"

	"github.com/frayrpg/fray/dice/sim"
)

// A Difference counts how the trials of one version differ from the first's.
type Difference struct {
	Rounds, Fallen, Dead sim.Moments
	Wins                 map[string]Flips // by side, and for a [Draw]
	Falls                []Fall           // of those who are in both versions

	first, other *Tally
}

// Flips counts the trials in which a thing happens in just one of two versions.
type Flips struct{ Gained, Lost int }

func (f Flips) plus(o Flips) Flips { return Flips{f.Gained + o.Gained, f.Lost + o.Lost} }

// A Fall counts the trials in which a combatant falls in just one version.
type Fall struct {
	Name string
	Flips
	first, other *Combatant
}

func newDifference(first, other *Tally) *Difference {
	d := &Difference{first: first, other: other, Wins: map[string]Flips{}}
	for i, c := range first.Combatants {
		if j := slices.IndexFunc(other.Combatants, func(o Combatant) bool { return o.Name == c.Name }); j >= 0 {
			d.Falls = append(d.Falls, Fall{Name: c.Name, first: &first.Combatants[i], other: &other.Combatants[j]})
		}
	}
	return d
}

// add counts the trial that both versions have just tallied.
func (d *Difference) add() {
	first, other := d.first.latest, d.other.latest
	fallenFirst, deadFirst := d.first.casualties()
	fallenOther, deadOther := d.other.casualties()
	d.Rounds.Add(other.Rounds-first.Rounds, 1)
	d.Fallen.Add(fallenOther-fallenFirst, 1)
	d.Dead.Add(deadOther-deadFirst, 1)
	if first.Winner != other.Winner {
		d.Wins[first.Winner] = d.Wins[first.Winner].plus(Flips{Lost: 1})
		d.Wins[other.Winner] = d.Wins[other.Winner].plus(Flips{Gained: 1})
	}
	for i := range d.Falls {
		if f := &d.Falls[i]; f.other.fallen() && !f.first.fallen() {
			f.Gained++
		} else if f.first.fallen() && !f.other.fallen() {
			f.Lost++
		}
	}
}

// casualties counts those of the latest trial.
func (t *Tally) casualties() (fallen, dead int) {
	for i := range t.Sides {
		fallen += t.Sides[i].latest.fallen
	}
	for i := range t.Combatants {
		if m := t.Combatants[i].Dead; m != nil {
			dead += min(m.count(), 1)
		}
	}
	return fallen, dead
}

func (d *Difference) merge(o *Difference) {
	d.Rounds.Merge(o.Rounds)
	d.Fallen.Merge(o.Fallen)
	d.Dead.Merge(o.Dead)
	for side, more := range o.Wins {
		d.Wins[side] = d.Wins[side].plus(more)
	}
	for i, theirs := range o.Falls {
		d.Falls[i].Flips = d.Falls[i].plus(theirs.Flips)
	}
}
