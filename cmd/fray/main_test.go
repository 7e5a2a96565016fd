package main

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fray": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(filepath.Join(env.WorkDir, "examples", "encounters"), os.DirFS("../../examples/encounters"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "notepad": notepad, "touched": touched},
	})
}

// exits runs "exits STATUS COMMAND...", which must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// notepad runs "notepad FILE", which gives it a byte-order mark and CRLF.
func notepad(ts *testscript.TestScript, _ bool, args []string) {
	text := "\ufeff" + strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := run(args, &stdout, &stderr); status != exitOK {
		t.Fatalf("exit status %d: %s", status, &stderr)
	}
	return stdout.String()
}

func TestTheReportedSeedRepeatsTheOutput(t *testing.T) {
	for _, args := range [][]string{{"roll", "20d20"}, {"fight", "../../examples/encounters/ambush.yaml"}} {
		first := output(t, args...)
		words := strings.Fields(first)
		seed := words[len(words)-1]
		if _, err := strconv.ParseUint(seed, 10, 53); err != nil {
			t.Fatal(err)
		}
		if again := output(t, append(args, "--seed", seed)...); again != first {
			t.Errorf("seed %s gave\n%s\nand then\n%s", seed, first, again)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailureToWriteIsReported(t *testing.T) {
	const file = "../../examples/encounters/ambush.yaml"
	chatter := filepath.Join(t.TempDir(), "chatter.lua")
	if err := os.WriteFile(chatter, []byte("while true do print(1) end"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"roll", "4dF"}, {"check", file}, {"sheet", file}, {"fight", file}, {"fight", file, "--json"},
		{"run", chatter}, {"run", chatter, "--json"}} {
		var stderr strings.Builder
		if status := run(args, fullDisk{}, &stderr); status != exitBadInput || !strings.Contains(stderr.String(), "disk full") {
			t.Errorf("%q: exit status %d, %q", args, status, &stderr)
		}
	}
}

// touched runs "touched FILE", which makes it newer than any other, however
// coarse the clock.
func touched(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Chtimes(ts.MkAbs(args[0]), time.Time{}, time.Now().Add(time.Minute)))
}
