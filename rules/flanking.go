package rules

import (
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// Flanking says who decides, on a field, that a combatant is flanked or surrounded.
type Flanking uint8

// The ways to decide.
const (
	// FlankingAuto puts one who is within the melee reach of two standing foes in the
	// situation "flanked", and of more in "surrounded", if the fight has that situation.
	FlankingAuto Flanking = iota
	FlankingGM            // only the GM and house rules do
)

var flankings = names.Words[Flanking]{Kind: "rule for flanking", List: []string{"auto", "gm"}}

// String returns "auto" or "gm".
func (k Flanking) String() string { return flankings.String(k) }

// MarshalText implements [encoding.TextMarshaler].
func (k Flanking) MarshalText() ([]byte, error) { return flankings.Marshal(k) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Flanking) UnmarshalText(text []byte) error { return flankings.Unmarshal(k, text) }

// flanks holds the situations that the field decides. One that the fight lacks has no name.
type flanks struct{ flanked, surrounded Part }

func flanksOf(k Flanking, situations []Part) (found flanks) {
	if i := findPart(situations, "flanked"); i >= 0 && k == FlankingAuto {
		found.flanked = situations[i]
	}
	if i := findPart(situations, "surrounded"); i >= 0 && k == FlankingAuto {
		found.surrounded = situations[i]
	}
	return found
}

// situationsNow returns c's situations, with the one that the foes around it add. The slice is
// good until the next call.
func (c *Combatant) situationsNow() []Part {
	if !c.fight.field {
		return c.state.situations
	}
	return c.withFlanking(c.state.situations)
}

func (c *Combatant) withFlanking(set []Part) []Part {
	f := c.fight
	if f.flanks.flanked.Name == "" && f.flanks.surrounded.Name == "" || c.index < 0 || !c.Standing() || c.isOutOfMelee() {
		return set
	}
	foes := c.countFlankers(3)
	added := f.flanks.flanked
	if foes > 2 && f.flanks.surrounded.Name != "" {
		added = f.flanks.surrounded
	}
	if foes < 2 || added.Name == "" || slices.Contains(set, added) || slices.Contains(set, f.flanks.surrounded) {
		return set
	}
	f.flanked = append(f.flanked[:0], set...)
	f.flanked = append(slices.DeleteFunc(f.flanked, func(p Part) bool { return p == f.flanks.flanked }), added)
	return f.flanked
}

func (c *Combatant) isOutOfMelee() bool {
	return c.fight.outOfMelee != "" && c.state.findMark(c.fight.outOfMelee) >= 0
}
