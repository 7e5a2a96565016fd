package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
)

func fightFigures(title string, sides []string, o *encounter.Odds) figures {
	table := chart.Table{Columns: []string{"Result", "Chance"}, Full: 1}
	csv := chart.Table{Columns: []string{"measure", "side", "value"}}
	for _, side := range winners(sides, o.Win) {
		table.Add(o.Win[side], chart.Text(side+" wins"), chart.Percent(o.Win[side]))
		csv.Add(0, chart.Text("win"), chart.Text(side), chart.Percent(o.Win[side]))
	}
	table.Add(o.Draw, chart.Text("draw"), chart.Percent(o.Draw))
	csv.Add(0, chart.Text("draw"), chart.Cell{}, chart.Percent(o.Draw))
	csv.Add(0, chart.Text("mean_rounds"), chart.Cell{}, chart.Number(o.MeanRounds))
	csv.Add(0, chart.Text("unresolved"), chart.Cell{}, chart.Percent(o.Unresolved))
	notes := []string{fmt.Sprintf("Mean length %v rounds, over %d states.", chart.Number(o.MeanRounds), o.States)}
	return figures{chart.Page{Title: "Exact odds of " + title, Tables: []chart.Table{table}, Notes: withUnresolved(notes, o.Unresolved)}, csv, o}
}

// winners returns the sides in their order, and then any that a rule founded.
func winners(sides []string, win map[string]float64) []string {
	founded := slices.DeleteFunc(slices.Sorted(maps.Keys(win)), func(side string) bool { return slices.Contains(sides, side) })
	return slices.Concat(sides, founded)
}

func attackFigures(title string, o *encounter.WoundOdds) figures {
	table := chart.Table{Columns: []string{"Wound", "Chance", "At least"}, Full: 1}
	wound := map[string]float64{encounter.NoWound: 0}
	for i, w := range o.Wounds {
		atLeast := 0.0
		for _, worse := range o.Wounds[i:] {
			atLeast += worse.P
		}
		table.Add(w.P, chart.Text(w.Name), chart.Percent(w.P), chart.Percent(min(atLeast, 1)))
		wound[strings.ToLower(w.Name)] += w.P
	}
	csv := chart.Table{Columns: []string{"wound", "p", "at_least"}, Rows: slices.Clone(table.Rows)}
	if o.Unresolved > 0 {
		csv.Add(0, chart.Text("unresolved"), chart.Percent(o.Unresolved))
	}
	return figures{
		page: chart.Page{Title: "Exact odds: " + title, Tables: []chart.Table{table}, Notes: withUnresolved(nil, o.Unresolved)},
		csv:  csv,
		json: struct {
			Wound map[string]float64 `json:"wound"`
			*encounter.WoundOdds
		}{wound, o},
	}
}

func withUnresolved(notes []string, p float64) []string {
	if p == 0 {
		return notes
	}
	return append(notes, fmt.Sprintf("Unresolved: %.2g. No chance above is short by more than that.", p))
}
