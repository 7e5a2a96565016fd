package rules

import "github.com/frayrpg/fray/internal/names"

// Tactics says how freely those whom nobody plays spend fate points.
type Tactics uint8

// The built-in tactics.
const (
	// TacticsPlain never invokes.
	TacticsPlain Tactics = iota
	// TacticsBold takes +2 from the first aspect that it can pay for and has not
	// used on this roll, whenever that turns the roll into a win or a success.
	TacticsBold
)

var tactics = names.Words[Tactics]{Kind: "tactics", List: []string{"plain", "bold"}}

// String returns "plain" or "bold".
func (t Tactics) String() string { return tactics.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t Tactics) MarshalText() ([]byte, error) { return tactics.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Tactics) UnmarshalText(text []byte) error { return tactics.Unmarshal(t, text) }
