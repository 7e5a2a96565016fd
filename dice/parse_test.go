package dice

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

func mustParse(t testing.TB, text string) *Expr {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var mistakes = []struct {
	text   string
	column int
	reason string
}{
	{"", 1, "expected dice"},
	{"4d", 3, "number of sides"},
	{"d", 2, "number of sides"},
	{"4dF+", 5, "the text ends"},
	{"4dF−\u00a0*", 6, `not "*"`},
	{"4dF 2", 5, "expected +, -, * or /"},
	{"4dF.3", 5, "dF.1 or dF.2"},
	{"4dF+Grate", 5, `did you mean "Great"`},
	{"4dF+1.5", 5, "whole number"},
	{"4dF+1e18", 5, "limit is 1000000000"},
	{"4dF+1000000000000000000000", 5, "limit is 1000000000"},
	{"2d0", 3, "at least 1 side"},
	{"0d6", 1, "at least 1 die"},
	{"(2d6", 5, "match column 1"},
	{"2d6)", 4, `not ")"`},
	{"1d6/0", 5, "divide by zero"},
	{"1d6/(1d2-1)", 5, "divide by zero"},
	{"1d6 / 4dF", 7, "divide by zero"},
	{"1d6/(1d6!-7)", 5, "divide by zero"},
	{"1d6/(1d6ro1-1)", 5, "divide by zero"},
	{"1d6/1d6!pkl1", 5, "divide by zero"},
	{"9999999d999999999", 1, "limit is 10000"},
	{"6000d6+4001d6", 8, "limit is 10000"},
	{"1d1000001", 3, "limit is 1000000"},
	{"1001d1000000", 1, "limit is ±1000000000"},
	{"65536*65536", 6, "limit is ±1000000000"},
	{"-1000000000-d2", 12, "limit is ±1000000000"},
	{strings.Repeat("(", 33) + "1" + strings.Repeat(")", 33), 33, "limit is 32"},
	{strings.Repeat("-", 33) + "1", 33, "limit is 32"},
	{strings.Repeat("1+", 500) + "1", 1001, "limit is 1000"},
	{"1d1!", 4, "forever"},
	{"1d6!>1", 4, "forever"},
	{"1d2r1!", 6, "forever"},
	{"1d2!r1", 5, "forever"},
	{"1d1r", 4, "every face"},
	{"1d6ro<6", 4, "every face"},
	{"1d3r2r3r1", 8, "every face"},
	{"dFr<0r1", 6, "every face"},
	{"1d6r7", 5, "no face"},
	{"1d6r<", 6, "a face"},
	{"1d6r1ro2", 6, "not both"},
	{"4dFr-1", 5, "=-1"},
	{"1d6!5!6", 6, "already"},
	{"4d6kh5", 4, "more dice than the 4"},
	{"4d6kh0", 4, "at least 1"},
	{"4d6dl4", 4, "every die"},
	{"4d6d", 5, "how many"},
	{"4d6kh3kl1", 7, "already"},
	{"5d10>=8", 5, "successes are not counted"},
	{"5d10 ≥ 8", 6, "successes are not counted"},
	{"(5d10kh3=10)", 9, "successes are not counted"},
	{"5d10cs>7", 5, "successes are not counted"},
	{"max(d6<3, 1)", 7, "successes are not counted"},
	{"[[{d6,d8}>4]]", 10, "successes are not counted"},
	{"max(4d6)", 1, "two or more"},
	{"{4d6+3d8}kh4", 1, "two or more"},
	{"max 4dF", 5, `expected "("`},
	{"max(d6,)", 8, "expected dice"},
	{"{d6,d8)", 7, "match column 1"},
	{"{d6,d8}kh3", 8, "than the 2"},
	{"{d6,1000000000}", 1, "limit is ±1000000000"},
	{"1/min(d6,dF)", 3, "divide by zero"},
	{strings.Repeat("{", 33) + "1" + strings.Repeat("}", 33), 33, "limit is 32"},
	{"/r", 3, "expected dice"},
	{"/r 4dF+", 8, "the text ends"},
	{"[[4dF", 6, `"]]"`},
	{"[[4dF]]+2", 8, "expected the end"},
	{"3#4dF", 2, "starts a comment"},
	{"4dF # a\n+2", 9, "expected the end"},
	{"2 [a", 3, "closing"},
	{"2 [ ]", 3, "empty"},
	{"2 [\x1b[2J]", 4, "cannot hold"},
	{"2 [\xff]", 4, "UTF-8"},
}

func TestAMistakeIsNamedAndPointedAt(t *testing.T) {
	for _, c := range mistakes {
		_, err := Parse(c.text)
		var mistake *ParseError
		if !errors.As(err, &mistake) || mistake.Column != c.column || !strings.Contains(mistake.Message, c.reason) {
			t.Errorf("%.40q: %v; want column %d, %q", c.text, err, c.column, c.reason)
		}
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	for _, text := range []string{
		"10000d6", "1000d1000000", "1000000000", "-1000000000", "10000d2!kh9999", "d6!*d6!*d6!*d6!",
		strings.Repeat("(", 32) + "1" + strings.Repeat(")", 32), strings.Repeat("1+", 499) + "10",
	} {
		if _, err := mustParse(t, text).Roll(Seeded(1)); err != nil {
			t.Error(err)
		}
	}
}

func TestTheCaretStandsUnderTheMistake(t *testing.T) {
	for text, want := range map[string]string{
		"4dF−":                          "4dF−\n    ^",
		"4dF\t2":                        "4dF\\t2\n     ^",
		"1 [火] 2":                       "1 [火] 2\n       ^",
		strings.Repeat("1+", 100) + "?": "..." + strings.Repeat("1+", 18) + "?\n" + strings.Repeat(" ", 39) + "^",
	} {
		_, err := Parse(text)
		var mistake *ParseError
		if !errors.As(err, &mistake) {
			t.Fatalf("%q: %v", text, err)
		}
		if got := mistake.Caret(); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range mistakes {
		f.Add(c.text, uint64(0))
	}
	for _, c := range rolls {
		f.Add(c.text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		e, err := Parse(text)
		if err == nil {
			checkRoll(t, e, Seed(seed))
			return
		}
		var mistake *ParseError
		if !errors.As(err, &mistake) || mistake.Column < 1 || mistake.Column > utf8.RuneCountInString(text)+1 {
			t.Fatalf("the error points nowhere: %v", err)
		}
		if shown := err.Error() + strings.Replace(mistake.Caret(), "\n", "", 1); names.Printable(shown) != shown {
			t.Fatalf("%q is not safe to print", shown)
		}
	})
}
