package odds_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/internal/seeded"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ExampleOf() {
	expr, _ := dice.Parse("2dF+Good")
	d, _ := odds.Of(expr, odds.Options{})
	for _, o := range d.Outcomes {
		fmt.Println(o.Value, o.P, o.AtLeast, o.AtMost)
	}
	// Output:
	// 0 1/9 1/1 1/9
	// 1 2/9 8/9 1/3
	// 2 1/3 2/3 2/3
	// 3 2/9 1/3 8/9
	// 4 1/9 1/9 1/1
}

func chanceOf(d *odds.Distribution, value int) *big.Rat {
	for _, o := range d.Outcomes {
		if o.Value == value {
			return o.P
		}
	}
	return new(big.Rat)
}

func TestChancesWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		text    string
		value   int
		p, mean string
	}{
		{"4dF+2 [flanking]", 2, "19/81", "2"},
		{"4d6kh3", 18, "7/432", "15869/1296"},
		{"2d20kl1", 1, "39/400", "287/40"},
		{"4dF.1", 4, "1/1296", "0"},
		{"d%", 100, "1/100", "101/2"},
		{"(2d6+1)*2", 16, "1/6", "16"},
		{"d6r1", 2, "1/5", "4"},
		{"d6ro1", 1, "1/36", "47/12"},
		{"-d4/2", -2, "1/2", "-3/2"},
		{"d6rr2", 1, "1/5", "19/5"},
		{"max(d6, d6)", 6, "11/36", "161/36"},
		{"min(d6, d6)", 6, "1/36", "91/36"},
		{"{d6,d6,d6,d6}kh3", 18, "7/432", "15869/1296"},
		{"max(d4, 3)", 3, "3/4", "13/4"},
		{"{" + strings.Repeat("1,", 13) + "d2}kh14", 15, "1/2", "29/2"},
		{"100d6", 601, "0", "350"},
	} {
		d := must(odds.Of(must(dice.Parse(c.text)), odds.Options{}))
		if p, mean := chanceOf(d, c.value).RatString(), d.Mean.RatString(); p != c.p || mean != c.mean || d.Unresolved.Sign() != 0 {
			t.Errorf("%s: %d has %s, the mean is %s and %v is unresolved; want %s and %s", c.text, c.value, p, mean, d.Unresolved, c.p, c.mean)
		}
	}
}

func TestTheBetterOfTwoThrows(t *testing.T) {
	for text, extreme := range map[string]int{"max(4dF, 4dF)": 4, "{4dF,4dF}kh1": 4, "min(4dF, 4dF)": -4, "{4dF,4dF}kl1": -4} {
		if p := chanceOf(must(odds.Of(must(dice.Parse(text)), odds.Options{})), extreme); p.RatString() != "161/6561" { // 1 − (80/81)²
			t.Errorf("%s: %d has %v", text, extreme, p)
		}
	}
}

func TestExplosionsPastTheDepthAreUnresolved(t *testing.T) {
	d := must(odds.Of(must(dice.Parse("d6!")), odds.Options{Depth: 2}))
	got := fmt.Sprint(d.Depth, d.Unresolved, chanceOf(d, 7), chanceOf(d, 17), chanceOf(d, 18), d.Outcomes[0].AtLeast)
	if want := "2 1/216 1/36 1/216 0/1 215/216"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADistributionIsThatOfRollingEveryWay(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(r, "part") }
		text := pick("2d4", "3d3", "3dF", "2dF.1") + pick("", "ro", "ro=1") + pick("", "kh1", "kl2", "dh1", "dl1")
		if rapid.Bool().Draw(r, "explodes") {
			text = "2d4" + pick("!", "!!", "!p", "!1", "!p2") + pick("", "kh1", "kl2", "dh1", "dl1")
		} else {
			text += pick("", "-2d4", "*d2", "/d3")
			text = fmt.Sprintf(pick("%s", "max(%s,d3)", "min(2,%s)", "{%s,dF}", "{%s,dF,2}"+pick("kh2", "kl2", "kh3", "dh1", "dl2")), text)
		}
		expr := must(dice.Parse(text))
		d := must(odds.Of(expr, odds.Options{Depth: 20}))
		rolled, _, err := odds.Each(t.Context(), expr.Total)
		if err != nil {
			r.Fatal(text, err)
		}
		sum := new(big.Rat).Set(d.Unresolved)
		for _, o := range d.Outcomes {
			sum.Add(sum, o.P)
		}
		if left, _ := d.Unresolved.Float64(); sum.RatString() != "1" || left > 1e-10 {
			r.Errorf("%s adds up to %v, with %g unresolved", text, sum, left)
		}
		for value, want := range rolled {
			if got, _ := chanceOf(d, value).Float64(); math.Abs(got-want) > 1e-10 {
				r.Errorf("%s: %d has %g, want %g", text, value, got, want)
			}
		}
	})
}

func TestLargePoolsAreKeptWithoutListingEveryThrow(t *testing.T) {
	d := must(odds.Of(must(dice.Parse("100d20kh1")), odds.Options{}))
	want := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(2), big.NewInt(100), nil))
	if got := d.Outcomes[9].AtMost; got.Cmp(want) != 0 {
		t.Errorf("10 or less has %v, want %v", got, want)
	}
}

func TestWhatIsTooLargeIsRefusedWithItsLimit(t *testing.T) {
	for _, text := range []string{"d1000000", "1000d1000", "10000d6", "1000d100kh500", "d10000*d10000", "20d6!kh13", "1+d90000!", "max(d10000,d10000)",
		"{" + strings.Repeat("d2,", 29) + "d2}kh15"} {
		_, err := odds.Of(must(dice.Parse(text)), odds.Options{})
		if !errors.Is(err, odds.ErrTooMany) || !strings.Contains(err.Error(), "the limit is") {
			t.Errorf("%s: got %v", text, err)
		}
	}
	if _, err := odds.Of(nil, odds.Options{}); err == nil {
		t.Error("no expression has odds")
	}
	if _, err := odds.Of(must(dice.Parse("d6!")), odds.Options{Depth: -1}); err == nil {
		t.Error("a negative depth is allowed")
	}
}
