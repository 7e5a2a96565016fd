package dice

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestASeedSurvivesJSONThatIsReadAsFloats(t *testing.T) {
	for seed, want := range map[Seed]string{
		0: `0`, 1<<53 - 1: `9007199254740991`, 1<<53 + 1: `"9007199254740993"`, 1<<64 - 1: `"18446744073709551615"`,
	} {
		data, err := json.Marshal(seed)
		if err != nil || string(data) != want {
			t.Errorf("%v is written as %s, %v", seed, data, err)
		}
		back := Seed(7)
		if err := json.Unmarshal(data, &back); err != nil || back != seed {
			t.Errorf("%v reads back as %v, %v", seed, back, err)
		}
	}
}

func TestWhatIsNoSeedIsRefused(t *testing.T) {
	for _, text := range []string{"", "-1", "1.5", "1e18", "18446744073709551616"} {
		if seed, err := ParseSeed(text); err == nil {
			t.Errorf("%q is seed %v", text, seed)
		}
	}
}

func TestPickedSeedsDifferAndFitAFloat(t *testing.T) {
	if a, b := NewSeed(), NewSeed(); a == b || max(a, b) >= 1<<53 {
		t.Errorf("picked %v and %v", a, b)
	}
}

func TestSavedDiceGoOnFromWhereTheyWere(t *testing.T) {
	r := Seeded(1<<63 + 1)
	totals(r, 5)
	at, _ := r.Position()
	data, err := json.Marshal(at)
	if want := `{"seed":"9223372036854775809","draws":5}`; err != nil || string(data) != want {
		t.Fatalf("saved %s, %v", data, err)
	}
	var loaded Position
	if err := json.Unmarshal(data, &loaded); err != nil {
		t.Fatal(err)
	}
	if got, want := totals(At(loaded), 20), totals(r, 20); !slices.Equal(got, want) {
		t.Errorf("rolled %v, want %v", got, want)
	}
}
