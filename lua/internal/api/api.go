// Package api says what scripts see of Fray: the globals dice, track, fate,
// majestic and mass, and the types behind them.
//
// Whatever a listed type exports is reachable under its name in snake_case, so
// the tables here hold only what needs settings.
package api

//go:generate go test -run InStep -update

import (
	"reflect"
	"slices"
	"sync"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// Open installs the globals in vm, and returns the bridge that serves them.
func Open(vm *sandbox.VM) *bridge.Bridge { return bridge.New(vm, schema()) }

// ClassOf returns what scripts see of a live type, or nil if t is not one.
func ClassOf(t reflect.Type) *bridge.Class { return schema().Class(t) }

var schema = sync.OnceValue(func() *bridge.Schema {
	vars := varsClass()
	fight := fightClass(vars)
	combatant := combatantClass(fight, vars)
	roll := rollClass(combatant, fight)
	s := &bridge.Schema{
		Modules: []*bridge.Module{diceModule(), trackModule()},
		// The classes that hooks meet most come first, as they are searched in order.
		Classes: []*bridge.Class{roll, hitClass(combatant, roll, fight), combatant, fight, vars, useClass(fight)},
		Data: append(eventData(), plain[dice.Die](),
			withSkill(func(p *rules.Power) string { return p.Skill }), withSkill(func(x *rules.Effect) string { return x.Skill })),
		Forms: slices.Concat(diceForms(), trackForms(), valueForms()),
	}
	for _, system := range systems {
		system.expose(s, fight, combatant)
	}
	s.Classes = slices.Concat(s.Classes, diceClasses(), trackClasses())
	return s.Build()
})

// A system adapts one rule system. Each has a file, and no other file names it.
type system interface {
	name() string
	// expose adds its module and types to s, and its views to the two classes.
	expose(s *bridge.Schema, fight, combatant *bridge.Class)
	events() []rules.Event
	skills() []string // that its rules name
	weapons(c *rules.Combatant) []skillUse
	// refuseTrait returns an error if name is one of c's traits, which are not skills.
	refuseTrait(c *rules.Combatant, name string) error
}

var systems = []system{fateSystem{}, majesticSystem{}, massSystem{}}

// systemOf returns f's system. A system of the host's own is treated as the first.
func systemOf(f *rules.Fight) system {
	return systems[max(0, slices.IndexFunc(systems, func(s system) bool { return s.name() == f.System() }))]
}

type members = []*bridge.Member

// plain lists a struct type whose methods need no settings.
func plain[T any]() *bridge.Data { return &bridge.Data{Type: reflect.TypeFor[T]()} }

// maker returns the function that reads a T and gives it back in full.
func maker[T any](name, doc string) *bridge.Member {
	return &bridge.Member{Name: name, Doc: doc, Params: name, Func: func(v T) T { return v }}
}
