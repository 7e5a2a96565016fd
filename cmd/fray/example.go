package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/frayrpg/fray/examples"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
)

type exampleCommand struct {
	Name string `arg:"" optional:"" help:"The example to write out. Without it, they are listed."`
	File string `arg:"" optional:"" help:"A new file, a folder, or - for standard output. Without it, the example's own name here."`
}

func (exampleCommand) Help() string {
	return `The examples are encounters, house rules and scenarios to start from. No file is ever overwritten.

Examples:

  fray example
  fray example duel
  fray example ambush tonight.yaml
  fray example ward -`
}

func (c exampleCommand) Run(out *console) error { return c.runWith(examples.Files, out) }

func (c exampleCommand) runWith(files fs.FS, out *console) error {
	all, err := examplesIn(files)
	if err != nil {
		return err
	}
	if c.Name == "" {
		return listExamples(out, all)
	}
	chosen, err := exampleNamed(all, c.Name)
	if err != nil {
		return err
	}
	if c.File == "-" {
		return showExample(out, chosen)
	}
	target := c.target(chosen)
	parts, err := chosen.parts(files, target)
	if err != nil {
		return err
	}
	written, err := writeNew(parts)
	if err != nil {
		return err
	}
	if out.json {
		return out.writeJSON(struct {
			Files []writtenFile `json:"files"`
		}{written})
	}
	for _, file := range written {
		if file.Created {
			fmt.Fprintln(out, "Wrote", names.Path(file.File))
		} else {
			fmt.Fprintln(out, names.Path(file.File), "is there already, unchanged")
		}
	}
	return nil
}

func (c exampleCommand) target(e example) string {
	if c.File == "" || os.IsPathSeparator(c.File[len(c.File)-1]) {
		return filepath.Join(c.File, e.File)
	}
	if info, err := os.Stat(c.File); err == nil && info.IsDir() {
		return filepath.Join(c.File, e.File)
	}
	return c.File
}

// lineOfAbout wraps a description, so that the list fits in 80 columns.
var lineOfAbout = regexp.MustCompile(`.{1,59}(?: |$)`)

func listExamples(out *console, all []example) error {
	if out.json {
		return out.writeJSON(struct {
			Examples []example `json:"examples"`
		}{all})
	}
	width := 0
	for _, e := range all {
		width = max(width, len(e.Name))
	}
	for _, shelf := range shelves {
		fmt.Fprintln(out, shelf.heading)
		for _, e := range all {
			if e.Kind == shelf.kind {
				about := strings.Join(lineOfAbout.FindAllString(e.About, -1), "\n"+strings.Repeat(" ", width+4))
				fmt.Fprintf(out, "  %-*s  %s\n", width, e.Name, strings.ReplaceAll(about, " \n", "\n"))
			}
		}
		fmt.Fprintln(out)
	}
	_, err := fmt.Fprintln(out, `Run "fray example NAME" to write one out.`)
	return err
}

func showExample(out *console, e example) error {
	if out.json {
		return out.writeJSON(struct {
			example
			Source string `json:"source"`
		}{e, e.source})
	}
	_, err := out.WriteString(e.source)
	return err
}

type writtenFile struct {
	File    string `json:"file"`
	Created bool   `json:"created"` // false if it held this text already
}

// writeNew writes all of the parts or none. A file that is there already must
// hold the same text, and is left alone.
func writeNew(parts []examplePart) ([]writtenFile, error) {
	var written []writtenFile
	for _, part := range parts {
		created, err := part.create()
		if err != nil {
			for _, file := range written {
				if file.Created {
					err = errors.Join(err, os.Remove(file.File))
				}
			}
			return nil, err
		}
		written = append(written, writtenFile{part.file, created})
	}
	return written, nil
}

func (p examplePart) create() (created bool, err error) {
	if p.isThere() {
		return false, nil
	}
	if _, err = os.Lstat(p.file); err == nil {
		err = fs.ErrExist
	} else if err = document.Cause(os.MkdirAll(filepath.Dir(p.file), 0o777)); err == nil {
		_, err = safefile.Write(p.file, []byte(p.source), safefile.Public, func(fs.FileInfo) error { return fs.ErrExist })
	}
	if errors.Is(err, fs.ErrExist) {
		return false, fmt.Errorf("%s exists and differs, so nothing was written; give another file or folder", names.Path(p.file))
	} else if err != nil {
		return false, fmt.Errorf("cannot write %s: %w", names.Path(p.file), err)
	}
	return true, nil
}

func (p examplePart) isThere() bool {
	if info, err := os.Stat(p.file); err != nil || info.Size() != int64(len(p.source)) {
		return false
	}
	text, err := os.ReadFile(p.file)
	return err == nil && string(text) == p.source
}

// exampleNamed finds an example by its name, with or without its extension.
func exampleNamed(all []example, name string) (example, error) {
	var known []string
	for _, e := range all {
		if names.Equal(name, e.Name) || names.Equal(name, e.File) {
			return e, nil
		}
		known = append(known, e.Name)
	}
	return example{}, fmt.Errorf(`%w (run "fray example" for the list)`, names.Unknown("example", name, known))
}
