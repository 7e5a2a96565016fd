package yamldoc

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/internal/ladder"
)

func TestAWholeNumberIsReadHoweverItIsTyped(t *testing.T) {
	for text, want := range map[string]int{"2": 2, `"+2"`: 2, "−2": -2, "–2": -2, "2.0": 2, "010": 10, "0": 0, `" 7 "`: 7} {
		var r Report
		if got, ok := r.Parse("f", []byte(text)).Int(-100, 100); !ok || got != want {
			t.Errorf("%s is %d, want %d: %s", text, got, want, listed(&r))
		}
	}
}

func TestAHugeNumberOrAFractionIsRefusedAndNeverWrapped(t *testing.T) {
	for _, text := range []string{"1e18", "1000000000000000000", "18446744073709551617", "1.5", "1.000", "0x10", ".nan", "[1]", "true"} {
		var r Report
		n := r.Parse("f", []byte(text))
		if got, ok := n.Int(-100, 100); ok || !strings.Contains(listed(&r), "a whole number from -100 to 100") {
			t.Errorf("%s as a number is %d: %s", text, got, listed(&r))
		}
		if got, ok := n.Rating(ladder.Fate2); ok || r.Errors() != 2 {
			t.Errorf("%s as a rating is %d: %s", text, got, listed(&r))
		}
	}
}

func TestANameIsTheTextTyped(t *testing.T) {
	for _, want := range []string{"No", "007", "null", "Null", "~", "1e3", "true", "1.10", "0o7", ".NaN"} {
		var r Report
		if got, _ := r.Parse("f", []byte("name: "+want)).Fields("name").Need("name", "it").Name(); got != want {
			t.Errorf("got %q, want %q: %s", got, want, listed(&r))
		}
	}
}

func TestBoolTakesYesAndNoButNotANumber(t *testing.T) {
	var r Report
	for i, n := range r.Parse("f", []byte("[false, Yes, NO, on, 2]")).Items() {
		if value, ok := n.Bool(); value != (i%2 == 1) || ok != (i < 4) {
			t.Errorf("%s gave %t, %t", n, value, ok)
		}
	}
}
