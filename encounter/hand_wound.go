package encounter

// Wound harms a combatant by the GM's word. Armor plays no part. Give either Row
// or Amount.
type Wound struct {
	Type CommandTag[Wound] `json:"type"`
	Who  string            `json:"who"`
	// Row names the wound, such as "Hurt". It rolls up if the row is full.
	Row string `json:"row,omitempty"`
	// Amount is damage, such as new(3), with which the track is read. On a unit
	// it marks stress.
	Amount *int   `json:"amount,omitempty"`
	Cause  string `json:"cause,omitempty"` // such as "a fall"; "" is the GM
}

// CommandType returns "wound".
func (Wound) CommandType() string { return "wound" }
func (Wound) sealed()             {}

// Heal clears one marked slot of a character's wound track.
type Heal struct {
	Type CommandTag[Heal] `json:"type"`
	Who  string           `json:"who"`
	Row  string           `json:"row"` // such as "Hurt"
}

// CommandType returns "heal".
func (Heal) CommandType() string { return "heal" }
func (Heal) sealed()             {}

// Treat stops one of a character's wounds from bleeding, with no roll.
type Treat struct {
	Type CommandTag[Treat] `json:"type"`
	Who  string            `json:"who"`
}

// CommandType returns "treat".
func (Treat) CommandType() string { return "treat" }
func (Treat) sealed()             {}

// ClearStress frees every slot of a unit's stress track. [Wound] marks one.
type ClearStress struct {
	Type CommandTag[ClearStress] `json:"type"`
	Who  string                  `json:"who"`
}

// CommandType returns "clear_stress".
func (ClearStress) CommandType() string { return "clear_stress" }
func (ClearStress) sealed()             {}

// SetConsequence has a unit take a consequence, or removes one.
type SetConsequence struct {
	Type CommandTag[SetConsequence] `json:"type"`
	Who  string                     `json:"who"`
	// Trait is "force", "combat" or "morale". To have the unit's owner choose
	// which to lower, leave it out.
	Trait  string `json:"trait,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

// CommandType returns "set_consequence".
func (SetConsequence) CommandType() string { return "set_consequence" }
func (SetConsequence) sealed()             {}
