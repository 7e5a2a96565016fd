package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
	"github.com/frayrpg/fray/rules"
)

// Sim is "fray sim".
type Sim struct {
	cli.Variant
	trialFlags
}

// Help is what --help adds to the list of flags.
func (Sim) Help() string {
	return `One seed gives the same results for any number of workers. Ctrl-C shows the results so far.

Examples:

  fray example ambush
  fray sim ambush.yaml
  fray example orcs
  fray sim orcs.yaml -n 100000 --seed 7 --svg orcs.svg
  fray sim orcs.yaml --set maneuvers=banked --json`
}

// Run is called by the parser of arguments.
func (c Sim) Run(out *cli.Console) error {
	if err := c.check(out); err != nil {
		return err
	}
	return withSubject(out, c.Variant, func(subject cli.Subject) error { return c.simulate(out, subject) })
}

func (c Sim) simulate(out *cli.Console, subject cli.Subject) error {
	return c.play(out, []*rules.Fight{subject.Fight()}, func(ctx context.Context, options encounter.SimOptions) (figures, int, error) {
		report, err := subject.Simulate(ctx, options)
		if report == nil || report.Trials == 0 {
			return figures{}, 0, withReplay(err, c.Variant)
		}
		return figures{simPage(c.Variant, report), simCSV(report), report}, report.Trials, err
	})
}

// roundRows is about how many rows the table of lengths may have.
const roundRows = 16

// noInterval stands for the interval of a mean of one trial.
const noInterval = "no interval from one trial"

func simPage(v cli.Variant, r *encounter.Report) chart.Page {
	page := chart.Page{Title: v.Title(), Tables: slices.Concat([]chart.Table{winTable(r), roundsTable(r)}, fallTables(r), countTables(r), []chart.Table{replayTable(v, r)})}
	if r.Stalemate > 0 {
		page.Notes = []string{fmt.Sprintf("%v of the trials reached max_rounds, and count as draws.", chart.Percent(r.Stalemate))}
	}
	return page
}

func sidesOf(r *encounter.Report) []string {
	var sides []string
	for _, side := range r.Sides {
		sides = append(sides, side.Name)
	}
	return winners(sides, r.Win)
}

func winTable(r *encounter.Report) chart.Table {
	t := chart.Table{Title: "Who wins", Columns: []string{"Result", "Chance", "95% interval"}, Full: 1}
	add := func(result string, p float64, in sim.Interval) {
		t.AddWithin(p, in.Low, in.High, chart.Text(result), chart.Percent(p), chart.Figure("%v to %v", chart.Percent(in.Low), chart.Percent(in.High)))
	}
	for _, side := range sidesOf(r) {
		add(side+" wins", r.Win[side], r.Interval[side])
	}
	add("draw", r.Draw, r.DrawInterval)
	return t
}

// roundsTable groups the lengths into spans of equal width. The longest
// hundredth of the trials share the last row.
func roundsTable(r *encounter.Report) chart.Table {
	s := r.Rounds
	reach := "(" + noInterval + ")"
	if s.MeanInterval.Bounded() {
		reach = fmt.Sprintf("± %.2f", s.MeanInterval.High-r.MeanRounds)
	}
	t := chart.Table{
		Title: fmt.Sprintf("Rounds: mean %.2f %s, median %d; 80%% last %d to %d; longest %d",
			r.MeanRounds, reach, s.Median, s.P10, s.P90, s.Max),
		Columns: []string{"Rounds", "Chance", "Over by then"}, Shape: chart.Histogram,
	}
	last, over := s.Min, 0.0
	for _, length := range s.Lengths {
		if over < 0.99 {
			last, over = length.Rounds, over+length.P
		}
	}
	span := (last-s.Min)/roundRows + 1
	shares := make([]float64, min((last-s.Min)/span+1, (s.Max-s.Min)/span)+1)
	for _, length := range s.Lengths {
		shares[min((length.Rounds-s.Min)/span, len(shares)-1)] += length.P
	}
	over = 0
	for i, p := range shares {
		from := s.Min + i*span
		label := chart.Int(from)
		if i == len(shares)-1 && s.Max >= from+span {
			label = chart.Figure("%d+", from)
		} else if span > 1 {
			label = chart.Figure("%d–%d", from, from+span-1)
		}
		over += p
		t.Add(p, label, chart.Percent(p), chart.Percent(over))
	}
	return t
}

