package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
	"github.com/frayrpg/fray/rules"
)

// Hint is "fray hint".
type Hint struct {
	cli.Variant
	Who    string    `required:"" placeholder:"NAME" help:"The combatant who chooses."`
	Trials *int      `short:"n" placeholder:"N" help:"For an estimate, play each choice this many times (2000)."`
	Seed   dice.Seed `placeholder:"N" help:"For an estimate, roll the dice of this seed (0)."`
	workersFlag
	formatFlags
}

// Help is what --help adds to the list of flags.
func (Hint) Help() string {
	return `Each legal action, or each answer to a save's question, gets the chance that the combatant's
side wins if the tactics then play on. It is exact for a duel, and otherwise an estimate.

Examples:

  fray example ambush
  fray hint ambush.yaml --who Jin`
}

// Run is called by the parser of arguments.
func (c Hint) Run(out *cli.Console) error {
	if err := cmp.Or(within("--trials", c.Trials, sim.MaxTrials), c.checkWorkers(), c.check(out)); err != nil {
		return err
	}
	return withSubject(out, c.Variant, func(subject cli.Subject) error { return c.rank(out, subject) })
}

func (c Hint) rank(out *cli.Console, subject cli.Subject) error {
	fight := subject.Fight()
	hint, err := withProgress(out, func(ctx context.Context, p *cli.Progress) (*encounter.Hint, error) {
		return subject.Hint(ctx, c.Who, encounter.HintOptions{
			OddsOptions: encounter.OddsOptions{Workers: workersFor(given(c.Workers), []*rules.Fight{fight}), Progress: p.States},
			Trials:      given(c.Trials), Seed: c.Seed, TrialProgress: p.Trials,
		})
	})
	if err != nil {
		return err
	}
	return c.show(out, c.figuresOf(hint, fight.Ladder()))
}

// withProgress does work that has no result until it is done.
func withProgress[T any](out *cli.Console, work func(context.Context, *cli.Progress) (T, error)) (T, error) {
	ctx, release := cli.WindDown()
	defer release()
	progress := cli.NewProgress(out.Stderr)
	defer progress.Clear()
	result, err := work(ctx, progress)
	if errors.Is(err, context.Canceled) {
		err = cli.ErrInterrupted
	}
	return result, err
}

func (c Hint) figuresOf(h *encounter.Hint, ladder rules.Ladder) figures {
	page := chart.Page{Title: fmt.Sprintf("Hint for %s in %s: exact", h.Who, c.Title())}
	table := chart.Table{Columns: []string{"Choice", h.Side + " wins"}, Full: 1}
	tied := "* As good as the first."
	if !h.Exact {
		page.Title = fmt.Sprintf("Hint for %s in %s: %s of each, seed %v", h.Who, c.Title(), trialCount(h.Trials), c.Seed)
		table.Columns, tied = append(table.Columns, "95% interval"), "* These trials cannot tell it apart from the first."
	}
	csv := chart.Table{Columns: []string{"choice", "win", "low", "high", "tied"}}
	for _, choice := range h.Choices {
		name := choice.Phrase(ladder)
		label, low, high := name, chart.Cell{}, chart.Cell{}
		if choice.Tied {
			label, page.Notes = name+" *", []string{tied}
		}
		if h.Exact {
			table.Add(choice.Win, chart.Text(label), chart.Percent(choice.Win))
		} else {
			low, high = chart.Percent(*choice.Low), chart.Percent(*choice.High)
			table.AddWithin(choice.Win, *choice.Low, *choice.High, chart.Text(label), chart.Percent(choice.Win), chart.Figure("%v to %v", low, high))
		}
		csv.Add(0, chart.Text(name), chart.Percent(choice.Win), low, high, chart.Figure("%v", choice.Tied))
	}
	page.Tables = []chart.Table{table}
	return figures{page, csv, h}
}
