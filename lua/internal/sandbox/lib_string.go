package sandbox

import (
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

var stringLibrary = library{
	"byte":    (*VM).stringByte,
	"char":    (*VM).stringChar,
	"find":    func(vm *VM) int { return vm.stringFind(true) },
	"format":  (*VM).stringFormat,
	"gmatch":  (*VM).stringGmatch,
	"gsub":    (*VM).stringGsub,
	"match":   func(vm *VM) int { return vm.stringFind(false) },
	"len":     func(vm *VM) int { return vm.give(glua.LNumber(len(vm.textArg(1)))) },
	"lower":   rewriteBytes(func(text []byte) { shiftCase(text, 'A', 'a') }),
	"upper":   rewriteBytes(func(text []byte) { shiftCase(text, 'a', 'A') }),
	"reverse": rewriteBytes(slices.Reverse[[]byte]),
	"rep":     (*VM).stringRep,
	"sub": func(vm *VM) int {
		return vm.giveText(substring(vm.textArg(1), vm.wholeArg(2), vm.optionalWhole(3, -1)))
	},
}

// offset turns a position, which counts from the end if negative, into the bytes before it.
func offset(text string, position int64) int64 {
	if position < 0 {
		position += int64(len(text)) + 1
	}
	return position - 1
}

func substring(text string, first, last int64) string {
	start, end := max(offset(text, first), 0), min(offset(text, last)+1, int64(len(text)))
	if start >= end {
		return ""
	}
	return text[start:end]
}

func rewriteBytes(change func([]byte)) func(*VM) int {
	return func(vm *VM) int {
		out := builder{vm: vm}
		out.add(vm.textArg(1))
		change(out.text)
		return out.give()
	}
}

func shiftCase(text []byte, from, to byte) {
	for i, c := range text {
		if c-from < 26 {
			text[i] = c - from + to
		}
	}
}

func (vm *VM) stringByte() int {
	first := vm.optionalWhole(2, 1)
	part := substring(vm.textArg(1), first, vm.optionalWhole(3, first))
	vm.makeRoom(int64(len(part)))
	for i := range len(part) {
		vm.L.Push(glua.LNumber(part[i]))
	}
	return len(part)
}

func (vm *VM) stringChar() int {
	text := make([]byte, vm.L.GetTop())
	vm.Charge(int64(len(text)), 0)
	for i := range text {
		text[i] = vm.byteArg(i + 1)
	}
	return vm.giveText(string(text))
}

func (vm *VM) byteArg(n int) byte {
	code := vm.wholeArg(n)
	if code < 0 || code > 255 {
		vm.wrongType(n, "a number from 0 to 255")
	}
	return byte(code)
}

func (vm *VM) stringRep() int {
	text, count, separator := vm.textArg(1), vm.wholeArg(2), vm.optionalText(3)
	unit := int64(len(text) + len(separator))
	if count <= 0 || unit == 0 {
		return vm.giveText("")
	}
	vm.chargeText(min(count, vm.limits.Memory/unit+1) * unit)
	all := strings.Repeat(text+separator, int(count))
	return vm.give(glua.LString(all[:len(all)-len(separator)]))
}
