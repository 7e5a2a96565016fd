package majestic

import (
	"cmp"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Options are the choices that the rules leave to the table. The zero value is
// the default of each.
type Options struct {
	Initiative     InitiativeRule
	Penalties      Penalties
	Maneuvers      ManeuverSystem
	DefenderMargin DefenderMargin // under [ManeuversBanked]
	MaxRounds      int            // after which the fight is a draw; 0 is rules.DefaultMaxRounds
	// Flanking counts only if the house has the situation "flanked" or "surrounded".
	Flanking rules.Flanking
	House    House
}

func (o *Options) check() error {
	return cmp.Or(initiativeRules.Check(o.Initiative), penalties.Check(o.Penalties),
		maneuverSystems.Check(o.Maneuvers), defenderMargins.Check(o.DefenderMargin), o.House.check())
}

// An InitiativeRule says how the order of turns is found.
type InitiativeRule uint8

// The kinds of initiative.
const (
	InitiativeStatic    InitiativeRule = iota // by Initiative
	InitiativeRolled                          // by 4dF + Initiative, once
	InitiativeEachRound                       // likewise, anew in each round
)

var initiativeRules = names.Words[InitiativeRule]{Kind: "initiative", List: []string{"static", "rolled", "each-round"}}

// String returns the option's word.
func (o InitiativeRule) String() string { return initiativeRules.String(o) }

// MarshalText implements [encoding.TextMarshaler].
func (o InitiativeRule) MarshalText() ([]byte, error) { return initiativeRules.Marshal(o) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (o *InitiativeRule) UnmarshalText(text []byte) error { return initiativeRules.Unmarshal(o, text) }

// Penalties says how the penalties of several wounds combine.
type Penalties uint8

// The ways to count wounds.
const (
	PenaltiesWorst      Penalties = iota // only the heaviest counts
	PenaltiesCumulative                  // every box counts
)

var penalties = names.Words[Penalties]{Kind: "rule for penalties", List: []string{"worst", "cumulative"}}

// String returns the option's word.
func (p Penalties) String() string { return penalties.String(p) }

// MarshalText implements [encoding.TextMarshaler].
func (p Penalties) MarshalText() ([]byte, error) { return penalties.Marshal(p) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Penalties) UnmarshalText(text []byte) error { return penalties.Unmarshal(p, text) }

// ManeuverSystem says how maneuvers are earned.
type ManeuverSystem uint8

// The maneuver systems.
const (
	ManeuversDegrees ManeuverSystem = iota // by the better level of success
	ManeuversBanked                        // by spending advantage
	ManeuversNone
)

var maneuverSystems = names.Words[ManeuverSystem]{Kind: "maneuver system", List: []string{"degrees", "banked", "none"}}

// String returns the option's word.
func (m ManeuverSystem) String() string { return maneuverSystems.String(m) }

// MarshalText implements [encoding.TextMarshaler].
func (m ManeuverSystem) MarshalText() ([]byte, error) { return maneuverSystems.Marshal(m) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *ManeuverSystem) UnmarshalText(text []byte) error { return maneuverSystems.Unmarshal(m, text) }

// DefenderMargin says what the margin of a defender who wins does to the advantage.
type DefenderMargin uint8

// The treatments of a defender's margin.
const (
	MarginSwing  DefenderMargin = iota // moves it the defender's way
	MarginErode                        // does so only down to zero
	MarginIgnore                       // does nothing
)

var defenderMargins = names.Words[DefenderMargin]{Kind: "rule for the defender's margin", List: []string{"swing", "erode", "ignore"}}

// String returns the option's word.
func (d DefenderMargin) String() string { return defenderMargins.String(d) }

// MarshalText implements [encoding.TextMarshaler].
func (d DefenderMargin) MarshalText() ([]byte, error) { return defenderMargins.Marshal(d) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *DefenderMargin) UnmarshalText(text []byte) error { return defenderMargins.Unmarshal(d, text) }
