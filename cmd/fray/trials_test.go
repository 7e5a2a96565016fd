package main

import (
	"slices"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func TestTheLargerTheCrowdsTheFewerWorkersCopyThem(t *testing.T) {
	enc, err := encounter.Parse("crowd.yaml", []byte("{system: fate, combatants: [{name: A, side: a, count: 999}, {name: B, side: b}]}"))
	if err != nil {
		t.Fatal(err)
	}
	thousand, err := enc.NewFight(dice.Seeded(0))
	if err != nil {
		t.Fatal(err)
	}
	for fights, want := range map[int]int{1: 64, 20: 10, 320: 1} {
		if got := workersFor(64, slices.Repeat([]*rules.Fight{thousand}, fights)); got != want {
			t.Errorf("%d fights of 1,000 get %d workers, want %d", fights, got, want)
		}
	}
}
