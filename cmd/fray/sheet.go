package main

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/narrate"
)

type sheetCommand struct {
	encounterArgument
}

func (sheetCommand) Help() string {
	return `Each roll is shown with what armor and wounds add to it.

Example:

  fray sheet examples/encounters/duel.yaml`
}

func (c sheetCommand) Run(out *console) error {
	fight, err := c.open(out, 0)
	if err != nil {
		return err
	}
	if !out.json {
		return narrate.Sheet(out, fight, out.style)
	}
	var sheets []fate.Sheet
	for _, member := range fight.Combatants() {
		sheet, err := fate.Of(member).Sheet()
		if err != nil {
			return err
		}
		sheets = append(sheets, sheet)
	}
	return out.writeJSON(struct {
		System     string       `json:"system"`
		Combatants []fate.Sheet `json:"combatants"`
	}{fight.System(), sheets})
}
