package main

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/google/go-cmp/cmp"
)

func TestTheCaptainSteadiesThePikesAndRoutsTheRaiders(t *testing.T) {
	roller := dice.Real(
		"-1", "-4", // Leadership lifts the pikes to Average; the raiders lose 2 Force
		"0", "0", // 3 against 2
		"+4", "0", // 8 against 2, and 2 for the sword: beyond the track
	)
	var out strings.Builder
	if err := battle(&out, roller); err != nil {
		t.Fatal(err)
	}
	want := `Round 1
  Raiders falter (Abysmal)
  Raiders fall to force 2
  Raiders fall to force 1
  Raiders take 1 stress from Pikes
  Raiders take 8 stress from Asha
  Raiders fall to force 0
Pikes: standing, Morale Average, Combat Fair, Force 2
Raiders: broken, Morale Average, Combat Fair, Force 0
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
