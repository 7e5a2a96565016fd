package yamldoc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// listed returns a report's problems as "line:column: message", a line each.
func listed(r *Report) string {
	var lines []string
	for _, p := range r.Problems() {
		lines = append(lines, fmt.Sprintf("%d:%d: %s", p.Line, p.Column, p.Message))
	}
	return strings.Join(lines, "\n")
}

// reads checks that text parses, without problems, to the value want in JSON.
func reads(t *testing.T, text, want string) {
	t.Helper()
	var r Report
	got := string(r.Parse("f", []byte(text)).JSON())
	if diff := cmp.Diff(want, got); diff != "" || len(r.Problems()) > 0 {
		t.Errorf("%.200q: %s%s", text, diff, listed(&r))
	}
}

// refuses checks that reading text gives an error that contains want.
func refuses(t *testing.T, text, want string) {
	t.Helper()
	var r Report
	r.Parse("f", []byte(text)).JSON()
	if got := listed(&r); r.Errors() == 0 || !strings.Contains(got, want) {
		t.Errorf("%.200q gave %q, want an error with %q", text, got, want)
	}
}

func TestYAMLAndJSONReadAlike(t *testing.T) {
	const want = `{"a":[1,"x"],"b":{"c":true,"d":null}}`
	for _, text := range []string{
		want,
		"{\n\t\"a\": [1, \"x\"],\n  \"b\": {\"c\": true, \"d\": null}\n}",
		"a: [1, x]\nb: {c: true, d: }",
		"# note\n%YAML 1.2\n---\na:\n- 1\n- x # note\nb:\n  c: True\n  d:\n...\n",
		"---\na:\n  - +1\n  - 'x'\nb:\n  c: true\n  d: ~\n---\n",
	} {
		reads(t, text, want)
	}
}

func TestAValueLeftOutIsNullWhereverItStands(t *testing.T) {
	reads(t, "a:\nb:\n  c:\n  d:\ne:\n-\n- f:\n- g:\n  h:\n  - i\n-\nj:", `{"a":null,"b":{"c":null,"d":null},"e":[null,{"f":null},{"g":null,"h":["i"]},null],"j":null}`)
	reads(t, "{a: , b:\n1, c: }", `{"a":null,"b":1,"c":null}`)
}

func TestTextThatYAMLWouldTakeForSomethingElseStaysText(t *testing.T) {
	reads(t, "[No, 007, 0x1F, 1_000, .inf, 12:30, '1']", `["No","007","0x1F","1_000",".inf","12:30","1"]`)
	reads(t, "a: |\n  one\n  two\nb: 18446744073709551617", `{"a":"one\ntwo\n","b":18446744073709551617}`)
}

func TestBrokenSyntaxIsReportedAtItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "0:0: the file is empty",
		"# only a note\n":     "0:0: the file is empty",
		"a: [1, 2\n":          "1:4: syntax error",
		"a: 1\nb: \"x\n":      "2:4: syntax error",
		"a: b: c\n":           "put text that holds a colon in quotes",
		"a: 1\n---\nb: 2\n":   "3:1: a second document",
		"a: !Kung\n":          `1:4: text that starts with "!" must be in quotes`,
		"{name: Smith, John}": `1:15: "John" has no value`,
		"a: *b\n":             "1:4: no anchor &b",
		"a: &a [*a]\n":        "1:8: no anchor &a",
		"a: {<<: 3}\n":        `1:5: "<<" merges a mapping`,
	} {
		refuses(t, text, want)
	}
}

func TestAMissingColonIsReportedOnItsOwnLine(t *testing.T) {
	for _, clean := range []string{
		"system: fate\ncombatants:\n  - name: Asha\n    skills:\n      Melee: Good\n    weapon: sword\n  - name: Borin\n    skills:\n      Melee: Fair\n    weapon: axe\n",
		"a:\n  - {b: 1}\n  - {b: 2}\nc:\n\n  - d\n  - e\nf:  \n  - {g: 1}\n  - {g: 2}\n",
		"a: 1\nb:\n  - c: 1\n    d:\n      - e: 1\n      - e: 2\n  - f:\n      - g: 1\n      - g: 2\n    h: 1\ni:\n  j:\n    - k: 1\n    - k: 2\n  l: 1\nm:\n- n: 1\n- n: 2",
	} {
		lines := strings.Split(clean, "\n")
		for i, line := range lines {
			if !strings.HasSuffix(strings.TrimSpace(line), ":") {
				continue
			}
			lines[i] = strings.Replace(line, ":", "", 1)
			var r Report
			r.Parse("f", []byte(strings.Join(lines, "\n")))
			if got := listed(&r); !strings.HasPrefix(got, fmt.Sprint(i+1, ":")) {
				t.Errorf("with no colon after %q on line %d: %s", lines[i], i+1, got)
			}
			lines[i] = line
		}
	}
	refuses(t, "a: 1\ncombatants\n  - b: 1\n  - b: 2\n", `2:1: "combatants" needs a colon`)
	refuses(t, "a: |\n  b\n  - c\nd\n", "4:1: syntax error")
	reads(t, "a:\n  b\n  - c\n", `{"a":"b - c"}`)
}

func TestAMappingsOwnKeysOverrideMergedOnesAndEarlierMergesLaterOnes(t *testing.T) {
	reads(t, "- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- <<: [*a, *b]\n  x: 3\n- *b",
		`[{"x":1,"y":1},{"y":2,"z":2},{"x":3,"y":1,"z":2},{"y":2,"z":2}]`)
}

func FuzzAnyFileGivesATreeOrAnError(f *testing.F) {
	f.Add("a: &x {b: [1, \"2\"], c: }\nd:\n\t- <<: *x\n\t  e: |\n\t    f\n")
	f.Add("\xff\xfea\x00:\x00")
	f.Fuzz(func(t *testing.T, text string) {
		var r Report
		root := r.Parse("f", []byte(text))
		if root == nil && r.Errors() == 0 {
			t.Fatal("no tree and no error")
		}
		if root != nil && len(root.JSON()) == 0 {
			t.Fatal("a tree with no JSON form")
		}
	})
}
