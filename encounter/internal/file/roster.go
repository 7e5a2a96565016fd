package file

import (
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A roster keeps the names and sides that have been read.
type roster struct {
	size   int
	places map[string]document.Place // by name
	sides  []*side
	byFold map[string]*side
}

type side struct {
	name    string
	first   *document.Node // nil if it is named after a combatant
	entries int
}

// enter records a name, unless it is taken.
func (r *roster) enter(name string, at document.Place) bool {
	if first, taken := r.places[plan.Composed(name)]; taken {
		if first == at {
			at.Errorf(`%q is brought in twice; give each a "name" of its own, or use "count"`, name)
		} else {
			at.Errorf("the name %q is taken; the first is on %s", name, first.SeenFrom(at))
		}
		return false
	}
	if r.places == nil {
		r.places = map[string]document.Place{}
	}
	r.places[plan.Composed(name)] = at
	return true
}

// side returns an entry's side as it was first spelled. An entry that gives
// none is a side of its own, with all its count.
func (r *roster) side(given *document.Node, entryName string) string {
	name, ok := given.Name()
	if !ok {
		name = entryName
	}
	key := plan.SideKey(name)
	s := r.byFold[key]
	if s == nil {
		if r.byFold == nil {
			r.byFold = map[string]*side{}
		}
		s = &side{name: name, first: given}
		r.byFold[key], r.sides = s, append(r.sides, s)
	} else if !ok && s.first != nil {
		s.first.Warnf("%s has no side, and joins this one because of its name", entryName)
	}
	s.entries++
	return s.name
}

// review looks over a complete roster.
func (r *roster) review(at document.Place, fight *rules.Fight) {
	if r.size == 0 {
		at.Errorf("an encounter needs at least one combatant")
		return
	}
	if !HasTwoSides(fight) {
		at.Warnf(NobodyToFight)
	}
	r.reviewSides()
}

// NobodyToFight is the warning of a fight that lacks two sides.
const NobodyToFight = "there is nobody to fight: a fight needs someone standing on each of two sides"

// HasTwoSides reports whether someone stands on each of two sides.
func HasTwoSides(fight *rules.Fight) bool {
	standing := map[string]bool{}
	for _, c := range fight.Combatants() {
		if c.Standing() {
			standing[c.Side()] = true
		}
	}
	return len(standing) >= 2
}

// reviewSides warns of a third side that looks like a slip for another.
func (r *roster) reviewSides() {
	const mostSides = 100 // beyond which it is a free-for-all
	if len(r.sides) < 3 || len(r.sides) > mostSides {
		return
	}
	for i, s := range r.sides {
		var others []string
		for j, other := range r.sides {
			if (j < i || other.entries > 1) && !inSeries(s.name, other.name) {
				others = append(others, other.name)
			}
		}
		if likely, ok := names.Nearest(s.name, others); ok && s.first != nil && s.entries == 1 {
			s.first.Warnf("%q is a side of its own; did you mean %q?", s.name, likely)
		}
	}
}

// inSeries reports whether two names differ in their last letter at most, as
// "team A" and "team B" do.
func inSeries(a, b string) bool {
	x, y := []rune(a), []rune(b)
	return len(x) == len(y) && len(x) > 0 && string(x[:len(x)-1]) == string(y[:len(y)-1])
}

// sideOf returns an entry's side, as the fight that it joins spells it.
func (r *Reader) sideOf(given *document.Node, entryName string) string {
	side := r.roster.side(given, entryName)
	if r.joining == nil {
		return side
	}
	spelled := side
	for _, known := range r.joining.Fight.Sides() {
		if known == side {
			return side
		}
		if plan.SideKey(known) == plan.SideKey(side) {
			spelled = known
		}
	}
	return spelled
}
