// Api holds Fray to the record of its Go API, Lua names, flags and JSON keys.
// From the root of the repository:
//
//	go run -C .ci/api .                 # check
//	go run -C .ci/api . -update         # record additions
//	go run -C .ci/api . -update -force  # record incompatible changes too
//
// It is a module of its own, so that Fray's importers do not get its
// dependencies. See docs/compatibility.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const updateCommand = "go run -C .ci/api . -update"

// A surface is one part of the promise, with a file in the record.
type surface struct {
	file string
	// describe returns the text to record for the repository at root.
	describe func(root string) (string, error)
	// breaks lists the incompatible changes from one such text to another.
	breaks func(before, after string) ([]string, error)
}

var (
	goSurface    = surface{"go.txt", describeGo, goBreaks}
	luaSurface   = surface{"lua.txt", describeLua, factBreaks}
	flagsSurface = surface{"flags.txt", describeFlags, factBreaks}
	jsonSurface  = surface{"json.txt", describeJSON, factBreaks}
)

var (
	errIncompatible = errors.New("these changes would break users; see docs/compatibility.md")
	errUnrecorded   = errors.New("the record is out of date; run: " + updateCommand)
)

// A keeper checks or updates the record of one repository.
type keeper struct {
	root, record  string
	update, force bool
	out           io.Writer
}

func main() {
	k := keeper{record: "record", out: os.Stdout}
	flag.StringVar(&k.root, "root", "../..", "the `folder` of the module to describe")
	flag.BoolVar(&k.update, "update", false, "rewrite the record, unless a change is incompatible")
	flag.BoolVar(&k.force, "force", false, "with -update, rewrite it whatever has changed")
	flag.Parse()
	if flag.NArg() > 0 || k.force && !k.update {
		flag.Usage()
		os.Exit(2)
	}
	if err := k.keep(goSurface, luaSurface, flagsSurface, jsonSurface); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

// keep writes nothing unless every surface may be written.
func (k keeper) keep(surfaces ...surface) error {
	changed, broken := map[string]string{}, false
	for _, s := range surfaces {
		before, err := os.ReadFile(filepath.Join(k.record, s.file))
		if err != nil && (!k.force || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		after, err := s.describe(k.root)
		if err != nil {
			return fmt.Errorf("%s: %w", s.file, err)
		}
		recorded := strings.ReplaceAll(string(before), "\r\n", "\n")
		if recorded == after {
			continue
		}
		changed[s.file] = after
		breaks, err := s.breaks(recorded, after)
		if err != nil {
			return fmt.Errorf("%s: %w", s.file, err)
		}
		k.list(s.file, "incompatible", breaks)
		broken = broken || len(breaks) > 0
		if len(breaks) == 0 && recorded != "" {
			k.list(s.file, "new", missing(lines(after), lines(recorded)))
		}
	}
	switch {
	case broken && !k.force:
		return errIncompatible
	case len(changed) > 0 && !k.update:
		return errUnrecorded
	}
	for file, text := range changed {
		if err := os.WriteFile(filepath.Join(k.record, file), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (k keeper) list(file, label string, changes []string) {
	for _, change := range changes {
		fmt.Fprintf(k.out, "%s: %s: %s\n", file, label, strings.TrimSpace(change))
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// missing returns those of all that are not among others.
func missing(all, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}
