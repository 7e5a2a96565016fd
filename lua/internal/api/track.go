package api

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/track"
)

func trackModule() *bridge.Module {
	return &bridge.Module{Name: "track", Funcs: members{
		{Go: "New", Func: track.New},
		{Go: "NewStress", Func: track.NewStress},
	}}
}

// A row is a row of a track as a script gives it: by name, or counted from 1.
type row struct {
	name   string
	number int
}

// on returns the row's place on t, as Go counts.
func (r row) on(t *track.Track) (int, error) {
	switch {
	case r.name != "":
		return t.Find(r.name)
	case r.number < 1 || r.number > t.Len():
		return 0, fmt.Errorf("there is no row %d; the rows are 1 to %d", r.number, t.Len())
	}
	return r.number - 1, nil
}

// byRow makes a method of Wounds take a row.
func byRow[T any](method func(*track.Wounds, int) T) func(*track.Wounds, row) (T, error) {
	return func(w *track.Wounds, r row) (result T, err error) {
		i, err := r.on(w.Track())
		if err != nil {
			return result, err
		}
		return method(w, i), nil
	}
}

func fromOne(i int, ok bool) (int, bool) { return i + 1, ok }

func trackClasses() []*bridge.Class {
	return []*bridge.Class{{
		Type: reflect.TypeFor[*track.Track](), Noun: "track", Immutable: true,
		Weigh: func(v any) int { return 256 * (1 + v.(*track.Track).Len()) },
		Members: members{
			{Go: "Unhurt", AsMethod: true},
			{Go: "WorstOnly", AsMethod: true},
			{Go: "Band", Doc: "Returns the number of the row that this much damage names, or nil.",
				Func: func(t *track.Track, damage int) (int, bool) { return fromOne(t.Band(damage)) }},
			{Go: "Find", Func: func(t *track.Track, name string) (int, error) {
				i, err := t.Find(name)
				return i + 1, err
			}},
			{Go: "Row", Params: "row", Doc: "Returns a row, by name or counted from 1.",
				Func: func(t *track.Track, r row) (track.Row, error) {
					i, err := r.on(t)
					return t.Row(i), err
				}},
		},
	}, {
		Type: reflect.TypeFor[*track.Wounds](), Noun: "set of wounds",
		Members: members{
			{Go: "Absorbed", Func: byRow((*track.Wounds).Absorbed)},
			{Go: "Marked", Func: byRow((*track.Wounds).Marked)},
			{Go: "RowPenalty", Func: byRow((*track.Wounds).RowPenalty)},
			{Go: "Worst", Func: func(w *track.Wounds) (int, bool) { return fromOne(w.Worst()) }},
			{Go: "Heal", Func: byRow((*track.Wounds).Heal), Changes: true},
			{Go: "Mark", Func: mark, Optional: 1, Changes: true,
				Doc: "Marks a wound, which may roll up. extra gives, by row name, the slots that absorb a wound as armor does."},
			{Go: "Treat", AsMethod: true, Changes: true},
			{Go: "Acted", Changes: true},
			{Go: "EndScene", Changes: true},
			{Go: "Rest", Changes: true},
		},
	}, {
		Type: reflect.TypeFor[*track.Stress](), Noun: "stress track",
		Members: members{{Go: "Mark", Changes: true}, {Go: "Clear", Changes: true}},
	}}
}

// mark is [track.Wounds.Mark], with the extra slots by row name.
func mark(w *track.Wounds, r row, slots map[string]uint8) (landing track.Landing, err error) {
	extra := make([]int, w.Track().Len())
	for _, name := range slices.Sorted(maps.Keys(slots)) {
		i, err := w.Track().Find(name)
		if err != nil {
			return landing, err
		}
		extra[i] = int(slots[name])
	}
	i, err := r.on(w.Track())
	if err != nil {
		return landing, err
	}
	landing = w.Mark(i, extra...)
	landing.Row++
	return landing, nil
}

func trackForms() []bridge.Form {
	return []bridge.Form{{
		Type: reflect.TypeFor[row](), Lua: "string|integer",
		Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
			var r row
			switch v.Type() {
			case glua.LTString:
				return row{name: v.String()}, nil
			case glua.LTNumber:
				err := b.Decode(v, &r.number)
				return r, err
			}
			return nil, bridge.Mismatch("a row's name or number", v)
		},
	},
		formFrom(glua.LTTable, "track.Track|track.Row[]", readTrack),
		{Type: reflect.TypeFor[track.Record](), Lua: "track.Record|table<string, integer>", Read: readRecord},
	}
}

func readTrack(b *bridge.Bridge, v glua.LValue) (*track.Track, error) {
	var rows []track.Row
	if err := b.Decode(v, &rows); err != nil {
		return nil, err
	}
	return track.New(rows...)
}

// readRecord reads {Hurt = 1} as {marked = {Hurt = 1}}.
func readRecord(b *bridge.Bridge, v glua.LValue) (any, error) {
	table, ok := v.(*glua.LTable)
	if !ok {
		return nil, nil
	}
	if key, first := table.Next(glua.LNil); first.Type() != glua.LTNumber || key == glua.LString("progress") {
		return nil, nil
	}
	var record track.Record
	err := b.Decode(v, &record.Marked)
	return record, err
}
