package play

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/cmd/fray/internal/play/session"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// next takes a party to the encounter of a file, under the scripts of --rules too. Its save
// is beside the encounter or, if --save was given, beside the save in use.
func (c Command) next(ctx context.Context, out *cli.Console, s *session.Session, file string, who []string) (session.Scene, error) {
	if cli.IsSave(file) {
		return session.Scene{}, fmt.Errorf(`%s is a save, and "next" takes an encounter`, names.Path(file))
	}
	c.File, c.ChangeFlags = file, cli.ChangeFlags{}
	enc, err := c.Read(out, cli.RulesHost(ctx, out))
	if err != nil {
		return session.Scene{}, err
	}
	table, err := s.Table.Next(enc, who...)
	if err != nil {
		return session.Scene{}, err
	}
	out.Warn(table.Warnings())
	if s.Attended {
		if err := askWhenItMatters(table, s.Table); err != nil {
			return session.Scene{}, err
		}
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

// askWhenItMatters gives that standing answer to everyone but those who come from an earlier table, or nil.
func askWhenItMatters(table, earlier *encounter.Table) error {
	if !slices.Contains(table.System().Answers[rules.TopicInvoke], encounter.MattersChoice) {
		return nil
	}
	var batch encounter.Batch
	for _, c := range table.View().Combatants {
		if earlier == nil || !slices.Contains(earlier.Group(c.Name), c.Name) {
			batch.Commands = append(batch.Commands, encounter.Always{Who: c.Name, Topic: rules.TopicInvoke, Choice: encounter.MattersChoice})
		}
	}
	if batch.Commands == nil {
		return nil
	}
	_, err := table.Do(batch)
	return err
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
