package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/frayrpg/fray/internal/names"
)

var (
	// ErrLimit is the cause of an error that [Limits] brought about.
	ErrLimit = errors.New("script limit exceeded")
	// ErrFrozen is the cause of a write to what [VM.Freeze] made read-only.
	ErrFrozen = errors.New("script state is frozen")
)

// An Error is a fault in a script, at a line of it.
type Error struct {
	File    string
	Line    int // 0 if the fault has no line
	Message string
	Err     error // a Go function's error, the context's, ErrLimit, ErrFrozen or nil
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
	case e.File != "":
		return e.File + ": " + e.Message
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Err }

// Raise ends the script from within a Go function, with an [*Error] at the calling
// line that wraps err. An err that already has a place in the calling file, such
// as a callback's, is raised as it is. It does not return.
func (vm *VM) Raise(err error) {
	if placed, ok := errors.AsType[*Error](err); ok && placed.Error() == err.Error() {
		if file, _ := vm.Caller(); file == placed.File {
			panic(placed)
		}
	}
	vm.fail(err, err.Error())
}

func (vm *VM) fail(cause error, message string) {
	file, line := vm.Caller()
	panic(&Error{file, line, message, cause})
}

func (vm *VM) failf(format string, args ...any) { vm.fail(nil, fmt.Sprintf(format, args...)) }

func (vm *VM) exceed(format string, args ...any) { vm.fail(ErrLimit, fmt.Sprintf(format, args...)) }

// A site is what the source said at an instruction that may fail.
type site struct {
	line        int
	left, right string   // the operands, if they have names
	operands    []string // of a chain of ..
	loop        bool     // whether it is a for ... in
	receiver    string   // of a method call
	call        bool     // whether it is a call: left is the function, right its first argument
	standIn     int      // for a global: the upvalue, counted from 1, that serves if it is missing
	scope       *local
	program     *Program
}

// site returns the site of the running instruction, or a blank one.
func (vm *VM) site() site {
	if f := vm.luaFrame(1); f != nil {
		for _, p := range vm.programs {
			if sites, ok := p.sites[f.Fn.Proto]; ok && f.Pc > 0 && sites[f.Pc-1] != nil {
				return *sites[f.Pc-1]
			}
		}
	}
	return site{}
}

// gopher-lua's messages that we put in other words.
var (
	arithmeticFault = regexp.MustCompile(`^cannot perform \w+ operation between (\w+) and (\w+)$`)
	comparisonFault = regexp.MustCompile(`^attempt to compare (\w+) with (\w+)$`)
	indexFault      = regexp.MustCompile(`(?s)^attempt to index a non-table object\((\w+)\) with key '(.*)'$`)
	address         = regexp.MustCompile(`\b(table|function|userdata): 0x[0-9a-f]+`)
)

// explain turns what a call panicked with into an Error, while its stack still stands.
func (vm *VM) explain(cause any) *Error {
	file, line := vm.Caller()
	e := &Error{File: file, Line: line}
	switch cause := cause.(type) {
	case *Error:
		return cause
	case *glua.ApiError:
		message := cause.Object.String()
		if _, rest, ok := strings.Cut(message, fmt.Sprintf("%s:%d: ", file, line)); ok {
			message = rest
		} else if _, rest, ok := strings.Cut(message, fmt.Sprintf("%s:", file)); ok && file != "" {
			message = strings.TrimLeft(rest, "0123456789: ")
		}
		e.Message, e.Err = vm.reword(address.ReplaceAllString(strings.TrimSpace(message), "$1"))
	default:
		e.Err, _ = cause.(error)
		e.Message = fmt.Sprintf("internal error: %v", cause)
		if vm.state.reg.top >= len(vm.state.reg.array)-1 {
			e.Message, e.Err = vm.reword("registry overflow")
		}
	}
	return e
}

