package api

import (
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// ladderIn returns the ladder of the fight that a call concerns, or else the script's.
func ladderIn(b *bridge.Bridge) rules.Ladder {
	if in, ok := b.Scope.(scope); ok {
		return in.ladder
	}
	return b.Ladder()
}

// OrFudge returns a house's ladder or, if it has none, Fudge's.
func OrFudge(l rules.Ladder) rules.Ladder {
	if l.Words == nil {
		return rules.Ladder(ladder.Fudge)
	}
	return l
}
