package cli

import (
	"testing"
)

func TestAWordIsQuotedAsTheSystemsShellReadsIt(t *testing.T) {
	for _, c := range []struct{ system, word, want string }{
		{"linux", "saves/a.json", "saves/a.json"},
		{"linux", "Jin's fight", `'Jin'\''s fight'`},
		{"linux", `a\b`, `'a\b'`},
		{"windows", `C:\saves\a.json`, `C:\saves\a.json`},
		{"windows", `C:\Jin's fights\a.json`, `"C:\Jin's fights\a.json"`},
	} {
		if got := shellWordOn(c.system, c.word); got != c.want {
			t.Errorf("%s: got %s, want %s", c.system, got, c.want)
		}
	}
}

func TestColorNeedsATerminalThatWantsIt(t *testing.T) {
	for _, c := range []struct {
		terminal bool
		env      map[string]string
		want     bool
	}{
		{true, nil, true},
		{false, nil, false},
		{true, map[string]string{"NO_COLOR": "1"}, false},
		{true, map[string]string{"TERM": "dumb"}, false},
	} {
		if got := wantsColor(c.terminal, func(key string) string { return c.env[key] }); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
