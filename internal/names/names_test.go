package names

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

func TestANameIsNotEmptyEndlessOrBroken(t *testing.T) {
	for name, ok := range map[string]bool{
		"Jin": true, "<b>": true, strings.Repeat("a", 256): true,
		"": false, "\u00a0": false, "\xff": false, strings.Repeat("a", 257): false,
	} {
		if err := Check(name); (err == nil) != ok {
			t.Errorf("%.20q: %v", name, err)
		}
	}
}

func TestCaseAndSeparatorsDoNotTellNamesApart(t *testing.T) {
	known := []string{"Daniel", "Martial Arts", "Épée"}
	for name, want := range map[string]int{"martial_arts": 1, "MARTIAL–ARTS": 1, "martialarts": 1, "éPÉE": 2, "Dan": -1, "Daniela": -1} {
		if got := Index(known, name); got != want {
			t.Errorf("%q is at %d, want %d", name, got, want)
		}
	}
	if n := testing.AllocsPerRun(10, func() { Index(known, "ÉPÉE") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestNamesAreEqualWhenTheyFoldAlike(t *testing.T) {
	name := rapid.StringOfN(rapid.RuneFrom([]rune("aAéÉ _-")), 0, 4, -1)
	seeded.Check(t, func(t *rapid.T) {
		if a, b := name.Draw(t, "a"), name.Draw(t, "b"); Equal(a, b) != (Fold(a) == Fold(b)) {
			t.Fatalf("Equal says %v of %q and %q", Equal(a, b), Fold(a), Fold(b))
		}
	})
}

func TestWhatATerminalWouldObeyIsWrittenOut(t *testing.T) {
	for text, want := range map[string]string{
		`Zoë "<b>" 火`: `Zoë "<b>" 火`, "\x1b[2J": `\x1b[2J`, "a\r\nb": `a\r\nb`,
		"\u009b": `\u009b`, "\u202eab": `\u202eab`, "\u2028": `\u2028`, "\xff": `\xff`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q prints as %q, want %q", text, got, want)
		}
	}
}
