// Package api says what scripts see of Fray: the globals dice, track, fate,
// majestic and mass, and the types behind them.
//
// Whatever a listed type exports is reachable under its name in snake_case, so
// the tables here hold only what needs a word.
package api

//go:generate go test -run InStep -update

import (
	"reflect"
	"slices"
	"sync"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

// Open installs the globals in vm, and returns the bridge that serves them.
func Open(vm *sandbox.VM) *bridge.Bridge { return bridge.New(vm, schema()) }

// ClassOf returns what scripts see of a live type, or nil if t is not one.
func ClassOf(t reflect.Type) *bridge.Class { return schema().Class(t) }

var schema = sync.OnceValue(func() *bridge.Schema {
	s := &bridge.Schema{
		Modules: []*bridge.Module{diceModule(), trackModule(), fateModule(), majesticModule(), massModule()},
		Classes: slices.Concat(fightClasses(), diceClasses(), trackClasses()),
		Data:    slices.Concat(diceData(), eventData(), fateData(), majesticData(), massData()),
		Forms:   slices.Concat(diceForms(), trackForms(), valueForms(), fateForms(), majesticForms(), massForms()),
	}
	return s.Build()
})

type members = []*bridge.Member

// plain lists a struct type whose methods need no word.
func plain[T any]() *bridge.Data { return &bridge.Data{Type: reflect.TypeFor[T]()} }

// maker returns the function that reads a T and gives it back in full.
func maker[T any](name, doc string) *bridge.Member {
	return &bridge.Member{Name: name, Doc: doc, Params: name, Func: func(v T) T { return v }}
}
