package odds_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
)

func near[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-11)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestFacesAreToldApartOnlyWhenRead(t *testing.T) {
	runs := 0
	got, _, _ := odds.Each(t.Context(), func(r *dice.Roller) (bool, error) {
		runs++
		f := r.Fudge()
		return f.Total() == 0 && r.Reveal(f).String() == "0 0 0 0", nil
	})
	near(t, got, map[bool]float64{true: 1.0 / 81, false: 80.0 / 81})
	near(t, runs, 8+19)
}

func TestRewoundDiceFallAsTheyDid(t *testing.T) {
	got, _, _ := odds.Each(t.Context(), func(r *dice.Roller) (int, error) {
		mark := r.Mark()
		r.Reveal(r.Fudge())
		first := r.Die(2)
		r.Rewind(mark)
		r.Fudge()
		return 10*first + r.Die(2), nil
	})
	near(t, got, map[int]float64{11: 0.5, 22: 0.5})
}

func TestARunThatRemembersIsRefused(t *testing.T) {
	sides := 1
	_, _, err := odds.Each(t.Context(), func(r *dice.Roller) (int, error) {
		sides++
		return r.Die(sides), nil
	})
	if err == nil || !strings.Contains(err.Error(), "different rolls") {
		t.Errorf("got %v", err)
	}
}
