package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestTheRecordChangesOnlyOnRequest(t *testing.T) {
	for _, c := range []struct {
		name, to      string
		update, force bool
		want          error
		says          string
		written       bool
	}{
		{name: "no change", to: "fate.great = 3"},
		{name: "an addition", to: "fate.great = 3\nfate.good = 2", want: errUnrecorded, says: "new: fate.good"},
		{name: "an addition, updated", to: "fate.great = 3\nfate.good = 2", update: true, written: true},
		{name: "a break", want: errIncompatible, says: "incompatible: fate.great"},
		{name: "a break, updated", update: true, want: errIncompatible},
		{name: "a break, forced", update: true, force: true, says: "incompatible: fate.great", written: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			k, file := recorded(t)
			before := read(t, file)
			edit(t, k.root, "lua/stubs/fray.lua", "fate.great = 3", c.to)
			var out strings.Builder
			k.update, k.force, k.out = c.update, c.force, &out
			if err := k.keep(luaSurface); !errors.Is(err, c.want) || !strings.Contains(out.String(), c.says) {
				t.Errorf("got %v and %q, want %v and %q", err, &out, c.want, c.says)
			}
			if written := read(t, file) != before; written != c.written {
				t.Errorf("record written: %t, want %t", written, c.written)
			}
		})
	}
}

func TestARecordMayHaveWindowsLineEndings(t *testing.T) {
	k, file := recorded(t)
	write(t, file, strings.ReplaceAll(read(t, file), "\n", "\r\n"))
	if err := k.keep(luaSurface); err != nil {
		t.Error(err)
	}
}

func TestAMissingRecordOrSourceIsAnError(t *testing.T) {
	k, _ := recorded(t)
	k.update = true
	if err := k.keep(jsonSurface); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no record: %v", err)
	}
	k.root, k.force = t.TempDir(), true
	if err := k.keep(luaSurface); err == nil {
		t.Error("a folder with no stubs was recorded")
	}
}

func TestCodeThatDoesNotCompileIsAnError(t *testing.T) {
	root := newModule(t)
	edit(t, root, "game/game.go", "skill Rating", "skill Ratin")
	if _, err := describeGo(root); err == nil || !strings.Contains(err.Error(), "Ratin") {
		t.Errorf("got %v", err)
	}
}

// recorded returns the keeper of a new module whose Lua is on record, in file.
func recorded(t *testing.T) (k keeper, file string) {
	k = keeper{root: newModule(t), record: t.TempDir(), out: t.Output()}
	file = filepath.Join(k.record, luaSurface.file)
	write(t, file, describe(t, luaSurface, k.root))
	return k, file
}

func newModule(t *testing.T) (root string) {
	root = t.TempDir()
	for _, file := range txtar.Parse([]byte(read(t, "testdata/module.txtar"))).Files {
		write(t, filepath.Join(root, file.Name), string(file.Data))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		write(t, filepath.Join(root, name), read(t, "../../"+name))
	}
	return root
}

// edit changes a file until the end of the test.
func edit(t *testing.T, root, name, from, to string) {
	t.Helper()
	file := filepath.Join(root, name)
	text := read(t, file)
	if n := strings.Count(text, from); n != 1 {
		t.Fatalf("%s has %q %d times", name, from, n)
	}
	write(t, file, strings.Replace(text, from, to, 1))
	t.Cleanup(func() { write(t, file, text) })
}

func describe(t *testing.T, s surface, root string) string {
	t.Helper()
	text, err := s.describe(root)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}
