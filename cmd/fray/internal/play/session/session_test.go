package session

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frayrpg/fray/cmd/fray/internal/play/screen"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// attended returns a session of a person who types lines and then Ctrl-D, again and again.
func attended(t *testing.T, save string, lines ...string) (*Session, *strings.Builder) {
	t.Helper()
	enc, err := encounter.Parse("duel.yaml", []byte("system: fate\ncombatants: [{name: Ann}, {name: Bo}]"))
	if err != nil {
		t.Fatal(err)
	}
	table, err := enc.NewTable(encounter.TableOptions{})
	if err != nil {
		t.Fatal(err)
	}
	problems := new(strings.Builder)
	return &Session{
		Table: table, Save: NewSaveFile(save), Attended: true,
		Display: NewText(table, bufio.NewWriter(io.Discard), problems, func() screen.Screen { return screen.Screen{} }),
		ReadLine: func(string) (line string, err error) {
			if len(lines) == 0 {
				return "", io.EOF
			}
			line, lines = lines[0], lines[1:]
			return line, nil
		},
	}, problems
}

func annsPenalty(t *testing.T, save string) int {
	t.Helper()
	table, err := encounter.OpenFile(save)
	if err != nil {
		t.Fatal(err)
	}
	return table.View().Combatants[0].Penalty
}

func TestAPersonIsHeldBackOnceFromLeavingAFightUnsaved(t *testing.T) {
	nowhere, elsewhere := filepath.Join(t.TempDir(), "no", "save"), filepath.Join(t.TempDir(), "save")
	s, problems := attended(t, nowhere, "wound ann hurt", "quit", "save "+elsewhere, "wound ann hurt")
	if err := s.Run(t.Context()); err != nil || !strings.Contains(problems.String(), "quit again") || annsPenalty(t, elsewhere) != -2 {
		t.Errorf("got %v after\n%s", err, problems)
	}
	s, problems = attended(t, nowhere, "wound ann hurt")
	if err := s.Run(t.Context()); err == nil || strings.Count(problems.String(), "quit again") != 1 {
		t.Errorf("got %v after\n%s", err, problems)
	}
}

func TestASaveThatAnotherSittingHasWrittenIsNotOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save")
	first, problems := attended(t, path, "wound bo hurt")
	second, _ := attended(t, path, "wound ann hurt")
	err := first.Save.Write(first.Table)
	if err == nil {
		_, err = second.Save.Open(encounter.Loader{})
	}
	if err := errors.Join(err, second.Run(t.Context())); err != nil {
		t.Fatal(err)
	}
	if err := first.Run(t.Context()); err == nil || !strings.Contains(problems.String(), "another program") || annsPenalty(t, path) != -1 {
		t.Errorf("got %v after\n%s", err, problems)
	}
}

func TestAnInterruptionTriesAFailedSaveAgain(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "later")
	s, _ := attended(t, filepath.Join(folder, "save"), "wound ann hurt")
	ctx, interrupt := context.WithCancel(t.Context())
	typed := s.ReadLine
	s.ReadLine = func(prompt string) (string, error) {
		line, err := typed(prompt)
		if err != nil {
			err = os.Mkdir(folder, 0o700)
			interrupt()
			<-t.Context().Done()
		}
		return line, err
	}
	if err := s.Run(ctx); !errors.Is(err, context.Canceled) || annsPenalty(t, s.Save.Path) != -1 {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptionInAHookIsNoRefusalAndKeepsTheSave(t *testing.T) {
	s, problems := attended(t, filepath.Join(t.TempDir(), "save"), "wound ann hurt", "go")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	loader := encounter.Loader{
		Language: encounter.Using(lua.Host{Context: ctx, Funcs: map[string]any{"interrupt": func() { interrupt() }}}.Load),
		Rules:    []encounter.Script{{Name: "a.lua", Source: `rules.on("round_end", function() interrupt() while true do end end)`}},
	}
	saved, err := s.Table.Save()
	if err == nil {
		s.Table, err = loader.Open(saved)
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Run(ctx); !errors.Is(err, context.Canceled) || problems.Len() > 0 {
		t.Errorf("got %v after\n%s", err, problems)
	}
	table, err := encounter.Loader{Language: encounter.Using(lua.Load)}.OpenFile(s.Save.Path)
	if err != nil {
		t.Fatal(err)
	}
	if view := table.View(); view.Round != 0 || view.Combatants[0].Penalty != -1 {
		t.Errorf("the save is at round %d, with a penalty of %d", view.Round, view.Combatants[0].Penalty)
	}
}
