package main

import (
	"io"
	"math"
	"testing"
)

func TestEqualsWhoPlayAlikeWinHalfTheirDuels(t *testing.T) {
	// The hero wins ties of initiative, which is worth a few points.
	if rate, _, err := matchUps[0].measure(builtIn, 2000); err != nil || math.Abs(rate-0.5) > 0.06 {
		t.Errorf("the hero wins %.3f of the duels, with error %v", rate, err)
	}
}

func TestOnlyAManeuverThatTheGearAllowsIsMeasured(t *testing.T) {
	for policy, want := range map[string]bool{"impale": true, "stun": false} {
		if _, used, err := matchUps[0].measure(policy, 50); err != nil || used != want {
			t.Errorf("%s with a sword: used is %v, with error %v", policy, used, err)
		}
	}
}

func TestEveryCellCanBePlayed(t *testing.T) {
	if err := table(io.Discard, 5, nil); err != nil {
		t.Error(err)
	}
}
