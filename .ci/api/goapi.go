package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/txtar"
)

// describeGo returns the outline of each package, in one txtar archive.
func describeGo(root string) (string, error) {
	m, err := load(root)
	if err != nil {
		return "", err
	}
	o := m.reach()
	slices.SortFunc(o.objects, func(a, b types.Object) int { return cmp.Compare(a.Name(), b.Name()) })
	bodies := map[*types.Package]string{}
	for _, object := range o.objects {
		bodies[object.Pkg()] += o.declarations[object] + "\n"
	}
	var archive txtar.Archive
	for p, body := range bodies {
		head := "package " + p.Name() + "\n\n"
		for _, path := range slices.Compact(slices.Sorted(slices.Values(o.imports[p]))) {
			head += fmt.Sprintf("import %q\n", path)
		}
		source, err := format.Source([]byte(head + "\n" + body))
		if err != nil {
			return "", fmt.Errorf("%s: %w", p.Path(), err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: p.Path(), Data: unaligned(source)})
	}
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return cmp.Compare(a.Name, b.Name) })
	return string(txtar.Format(&archive)), nil
}

// unaligned drops the padding of fields, so that a new one changes one line.
func unaligned(source []byte) (plain []byte) {
	for line := range strings.Lines(string(source)) {
		if strings.HasPrefix(line, "\t") {
			line = "\t" + strings.Join(strings.Fields(line), " ") + "\n"
		}
		plain = append(plain, line...)
	}
	return plain
}

// goBreaks type-checks both outlines, and gives them to apidiff.
func goBreaks(before, after string) (breaks []string, _ error) {
	was, err := readOutline(before)
	if err != nil {
		return nil, fmt.Errorf("the record: %w", err)
	}
	is, err := readOutline(after)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(was)) {
		old, now := was[path], is[path]
		if now == nil {
			breaks = append(breaks, "package "+path+": removed")
			continue
		}
		for _, change := range apidiff.Changes(old, now).Changes {
			if !change.Compatible {
				breaks = append(breaks, old.Name()+"."+change.Message)
			}
		}
		for _, name := range old.Scope().Names() {
			from, to := constraints(old.Scope().Lookup(name)), constraints(now.Scope().Lookup(name))
			if to != nil && !slices.Equal(from, to) {
				breaks = append(breaks, fmt.Sprintf("%s.%s: changed its constraints from %v to %v", old.Name(), name, from, to))
			}
		}
	}
	return breaks, nil
}

// constraints lists those of a generic function, which apidiff passes over.
func constraints(object types.Object) (all []string) {
	if f, ok := object.(*types.Func); ok {
		for parameter := range f.Signature().TypeParams().TypeParams() {
			all = append(all, types.TypeString(parameter.Constraint(), (*types.Package).Name))
		}
	}
	return all
}

func readOutline(text string) (map[string]*types.Package, error) {
	r := outlineReader{sources: map[string][]byte{}, checked: map[string]*types.Package{}}
	for _, file := range txtar.Parse([]byte(text)).Files {
		r.sources[file.Name] = file.Data
	}
	for _, path := range slices.Sorted(maps.Keys(r.sources)) {
		if _, err := r.Import(path); err != nil {
			return nil, err
		}
	}
	return r.checked, nil
}

var standardLibrary = importer.Default()

type outlineReader struct {
	sources map[string][]byte
	checked map[string]*types.Package
}

// Import implements [types.Importer].
func (r outlineReader) Import(path string) (*types.Package, error) {
	source, ours := r.sources[path]
	switch host, _, _ := strings.Cut(path, "/"); {
	case r.checked[path] != nil:
		return r.checked[path], nil
	case !ours && strings.Contains(host, "."):
		return nil, fmt.Errorf("the API exposes a type of the dependency %s", path)
	case !ours:
		return standardLibrary.Import(path)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: r, IgnoreFuncBodies: true}
	r.checked[path], err = config.Check(path, files, []*ast.File{file}, nil)
	return r.checked[path], err
}
