package lua

import (
	"maps"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

// A House is the house rules of one or more scripts, for all three systems. It
// never changes, and any number of fights on any goroutines may share it. A nil
// *House adds nothing.
type House struct {
	fate     fate.House
	majestic majestic.House
	mass     mass.House
	entries  []Entry
	doubts   []doubt
}

// An Entry is one thing that a script registered.
type Entry struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Kind is the function of the rules global that was called, such as "power".
	Kind  string `json:"kind"`
	Name  string `json:"name,omitempty"`
	Event string `json:"event,omitempty"` // what an entry of kind "on" listens for
	// Systems are those in which it counts.
	Systems []string `json:"systems"`
}

// Entries lists what the scripts registered, in order.
func (h *House) Entries() []Entry {
	if h == nil {
		return nil
	}
	entries := slices.Clone(h.entries)
	for i := range entries {
		entries[i].Systems = slices.Clone(entries[i].Systems)
	}
	return entries
}

// Fate returns the rules for a Fate fight. They come after any that are given,
// which are left unchanged.
func (h *House) Fate(before ...fate.House) (sum fate.House) {
	if h != nil {
		before = append(slices.Clip(before), h.fate)
	}
	for _, part := range before {
		sum.Rules = append(sum.Rules, part.Rules...)
		sum.Powers = append(sum.Powers, part.Powers...)
		sum.Tactics = append(sum.Tactics, part.Tactics...)
		sum.Weapons = append(sum.Weapons, part.Weapons...)
		sum.Armors = append(sum.Armors, part.Armors...)
		sum.Situations = overlay(sum.Situations, part.Situations)
		sum.Tracks = overlay(sum.Tracks, part.Tracks)
	}
	return sum
}

// Majestic is [House.Fate] for a Majestic fight.
func (h *House) Majestic(before ...majestic.House) (sum majestic.House) {
	if h != nil {
		before = append(slices.Clip(before), h.majestic)
	}
	for _, part := range before {
		sum = majestic.House{
			Rules: append(sum.Rules, part.Rules...), Powers: append(sum.Powers, part.Powers...),
			Maneuvers: append(sum.Maneuvers, part.Maneuvers...), Tactics: append(sum.Tactics, part.Tactics...),
			Weapons: append(sum.Weapons, part.Weapons...), Armors: append(sum.Armors, part.Armors...),
			Shields:    append(sum.Shields, part.Shields...),
			Situations: overlay(sum.Situations, part.Situations), Tracks: overlay(sum.Tracks, part.Tracks),
		}
	}
	return sum
}

// Mass is [House.Fate] for a battle.
func (h *House) Mass(before ...mass.House) (sum mass.House) {
	if h != nil {
		before = append(slices.Clip(before), h.mass)
	}
	var shared []fate.House
	for _, part := range before {
		shared = append(shared, part.Fate())
		sum.Tactics = append(sum.Tactics, part.Tactics...)
		if part.Morale != nil {
			sum.Morale = slices.Clone(part.Morale)
		}
	}
	all := (*House)(nil).Fate(shared...)
	sum.Rules, sum.Powers, sum.Situations = all.Rules, all.Powers, all.Situations
	sum.Weapons, sum.Armors, sum.Tracks = all.Weapons, all.Armors, all.Tracks
	return sum
}

// Join returns the rules of all these houses, in order.
func Join(houses ...*House) *House {
	sum := new(House)
	for _, h := range houses {
		if h != nil {
			sum = &House{
				h.Fate(sum.fate), h.Majestic(sum.majestic), h.Mass(sum.mass),
				append(sum.entries, h.Entries()...), append(sum.doubts, h.doubts...),
			}
		}
	}
	return sum
}

// overlay adds top to base, in place of the entries whose names are the same
// in any case.
func overlay[V any](base, top map[string]V) map[string]V {
	if len(base) == 0 {
		return maps.Clone(top)
	}
	replaced := make(map[string]bool, len(top))
	for name := range top {
		replaced[names.Fold(name)] = true
	}
	maps.DeleteFunc(base, func(name string, _ V) bool { return replaced[names.Fold(name)] })
	maps.Copy(base, top)
	return base
}

// fill puts h's rules before those of the system's house that into points to.
func (h *House) fill(into any) {
	var none *House
	switch into := into.(type) {
	case *fate.House:
		*into = none.Fate(h.Fate(), *into)
	case *majestic.House:
		*into = none.Majestic(h.Majestic(), *into)
	case *mass.House:
		*into = none.Mass(h.Mass(), *into)
	}
}
