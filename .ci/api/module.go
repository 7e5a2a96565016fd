package main

import (
	"errors"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A module is the type-checked code of the repository.
type module struct {
	path     string
	files    *token.FileSet
	packages []*packages.Package
}

func load(root string) (*module, error) {
	m := &module{files: token.NewFileSet()}
	var err error
	m.packages, err = packages.Load(&packages.Config{
		Dir: root, Fset: m.files,
		Mode: packages.NeedName | packages.NeedModule | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax,
	}, "./...")
	for _, p := range m.packages {
		for _, problem := range p.Errors {
			err = errors.Join(err, problem)
		}
		if p.Module != nil {
			m.path = p.Module.Path
		}
	}
	return m, err
}

func (m *module) relative(path string) string { return strings.TrimPrefix(path, m.path+"/") }

func (m *module) owns(p *types.Package) bool {
	return p != nil && strings.HasPrefix(p.Path()+"/", m.path+"/")
}

// public reports whether a package is part of the promise.
func (m *module) public(p *packages.Package) bool {
	folders := strings.Split(m.relative(p.PkgPath), "/")
	return p.Name != "main" && folders[0] != "examples" && !slices.Contains(folders, "internal")
}

// behindDoor reports whether a declaration is in a door.go, and so is exported
// only for Fray's own packages.
func (m *module) behindDoor(declared token.Pos) bool {
	return filepath.Base(m.files.Position(declared).Filename) == "door.go"
}

// reach declares the exported names of the public packages, and all of the
// module's types that they lead to.
func (m *module) reach() *outline {
	o := &outline{module: m, declarations: map[types.Object]string{}, imports: map[*types.Package][]string{}}
	for _, p := range m.packages {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); m.public(p) && object.Exported() && !m.behindDoor(object.Pos()) {
				o.need(object)
			}
		}
	}
	for i := 0; i < len(o.objects); i++ {
		o.declarations[o.objects[i]] = o.declare(o.objects[i])
	}
	return o
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
