package study

import (
	"cmp"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// A Tally counts how the trials of one fight ended. It holds whole numbers and
// breaks ties by trial number, so it does not matter which worker played which.
type Tally struct {
	Trials, Stalemates int
	// Those that the fight has at the start come first, and then the newcomers'.
	Sides      []Side
	Combatants []Combatant
	Counts     private.Counts // of all the trials together

	fight   *rules.Fight // from which each trial is read
	endings map[Ending]*Group
	joined  newcomers

	// Of the latest trial.
	latest       Ending
	fallen, dead int
	counted      private.Counts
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
	t.joined = newcomers{map[string]*newcomer{}, map[string]Cost{}, map[string]bool{}}
	combat.Internals(fight).CountInto(&t.counted)
	sides := fight.Sides()
	for _, name := range sides {
		t.Sides = append(t.Sides, Side{Name: name})
	}
	for _, who := range fight.Combatants() {
		c := newCombatant(who)
		c.Side = slices.Index(sides, who.Side())
		t.Combatants = append(t.Combatants, c)
	}
	return t
}

func newCombatant(who *rules.Combatant) Combatant {
	c := Combatant{Name: who.Name(), who: who}
	c.Wounds, c.Consequences = marksOf(who)
	c.findDead()
	return c
}

func (c *Combatant) findDead() {
	if i := slices.IndexFunc(c.Wounds, func(m Mark) bool { return names.Equal(m.Name, "Dead") }); i >= 0 {
		c.Dead = &c.Wounds[i]
	}
}

func (t *Tally) sideNamed(name string) int {
	return slices.IndexFunc(t.Sides, func(s Side) bool { return s.Name == name })
}

// costTo starts a side's cost of the latest trial.
func (t *Tally) costTo(side string, trial int) Cost {
	cost := Cost{Ending: t.latest, Trial: trial}
	if t.latest.Winner == Draw {
		cost.defeat = 1
	} else if t.latest.Winner != side {
		cost.defeat = 2
	}
	return cost
}

// add counts the trial that has just ended.
func (t *Tally) add(trial int) {
	outcome, _ := t.fight.Outcome()
	t.latest, t.fallen, t.dead = Ending{outcome.Winner, outcome.Rounds}, 0, 0
	t.addGroup(Group{t.latest, 1, trial})
	t.Counts.AddAll(&t.counted)
	if outcome.Reason == rules.RoundLimit {
		t.Stalemates++
	}
	for i := range t.Sides {
		t.Sides[i].latest = t.costTo(t.Sides[i].Name, trial)
	}
	for i := range t.Combatants {
		c := &t.Combatants[i]
		t.count(c, &t.Sides[c.Side].latest)
	}
	t.addNewcomers(trial)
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

// count adds how c has ended the trial to its own tally and to its side's cost.
func (t *Tally) count(c *Combatant, cost *Cost) {
	if c.Dead != nil {
		t.dead += min(c.Dead.count(), 1)
	}
	if c.fallen() {
		c.Fell++
		cost.fallen++
		t.fallen++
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
	t.Counts.AddAll(&o.Counts)
	for _, g := range o.endings {
		t.addGroup(*g)
	}
	for i, theirs := range o.Sides {
		if theirs.Worst.worseThan(&t.Sides[i].Worst) {
			t.Sides[i].Worst = theirs.Worst
		}
	}
	for i := range o.Combatants {
		t.Combatants[i].merge(&o.Combatants[i])
	}
	t.joined.merge(&o.joined)
}

// merge adds a tally of the same name. A newcomer's may be of another track.
func (c *Combatant) merge(o *Combatant) {
	c.Fell += o.Fell
	c.Left += o.Left
	c.Wounds, c.Consequences = mergeMarks(c.Wounds, o.Wounds), mergeMarks(c.Consequences, o.Consequences)
	slices.SortFunc(c.Wounds, func(a, b Mark) int { return cmp.Or(a.weight-b.weight, cmp.Compare(a.Name, b.Name)) })
	c.findDead()
}

func mergeMarks(marks, more []Mark) []Mark {
	for _, m := range more {
		if i := slices.IndexFunc(marks, func(have Mark) bool { return have.Name == m.Name }); i >= 0 {
			marks[i].Trials += m.Trials
			marks[i].weight = max(marks[i].weight, m.weight)
		} else {
			marks = append(marks, m)
		}
	}
	return marks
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
	joined       map[string]Flips // the falls of newcomers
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
	d := &Difference{first: first, other: other, Wins: map[string]Flips{}, joined: map[string]Flips{}}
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
	d.Rounds.Add(other.Rounds-first.Rounds, 1)
	d.Fallen.Add(d.other.fallen-d.first.fallen, 1)
	d.Dead.Add(d.other.dead-d.first.dead, 1)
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
	d.addNewcomers()
}

func (d *Difference) merge(o *Difference) {
	d.Rounds.Merge(o.Rounds)
	d.Fallen.Merge(o.Fallen)
	d.Dead.Merge(o.Dead)
	for side, more := range o.Wins {
		d.Wins[side] = d.Wins[side].plus(more)
	}
	for name, more := range o.joined {
		d.joined[name] = d.joined[name].plus(more)
	}
	for i, theirs := range o.Falls {
		d.Falls[i].Flips = d.Falls[i].plus(theirs.Flips)
	}
}
