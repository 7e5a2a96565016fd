package mass_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
)

// No roll here marks anything, so the turns differ only in whose they are and in
// who has failed Morale.
func TestExactOddsMergeTurnsOnlyIfTheSameUnitsAreStillToAct(t *testing.T) {
	turns := map[string]bool{}
	meet := func(key func() []byte) bool {
		turns[string(key())] = true
		return true
	}
	states := combat.Internals(face(t).Fight.Fight).States()
	for _, c := range []struct {
		rolls []string
		turns int
	}{
		{[]string{"0", "0", "0", "0", "0", "0"}, 2},
		{[]string{"1", "1", "2", "2", "0", "0"}, 2},
		{[]string{"0", "-1", "0", "0"}, 3},
	} {
		cursor := states.NewCursor(private.Guide{Merge: meet})
		cursor.Load(string(cursor.Key()), 0)
		_, err := cursor.Step(dice.Real(c.rolls...))
		must(t, err)
		same(t, len(turns), c.turns)
	}
}