func (vm *VM) reword(message string) (string, error) {
	at := vm.site()
	switch message {
	case "stack overflow", "lua callstack overflow":
		return fmt.Sprintf("stack overflow: calls nest more than %d deep; does a function call itself without end?", vm.limits.CallDepth), ErrLimit
	case "registry overflow":
		return "stack overflow: too many values at once, or calls nested too deep", ErrLimit
	case "attempt to call a non-function object":
		if at.loop {
			return fmt.Sprintf("for ... in needs a function to call; to go through a table, write pairs(%[1]s) or ipairs(%[1]s)", cmp.Or(at.left, "t")), nil
		}
		return at.wrongOperand("call", "a function"), nil
	case "__unm undefined":
		return at.wrongOperand("negate", "a number"), nil
	}
	if m := arithmeticFault.FindStringSubmatch(message); m != nil {
		return at.arithmetic(m[1], m[2]), nil
	}
	if m := comparisonFault.FindStringSubmatch(message); m != nil {
		return fmt.Sprintf("cannot compare %s with %s", typed(at.left, m[1]), typed(at.right, m[2])), nil
	}
	if m := indexFault.FindStringSubmatch(message); m != nil {
		return fmt.Sprintf("cannot look up %q in %s", clip(m[2]), at.operand(cmp.Or(at.receiver, at.left), m[1])), nil
	}
	return message, nil
}

// wrongOperand says that the only operand is not what the operation wants.
func (s site) wrongOperand(operation, want string) string {
	return fmt.Sprintf("cannot %s %s, which is not %s%s", operation, cmp.Or(s.left, "this value"), want, s.likelyField(s.left))
}

// arithmetic blames one of the operands, given their types.
func (s site) arithmetic(left, right string) string {
	name, kind := s.left, left
	if left == "number" || left == "string" && right != "number" && right != "string" {
		name, kind = s.right, right
	}
	message := "cannot do arithmetic on " + s.operand(name, kind)
	if kind == "string" {
		message += "; to join strings, write .."
	}
	return message
}

// operand describes a value of the wrong type.
func (s site) operand(name, kind string) string {
	switch {
	case name == "":
		return article(kind)
	case kind == "nil":
		return name + ", which is nil" + s.likelyField(name)
	}
	return name + ", which is " + article(kind)
}

// likelyField suggests a field that the script does set, if name ends in one that it does not.
func (s site) likelyField(name string) string {
	dot := strings.LastIndexAny(name, ".:")
	if dot < 0 || s.program == nil || slices.Contains(s.program.fields, name[dot+1:]) {
		return ""
	}
	return didYouMean(name[dot+1:], s.program.fields)
}

func didYouMean(word string, known []string) string {
	if near, ok := names.Nearest(word, known); ok {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

func typed(name, kind string) string {
	if name == "" {
		return article(kind)
	}
	return fmt.Sprintf("%s (%s)", name, article(kind))
}

func article(kind string) string {
	if kind == "nil" {
		return kind
	}
	return "a " + kind
}

// clip shortens a script's text for a message.
func clip(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// nameOf writes a variable, field or call as the source has it, and is empty for anything else.
func nameOf(expr ast.Expr) string { return shortName(expr, 6) }

func shortName(expr ast.Expr, parts int) string {
	if parts == 0 {
		return ""
	}
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return clip(e.Value)
	case *ast.FuncCallExpr:
		if callee := shortName(e.Func, parts-1); callee != "" {
			return callee + "()"
		} else if receiver := shortName(e.Receiver, parts-1); receiver != "" {
			return receiver + ":" + clip(e.Method) + "()"
		}
	case *ast.AttrGetExpr:
		object := shortName(e.Object, parts-1)
		switch key := e.Key.(type) {
		case *ast.StringExpr:
			if key.Value == "" {
				return object + `[""]`
			}
			return object + "." + clip(key.Value)
		case *ast.NumberExpr:
			return object + "[" + clip(key.Value) + "]"
		}
		return object + "[" + shortName(e.Key, min(parts-1, 2)) + "]"
	}
	return ""
}

func calleeOf(e *ast.FuncCallExpr) string {
	if e.Func == nil {
		return nameOf(e.Receiver) + ":" + clip(e.Method)
	}
	return nameOf(e.Func)
}

// of returns s with the names of its operands.
func (s site) of(left, right ast.Expr) site {
	s.left, s.right = nameOf(left), nameOf(right)
	return s
}
