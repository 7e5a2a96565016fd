//go:build linux || darwin

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/frayrpg/fray/encounter"
)

var terminalFiles = map[string]string{
	"duel.yaml":   "system: fate\ncombatants: [{name: Ann}, {name: Bo}]",
	"hero.yaml":   "system: fate\ncombatants: [{name: Ann, skills: {Climb: Superb}, fate_points: 1}, {name: Bo}]",
	"joiner.yaml": "system: fate\ncombatants: [{name: \"A\u200cn\"}, {name: Bo}]",
}

// A terminal is a command that runs in a terminal of its own.
type terminal struct {
	*testing.T
	cmd         *exec.Cmd
	keys, tty   *os.File
	mode        *term.State
	shown       chan []byte
	all, unread []byte
}

func inTerminal(t *testing.T, args string) *terminal {
	t.Helper()
	return withState(t, t.TempDir(), args)
}

// withState is inTerminal for a user whose state is kept in a folder.
func withState(t *testing.T, state, args string) *terminal {
	t.Helper()
	c := &terminal{T: t, cmd: exec.CommandContext(t.Context(), "fray", strings.Fields(args)...), shown: make(chan []byte, 1<<12)}
	c.cmd.Dir, c.cmd.Env = t.TempDir(), append(os.Environ(), "TERM=xterm", "NO_COLOR=1", "GORACE=atexit_sleep_ms=0", "XDG_STATE_HOME="+state)
	c.must(os.CopyFS(c.cmd.Dir, os.DirFS("../../examples/encounters")))
	for name, text := range terminalFiles {
		c.must(os.WriteFile(c.path(name), []byte(text), 0o600))
	}
	var err error
	c.keys, c.tty, err = pty.Open()
	c.must(err)
	t.Cleanup(func() { c.must(errors.Join(c.tty.Close(), c.keys.Close())) })
	c.must(pty.Setsize(c.keys, &pty.Winsize{Rows: 24, Cols: 80}))
	c.mode = c.currentMode()
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = c.tty, c.tty, c.tty
	c.must(c.cmd.Start())
	go func() {
		for {
			piece := make([]byte, 4096)
			n, err := c.keys.Read(piece)
			if err != nil {
				return
			}
			c.shown <- piece[:n]
		}
	}()
	return c
}

func (c *terminal) path(name string) string { return filepath.Join(c.cmd.Dir, name) }

func (c *terminal) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// press types keys, and waits for each of the texts in turn.
func (c *terminal) press(keys string, texts ...string) {
	c.Helper()
	_, err := c.keys.WriteString(keys)
	c.must(err)
	for _, text := range texts {
		for !bytes.Contains(c.unread, []byte(text)) {
			select {
			case piece := <-c.shown:
				c.all, c.unread = append(c.all, piece...), append(c.unread, piece...)
			case <-time.After(20 * time.Second):
				c.Fatalf("no %q after %q in\n%s", text, keys, c.all)
			}
		}
		_, c.unread, _ = bytes.Cut(c.unread, []byte(text))
	}
}

func (c *terminal) currentMode() *term.State {
	c.Helper()
	mode, err := term.GetState(int(c.tty.Fd()))
	c.must(err)
	return mode
}

// ends waits for the command to end so, with the terminal as it was found.
func (c *terminal) ends(how string) {
	c.Helper()
	defer time.AfterFunc(20*time.Second, func() { _ = c.cmd.Process.Kill() }).Stop()
	if err := c.cmd.Wait(); c.cmd.ProcessState.String() != how {
		c.Errorf("got %v, want %s", err, how)
	}
	if mode := c.currentMode(); !reflect.DeepEqual(mode, c.mode) {
		c.Errorf("the terminal is left as %v, and was %v", mode, c.mode)
	}
}

// The guide's blocks are sittings: each begins with its command, and has lines that are typed
// at a prompt, lines that Fray shows, and "..." for others.
func TestTheGuidesEveningGoesAsItIsTold(t *testing.T) {
	t.Parallel()
	var c *terminal
	typing := regexp.MustCompile(`^(\S[^>]*>) ?(.*)$`)
	blocks := regexp.MustCompile("(?s)```play\n(.*?)\n```").FindAllStringSubmatch(textOf(t, "../../docs/evening.md"), -1)
	for _, block := range blocks {
		for line := range strings.SplitSeq(block[1], "\n") {
			if args, begins := strings.CutPrefix(line, "$ fray "); begins {
				c = inTerminal(t, args)
			} else if typed := typing.FindStringSubmatch(line); typed != nil {
				c.press("", "\n"+typed[1]+" ")
				if c.press(typed[2] + "\r"); typed[2] == "quit" {
					c.press("", "To resume")
					c.ends("exit status 0")
				}
			} else if line != "..." {
				c.press("", line)
			}
			if bytes.Contains(c.all, []byte("\n! ")) {
				t.Fatalf("a line was refused:\n%s", c.all)
			}
		}
	}
	if c == nil || c.cmd.ProcessState == nil {
		t.Error("the guide plays no fight to its end")
	}
}

