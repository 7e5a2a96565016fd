package study

import (
	"cmp"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Tally counts how the trials of one fight ended. It holds whole numbers and
// breaks ties by trial number, so it does not matter which worker played which.
type Tally struct {
	Trials, Stalemates int
	Sides              []Side
	Combatants         []Combatant

	fight   *rules.Fight // from which each trial is read
	latest  Ending
	endings map[Ending]*Group
}

// An Ending is who won a trial, and in which round.
type Ending struct {
	Winner string
	Rounds int
}

// A Group is the trials that have one ending.
type Group struct {
	Ending
	Trials int
	First  int // the lowest trial number among them
}

// A Side is one side's part of a [Tally].
type Side struct {
	Name          string
	Worst, latest Cost
}

// A Cost is what one trial cost one side.
type Cost struct {
	Ending
	Trial  int // 0 for none
	defeat int // 0 for a win, 1 for a draw, 2 for a loss
	fallen int
	harm   int // the weight of all marks
}

func (c *Cost) worseThan(o *Cost) bool {
	switch {
	case c.Trial == 0 || o.Trial == 0:
		return c.Trial != 0
	case c.defeat != o.defeat:
		return c.defeat > o.defeat
	case c.fallen != o.fallen:
		return c.fallen > o.fallen
	}
	return cmp.Or(c.harm-o.harm, o.Rounds-c.Rounds, o.Trial-c.Trial) > 0
}

// A Combatant is one combatant's part of a [Tally].
type Combatant struct {
	Name                 string
	Side                 int // the one it starts on, in the tally's Sides
	Fell, Left           int
	Wounds, Consequences []Mark
	Dead                 *Mark // the wound of that name, or nil

	who *rules.Combatant
}

func newTally(fight *rules.Fight) *Tally {
	t := &Tally{fight: fight, endings: map[Ending]*Group{}}
	sides := fight.Sides()
	for _, name := range sides {
		t.Sides = append(t.Sides, Side{Name: name})
	}
	for _, who := range fight.Combatants() {
		c := Combatant{Name: who.Name(), Side: slices.Index(sides, who.Side()), who: who}
		c.Wounds, c.Consequences = marksOf(who)
		if i := slices.IndexFunc(c.Wounds, func(m Mark) bool { return names.Equal(m.Name, "Dead") }); i >= 0 {
			c.Dead = &c.Wounds[i]
		}
		t.Combatants = append(t.Combatants, c)
	}
	return t
}

// add counts the trial that has just ended.
func (t *Tally) add(trial int) {
	outcome, _ := t.fight.Outcome()
	t.latest = Ending{outcome.Winner, outcome.Rounds}
	t.addGroup(Group{t.latest, 1, trial})
	if outcome.Reason == rules.RoundLimit {
		t.Stalemates++
	}
	for i := range t.Sides {
		s := &t.Sides[i]
		s.latest = Cost{Ending: t.latest, Trial: trial}
		if outcome.Winner == Draw {
			s.latest.defeat = 1
		} else if outcome.Winner != s.Name {
			s.latest.defeat = 2
		}
	}
	for i := range t.Combatants {
		c := &t.Combatants[i]
		c.add(&t.Sides[c.Side].latest)
	}
	for i := range t.Sides {
		if s := &t.Sides[i]; s.latest.worseThan(&s.Worst) {
			s.Worst = s.latest
		}
	}
}

func (t *Tally) addGroup(more Group) {
	g := t.endings[more.Ending]
	if g == nil {
		g = &Group{Ending: more.Ending, First: more.First}
		t.endings[more.Ending] = g
	}
	t.Trials += more.Trials
	g.Trials += more.Trials
	g.First = min(g.First, more.First)
}

func (c *Combatant) fallen() bool {
	return c.who.Status() == rules.Down || c.who.Status() == rules.Broken
}

func (c *Combatant) add(cost *Cost) {
	if c.fallen() {
		c.Fell++
		cost.fallen++
	} else if !c.who.Standing() {
		c.Left++
	}
	for _, marks := range [...][]Mark{c.Wounds, c.Consequences} {
		for i := range marks {
			m := &marks[i]
			n := m.count()
			m.Trials += min(n, 1)
			cost.harm += n * m.weight
		}
	}
}

// merge adds another worker's tally of the same fight.
func (t *Tally) merge(o *Tally) {
	t.Stalemates += o.Stalemates
	for _, g := range o.endings {
		t.addGroup(*g)
	}
	for i, theirs := range o.Sides {
		if theirs.Worst.worseThan(&t.Sides[i].Worst) {
			t.Sides[i].Worst = theirs.Worst
		}
	}
	for i, theirs := range o.Combatants {
		c := &t.Combatants[i]
		c.Fell += theirs.Fell
		c.Left += theirs.Left
		for j, m := range theirs.Wounds {
			c.Wounds[j].Trials += m.Trials
		}
		for j, m := range theirs.Consequences {
			c.Consequences[j].Trials += m.Trials
		}
	}
}

// Share returns what part of the trials n is.
func (t *Tally) Share(n int) float64 { return float64(n) / float64(max(t.Trials, 1)) }

// Wins returns how many trials each side won, and how many were a [Draw].
func (t *Tally) Wins() map[string]int {
	wins := map[string]int{Draw: 0}
	for _, s := range t.Sides {
		wins[s.Name] = 0
	}
	for _, g := range t.endings {
		wins[g.Winner] += g.Trials
	}
	return wins
}

// Rounds returns the lengths of the trials, for their mean, and how many had each.
func (t *Tally) Rounds() (moments sim.Moments, trials map[int]int) {
	trials = map[int]int{}
	for _, g := range t.endings {
		moments.Add(g.Rounds, g.Trials)
		trials[g.Rounds] += g.Trials
	}
	return moments, trials
}

// Percentile returns the first round by which p% of the trials are over.
func (t *Tally) Percentile(p int64) int { return percentile(t.groups(), p).Rounds }

// Typical returns the group that has a side's first win of median length or, if
// it never won, the first trial of median length.
func (t *Tally) Typical(side string) Group {
	if won := slices.DeleteFunc(t.groups(), func(g *Group) bool { return g.Winner != side }); len(won) > 0 {
		return percentile(won, 50)
	}
	return percentile(t.groups(), 50)
}

// groups returns the trials from the shortest, and then from the first.
func (t *Tally) groups() []*Group {
	return slices.SortedFunc(maps.Values(t.endings), func(a, b *Group) int { return cmp.Or(a.Rounds-b.Rounds, a.First-b.First) })
}

// percentile returns the first group of the length by which p% of the trials are over.
func percentile(groups []*Group, p int64) (found Group) {
	var total, over int64
	for _, g := range groups {
		total += int64(g.Trials)
	}
	for i, g := range groups {
		if i == 0 || g.Rounds != found.Rounds {
			found = *g
		}
		if over += int64(g.Trials); 100*over >= p*total {
			break
		}
	}
	return found
}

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
