package main

import (
	"fmt"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// An outline is a module's API as Go declarations, less all that a user cannot
// see: bodies, private fields and methods, and whatever is locked.
type outline struct {
	*module
	objects      []types.Object
	declarations map[types.Object]string
	imports      map[*types.Package][]string
	current      *types.Package // of the declaration being written
}

func (o *outline) need(object types.Object) {
	if o.owns(object.Pkg()) && !slices.Contains(o.objects, object) {
		o.objects = append(o.objects, object)
	}
}

func (o *outline) declare(object types.Object) string {
	o.current = object.Pkg()
	switch object := object.(type) {
	case *types.Const:
		kind := ""
		if basic, ok := object.Type().(*types.Basic); !ok || basic.Info()&types.IsUntyped == 0 {
			kind = " " + o.spell(object.Type())
		}
		return fmt.Sprintf("const %s%s = %s\n", object.Name(), kind, literal(object.Val()))
	case *types.Func:
		body := ""
		if object.Signature().TypeParams() != nil {
			body = " {}" // go/types wants one here
		}
		return fmt.Sprintf("func %s%s%s\n", object.Name(), o.signature(object), body)
	case *types.Var:
		return fmt.Sprintf("var %s %s\n", object.Name(), o.spell(object.Type()))
	}
	if alias, ok := object.Type().(*types.Alias); ok {
		return fmt.Sprintf("type %s%s = %s\n", object.Name(), o.parameters(alias.TypeParams(), true), o.spell(alias.Rhs()))
	}
	return o.declareNamed(object.Type().(*types.Named))
}

func literal(value constant.Value) string {
	if value.Kind() == constant.Float {
		return fmt.Sprintf("%s.0 / %s", constant.Num(value).ExactString(), constant.Denom(value).ExactString())
	}
	return value.ExactString()
}

func (o *outline) declareNamed(t *types.Named) string {
	head := "type " + t.Obj().Name() + o.parameters(t.TypeParams(), true) + " "
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		return head + "struct {\n" + o.fields(t, underlying) + incomparable(t) + "}\n" + o.methods(t)
	case *types.Interface:
		if underlying.IsMethodSet() {
			return head + "interface {\n" + o.requirements(t, underlying) + "}\n"
		}
	}
	return head + o.spell(t.Underlying()) + "\n" + o.methods(t)
}

// incomparable keeps what private fields would tell: that == does not compile.
func incomparable(t *types.Named) string {
	if t.TypeParams() != nil || types.Comparable(t) {
		return ""
	}
	return "_ [0]func() // not comparable\n"
}

// fields lists those of s that t shows, with those that a private embedded struct lends.
func (o *outline) fields(t *types.Named, s *types.Struct) (text string) {
	for field := range s.Fields() {
		if !field.Exported() && field.Embedded() {
			if inner, ok := pointee(field.Type()).Underlying().(*types.Struct); ok && inner != s {
				text += o.fields(t, inner)
			}
		}
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, field.Name())
		if found != field || !o.visible(field) {
			continue
		}
		if !field.Embedded() {
			text += field.Name() + " "
		}
		text += o.spell(field.Type()) + "\n"
	}
	return text
}

func (o *outline) requirements(t *types.Named, i *types.Interface) (text string) {
	for method := range i.Methods() {
		if o.visible(method) {
			text += method.Name() + o.signature(method) + "\n"
		}
	}
	if o.sealed(i) {
		text += "is" + t.Obj().Name() + "() // stands for its private methods\n"
	}
	return text
}

func (o *outline) sealed(i *types.Interface) bool {
	return slices.ContainsFunc(slices.Collect(i.Methods()), func(method *types.Func) bool { return !o.visible(method) })
}

// methods declares those of t, but for any that a visible embedded field lends,
// and a stand-in for the private methods of each interface that t satisfies.
func (o *outline) methods(t *types.Named) (text string) {
	declare := func(byValue bool, parameters *types.TypeParamList, method string) {
		star := "*"
		if byValue {
			star = ""
		}
		text += fmt.Sprintf("func (%s%s%s) %s\n", star, t.Obj().Name(), o.parameters(parameters, false), method)
	}
	values := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method, parameters := selection.Obj().(*types.Func), t.TypeParams()
		if path := selection.Index(); len(path) == 1 {
			parameters = method.Signature().RecvTypeParams()
		} else if o.visible(t.Underlying().(*types.Struct).Field(path[0])) {
			continue
		}
		if o.visible(method) {
			declare(values.Lookup(nil, method.Name()) != nil, parameters, method.Name()+o.signature(method))
		}
	}
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		object, isType := scope.Lookup(name).(*types.TypeName)
		if !isType || !o.visible(object) || t.TypeParams() != nil {
			continue
		}
		if i, ok := object.Type().Underlying().(*types.Interface); ok && o.sealed(i) && types.Implements(types.NewPointer(t), i) {
			declare(types.Implements(t, i), nil, "is"+name+"()")
		}
	}
	return text
}

func (o *outline) parameters(list *types.TypeParamList, constrained bool) string {
	var all []string
	for parameter := range list.TypeParams() {
		text := parameter.Obj().Name()
		if constrained {
			text += " " + o.spell(parameter.Constraint())
		}
		all = append(all, text)
	}
	if all == nil {
		return ""
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func (o *outline) signature(f *types.Func) string {
	return strings.TrimPrefix(o.spell(f.Type()), "func")
}

// qualifiedName finds each package path and name in the full form of a type.
var qualifiedName = regexp.MustCompile(`(\w[\w./-]*)\.([\pL\pN_]+)`)

// spell returns a type as the current package writes it, and asks for the
// declarations and imports that this needs.
func (o *outline) spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		for _, m := range qualifiedName.FindAllStringSubmatch(t.String(), -1) {
			if m[1] == p.Path() {
				o.need(p.Scope().Lookup(m[2]))
			}
		}
		if p == o.current {
			return ""
		}
		o.imports[o.current] = append(o.imports[o.current], p.Path())
		return p.Name()
	})
}
