package main

import (
	"fmt"
	"math/big"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/internal/chart"
)

// widestFraction is the most characters of a fraction in the terminal's table.
const widestFraction = 25

type outcomeJSON struct {
	Value    int     `json:"value"`
	P        float64 `json:"p"`
	Fraction string  `json:"fraction"`
	AtLeast  float64 `json:"at_least"`
	AtMost   float64 `json:"at_most"`
}

func diceFigures(expr *dice.Expr, d *odds.Distribution) figures {
	table := chart.Table{Shape: chart.Histogram, Columns: []string{"Total", "Chance", "At least", "At most", "Fraction"}}
	csv := chart.Table{Columns: []string{"value", "p", "at_least", "at_most", "numerator", "denominator"}}
	outcomes, widest := make([]outcomeJSON, len(d.Outcomes)), 0
	for i, o := range d.Outcomes {
		j := outcomeJSON{o.Value, float(o.P), o.P.String(), float(o.AtLeast), float(o.AtMost)}
		outcomes[i], widest = j, max(widest, len(j.Fraction))
		value, p, atLeast, atMost := chart.Int(j.Value), chart.ExactPercent(o.P), chart.ExactPercent(o.AtLeast), chart.ExactPercent(o.AtMost)
		table.Add(j.P, value, p, atLeast, atMost, chart.Figure("%s", j.Fraction))
		csv.Add(0, value, p, atLeast, atMost, chart.Figure("%v", o.P.Num()), chart.Figure("%v", o.P.Denom()))
	}
	notes := []string{fmt.Sprintf("Mean %v.", chart.Number(float(d.Mean)))}
	if widest > widestFraction {
		table.Columns = table.Columns[:len(table.Columns)-1]
		notes = append(notes, "The fractions are too long for this table; --json and --csv have them.")
	}
	unresolved := float(d.Unresolved)
	if d.Unresolved.Sign() > 0 {
		notes = append(notes, fmt.Sprintf("Unresolved: %.3g, the chance that a die explodes past --depth %d. No figure above counts it.",
			new(big.Float).SetRat(d.Unresolved), d.Depth))
		csv.Add(0, chart.Text("unresolved"), chart.Percent(unresolved), chart.Cell{}, chart.Cell{},
			chart.Figure("%v", d.Unresolved.Num()), chart.Figure("%v", d.Unresolved.Denom()))
	}
	return figures{
		page: chart.Page{Title: "Exact odds of " + expr.String(), Tables: []chart.Table{table}, Notes: notes},
		csv:  csv,
		json: struct {
			Expression string        `json:"expression"`
			Outcomes   []outcomeJSON `json:"outcomes"`
			Mean       float64       `json:"mean"`
			Unresolved float64       `json:"unresolved"`
			Depth      int           `json:"depth,omitzero"`
		}{expr.String(), outcomes, float(d.Mean), unresolved, d.Depth},
	}
}

func float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}
