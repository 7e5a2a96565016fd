package dice

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/seeded"
)

// rolls holds notation, the real dice that it uses up, and the result.
var rolls = []struct{ text, dice, want string }{
	{"4df+1", "+-0+", "4dF (+ - 0 +) + 1 = 2"},
	{"4DF", "----", "4dF (- - - -) = -4"},
	{"D6+D4", "6 3", "d6 (6) + d4 (3) = 9"},
	{" 4dF + 2 ", "-1", "4dF (total -1) + 2 = 1"},
	{"9+2d6", "1 2", "9 + 2d6 (1, 2) = 12"},
	{"dF", "+", "dF (+) = 1"},
	{"4dF−2", "000+", "4dF (0 0 0 +) - 2 = -1"},
	{"4dF\u00a0–\u00a02", "000+", "4dF (0 0 0 +) - 2 = -1"},
	{"4dF + -1", "000+", "4dF (0 0 0 +) + -1 = 0"},
	{"4dF+Good", "000+", "4dF (0 0 0 +) + Good (+2) = 3"},
	{"poor+FAIR-Abysmal", "", "Poor (-2) + Fair (+1) - Abysmal (-4) = 3"},
	{"6dF", "++++ -0", "6dF (+ + + + - 0) = 3"},
	{"6dF", "++++ -1", "6dF (total +3) = 3"},
	{"4dF.1", "1 2 5 6", "4dF.1 (- 0 0 +) = 0"},
	{"4dF.2", "++0+", "4dF.2 (+ + 0 +) = 3"},
	{"d%", "100", "d% (100) = 100"},
	{"(2d6+1)*2", "3 4", "(2d6 (3, 4) + 1) * 2 = 16"},
	{"4dF+2 [flanking]", "0000", "4dF (0 0 0 0) + 2 [flanking] = 2"},
	{"(1+2)[ off–hand ]×3", "", "(1 + 2) [off–hand] * 3 = 9"},
	{"1+2*3-4-1", "", "1 + 2 * 3 - 4 - 1 = 2"},
	{"7/2", "", "7 / 2 = 3"},
	{"-7/2", "", "-7 / 2 = -4"},
	{"7÷-2", "", "7 / -2 = -4"},
	{"-7/-2", "", "-7 / -2 = 3"},
	{"-6/2/3", "", "-6 / 2 / 3 = -1"},
	{"6/(d6r1-1)", "1 3", "6 / (d6r1 (1 rerolled, 3) - 1) = 3"},
	{"4d6kh3", "5 1 6 3", "4d6kh3 (5, 1 dropped, 6, 3) = 14"},
	{"2d20k", "5 17", "2d20k (5 dropped, 17) = 17"},
	{"2d20kl", "5 17", "2d20kl (5, 17 dropped) = 5"},
	{"3d6d1", "2 2 6", "3d6d1 (2 dropped, 2, 6) = 8"},
	{"3d6dh2", "4 2 6", "3d6dh2 (4 dropped, 2, 6 dropped) = 2"},
	{"5dFkl3", "+-0+ -1", "5dFkl3 (+ dropped, -, 0, + dropped, -) = -2"},
	{"2d6!-1", "6 6 1 2", "2d6! (6!, 6!, 1, 2) - 1 = 14"},
	{"d6!>5", "5 6 4", "d6!>5 (5!, 6!, 4) = 15"},
	{"d6!3", "3 6", "d6!3 (3!, 6) = 9"},
	{"d6!p", "6 6 1", "d6!p (6!, 5!, 0) = 11"},
	{"2d6!kh1", "6 2 5", "2d6!kh1 (6!, 2 dropped, 5 dropped) = 6"},
	{"2d6!!kh1", "6 2 5", "2d6!!kh1 (6!, 2, 5 dropped) = 8"},
	{"2d6!!kl1", "6 2 5", "2d6!!kl1 (6! dropped, 2 dropped, 5) = 5"},
	{"4dF!", "+-00 + 0", "4dF! (+! +! 0 - 0 0) = 1"},
	{"d6r<2", "1 2 3", "d6r<2 (1 rerolled, 2 rerolled, 3) = 3"},
	{"d6ro<=2", "1 2", "d6ro<=2 (1 rerolled, 2) = 2"},
	{"d6r1r3", "3 1 2", "d6r1r3 (3 rerolled, 1 rerolled, 2) = 2"},
	{"d6r!", "6 1 4", "d6r! (6!, 1 rerolled, 4) = 10"},
	{"2d6rkh1", "1 2 5", "2d6rkh1 (1 rerolled, 2 dropped, 5) = 5"},
	{"1d6rr2", "2 2 1", "1d6rr2 (2 rerolled, 2 rerolled, 1) = 1"},
	{"d6RR", "1 2", "d6rr (1 rerolled, 2) = 2"},
	{"d6rr>5rr2", "6 2 1", "d6rr>5rr2 (6 rerolled, 2 rerolled, 1) = 1"},
	{"max(4dF, 4dF)", "++00 -1", "max(4dF (+ + 0 0) = 2, 4dF (total -1) = -1 dropped) = 2"},
	{"MIN (d6+2,Good,9)*2", "1", "min(d6 (1) + 2 = 3 dropped, Good (+2), 9 dropped) * 2 = 4"},
	{"{4dF,4dF}KH1+1", "---0 0000", "{4dF (- - - 0) = -3 dropped, 4dF (0 0 0 0) = 0}kh1 + 1 = 1"},
	{"{d4, d6, d8}dl1 [x]", "4 2 3", "{d4 (4) = 4, d6 (2) = 2 dropped, d8 (3) = 3}dl1 [x] = 7"},
	{"{d4, 1}", "4", "{d4 (4) = 4, 1} = 5"},
	{"min(max(d4, 2), 1)", "3", "min(max(d4 (3) = 3, 2 dropped) = 3 dropped, 1) = 1"},
	{"6/max(dF, 1)", "0", "6 / max(dF (0) = 0 dropped, 1) = 6"},
	{"4dFro=-1", "+-00 +", "4dFro=-1 (+, - rerolled, +, 0, 0) = 2"},
}

