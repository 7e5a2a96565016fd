package majestic

import "github.com/frayrpg/fray/rules"

// Events returns a zero value of each kind of event in a Majestic fight, for
// [rules.UnmarshalEvent]. Conditions are reported as [rules.EffectChanged].
func Events() []rules.Event {
	return append(rules.Events(), Ordered{}, Acted{}, Earned{}, Maneuvered{}, Resisted{}, AdvantageShifted{}, Resumed{})
}

// Ordered reports the order of turns: each name with its initiative. It leaves out of account
// who has delayed, or has had its turn already.
type Ordered struct {
	Type  rules.Tag[Ordered] `json:"type"`
	Order []rules.Part       `json:"order"`
	Ties  []Tie              `json:"ties,omitempty"` // what decided between equal numbers
	// Withheld means that the numbers and the ties are left out for a player, as someone is hidden.
	Withheld bool `json:"withheld,omitempty"`
}

// EventType returns "order".
func (Ordered) EventType() string { return "order" }

// A Tie is a run of combatants with the same initiative, whom one tie-break has put in order.
type Tie struct {
	Who []string `json:"who"` // two or more, in the order of turns
	By  string   `json:"by"`  // "dexterity", or "encounter" for the encounter's order
}

// The tie-breaks: the higher Dexterity goes first, or else the earlier in the encounter's order.
const (
	TieByDexterity = "dexterity"
	TieByEncounter = "encounter"
)

// Resumed reports that a delayed turn goes on. Its [rules.TurnStarted] came before the delay.
type Resumed struct {
	Type rules.Tag[Resumed] `json:"type"`
	Who  string             `json:"who"`
}

// EventType returns "resume".
func (Resumed) EventType() string { return "resume" }

// Acted reports an action, before what comes of it.
type Acted struct {
	Type   rules.Tag[Acted] `json:"type"`
	Who    string           `json:"who"`
	Action Action           `json:"action"`
}

// EventType returns "act".
func (Acted) EventType() string { return "act" }

// Earned reports the maneuvers that the better level earns, under [ManeuversDegrees].
type Earned struct {
	Type      rules.Tag[Earned] `json:"type"`
	Who       string            `json:"who"`
	Foe       string            `json:"foe"`
	Attack    Level             `json:"attack"`
	Defense   Level             `json:"defense"`
	Maneuvers int               `json:"maneuvers"`
}

// EventType returns "earn".
func (Earned) EventType() string { return "earn" }

// Maneuvered reports that a maneuver is taken, before what comes of it.
type Maneuvered struct {
	Type     rules.Tag[Maneuvered] `json:"type"`
	Who      string                `json:"who"`
	Foe      string                `json:"foe"`
	Maneuver string                `json:"maneuver"`
	Cost     int                   `json:"cost,omitempty"` // in advantage
}

// EventType returns "maneuver".
func (Maneuvered) EventType() string { return "maneuver" }

// Resisted reports how a roll to resist came out, after both rolls.
type Resisted struct {
	Type    rules.Tag[Resisted] `json:"type"`
	Who     string              `json:"who"`
	Foe     string              `json:"foe"`
	What    string              `json:"what"` // a maneuver, [Held] or [Pinned]
	Total   int                 `json:"total"`
	Against int                 `json:"against"`
	Success bool                `json:"success"`
}

// EventType returns "resist".
func (Resisted) EventType() string { return "resist" }

// AdvantageShifted reports a change to a pair's advantage, under [ManeuversBanked].
type AdvantageShifted struct {
	Type rules.Tag[AdvantageShifted] `json:"type"`
	Who  string                      `json:"who"`
	Foe  string                      `json:"foe"`
	By   int                         `json:"by"`
	Now  int                         `json:"now"` // below 0 if Foe holds it
	// Why is "banked", "defended", "struck" or the maneuver that was bought.
	Why string `json:"why"`
}

// EventType returns "advantage".
func (AdvantageShifted) EventType() string { return "advantage" }
