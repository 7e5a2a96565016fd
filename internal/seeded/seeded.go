// Package seeded runs property tests that give the same verdict every time.
package seeded

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Check tests a property with rapid. The seed is fixed unless -rapid.seed
// gives another, and a failure leaves no file behind.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := configure(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

// configure goes through flags, as rapid takes its settings no other way.
var configure = sync.OnceValue(func() error {
	// To rapid, seed 0 means a random one.
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "81"); err != nil {
			return err
		}
	}
	return flag.Set("rapid.nofailfile", "true")
})
