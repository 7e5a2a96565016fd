package rules

import "github.com/frayrpg/fray/track"

// Damaged reports damage. Amount is the sum of Parts.
type Damaged struct {
	Type     Tag[Damaged] `json:"type"`
	Attacker string       `json:"attacker,omitempty"`
	Target   string       `json:"target"`
	Cause    string       `json:"cause"`
	Parts    []Part       `json:"parts,omitempty"`
	Amount   int          `json:"amount"`
	// Wound is the row that Amount names, if any. A [Wounded] follows.
	Wound string `json:"wound,omitempty"`
}

// EventType returns "damage".
func (Damaged) EventType() string { return "damage" }

// Wounded reports a wound and where it landed.
type Wounded struct {
	Type     Tag[Wounded] `json:"type"`
	Who      string       `json:"who"`
	Attacker string       `json:"attacker,omitempty"`
	Cause    string       `json:"cause"`
	// Wound is the row that was named, and Landed the row that was reached.
	// Both are "" if a rule canceled the wound.
	Wound     string `json:"wound"`
	Landed    string `json:"landed"`
	ChangedBy string `json:"changed_by,omitempty"` // the rule that changed or canceled it
	Absorbed  bool   `json:"absorbed,omitempty"`   // by an armor slot
	// Slot is which of the row's Slots it took, or of the armor's if Absorbed.
	// It is 0 if the last row was already full.
	Slot  int `json:"slot"`
	Slots int `json:"slots"`
	// These are the bearer's totals afterwards.
	Penalty           int `json:"penalty"`
	NextActionPenalty int `json:"next_action_penalty,omitempty"`
	Bleeding          int `json:"bleeding,omitempty"`
}

// EventType returns "wound".
func (Wounded) EventType() string { return "wound" }

// Healed reports that a slot was cleared.
type Healed struct {
	Type  Tag[Healed] `json:"type"`
	Who   string      `json:"who"`
	Wound string      `json:"wound"`
}

// EventType returns "heal".
func (Healed) EventType() string { return "heal" }

// Treated reports that a wound has stopped bleeding.
type Treated struct {
	Type     Tag[Treated] `json:"type"`
	Who      string       `json:"who"`
	Bleeding int          `json:"bleeding"` // how many still bleed
}

// EventType returns "treat".
func (Treated) EventType() string { return "treat" }

// WoundsSet reports a whole track after a rest or the GM's word.
type WoundsSet struct {
	Type  Tag[WoundsSet] `json:"type"`
	Who   string         `json:"who"`
	Track []RowSummary   `json:"track"`
	// Healing is as in a [Summary].
	Healing *track.Healing `json:"healing,omitempty"`
}

// EventType returns "wounds".
func (WoundsSet) EventType() string { return "wounds" }

// EffectChanged reports that an effect has begun or ended.
type EffectChanged struct {
	Type   Tag[EffectChanged] `json:"type"`
	Who    string             `json:"who"`
	Effect Effect             `json:"effect"`
	Ended  bool               `json:"ended,omitempty"`
}

// EventType returns "effect".
func (EffectChanged) EventType() string { return "effect" }

// Changed reports a change that the GM or a rule made.
type Changed struct {
	Type Tag[Changed] `json:"type"`
	Who  string       `json:"who,omitempty"` // "" for the scene
	// What is "aspect", "situation", "resource", "fate points", "weapon" or "side".
	What    string `json:"what"`
	Name    string `json:"name,omitempty"`
	Amount  int    `json:"amount"` // the new amount, or a situation's bonus
	Removed bool   `json:"removed,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Lasting bool   `json:"lasting,omitempty"` // the aspect that is gained outlasts the scene
}

// EventType returns "change".
func (Changed) EventType() string { return "change" }

// Compelled reports the answer to a compel.
type Compelled struct {
	Type       Tag[Compelled] `json:"type"`
	Who        string         `json:"who"`
	Aspect     string         `json:"aspect"`
	Accepted   bool           `json:"accepted"`
	FatePoints int            `json:"fate_points"` // afterwards
}

// EventType returns "compel".
func (Compelled) EventType() string { return "compel" }
