// Package seeded serves tests of chance, which must give the same verdict every
// time. Only tests import it, so it can be part of no other package.
package seeded

import (
	"flag"
	"math"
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

// leeway is how many standard errors an estimate may be off by.
const leeway = 4

// Near checks an estimate against the exact value, given the estimate's variance.
func Near(t *testing.T, what string, got, want, variance float64) {
	t.Helper()
	if reach := leeway * math.Sqrt(variance); math.Abs(got-want) > reach {
		t.Errorf("%s is %.5f, want %.5f ± %.5f", what, got, want, reach)
	}
}

// Share is [Near] for the share of some trials in which a thing came up.
func Share(t *testing.T, what string, got, want float64, trials int) {
	t.Helper()
	Near(t, what, got, want, want*(1-want)/float64(trials))
}