func TestNotationRollsAsWritten(t *testing.T) {
	for _, c := range rolls {
		r := Real(strings.Fields(c.dice)...)
		got, err := mustParse(t, c.text).Roll(r)
		if err != nil || got.String() != c.want {
			t.Errorf("%q: %v, %v; want %s", c.text, got, err, c.want)
		}
		if r.Die(6); !errors.Is(r.Err(), ErrOutOfDice) {
			t.Errorf("%q left dice unused", c.text)
		}
	}
}

func TestARollFailsRatherThanGuessOrRunOn(t *testing.T) {
	sixes := FromSource(&script{draws: []uint64{1<<64 - 1}})
	for _, c := range []struct {
		text   string
		roller *Roller
		is     error
		says   string
	}{
		{"4dFkh2", Real("+1"), ErrFacesNeeded, "given as +1"},
		{"4dFr", Real("+1"), ErrFacesNeeded, "given as +1"},
		{"4dF", Real(), ErrOutOfDice, ""},
		{"2d6", Real("3"), ErrOutOfDice, ""},
		{"d6r1", Real("1"), ErrOutOfDice, ""},
		{"4dFkh2", Real(), ErrOutOfDice, ""},
		{"d6!", sixes, nil, "limit is 100000 times"},
		{"d6r6", sixes, nil, "limit is 100000 times"},
		{"d6!*100000000", Real("6", "5"), nil, "limit is ±1000000000"},
		{"d6", nil, nil, "no roller"},
	} {
		_, err := mustParse(t, c.text).Total(c.roller)
		if err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v; want %v %q", c.text, err, c.is, c.says)
		}
	}
	for _, e := range []*Expr{nil, {}} {
		if _, err := e.Roll(Seeded(1)); err == nil {
			t.Error("an expression that was never parsed rolled")
		}
	}
}

func TestATotalDoesNotAllocate(t *testing.T) {
	r := Seeded(1)
	for _, c := range rolls {
		e := mustParse(t, c.text)
		if n := testing.AllocsPerRun(20, func() {
			if _, err := e.Total(r); err != nil {
				t.Fatal(err)
			}
		}); n != 0 {
			t.Errorf("%s allocates %v times", c.text, n)
		}
	}
}

func TestGoroutinesShareAnExpression(t *testing.T) {
	e := mustParse(t, "4d6r1!kh3+4dF [luck]")
	var group sync.WaitGroup
	for seed := range Seed(4) {
		want, _ := e.Roll(Seeded(seed))
		group.Go(func() {
			if got, err := e.Roll(Seeded(seed)); err != nil || !cmp.Equal(want, got) {
				t.Errorf("rolled %v, %v; want %v", got, err, want)
			}
		})
	}
	group.Wait()
}

