package api

import (
	"errors"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

const usePlace = "move a combatant with :place{x, y}, :move_toward or :move_away_from"

// pointClass makes a point an object and no table, so that == compares two and a change to one is refused.
func pointClass() *bridge.Class {
	return &bridge.Class{
		Type: reflect.TypeFor[rules.Point](), Noun: "point", Immutable: true, Loop: "read .x and .y",
		Members: members{
			{Name: "x", Doc: "Its first coordinate, in feet.", Advice: usePlace, Func: func(p rules.Point) int { return p.X }},
			{Name: "y", Doc: "Its second coordinate, in feet.", Advice: usePlace, Func: func(p rules.Point) int { return p.Y }},
		},
		Omit: map[string]string{"Check": "a point is checked as it is read"},
	}
}

func pointForm() bridge.Form {
	return bridge.Form{Type: reflect.TypeFor[rules.Point](), Lua: "rules.Point|[integer, integer]|{x: integer, y: integer}|integer", Read: readPoint}
}

const pointForms = "{30, 40}, {x = 30, y = 40} or one number"

var errPointKeys = errors.New("a point has two coordinates and nothing else; write " + pointForms)

func readPoint(b *bridge.Bridge, v glua.LValue) (any, error) {
	x, y := v, bridge.Int(0)
	if table, ok := b.Unprotected(v); ok {
		if x, y = table.RawGetInt(1), table.RawGetInt(2); x == glua.LNil {
			x, y = table.RawGetString("x"), table.RawGetString("y")
		}
		keys := 0
		for key, _ := table.Next(glua.LNil); key != glua.LNil && keys <= 2; key, _ = table.Next(key) {
			keys++
		}
		if x == glua.LNil || y == glua.LNil || keys != 2 {
			return nil, errPointKeys
		}
	} else if v.Type() == glua.LTUserData {
		return nil, nil
	} else if v.Type() != glua.LTNumber {
		return nil, bridge.Mismatch("a point, such as "+pointForms, v)
	}
	var p rules.Point
	if err := b.Decode(x, &p.X); err != nil {
		return nil, err
	}
	if err := b.Decode(y, &p.Y); err != nil {
		return nil, err
	}
	return p, p.Check()
}
