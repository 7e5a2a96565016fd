package sandbox

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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

// directive matches what follows a %: flags, width, precision and verb.
var directive = regexp.MustCompile(`^([-+ #0]{0,5})([1-9]\d?)?(\.\d{0,2})?([cdiouxXeEfgGqs])`)

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

const directiveSteps = 20

func (vm *VM) stringFormat() int {
	rest, out := vm.textArg(1), builder{vm: vm}
	for n := 2; ; {
		plain, after, found := strings.Cut(rest, "%")
		out.add(plain)
		if !found {
			return out.give()
		}
		if rest, found = strings.CutPrefix(after, "%"); found {
			out.add("%")
			continue
		}
		vm.Charge(directiveSteps, 0)
		m := directive.FindStringSubmatch(rest)
		if m == nil {
			vm.failf("string.format cannot read %q; write %%%% for a percent sign, and widths up to 99", "%"+clip(rest))
		}
		if n > vm.L.GetTop() {
			vm.badArgument(n, "no value for %"+m[0])
		}
		out.add(vm.formatValue(n, m[1], m[2], m[3], m[4]))
		rest, n = rest[len(m[0]):], n+1
	}
}

func (vm *VM) formatValue(n int, flags, width, precision, verb string) string {
	spec := "%" + flags + width + precision
	var text string
	switch verb {
	case "d", "i", "u", "o", "x", "X":
		if math.Abs(vm.numberArg(n)) > maxExact {
			vm.wrongType(n, "a whole number of at most 15 digits")
		}
		return formatWhole(vm.wholeArg(n), flags, width, precision, verb)
	case "q":
		vm.Charge(0, 4*int64(len(vm.textArg(n))))
		return `"` + quoter.Replace(vm.textArg(n)) + `"`
	case "c":
		text = string([]byte{vm.byteArg(n)})
	case "s":
		text = vm.Text(vm.L.Get(n))
		if precision != "" {
			return fmt.Sprintf("%"+strings.ReplaceAll(flags, "0", "")+width+precision+"s", text)
		}
	default:
		f := vm.numberArg(n)
		if precision == "" {
			spec += ".6"
		}
		if !math.IsNaN(f) && !math.IsInf(f, 0) {
			return fmt.Sprintf(spec+verb, f)
		}
		text = numberText(f)
	}
	return pad(text, flags, width)
}

// formatWhole does as C does where Go does not: all but %d and %i have no sign, and zero has no prefix.
func formatWhole(n int64, flags, width, precision, verb string) string {
	signed := verb == "d" || verb == "i"
	if verb == "i" || verb == "u" {
		verb = "d"
	}
	if !signed {
		flags = strings.NewReplacer("+", "", " ", "").Replace(flags)
	}
	if n == 0 {
		flags = strings.ReplaceAll(flags, "#", "")
		if precision != "" && strings.Trim(precision, ".0") == "" { // a sign, and no digits
			return pad(strings.TrimSuffix(fmt.Sprintf("%"+flags+"d", 0), "0"), flags, width)
		}
	}
	if signed {
		return fmt.Sprintf("%"+flags+width+precision+verb, n)
	}
	return fmt.Sprintf("%"+flags+width+precision+verb, uint64(n))
}

func pad(text, flags, width string) string {
	columns, _ := strconv.Atoi(width) // none is 0
	padding := strings.Repeat(" ", max(columns-utf8.RuneCountInString(text), 0))
	if strings.Contains(flags, "-") {
		return text + padding
	}
	return padding + text
}
