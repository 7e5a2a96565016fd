package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/session"
	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
)

// A sitting is a fight that is ready to be played.
type sitting struct {
	table   *encounter.Table
	save    *session.SaveFile
	seed    *dice.Seed // nil if the fight is resumed
	notes   []string
	changes []shorthand.Order // that the flags make to a resumed fight
}

const saveSuffix = ".save.json"

// sit starts the fight or resumes it. Its house rules stop when ctx is done.
func (c playCommand) sit(ctx context.Context, out *console) (sitting, error) {
	if isSave(c.File) {
		if c.New {
			return sitting{}, usageError("--new starts an encounter over, but " + names.Path(c.File) + " is a save")
		}
		return c.resumeSave(ctx, out)
	}
	save := session.NewSaveFile(cmp.Or(c.Save, strings.TrimSuffix(c.File, filepath.Ext(c.File))+saveSuffix))
	source, sourceErr := os.Stat(c.File)
	saved, savedErr := os.Stat(save.Path)
	switch {
	case sourceErr != nil || savedErr != nil || isScript(c.File):
		return c.start(ctx, out, save)
	case !hasSaveMarker(save.Path):
		return sitting{}, fmt.Errorf("%s is in the way: it is not a save, or a damaged one; move it, or give --save another file", names.Path(save.Path))
	case c.New:
		return c.startOver(ctx, out, save)
	case source.ModTime().After(saved.ModTime()):
		return sitting{}, fmt.Errorf("%s has changed since its fight was saved; start over with --new, or go on as it was with: fray play %s",
			names.Path(c.File), shellWord(save.Path))
	}
	s, err := c.resume(ctx, out, save)
	s.notes = append(s.notes, "Changes to "+names.Path(c.File)+" count only if you start over, with --new.")
	return s, err
}

// isSave goes by the name too, so that a save that has lost its start is called damaged.
func isSave(path string) bool { return strings.HasSuffix(path, saveSuffix) || hasSaveMarker(path) }

func hasSaveMarker(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, encounter.MaxSaveBytes))
	return err == nil && encounter.IsSave(data)
}

// scriptFiles returns the paths of the encounter's scripts, if FILE is an
// encounter, and of those of --rules. It runs none.
func (c playCommand) scriptFiles() (paths []string) {
	if !isSave(c.File) {
		lister := encounter.Loader{Language: func(name, _ string) (encounter.House, error) {
			paths = append(paths, name)
			return encounter.House{}, nil
		}}
		lister.LoadFile(c.File) //nolint:errcheck // without its rules it may well be wrong
	}
	return append(paths, c.Rules...)
}

func (c playCommand) start(ctx context.Context, out *console, save *session.SaveFile) (sitting, error) {
	enc, err := c.read(out, rulesHost(ctx, out))
	if err != nil {
		return sitting{}, err
	}
	opening, err := enc.NewFight(dice.Seeded(0))
	if err != nil {
		return sitting{}, err
	}
	options := encounter.TableOptions{Seed: c.seed()}
	if options.Players, err = seating(c.Players, opening.Summaries()); err != nil {
		return sitting{}, err
	}
	if c.Dice != nil {
		options.Dice = *c.Dice
	}
	table, err := enc.NewTable(options)
	note := fmt.Sprintf(`A new fight, with seed %v, to be saved in %s. Type "help" for the commands.`, options.Seed, names.Path(save.Path))
	return sitting{table: table, save: save, seed: &options.Seed, notes: []string{note}}, err
}

func (c playCommand) startOver(ctx context.Context, out *console, save *session.SaveFile) (sitting, error) {
	_, err := save.Open(encounter.Loader{Language: encounter.Using(lua.Load)})
	if errors.Is(err, encounter.ErrDamagedSave) || errors.Is(err, encounter.ErrNewerSave) {
		return sitting{}, fmt.Errorf("%w; move it, or give --save another file", err)
	}
	s, err := c.start(ctx, out, save)
	if err != nil {
		return s, err
	}
	aside, err := save.SetAside()
	s.notes = append(s.notes, "The old fight is now in "+names.Path(aside)+".")
	return s, err
}

// resumeSave resumes the save that FILE is. With --save, it goes on in a copy.
func (c playCommand) resumeSave(ctx context.Context, out *console) (sitting, error) {
	s, err := c.resume(ctx, out, session.NewSaveFile(c.File))
	if err == nil && c.Save != "" {
		s.changes = append([]shorthand.Order{{Request: shorthand.Save, Of: c.Save}}, s.changes...)
	}
	return s, err
}

func (c playCommand) resume(ctx context.Context, out *console, save *session.SaveFile) (sitting, error) {
	if c.Seed != nil || c.Set != nil {
		return sitting{}, usageError("the fight in " + names.Path(save.Path) + " keeps its dice and options: " +
			"leave out --seed and --set to resume it, or give its encounter and --new to start over")
	}
	scripts, problems := readScripts(c.Rules)
	if problems != nil {
		return sitting{}, problems
	}
	doubts := newDoubter(out, rulesHost(ctx, out))
	loader := encounter.Loader{Language: encounter.Using(doubts.load), Without: c.Without, Rules: scripts}
	table, err := save.Open(loader)
	if err != nil {
		return sitting{}, err
	}
	out.warn(table.Warnings())
	doubts.playing(table.Fight().System())
	s := sitting{table: table, save: save, notes: []string{
		"Resuming " + strings.Join(append([]string{names.Path(save.Path)}, c.changes()...), ", ") + ".",
	}}
	s.changes, err = c.reseat(table)
	if len(c.changes()) > 0 {
		s.changes = append(s.changes, shorthand.Order{Request: shorthand.Save})
	}
	return s, err
}

// reseat returns the commands that bring a table in line with --players and --dice.
func (c playCommand) reseat(table *encounter.Table) (changes []shorthand.Order, err error) {
	view := table.View()
	if c.Players != nil {
		players, err := seating(c.Players, table.Fight().Summaries())
		if err != nil {
			return nil, err
		}
		for _, seat := range view.Combatants {
			if player := players[seat.Name]; player != seat.Player {
				changes = append(changes, shorthand.Order{Command: encounter.Assign{Who: seat.Name, Player: player}})
			}
		}
	}
	if c.Dice != nil && *c.Dice != view.Dice {
		changes = append(changes, shorthand.Order{Command: encounter.SetDice{Dice: *c.Dice}})
	}
	return changes, nil
}
