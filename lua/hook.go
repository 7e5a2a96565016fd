package lua

import (
	"errors"
	"fmt"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// A hook is a function that a script registered, in whichever of its machines.
type hook struct {
	script *script
	index  int // among a machine's functions
	line   int
}

// call runs the hook for a fight, with one argument or, if planned is not nil,
// two. If it returns anything but nil or false, read is given that; or
// else the plan, if the hook has changed it.
func (h hook) call(f *rules.Fight, subject, planned any, read func(*machine, glua.LValue) error) (err error) {
	e := combat.Internals(f)
	meter := e.Meter()
	outer, _ := meter.Running.(*machine)
	m := outer
	if outer == nil || outer.script != h.script {
		if m, _ = meter.Last.(*machine); m == nil || m.script != h.script || !m.take() {
			if m, err = h.script.borrow(); err != nil {
				return err
			}
			meter.Last = m
		}
		m.fight, meter.Running = f, m
		if outer != nil {
			m.vm.Within(outer.vm)
		}
	}
	var owed int64 // by whoever set the fight going
	if outer == nil {
		owed = meter.Collect()
	}
	defer func() {
		if meter.Owed += hookSteps; outer == nil {
			meter.Owed += owed + m.vm.Steps()
		}
		if m != outer {
			m.bridge.Reclaim()
			m.fight, meter.Running = nil, outer
			m.giveBack()
		}
	}()

	var answer, plan glua.LValue
	ctx, fn := h.script.host.Context, m.registry.functions[h.index]
	if planned == nil {
		answer, err = m.vm.Call(ctx, fn, m.bridge.ReadOnly(m.bridge.Lend(subject), questionIsCopy))
	} else {
		plan = m.bridge.Lend(planned)
		answer, err = m.vm.Call(ctx, m.callTactic, fn, m.bridge.Lend(subject), plan)
	}
	if err != nil {
		return public(err)
	}
	if e.Failed() {
		return h.placeRefusal(e.Engine)
	}
	if outer == nil {
		meter.Steps += m.vm.Steps() + hookSteps
		if err := h.script.host.Limits.checkCommand(e.Engine); err != nil {
			return h.failure("", err)
		}
	}
	what := "what this function returned: "
	if glua.LVIsFalse(answer) {
		if plan == nil || alike(m.bridge.Lend(planned), plan) {
			return nil
		}
		answer, what = plan, "the plan as this function left it: "
	}
	if err := read(m, answer); err != nil {
		return h.failure(what, err)
	}
	return nil
}

// questionIsCopy refuses a change to the one subject of a hook that is a table.
const questionIsCopy = "cannot change the question, which is a copy; return the id of a choice"

// hookSteps is what it costs to start a hook.
const hookSteps = 5

// failure places an error at the start of the hook's function.
func (h hook) failure(prefix string, err error) error {
	return &Error{File: h.script.name, Line: h.line, Message: prefix + err.Error(), Err: err}
}

// placeRefusal returns the error with which the engine failed the command while
// the hook ran, as it does for an oversized :add, and gives it a place.
func (h hook) placeRefusal(e rules.Engine) error {
	err := e.Change(func() error { return nil })
	if _, placed := errors.AsType[*Error](err); !placed {
		if refusal, ok := errors.AsType[*rules.HookError](err); ok {
			refusal.Err = h.failure("", refusal.Err)
		}
	}
	return err
}

// alike reports whether two values hold the same. The first must have no cycle.
func alike(a, b glua.LValue) bool {
	x, _ := a.(*glua.LTable)
	y, _ := b.(*glua.LTable)
	if x == nil || y == nil {
		return a == b
	}
	same := true
	x.ForEach(func(key, v glua.LValue) { same = same && alike(v, y.RawGet(key)) })
	y.ForEach(func(key, v glua.LValue) { same = same && (v == glua.LNil || x.RawGet(key) != glua.LNil) })
	return same
}

// act runs a hook whose result nothing would read.
func (h hook) act(f *rules.Fight, subject any) error {
	return h.call(f, subject, nil, func(_ *machine, v glua.LValue) error {
		return fmt.Errorf("%s would be ignored, as this hook takes no answer; change things with a method, such as :add(name, amount)", bridge.Describe(v))
	})
}

// number runs a hook that returns a whole number, or nothing for unchanged.
func (h hook) number(f *rules.Fight, subject any, unchanged int) (int, error) {
	n := unchanged
	err := h.call(f, subject, nil, func(m *machine, v glua.LValue) (err error) {
		number, ok := v.(glua.LNumber)
		if !ok {
			return bridge.Mismatch("a whole number or nothing", v)
		}
		if n = int(int16(number)); glua.LNumber(n) == number {
			return nil
		}
		if n, err = m.vm.Whole(v); err != nil {
			return err
		}
		return combat.CheckNumber("it", n)
	})
	return n, err
}

// ask runs a hook that returns a T, or nothing for unchanged.
func ask[T any](h hook, f *rules.Fight, subject any, unchanged T) (T, error) {
	err := h.call(f, subject, nil, func(m *machine, v glua.LValue) error {
		var answer T
		err := m.bridge.Decode(v, &answer)
		unchanged = answer
		return err
	})
	if err == nil {
		h.answerFor(f)
	}
	return unchanged, err
}

// answerFor has the engine's refusal of what h has just answered placed at h.
func (h hook) answerFor(f *rules.Fight) {
	combat.Internals(f).Meter().Place = func(err error) error { return h.failure("", err) }
}

// hookField makes the value of a func field: a power's effect, or a maneuver's
// allows or apply.
func (m *machine) hookField(fn *glua.LFunction, t reflect.Type) (any, error) {
	h, err := m.keep(fn, t.In(0))
	if err != nil {
		return nil, err
	}
	for _, made := range []any{
		func(u *rules.Use) error { return h.act(u.Actor.Fight(), u) },
		func(o *majestic.Opening) error { return h.act(o.Actor.Fight(), o) },
		func(o *majestic.Opening) (bool, error) { return ask(h, o.Actor.Fight(), o, false) },
	} {
		if reflect.TypeOf(made) == t {
			return made, nil
		}
	}
	return nil, errors.New("a function cannot be given here; register it with rules.on")
}
