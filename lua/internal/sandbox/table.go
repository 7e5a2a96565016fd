package sandbox

import (
	"math"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// store is object[key] = value.
func (vm *VM) store(object, key, value glua.LValue) {
	for range glua.MaxTableGetLoop {
		t, isTable := object.(*glua.LTable)
		handler := glua.LNil
		if !isTable || t.Metatable != glua.LNil && t.RawGet(key) == glua.LNil {
			handler = vm.L.GetMetaField(object, "__newindex")
		}
		switch {
		case handler.Type() == glua.LTFunction:
			vm.apply(handler, object, key, value)
			return
		case handler != glua.LNil:
			vm.Charge(callSteps, 0)
			object = handler
		case isTable:
			vm.rawStore(t, key, value)
			return
		default:
			at := vm.site()
			vm.failf("cannot set a field of %s", at.operand(at.left, object.Type().String()))
		}
	}
	vm.failf("the chain of __newindex tables never ends")
}

// rawStore is the one way in which a script changes a table.
func (vm *VM) rawStore(t *glua.LTable, key, value glua.LValue) {
	if name, ok := key.(glua.LString); ok && t == vm.L.G.Global {
		if vm.frozenTables[t] {
			vm.refuseChange("the global " + clip(string(name)))
		}
		if value == glua.LNil && vm.assigns(string(name)) {
			vm.declared[string(name)] = true
		}
	}
	vm.checkWritable(t)
	if t.Metatable != glua.LNil && vm.Protect != nil {
		if err := vm.Protect(t); err != nil {
			vm.Raise(err)
		}
	}
	fields := internalsOf(t)
	if index, ok := arrayIndex(key); ok {
		vm.storeItem(fields, index, value)
		return
	}
	vm.checkKey(key)
	if t.RawGetH(key) == glua.LNil {
		if value == glua.LNil {
			return
		}
		if len(fields.keys) == 0 {
			vm.Charge(0, hashBytes)
		}
		vm.Charge(0, keyBytes)
		if _, ok := key.(glua.LString); ok && fields.strdict == nil {
			fields.strdict = map[string]glua.LValue{} // gopher-lua would make room for 32
		}
	}
	t.RawSetH(key, value)
}

func (vm *VM) assigns(global string) bool {
	return slices.ContainsFunc(vm.programs, func(p *Program) bool { return p.defines[global] })
}

func (vm *VM) checkKey(key glua.LValue) {
	if n, ok := key.(glua.LNumber); key == glua.LNil || ok && math.IsNaN(float64(n)) {
		vm.failf("a table's key cannot be %s", describe(key))
	}
	vm.Charge(readSteps(key), 0)
}

// arrayIndex returns the place of key in a table's array, if gopher-lua keeps it there.
func arrayIndex(key glua.LValue) (int, bool) {
	n, ok := key.(glua.LNumber)
	if !ok || !(n >= 1 && n < glua.LNumber(glua.MaxArrayIndex)) || n != glua.LNumber(int(n)) {
		return 0, false
	}
	return int(n) - 1, true
}

func (vm *VM) storeItem(t *table, index int, value glua.LValue) {
	if index >= len(t.array) {
		if value == glua.LNil {
			return
		}
		vm.chargeGap(index, index+1-len(t.array))
		if index > len(t.array) {
			vm.noteGap(t)
		}
		t.array = slices.Grow(t.array, index+1-len(t.array))
		for len(t.array) <= index {
			t.array = append(t.array, glua.LNil)
		}
	}
	if t.array[index] = value; value != glua.LNil {
		vm.extendOverGaps(t, index+1)
	}
	t.trim()
}

// chargeGap charges for the slots that an array needs to reach index.
func (vm *VM) chargeGap(index, slots int) {
	bytes := int64(slots) * slotBytes
	if bytes > vm.limits.Memory {
		vm.exceed("a table with the key %d needs more than the limit of %s of memory, for it has a slot for each lower number; use a string as the key",
			index+1, byteSize(vm.limits.Memory))
	}
	vm.Charge(0, bytes+numberBytes)
}

// gopher-lua keeps every whole key in a table's array, and takes the last as the length.
// In Lua, a key stored beyond the end of a list, as in t = {}; t[20] = "crit", is no part
// of it. So a table with such a gap notes where its list ends, in k2i under listEnd.
var listEnd glua.LValue = &glua.LUserData{}

// length is # without metamethods.
func length(t *glua.LTable) int {
	if n, gapped := internalsOf(t).k2i[listEnd]; gapped {
		return n
	}
	return t.Len()
}

// noteGap keeps the list as long as it is, before a store beyond its end.
func (vm *VM) noteGap(t *table) {
	if len(t.keys) == 0 {
		vm.Charge(0, hashBytes+keyBytes)
		t.keys, t.k2i = []glua.LValue{glua.LNil}, map[glua.LValue]int{} // as if removed; measureMemory then counts the map
	}
	if _, gapped := t.k2i[listEnd]; !gapped {
		t.k2i[listEnd] = len(t.array)
	}
}

// extendOverGaps ends the list at a position that has just been filled, if that is a power
// of two and most of those before it are filled too. Lua then makes them one array.
func (vm *VM) extendOverGaps(t *table, position int) {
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

// trim must follow each change to the array. It moves the end of the list, drops the nils at the
// end of the array, which # would search each time, and gives back room that measureMemory would not see.
func (t *table) trim() {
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

// lengthOperator is the # operator.
func (vm *VM) lengthOperator() int {
	v := vm.L.Get(1)
	if text, ok := v.(glua.LString); ok {
		return vm.give(glua.LNumber(len(text)))
	}
	if handler := vm.L.GetMetaField(v, "__len"); handler != glua.LNil {
		vm.Refund(callSteps) // an operator's metamethod costs nothing to enter
		return vm.give(vm.apply(handler, v))
	}
	t, ok := v.(*glua.LTable)
	if !ok {
		vm.fail(nil, vm.site().wrongOperand("take the length of", "a table or a string"))
	}
	return vm.give(glua.LNumber(length(t)))
}
