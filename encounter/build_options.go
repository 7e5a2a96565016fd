package encounter

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// tableRules are an encounter's options. All those of its system are set, so
// that a save does not depend on a default, and the rest are nil.
type tableRules struct {
	Ties *fate.Ties `json:"ties,omitempty"`

	Initiative     *majestic.InitiativeRule `json:"initiative,omitempty"`
	Penalties      *majestic.Penalties      `json:"penalties,omitempty"`
	Maneuvers      *majestic.ManeuverSystem `json:"maneuvers,omitempty"`
	DefenderMargin *majestic.DefenderMargin `json:"defender_margin,omitempty"`

	Morale     *mass.MoraleRule `json:"morale,omitempty"`
	BreakAfter *int             `json:"break_after,omitempty"` // 0 is off

	Tactics   *rules.Tactics `json:"tactics,omitempty"`
	MaxRounds int            `json:"max_rounds"`
}

func readMaxRounds(f document.Fields) int {
	return cmp.Or(positive(f.Get("max_rounds")), rules.DefaultMaxRounds)
}

func orDefault[T any](option *T) (value T) {
	if option != nil {
		value = *option
	}
	return value
}

// checkFor refuses an option that the system would pass over.
func (o tableRules) checkFor(system ruleSystem) error {
	own := system.options(nil)
	for _, option := range []struct {
		name  string
		stray bool
	}{
		{"ties", o.Ties != nil && own.Ties == nil},
		{"initiative", o.Initiative != nil && own.Initiative == nil},
		{"penalties", o.Penalties != nil && own.Penalties == nil},
		{"maneuvers", o.Maneuvers != nil && own.Maneuvers == nil},
		{"defender_margin", o.DefenderMargin != nil && own.DefenderMargin == nil},
		{"morale", o.Morale != nil && own.Morale == nil},
		{"break_after", o.BreakAfter != nil && own.BreakAfter == nil},
		{"tactics", o.Tactics != nil && own.Tactics == nil},
	} {
		if option.stray {
			return fmt.Errorf("a %s fight has no option %q", system.name, option.name)
		}
	}
	return nil
}
