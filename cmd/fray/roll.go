package main

import (
	"fmt"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
)

type rollCommand struct {
	Dice []string `arg:"" help:"Dice notation. It may hold spaces or begin with a minus."`
	cli.SeedFlag
}

func (rollCommand) Help() string {
	return `Examples:

  fray roll 4dF+Good
  fray roll 4d6kh3 --seed 7
  fray roll 4dF+3 vs 4dF+2
  fray roll '(2d6+1)*2 [fire]'`
}

func (c rollCommand) Run(out *cli.Console) error {
	expr, err := dice.Parse(strings.Join(c.Dice, " "))
	if err != nil {
		return err
	}
	seed := c.SeedOrNew()
	result, err := expr.Roll(dice.Seeded(seed))
	if err != nil {
		return fmt.Errorf("with seed %v: %w", seed, err)
	}
	if out.JSON {
		return out.WriteJSON(struct {
			dice.Result
			Seed dice.Seed `json:"seed"`
		}{result, seed})
	}
	fmt.Fprintf(out, "%v\nSeed %v\n", result, seed)
	return nil
}
