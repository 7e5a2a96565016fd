package rules

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/frayrpg/fray/track"
)

// A State is one combatant's state as its rule system reads and writes it, inside a
// command. Unlike the methods of a [Combatant], which are for house rules and the GM,
// these check nothing, and report only where they say so.
type State struct{ c *Combatant }

// StateOf returns the state of a combatant, or of an [Engine.Scene].
func StateOf(c *Combatant) State { return State{c} }

// Role returns the system's side of the combatant, from [Engine.Join].
func (s State) Role() Role { return s.c.role }

// A Counter numbers one of the small numbers that a system keeps with each
// combatant and with the fight, such as the dodges made in this round. It is
// below [MaxCounters]. Each starts at 0, and holds an int32.
type Counter uint8

// MaxCounters is how many counters each combatant has.
const MaxCounters = 12

// Count returns a counter.
func (s State) Count(k Counter) int { return int(s.c.state.counters[k]) }

// SetCount sets a counter.
func (s State) SetCount(k Counter, n int) {
	if s.Count(k) != n {
		s.c.edit().counters[k] = int32(n)
	}
}

// Touch comes before a change to something of c's that the system keeps
// outside the engine, so that undo notices it. Fate's declarations are such a thing; a
// counter says whether one is in force, and so a failed command takes it back.
func (e internals) Touch(c *Combatant) { c.edit() }

// state is all that can change about a combatant. A new field that == can compare goes
// in flat, and needs a place only in save.go and save_restore.go. A list also needs a line
// in each function below. A test fails if any of these misses a field.
type state struct {
	flat
	effects    []activeEffect // sorted
	vars       []variable
	aspects    []Aspect
	situations []Part
	resources  []Part
}

// flat is the part of a state that assignment copies.
type flat struct {
	wounds      track.Wounds
	held        track.Wounds // as they were when the action under way began
	stress      track.Stress
	counters    [MaxCounters]int32
	side        int32
	weapon      int32
	weaponOwner int32 // 1 more than the index of the weapon's owner, if that is another
	fatePoints  int32
	drawn       int32 // 1 more than the index of the foe that the dice have picked in this command
	x, y        int32 // its place, on a field
	status      Status
	acting      bool
}

func (s *state) copyFrom(o *state) {
	s.flat = o.flat
	refill(&s.effects, o.effects)
	refill(&s.vars, o.vars)
	refill(&s.aspects, o.aspects)
	refill(&s.situations, o.situations)
	refill(&s.resources, o.resources)
}

func refill[T any](to *[]T, from []T) {
	if len(*to)+len(from) > 0 {
		*to = append((*to)[:0], from...)
	}
}

// A stateKey is a state in a form that == compares, without what cannot matter.
type stateKey struct {
	flat  flat
	lists string
}

func (f flat) canonical() flat {
	if !f.acting {
		f.held = flat{}.held
	}
	return f
}

func (s *state) equal(o *state) bool { return s.flat == o.flat && s.sameLists(o) }

func (s *state) sameLists(o *state) bool {
	return slices.Equal(s.effects, o.effects) && slices.Equal(s.vars, o.vars) &&
		slices.Equal(s.aspects, o.aspects) && slices.Equal(s.situations, o.situations) && slices.Equal(s.resources, o.resources)
}

// appendLists writes each entry after a letter that says which list it is of.
func (s *state) appendLists(b []byte) []byte {
	for i := range s.effects {
		x := &s.effects[i]
		b = appendText(append(b, 'e', byte(x.Until), bit(x.started)), x.Name, x.Skill, x.Weapon, x.Foe)
		b = appendNumber(b, x.Amount, int(x.On), x.Rounds)
	}
	for _, v := range s.vars {
		b = appendText(append(b, 'v', byte(v.value.kind)), v.name, v.value.text)
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v.value.number))
	}
	b = s.appendAspects(b)
	for _, p := range s.situations {
		b = appendNumber(appendText(append(b, 's'), p.Name), p.Amount)
	}
	for _, p := range s.resources {
		b = appendNumber(appendText(append(b, 'r'), p.Name), p.Amount)
	}
	return append(b, 0)
}

func (s *state) appendAspects(b []byte) []byte {
	for _, a := range s.aspects {
		b = appendText(append(b, 'a', bit(a.Placed), bit(a.Free), bit(a.Lasting)), a.Name, a.By)
	}
	return b
}

func appendText(b []byte, texts ...string) []byte {
	for _, text := range texts {
		b = append(appendNumber(b, len(text)), text...)
	}
	return b
}

func appendNumber(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.AppendVarint(b, int64(n))
	}
	return b
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
