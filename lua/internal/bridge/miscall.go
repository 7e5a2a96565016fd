package bridge

import (
	"fmt"

	glua "github.com/yuin/gopher-lua"
)

// openMiscalls lets the values of fields say what to write when they are called
// as methods, as in c:bleeding().
func (b *Bridge) openMiscalls() {
	state := b.vm.L
	b.uncallable = b.metatable(glua.LNil)
	call := state.NewFunction(b.miscall)
	text := b.metatable(state.GetMetaField(glua.LString(""), "__index"))
	for _, meta := range []*glua.LTable{b.uncallable, b.shared, text} {
		meta.RawSetString("__call", call)
	}
	state.SetMetatable(glua.LString(""), text)
	for _, kind := range []glua.LValue{glua.LNil, glua.LTrue, Int(0)} {
		state.SetMetatable(kind, b.uncallable)
	}
}

func (b *Bridge) miscall(l *glua.LState) int {
	if o := objectOf(l.Get(2)); o != nil {
		if frame, ok := l.GetStack(0); ok {
			_, err := l.GetInfo("n", frame, glua.LNil)
			if m, _ := o.class.find(o.value, frame.Name); err == nil && m != nil && m.Field {
				b.must(fmt.Errorf("%s is a field; write .%[1]s, with a dot and no parentheses", m.Name))
			}
		}
	}
	l.RaiseError("attempt to call a non-function object") // gopher-lua's words, which the sandbox explains
	return 0
}
