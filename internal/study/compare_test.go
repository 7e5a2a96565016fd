package study_test

import (
	"errors"
	"math"
	"testing"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func TestAComparisonIsOfTheSameTrialsForAnyNumberOfWorkers(t *testing.T) {
	plain, _ := simVector(t, "fate-swords")
	lucky, _ := simVector(t, "fate-swords", rules.Rule{Name: "Luck", Damage: func(h *rules.Hit) (int, error) {
		if h.Target.Name() == "Borin" {
			return h.Amount() - 1, nil
		}
		return h.Amount(), nil
	}})
	fights, o := []*rules.Fight{plain, lucky, plain}, encounter.SimOptions{Trials: 3000, Seed: 2, Workers: 1}
	got := must(encounter.Compare(t.Context(), fights, o))
	o.Workers = 7
	same(t, must(encounter.Compare(t.Context(), fights, o)), got)
	for i, fight := range fights {
		same(t, got.Reports[i], must(encounter.Simulate(t.Context(), fight, o)))
	}

	before, after, d := got.Reports[0], got.Reports[1], got.Differences[0]
	asha, borin := after.Combatants[0].Fall-before.Combatants[0].Fall, after.Combatants[1].Fall-before.Combatants[1].Fall
	for shift, want := range map[encounter.Shift]float64{
		d.Win["blue"]: after.Win["blue"] - before.Win["blue"], d.Draw: after.Draw - before.Draw,
		d.MeanRounds: after.MeanRounds - before.MeanRounds, d.Fall["Borin"]: borin, d.MeanFallen: asha + borin,
	} {
		if math.Abs(shift.Change-want) > 1e-12 || shift.Low > want || shift.High < want {
			t.Errorf("got %+v, want a change of %v", shift, want)
		}
	}
	blue, alone := d.Win["blue"], before.Interval["blue"]
	if blue.Low <= 0 || blue.High-blue.Low >= alone.High-alone.Low {
		t.Errorf("the gain %+v should be clear, and known better than the chance %+v", blue, alone)
	}
	same(t, got.Differences[1].MeanRounds, encounter.Shift{})
	same(t, got.Differences[1].Win["red"], encounter.Shift{Interval: sim.Paired(0, 0, 3000)})
}

func TestAComparisonSaysWhichVersionFailed(t *testing.T) {
	plain, _ := simVector(t, "fate-swords")
	jinxed, _ := simVector(t, "fate-swords", jinx)
	_, err := encounter.Compare(t.Context(), []*rules.Fight{plain, jinxed}, encounter.SimOptions{})
	if failure, ok := errors.AsType[*encounter.VersionError](err); !ok || failure.Index != 1 || !errors.Is(err, errJinx) {
		t.Errorf("got %v, want the second version to be jinxed", err)
	}
	for _, fights := range [][]*rules.Fight{{plain}, {plain, nil}} {
		if _, err := encounter.Compare(t.Context(), fights, encounter.SimOptions{}); err == nil {
			t.Errorf("%v were compared", fights)
		}
	}
}
