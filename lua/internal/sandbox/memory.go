package sandbox

import (
	"fmt"
	"slices"
	"weak"

	glua "github.com/yuin/gopher-lua"
)

// What values are taken to cost, in bytes: the same on every platform, and close
// to what they cost on a 64-bit one.
const (
	slotBytes     = 24
	numberBytes   = 16
	stringBytes   = 24
	tableBytes    = 96
	hashBytes     = 560 // for having any key outside the array
	keyBytes      = 160
	closureBytes  = 96
	upvalueBytes  = 64
	userdataBytes = 1024
)

// ownBytes is the size of a table or closure without the values in it.
func ownBytes(v glua.LValue) int64 {
	switch v := v.(type) {
	case *glua.LFunction:
		return closureBytes + upvalueBytes*int64(len(v.Upvalues))
	case *glua.LTable:
		t := internalsOf(v)
		size := tableBytes + slotBytes*int64(len(t.array))
		if len(t.keys) > 0 {
			size += hashBytes + keyBytes*int64(len(t.keys))
		}
		return size
	}
	return 0
}

// walk calls visit for each value that the script or roots can reach: once for a
// table, function or userdata, and once for each mention of anything else.
// It does not enter frozen tables.
func (vm *VM) walk(roots []glua.LValue, visit func(glua.LValue)) {
	seen := map[glua.LValue]bool{}
	var pending []glua.LValue
	reach := func(values ...glua.LValue) {
		for _, v := range values {
			switch v.(type) {
			case nil:
			case *glua.LTable, *glua.LFunction, *glua.LUserData:
				if !seen[v] {
					seen[v] = true
					pending = append(pending, v)
				}
			default:
				visit(v)
			}
		}
	}
	reach(vm.L.G.Global, vm.L.G.Registry)
	reach(roots...)
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch v := v.(type) {
		case *glua.LTable:
			if vm.frozenTables[v] {
				continue
			}
			reach(v.Metatable)
			reach(internalsOf(v).array...)
			for _, key := range internalsOf(v).keys {
				reach(key, v.RawGetH(key))
			}
		case *glua.LFunction:
			for _, up := range v.Upvalues {
				if up != nil {
					reach(up.Value())
				}
			}
		case *glua.LUserData:
			reach(v.Metatable)
		}
		visit(v)
	}
}

// measureMemory returns the bytes that the script holds, and the steps it took to count them.
func (vm *VM) measureMemory() (bytes, steps int64) {
	counted := map[*byte]bool{}
	vm.walk(vm.state.reg.array[:vm.state.reg.top], func(v glua.LValue) {
		steps++
		switch v := v.(type) {
		case glua.LNumber:
			bytes += numberBytes
		case glua.LString:
			bytes += stringBytes
			if len(v) >= longString {
				if counted[textID(v)] {
					return
				}
				counted[textID(v)] = true
			}
			bytes += int64(len(v))
		case *glua.LUserData:
			if vm.Weigh != nil {
				bytes += vm.Weigh(v)
			} else {
				bytes += userdataBytes
			}
		default:
			bytes += ownBytes(v)
		}
	})
	return bytes, steps
}

// Held returns the tables that the script can reach other than through the
// arguments of the Go function that is running, and charges for finding them.
// It leaves out frozen ones.
func (vm *VM) Held() map[*glua.LTable]bool {
	held, steps := map[*glua.LTable]bool{}, int64(0)
	vm.walk(vm.state.reg.array[:vm.state.currentFrame.Base], func(v glua.LValue) {
		if steps++; v.Type() == glua.LTTable {
			held[v.(*glua.LTable)] = true
		}
	})
	vm.Charge(steps, 0)
	return held
}

// PlainlyHeld reports whether t is frozen, or a local of the Lua function that
// called the running Go one. It is far quicker than [VM.Held].
func (vm *VM) PlainlyHeld(t *glua.LTable) bool {
	caller := vm.luaFrame(1)
	return vm.frozenTables[t] ||
		caller != nil && slices.Contains(vm.state.reg.array[caller.LocalBase:vm.state.currentFrame.Base], glua.LValue(t))
}

// Freeze makes all that the script can reach now read-only: globals, upvalues and
// tables, those of functions that only the host holds included. Tables made later
// can be changed.
func (vm *VM) Freeze() {
	if errLayout != nil {
		return
	}
	roots := []glua.LValue{vm.L.GetMetatable(glua.LString(""))}
	for _, closure := range vm.closures {
		if fn := closure.Value(); fn != nil {
			roots = append(roots, fn)
		}
	}
	vm.closures = nil
	if vm.frozenTables == nil {
		vm.frozenTables, vm.frozenUpvalues = map[*glua.LTable]bool{}, map[*glua.Upvalue]bool{}
	}
	vm.walk(roots, func(v glua.LValue) {
		switch v := v.(type) {
		case *glua.LTable:
			vm.frozenTables[v] = true
		case *glua.LFunction:
			for _, up := range v.Upvalues {
				vm.frozenUpvalues[up] = true
			}
		}
	})
}

// noteClosure records a closure for Freeze, which could not find one that only the host holds.
func (vm *VM) noteClosure(fn *glua.LFunction) {
	if vm.frozenTables != nil || len(fn.Upvalues) == 0 {
		return
	}
	vm.Charge(noteClosureSteps, 0)
	if len(vm.closures) == cap(vm.closures) {
		vm.closures = slices.DeleteFunc(vm.closures, func(p weak.Pointer[glua.LFunction]) bool { return p.Value() == nil })
		vm.closures = slices.Grow(vm.closures, len(vm.closures))
	}
	vm.closures = append(vm.closures, weak.Make(fn))
}

const noteClosureSteps = 40

// frozenMessage says why a rule cannot change what.
func frozenMessage(what string) string {
	return fmt.Sprintf("cannot change %s once the rules have loaded; keep what a rule remembers in vars, on a combatant or on the fight", what)
}

func (vm *VM) refuseChange(what string) { vm.fail(ErrFrozen, frozenMessage(what)) }

// checkWritable raises if t is frozen.
func (vm *VM) checkWritable(t *glua.LTable) {
	if vm.frozenTables[t] {
		at := vm.site()
		what, name := "this table", at.left
		if at.call {
			name = at.right
		}
		if name != "" {
			what = "the table " + name
		}
		vm.refuseChange(what)
	}
}
