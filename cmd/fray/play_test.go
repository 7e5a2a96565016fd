package main

import (
	"os"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// touched runs "touched FILE", which makes it newer than any other, however
// coarse the clock.
func touched(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Chtimes(ts.MkAbs(args[0]), time.Time{}, time.Now().Add(time.Minute)))
}
