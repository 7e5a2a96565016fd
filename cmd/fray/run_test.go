//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestCtrlCStopsAScenarioAndReportsTheSeed(t *testing.T) {
	script := filepath.Join(t.TempDir(), "long.lua")
	if err := os.WriteFile(script, []byte("print('begun') while true do end"), 0o600); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	fray := exec.CommandContext(t.Context(), "fray", "run", script, "--seed", "7")
	fray.Stderr = &stderr
	stdout, err := fray.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := fray.Start(); err != nil {
		t.Fatal(err)
	}
	bufio.NewScanner(stdout).Scan()
	if err := fray.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	err = fray.Wait()
	if fray.ProcessState.ExitCode() != 130 || stderr.String() != "fray: with seed 7: interrupted\n" {
		t.Errorf("%v: %s", err, &stderr)
	}
}
