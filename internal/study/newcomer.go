package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// newcomers tallies those whom rules bring in. They differ from trial to trial, so they
// are kept by name until [listNewcomers] puts them among the tally's Combatants.
type newcomers struct {
	byName map[string]*newcomer
	worst  map[string]Cost // of the sides that they found, in the trials that have them
	fell   map[string]bool // in the latest trial
}

// A newcomer is all those of one name.
type newcomer struct {
	Combatant
	trial, index int    // where it first came up
	side         string // at the end of that trial
}

func (n *newcomer) compare(o *newcomer) int { return cmp.Or(n.trial-o.trial, n.index-o.index) }

// addNewcomers counts those of the trial that has just ended.
func (t *Tally) addNewcomers(trial int) {
	clear(t.joined.fell)
	joined := rules.EngineOf(t.fight).All()[len(t.Combatants):]
	if len(joined) == 0 {
		return
	}
	founded := map[string]*Cost{}
	for _, who := range joined {
		n := &newcomer{newCombatant(who), trial, who.Index(), who.Side()}
		cost := founded[n.side]
		if i := t.sideNamed(n.side); i >= 0 {
			cost = &t.Sides[i].latest
		} else if cost == nil {
			cost = new(t.costTo(n.side, trial))
			founded[n.side] = cost
		}
		t.count(&n.Combatant, cost)
		t.joined.fell[n.Name] = n.fallen()
		t.joined.add(n)
	}
	for side, cost := range founded {
		t.joined.addCost(side, *cost)
	}
}

func (all *newcomers) add(n *newcomer) {
	if known := all.byName[n.Name]; known != nil {
		if known.compare(n) < 0 {
			n, known = known, n
		}
		n.merge(&known.Combatant)
	}
	all.byName[n.Name] = n
}

func (all *newcomers) addCost(side string, cost Cost) {
	if cost.worseThan(new(all.worst[side])) {
		all.worst[side] = cost
	}
}

func (all *newcomers) merge(o *newcomers) {
	for _, n := range o.byName {
		all.add(n)
	}
	for side, cost := range o.worst {
		all.addCost(side, cost)
	}
}

// check refuses a tally that would grow with every trial.
func (all *newcomers) check() error {
	if len(all.byName) > rules.MaxCombatants {
		return fmt.Errorf("those who join have had over %d different names, and each is tallied; "+
			`number them from 1 in each fight, as in "Wolf 1"`, rules.MaxCombatants)
	}
	return nil
}

// listNewcomers puts everyone who joined any version after each version's own
// combatants, in the order in which they first came up. No trial may follow.
func (r *Results) listNewcomers() {
	var everyone []*newcomer
	listed := map[string]bool{}
	for _, t := range r.Tallies {
		for _, n := range slices.SortedFunc(maps.Values(t.joined.byName), (*newcomer).compare) {
			if !listed[n.Name] {
				listed[n.Name], everyone = true, append(everyone, n)
			}
		}
	}
	for _, d := range r.Differences {
		for _, n := range everyone {
			if !d.first.startsWith(n.Name) && !d.other.startsWith(n.Name) {
				d.Falls = append(d.Falls, Fall{Name: n.Name, Flips: d.joined[n.Name]})
			}
		}
	}
	for _, t := range r.Tallies {
		var more []Combatant
		for _, n := range everyone {
			if t.startsWith(n.Name) {
				continue
			}
			own := cmp.Or(t.joined.byName[n.Name], &newcomer{Combatant: n.absent(), side: n.side})
			own.Side = t.listSide(own.side)
			more = append(more, own.Combatant)
		}
		t.Combatants = append(t.Combatants, more...)
	}
}

func (t *Tally) startsWith(name string) bool {
	return slices.ContainsFunc(t.Combatants, func(c Combatant) bool { return c.Name == name })
}

// absent returns c as it is tallied in a version that it never joins.
func (c *Combatant) absent() Combatant {
	unmarked := func(marks []Mark) (all []Mark) {
		for _, m := range marks {
			all = append(all, Mark{Name: m.Name})
		}
		return all
	}
	return Combatant{Name: c.Name, Wounds: unmarked(c.Wounds), Consequences: unmarked(c.Consequences)}
}

// listSide returns the place of a side, which it adds if newcomers founded it.
func (t *Tally) listSide(name string) int {
	if i := t.sideNamed(name); i >= 0 {
		return i
	}
	worst, ok := t.joined.worst[name]
	if !ok { // it is another version's, so one trial is as bad for it as the next
		typical := t.Typical(name)
		worst = Cost{Ending: typical.Ending, Trial: typical.First}
	}
	t.Sides = append(t.Sides, Side{Name: name, Worst: worst})
	return len(t.Sides) - 1
}

// addNewcomers counts the falls of those who joined either version in the latest trial.
func (d *Difference) addNewcomers() {
	first, other := d.first.joined.fell, d.other.joined.fell
	for name, fell := range first {
		if fell && !other[name] {
			d.joined[name] = d.joined[name].plus(Flips{Lost: 1})
		}
	}
	for name, fell := range other {
		if fell && !first[name] {
			d.joined[name] = d.joined[name].plus(Flips{Gained: 1})
		}
	}
}
