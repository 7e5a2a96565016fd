// Package study is "fray odds", "fray sim" and "fray compare": the commands that work
// out figures. This file has what they share: flags, formats and signs of progress.
package study

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// workersFlag belongs to every command that uses all cores.
type workersFlag struct {
	Workers *int `placeholder:"W" help:"Use at most this many cores. The results are the same."`
}

func (f workersFlag) checkWorkers() error {
	if f.Workers != nil && *f.Workers < 1 {
		return cli.UsageError(fmt.Sprintf("--workers must be 1 or more, not %d", *f.Workers))
	}
	return nil
}

// maxCopies bounds the combatants that all workers hold together, to about 400 MiB.
const maxCopies = 200_000

// workersFor returns how many of the workers, or with 0 of the cores, can each
// have a copy of every fight.
func workersFor(wanted int, fights []*rules.Fight) int {
	combatants := 0
	for _, fight := range fights {
		combatants += len(fight.Combatants())
	}
	return max(1, min(cmp.Or(wanted, runtime.GOMAXPROCS(0)), maxCopies/max(combatants, 1)))
}

// within checks a flag that counts from 1, if it was given.
func within(flag string, n *int, most int) error {
	if n != nil && (*n < 1 || *n > most) {
		return cli.UsageError(fmt.Sprintf("%s must be from 1 to %d, not %d", flag, most, *n))
	}
	return nil
}

func given(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

// trialFlags belong to every command that plays trials.
type trialFlags struct {
	Trials int `short:"n" default:"10000" placeholder:"N" help:"Play this many trials (${default})."`
	cli.SeedFlag
	workersFlag
	formatFlags
}

func (f trialFlags) check(out *cli.Console) error {
	return cmp.Or(within("--trials", &f.Trials, sim.MaxTrials), f.checkWorkers(), f.formatFlags.check(out))
}

// A trialRun plays trials. It returns the figures of those that it finished,
// and how many they are.
type trialRun func(context.Context, encounter.SimOptions) (result figures, finished int, err error)

// play shows a run's progress, and then its results: all, or those up to Ctrl-C.
func (f trialFlags) play(out *cli.Console, fights []*rules.Fight, run trialRun) error {
	ctx, release := cli.WindDown()
	defer release()
	progress := newProgressBar(out.Stderr, f.Trials)
	options := encounter.SimOptions{
		Trials: f.Trials, Seed: f.SeedOrNew(), Workers: workersFor(given(f.Workers), fights),
		Progress: func(done, _ int) { _ = progress.Set(done) }, // the results matter, not the bar
		Warn: func(message string) {
			_ = progress.Clear()
			fmt.Fprintln(out.Stderr, "warning:", names.Printable(message))
		},
	}
	result, finished, err := run(ctx, options)
	_ = progress.Clear()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%w after %d of %s", cli.ErrInterrupted, finished, trialCount(f.Trials))
	}
	if finished == 0 {
		return err
	}
	result.page.Title += fmt.Sprintf(": %s, seed %v", trialCount(finished), options.Seed)
	if err != nil {
		result.page.Title += " (interrupted)"
	}
	return cmp.Or(f.show(out, result), err)
}

func trialCount(n int) string {
	if n == 1 {
		return "1 trial"
	}
	return fmt.Sprintf("%d trials", n)
}

// withReplay adds to the failure of a trial how to watch it happen.
func withReplay(err error, v cli.Variant) error {
	if failed, ok := errors.AsType[*sim.TrialError](err); ok {
		return fmt.Errorf("%w; to watch it, run: %s --seed %v", err, v.CommandLine("fight"), failed.Seed)
	}
	return err
}

// formatFlags belong to every command that works out figures.
type formatFlags struct {
	CSV bool   `help:"Write CSV, for spreadsheets."`
	SVG string `placeholder:"FILE" help:"Also draw a chart in this file: a new one, or an earlier chart."`
}

// figures are one result in every format.
type figures struct {
	page chart.Page
	csv  chart.Table
	json any
}

// check finds before the work what would keep its result from being shown.
func (f formatFlags) check(out *cli.Console) error {
	if f.CSV && out.JSON {
		return cli.UsageError("--csv and --json cannot be used together")
	}
	if f.SVG == "" {
		return nil
	}
	if strings.HasPrefix(f.SVG, "-") || cli.IsEncounter(f.SVG) || cli.IsScript(f.SVG) {
		return cli.UsageError(fmt.Sprintf("--svg needs the name of the chart to write, such as chart.svg, not %q", f.SVG))
	}
	if isStream(f.SVG) {
		return nil
	}
	return f.cannotWrite(safefile.Check(f.SVG, f.mayReplace))
}

// isStream reports a pipe or a device, such as /dev/stdout, which holds nothing to lose.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
}

// chartStart tells a chart of Fray's from any other drawing.
var chartStart = regexp.MustCompile(`^<svg xmlns="[^"]*" width="\d+" height="\d+" viewBox="[^"]*" role="img" font-family="sans-serif" `)

func (f formatFlags) mayReplace(old fs.FileInfo) error {
	file, err := os.Open(f.SVG)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	start, err := io.ReadAll(io.LimitReader(file, 256))
	if err == nil && old.Size() > 0 && !chartStart.Match(start) {
		return errors.New("it already exists, and only an earlier chart is ever overwritten")
	}
	return err
}

func (f formatFlags) cannotWrite(why error) error {
	if why == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", names.Path(f.SVG), safefile.Cause(why))
}

func (f formatFlags) show(out *cli.Console, result figures) (err error) {
	switch {
	case out.JSON:
		err = out.WriteJSON(result.json)
	case f.CSV:
		err = result.csv.WriteCSV(out)
	default:
		err = result.page.WriteText(out)
	}
	if err != nil || f.SVG == "" {
		return err
	}
	var svg bytes.Buffer
	if err := result.page.WriteSVG(&svg); err != nil {
		return err
	}
	if isStream(f.SVG) {
		return f.cannotWrite(os.WriteFile(f.SVG, svg.Bytes(), safefile.Public))
	}
	_, err = safefile.Write(f.SVG, svg.Bytes(), safefile.Public, f.mayReplace)
	return f.cannotWrite(err)
}

// A printFilter hides the prints of house rules, which run too often in odds and trials.
type printFilter struct{ printed atomic.Bool }

func (m *printFilter) host() lua.Host { return lua.Host{Print: func(string) { m.printed.Store(true) }} }

// noteHidden says once that there were prints, if there were.
func (m *printFilter) noteHidden(out *cli.Console) {
	if m.printed.Load() {
		fmt.Fprintln(out.Stderr, `What the house rules print is not shown here; "fray fight" shows it.`)
	}
}

// withSubject opens an encounter or a save with its rules' prints hidden, and studies it.
func withSubject(out *cli.Console, v cli.Variant, study func(cli.Subject) error) error {
	var prints printFilter
	defer prints.noteHidden(out)
	subject, err := v.Subject(out, prints.host())
	if err != nil {
		return err
	}
	return study(subject)
}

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

// newProgressBar shows how far the trials are, if stderr is a terminal.
func newProgressBar(stderr io.Writer, trials int) *progressbar.ProgressBar {
	return progressbar.NewOptions(trials, progressbar.OptionSetWriter(stderr),
		progressbar.OptionSetVisibility(cli.IsTerminal(stderr) && os.Getenv("TERM") != "dumb"),
		progressbar.OptionSetWidth(24), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
