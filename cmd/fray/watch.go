package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/frayrpg/fray/internal/names"
)

// sayIfSlow writes a line after a second, unless done is called first. Nothing
// is written once done has returned.
func sayIfSlow(w io.Writer, line string) (done func()) {
	said := make(chan struct{})
	timer := time.AfterFunc(time.Second, func() {
		defer close(said)
		fmt.Fprintln(w, line)
	})
	return func() {
		if !timer.Stop() {
			<-said
		}
	}
}

// A meter shows on standard error how far the trials are, if that is a terminal.
type meter struct {
	stderr io.Writer
	bar    *progressbar.ProgressBar // or nil
}

func newMeter(stderr io.Writer, trials int) meter {
	if !isTerminal(stderr) || os.Getenv("TERM") == "dumb" {
		return meter{stderr: stderr}
	}
	return meter{stderr, progressbar.NewOptions(trials, progressbar.OptionSetWriter(stderr),
		progressbar.OptionSetWidth(24), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

func (m meter) set(done int) {
	if m.bar != nil {
		m.bar.Set(done) //nolint:errcheck,gosec // the results matter, not the bar
	}
}

func (m meter) clear() {
	if m.bar != nil {
		m.bar.Clear() //nolint:errcheck,gosec // as above
	}
}

func (m meter) warn(message string) {
	m.clear()
	fmt.Fprintln(m.stderr, "warning:", names.Printable(message))
}
