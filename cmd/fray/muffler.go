package main

import (
	"fmt"
	"sync/atomic"

	"github.com/frayrpg/fray/lua"
)

// A muffler serves house rules that run too often for their prints to be shown.
type muffler struct{ printed atomic.Bool }

func (m *muffler) host() lua.Host { return lua.Host{Print: func(string) { m.printed.Store(true) }} }

// mention says once that there were prints, if there were.
func (m *muffler) mention(out *console) {
	if m.printed.Load() {
		fmt.Fprintln(out.stderr, `What the house rules print is not shown here; "fray fight" shows it.`)
	}
}
