package dice

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestADieMayHaveOneSide(t *testing.T) {
	r := Seeded(1)
	if face := r.Die(1); face != 1 || r.Err() != nil {
		t.Errorf("got %d, %v", face, r.Err())
	}
}

func TestARollerThatCannotRollGivesBlanksAndOnes(t *testing.T) {
	if faces := Real().Fudge().Faces(); !slices.Equal(faces, []int{0, 0, 0, 0}) {
		t.Errorf("4dF with no dice left shows %v", faces)
	}
	for why, face := range map[string]int{
		"no dice left": Real().Die(6), "no sides": Seeded(1).Die(0), "a stuck source": FromSource(stuck{}).Die(6),
	} {
		if face != 1 {
			t.Errorf("a die with %s shows %d", why, face)
		}
	}
}

type stuck struct{}

func (stuck) Uint64() uint64 { return 0 }

func TestRunningOutOfDiceNamesTheRollThatIsNeeded(t *testing.T) {
	r := Real("1", "2")
	for range 3 {
		r.Die(6)
	}
	if err := r.Err(); err == nil || !strings.Contains(err.Error(), "2 given, and roll 3 is needed") {
		t.Errorf("got %v", err)
	}
}

func TestASourcesDrawsAreKeptOnlyWhileAMarkIsOpen(t *testing.T) {
	r := FromSource(rand.NewPCG(1, 2))
	outer := r.Mark()
	inner := r.Mark()
	r.Fudge()
	r.Keep(inner)
	if len(r.tape) != 1 {
		t.Errorf("%d draws are kept for the outer mark, want 1", len(r.tape))
	}
	clone := r.Clone()
	r.Keep(outer)
	for _, r := range []*Roller{r, clone} {
		if r.Fudge(); len(r.tape) != 0 {
			t.Errorf("%d draws are kept with no mark open", len(r.tape))
		}
	}
}

func TestASeedIsAStringInJSONFromTwoToTheFiftyThird(t *testing.T) {
	for seed, want := range map[Seed]string{1<<53 - 1: `9007199254740991`, 1 << 53: `"9007199254740992"`} {
		if got, err := json.Marshal(seed); string(got) != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestClosingAMarkTwiceDoesNotSpoilTheNext(t *testing.T) {
	r := FromSource(rand.NewPCG(1, 2))
	mark := r.Mark()
	want := totals(r, 8)
	r.Rewind(mark)
	r.Keep(mark)
	mark = r.Mark()
	totals(r, 8)
	r.Rewind(mark)
	if got := totals(r, 8); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v again", got, want)
	}
}
