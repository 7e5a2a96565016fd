package sandbox

import (
	"math/bits"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every whole key in a table's array, and takes the last as the length.
// In Lua, a key stored beyond the end of a list, as in t = {}; t[20] = "crit", may be no part
// of it: that depends on how the keys are split between an array part and a hash part.
// So a table that has had such a store notes how Lua 5.1 would split them, in k2i under these.
var (
	arrayPart glua.LValue = &glua.LUserData{} // its size
	hashRoom  glua.LValue = &glua.LUserData{} // the hash part's size, less the positions in it
)

// noteGap comes before a store beyond the end of the array.
func (vm *VM) noteGap(t *table) {
	if len(t.keys) == 0 {
		vm.Charge(0, hashBytes+keyBytes)
		t.keys, t.k2i = []glua.LValue{glua.LNil}, map[glua.LValue]int{} // as if removed; measureMemory then counts the map
	}
	if _, gapped := t.k2i[arrayPart]; !gapped {
		t.k2i[arrayPart], t.k2i[hashRoom] = len(t.array), hashSize(t.otherKeys())
	}
}

// noteKeys follows the filling (1) or emptying (-1) of a position.
func (t *table) noteKeys(position, change int) {
	if size, gapped := t.k2i[arrayPart]; gapped && position > size {
		t.k2i[hashRoom] -= change
		t.rehashIfFull()
	}
}

// rehashIfFull grows the array part to the greatest power of two that is more than half filled,
// and fits the hash part to the rest. One of them grows each time, so it is seldom done.
func (t *table) rehashIfFull() {
	if room, gapped := t.k2i[hashRoom]; !gapped || room >= t.otherKeys() {
		return
	}
	size, filled, beyond := t.k2i[arrayPart], 0, 0
	for i, v := range t.array {
		if v == glua.LNil {
			continue
		}
		if filled++; filled > hashSize(i+1)/2 {
			size = max(size, hashSize(i+1))
		}
		if beyond++; i < size {
			beyond = 0
		}
	}
	t.k2i[arrayPart], t.k2i[hashRoom] = size, hashSize(beyond+t.otherKeys())-beyond
}

// otherKeys counts the keys that are not positions.
func (t *table) otherKeys() int { return len(t.dict) + len(t.strdict) }

// hashSize rounds n up to a power of two, and leaves 0 as it is.
func hashSize(n int) int {
	if n == 0 {
		return 0
	}
	return 1 << bits.Len(uint(n-1))
}

// length is # without metamethods. Where there may be gaps, it looks for one in the order that Lua 5.1 does.
func length(of *glua.LTable) int {
	t := internalsOf(of)
	size, gapped := t.k2i[arrayPart]
	if !gapped {
		return of.Len()
	}
	has := func(position int) bool { return position <= len(t.array) && t.array[position-1] != glua.LNil }
	full, empty := 0, size
	if size == 0 || has(size) {
		for full, empty = size, size+1; has(empty); {
			full, empty = empty, 2*empty
		}
	}
	for empty-full > 1 {
		if middle := (full + empty) / 2; has(middle) {
			full = middle
		} else {
			empty = middle
		}
	}
	return full
}

// OnlyMeasured reports whether what the running __index function returns goes straight
// to #, as in #c.foes. The function may then return a [VM.Length] in place of a list.
func (vm *VM) OnlyMeasured() bool {
	f := vm.state.currentFrame.Parent
	if f == nil || f.Fn.IsG {
		return false
	}
	read, next := f.Fn.Proto.Code[f.Pc-1], f.Fn.Proto.Code[f.Pc]
	return opcode(read) == glua.OP_GETTABLE && opcode(next) == glua.OP_CALL && target(read) == target(next)+1 &&
		slices.ContainsFunc(guardLength[:], func(g guard) bool { return vm.state.reg.array[f.LocalBase+target(next)] == g })
}

func opcode(instruction uint32) int { return int(instruction >> 26) }

// target returns the register that an instruction writes to or calls.
func target(instruction uint32) int { return int(instruction >> 18 & 0xff) }

// Length stands in for a list of n items, where [VM.OnlyMeasured] allows it.
func (vm *VM) Length(n glua.LValue) glua.LValue {
	vm.length.Value = n
	return &vm.length
}

// lengthOperator is the # operator.
func (vm *VM) lengthOperator() int {
	v := vm.L.Get(1)
	if v == &vm.length {
		return vm.give(vm.length.Value.(glua.LValue))
	}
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
