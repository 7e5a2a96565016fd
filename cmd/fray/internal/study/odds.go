package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
)

// maxMemoryFlag is the highest --max-memory: a TiB.
const maxMemoryFlag = 1 << 20

// Odds is "fray odds".
type Odds struct {
	Of        []string `arg:"" name:"dice-or-file" help:"Dice notation, an encounter in YAML or JSON, or a save."`
	Depth     *int     `placeholder:"N" help:"Follow each exploding die this many times (10)."`
	Attack    string   `placeholder:"NAME" and:"attack" help:"Give the odds of one attack by this combatant."`
	On        string   `placeholder:"NAME" and:"attack" help:"The target of --attack."`
	MaxMemory *int     `placeholder:"MIB" help:"Give up when a fight's states take more than this (512)."`
	cli.RulesFlag
	cli.ChangeFlags
	workersFlag
	formatFlags
}

// Help is what --help adds to the list of flags.
func (Odds) Help() string {
	return `Nothing is sampled. A fight with too many states is refused; "fray sim" estimates it.

Examples:

  fray odds 4dF+Good
  fray odds 4dF+3 vs 4dF+2
  fray odds 'd6!' --depth 3 --svg d6.svg
  fray example duel
  fray odds duel.yaml
  fray odds duel.yaml --attack Ilse --on 'Sir Aldous'`
}

// Run is called by the parser of arguments.
func (c Odds) Run(out *cli.Console) error {
	err := cmp.Or(c.check(out), within("--depth", c.Depth, odds.MaxDepth), within("--max-memory", c.MaxMemory, maxMemoryFlag), c.checkWorkers())
	if err != nil {
		return err
	}
	text := strings.Join(c.Of, " ")
	v := cli.Variant{File: text, RulesFlag: c.RulesFlag, ChangeFlags: c.ChangeFlags}
	var result figures
	done := func() {}
	if cli.IsTerminal(out.Stderr) {
		done = sync.OnceFunc(sayIfSlow(out.Stderr, "Still working out the exact odds. Ctrl-C gives up."))
	}
	if expr, notDice := dice.Parse(text); notDice == nil {
		result, err = c.ofDice(expr, v)
	} else if _, missing := os.Stat(text); missing == nil || cli.IsEncounter(text) || cli.IsScript(text) || c.Attack != "" {
		result, err = c.ofEncounter(out, v, done)
	} else {
		err = notDice
	}
	done()
	if err != nil {
		return err
	}
	return c.show(out, result)
}

func (c Odds) ofDice(expr *dice.Expr, v cli.Variant) (figures, error) {
	if c.Attack+c.On != "" || v.Changes() != nil || c.MaxMemory != nil {
		return figures{}, cli.UsageError("--attack, --rules, --set, --without and --max-memory are for an encounter, not for dice")
	}
	d, err := odds.Of(expr, odds.Options{Depth: given(c.Depth)})
	if err != nil {
		return figures{}, err
	}
	return diceFigures(expr, d), nil
}

func (c Odds) ofEncounter(out *cli.Console, v cli.Variant, hush func()) (figures, error) {
	if c.Depth != nil {
		return figures{}, cli.UsageError("--depth is for dice, not for an encounter")
	}
	var prints printFilter
	defer prints.noteHidden(out)
	subject, err := v.Subject(out, prints.host())
	if err != nil {
		return figures{}, err
	}
	fight := subject.Fight()
	options := encounter.OddsOptions{MaxMemory: int64(given(c.MaxMemory)) << 20, Workers: given(c.Workers)}
	if c.Attack+c.On != "" {
		if subject.Question() != nil {
			return figures{}, fmt.Errorf("%w in this save, so no other attack can be made", encounter.ErrWaiting)
		}
		o, err := encounter.AttackOdds(context.Background(), fight, c.Attack, c.On)
		if err != nil {
			return figures{}, err
		}
		return attackFigures(fmt.Sprintf("%s attacks %s in %s", c.Attack, c.On, v.Title()), o), nil
	}
	hush() // a fight tells its own progress
	o, err := withProgress(out, func(ctx context.Context, p *cli.Progress) (*encounter.Odds, error) {
		options.Progress = p.States
		return subject.Odds(ctx, options)
	})
	if errors.Is(err, odds.ErrTooMany) {
		err = fmt.Errorf("%w; try: %s", err, v.CommandLine("sim"))
	}
	if err != nil {
		return figures{}, err
	}
	return fightFigures(v.Title(), fight.Sides(), o), nil
}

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
	page := chart.Page{Title: "Exact odds of " + expr.String(), Notes: notes}
	var contest *contestJSON
	if d.Win != nil {
		table.Columns[0] = "Margin"
		page.Tables, contest = []chart.Table{contestTable(d, &csv)}, &contestJSON{float(d.Win), float(d.Tie), float(d.Lose)}
	}
	page.Tables = append(page.Tables, table)
	return figures{
		page: page,
		csv:  csv,
		json: struct {
			Expression string        `json:"expression"`
			Outcomes   []outcomeJSON `json:"outcomes"`
			Mean       float64       `json:"mean"`
			Unresolved float64       `json:"unresolved"`
			Depth      int           `json:"depth,omitzero"`
			*contestJSON
		}{expr.String(), outcomes, float(d.Mean), unresolved, d.Depth, contest},
	}
}

type contestJSON struct {
	Win  float64 `json:"win"`
	Tie  float64 `json:"tie"`
	Lose float64 `json:"lose"`
}

// contestTable shows how the first of two opposed rolls fares, and adds that to csv.
func contestTable(d *odds.Distribution, csv *chart.Table) chart.Table {
	table := chart.Table{Columns: []string{"Result", "Chance"}, Full: 1}
	for i, p := range []*big.Rat{d.Win, d.Tie, d.Lose} {
		result, chance := chart.Text([]string{"win", "tie", "lose"}[i]), chart.ExactPercent(p)
		table.Add(float(p), result, chance)
		csv.Add(0, result, chance, chart.Cell{}, chart.Cell{}, chart.Figure("%v", p.Num()), chart.Figure("%v", p.Denom()))
	}
	return table
}

func float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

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
