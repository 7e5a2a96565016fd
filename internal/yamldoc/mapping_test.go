package yamldoc

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestKeysMatchInAnyCaseOrSpelling(t *testing.T) {
	var r Report
	f := r.Parse("f", []byte("<<: {armor: 1}\nArmour: 2\nFate Points: 3")).Fields("armor", "fate_points")
	if got := f.Get("armor").String() + f.Get("fate_points").String() + listed(&r); got != "23" {
		t.Errorf("got %q", got)
	}
}

func TestEveryBadKeyIsReportedInOneReading(t *testing.T) {
	var r Report
	f := r.Parse("f", []byte("wepon: a\narmor: b\narmour: c\narmor: d\n\"\\e[2J\": e")).Fields("name", "weapon", "armor")
	f.Need("weapon", "a guard")
	f.Need("name", "a guard")
	want := `1:1: unknown key "wepon"; did you mean "weapon"?
1:1: a guard needs "name"
3:1: "armour" is given twice; the first, "armor", is on line 2
4:1: "armor" is given twice; the first is on line 2
5:1: unknown key "\x1b[2J"; choose from name, weapon, armor`
	if diff := cmp.Diff(want, listed(&r)); diff != "" {
		t.Error(diff)
	}
}

func TestNullInJSONIsNoName(t *testing.T) {
	var r Report
	r.Parse("f", []byte(`{"name": null}`)).Fields("name").Need("name", "a guard")
	if got := listed(&r); got != `1:1: a guard needs "name"` {
		t.Errorf("got %q", got)
	}
}

func TestWarningsDoNotCrowdErrorsOutOfAFullReport(t *testing.T) {
	var r Report
	for _, n := range r.Parse("f", []byte(strings.Repeat("- x\n", 2*MaxProblems))).Items() {
		n.Warnf("odd")
		n.Errorf("wrong")
	}
	got := listed(&r)
	if strings.Count(got, "wrong") != MaxProblems || strings.Count(got, "the rest are not listed") != 2 {
		t.Errorf("got %d problems", len(r.Problems()))
	}
}
