package ladder

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

func TestEveryRatingHasAName(t *testing.T) {
	want := "Abysmal-1 Abysmal Terrible Poor Mediocre Average Fair Good Great Superb Epic Legendary Legendary+1"
	for i, word := range strings.Fields(want) {
		if got := Fate2.Word(i - 5); got != word {
			t.Errorf("%+d is %s, want %s", i-5, got, word)
		}
	}
}

func TestANameReadsBack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(-Limit, Limit).Draw(t, "n")
		if got, err := Fate2.Parse(Fate2.Word(n)); err != nil || got != n {
			t.Fatalf("%s reads back as %d, %v", Fate2.Word(n), got, err)
		}
	})
}

func TestRatingsAreReadAsTyped(t *testing.T) {
	for text, want := range map[string]int{
		"good": 2, " GREAT ": 3, "+2": 2, "0": 0, "−1": -1, "Good (+2)": 2, "Poor\u00a0(–2)": -2,
		"Legendary + 3": 9, "Abysmal-1 (-5)": -5,
	} {
		if got, err := Fate2.Parse(text); err != nil || got != want {
			t.Errorf("%q is %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestABadRatingIsRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a rating", "1.5": "not a rating", "1e18": "not a rating", "1 2": "not a rating",
		"Grate": `did you mean "Great"`, "Good (+3)": "disagrees",
		"1000001": "limit", "-1000000000000000000000": "limit", "Legendary+999995": "limit",
	} {
		if got, err := Fate2.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %d, %v; want %q", text, got, err, want)
		}
	}
}
