package rules

import (
	"encoding/binary"
	"math"
	"slices"
)

// A likeness is a state in a form that == compares, without what cannot matter.
type likeness struct {
	flat  flat
	lists string
}

func (f flat) canonical() flat {
	if !f.acting {
		f.held = flat{}.held
	}
	return f
}

func (s *state) equal(o *state) bool {
	return s.flat == o.flat && slices.Equal(s.effects, o.effects) && slices.Equal(s.vars, o.vars) &&
		slices.Equal(s.aspects, o.aspects) && slices.Equal(s.situations, o.situations) && slices.Equal(s.resources, o.resources)
}

// appendLists writes each entry after a letter that says which list it is of.
func (s *state) appendLists(b []byte) []byte {
	for i := range s.effects {
		x := &s.effects[i]
		b = appendText(append(b, 'e', byte(x.Until), bit(x.started)), x.Name, x.Skill, x.Weapon, x.Foe)
		b = appendNumber(b, x.Amount, int(x.On), x.Rounds)
	}
	for _, v := range s.vars {
		b = appendText(append(b, 'v', byte(v.value.kind)), v.name, v.value.text)
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v.value.number))
	}
	for _, a := range s.aspects {
		b = appendText(append(b, 'a', bit(a.Placed), bit(a.Free)), a.Name, a.By)
	}
	for _, p := range s.situations {
		b = appendNumber(appendText(append(b, 's'), p.Name), p.Amount)
	}
	for _, p := range s.resources {
		b = appendNumber(appendText(append(b, 'r'), p.Name), p.Amount)
	}
	return append(b, 0)
}

func appendText(b []byte, texts ...string) []byte {
	for _, text := range texts {
		b = append(appendNumber(b, len(text)), text...)
	}
	return b
}

func appendNumber(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.AppendVarint(b, int64(n))
	}
	return b
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
