package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/examples"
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

func (c exampleCommand) Run(out *cli.Console) error { return c.runWith(examples.Files, out) }

func (c exampleCommand) runWith(files fs.FS, out *cli.Console) error {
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
	if out.JSON {
		return out.WriteJSON(struct {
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

func listExamples(out *cli.Console, all []example) error {
	if out.JSON {
		return out.WriteJSON(struct {
			Examples []example `json:"examples"`
		}{all})
	}
	width := 0
	for _, e := range all {
		width = max(width, len(e.Name))
	}
	for _, group := range exampleKinds {
		fmt.Fprintln(out, group.heading)
		for _, e := range all {
			if e.Kind == group.kind {
				about := strings.Join(lineOfAbout.FindAllString(e.About, -1), "\n"+strings.Repeat(" ", width+4))
				fmt.Fprintf(out, "  %-*s  %s\n", width, e.Name, strings.ReplaceAll(about, " \n", "\n"))
			}
		}
		fmt.Fprintln(out)
	}
	_, err := fmt.Fprintln(out, `Run "fray example NAME" to write one out.`)
	return err
}

func showExample(out *cli.Console, e example) error {
	if out.JSON {
		return out.WriteJSON(struct {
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
	} else if err = safefile.Cause(os.MkdirAll(filepath.Dir(p.file), 0o777)); err == nil {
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

var exampleKinds = []struct{ kind, pattern, heading string }{
	{"encounter", "encounters/*.yaml", "Encounters, for fight, play, odds and sim:"},
	{"rules", "rules/*.lua", "House rules, for --rules:"},
	{"scenario", "scenarios/*.lua", "Scenarios, for run:"},
}

// An example is a file that the command carries.
type example struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	File  string `json:"file"`
	About string `json:"about"`

	folder, source string
}

func examplesIn(files fs.FS) ([]example, error) {
	var all []example
	for _, group := range exampleKinds {
		paths, err := fs.Glob(files, group.pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range paths {
			source, err := fs.ReadFile(files, name)
			if err != nil {
				return nil, err
			}
			folder, file := path.Split(name)
			all = append(all, example{
				Name: strings.TrimSuffix(file, path.Ext(file)), Kind: group.kind, File: file, About: firstSentence(string(source)),
				folder: folder, source: string(source),
			})
		}
	}
	return all, nil
}

var (
	commentLine     = regexp.MustCompile(`(?m)^[ \t]*(?:#|--)(.*)`)
	openingSentence = regexp.MustCompile(`^.*?(?:[.?] |$)`)
	fileName        = regexp.MustCompile(`[\w./-]+\.(?:ya?ml|json|lua)\b`)
)

// firstSentence returns that of a file's comments.
func firstSentence(source string) string {
	var words []string
	for _, comment := range commentLine.FindAllStringSubmatch(source, -1) {
		words = append(words, strings.Fields(comment[1])...)
	}
	return strings.TrimSpace(openingSentence.FindString(strings.Join(words, " ")))
}

// An examplePart is a file to write.
type examplePart struct{ file, source string }

// parts returns the example as the file target, and then the files that it
// names outside its comments, and those that they name, each where the example
// will look for it. They must lie in the example's folder or below.
func (e example) parts(files fs.FS, target string) ([]examplePart, error) {
	parts, paths := []examplePart{{target, e.source}}, []string{e.File}
	for i := 0; i < len(parts); i++ {
		for _, name := range fileName.FindAllString(commentLine.ReplaceAllString(parts[i].source, ""), -1) {
			name = path.Join(path.Dir(paths[i]), name)
			source, err := fs.ReadFile(files, path.Join(e.folder, name))
			if err != nil || slices.Contains(paths, name) {
				continue
			}
			if !fs.ValidPath(name) {
				return nil, fmt.Errorf("example %s needs %s, which is outside its folder", e.Name, name)
			}
			paths = append(paths, name)
			parts = append(parts, examplePart{filepath.Join(filepath.Dir(target), filepath.FromSlash(name)), string(source)})
		}
	}
	return parts, nil
}
