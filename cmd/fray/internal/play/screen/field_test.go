package screen

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
)

func placed(name string, x, y int, status rules.Status) encounter.CombatantView {
	return encounter.CombatantView{Summary: rules.Summary{Name: name, At: &rules.Point{X: x, Y: y}, Status: status}}
}

func TestThoseOnOneLineAreListedWithTheDistancesBetween(t *testing.T) {
	view := viewOf(placed("Rook", 30, 15, rules.Standing), placed("Asha", -10, -5, rules.Standing),
		placed("Bo", 30, 15, rules.Down), placed("Gone", 7, 99, rules.Escaped))
	if got, want := (Screen{}).Field(view), "Field: Asha at -10,-5 --40ft-- Rook, Bo (down) at 30,15\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMapMarksEachSquareOnceAndSaysWhoIsThere(t *testing.T) {
	view := viewOf(placed("Asha", -10, 0, rules.Standing), placed("Abe", 10, 0, rules.Down), placed("仁", 0, 10, rules.Standing),
		placed("Rook", 10, 10, rules.Standing), placed("Rat", 9, 10, rules.Standing))
	const want = `Field: a square is 5 ft, and the top left is -10,0
 A . . . a
 . . . . .
 . . 1 . R
 A Asha at -10,0
 a Abe (down) at 10,0
 1 仁 at 0,10
 R Rat at 9,10; Rook at 10,10
`
	if diff := cmp.Diff(want, Screen{}.Field(view)); diff != "" {
		t.Error(diff)
	}
}

func TestAFieldFitsTheWidthWhateverTheSpread(t *testing.T) {
	for _, apart := range []int{0, 1, 7, 333, rules.MaxNumber / 50} {
		for _, rows := range []int{1, 9} {
			var view encounter.View
			for i := range 100 {
				name := fmt.Sprint("\x1b[2J", strings.Repeat("仁", i%20), i)
				view.Combatants = append(view.Combatants, placed(name, (i-50)*apart, i%rows*apart, rules.Standing))
			}
			for _, width := range []int{24, 31, 41, 80} {
				drawn := Screen{Width: width, Color: true}.Field(view)
				if strings.Count(drawn, `\x1b[2J`) != 100 {
					t.Fatalf("not everyone is named as text:\n%s", drawn)
				}
				for line := range strings.SplitSeq(drawn, "\n") {
					if ansi.Width(line) > width {
						t.Fatalf("%q is wider than %d", line, width)
					}
				}
			}
		}
	}
}

func TestLegalMovesAreListedByTheirWay(t *testing.T) {
	legal := []encounter.Action{{Verb: "move", Toward: "Rook"}, {Verb: "move", AwayFrom: "Rook"}, {Verb: "move", AwayFrom: "Bo"}, {Verb: "flee"}}
	if got, want := (Screen{}).Legal("Asha", legal), "  move toward Rook\n  move away from Rook | Bo\n  flee\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
