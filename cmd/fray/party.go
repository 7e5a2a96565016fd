package main

import (
	"context"
	"encoding/json"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
)

type partyCommand struct {
	Save string   `arg:"" help:"A saved fight."`
	Only []string `placeholder:"WHO" sep:"none" help:"Take a side, a count or one combatant. It may be repeated. By default, the sides that people play."`
	cli.RulesFlag
	Without []string `placeholder:"SCRIPT" sep:"none" help:"Switch off one of the save's scripts. It may be repeated."`
}

func (partyCommand) Help() string {
	return `They are printed as they are once the scene has ended, as a file that an encounter's "from" reads.

Examples:

  fray example ambush
  echo 'wound jin hurt' | fray play ambush.yaml --save ambush.save.json
  fray party ambush.save.json --only travelers`
}

func (c partyCommand) Run(out *cli.Console) error {
	under := cli.Variant{RulesFlag: c.RulesFlag, ChangeFlags: cli.ChangeFlags{Without: c.Without}}
	table, err := under.Resume(out, cli.RulesHost(context.Background(), out), func(l encounter.Loader) (*encounter.Table, error) {
		return l.OpenFile(c.Save)
	})
	if err != nil {
		return err
	}
	if out.JSON {
		party, err := table.PartyJSON(c.Only...)
		if err != nil {
			return err
		}
		return out.WriteJSON(json.RawMessage(party))
	}
	party, err := table.PartyYAML(c.Only...)
	if err == nil {
		_, err = out.Write(party)
	}
	return err
}
