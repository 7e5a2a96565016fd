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
	Case []settingList `placeholder:"'OPTION=VALUE ...'" sep:"none" help:"One case, as the options that it sets. Repeat it for each."`
	trialFlags
}

// Help is what --help adds to the list of flags.
func (Compare) Help() string {
	return `The encounter as written is compared with what --rules, --without and --set make of it.
If --set lists values, or --case is repeated, those are compared instead, and the
other changes hold for all. Every case plays on the same seeds.

Examples:

  fray example duel
  fray example perfect-blow
  fray compare duel.yaml --rules perfect-blow.lua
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
	cases, err := casesOf(c.Variant, c.Case)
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

// maxCases bounds a comparison, whose lists of values multiply.
const maxCases = 32

// A comparedCase is a variant of the encounter, and what the tables call it.
type comparedCase struct {
	name string
	cli.Variant
}

// A settingList is several settings in one argument.
type settingList []cli.Setting

func (l *settingList) UnmarshalText(text []byte) error {
	words := strings.Fields(string(text))
	if len(words) == 0 {
		words = []string{""} // for its error
	}
	*l = make(settingList, len(words))
	for i, word := range words {
		if err := (*l)[i].UnmarshalText([]byte(word)); err != nil {
			return err
		}
	}
	return nil
}

// casesOf returns the cases of a comparison. Where options have several
// values, those are the cases, and every other change holds for all of them.
// Otherwise they are the file as written, and the file with the changes.
func casesOf(v cli.Variant, spelledOut []settingList) ([]comparedCase, error) {
	varied := spelledOut
	if varied == nil {
		varied = []settingList{nil}
	}
	common := v
	common.Set = nil
	for _, s := range v.Set {
		if !strings.Contains(s.Value, ",") {
			common.Set = append(common.Set, s)
		} else if varied = crossed(varied, s); len(varied) > maxCases {
			break
		}
	}
	if len(varied) > maxCases {
		return nil, cli.UsageError(fmt.Sprintf("there are too many cases to compare; the limit is %d", maxCases))
	}
	if len(varied) == 1 {
		written := cli.Variant{File: v.File}
		v.Set = slices.Concat(v.Set, varied[0])
		if v.Changes() == nil {
			return nil, cli.UsageError("there is nothing to compare; give --rules FILE, --without SCRIPT or --set OPTION=A,B")
		}
		return []comparedCase{{"as written", written}, {strings.Join(v.Changes(), " "), v}}, nil
	}
	var all []comparedCase
	for _, own := range varied {
		each := comparedCase{strings.Join(cli.Variant{ChangeFlags: cli.ChangeFlags{Set: own}}.Changes(), " "), common}
		each.Set = slices.Concat(common.Set, own)
		all = append(all, each)
	}
	return all, nil
}

// crossed returns each case with each of the values that s lists.
func crossed(cases []settingList, s cli.Setting) (all []settingList) {
	for _, before := range cases {
		for value := range strings.SplitSeq(s.Value, ",") {
			one := s
			one.Value = strings.TrimSpace(value)
			all = append(all, append(slices.Clone(before), one))
		}
	}
	return all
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
		}
	}
	return fights, errs[0]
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
	value           func(caseJSON) float64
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
	page := chart.Page{Title: cases[0].File, Notes: []string{"Intervals are at 95%, for the change from the first case on the same seeds."}}
	if shared := sharedChanges(cases); shared != "" {
		page.Title += ", " + shared
	}
	all := make([]caseJSON, len(cases))
	for i, r := range c.Reports {
		all[i] = caseJSON{Name: cases[i].name, Report: r}
		for _, combatant := range r.Combatants {
			all[i].MeanFallen += combatant.Fall
			all[i].MeanDead += combatant.Dead
		}
		if i > 0 {
			all[i].Difference = &c.Differences[i-1]
		}
		if r.Stalemate > 0 {
			page.Notes = append(page.Notes, fmt.Sprintf("%s: %v of the trials reached max_rounds, and count as draws.", cases[i].name, chart.Percent(r.Stalemate)))
		}
	}
	csv := chart.Table{Columns: []string{"case", "measure", "who", "value", "change", "low", "high", "trials", "seed"}}
	for _, m := range measures(all) {
		if m.title != "" {
			page.Tables = append(page.Tables, m.table(all))
		}
		for _, each := range all {
			change := make([]chart.Cell, 3)
			if each.Difference != nil {
				s := m.shift(*each.Difference)
				change = estimate(s.Change, s.Interval)
			}
			csv.Add(0, slices.Concat([]chart.Cell{chart.Text(each.Name), chart.Text(m.key), chart.Text(m.who), chart.Number(m.value(each))},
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
func measures(cases []caseJSON) (all []measure) {
	won := map[string]float64{}
	for _, c := range cases {
		maps.Copy(won, c.Win)
	}
	for _, side := range winners(sidesOf(cases[0].Report), won) {
		all = append(all, measure{side + " wins", "win", side, true,
			func(c caseJSON) float64 { return c.Win[side] },
			func(d encounter.Difference) encounter.Shift { return d.Win[side] }})
	}
	all = append(all,
		measure{"Draw", "draw", "", true,
			func(c caseJSON) float64 { return c.Draw }, func(d encounter.Difference) encounter.Shift { return d.Draw }},
		measure{"Rounds", "mean_rounds", "", false,
			func(c caseJSON) float64 { return c.MeanRounds }, func(d encounter.Difference) encounter.Shift { return d.MeanRounds }},
		measure{"Combatants who fall", "mean_fallen", "", false,
			func(c caseJSON) float64 { return c.MeanFallen }, func(d encounter.Difference) encounter.Shift { return d.MeanFallen }})
	if slices.ContainsFunc(cases, func(c caseJSON) bool { return c.MeanDead > 0 }) {
		all = append(all, measure{"Combatants who die", "mean_dead", "", false,
			func(c caseJSON) float64 { return c.MeanDead }, func(d encounter.Difference) encounter.Shift { return d.MeanDead }})
	}
	for i, who := range cases[0].Combatants {
		all = append(all, measure{"", "fall", who.Name, true,
			func(c caseJSON) float64 { return c.Combatants[i].Fall },
			func(d encounter.Difference) encounter.Shift { return d.Fall[who.Name] }})
	}
	return all
}

func (m measure) table(cases []caseJSON) chart.Table {
	t := chart.Table{Title: m.title, Columns: []string{"Case", "Mean", "Change", "95% interval"}}
	cell, scale, unit := chart.Number, 1.0, ""
	if m.chance {
		t.Columns[1], t.Full = "Chance", 1
		cell, scale, unit = chart.Percent, 100, " pts"
	}
	for _, each := range cases {
		value := m.value(each)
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
