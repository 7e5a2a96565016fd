package api

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A declaration is what Go's source says of an exported name.
type declaration struct {
	doc       string
	params    []string
	operation bool   // a function or a method
	literal   string // a constant's value, as it is written
	of        string // the type that a constant is listed under
}

// declarations reads the packages whose types scripts meet. Its keys are like "fate.Strike",
// "fate.Fight" and "fate.Fight.Declare".
func declarations(t *testing.T) map[string]declaration {
	t.Helper()
	all := map[string]declaration{}
	for _, folder := range []string{"dice", "dice/sim", "track", "rules", "fate", "majestic", "mass", "lua/internal/api"} {
		p, name := readPackage(t, folder), filepath.Base(folder)
		all[name] = declaration{doc: p.Synopsis(p.Doc)}
		addFuncs(all, name, p.Funcs)
		addConstants(all, name, "", p.Consts)
		for _, typ := range p.Types {
			owner := name + "." + typ.Name
			all[owner] = declaration{doc: typ.Doc}
			addFuncs(all, name, typ.Funcs)
			addConstants(all, name, owner, typ.Consts)
			addFuncs(all, owner, typ.Methods)
			if s, ok := typ.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType); ok {
				for _, field := range s.Fields.List {
					for _, n := range field.Names {
						all[owner+"."+n.Name] = declaration{doc: field.Doc.Text() + field.Comment.Text()}
					}
				}
			}
		}
	}
	// Of the last two, scripts meet only some results.
	maps.DeleteFunc(all, func(name string, d declaration) bool {
		return d.operation && (strings.HasPrefix(name, "sim.") || strings.HasPrefix(name, "api."))
	})
	return all
}

func readPackage(t *testing.T, name string) *doc.Package {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("..", "..", "..", name, "*.go"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no source for package %s: %v", name, err)
	}
	set := token.NewFileSet()
	var files []*ast.File
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
		file, err := parser.ParseFile(set, path, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	p, err := doc.NewFromFiles(set, files, name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func addFuncs(all map[string]declaration, owner string, funcs []*doc.Func) {
	for _, f := range funcs {
		d := declaration{doc: f.Doc, operation: true}
		for _, param := range f.Decl.Type.Params.List {
			for _, n := range param.Names {
				d.params = append(d.params, n.Name)
			}
		}
		all[owner+"."+f.Name] = d
	}
}

func addConstants(all map[string]declaration, pkg, of string, groups []*doc.Value) {
	for _, group := range groups {
		for _, spec := range group.Decl.Specs {
			spec := spec.(*ast.ValueSpec)
			for i, n := range spec.Names {
				d := declaration{of: of}
				if i < len(spec.Values) {
					d.literal = strings.ReplaceAll(types.ExprString(spec.Values[i]), "_", "")
				}
				all[pkg+"."+n.Name] = d
			}
		}
	}
}
