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
	fields.rehashIfFull()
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
	change := bit(value != glua.LNil) - bit(t.array[index] != glua.LNil)
	t.array[index] = value
	t.noteKeys(index+1, change)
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

// trim drops the nils at the end of the array, which # would search each time,
// and gives back room that measureMemory would not see.
func (t *table) trim() {
	n := len(t.array)
	for n > 0 && t.array[n-1] == glua.LNil {
		n--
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
