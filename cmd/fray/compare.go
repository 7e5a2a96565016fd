package main

import (
	"context"
	"errors"

	"github.com/frayrpg/fray/encounter"
)

type compareCommand struct {
	variant
	Case []settingList `placeholder:"'OPTION=VALUE ...'" sep:"none" help:"One case, as the options that it sets. Repeat it for each."`
	trialFlags
}

func (compareCommand) Help() string {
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

func (c compareCommand) Run(out *console) error {
	if err := c.check(out); err != nil {
		return err
	}
	cases, err := contenders(c.variant, c.Case)
	if err != nil {
		return err
	}
	var prints muffler
	defer prints.mention(out)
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
			err = withReplay(err, cases[failed.Index].variant)
		}
		if comparison == nil {
			return figures{}, 0, err
		}
		return compareFigures(cases, comparison), comparison.Reports[0].Trials, err
	})
}
