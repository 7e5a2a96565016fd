package sandbox

import (
	"fmt"
	"slices"
	"sort"

	glua "github.com/yuin/gopher-lua"
)

var tableLibrary = library{
	"concat": (*VM).tableConcat,
	"insert": (*VM).tableInsert,
	"remove": (*VM).tableRemove,
	"sort":   (*VM).tableSort,
	"unpack": (*VM).unpack,
}

// movesPerStep is how many items of a list can be shifted for one step.
const movesPerStep = 8

// listArg returns the first argument, which is about to be changed, and its length.
func (vm *VM) listArg() (*table, int64) {
	t := vm.tableArg(1)
	vm.checkWritable(t)
	internalsOf(t).trim()
	return internalsOf(t), int64(length(t))
}

func (vm *VM) tableInsert() int {
	t, last := vm.listArg()
	count := vm.L.GetTop()
	if count != 2 && count != 3 {
		vm.failf("table.insert takes a table and a value, or a table, a position and a value")
	}
	end := last + 1
	position := end
	if count == 3 {
		if position = vm.wholeArg(2); position < 1 || position > end {
			vm.badArgument(2, fmt.Sprintf("position %d is outside 1 to %d", position, end))
		}
	}
	vm.Charge((end-position)/movesPerStep, slotBytes+numberBytes)
	if last == int64(len(t.array)) {
		t.array = append(t.array, glua.LNil)
	}
	copy(t.array[position:end], t.array[position-1:])
	t.array[position-1] = vm.L.Get(count)
	t.noteKeys(int(end), bit(t.array[last] != glua.LNil))
	t.trim()
	return 0
}

func (vm *VM) tableRemove() int {
	t, last := vm.listArg()
	position := vm.optionalWhole(2, last)
	if position < 1 || position > last {
		return 0
	}
	vm.Charge((last-position)/movesPerStep, 0)
	removed := t.array[position-1]
	copy(t.array[position-1:], t.array[position:last])
	t.array[last-1] = glua.LNil
	t.noteKeys(int(last), -1)
	t.trim()
	return vm.give(removed)
}

// tableSort is stable. It sorts a copy, which the comparison cannot change under it.
func (vm *VM) tableSort() int {
	t, last := vm.listArg()
	less := vm.L.Get(2)
	if less != glua.LNil && less.Type() != glua.LTFunction {
		vm.wrongType(2, "a function")
	}
	vm.Charge(0, slotBytes*last)
	items := slices.Clone(t.array[:last])
	held := vm.L.CreateTable(0, 0) // so that measureMemory sees the copy
	internalsOf(held).array = items
	vm.L.Push(held)
	sort.SliceStable(items, func(i, j int) bool {
		vm.Charge(2*callSteps+readSteps(items[i]), 0)
		if less == glua.LNil {
			if a, b := items[i].Type(), items[j].Type(); a != b {
				vm.failf("table.sort cannot compare %s with %s", article(a.String()), article(b.String()))
			} else if a == glua.LTTable && vm.L.GetMetaField(items[i], "__lt") == glua.LNil {
				vm.failf("table.sort needs a function to compare tables with")
			}
			return vm.L.LessThan(items[i], items[j])
		}
		return glua.LVAsBool(vm.apply(less, items[i], items[j]))
	})
	if copy(t.array, items) < len(items) { // the comparison has shortened the list
		t.array = items
	}
	t.trim()
	return 0
}

func (vm *VM) tableConcat() int {
	t, separator := vm.tableArg(1), vm.optionalText(2)
	first, last := vm.optionalWhole(3, 1), vm.optionalWhole(4, int64(length(t)))
	out := builder{vm: vm}
	for i := first; i <= last; i++ {
		item := t.RawGet(glua.LNumber(i))
		text, ok := plainText(item)
		if !ok {
			vm.badArgument(1, fmt.Sprintf("item %d is %s, not a string or a number", i, describe(item)))
		}
		if i > first {
			out.add(separator)
		}
		out.add(text)
	}
	return out.give()
}

func (vm *VM) unpack() int {
	t := vm.tableArg(1)
	first, last := vm.optionalWhole(2, 1), vm.optionalWhole(3, int64(length(t)))
	count := max(last-first+1, 0)
	vm.makeRoom(count)
	for i := first; i <= last; i++ {
		vm.L.Push(t.RawGet(glua.LNumber(i)))
	}
	return int(count)
}

// makeRoom charges for count results, and raises if the stack cannot hold them.
func (vm *VM) makeRoom(count int64) {
	if count >= int64(len(vm.state.reg.array)-vm.state.reg.top) {
		vm.exceed("%d values are too many to return at once", count)
	}
	vm.Charge(count, 0)
}
