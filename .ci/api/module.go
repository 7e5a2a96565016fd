package main

import (
	"errors"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A module is the type-checked code of the repository.
type module struct {
	path     string
	packages []*packages.Package
}

func load(root string) (*module, error) {
	m := new(module)
	var err error
	m.packages, err = packages.Load(&packages.Config{
		Dir:  root,
		Mode: packages.NeedName | packages.NeedModule | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo,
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

// locked reports whether a function or generic type takes private.Key, which no
// other module can name. Nothing else is left out of the record, and what it
// leads to is recorded if a user can get there another way.
func (m *module) locked(object types.Object) bool {
	isKey := func(t types.Type) bool { return t.String() == m.path+"/internal/private.Key" }
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		for parameter := range generic.TypeParams().TypeParams() {
			if isKey(parameter.Constraint()) {
				return true
			}
		}
	}
	if f, ok := object.(*types.Func); ok {
		for parameter := range f.Signature().Params().Variables() {
			if isKey(parameter.Type()) {
				return true
			}
		}
	}
	return false
}

// visible reports whether a user who has come to a name can use it.
func (m *module) visible(object types.Object) bool { return object.Exported() && !m.locked(object) }

// reach declares the exported names of the public packages, and all of the
// module's types that they lead to.
func (m *module) reach() *outline {
	o := &outline{module: m, declarations: map[types.Object]string{}, imports: map[*types.Package][]string{}}
	for _, p := range m.packages {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); m.public(p) && m.visible(object) {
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
