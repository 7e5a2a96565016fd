package rules

import (
	"encoding/json"

	"github.com/frayrpg/fray/internal/names"
)

// Kind says what a roll is for.
type Kind uint8

// The kinds of roll. Every system makes them, unless one is named.
const (
	// Test is a roll against a difficulty that is of no other kind: first aid, a
	// sprint, a power's own test, or one that the GM calls for.
	Test Kind = iota
	// Attack is the attacker's roll. In a Fate exchange, both rolls are.
	Attack
	// Defense is the target's roll, even one that can win a clash in mass combat.
	Defense
	// Damage is rolled after a hit in Majestic. Elsewhere damage is not rolled:
	// see [Rule.Damage].
	Damage
	// Threshold is the target's roll against damage in Majestic.
	Threshold
	// Initiative is rolled in Majestic, unless the order is static.
	Initiative
	// Morale is a unit's Morale test in mass combat. Morale that meets a mental
	// power is a Defense.
	Morale
	// Maneuver is a test that would place an aspect in Fate, the action of that
	// name in mass combat, and either side's roll when one resists in Majestic.
	Maneuver
)

var kinds = names.Words[Kind]{Kind: "kind of roll", List: []string{
	"test", "attack", "defense", "damage", "threshold", "initiative", "morale", "maneuver",
}}

// String returns the kind in lower case, such as "attack".
func (k Kind) String() string { return kinds.String(k) }

// MarshalText implements [encoding.TextMarshaler].
func (k Kind) MarshalText() ([]byte, error) { return kinds.Marshal(k) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Kind) UnmarshalText(text []byte) error { return kinds.Unmarshal(k, text) }

// Kinds is a set of kinds of roll. The zero value holds them all.
type Kinds uint16 // a set bit leaves its kind out

// Only returns the set of just these kinds. Only() is the empty set.
func Only(these ...Kind) Kinds {
	s := ^Kinds(0)
	for _, k := range these {
		s &^= 1 << k
	}
	return s
}

// Has reports whether k is in the set.
func (s Kinds) Has(k Kind) bool { return s&(1<<k) == 0 }

// List returns the kinds in the set.
func (s Kinds) List() []Kind {
	list := []Kind{}
	for k := range Kind(len(kinds.List)) {
		if s.Has(k) {
			list = append(list, k)
		}
	}
	return list
}

// MarshalJSON writes a list of kinds, or null for the zero value.
func (s Kinds) MarshalJSON() ([]byte, error) {
	if s == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(s.List())
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Kinds) UnmarshalJSON(data []byte) error {
	var list []Kind
	err := json.Unmarshal(data, &list)
	if err == nil && list != nil {
		*s = Only(list...)
	}
	return err
}
