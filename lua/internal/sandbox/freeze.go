package sandbox

import (
	"fmt"
	"slices"
	"weak"

	glua "github.com/yuin/gopher-lua"
)

// Freeze makes all that the script can reach now read-only: globals, upvalues and
// tables, those of functions that only the host holds included. Tables made later
// are free. Pass as held any table that only the host holds and will hand back.
func (vm *VM) Freeze(held ...glua.LValue) {
	if errLayout != nil {
		return
	}
	roots := append(slices.Clone(held), vm.L.GetMetatable(glua.LString("")))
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

// remember notes a closure for Freeze, which could not find one that only the host holds.
func (vm *VM) remember(fn *glua.LFunction) {
	if vm.frozenTables != nil || len(fn.Upvalues) == 0 {
		return
	}
	vm.Charge(rememberSteps, 0)
	if len(vm.closures) == cap(vm.closures) {
		vm.closures = slices.DeleteFunc(vm.closures, func(p weak.Pointer[glua.LFunction]) bool { return p.Value() == nil })
		vm.closures = slices.Grow(vm.closures, len(vm.closures))
	}
	vm.closures = append(vm.closures, weak.Make(fn))
}

const rememberSteps = 40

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
