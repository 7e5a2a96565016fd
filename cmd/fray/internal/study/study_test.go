package study

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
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

func TestOnlyWorkOfOverASecondIsAnnounced(t *testing.T) {
	for work, want := range map[time.Duration]string{900 * time.Millisecond: "", 1100 * time.Millisecond: "busy\n", time.Minute: "busy\n"} {
		synctest.Test(t, func(t *testing.T) {
			var stderr strings.Builder
			done := sayIfSlow(&stderr, "busy")
			time.Sleep(work)
			done()
			time.Sleep(time.Minute)
			if got := stderr.String(); got != want {
				t.Errorf("after %v: got %q, want %q", work, got, want)
			}
		})
	}
}

func TestAnInterruptedRunShowsWhatItFinished(t *testing.T) {
	var stdout, stderr strings.Builder
	out := cli.NewConsole(&stdout, &stderr, false)
	err := trialFlags{Trials: 100}.play(out, nil, func(context.Context, encounter.SimOptions) (figures, int, error) {
		return figures{page: chart.Page{Title: "a.yaml"}}, 40, context.Canceled
	})
	if !errors.Is(err, cli.ErrInterrupted) || out.Flush() != nil || !strings.HasPrefix(stdout.String(), "a.yaml: 40 trials") {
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
