package main

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/google/go-cmp/cmp"
)

func TestAWoundOutlastsTheNightAndTheNextFight(t *testing.T) {
	// Asha has Great and Fury, +4, against Great. Her first loss is by 1: 1 + 2
	// for the mace - 1 for leather is Hurt. Each win by 5 or more takes a foe out.
	roller := dice.Real("-2", "0", "+3", "-2", "+2", "-2")
	var out strings.Builder
	if err := campaign(&out, roller); err != nil {
		t.Fatal(err)
	}
	want := `Asha meets a Brigand
  Asha is Hurt (mace)
  Brigand is Taken out (sword)
Asha wins in round 2
After a night's sleep: map[Hurt:1]
Asha meets a Sellsword
  Sellsword is Taken out (sword)
Asha wins in round 1
After a night's sleep: map[Clipped:1]
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
