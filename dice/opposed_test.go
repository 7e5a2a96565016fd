package dice_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
)

func TestAnOpposedRollTotalsItsMargin(t *testing.T) {
	for _, c := range []struct {
		text, want string
		rolls      []string
		totals     []int
	}{
		{"4dF+3 vs 4dF+2", "4dF (+ + 0 -) + 3 = 4 vs 4dF (0 0 0 -) + 2 = 1: win by 3", []string{"++0-", "000-"}, []int{4, 1}},
		{"/r d6 VS. 2*d4-1 # parry", "d6 (2) = 2 vs 2 * d4 (3) - 1 = 5: lose by 3", []string{"2", "3"}, []int{2, 5}},
		{"[[4dFversus Good]]", "4dF (+ + + 0) = 3 vs Good (+2) = 2: win by 1", []string{"+++0"}, []int{3, 2}},
		{"d6 [vs] vs -1+5", "d6 (4) [vs] = 4 vs -1 + 5 = 4: tie", []string{"4"}, []int{4, 4}},
	} {
		e, err := dice.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		got, err := e.Roll(dice.Real(c.rolls...))
		if err != nil || got.String() != c.want || !slices.Equal(got.Opposed, c.totals) || got.Total != c.totals[0]-c.totals[1] {
			t.Errorf("%s: got %v, %v, %d, %v", c.text, got, got.Opposed, got.Total, err)
		}
	}
}

func TestVsStandsBetweenTwoWholeRolls(t *testing.T) {
	for text, want := range map[string]string{
		"d6 vs d6 vs d6":            `column 10: "vs" may stand only once`,
		"(d6 vs d6)+1":              `column 5: "vs" may stand only once`,
		"d6 vs":                     "but the text ends",
		"1000000000 vs -1000000000": "the total could be too large",
	} {
		if _, err := dice.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
