package chart

import (
	"encoding/csv"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func wins(labels ...string) Table {
	t := Table{Title: labels[0], Columns: []string{"Side", "Wins"}, Full: 1}
	for i, label := range labels {
		p := 0.5 / float64(i+1)
		t.Add(p, Text(label), Percent(p))
	}
	return t
}

func TestTextLinesUpWideLettersAndScalesBars(t *testing.T) {
	var got strings.Builder
	if err := (Page{"Duel", []Table{wins("red", "忍者隊")}, []string{"Exact."}}).WriteText(&got); err != nil {
		t.Fatal(err)
	}
	want := "Duel\n\nred\n  Side      Wins\n  red     50.00%  ████████████\n  忍者隊  25.00%  ██████\n\nExact.\n"
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestPercentDoesNotRoundToCertainty(t *testing.T) {
	for p, want := range map[float64]string{0: "0%", 1e-9: "<0.01%", 0.125: "12.50%", 1 - 1e-9: ">99.99%", 1: "100%"} {
		if got := Percent(p).String(); got != want {
			t.Errorf("%v: got %s, want %s", p, got, want)
		}
	}
}

func TestNamesStayTextInATerminal(t *testing.T) {
	const red = "\x1b[31m\n"
	var got strings.Builder
	if err := (Page{red, []Table{wins(red)}, []string{red}}).WriteText(&got); err != nil {
		t.Fatal(err)
	}
	if strings.Count(got.String(), `\x1b[31m\n`) != 4 {
		t.Errorf("got %q", &got)
	}
}

func TestCSVKeepsNumbersAndDisarmsFormulas(t *testing.T) {
	table := Table{Columns: []string{"=name", "n"}}
	table.Add(0, Text("=1+1"), Int(-4))
	table.Add(0, Text(" @x"), Number(-0.125))
	table.Add(0, Text("a \"b\", \x1b"), Percent(1.0/3))
	table.Add(0, Text("-x"))
	var out strings.Builder
	if err := table.WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	got, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	want := [][]string{{"'=name", "n"}, {"'=1+1", "-4"}, {"' @x", "-0.125"}, {`a "b", \x1b`, "0.3333333333333333"}, {"'-x", ""}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestSVGHoldsNamesAsTextAndBarsInProportion(t *testing.T) {
	const name, shown = "<b>\"Al\" & \x1b[1m", `<b>"Al" & \x1b[1m`
	for _, shape := range []Shape{Bars, Histogram} {
		table := wins(name, "other")
		table.Shape = shape
		var out strings.Builder
		if err := (Page{name, []Table{table}, []string{name}}).WriteSVG(&out); err != nil {
			t.Fatal(err)
		}
		var svg struct {
			Texts []string `xml:"text"`
			Rects []struct {
				Width  string `xml:"width,attr"`
				Height string `xml:"height,attr"`
			} `xml:"rect"`
		}
		if err := xml.Unmarshal([]byte(out.String()), &svg); err != nil {
			t.Fatal(err)
		}
		if n := len(slices.DeleteFunc(svg.Texts, func(s string) bool { return s != shown })); n != 4 {
			t.Errorf("the name is there %d times, want 4:\n%s", n, &out)
		}
		if a, b := svg.Rects[1].Height, svg.Rects[2].Height; shape == Histogram && (a != "75.00" || b != "37.50") {
			t.Errorf("a half and a quarter of %d are drawn as %s and %s", plotHeight, a, b)
		}
	}
}
