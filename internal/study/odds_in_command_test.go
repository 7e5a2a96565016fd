package study_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// lookAhead returns the error of each way to play a fight on from where it stands.
func lookAhead(t *testing.T, f *rules.Fight) []error {
	_, exact := encounter.FightOdds(t.Context(), f, encounter.OddsOptions{})
	_, attack := encounter.AttackOdds(t.Context(), f, "A", "B")
	_, trials := encounter.Simulate(t.Context(), f, encounter.SimOptions{Trials: 1})
	_, compared := encounter.Compare(t.Context(), []*rules.Fight{f, f}, encounter.SimOptions{Trials: 1})
	return []error{exact, attack, trials, compared, f.Step()}
}

func TestAFightCannotBePlayedOnFromTheMiddleOfACommand(t *testing.T) {
	f := must(fate.NewFight(dice.Seeded(1), fate.Options{}, fate.Character{Name: "A", FatePoints: 1}, fate.Character{Name: "B"}))
	var errs []error
	f.SetDecider(func(q *rules.Question) (string, error) {
		errs = append(lookAhead(t, f.Fight), lookAhead(t, f.Fight.Clone().Clone())...)
		return q.Default, nil
	})
	same(t, f.Step() == nil, true)
	same(t, len(errs), 10)
	for i, err := range errs {
		if !errors.Is(err, rules.ErrInCommand) {
			t.Errorf("way %d gave %v", i, err)
		}
	}
}

func TestAZeroFightGivesErrors(t *testing.T) {
	for i, err := range lookAhead(t, new(rules.Fight)) {
		if err == nil {
			t.Errorf("way %d gave no error", i)
		}
	}
}
