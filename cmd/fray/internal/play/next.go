package play

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/cmd/fray/internal/play/session"
	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
)

// next takes a party to the encounter of a file, under the scripts of --rules too. Its save
// is beside the encounter or, if --save was given, beside the save in use.
func (c Command) next(ctx context.Context, out *cli.Console, s *session.Session, order shorthand.Order) (session.Scene, error) {
	file := order.Of
	if cli.IsSave(file) {
		return session.Scene{}, fmt.Errorf(`%s is a save, and "next" takes an encounter`, names.Path(file))
	}
	c.File, c.ChangeFlags = file, cli.ChangeFlags{}
	scripts := cli.NewScriptLinter(out, cli.RulesHost(ctx, out))
	enc, err := c.Load(scripts.Loader(nil, nil), scripts.Load) // its warnings wait for the party
	if err != nil {
		return session.Scene{}, err
	}
	scripts.SetSystem(enc.System())
	table, err := s.Table.NextOnSide(enc, order.Side, order.Only...)
	if err != nil {
		return session.Scene{}, err
	}
	path := saveOf(file)
	if c.Save != "" {
		path = filepath.Join(filepath.Dir(s.Save.Path), filepath.Base(path))
	}
	if _, err := os.Stat(path); err == nil && !cli.HasSaveMarker(path) {
		return session.Scene{}, inTheWay(path)
	}
	return session.Scene{Table: table, Save: session.NewSaveFile(path), ScriptFiles: c.scriptFiles()}, nil
}

// earlier returns what opens a copy of a table as it is now.
func earlier(ctx context.Context, table *encounter.Table) func() (*encounter.Table, error) {
	saved, err := table.Save()
	return func() (*encounter.Table, error) {
		if err != nil {
			return nil, err
		}
		return encounter.Loader{Language: encounter.Using(lua.Host{Context: ctx}.Quiet().Load)}.Open(saved)
	}
}
