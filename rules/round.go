package rules

import (
	"fmt"

	"github.com/frayrpg/fray/internal/names"
)

// clock is how far a fight has come.
type clock struct {
	round  int // the one under way or last played
	over   bool
	reason Reason
	winner int32 // a side, if the reason is LastSideStanding
	// sceneEnded means that the scene has been ended, with no round begun and no attack made since.
	sceneEnded bool
	cursor     *cursor // nil unless exact odds are being worked out
}

// Reason says why a fight ended.
type Reason uint8

// The ways in which a fight ends. All but the first are draws.
const (
	LastSideStanding Reason = iota
	NobodyStands
	RoundLimit
)

var reasons = names.Words[Reason]{Kind: "reason", List: []string{"last side standing", "nobody stands", "round limit"}}

// String returns the reason in lower-case words.
func (r Reason) String() string { return reasons.String(r) }

// MarshalText implements [encoding.TextMarshaler].
func (r Reason) MarshalText() ([]byte, error) { return reasons.Marshal(r) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Reason) UnmarshalText(text []byte) error { return reasons.Unmarshal(r, text) }

// An Outcome is how a fight ended.
type Outcome struct {
	Winner string `json:"winner"` // a side, or "" for a draw
	Reason Reason `json:"reason"`
	Rounds int    `json:"rounds"`
}

// Round returns the number of the round under way or last played: 0 before
// the fight starts, and then from 1.
func (f *Fight) Round() int {
	if f.clock.cursor != nil {
		f.clock.cursor.roundRead = true
	}
	return f.clock.round
}

// Over reports whether the fight has ended.
func (f *Fight) Over() bool { return f.clock.over }

// Outcome returns how the fight ended, if it has.
func (f *Fight) Outcome() (o Outcome, over bool) {
	if !f.clock.over {
		return Outcome{}, false
	}
	o = Outcome{Reason: f.clock.reason, Rounds: f.Round()}
	if o.Reason == LastSideStanding {
		o.Winner = f.roster.sides[f.clock.winner].name
	}
	return o, true
}

// Begun reports whether the first round has begun. It stays true once the
// fight is over.
func (f *Fight) Begun() bool { return f.clock.round > 0 }

// BeginRound starts the next round, and before the first the fight.
func (e Engine) BeginRound() {
	e.clock.round, e.clock.sceneEnded = e.clock.round+1, false
	if e.clock.round == 1 {
		if e.Listening() {
			e.Emit(Started{System: e.name, Combatants: e.Summaries()})
		}
		fire(e.Fight, e.hooks.fightStart, nil, e.Fight)
	}
	if e.Listening() {
		e.Emit(RoundStarted{Round: e.clock.round})
	}
	fireTimed(e.Fight, e.hooks.roundStart, nil, e.Fight)
	if !e.turns {
		for _, c := range e.combatants {
			if len(c.state.effects) > 0 {
				c.startEffects(Rounds)
			}
		}
	}
}

// EndRound ends the round, and the fight too if at most one side stands or the
// round was the last allowed.
func (e Engine) EndRound() {
	fire(e.Fight, e.hooks.roundEnd, nil, e.Fight)
	for _, c := range e.combatants {
		if len(c.state.effects) == 0 {
			continue
		}
		if !e.turns {
			c.countDownEffects()
		}
		c.endEffects(func(x *activeEffect) bool { return x.Until == ThisRound })
	}
	if !e.Judge() && e.clock.round >= e.maxRounds {
		e.finish(RoundLimit)
	}
}

// BeginTurn starts the combatant's turn.
func (s State) BeginTurn() {
	c, e := s.c, Engine{s.c.fight}
	if e.Listening() {
		e.Emit(TurnStarted{Who: c.Name()})
	}
	fireTimed(e.Fight, e.hooks.turnStart, c, c)
	if e.turns {
		c.startEffects(Rounds)
	}
}

// EndTurn ends the combatant's turn.
func (s State) EndTurn() {
	c, e := s.c, Engine{s.c.fight}
	fire(e.Fight, e.hooks.turnEnd, c, c)
	if e.turns {
		c.countDownEffects()
	}
}

// Judge ends the fight if at most one side stands, and reports whether it is
// over. Every command on a fight that has begun ends with it.
func (e Engine) Judge() (over bool) {
	if !e.clock.over && e.roster.standingSides < 2 {
		if len(e.roster.standing) == 0 {
			e.finish(NobodyStands)
		} else {
			e.clock.winner = e.combatants[e.roster.standing[0]].state.side
			e.finish(LastSideStanding)
		}
	}
	return e.clock.over
}

func (e Engine) finish(reason Reason) {
	e.clock.over, e.clock.reason = true, reason
	before := len(e.combatants)
	fire(e.Fight, e.hooks.fightEnd, nil, e.Fight)
	if e.clock.over && reason == NobodyStands && len(e.combatants) > before && e.roster.standingSides == 1 {
		reason = LastSideStanding
		e.clock.reason, e.clock.winner = reason, e.combatants[e.roster.standing[0]].state.side
	}
	if !e.clock.over || !e.Listening() { // a hook may have brought in a new foe
		return
	}
	end := Ended{Rounds: e.clock.round, Reason: reason, Combatants: e.Summaries()}
	switch reason {
	case LastSideStanding:
		winner := e.roster.sides[e.clock.winner].name
		end.Winner = &winner
	case RoundLimit:
		end.Why = fmt.Sprintf("nobody has won by round %d, the last that max_rounds allows", e.maxRounds)
		if cause := e.stalemateCause(); cause != "" {
			end.Why += ": " + cause
		}
	}
	e.Emit(end)
}

func (f *Fight) stalemateCause() string {
	if f.stalemate == nil {
		return ""
	}
	return f.stalemate(f)
}

// resume takes up a finished fight again if a new foe has appeared.
func (f *Fight) resume() {
	if f.clock.over && f.roster.standingSides > 1 && f.clock.round < f.maxRounds {
		f.clock = clock{round: f.clock.round, sceneEnded: f.clock.sceneEnded, cursor: f.clock.cursor}
		f.noteSituations()
	}
}
