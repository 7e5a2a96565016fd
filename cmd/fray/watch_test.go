package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyWorkOfOverASecondIsAnnounced(t *testing.T) {
	for work, want := range map[time.Duration]string{900 * time.Millisecond: "", 1100 * time.Millisecond: "busy\n", time.Minute: "busy\n"} {
		synctest.Test(t, func(t *testing.T) {
			var stderr strings.Builder
			done := sayIfSlow(&stderr, "busy")
			time.Sleep(work)
			done()
			time.Sleep(time.Minute)
			if got := stderr.String(); got != want {
				t.Errorf("after %v: got %q, want %q", work, got, want)
			}
		})
	}
}
