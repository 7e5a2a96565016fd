package rules

import (
	"maps"
	"slices"
)

// roster keeps who is standing, as sorted places in the encounter's order, so
// that no command has to look through everyone to find a foe or a winner.
type roster struct {
	standing      []int32
	sides         []side // never shrinks
	sideByName    map[string]int32
	standingSides int
}

type side struct {
	name     string
	standing []int32
}

func (r *roster) clone() roster {
	c := roster{slices.Clone(r.standing), slices.Clone(r.sides), maps.Clone(r.sideByName), r.standingSides}
	for i := range c.sides {
		c.sides[i].standing = slices.Clone(c.sides[i].standing)
	}
	return c
}

// side returns the number of the side with this name, adding it if it is new.
func (r *roster) side(name string) int32 {
	id, ok := r.sideByName[name]
	if !ok {
		if r.sideByName == nil {
			r.sideByName = map[string]int32{}
		}
		id = int32(len(r.sides))
		r.sideByName[name] = id
		r.sides = append(r.sides, side{name: name})
	}
	return id
}

func rank(sorted []int32, who int32) int {
	i, _ := slices.BinarySearch(sorted, who)
	return i
}

// setStanding sets c's status and side, and keeps the roster in step. It is for the
// caller to journal c.
func (f *Fight) setStanding(c *Combatant, status Status, sideID int32) {
	s, r, who := &c.state, &f.roster, int32(c.index)
	if s.status == status && s.side == sideID {
		return
	}
	if s.status == Standing {
		old := &r.sides[s.side]
		r.standing, old.standing = without(r.standing, who), without(old.standing, who)
		if len(old.standing) == 0 {
			r.standingSides--
		}
	}
	s.status, s.side = status, sideID
	if status == Standing {
		joined := &r.sides[sideID]
		if len(joined.standing) == 0 {
			r.standingSides++
		}
		r.standing, joined.standing = with(r.standing, who), with(joined.standing, who)
	}
	f.index.update(c)
}

func with(sorted []int32, who int32) []int32 { return slices.Insert(sorted, rank(sorted, who), who) }

func without(sorted []int32, who int32) []int32 {
	i := rank(sorted, who)
	return append(sorted[:i], sorted[i+1:]...)
}

// Foes returns those who stand on other sides, in the encounter's order.
func (c *Combatant) Foes() []*Combatant {
	return c.fight.standingWhere(func(o *Combatant) bool { return o.state.side != c.state.side })
}

// Allies returns the others who stand on c's side, in the encounter's order.
func (c *Combatant) Allies() []*Combatant {
	return c.fight.standingWhere(c.isAlly)
}

func (c *Combatant) isAlly(o *Combatant) bool { return o != c && o.state.side == c.state.side }

// CountFoes returns the length of [Combatant.Foes].
func (e internals) CountFoes(c *Combatant) int {
	return len(e.roster.standing) - len(e.roster.sides[c.state.side].standing)
}

// CountAllies returns the length of [Combatant.Allies].
func (e internals) CountAllies(c *Combatant) int {
	return len(e.roster.sides[c.state.side].standing) - int(bit(c.Standing()))
}

func (f *Fight) standingWhere(wanted func(*Combatant) bool) (found []*Combatant) {
	for _, i := range f.roster.standing {
		if c := f.combatants[i]; wanted(c) {
			found = append(found, c)
		}
	}
	return found
}

// Sides returns every side that has a member, in the encounter's order.
func (f *Fight) Sides() (sides []string) {
	seen := make([]bool, len(f.roster.sides))
	for _, c := range f.combatants {
		if !seen[c.state.side] {
			seen[c.state.side] = true
			sides = append(sides, c.Side())
		}
	}
	return sides
}
