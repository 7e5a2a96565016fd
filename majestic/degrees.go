package majestic

import (
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Level is how well one side of an opposed roll did, under [ManeuversDegrees].
type Level uint8

// The levels, from the best.
const (
	Critical Level = iota
	Success
	Failure
	Fumble
)

var levels = names.Words[Level]{Kind: "level", List: []string{"critical", "success", "failure", "fumble"}}

// String returns the level in lower case.
func (l Level) String() string { return levels.String(l) }

// MarshalText implements [encoding.TextMarshaler].
func (l Level) MarshalText() ([]byte, error) { return levels.Marshal(l) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Level) UnmarshalText(text []byte) error { return levels.Unmarshal(l, text) }

// levelOf returns the first level that fits a side that won by margin. Its roll
// is nil if it had no defense.
func levelOf(r *rules.Roll, margin int) Level {
	natural := 0
	if r != nil {
		natural = r.Natural()
	}
	switch {
	case natural <= -4:
		return Fumble
	case natural >= 4 || margin >= 5:
		return Critical
	case margin <= -2:
		return Failure
	}
	return Success
}

// earned is the matrix, by the attack's level and then the defense's. The
// attacker earns what is above 0, and the defender what is below.
var earned = [...][4]int{
	Critical: {0, 1, 2, 3},
	Success:  {-1, 0, 1, 2},
	Failure:  {-2, -1, 0, 0},
	Fumble:   {-3, -2, 0, 0},
}

// earnings returns an entry of the matrix, and the level of the one who earns it.
func earnings(attack, defense Level) (maneuvers int, level Level) {
	if maneuvers = earned[attack][defense]; maneuvers < 0 {
		return maneuvers, defense
	}
	return maneuvers, attack
}

func (f *Fight) earnByDegrees(s *strike) {
	attack, defense := levelOf(s.attackRoll, s.margin), levelOf(s.defenseRoll, -s.margin)
	n, level := earnings(attack, defense)
	if n == 0 || n < 0 && s.defense == NoDefense {
		return
	}
	o := s.open(n > 0)
	n, o.Critical = max(n, -n), level == Critical
	if f.engine.Listening() {
		f.engine.Emit(Earned{Who: o.Actor.Name(), Foe: o.Foe.Name(), Attack: attack, Defense: defense, Maneuvers: n})
	}
	for ; n > 0; n-- {
		m := f.favorite(o)
		if f.engine.Asks() {
			m = f.askManeuver(o, m, n)
		}
		if m == nil {
			return
		}
		f.takeManeuver(m, o, 0)
	}
}
