package sandbox

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// The types here mirror the leading fields of gopher-lua's own. Its API cannot
// tell what a table or the stack holds, nor recover from an error without
// building a traceback and closing the upvalues of functions that still run.
// No script runs unless reflection finds every field where its mirror has it.

type state struct {
	G            *glua.Global
	Parent       *glua.LState
	Env          *glua.LTable
	Panic        func(*glua.LState)
	Dead         bool
	Options      glua.Options
	_            int32
	reg          *registry
	_            [3]unsafe.Pointer
	currentFrame *frame
	_            bool
	uvcache      *upvalue // the open upvalues, lowest register first
	hasErrorFunc bool
}

type registry struct {
	array []glua.LValue
	top   int
}

type frame struct {
	Idx       int
	Fn        *glua.LFunction
	Parent    *frame
	Pc        int
	Base      int
	LocalBase int
	_         int
	NArgs     int
}

type upvalue struct {
	next  *upvalue
	reg   *registry
	index int
}

type table struct {
	Metatable glua.LValue
	array     []glua.LValue
	dict      map[glua.LValue]glua.LValue
	strdict   map[string]glua.LValue
	keys      []glua.LValue // of both maps, in the order first stored, removed ones too
	k2i       map[glua.LValue]int
}

type callStack interface {
	Sp() int
	SetSp(int)
}

var (
	errUnknownGopherLua = errors.New("this program was built with a gopher-lua that the sandbox does not know; use v1.1.2")
	errLayout           = checkLayout()
)

func checkLayout() error {
	seen := map[reflect.Type]bool{}
	stack, ok := reflect.TypeFor[glua.LState]().FieldByName("stack")
	if ok && stringsField.Type == reflect.TypeFor[[]string]() && stack.Type.Implements(reflect.TypeFor[callStack]()) &&
		mirrors(reflect.TypeFor[*state](), reflect.TypeFor[*glua.LState](), seen) &&
		mirrors(reflect.TypeFor[*table](), reflect.TypeFor[*glua.LTable](), seen) {
		return nil
	}
	return errUnknownGopherLua
}

// mirrors reports whether a value of type theirs can be read as one of type ours.
func mirrors(ours, theirs reflect.Type, seen map[reflect.Type]bool) bool {
	if ours == theirs || seen[ours] {
		return true
	}
	if ours.Kind() != reflect.Pointer || theirs.Kind() != reflect.Pointer ||
		ours.Elem().Kind() != reflect.Struct || theirs.Elem().Kind() != reflect.Struct {
		return false
	}
	seen[ours] = true
	for field := range ours.Elem().Fields() {
		if field.Name == "_" {
			continue
		}
		their, ok := theirs.Elem().FieldByName(field.Name)
		if !ok || their.Offset != field.Offset || !mirrors(field.Type, their.Type, seen) {
			return false
		}
	}
	return true
}

func openState(l *glua.LState) (*state, callStack) {
	s := (*state)(unsafe.Pointer(l))
	s.hasErrorFunc = true // an error then leaves the upvalues to unwind
	field := reflect.ValueOf(l).Elem().FieldByName("stack")
	return s, reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(callStack)
}

var stringsField, _ = reflect.TypeFor[glua.FunctionProto]().FieldByName("stringConstants")

// listStrings fills in the copy of a function's constants from which the machine reads names.
func listStrings(proto *glua.FunctionProto) {
	texts := make([]string, len(proto.Constants))
	for i, constant := range proto.Constants {
		text, _ := constant.(glua.LString)
		texts[i] = string(text)
	}
	*(*[]string)(unsafe.Add(unsafe.Pointer(proto), stringsField.Offset)) = texts
}

func internalsOf(t *glua.LTable) *table { return (*table)(unsafe.Pointer(t)) }

// textID tells apart strings that do not share their bytes.
func textID(s glua.LString) *byte { return unsafe.StringData(string(s)) }

func (r *registry) pop() glua.LValue {
	r.top--
	v := r.array[r.top]
	r.array[r.top] = nil
	return v
}

func (f *frame) position() (file string, line int) {
	if f == nil {
		return "", 0
	}
	return f.Fn.Proto.SourceName, f.Fn.Proto.DbgSourcePositions[max(f.Pc-1, 0)]
}

// A mark is how the stacks stood when a call began.
type mark struct {
	frame      *frame
	top, depth int
}

// unwind drops all that a failed call left on the stacks.
func (vm *VM) unwind(to mark) {
	s := vm.state
	link := &s.uvcache
	for *link != nil && (*link).index < to.top {
		link = &(*link).next
	}
	for open := *link; open != nil; open = open.next {
		(*glua.Upvalue)(unsafe.Pointer(open)).Close()
	}
	*link = nil
	clear(s.reg.array[to.top:])
	s.reg.top, s.currentFrame = to.top, to.frame
	vm.stack.SetSp(to.depth)
}

// The known-answer script uses every instruction that the compiler writes. Its answer is lua5.2's.
const (
	knownScript = `local log = {}
local function note(...) for i = 1, select("#", ...) do log[#log + 1] = tostring((select(i, ...))) end end
local a, b, none = 1, 2
a, b = b, a
note(a - b, a * b + 1, -a / 4, 7 % -a, "010" + 0, not none, a < b, a <= 2, a == b, none or a and "x")
local kept, total = {}, 0
for i, v in ipairs{5, 6, 7, 8} do
	if false then note("never") end
	kept[i] = function() v = v + 1; total = total + v; return v end
	if i == 1 then goto continue elseif i == 3 then break end
	note(kept[i]())
	::continue::
end
for i = #kept, 1, -1 do note(kept[i]()) end
local object = setmetatable({n = total}, {__index = {add = function(self, ...) return math.max(self.n + #{...}, 0) end}})
repeat local done = a > 3; a = a + 1 until done
note(object:add(unpack{1, 2, 3}), a, ("x"):rep(2) .. 2 ^ 3, "\65\t" < 'B', (function(p, q) return q, p end)(1))
answer = table.concat(log, " ")`
	knownAnswer = "1 3 -0.5 -1 10 true false true false x 7 8 8 6 32 5 xx8 true nil 1"
)

// checkGopherLua returns an error if the gopher-lua in this program cannot be trusted to run scripts.
var checkGopherLua = sync.OnceValue(func() error {
	if errLayout == nil && answers(knownScript, knownAnswer) {
		return nil
	}
	return errUnknownGopherLua
})

// answers reports whether source sets the global "answer" to want.
func answers(source, want string) bool {
	p, err := compile("known", []byte(source))
	vm := New(Limits{})
	return err == nil && vm.Run(context.Background(), p) == nil && vm.L.G.Global.RawGetString("answer") == glua.LString(want)
}