func TestKeysEditRecallAndComplete(t *testing.T) {
	t.Parallel()
	const up, left, home, escape = "\x1b[A", "\x1b[D", "\x1b[1~", "\x1b"
	c := inTerminal(t, "play joiner.yaml")
	c.press("", "An> ")
	for _, step := range [][2]string{
		{escape + "save +2\r", "Saved in +2"},
		{"ave b" + home + "s\r", "Saved in b"},
		{"save c竜竜\x7f\r", "Saved in c竜,"},
		{up + up + "d\r", "Saved in bd"},
		{"sav e" + left + left + "\t\r", "Saved in e"},
		{"wound \t\x15save f\r", "Bo"},
		{"", "Saved in f"},
	} {
		c.press(step[0], step[1])
	}
	c.press("", "An> ")
	c.press("oops", "oops")
	c.press("\x03", "^C", "An> ")
	c.press("save g\r", "Saved in g", "An> ")
	c.press(" \r", "\n", "An> ")
	c.press(up, "save g")
	c.press("\r", "Saved in g", "An> ")
	c.press("\x04", "To resume")
	c.ends("exit status 0")
}

func TestLinesAreRecalledInALaterSittingAndKeptFromOthers(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	for _, keys := range []string{"note a secret\r", "\x1b[A\r"} {
		c := withState(t, state, "play duel.yaml")
		c.press("", "Ann> ")
		c.press(keys, "* a secret", "Ann> ")
		c.press("\x04", "To resume")
		c.ends("exit status 0")
	}
	if info, err := os.Stat(filepath.Join(state, "fray", "history")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the history is %v, %v", info, err)
	}
}

func TestAHistoryThatCannotBeKeptIsNoError(t *testing.T) {
	t.Parallel()
	c := withState(t, os.DevNull, "play duel.yaml")
	c.press("", "Ann> ")
	c.press("save\r", "Saved in", "Ann> ")
	c.press("\x04", "To resume")
	c.ends("exit status 0")
}

func TestOnATerminalInvokingIsAskedOnlyWhenItMatters(t *testing.T) {
	t.Parallel()
	c := inTerminal(t, "play hero.yaml --dice real")
	c.press("", "Ann> ")
	c.press("undo\r", "nothing to undo", "Ann> ")
	c.press("test ann climb 9\r", "4dF> ")
	c.press("0\r", "Ann> ")
	c.press("test ann climb 5\r", "4dF> ")
	c.press("0\r", "Ann [pass]> ")
	c.press("\x04", "To resume")
	c.ends("exit status 0")
}

func TestCtrlCOnAnEmptyLineLeavesEvenAfterEscape(t *testing.T) {
	t.Parallel()
	c := inTerminal(t, "play duel.yaml")
	c.press("", "Ann> ")
	c.press("\x1bsave", "save")
	reading := c.currentMode()
	c.press("\r", "Saved in", "Ann> ")
	// The editor shows its prompt just before it has the terminal pass Ctrl-C on as a key.
	for start := time.Now(); !reflect.DeepEqual(c.currentMode(), reading); time.Sleep(time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatal("the editor does not read the next line")
		}
	}
	c.press("\x1b\x03", "To resume")
	c.ends("exit status 0")
}

func TestASignalEndsPlayWithTheFightSaved(t *testing.T) {
	t.Parallel()
	for signal, status := range map[syscall.Signal]string{syscall.SIGINT: "130", syscall.SIGTERM: "143", syscall.SIGHUP: "129"} {
		c := inTerminal(t, "play duel.yaml")
		c.press("wound ann hurt\r", "Hurt", "Ann> ")
		c.press("half", "half")
		c.must(c.cmd.Process.Signal(signal))
		c.press("", "To resume")
		c.ends("exit status " + status)
		table, err := encounter.OpenFile(c.path("duel.save.json"))
		if err != nil || table.View().Combatants[0].Penalty != -1 {
			t.Errorf("after %v the save has no wound: %v", signal, err)
		}
	}
}

func TestASignalEndsServeAsItWaits(t *testing.T) {
	t.Parallel()
	c := inTerminal(t, "serve")
	c.press(`{"type":"info"}`+"\r", `"ok":true`)
	c.must(c.cmd.Process.Signal(syscall.SIGTERM))
	c.ends("signal: terminated")
}

func TestASignalShowsTheTrialsSoFar(t *testing.T) {
	t.Parallel()
	c := inTerminal(t, "sim duel.yaml -n 100000000 --workers 1")
	c.press("", "/100000000")
	c.must(c.cmd.Process.Signal(syscall.SIGTERM))
	c.press("", "interrupted after")
	c.ends("exit status 143")
}
