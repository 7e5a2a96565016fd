package main

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
)

// A measure is one figure that the cases are compared by.
type measure struct {
	title, key, who string
	chance          bool
	value           func(*encounter.Report) float64
	shift           func(encounter.Difference) encounter.Shift
}

type caseJSON struct {
	Name string `json:"name"`
	*encounter.Report
	MeanDead   float64               `json:"mean_dead"`
	MeanFallen float64               `json:"mean_fallen"`
	Difference *encounter.Difference `json:"difference,omitempty"`
}

func compareFigures(cases []contender, c *encounter.Comparison) figures {
	first := c.Reports[0]
	page := chart.Page{Title: cases[0].File, Notes: []string{"Intervals are at 95%, for the change from the first case on the same seeds."}}
	if shared := sharedChanges(cases); shared != "" {
		page.Title += ", " + shared
	}
	all := make([]caseJSON, len(cases))
	for i, r := range c.Reports {
		all[i] = caseJSON{Name: cases[i].name, Report: r, MeanFallen: meanFallen(r), MeanDead: meanDead(r)}
		if i > 0 {
			all[i].Difference = &c.Differences[i-1]
		}
		if r.Stalemate > 0 {
			page.Notes = append(page.Notes, fmt.Sprintf("%s: %v of the trials reached max_rounds, and count as draws.", cases[i].name, chart.Percent(r.Stalemate)))
		}
	}
	csv := chart.Table{Columns: []string{"case", "measure", "who", "value", "change", "low", "high", "trials", "seed"}}
	for _, m := range measures(c.Reports) {
		if m.title != "" {
			page.Tables = append(page.Tables, m.table(all))
		}
		for _, each := range all {
			change := make([]chart.Cell, 3)
			if each.Difference != nil {
				s := m.shift(*each.Difference)
				change = estimate(s.Change, s.Interval)
			}
			csv.Add(0, slices.Concat([]chart.Cell{chart.Text(each.Name), chart.Text(m.key), chart.Text(m.who), chart.Number(m.value(each.Report))},
				change, []chart.Cell{chart.Int(first.Trials), chart.Int(uint64(first.Seed))})...)
		}
	}
	return figures{page, csv, struct {
		Trials int        `json:"trials"`
		Seed   dice.Seed  `json:"seed"`
		Cases  []caseJSON `json:"cases"`
	}{first.Trials, first.Seed, all}}
}

// measures lists what is compared. One with no title is only in the CSV.
func measures(reports []*encounter.Report) (all []measure) {
	first := reports[0]
	won := map[string]float64{}
	for _, r := range reports {
		maps.Copy(won, r.Win)
	}
	for _, side := range winners(sidesOf(first), won) {
		all = append(all, measure{side + " wins", "win", side, true,
			func(r *encounter.Report) float64 { return r.Win[side] },
			func(d encounter.Difference) encounter.Shift { return d.Win[side] }})
	}
	all = append(all,
		measure{"Draw", "draw", "", true,
			func(r *encounter.Report) float64 { return r.Draw }, func(d encounter.Difference) encounter.Shift { return d.Draw }},
		measure{"Rounds", "mean_rounds", "", false,
			func(r *encounter.Report) float64 { return r.MeanRounds }, func(d encounter.Difference) encounter.Shift { return d.MeanRounds }},
		measure{"Combatants who fall", "mean_fallen", "", false, meanFallen, func(d encounter.Difference) encounter.Shift { return d.MeanFallen }})
	if slices.ContainsFunc(reports, func(r *encounter.Report) bool { return meanDead(r) > 0 }) {
		all = append(all, measure{"Combatants who die", "mean_dead", "", false, meanDead, func(d encounter.Difference) encounter.Shift { return d.MeanDead }})
	}
	for i, c := range first.Combatants {
		all = append(all, measure{"", "fall", c.Name, true,
			func(r *encounter.Report) float64 { return r.Combatants[i].Fall },
			func(d encounter.Difference) encounter.Shift { return d.Fall[c.Name] }})
	}
	return all
}

func meanFallen(r *encounter.Report) (sum float64) {
	for _, c := range r.Combatants {
		sum += c.Fall
	}
	return sum
}

func (m measure) table(cases []caseJSON) chart.Table {
	t := chart.Table{Title: m.title, Columns: []string{"Case", "Mean", "Change", "95% interval"}}
	cell, scale, unit := chart.Number, 1.0, ""
	if m.chance {
		t.Columns[1], t.Full = "Chance", 1
		cell, scale, unit = chart.Percent, 100, " pts"
	}
	for _, each := range cases {
		value := m.value(each.Report)
		if each.Difference == nil {
			t.Add(value, chart.Text(each.Name), cell(value))
			continue
		}
		s := m.shift(*each.Difference)
		change := chart.Figure("%s%s", signed(s.Change*scale), unit)
		if !s.Bounded() {
			t.Add(value, chart.Text(each.Name), cell(value), change, chart.Figure("%s", noInterval))
			continue
		}
		base := value - s.Change
		t.AddWithin(value, base+s.Low, base+s.High, chart.Text(each.Name), cell(value),
			change, chart.Figure("%s to %s", signed(s.Low*scale), signed(s.High*scale)))
	}
	return t
}

// signed shows a change to two places, or to more if it would seem to be none.
func signed(x float64) string {
	switch {
	case x == 0:
		return "0"
	case math.Abs(x) < 0.005:
		return fmt.Sprintf("%+.1g", x)
	}
	return fmt.Sprintf("%+.2f", x)
}

func meanDead(r *encounter.Report) (sum float64) {
	for _, c := range r.Combatants {
		sum += c.Dead
	}
	return sum
}
