package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

type checkCommand struct {
	encounterArgument
}

func (checkCommand) Help() string {
	return `Each problem comes with its file and line. Warnings alone leave the exit status 0.

Example:

  fray check examples/encounters/ambush.yaml`
}

func (c checkCommand) Run(out *console) error {
	if out.json {
		return c.runJSON(out)
	}
	fight, err := c.open(out, 0)
	if err != nil {
		return err
	}
	var sides []string
	members := map[string]int{}
	for _, member := range fight.Combatants() {
		if members[member.Side()]++; members[member.Side()] == 1 {
			sides = append(sides, member.Side())
		}
	}
	for i, side := range sides {
		sides[i] = fmt.Sprintf("%s (%d)", side, members[side])
	}
	fmt.Fprintln(out, names.Printable(fmt.Sprintf("%s: ok: %s, %s", c.File, fight.System(), strings.Join(sides, " against "))))
	return nil
}

func (c checkCommand) runJSON(out *console) error {
	enc, err := c.load()
	problems, failed := errors.AsType[encounter.Problems](err)
	if !failed {
		problems = enc.Warnings()
	}
	err = out.writeJSON(struct {
		OK       bool               `json:"ok"`
		Problems encounter.Problems `json:"problems"`
	}{!failed, append(encounter.Problems{}, problems...)})
	if err == nil && failed {
		return errReported
	}
	return err
}
