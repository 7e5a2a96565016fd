// Package scenarios_test runs the example scenario.
package scenarios_test

import (
	_ "embed"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/lua"
)

//go:embed bridge.lua
var bridge string

func TestTheBridgeHelpsAshaAndMoreGoblinsDoNot(t *testing.T) {
	var lines []string
	host := lua.Host{Print: func(line string) { lines = append(lines, line) }}
	if err := (lua.Scenario{Host: host}).Run("bridge.lua", bridge); err != nil {
		t.Fatal(err)
	}
	if len(lines) != 5 {
		t.Fatalf("got %q, want a heading and four rows", lines)
	}
	lastOpen := 101
	for i, line := range lines[1:] {
		var goblins, open, narrow int
		if _, err := fmt.Sscanf(line, "%d %d%% %d%%", &goblins, &open, &narrow); err != nil || goblins != i+1 {
			t.Fatalf("row %d is %q (%v)", i+1, line, err)
		}
		if open >= lastOpen {
			t.Errorf("%q: one more goblin did not lower Asha's chance from %d%%", line, lastOpen)
		}
		// She all but always beats one goblin, wherever she stands.
		if goblins > 1 && narrow <= open {
			t.Errorf("%q: the bridge did not help", line)
		}
		lastOpen = open
	}
}