// fallTables returns a table for each kind of track among the combatants.
func fallTables(r *encounter.Report) (tables []chart.Table) {
	anyLeft := slices.ContainsFunc(r.Combatants, func(c encounter.CombatantReport) bool { return c.Left > 0 })
	for _, c := range r.Combatants {
		title, columns := "Who falls", []string{"Name", "Falls"}
		if c.Consequences != nil {
			title = "Which units break"
		}
		cells := []chart.Cell{chart.Text(c.Name), chart.Percent(c.Fall)}
		if anyLeft {
			columns, cells = append(columns, "Leaves"), append(cells, chart.Percent(c.Left))
		}
		for _, harm := range slices.Concat(c.Wounds, c.Consequences) {
			columns, cells = append(columns, harm.Name), append(cells, chart.Percent(harm.P))
		}
		i := slices.IndexFunc(tables, func(t chart.Table) bool { return slices.Equal(t.Columns, columns) })
		if i < 0 {
			i, tables = len(tables), append(tables, chart.Table{Title: title, Columns: columns, Full: 1})
		}
		tables[i].Add(c.Fall, cells...)
	}
	return tables
}

// A count is the mean number of one thing in a fight.
type count struct {
	kind, name string
	mean       float64
}

// countsOf lists a report's counts kind by kind, from the most frequent.
func countsOf(r *encounter.Report) (all []count) {
	add := func(kind string, means map[string]float64) {
		byMean := func(a, b string) int { return cmp.Or(cmp.Compare(means[b], means[a]), cmp.Compare(a, b)) }
		for _, name := range slices.SortedFunc(maps.Keys(means), byMean) {
			all = append(all, count{kind, name, means[name]})
		}
	}
	add("maneuver", r.Counts.Maneuvers)
	add("power", r.Counts.Powers)
	add("action", r.Counts.Actions)
	add("invocation", r.Counts.Invocations)
	return all
}

// countTables has no table if nothing was counted.
func countTables(r *encounter.Report) []chart.Table {
	t := chart.Table{Title: "What is done", Columns: []string{"Kind", "Name", "Times a fight"}, Shape: chart.Plain}
	for _, c := range countsOf(r) {
		t.Add(0, chart.Text(c.kind), chart.Text(c.name), chart.Mean(c.mean))
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []chart.Table{t}
}

func replayTable(v cli.Variant, r *encounter.Report) chart.Table {
	t := chart.Table{
		Title:   "Replay a trial with: " + v.CommandLine("fight") + " --seed SEED",
		Columns: []string{"Side", "Trial", "Result", "Rounds", "Seed"}, Shape: chart.Plain,
	}
	for _, side := range r.Sides {
		add := func(kind string, trial *encounter.NotableTrial) {
			result := trial.Winner + " wins"
			if trial.Winner == "" {
				result = "draw"
			}
			t.Add(0, chart.Text(side.Name), chart.Text(kind), chart.Text(result), chart.Int(trial.Rounds), chart.Int(uint64(trial.Seed)))
		}
		add("typical", side.Typical)
		add("worst", side.Worst)
	}
	return t
}

// simCSV has one figure a row.
func simCSV(r *encounter.Report) chart.Table {
	t := chart.Table{Columns: []string{"measure", "who", "detail", "value", "low", "high"}}
	add := func(measure, who string, detail chart.Cell, values ...chart.Cell) {
		t.Add(0, append([]chart.Cell{chart.Text(measure), chart.Text(who), detail}, values...)...)
	}
	var none chart.Cell
	add("trials", "", none, chart.Int(r.Trials))
	add("seed", "", none, chart.Int(uint64(r.Seed)))
	for _, side := range sidesOf(r) {
		add("win", side, none, estimate(r.Win[side], r.Interval[side])...)
	}
	add("draw", "", none, estimate(r.Draw, r.DrawInterval)...)
	add("stalemate", "", none, chart.Percent(r.Stalemate))
	add("mean_rounds", "", none, estimate(r.MeanRounds, r.Rounds.MeanInterval)...)
	for _, length := range r.Rounds.Lengths {
		add("rounds", "", chart.Int(length.Rounds), chart.Percent(length.P))
	}
	for _, c := range r.Combatants {
		add("fall", c.Name, none, chart.Percent(c.Fall))
		add("left", c.Name, none, chart.Percent(c.Left))
		for _, w := range c.Wounds {
			add("wound", c.Name, chart.Text(w.Name), chart.Percent(w.P))
		}
		for _, w := range c.Consequences {
			add("consequence", c.Name, chart.Text(w.Name), chart.Percent(w.P))
		}
	}
	for _, c := range countsOf(r) {
		add(c.kind, "", chart.Text(c.name), chart.Number(c.mean))
	}
	for _, side := range r.Sides {
		add("seed", side.Name, chart.Text("typical"), chart.Int(uint64(side.Typical.Seed)))
		add("seed", side.Name, chart.Text("worst"), chart.Int(uint64(side.Worst.Seed)))
	}
	return t
}

func estimate(value float64, in sim.Interval) []chart.Cell {
	if !in.Bounded() {
		return []chart.Cell{chart.Number(value), {}, {}}
	}
	return []chart.Cell{chart.Number(value), chart.Number(in.Low), chart.Number(in.High)}
}
