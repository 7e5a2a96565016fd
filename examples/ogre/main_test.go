package main

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/google/go-cmp/cmp"
)

func TestThePartyFellsTheOgreAndThenTheOrcs(t *testing.T) {
	roller := dice.Real(
		"-3", "+2", // Asha's 1 ties the ogre's dodge
		"+1", "+1", "+3", "-2", // Borin's 5 beats a parry of 2; damage 12, threshold 3
		"+1", "-2", "+1", "-2", // each orc's 2 ties a defense
		"+2", "0", "0 0", "0 0", "0", // Asha's 6 beats a block of 1, a critical; damage 11, threshold 1
		"+2", "0", "0", "0", // Borin's 6 beats a parry of 2; damage 11, threshold 1
	)
	var out strings.Builder
	if err := play(&out, roller); err != nil {
		t.Fatal(err)
	}
	want := `Borin against Ogre: sunder
  Ogre: Dead (great axe)
Asha against Gnash: maximize damage
Asha against Gnash: impale
  Gnash: Dead (bow)
Borin against Snag: aim
  Snag: Dead (great axe)
Won by the party in round 2
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
