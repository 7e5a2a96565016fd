package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/frayrpg/fray/internal/chart"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

// formatFlags belong to every command that works out figures.
type formatFlags struct {
	CSV bool   `help:"Write CSV, for spreadsheets."`
	SVG string `placeholder:"FILE" help:"Also draw a chart in this file."`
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
	if info, err := os.Stat(filepath.Dir(f.SVG)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", names.Path(f.SVG), names.Path(filepath.Dir(f.SVG)))
	}
	if info, err := os.Stat(f.SVG); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder, and the chart needs a file's name", names.Path(f.SVG))
	}
	return nil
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
	if err := os.WriteFile(f.SVG, svg.Bytes(), 0o666); err != nil { //nolint:gosec // a chart is no secret
		return fmt.Errorf("cannot write %s: %w", names.Path(f.SVG), document.Cause(err))
	}
	return nil
}
