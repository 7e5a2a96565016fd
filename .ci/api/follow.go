package main

import "go/types"

// follow asks for the declaration of each type that t names.
func (o *outline) follow(t types.Type) {
	switch t := t.(type) {
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}: // a defined type or an alias
		o.need(t.Obj())
		for argument := range t.TypeArgs().Types() {
			o.follow(argument)
		}
	case *types.Map:
		o.follow(t.Key())
		o.follow(t.Elem())
	case interface{ Elem() types.Type }:
		o.follow(t.Elem())
	case *types.Signature:
		for parameter := range t.TypeParams().TypeParams() {
			o.follow(parameter.Constraint())
		}
		o.follow(t.Params())
		o.follow(t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			o.follow(variable.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			o.follow(field.Type())
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			o.follow(method.Type())
		}
		for embedded := range t.EmbeddedTypes() {
			o.follow(embedded)
		}
	case *types.Union:
		for term := range t.Terms() {
			o.follow(term.Type())
		}
	}
}
