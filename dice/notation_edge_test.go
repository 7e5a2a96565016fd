package dice

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNotationAtItsEdges(t *testing.T) {
	for _, c := range []struct{ text, dice, want string }{
		{"-1/2", "", "-1 / 2 = -1"},
		{"1/-2", "", "1 / -2 = -1"},
		{"1/2", "", "1 / 2 = 0"},
		{"10+11", "", "10 + 11 = 21"},
		{"d%", "100", "d% (100) = 100"},
		{"6dF.1", "1 2 3 4 5 6", "6dF.1 (- 0 0 0 0 +) = 0"},
	} {
		got, err := mustParse(t, c.text).Roll(Real(strings.Fields(c.dice)...))
		if err != nil || got.String() != c.want {
			t.Errorf("%s gave %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestNotationThatIsJustWrongSaysWhy(t *testing.T) {
	for text, why := range map[string]string{
		"1/0":           "cannot divide by zero",
		"1/(1d2-1)":     "could divide by zero",
		"1e6":           "digits alone",
		"1\x00":         `not "\x00"`,
		"1/(1d6r6r1-5)": "could divide by zero",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%q gave %v, want %q", text, err, why)
		}
	}
}

func TestARerolledFaceIsOutsideADivisorsRange(t *testing.T) {
	if got, err := mustParse(t, "6/(1d6r6-6)").Total(Real("6", "4")); got != -3 || err != nil {
		t.Errorf("got %d, %v; want -3", got, err)
	}
}

func TestParenthesesSideBySideAreNotNested(t *testing.T) {
	if got, err := mustParse(t, strings.Repeat("(1)+", 40)+"0").Total(Real()); got != 40 || err != nil {
		t.Errorf("got %d, %v; want 40", got, err)
	}
}

func TestAPercentileDieStopsAtAHundred(t *testing.T) {
	if _, err := mustParse(t, "d%").Total(Real("101")); err == nil {
		t.Error("a d% showed 101")
	}
}

func TestKeepingOneOfTwoFudgeDiceNeedsTheirFaces(t *testing.T) {
	if _, err := mustParse(t, "2dFkh1").Total(Real("-1")); !errors.Is(err, ErrFacesNeeded) {
		t.Errorf("got %v, want %v", err, ErrFacesNeeded)
	}
}

func TestARollMayHaveAHundredThousandExtraDiceAndNoMore(t *testing.T) {
	for extra, allowed := range map[int]bool{100_000: true, 100_001: false} {
		_, err := mustParse(t, "1d2!").Total(Real(append(slices.Repeat([]string{"2"}, extra), "1")...))
		if (err == nil) != allowed {
			t.Errorf("%d explosions gave %v", extra, err)
		}
	}
}

func TestTheLimitsOfNotationAreThoseOfTheManual(t *testing.T) {
	got := []int{MaxLength, MaxNesting, MaxDice, MaxSides, MaxTotal, MaxExtraDice}
	if want := []int{1000, 32, 10_000, 1_000_000, 1_000_000_000, 100_000}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheMarksOfAChatMessageArePassedOver(t *testing.T) {
	for _, want := range []string{"4dF+2", "4dF+2 [foe #1]"} {
		for _, form := range []string{
			"/r %s", " /ROLL %s", "!r %s", "/r%s", "[[%s]]", "[[ /r %s ]] ", "%s # sneak", "%s#[+1 \x1b", "/r %s #", "[[%s]] # sneak",
		} {
			if got := mustParse(t, fmt.Sprintf(form, want)); got.String() != want {
				t.Errorf("%q makes %q of %q", form, got, want)
			}
		}
	}
}

func TestTheTermsOfADroppedRollAreMarked(t *testing.T) {
	result, err := mustParse(t, "max(d6+1, min(d6, 9)) + 2").Roll(Real("1", "5"))
	var got []bool
	for _, term := range result.Terms {
		got = append(got, term.Dropped)
	}
	if want := []bool{true, true, false, true, false}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
