package names_test

import (
	"testing"

	"github.com/frayrpg/fray/internal/names"
)

func TestAPathIsQuotedOnlyIfItsEndsAreInDoubt(t *testing.T) {
	for path, want := range map[string]string{
		"saves/été-2.json": "saves/été-2.json",
		`C:\fray\a.yaml`:   `C:\fray\a.yaml`,
		`C:\My Games\a`:    `"C:\My Games\a"`,
		"duel.yaml ":       `"duel.yaml "`,
		"a,b":              `"a,b"`,
		"a\u00a0b":         "\"a\u00a0b\"",
		"a\x1b[2J\xff":     `"a\x1b[2J\xff"`,
		"":                 `""`,
	} {
		if got := names.Path(path); got != want {
			t.Errorf("%q: got %s, want %s", path, got, want)
		}
	}
}
