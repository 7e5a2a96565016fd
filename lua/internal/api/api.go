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
	"strings"
	"sync"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Open installs the globals in vm, and returns the bridge that serves them.
func Open(vm *sandbox.VM) *bridge.Bridge { return bridge.New(vm, schema()) }

// ClassOf returns what scripts see of a live type, or nil if t is not one.
func ClassOf(t reflect.Type) *bridge.Class { return schema().Class(t) }

// Function returns a module's function by a name such as "dice.roll", or nil.
func Function(name string) *bridge.Member {
	module, name, _ := strings.Cut(name, ".")
	for _, m := range schema().Modules {
		if i := slices.IndexFunc(m.Funcs, func(f *bridge.Member) bool { return f.Name == name }); m.Name == module && i >= 0 {
			return m.Funcs[i]
		}
	}
	return nil
}

var schema = sync.OnceValue(func() *bridge.Schema {
	vars := varsClass()
	fight := fightClass(vars)
	combatant := combatantClass(fight, vars)
	roll := rollClass(combatant, fight)
	s := &bridge.Schema{
		Modules: []*bridge.Module{diceModule(), trackModule()},
		// The classes that hooks meet most come first, as they are searched in order.
		Classes: []*bridge.Class{roll, hitClass(combatant, roll, fight), combatant, fight, vars, useClass(fight), pointClass()},
		Data: append(eventData(), plain[dice.Die](),
			withSkill(func(p *rules.Power) string { return p.Skill }), withSkill(func(x *rules.Effect) string { return x.Skill })),
		Forms: slices.Concat(diceForms(), trackForms(), valueForms(), []bridge.Form{pointForm()}),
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

// formFrom lets a T be written as a Lua value of one more type, which read converts.
func formFrom[T any](from glua.LValueType, lua string, read func(*bridge.Bridge, glua.LValue) (T, error)) bridge.Form {
	return bridge.Form{Type: reflect.TypeFor[T](), Lua: lua, Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
		if v.Type() != from {
			return nil, nil
		}
		return read(b, v)
	}}
}

// maker returns the function that reads a T and gives it back in full.
func maker[T any](name, doc string) *bridge.Member {
	return &bridge.Member{Name: name, Doc: doc, Params: name, Func: func(v T) T { return v }}
}

// options describes a system's Options. Their house is the host's to read, and
// becomes the scope in which the call's characters find their gear.
func options[O, H any](house func(*O) *H, gear func(H) any) *bridge.Data {
	return &bridge.Data{
		Type: reflect.TypeFor[O](), Optional: true,
		ExtraKeys: []bridge.Key{{Name: "house", Lua: "any"}},
		Finish: func(b *bridge.Bridge, table *glua.LTable, into any) (err error) {
			h := house(into.(*O))
			var ladder rules.Ladder
			if b.House != nil {
				ladder, err = b.House(table.RawGetString("house"), h)
			} else {
				err = b.DecodeKey(table, "house", h)
			}
			b.Scope = scope{gear(*h), ladder}
			return err
		},
	}
}

// A scope is the house of the fight that a call concerns.
type scope struct {
	gear   any // a gearHouse
	ladder rules.Ladder
}

// A gearHouse is the House of a system that has gear of its own.
type gearHouse interface {
	Track(name string) (*track.Track, error)
}

// findGear looks for a name in the house that is in scope, and then in the
// host's. Gear that a fight's house and the catalog both have is the house's.
func findGear[H gearHouse, T any](b *bridge.Bridge, name string, find func(H, string) (T, error)) (T, error) {
	var host H
	if b.Gear != nil {
		b.Gear(&host)
	}
	in, _ := b.Scope.(scope)
	own, scoped := in.gear.(H)
	if !scoped {
		return find(host, name)
	}
	found, err := find(own, name)
	if err != nil {
		if other, err := find(host, name); err == nil {
			return other, nil
		}
	}
	return found, err
}

// gear lets a piece of gear be given by name.
func gear[H gearHouse, T any](lua string, find func(H, string) (T, error)) bridge.Form {
	return formFrom(glua.LTString, lua+"|string", func(b *bridge.Bridge, v glua.LValue) (T, error) {
		return findGear(b, v.String(), find)
	})
}

// character describes a system's Character, whose parts are reached through a function.
// Its table may also have a weapon, which goes before its others, and the name of a track.
func character[H gearHouse, C, W, R any](s system, parts func(*C) (map[string]R, *[]W, **track.Track), listed ...*bridge.Member) *bridge.Data {
	return &bridge.Data{
		Type: reflect.TypeFor[C](), Members: listed,
		ExtraKeys: []bridge.Key{{Name: "weapon", Lua: s.name() + ".Weapon|string"}, {Name: "track", Lua: "track.Track|track.Row[]|string"}},
		Finish: func(b *bridge.Bridge, table *glua.LTable, into any) (err error) {
			skills, weapons, t := parts(into.(*C))
			if err := checkGiven(skills, s.skills()); err != nil {
				return err
			}
			var inHand *W
			if err := b.DecodeKey(table, "weapon", &inHand); err != nil {
				return err
			}
			if inHand != nil {
				*weapons = append([]W{*inHand}, *weapons...)
			}
			if name, ok := table.RawGetString("track").(glua.LString); ok {
				*t, err = findGear(b, string(name), H.Track)
				return err
			}
			return b.DecodeKey(table, "track", t)
		},
	}
}

// What the functions that read a table or a name say of themselves.
const (
	characterDoc = "Reads a character, and returns it with its gear spelled out and its methods."
	actionDoc    = "Reads an action, and returns it with its methods."
	gearDoc      = "Returns a copy of the gear of this name, from the house rules or the catalog."
)