func TestAResultHasAJSONForm(t *testing.T) {
	var in struct{ Damage Expr }
	if err := json.Unmarshal([]byte(`{"Damage": "(2d6r!kh1 − 0 [calm]) [fire]"}`), &in); err != nil {
		t.Fatal(err)
	}
	result, err := in.Damage.Roll(Real("1", "6", "2", "3"))
	if err != nil {
		t.Fatal(err)
	}
	want := `{"expression":"(2d6r!kh1 - 0 [calm]) [fire]","total":6,` +
		`"detail":"(2d6r!kh1 (1 rerolled, 6!, 2 dropped, 3 dropped) - 0 [calm]) [fire]","terms":[` +
		`{"text":"2d6r!kh1","label":"fire","value":6,"dice":[{"value":1,"rerolled":true},{"value":6,"exploded":true},` +
		`{"value":2,"dropped":true},{"value":3,"dropped":true}]},{"text":"0","label":"calm","value":0}]}`
	if got, err := json.Marshal(result); err != nil || string(got) != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}

// checkRoll tests what holds for every expression: its text reads back, Roll
// and Total agree, each term is the sum of its kept dice, and the total lies
// within the bounds that Parse relied on.
func checkRoll(t rapid.TB, e *Expr, seed Seed) {
	var back Expr
	text, err := e.MarshalText()
	if err = errors.Join(err, back.UnmarshalText(text)); err != nil || back.String() != e.String() {
		t.Fatalf("%v reads back as %v, %v", e, back, err)
	}
	a, b := Seeded(seed), Seeded(seed)
	result, rollErr := e.Roll(a)
	total, totalErr := back.Total(b)
	if total != result.Total || a.at != b.at || (rollErr == nil) != (totalErr == nil) {
		t.Fatalf("Roll gave %v, %v; Total gave %d, %v", result, rollErr, total, totalErr)
	}
	if rollErr != nil {
		if !strings.Contains(rollErr.Error(), "the limit is") {
			t.Fatal(rollErr)
		}
		return
	}
	if !e.root.Span.Holds(int64(total)) {
		t.Fatalf("%v lies outside %+v", result, e.root.Span)
	}
	if shown := result.String(); names.Printable(shown) != shown {
		t.Fatalf("%q is not safe to print", shown)
	}
	for _, term := range result.Terms {
		sum := 0
		for _, d := range term.Dice {
			if d.Kept() {
				sum += d.Value
			}
		}
		if len(term.Dice) > 0 && sum != term.Value {
			t.Fatalf("%+v has dice that total %d", term, sum)
		}
	}
}

func drawNotation(t *rapid.T, depth int) string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
	switch rapid.IntRange(0, min(5, 1+4*depth)).Draw(t, "form") {
	case 0:
		return pick("3", "5", "9") + pick("d4", "D6", "d%", "dF", "dF.1") +
			pick("", "r", "ro") + pick("", "!", "!!", "!p") + pick("", "kh2", "kl1", "dh1", "dl2") + pick(" ", " [why]")
	case 1:
		return pick("0", "7", "Good", "terrible")
	case 2:
		return "-(" + drawNotation(t, depth-1) + ")"
	case 3:
		return drawNotation(t, depth-1) + pick("/2", "/-d3", "/d6!", "*3", "*-2")
	case 4:
		members := drawNotation(t, depth-1) + "," + drawNotation(t, 0)
		return fmt.Sprintf(pick("max(%s)", "min(%s)", "{%s}", "{%s,d4}kh2", "{%s,d4}dh"), members)
	default:
		return drawNotation(t, depth-1) + pick("+", " - ", "−") + drawNotation(t, depth-1)
	}
}

func TestEveryExpressionReadsBackAndAddsUp(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		e, err := Parse(drawNotation(t, 3))
		if err != nil {
			t.Fatal(err)
		}
		for seed := range Seed(10) {
			checkRoll(t, e, seed)
		}
	})
}

func TestTheHighestAndTheLowestDiceMakeUpThePool(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 50).Draw(t, "dice")
		k := rapid.IntRange(1, n-1).Draw(t, "kept")
		pool := fmt.Sprint(n, rapid.SampledFrom([]string{"d6", "dF", "dF.1", "d8r2", "d4!!"}).Draw(t, "die"))
		seed := Seed(rapid.Uint64().Draw(t, "seed"))
		total := func(parts ...any) int {
			e, err := Parse(fmt.Sprint(parts...))
			if err != nil {
				t.Fatal(err)
			}
			total, err := e.Total(Seeded(seed))
			if err != nil {
				t.Fatal(err)
			}
			return total
		}
		all, high, low := total(pool), total(pool, "kh", k), total(pool, "kl", n-k)
		if high+low != all || high*(n-k) < low*k || total(pool, "dh", k) != low || total(pool, "dl", n-k) != high {
			t.Fatalf("all %d, highest %d, lowest %d", all, high, low)
		}
	})
}

func BenchmarkNotation(b *testing.B) {
	for _, text := range []string{"4dF+2", "4d6kh3"} {
		e, r := mustParse(b, text), Seeded(1)
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := e.Total(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
