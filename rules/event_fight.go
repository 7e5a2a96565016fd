package rules

// Started opens a fight.
type Started struct {
	Type       Tag[Started] `json:"type"`
	System     string       `json:"system"`
	Combatants []Summary    `json:"combatants"`
}

// EventType returns "start".
func (Started) EventType() string { return "start" }

// RoundStarted opens a round.
type RoundStarted struct {
	Type  Tag[RoundStarted] `json:"type"`
	Round int               `json:"round"`
}

// EventType returns "round".
func (RoundStarted) EventType() string { return "round" }

// TurnStarted opens a combatant's turn.
type TurnStarted struct {
	Type Tag[TurnStarted] `json:"type"`
	Who  string           `json:"who"`
}

// EventType returns "turn".
func (TurnStarted) EventType() string { return "turn" }

// Ended closes a fight.
type Ended struct {
	Type       Tag[Ended] `json:"type"`
	Winner     *string    `json:"winner"` // a side, or nil for a draw
	Rounds     int        `json:"rounds"`
	Reason     Reason     `json:"reason"`
	Why        string     `json:"why,omitempty"` // explains a draw at the round limit
	Combatants []Summary  `json:"combatants"`
}

// EventType returns "end".
func (Ended) EventType() string { return "end" }

// SceneEnded reports [Fight.EndScene].
type SceneEnded struct {
	Type Tag[SceneEnded] `json:"type"`
}

// EventType returns "scene_end".
func (SceneEnded) EventType() string { return "scene_end" }

// Joined reports a newcomer to a fight under way.
type Joined struct {
	Type      Tag[Joined] `json:"type"`
	Combatant Summary     `json:"combatant"`
}

// EventType returns "join".
func (Joined) EventType() string { return "join" }

// StatusChanged reports that a combatant is out of the fight, or stands again.
type StatusChanged struct {
	Type   Tag[StatusChanged] `json:"type"`
	Who    string             `json:"who"`
	Status Status             `json:"status"`
}

// EventType returns "status".
func (StatusChanged) EventType() string { return "status" }

// Note is text from [Fight.Say].
type Note struct {
	Type Tag[Note] `json:"type"`
	Rule string    `json:"rule,omitempty"` // the rule that said it, if any
	Text string    `json:"text"`
}

// EventType returns "note".
func (Note) EventType() string { return "note" }
