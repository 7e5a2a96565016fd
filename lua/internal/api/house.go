package api

import (
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/track"
)

// options describes a system's Options. Their house is the host's to read, and
// becomes the scope in which the call's characters find their gear.
func options[O, H any](house func(*O) *H, scope func(H) any) *bridge.Data {
	return &bridge.Data{
		Type: reflect.TypeFor[O](), Optional: true,
		ExtraKeys: []bridge.Key{{Name: "house", Lua: "any"}},
		Finish: func(b *bridge.Bridge, table *glua.LTable, into any) (err error) {
			h := house(into.(*O))
			if b.House != nil {
				err = b.House(table.RawGetString("house"), h)
			} else {
				err = b.DecodeKey(table, "house", h)
			}
			b.Scope = scope(*h)
			return err
		},
	}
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
	own, scoped := b.Scope.(H)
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
	return bridge.Form{
		Type: reflect.TypeFor[T](), Lua: lua + "|string",
		Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
			if v.Type() != glua.LTString {
				return nil, nil
			}
			return findGear(b, v.String(), find)
		},
	}
}

// characterKeys are the keys that equip reads.
func characterKeys(system string) []bridge.Key {
	return []bridge.Key{
		{Name: "weapon", Lua: system + ".Weapon|string"},
		{Name: "track", Lua: "track.Track|track.Row[]|string"},
	}
}

// equip reads a character's weapon, which goes before its others, and its
// track, which may be named.
func equip[H gearHouse, W any](b *bridge.Bridge, table *glua.LTable, weapons *[]W, t **track.Track) (err error) {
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
}

// action lets an action be given as its verb alone.
func action[A, V any](system string, on func(V, string) A) bridge.Form {
	return bridge.Form{
		Type: reflect.TypeFor[A](), Lua: system + ".Action|" + system + ".Verb",
		Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
			if v.Type() != glua.LTString {
				return nil, nil
			}
			var verb V
			err := b.Decode(v, &verb)
			return on(verb, ""), err
		},
	}
}

// What the functions that read a table or a name say of themselves.
const (
	characterDoc = "Reads a character, and returns it with its gear spelled out and its methods."
	actionDoc    = "Reads an action, and returns it with its methods."
	gearDoc      = "Returns a copy of the gear of this name, from the house rules or the catalog."
)
