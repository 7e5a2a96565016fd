package sandbox

import (
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every whole key in a table's array, and takes the last as the length.
// In Lua, a key stored beyond the end of a list, as in t = {}; t[20] = "crit", is no part
// of it. So a table with such a gap notes where its list ends, in k2i under listEnd.
var listEnd glua.LValue = &glua.LUserData{}

// length is # without metamethods.
func length(t *glua.LTable) int {
	if n, gapped := inside(t).k2i[listEnd]; gapped {
		return n
	}
	return t.Len()
}

// noteGap keeps the list as long as it is, before a store beyond its end.
func (vm *VM) noteGap(t *table) {
	if len(t.keys) == 0 {
		vm.Charge(0, hashBytes+keyBytes)
		t.keys, t.k2i = []glua.LValue{glua.LNil}, map[glua.LValue]int{} // as if removed; the census then counts the map
	}
	if _, gapped := t.k2i[listEnd]; !gapped {
		t.k2i[listEnd] = len(t.array)
	}
}

// bridgeGaps ends the list at a position that has just been filled, if that is a power
// of two and most of those before it are filled too. Lua then makes them one array.
func (vm *VM) bridgeGaps(t *table, position int) {
	if position&(position-1) != 0 {
		return
	}
	if end, gapped := t.k2i[listEnd]; !gapped || position <= end {
		return
	}
	vm.Charge(int64(position/movesPerStep), 0)
	filled := 0
	for _, v := range t.array[:position] {
		filled += bit(v != glua.LNil)
	}
	if filled > position/2 {
		t.k2i[listEnd] = position
	}
}

// settle follows a change to the array. It moves the end of the list, drops the nils at the
// end of the array, which # would search each time, and gives back room that the census would not see.
func (t *table) settle() {
	n := t.lastItem(len(t.array))
	if end, gapped := t.k2i[listEnd]; gapped {
		for end < n && t.array[end] != glua.LNil {
			end++
		}
		if t.k2i[listEnd] = t.lastItem(min(end, n)); end >= n {
			delete(t.k2i, listEnd)
		}
	}
	if n == len(t.array) {
		return
	}
	t.array = t.array[:n]
	if cap(t.array) > 4*n+8 {
		t.array = slices.Clone(t.array)
		if n == 0 {
			t.array = nil
		}
	}
}

// lastItem returns the highest position up to n that is not nil, or 0.
func (t *table) lastItem(n int) int {
	for n > 0 && t.array[n-1] == glua.LNil {
		n--
	}
	return n
}

// measure is the # operator.
func (vm *VM) measure() int {
	v := vm.L.Get(1)
	if text, ok := v.(glua.LString); ok {
		return vm.give(glua.LNumber(len(text)))
	}
	if handler := vm.L.GetMetaField(v, "__len"); handler != glua.LNil {
		return vm.give(vm.apply(handler, v))
	}
	t, ok := v.(*glua.LTable)
	if !ok {
		vm.fail(nil, vm.site().unfit("take the length of", "a table or a string"))
	}
	return vm.give(glua.LNumber(length(t)))
}
