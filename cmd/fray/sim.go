package main

import (
	"context"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

type simCommand struct {
	variant
	trialFlags
}

func (simCommand) Help() string {
	return `One seed gives the same results for any number of workers. Ctrl-C shows the results so far.

Examples:

  fray example ambush
  fray sim ambush.yaml
  fray example orcs
  fray sim orcs.yaml -n 100000 --seed 7 --svg orcs.svg
  fray sim orcs.yaml --set maneuvers=banked --json`
}

func (c simCommand) Run(out *console) error {
	if err := c.check(out); err != nil {
		return err
	}
	var prints muffler
	defer prints.mention(out)
	fight, err := c.open(out, prints.host(), 0)
	if err != nil {
		return err
	}
	return c.play(out, []*rules.Fight{fight}, func(ctx context.Context, options encounter.SimOptions) (figures, int, error) {
		report, err := encounter.Simulate(ctx, fight, options)
		if report == nil || report.Trials == 0 {
			return figures{}, 0, withReplay(err, c.variant)
		}
		return figures{simPage(c.variant, report), simCSV(report), report}, report.Trials, err
	})
}
