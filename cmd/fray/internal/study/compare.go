package study

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// Compare is "fray compare".
type Compare struct {
	cli.Variant
	Others []string      `arg:"" optional:"" name:"other-file" help:"More encounters, to compare with the first."`
	Case   []settingList `placeholder:"'NAME=VALUE; ...'" sep:"none" help:"One case, as what it sets, or 'as written'. Repeat it for each."`
	trialFlags
}

// Help is what --help adds to the list of flags.
func (Compare) Help() string {
	return `The encounter as written is compared with what --rules, --without and --set make of it.
If there are several files, or --set has a list or a range, or --case is repeated, those
are compared instead, and the other changes hold for all. Every case plays on the same seeds.
A save cannot be compared.

Examples:

  fray example duel
  fray example perfect-blow
  fray compare duel.yaml --rules perfect-blow.lua
  fray example ambush
  fray compare ambush.yaml --set Bandit.count=2..5
  fray example orcs
  fray compare orcs.yaml --set maneuvers=degrees,banked,none
  fray example rivals
  fray compare rivals.yaml --case maneuvers=none --case 'maneuvers=banked defender_margin=erode'`
}

// Run is called by the parser of arguments.
func (c Compare) Run(out *cli.Console) error {
	if err := c.check(out); err != nil {
		return err
	}
	cases, err := c.cases()
	if err != nil {
		return err
	}
	var prints printFilter
	defer prints.noteHidden(out)
	fights, err := openCases(out, prints.host(), cases)
	if err != nil {
		return err
	}
	return c.play(out, fights, func(ctx context.Context, options encounter.SimOptions) (figures, int, error) {
		for _, each := range cases {
			options.Names = append(options.Names, each.name)
		}
		comparison, err := encounter.Compare(ctx, fights, options)
		if failed, ok := errors.AsType[*encounter.VersionError](err); ok {
			err = withReplay(err, cases[failed.Index].Variant)
		}
		if comparison == nil {
			return figures{}, 0, err
		}
		return compareFigures(cases, comparison), comparison.Reports[0].Trials, err
	})
}

func filesOf(cases []comparedCase) (files []string) {
	for _, each := range cases {
		files = append(files, each.File)
	}
	return slices.Compact(files)
}

// sharedChanges names the changes that hold for all the cases.
func sharedChanges(cases []comparedCase) string {
	shared := cases[0].Changes()
	for _, each := range cases[1:] {
		shared = slices.DeleteFunc(shared, func(change string) bool { return !slices.Contains(each.Changes(), change) })
	}
	return strings.Join(shared, ", ")
}

// openCases sets up the fight of each case. Where a combatant has a power that
// only another case's scripts define, the power lies dormant.
func openCases(out *cli.Console, host lua.Host, cases []comparedCase) ([]*rules.Fight, error) {
	fights, errs := make([]*rules.Fight, len(cases)), make([]error, len(cases))
	powers := make([][]string, len(cases))
	for i, each := range cases {
		fights[i], powers[i], errs[i] = each.openWith(out, host, nil)
	}
	for i, each := range cases {
		dormant := slices.DeleteFunc(slices.Concat(powers...), func(name string) bool { return names.Index(powers[i], name) >= 0 })
		if errs[i] == nil || len(dormant) == 0 {
			continue
		}
		if fights[i], _, errs[i] = each.openWith(out, host, dormant); errs[i] == nil {
			for _, name := range dormant {
				out.Warn(encounter.Problems{{File: each.File, Warning: true,
					Message: fmt.Sprintf("the case %q does not define the power %q, so nobody uses it there", each.name, name)}})
			}
		}
	}
	for i, err := range errs {
		if err != nil && slices.Contains(errs, nil) {
			return nil, cases[i].nameInError(err, cases)
		} else if err != nil {
			return nil, err
		}
	}
	return fights, nil
}

