package mass

import (
	"strconv"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Trait is one of a unit's three ratings.
type Trait uint8

// The traits, in the order in which the tactics give them up on a tie.
const (
	Force Trait = iota
	Combat
	Morale

	traitCount = 3
)

var traits = names.Words[Trait]{Kind: "trait", List: []string{"force", "combat", "morale"}}

// String returns the trait in lower case.
func (t Trait) String() string { return traits.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t Trait) MarshalText() ([]byte, error) { return traits.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Trait) UnmarshalText(text []byte) error { return traits.Unmarshal(t, text) }

// title returns the trait as a roll or a sentence spells it.
func (t Trait) title() string { return [...]string{"Force", "Combat", "Morale"}[t] }

// floor returns the rating at which consequences stop lowering t.
func (t Trait) floor() int {
	if t == Force {
		return 0
	}
	return int(fate.Abysmal)
}

// Word returns a rating in t as people say it: a number for Force, and else a
// word of Fate 2's ladder.
func (t Trait) Word(rating int) string { return t.wordOn(rules.Ladder{}, rating) }

func (t Trait) wordOn(l rules.Ladder, rating int) string {
	if t == Force {
		return strconv.Itoa(rating)
	}
	return l.Word(rating)
}
