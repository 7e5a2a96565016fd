//go:build linux || darwin

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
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
	c := &terminal{T: t, cmd: exec.CommandContext(t.Context(), "fray", strings.Fields(args)...), shown: make(chan []byte, 1<<12)}
	c.cmd.Dir, c.cmd.Env = t.TempDir(), append(os.Environ(), "TERM=xterm", "NO_COLOR=1", "GORACE=atexit_sleep_ms=0")
	for name, text := range terminalFiles {
		c.must(os.WriteFile(c.path(name), []byte(text), 0o600))
	}
	var err error
	c.keys, c.tty, err = pty.Open()
	c.must(err)
	t.Cleanup(func() { c.must(errors.Join(c.tty.Close(), c.keys.Close())) })
	c.must(pty.Setsize(c.keys, &pty.Winsize{Rows: 24, Cols: 80}))
	c.mode, err = term.GetState(int(c.tty.Fd()))
	c.must(err)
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

// ends waits for the command to end so, with the terminal as it was found.
func (c *terminal) ends(how string) {
	c.Helper()
	defer time.AfterFunc(20*time.Second, func() { _ = c.cmd.Process.Kill() }).Stop()
	if err := c.cmd.Wait(); c.cmd.ProcessState.String() != how {
		c.Errorf("got %v, want %s", err, how)
	}
	if mode, err := term.GetState(int(c.tty.Fd())); err != nil || !reflect.DeepEqual(mode, c.mode) {
		c.Errorf("the terminal is left as %v (%v), and was %v", mode, err, c.mode)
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

func TestCtrlCOnAnEmptyLineLeavesEvenAfterEscape(t *testing.T) {
	t.Parallel()
	c := inTerminal(t, "play duel.yaml")
	c.press("", "Ann> ")
	c.press("\x1bsave\r", "Saved in", "Ann> ")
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
