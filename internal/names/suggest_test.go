package names

import (
	"slices"
	"testing"
)

func TestASlipGetsTheLikelyWord(t *testing.T) {
	known := []string{"sword", "weapon", "weapons", "Great", "Melee", "bow"}
	for word, want := range map[string]string{
		"swrod": "sword", "wepon": "weapon", "Grate": "Great", "mele": "Melee", "bwo": "bow", "halberd": "", "x": "", "": "",
	} {
		if got, ok := Nearest(word, known); got != want || ok != (want != "") {
			t.Errorf("%q suggests %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestAnUnknownWordGetsAHintOrAShortList(t *testing.T) {
	for want, err := range map[string]error{
		`unknown weapon "swrod"; did you mean "sword"?`: Unknown("weapon", "swrod", []string{"bow", "sword"}),
		`unknown weapon "\x1b"; choose from bow, sword`: Unknown("weapon", "\x1b", []string{"bow", "sword"}),
		`unknown weapon "halberd"`:                      Unknown("weapon", "halberd", slices.Repeat([]string{"bow"}, 17)),
	} {
		if err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
