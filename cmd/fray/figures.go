package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/chart"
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

// A usageError is a mistake in the flags that the parser cannot see.
type usageError string

func (e usageError) Error() string { return string(e) }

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
		return fmt.Errorf("cannot write %s: there is no folder %s", f.SVG, filepath.Dir(f.SVG))
	}
	return nil
}

func isEncounter(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file)))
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
	return os.WriteFile(f.SVG, svg.Bytes(), 0o666) //nolint:gosec // a chart is no secret
}
