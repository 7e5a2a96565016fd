package main

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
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

func TestAnInterruptedRunShowsWhatItFinished(t *testing.T) {
	var stdout, stderr strings.Builder
	out := newConsole(&stdout, &stderr, false)
	err := trialFlags{Trials: 100}.play(out, nil, func(context.Context, encounter.SimOptions) (figures, int, error) {
		return figures{page: chart.Page{Title: "a.yaml"}}, 40, context.Canceled
	})
	if !errors.Is(err, errInterrupted) || out.Flush() != nil || !strings.HasPrefix(stdout.String(), "a.yaml: 40 trials") {
		t.Errorf("got %q and %v", &stdout, err)
	}
}

func TestTheLongestTrialsShareTheLastRow(t *testing.T) {
	lengths := []encounter.RoundsShare{{Rounds: 1, P: 0.5}, {Rounds: 2, P: 0.495}, {Rounds: 7, P: 0.003}, {Rounds: 900, P: 0.002}}
	var got []string
	for _, row := range roundsTable(&encounter.Report{Rounds: encounter.RoundsSpread{Min: 1, Max: 900, Lengths: lengths}}).Rows {
		got = append(got, row.Cells[0].String()+" "+row.Cells[1].String())
	}
	if want := "1 50.00%, 2 49.50%, 3+ 0.50%"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheChangeInDeathsIsTheDifferenceOfTheDeadRows(t *testing.T) {
	var got struct{ Cases []caseJSON }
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
