package rules

import "encoding/json"

// Rolled reports a roll, before any invocation.
type Rolled struct {
	Type Tag[Rolled] `json:"type"`
	Result
}

// EventType returns "roll".
func (Rolled) EventType() string { return "roll" }

// Invoked reports an invocation, and the roll after it.
type Invoked struct {
	Type       Tag[Invoked] `json:"type"`
	Who        string       `json:"who"`
	Aspect     string       `json:"aspect,omitempty"` // "" for a fate point alone
	Bonus      int          `json:"bonus"`
	Reroll     bool         `json:"reroll,omitempty"`
	Free       bool         `json:"free,omitempty"`
	FatePoints int          `json:"fate_points"` // left
	Roll       Result       `json:"roll"`
}

// EventType returns "invoke".
func (Invoked) EventType() string { return "invoke" }

// Tested reports how a roll against a difficulty came out.
type Tested struct {
	Type       Tag[Tested] `json:"type"`
	Who        string      `json:"who"`
	Kind       Kind        `json:"kind"`
	Skill      string      `json:"skill"`
	Total      int         `json:"total"`
	Difficulty int         `json:"difficulty"`
	Margin     int         `json:"margin"`
	Success    bool        `json:"success"`
	// Against is the one who opposed it, if any. Difficulty is then that one's total,
	// and a tie fails.
	Against string `json:"against,omitempty"`
}

// EventType returns "test".
func (Tested) EventType() string { return "test" }

// Attacked reports how an attack came out, after its rolls.
type Attacked struct {
	Type     Tag[Attacked] `json:"type"`
	Attacker string        `json:"attacker"`
	Target   string        `json:"target"`
	With     string        `json:"with"` // the weapon or power
	Ranged   bool          `json:"ranged,omitempty"`
	Total    int           `json:"total"`
	// Defense is the system's word for how the target met the attack.
	Defense      string `json:"defense"`
	DefenseTotal int    `json:"defense_total"`
	Margin       int    `json:"margin"`
	Hit          bool   `json:"hit"`
	// Needed is the total that the attack fell short of, if it would
	// otherwise have hit.
	Needed *int `json:"needed,omitempty"`
}

// EventType returns "attack".
func (Attacked) EventType() string { return "attack" }

// PowerUsed reports that a power has been paid for. Its rolls follow.
type PowerUsed struct {
	Type     Tag[PowerUsed] `json:"type"`
	Who      string         `json:"who"`
	Power    string         `json:"power"`
	Delivery Delivery       `json:"delivery"`
	Cost     []Part         `json:"cost,omitempty"`
	Left     map[string]int `json:"left,omitempty"` // the user's resources
}

// EventType returns "power".
func (PowerUsed) EventType() string { return "power" }

// HouseActionTaken reports that a [HouseAction] has been paid for. Its rolls follow.
type HouseActionTaken struct {
	Type   Tag[HouseActionTaken] `json:"type"`
	Who    string                `json:"who"`
	Action string                `json:"action"`
	Target string                `json:"target,omitempty"`
	Cost   []Part                `json:"cost,omitempty"`
	Left   map[string]int        `json:"left,omitempty"` // the actor's resources, if it has a cost
	Meta   json.RawMessage       `json:"meta,omitempty"` // the action's
}

// EventType returns "house_action".
func (HouseActionTaken) EventType() string { return "house_action" }

// DiceRolled reports dice that a rule has rolled for a purpose of its own.
type DiceRolled struct {
	Type Tag[DiceRolled] `json:"type"`
	Who  string          `json:"who,omitempty"` // whose roll it is, if anyone's
	Rule string          `json:"rule,omitempty"`
	// Dice is the notation with what each die showed, as in "2d6 (3, 5)".
	Dice  string `json:"dice"`
	Total int    `json:"total"`
}

// EventType returns "dice".
func (DiceRolled) EventType() string { return "dice" }

// Chose reports the answer to [Combatant.Ask].
type Chose struct {
	Type   Tag[Chose] `json:"type"`
	Who    string     `json:"who"`
	Rule   string     `json:"rule,omitempty"`
	Prompt string     `json:"prompt"`
	Choice string     `json:"choice"`
}

// EventType returns "choice".
func (Chose) EventType() string { return "choice" }

// Lapsed reports an action, declared or chosen by a tactic, that did not come about.
type Lapsed struct {
	Type   Tag[Lapsed] `json:"type"`
	Who    string      `json:"who"`
	Action string      `json:"action"` // such as "attack Borin"
	Reason string      `json:"reason"`
}

// EventType returns "lapse".
func (Lapsed) EventType() string { return "lapse" }
