package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAMoveTowardSomeoneOnTheSamePointGoesNowhere(t *testing.T) {
	point := rules.Point{X: 7, Y: 3}
	tb := seat(t, fate.Character{Name: "A", At: &point}, fate.Character{Name: "B", At: &point})
	tb.declare("A", fate.Action{Verb: fate.Move, Toward: "B"})
	tb.resolve()
	noError(t, tb.who("B").MoveToward(tb.who("A").Combatant, 10))
	wantSame(t, []rules.Point{tb.who("A").At(), tb.who("B").At()}, []rules.Point{point, point})
}
