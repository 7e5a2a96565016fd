package main

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
)

func TestANamedTrialReplaysInFight(t *testing.T) {
	for _, args := range [][]string{
		{"ambush.yaml", "--rules", "../../examples/rules/perfect-blow.lua"}, {"orcs.yaml", "--set", "maneuvers=banked"}, {"battle.yaml"},
	} {
		args[0] = "../../examples/encounters/" + args[0]
		var report encounter.Report
		if err := json.Unmarshal([]byte(output(t, append([]string{"sim", "-n", "100", "--seed", "5", "--json"}, args...)...)), &report); err != nil || len(report.Sides) != 2 {
			t.Fatal(err, report.Sides)
		}
		for _, side := range report.Sides {
			for _, trial := range []*encounter.NotableTrial{side.Typical, side.Worst} {
				events := strings.TrimSpace(output(t, append([]string{"fight", "--json", "--seed", trial.Seed.String()}, args...)...))
				var end encounter.NotableTrial
				if err := json.Unmarshal([]byte(events[strings.LastIndex(events, "\n"):]), &end); err != nil {
					t.Fatal(err)
				}
				if end.Winner != trial.Winner || end.Rounds != trial.Rounds {
					t.Errorf("%s: sim names %+v, and fight plays %+v", args[0], *trial, end)
				}
			}
		}
	}
}

func TestTheChangeInDeathsIsTheDifferenceOfTheDeadRows(t *testing.T) {
	var got struct {
		Cases []struct {
			encounter.Report
			MeanDead   float64 `json:"mean_dead"`
			Difference encounter.Difference
		}
	}
	text := output(t, "compare", "../../examples/encounters/orcs.yaml", "--set", "maneuvers=none,degrees", "-n", "300", "--seed", "1", "--workers", "3", "--json")
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err)
	}
	var dead [2]float64
	for i, each := range got.Cases {
		for _, c := range each.Combatants {
			dead[i] += c.Wounds[slices.IndexFunc(c.Wounds, func(w encounter.NamedChance) bool { return w.Name == "Dead" })].P
		}
	}
	want, shift := dead[1]-dead[0], got.Cases[1].Difference.MeanDead
	if math.Abs(shift.Change-want) > 1e-9 || math.Abs(got.Cases[1].MeanDead-dead[1]) > 1e-9 || shift.Low <= 0 || shift.Low >= want || shift.High <= want {
		t.Errorf("got %+v, want a clear change of %v", shift, want)
	}
}
