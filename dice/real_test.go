package dice

import (
	"strings"
	"testing"
)

func TestRealDiceAreReadAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"+ - 0 +": "+ - 0 +", "+-0+": "+ - 0 +", "[+][−][0][+]": "+ - 0 +", "+,–,0,+": "+ - 0 +", "0000": "0 0 0 0",
		"+1": "+1", " 3 ": "+3", "−4": "-4", "0": "0", "+0": "0",
	} {
		r := Real(typed)
		if got := r.Fudge().String(); got != want || r.Err() != nil {
			t.Errorf("%q is %s, %v; want %s", typed, got, r.Err(), want)
		}
	}
}

func TestRealDiceThatCannotBeRightAreRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"+-0": "shows 3 dice", "+00": "shows 3 dice", "+++++": "shows 5 dice", "5": "-4 to +4", "": "not a roll", "two": "not a roll",
	} {
		r := Real(typed)
		if r.Fudge(); r.Err() == nil || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("4dF as %q: %v; want %q", typed, r.Err(), want)
		}
	}
	for typed, want := range map[string]string{"7": "1 to 6", "0": "1 to 6", "+1": "not a roll", "+-0+": "not a roll"} {
		r := Real(typed)
		if r.Die(6); r.Err() == nil || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("a d6 as %q: %v; want %q", typed, r.Err(), want)
		}
	}
}
