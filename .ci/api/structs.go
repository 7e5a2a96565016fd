package main

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// addStructs adds the JSON keys of the module's structs. Those that a user cannot
// name make saves and the command's output. They are known by their keys alone,
// so that they can be renamed and moved.
func (f *facts) addStructs(m *module) {
	named := map[types.Type]bool{}
	for _, object := range m.reach().objects {
		if name, ok := object.(*types.TypeName); ok && name.Exported() {
			named[name.Type().Underlying()] = true
			owner := "struct " + m.relative(name.Pkg().Path()) + "." + name.Name()
			keys := keysOf(name.Type())
			for _, key := range keys {
				f.add(owner, "%s", key)
			}
			if method := marshaler(name.Type()); method != "" && len(keys) > 0 {
				f.add(owner, "comes as %s writes it", method)
			}
		}
	}
	for _, p := range m.packages {
		owner := "object of the library"
		switch folder, _, _ := strings.Cut(m.relative(p.PkgPath), "/"); folder {
		case "examples":
			continue
		case "cmd":
			owner = "object of the command"
		}
		for expression, info := range p.TypesInfo.Types {
			if _, ok := expression.(*ast.StructType); ok && !named[info.Type] && tagged(info.Type.(*types.Struct)) {
				keys := slices.Compact(slices.Sorted(slices.Values(keysOf(info.Type))))
				f.add(owner, "holds %s", strings.Join(keys, " "))
			}
		}
	}
}

func tagged(s *types.Struct) bool {
	for i := range s.NumFields() {
		if reflect.StructTag(s.Tag(i)).Get("json") != "" {
			return true
		}
	}
	return false
}

// keysOf lists a struct's keys as KEY=KIND, with those of the structs that it
// embeds. One that is never omitted is listed again, as KEY!.
func keysOf(t types.Type) (keys []string) {
	s, ok := pointee(t).Underlying().(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		field, tag := s.Field(i), reflect.StructTag(s.Tag(i)).Get("json")
		key, options, _ := strings.Cut(tag, ",")
		if key == "" && field.Embedded() {
			keys = append(keys, keysOf(field.Type())...)
			continue
		}
		if tag == "-" || !field.Exported() || !tagged(s) {
			continue
		}
		key = cmp.Or(key, field.Name())
		kind := kindOf(field.Type())
		if strings.Contains(options, "string") {
			kind = "string"
		}
		keys = append(keys, key+"="+kind)
		if !strings.Contains(options, "omit") {
			keys = append(keys, key+"!")
		}
	}
	return keys
}

// marshaler names the method that gives a type its JSON form, if one does.
func marshaler(t types.Type) string {
	methods := types.NewMethodSet(types.NewPointer(t))
	for _, name := range []string{"MarshalJSON", "MarshalText"} {
		if methods.Lookup(nil, name) != nil {
			return name
		}
	}
	return ""
}

// kindOf tells how a Go type looks in JSON. One with a form of its own, and a
// struct with a public name, stand for themselves.
func kindOf(t types.Type) string {
	t = types.Unalias(pointee(types.Unalias(t)))
	if named, ok := t.(*types.Named); ok {
		_, isStruct := t.Underlying().(*types.Struct)
		switch method := marshaler(t); {
		case method == "MarshalText":
			return "string"
		case method != "" || isStruct && named.Obj().Exported() && !strings.Contains(named.Obj().Pkg().Path(), "/encounter/internal/"):
			return named.Obj().Pkg().Name() + "." + named.Obj().Name()
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		switch info := t.Info(); {
		case info&types.IsInteger != 0:
			return "integer"
		case info&types.IsFloat != 0:
			return "number"
		}
		return t.Name()
	case *types.Struct:
		return "object"
	case *types.Map:
		return "{" + kindOf(t.Elem()) + "}"
	case interface{ Elem() types.Type }:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			return "base64"
		}
		return "[" + kindOf(t.Elem()) + "]"
	}
	return "any"
}
