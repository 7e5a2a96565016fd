package rules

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

// Lapsed reports an action, declared or chosen by a tactic, that did not come about.
type Lapsed struct {
	Type   Tag[Lapsed] `json:"type"`
	Who    string      `json:"who"`
	Action string      `json:"action"` // such as "attack Borin"
	Reason string      `json:"reason"`
}

// EventType returns "lapse".
func (Lapsed) EventType() string { return "lapse" }
