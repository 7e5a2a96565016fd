package main

import (
	"cmp"
	"context"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

type sheetCommand struct {
	cli.Variant
}

func (sheetCommand) Help() string {
	return `Each roll is shown with what gear and wounds add to it: for Majestic, every OCV and DCV.

Examples:

  fray example duel
  fray sheet duel.yaml
  fray example orcs
  fray sheet orcs.yaml --json`
}

func (c sheetCommand) Run(out *cli.Console) error {
	subject, err := c.Subject(out, cli.RulesHost(context.Background(), out))
	if err != nil {
		return err
	}
	fight := subject.Fight()
	if !out.JSON {
		return prose.Sheet(out, fight, out.Style)
	}
	units, unitsErr := sheets(fight, mass.Of, (*mass.Combatant).Sheet)
	fateSheets, fateErr := sheets(fight, fate.Of, func(c *fate.Combatant) (any, error) { return c.Sheet() })
	majesticSheets, majesticErr := sheets(fight, majestic.Of, func(c *majestic.Combatant) (any, error) { return c.Sheet() })
	if err := cmp.Or(unitsErr, fateErr, majesticErr); err != nil {
		return err
	}
	return out.WriteJSON(struct {
		System     string       `json:"system"`
		Units      []mass.Sheet `json:"units,omitempty"`
		Combatants []any        `json:"combatants"`
	}{fight.System(), units, append(fateSheets, majesticSheets...)})
}

// sheets returns those of the combatants for whom of is not nil.
func sheets[C, S any](fight *rules.Fight, of func(*rules.Combatant) *C, sheet func(*C) (S, error)) ([]S, error) {
	all := []S{}
	for _, member := range fight.Combatants() {
		if c := of(member); c != nil {
			s, err := sheet(c)
			if err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}
