package ladder

import (
	"fmt"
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

var blunt = Ladder{3, []string{"Très mal", "So so", "Very good"}}

func TestEachLadderHasItsOwnNumbers(t *testing.T) {
	for _, c := range []struct {
		on    Ladder
		from  int
		words string
	}{
		{Core, -3, "Terrible-1,Terrible,Poor,Mediocre,Average,Fair,Good,Great,Superb,Fantastic,Epic,Legendary,Legendary+1"},
		{Fudge, -4, "Terrible-1,Terrible,Poor,Mediocre,Fair,Good,Great,Superb,Legendary,Legendary+1"},
		{blunt, 1, "Très mal-2,Très mal-1,Très mal,So so,Very good,Very good+1"},
	} {
		for i, word := range strings.Split(c.words, ",") {
			n := c.from + i
			got, err := c.on.Parse(fmt.Sprintf("%s (%+d)", strings.ToLower(word), n))
			if c.on.Word(n) != word || got != n || err != nil {
				t.Errorf("%+d is %s, and %s is %d, %v", n, c.on.Word(n), word, got, err)
			}
		}
	}
}

func TestAnErrorPointsToAnotherLadderOnlyIfTheTextIsRightThere(t *testing.T) {
	const core = `; if you mean Fate Core's ladder, give the option "ladder: core"`
	for _, c := range []struct {
		on         Ladder
		text, want string
	}{
		{Fate2, "Great (+4)", `"Great (+4)" disagrees with itself: Great is +3` + core},
		{Fate2, "Great+1 (+5)", `"Great+1 (+5)" disagrees with itself: Superb is +4` + core},
		{Fate2, "Fantastic", `unknown rating "Fantastic": the ladder goes from Abysmal to Legendary` + core},
		{Fate2, "Fair (0)", `"Fair (0)" disagrees with itself: Fair is +1; if you mean Fudge's ladder, give the option "ladder: fudge"`},
		{Fudge, "Average", `unknown rating "Average": the ladder goes from Terrible to Legendary; if you mean Fate 2's ladder, give the option "ladder: fate2"`},
		{Fate2, "Great (+9)", `"Great (+9)" disagrees with itself: Great is +3`},
		{Core, "Grate", `unknown rating "Grate"; did you mean "Great"?`},
		{blunt, "Rather fine", `unknown rating "Rather fine"; choose from Très mal, So so, Very good`},
		{blunt, "1.5", `"1.5" is not a rating: write a ladder word such as So so, or a whole number`},
	} {
		if _, err := c.on.Parse(c.text); err == nil || err.Error() != c.want {
			t.Errorf("%s: %v\nwant %s", c.text, err, c.want)
		}
	}
}
