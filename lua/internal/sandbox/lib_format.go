package sandbox

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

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