// openWith sets up the fight with these powers dormant. Even if that fails, it
// returns the powers that the case's scripts define.
func (c comparedCase) openWith(out *cli.Console, host lua.Host, dormant []string) (fight *rules.Fight, defined []string, err error) {
	var idle []rules.Power
	for _, name := range dormant {
		idle = append(idle, rules.Power{Name: name, Delivery: rules.Ally, Cost: map[string]int{"a script that defines it": 1}})
	}
	var loader encounter.Loader
	loader.Fate.Powers, loader.Majestic.Powers, loader.Mass.Powers = idle, idle, idle
	scripts := cli.NewScriptLinter(out, host)
	enc, err := c.Load(loader, scripts.Load)
	for _, entry := range lua.Join(scripts.Loaded...).Entries() {
		if entry.Kind == "power" {
			defined = append(defined, entry.Name)
		}
	}
	if err == nil {
		out.Warn(enc.Warnings())
		scripts.SetSystem(enc.System())
		fight, err = enc.NewFight(dice.Seeded(0))
	}
	return fight, defined, err
}

// nameInError adds to the error of a case that it is this case's, as another is sound.
func (c comparedCase) nameInError(err error, cases []comparedCase) error {
	problems, ok := errors.AsType[encounter.Problems](err)
	if !ok {
		return fmt.Errorf("in the case %q: %w", c.name, err)
	}
	message := fmt.Sprintf("the case %q cannot be played", c.name)
	hasMoreScripts := func(other comparedCase) bool {
		return len(other.Rules) > len(c.Rules) || len(other.Without) < len(c.Without)
	}
	if slices.ContainsFunc(cases, hasMoreScripts) {
		message += `; gear, tracks and situations that the file names must be defined in every case, so list their script under "rules" and compare another`
	}
	return append(problems, encounter.Problem{File: c.File, Message: message})
}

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

func compareFigures(cases []comparedCase, c *encounter.Comparison) figures {
	first := c.Reports[0]
	page := chart.Page{Title: strings.Join(filesOf(cases), " and "), Notes: []string{"Intervals are at 95%, for the change from the first case on the same seeds."}}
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
	addRow := func(each caseJSON, key, who string, value float64, s *encounter.Shift) {
		change := make([]chart.Cell, 3)
		if s != nil {
			change = estimate(s.Change, s.Interval)
		}
		csv.Add(0, slices.Concat([]chart.Cell{chart.Text(each.Name), chart.Text(key), chart.Text(who), chart.Number(value)},
			change, []chart.Cell{chart.Int(first.Trials), chart.Int(uint64(first.Seed))})...)
	}
	for _, m := range measures(c.Reports) {
		page.Tables = append(page.Tables, m.table(all))
		addRow(all[0], m.key, m.who, m.value(first), nil)
		for _, each := range all[1:] {
			addRow(each, m.key, m.who, m.value(each.Report), new(m.shift(*each.Difference)))
		}
	}
	for _, f := range fallsOf(all) {
		addRow(all[f.inCase], "fall", f.name, f.chance, f.shift)
	}
	return figures{page, csv, struct {
		Trials int        `json:"trials"`
		Seed   dice.Seed  `json:"seed"`
		Cases  []caseJSON `json:"cases"`
	}{first.Trials, first.Seed, all}}
}

// A fall is one combatant's chance of falling in one case.
type fall struct {
	inCase int
	name   string
	chance float64
	shift  *encounter.Shift // nil in the first case, and for one who is not in it
}

// fallsOf lists them by combatant, and then by case.
func fallsOf(cases []caseJSON) (all []fall) {
	order := map[string]int{}
	for i, each := range cases {
		for _, c := range each.Combatants {
			if _, seen := order[c.Name]; !seen {
				order[c.Name] = len(order)
			}
			f := fall{inCase: i, name: c.Name, chance: c.Fall}
			if i > 0 {
				if s, inBoth := each.Difference.Fall[c.Name]; inBoth {
					f.shift = &s
				}
			}
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(a, b fall) int { return order[a.name] - order[b.name] })
	return all
}

// measures lists what has a table.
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
	return all
}

func meanDead(r *encounter.Report) (sum float64) {
	for _, c := range r.Combatants {
		sum += c.Dead
	}
	return sum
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
