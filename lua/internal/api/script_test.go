package api

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

// open returns a VM with the API, a roller, and same(got, want) for tests.
func open(tb testing.TB, limits sandbox.Limits) (*sandbox.VM, *bridge.Bridge) {
	tb.Helper()
	vm := sandbox.New(limits)
	b, roller := Open(vm), dice.Seeded(1)
	b.Roller = func() (*dice.Roller, error) { return roller, nil }
	same, err := b.Func("same", func(got, want glua.LValue) error {
		if !vm.L.Equal(got, want) {
			return fmt.Errorf("got %s, want %s", bridge.Describe(got), bridge.Describe(want))
		}
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	vm.L.SetGlobal("same", same)
	return vm, b
}

func run(tb testing.TB, vm *sandbox.VM, source string) error {
	tb.Helper()
	program, err := sandbox.Compile("test.lua", []byte(source), sandbox.Limits{})
	if err != nil {
		tb.Fatal(err)
	}
	return vm.Run(tb.Context(), program)
}

// TestScripts runs testdata. A line of "---" parts a file into chunks, each of
// which runs by itself after the first. A line that must fail ends in "--!" and
// a pattern for the error.
func TestScripts(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.lua"))
	if len(paths) == 0 {
		t.Fatal("no scripts")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		chunks := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n---\n")
		before := chunks[0] + "\n\n"
		for _, chunk := range chunks[1:] {
			source := before + chunk
			t.Run(fmt.Sprintf("%s:%d", filepath.Base(path), strings.Count(before, "\n")+1), func(t *testing.T) {
				vm, _ := open(t, sandbox.Limits{Steps: 2_000_000, Memory: 32 << 20})
				expect(t, source, run(t, vm, source))
			})
			before += strings.Repeat("\n", strings.Count(chunk, "\n")+2)
		}
	}
}

// expect checks that err is the one that source asks for, on its line.
func expect(t *testing.T, source string, err error) {
	t.Helper()
	code, rest, failing := strings.Cut(source, "--! ")
	if !failing {
		if err != nil {
			t.Error(err)
		}
		return
	}
	pattern, _, _ := strings.Cut(rest, "\n")
	want := regexp.MustCompile(fmt.Sprintf(`test\.lua:%d: .*%s`, strings.Count(code, "\n")+1, pattern))
	if err == nil || !want.MatchString(err.Error()) {
		t.Errorf("got error %v, want %s", err, want)
	}
}
