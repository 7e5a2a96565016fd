package sandbox

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// search returns the first match of m that starts at from or later; end is noMatch if there is none.
func (m *matcher) search(from int) (start, end int) {
	p := 0
	if strings.HasPrefix(m.pattern, "^") {
		p = 1
	}
	for start = from; start <= len(m.text); start++ {
		m.captures = m.captures[:0]
		if end = m.match(start, p); end != noMatch || p == 1 {
			return start, end
		}
	}
	return start, noMatch
}

// captured returns capture i, which is the whole match if the pattern has none.
func (m *matcher) captured(i, start, end int) glua.LValue {
	switch {
	case i < len(m.captures):
		start, end = m.captures[i].start, m.captures[i].end
	case i > 0:
		m.vm.failf("the pattern has no capture %%%d", i+1)
	}
	switch end {
	case openCapture:
		m.vm.failf("the pattern has a ( with no ); write %%( for the character")
	case positionCapture:
		return glua.LNumber(start + 1)
	}
	m.vm.chargeText(int64(end - start))
	return glua.LString(strings.Clone(m.text[start:end]))
}

// give pushes the captures, and no fewer than least.
func (m *matcher) give(least, start, end int) int {
	count := max(len(m.captures), least)
	for i := range count {
		m.vm.L.Push(m.captured(i, start, end))
	}
	return count
}

func (vm *VM) matcherArgs() *matcher {
	return &matcher{vm: vm, text: vm.textArg(1), pattern: vm.textArg(2)}
}

func (vm *VM) stringFind(positions bool) int {
	m := vm.matcherArgs()
	from := int(min(max(offset(m.text, vm.optionalWhole(3, 1)), 0), int64(len(m.text))))
	if positions && glua.LVAsBool(vm.L.Get(4)) {
		i := strings.Index(m.text[from:], m.pattern)
		if i < 0 {
			vm.Charge(int64((len(m.text)-from)/8), 0)
			return vm.give(glua.LNil)
		}
		vm.Charge(int64((i+len(m.pattern))/8), 0)
		return vm.give(glua.LNumber(from+i+1), glua.LNumber(from+i+len(m.pattern)))
	}
	start, end := m.search(from)
	switch {
	case end == noMatch:
		return vm.give(glua.LNil)
	case positions:
		return vm.give(glua.LNumber(start+1), glua.LNumber(end)) + m.give(0, start, end)
	}
	return m.give(1, start, end)
}

// stringGmatch keeps the iterator's state in upvalues, where the census and Freeze see it.
func (vm *VM) stringGmatch() int {
	m := vm.matcherArgs()
	if strings.HasPrefix(m.pattern, "^") {
		m.pattern = "%" + m.pattern
	}
	iterator := vm.L.NewClosure(nextMatch.GFunction, glua.LString(m.text), glua.LString(m.pattern), glua.LNumber(0))
	vm.Charge(0, ownBytes(iterator)+int64(len(m.pattern)))
	return vm.give(iterator)
}

var nextMatch = native(func(vm *VM) int {
	kept := vm.state.currentFrame.Fn.Upvalues
	if vm.frozenUpvalues[kept[2]] {
		vm.refuseChange("the place of a gmatch")
	}
	m := &matcher{vm: vm, text: kept[0].Value().String(), pattern: kept[1].Value().String()}
	start, end := m.search(int(kept[2].Value().(glua.LNumber)))
	if end == noMatch {
		return 0
	}
	kept[2].SetValue(glua.LNumber(max(end, start+1)))
	return m.give(1, start, end)
})

func (vm *VM) stringGsub() int {
	m, out := vm.matcherArgs(), builder{vm: vm}
	most := vm.optionalWhole(4, maxExact)
	if strings.HasPrefix(m.pattern, "^") {
		most = min(most, 1)
	}
	var count int64
	copied := 0
	for from := 0; count < most; count++ {
		start, end := m.search(from)
		if end == noMatch {
			break
		}
		out.add(m.text[copied:start])
		m.replace(&out, start, end)
		copied, from = end, max(end, start+1)
	}
	out.add(m.text[copied:])
	return out.give() + vm.give(glua.LNumber(count))
}

func (m *matcher) replace(out *builder, start, end int) {
	vm := m.vm
	var value glua.LValue
	switch with := vm.L.Get(3).(type) {
	case *glua.LTable:
		value = vm.L.GetTable(with, m.captured(0, start, end))
	case *glua.LFunction:
		vm.L.Push(with)
		vm.L.Call(m.give(1, start, end), 1)
		value = vm.state.reg.pop()
	default:
		m.expand(out, vm.textArg(3), start, end)
		return
	}
	text, ok := plainText(value)
	if glua.LVIsFalse(value) {
		text = m.text[start:end]
	} else if !ok {
		vm.failf("gsub cannot replace text with %s", describe(value))
	}
	out.add(text)
}

func (m *matcher) expand(out *builder, template string, start, end int) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		out.add(plain)
		switch {
		case rest == "":
			return
		case rest[0] == '0':
			out.add(m.text[start:end])
		case isDigit(rest[0]):
			out.add(m.vm.Text(m.captured(int(rest[0]-'1'), start, end)))
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}
