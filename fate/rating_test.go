package fate_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/fate"
)

func TestEveryRatingHasANameThatReadsBack(t *testing.T) {
	for n, word := range map[fate.Rating]string{
		-5: "Abysmal-1", -4: "Abysmal", -3: "Terrible", -2: "Poor", -1: "Mediocre", 0: "Average", 1: "Fair",
		2: "Good", 3: "Great", 4: "Superb", 5: "Epic", 6: "Legendary", 8: "Legendary+2", 9: "Legendary+3",
	} {
		wantSame(t, n.String(), word)
		read, err := fate.ParseRating(word)
		noError(t, err)
		wantSame(t, read, n)
	}
}

func TestTheNamedRatingsAreFateTwosLadder(t *testing.T) {
	wantSame(t, []fate.Rating{
		fate.Abysmal, fate.Terrible, fate.Poor, fate.Mediocre, fate.Average, fate.Fair,
		fate.Good, fate.Great, fate.Superb, fate.Epic, fate.Legendary,
	}, []fate.Rating{-4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6})
}

func TestARatingInJSONIsAWordOrANumber(t *testing.T) {
	var read []fate.Rating
	noError(t, json.Unmarshal([]byte(`["good", "+2", "Good (+2)", 2, 0, -5, 9, null]`), &read))
	wantSame(t, read, []fate.Rating{2, 2, 2, 2, 0, -5, 9, 0})
}

func TestARatingThatIsMisspelledOrHugeIsRefused(t *testing.T) {
	for text, why := range map[string]string{
		`"Grate"`: "Great", `1000000000000000000`: "beyond the limit", `1e18`: "not a rating", `1.5`: "not a rating",
	} {
		wantError(t, json.Unmarshal([]byte(text), new(fate.Rating)), why)
	}
}
