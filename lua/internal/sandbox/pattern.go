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

// stringGmatch keeps the iterator's state in upvalues, where measureMemory and Freeze see it.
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

const (
	maxCaptures   = 32
	maxMatchDepth = 200

	noMatch         = -1
	openCapture     = -1 // as a capture's end
	positionCapture = -2
)

// A matcher matches a Lua pattern by backtracking, and is charged for every try.
type matcher struct {
	vm            *VM
	text, pattern string
	captures      []capture
	depth         int
}

type capture struct{ start, end int }

// match returns where the pattern from p on ends if it starts at text[s], or noMatch.
func (m *matcher) match(s, p int) int {
	if m.depth++; m.depth > maxMatchDepth {
		m.vm.exceed("the pattern is too complex")
	}
	defer func() { m.depth-- }()
	for s != noMatch && p < len(m.pattern) {
		m.vm.Charge(1, 0)
		switch rest := m.pattern[p:]; {
		case strings.HasPrefix(rest, "()"):
			return m.open(s, p+2, positionCapture)
		case rest[0] == '(':
			return m.open(s, p+1, openCapture)
		case rest[0] == ')':
			return m.close(s, p+1)
		case rest == "$":
			if s < len(m.text) {
				return noMatch
			}
			return s
		case strings.HasPrefix(rest, "%b"):
			s, p = m.balanced(s, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			set := m.item(p + 2)
			s, p = m.frontier(s, set), p+2+len(set)
		case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
			s, p = m.again(s, int(rest[1])-'1'), p+2
		default:
			item := m.item(p)
			p += len(item)
			if p < len(m.pattern) && strings.IndexByte("?*+-", m.pattern[p]) >= 0 {
				return m.repeat(s, item, m.pattern[p], p+1)
			}
			if !m.accepts(s, item) {
				return noMatch
			}
			s++
		}
	}
	return s
}

func (m *matcher) repeat(s int, item string, how byte, p int) int {
	if how == '-' {
		for ; ; s++ {
			if end := m.match(s, p); end != noMatch || !m.accepts(s, item) {
				return end
			}
		}
	}
	count, least := 0, 0
	if how == '+' {
		least = 1
	}
	for (how != '?' || count == 0) && m.accepts(s+count, item) {
		count++
	}
	for ; count >= least; count-- {
		if end := m.match(s+count, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) open(s, p, kind int) int {
	if len(m.captures) == maxCaptures {
		m.vm.failf("the pattern has more than %d captures", maxCaptures)
	}
	m.captures = append(m.captures, capture{s, kind})
	end := m.match(s, p)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) close(s, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != openCapture {
		i--
	}
	if i < 0 {
		m.vm.failf("the pattern has a ) with no (; write %%) for the character")
	}
	m.captures[i].end = s
	end := m.match(s, p)
	if end == noMatch {
		m.captures[i].end = openCapture
	}
	return end
}

func (m *matcher) again(s, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].end < 0 {
		m.vm.failf("the pattern has no capture %%%d", i+1)
	}
	earlier := m.text[m.captures[i].start:m.captures[i].end]
	m.vm.Charge(int64(len(earlier)/bytesPerStep), 0)
	if !strings.HasPrefix(m.text[s:], earlier) {
		return noMatch
	}
	return s + len(earlier)
}

func (m *matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		m.vm.failf("%%b in a pattern needs two characters after it")
	}
	if s == len(m.text) || m.text[s] != pair[0] {
		return noMatch
	}
	for depth := 1; s+1 < len(m.text); s++ {
		m.vm.Charge(1, 0)
		switch m.text[s+1] {
		case pair[1]:
			if depth--; depth == 0 {
				return s + 2
			}
		case pair[0]:
			depth++
		}
	}
	return noMatch
}

func (m *matcher) frontier(s int, set string) int {
	if set[0] != '[' {
		m.vm.failf("%%f in a pattern needs a [set] after it")
	}
	var before, after byte
	if s > 0 {
		before = m.text[s-1]
	}
	if s < len(m.text) {
		after = m.text[s]
	}
	if inSet(before, set) || !inSet(after, set) {
		return noMatch
	}
	return s
}

// item returns the character, class or set at p.
func (m *matcher) item(p int) string {
	rest, size := m.pattern[p:], 1
	if strings.HasPrefix(rest, "%") {
		size = 2
	} else if strings.HasPrefix(rest, "[") {
		if strings.HasPrefix(rest, "[^") {
			size++
		}
		for first := size; size < len(rest) && (size == first || rest[size] != ']'); size++ {
			if rest[size] == '%' {
				size++
			}
		}
		size++
	}
	if size > len(rest) {
		m.vm.failf("the pattern %q is unfinished; write %%%% and %%[ for those characters", clip(m.pattern))
	}
	m.vm.Charge(int64(size/4), 0)
	return rest[:size]
}

func (m *matcher) accepts(s int, item string) bool {
	m.vm.Charge(int64(1+len(item)/4), 0)
	if s >= len(m.text) {
		return false
	}
	switch item[0] {
	case '.':
		return true
	case '%':
		return inClass(m.text[s], item[1])
	case '[':
		return inSet(m.text[s], item)
	}
	return m.text[s] == item[0]
}

func inSet(c byte, set string) bool {
	set, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for found := false; set != ""; {
		switch {
		case set[0] == '%' && len(set) > 1:
			found, set = inClass(c, set[1]), set[2:]
		case len(set) > 2 && set[1] == '-':
			found, set = set[0] <= c && c <= set[2], set[3:]
		default:
			found, set = set[0] == c, set[1:]
		}
		if found {
			return !negated
		}
	}
	return negated
}

// classes are the sets that %a and its like stand for.
var classes = [256]string{
	'a': "[a-zA-Z]", 'c': "[\x00-\x1f\x7f]", 'd': "[0-9]", 'g': "[!-~]",
	'l': "[a-z]", 'p': "[!-/:-@[-`{-~]", 's': "[ \t-\r]", 'u': "[A-Z]",
	'w': "[a-zA-Z0-9]", 'x': "[a-fA-F0-9]", 'z': "[\x00]",
}

func inClass(c, class byte) bool {
	if letter := class | ' '; classes[letter] != "" {
		return inSet(c, classes[letter]) == (class >= 'a')
	}
	return c == class
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
