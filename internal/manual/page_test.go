package manual

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

type page struct {
	path   string // from the root, with slashes
	prose  []string
	blocks []block
}

type block struct {
	at       string // page and line
	language string
	lines    []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func textOf(path string) string {
	return strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(root, path)))), "\r\n", "\n")
}

func pages() []page {
	all := []page{readPage("README.md")}
	for _, file := range must(filepath.Glob(root + "/docs/*.md")) {
		all = append(all, readPage("docs/"+filepath.Base(file)))
	}
	return all
}

func readPage(path string) page {
	p := page{path: path}
	var open *block
	for i, line := range strings.Split(textOf(path), "\n") {
		language, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && open == nil:
			open = &block{at: fmt.Sprintf("%s:%d", path, i+1), language: language}
		case fence:
			p.blocks, open = append(p.blocks, *open), nil
		case open != nil:
			open.lines = append(open.lines, line)
		default:
			p.prose = append(p.prose, line)
		}
	}
	return p
}

// fits reports whether text is the lines of pattern, in which a gap stands for
// any lines.
func fits(pattern, text []string, isGap func(string) bool) bool {
	switch {
	case len(pattern) == 0:
		return len(text) == 0
	case isGap(pattern[0]):
		for skip := range len(text) + 1 {
			if fits(pattern[1:], text[skip:], isGap) {
				return true
			}
		}
		return false
	}
	return len(text) > 0 && pattern[0] == text[0] && fits(pattern[1:], text[1:], isGap)
}

func TestAGapStandsForAnyLinesAndNothingElseDoes(t *testing.T) {
	text := []string{"a", "b", "c"}
	for pattern, want := range map[string]bool{
		"a b c": true, "a ... c": true, "... b ...": true, "a b c ...": true,
		"a b": false, "b c": false, "a c": false, "... c ... a": false, "a b c d": false,
	} {
		if got := fits(strings.Fields(pattern), text, isOmission); got != want {
			t.Errorf("%q fits %v: %v, want %v", pattern, text, got, want)
		}
	}
}

// readers are the test files that run the blocks which this package does not.
var readers = map[string]string{
	"docs/encounters.md yaml":   "encounter/load_test.go",
	"docs/lua.md lua":           "examples/rules/tutorial_test.go",
	"docs/lua.md text":          "examples/rules/tutorial_test.go",
	"docs/lua.md json":          "examples/rules/tutorial_test.go",
	"docs/lua-rules.md lua":     "examples/rules/tutorial_test.go",
	"docs/lua-reference.md lua": "examples/rules/tutorial_test.go",
	"docs/front-ends.md chat":   "examples/bot/main_test.go",
	"docs/evening.md play":      "cmd/fray/terminal_test.go",
	"docs/play.md play":         "cmd/fray/manual_test.go",
	"docs/protocol.md python":   "cmd/fray/manual_test.go",
	"docs/protocol.md yaml":     "cmd/fray/manual_test.go",
	"docs/protocol.md protocol": "cmd/fray/internal/serve/fights_test.go",
}

func TestEveryOtherBlockHasAReader(t *testing.T) {
	for _, p := range pages() {
		for _, b := range p.blocks {
			if slices.Contains([]string{"go", "sh", "console"}, b.language) || p.runsFile(b.file()) {
				continue
			}
			reader, ok := readers[p.path+" "+b.language]
			if !ok {
				t.Errorf("%s: no test runs this %q block", b.at, b.language)
			} else if !strings.Contains(textOf(reader), filepath.Base(p.path)) {
				t.Errorf("%s: %s does not read this page", b.at, reader)
			}
		}
	}
}
