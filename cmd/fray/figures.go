package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/frayrpg/fray/internal/chart"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
)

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
func (f formatFlags) check(out *console) error {
	if f.CSV && out.json {
		return usageError("--csv and --json cannot be used together")
	}
	if f.SVG == "" {
		return nil
	}
	if strings.HasPrefix(f.SVG, "-") || isEncounter(f.SVG) || isScript(f.SVG) {
		return usageError(fmt.Sprintf("--svg needs the name of the chart to write, such as chart.svg, not %q", f.SVG))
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
	return fmt.Errorf("cannot write %s: %w", names.Path(f.SVG), document.Cause(why))
}

func (f formatFlags) show(out *console, result figures) (err error) {
	switch {
	case out.json:
		err = out.writeJSON(result.json)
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
