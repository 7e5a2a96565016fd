package yamldoc

import (
	"strings"
	"testing"
)

func TestABackslashPathInDoubleQuotesIsExplained(t *testing.T) {
	for _, path := range []string{`monsters\troll.yaml`, `monsters\orc.yaml`, `house\rules.LUA`, `a\Lich.json`, `C:\Users\me\x.yml`, `a\units.yaml`} {
		var r Report
		_, ok := r.Parse("f", []byte(`from: "`+path+`"`)).Fields("from").Get("from").Text()
		if ok || !strings.Contains(listed(&r), "write a path with /") {
			t.Errorf("%s: got %v with %q", path, ok, listed(&r))
		}
	}
}

func TestSoundPathsAndEscapesAreKept(t *testing.T) {
	for typed, want := range map[string]string{
		`a\troll.yaml`:      `a\troll.yaml`,
		`'a\troll.yaml'`:    `a\troll.yaml`,
		`"a\\troll.yaml"`:   `a\troll.yaml`,
		`"r\u00e8gles.lua"`: "règles.lua",
		`"a\\units.yaml"`:   `a\units.yaml`,
		`"\x41" # a\units`:  "A",
		`"two\nlines"`:      "two\nlines",
	} {
		var r Report
		if got, _ := r.Parse("f", []byte("from: "+typed)).Fields("from").Get("from").Text(); got != want {
			t.Errorf("%s: got %q with %q", typed, got, listed(&r))
		}
	}
}
