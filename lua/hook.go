package lua

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/rules"
)

// A hook is a function that a script registered, in whichever of its instances.
type hook struct {
	script *script
	index  int // among the hooks of each instance
	line   int
	// isTactic means that its second argument is a plan, which it may change.
	isTactic bool
	// readsFalse means that false is an answer, and not the same as nothing.
	readsFalse bool
	// code is what it reports as the meter's Stateless.
	code uintptr
}

// call runs the hook for a fight, with one argument or, if second is not nil,
// two. read is given the hook's result, unless that is nil or false. In that case
// it is given a tactic's plan, if the hook has changed it.
func (h hook) call(f *rules.Fight, subject, second any, read func(*instance, glua.LValue) error) (err error) {
	e := combat.Internals(f)
	meter := e.Meter()
	outer, _ := meter.Running.(*instance)
	in := outer
	if outer == nil || outer.script != h.script {
		if in, _ = meter.Last.(*instance); in == nil || in.script != h.script || !in.take() {
			if in, err = h.script.acquire(); err != nil {
				return err
			}
			meter.Last = in
		}
		in.fight, meter.Running, in.bridge.Stateful = f, in, false
		if outer != nil {
			in.vm.Within(outer.vm)
		}
	}
	var owed int64 // steps that the script playing this fight, if any, has yet to pay
	if outer == nil {
		owed = meter.Collect()
	}
	defer func() {
		if meter.Owed += hookSteps; outer == nil {
			meter.Owed += owed + in.vm.Steps()
		}
		if meter.Stateless = h.code; in.bridge.Stateful {
			meter.Stateless = 0
		}
		if in != outer {
			in.bridge.EndHook()
			in.fight, meter.Running = nil, outer
			in.release()
		}
	}()

	var answer, plan glua.LValue
	ctx, fn := h.script.host.Context, in.registry.hooks[h.index].Func
	if meter.Context != nil {
		ctx = eitherContext{ctx, meter.Context}
	}
	switch {
	case second == nil:
		answer, err = in.vm.Call(ctx, fn, in.bridge.ReadOnly(in.bridge.HookArg(subject), questionIsCopy))
	case !h.isTactic:
		answer, err = in.vm.Call(ctx, fn, in.bridge.HookArg(subject), in.bridge.ReadOnly(in.bridge.HookArg(second), actionIsCopy))
	default:
		plan = in.bridge.HookArg(second)
		answer, err = in.vm.Call(ctx, in.callTactic, fn, in.bridge.HookArg(subject), plan)
	}
	if err != nil {
		return publicError(err)
	}
	if e.Failed() {
		return h.engineError(e.Engine)
	}
	if outer == nil {
		meter.Steps += in.vm.Steps() + hookSteps
		if err := h.script.host.Limits.checkCommand(e.Engine); err != nil {
			return h.failure("", err)
		}
	}
	what := "what this function returned: "
	if answer == glua.LNil || answer == glua.LFalse && !h.readsFalse {
		if plan == nil || sameValue(in.bridge.HookArg(second), plan) {
			return nil
		}
		answer, what = plan, "the plan as this function left it: "
	}
	if err := read(in, answer); err != nil {
		return h.failure(what, err)
	}
	return nil
}

// The errors for changing the two arguments that are tables.
const (
	questionIsCopy = "cannot change the question, which is a copy; return the id of a choice"
	actionIsCopy   = `cannot change the action, which is a copy; forbid it in an "allow" hook, or choose another in a tactic`
)

// hookSteps is what it costs to start a hook.
const hookSteps = 5

// failure places an error at the start of the hook's function.
func (h hook) failure(prefix string, err error) error {
	return &Error{File: h.script.name, Line: h.line, Message: prefix + err.Error(), Err: err}
}

// engineError returns the error with which the engine failed the command while
// the hook ran, as it does for an oversized :add, and points it to the hook.
func (h hook) engineError(e rules.Engine) error {
	err := e.Change(func() error { return nil })
	if _, placed := errors.AsType[*Error](err); !placed {
		if refusal, ok := errors.AsType[*rules.HookError](err); ok {
			refusal.Err = h.failure("", refusal.Err)
		}
	}
	return err
}

// sameValue reports whether two values hold the same. The first must have no cycle.
func sameValue(a, b glua.LValue) bool {
	x, _ := a.(*glua.LTable)
	y, _ := b.(*glua.LTable)
	if x == nil || y == nil {
		return a == b
	}
	same := true
	x.ForEach(func(key, v glua.LValue) { same = same && sameValue(v, y.RawGet(key)) })
	y.ForEach(func(key, v glua.LValue) { same = same && (v == glua.LNil || x.RawGet(key) != glua.LNil) })
	return same
}

// act runs a hook whose result nothing would read.
func (h hook) act(f *rules.Fight, subject any) error { return h.call(f, subject, nil, noAnswer) }

func noAnswer(_ *instance, v glua.LValue) error {
	return fmt.Errorf("%s would be ignored, as this hook takes no answer; change things with a method, such as :add(name, amount)", bridge.Describe(v))
}

// number runs a hook that returns a whole number, or nothing for unchanged.
func (h hook) number(f *rules.Fight, subject any, unchanged int) (int, error) {
	n := unchanged
	err := h.call(f, subject, nil, func(in *instance, v glua.LValue) (err error) {
		number, ok := v.(glua.LNumber)
		if !ok {
			return bridge.Mismatch("a whole number or nothing", v)
		}
		if n = int(int16(number)); glua.LNumber(n) == number {
			return nil
		}
		if n, err = in.vm.Whole(v); err != nil {
			return err
		}
		return combat.CheckNumber("it", n)
	})
	return n, err
}

// ask runs a hook that returns a T, or nothing for unchanged.
func ask[T any](h hook, f *rules.Fight, subject any, unchanged T) (T, error) {
	err := h.call(f, subject, nil, func(in *instance, v glua.LValue) error {
		var answer T
		err := in.bridge.Decode(v, &answer)
		unchanged = answer
		return err
	})
	if err == nil {
		h.blameForAnswer(f)
	}
	return unchanged, err
}

// blameForAnswer makes an error point to h if the engine refuses the answer that h has just given.
func (h hook) blameForAnswer(f *rules.Fight) {
	combat.Internals(f).Meter().Place = func(err error) error { return h.failure("", err) }
}

// ruleFields returns h as each type of function that a [rules.Rule] holds.
func (h hook) ruleFields() []any {
	acting, changing := h, h
	onHit := func(hit *rules.Hit) error { return acting.act(hit.Target.Fight(), hit) }
	onDamage := func(hit *rules.Hit) (int, error) { return changing.number(hit.Target.Fight(), hit, hit.Amount()) }
	acting.code, changing.code = reflect.ValueOf(onHit).Pointer(), reflect.ValueOf(onDamage).Pointer()
	return []any{
		onHit, onDamage,
		func(f *rules.Fight) error { return h.act(f, f) },
		func(c *rules.Combatant) error { return h.act(c.Fight(), c) },
		func(r *rules.Roll) error { return h.act(r.Actor.Fight(), r) },
		func(r *rules.Roll) (int, error) { return h.number(r.Actor.Fight(), r, 0) },
		func(q *rules.Question) (string, error) { return ask(h, q.Actor.Fight(), q, q.Default) },
		func(f *rules.Fight, periods int) error { return h.call(f, f, periods, noAnswer) },
		h.allow, h.action,
	}
}

// fieldMoment returns the key that a table's function of this type has, if it may only look.
func fieldMoment(t reflect.Type) string {
	if t == reflect.TypeOf(hook{}.allows) {
		return lint.Allows
	}
	return ""
}

// hookField makes the value of a table's func field, such as a power's effect.
func (in *instance) hookField(fn *glua.LFunction, t reflect.Type) (any, error) {
	h, err := in.newHook(fn, fieldMoment(t), t)
	if err != nil {
		return nil, err
	}
	if made := ofType(t, h.funcFields()); made != nil {
		return made, nil
	}
	return nil, errors.New("a function cannot be given here; register it with rules.on")
}

// An eitherContext has the error of the first of two contexts to end, which is all that a script asks of it.
type eitherContext struct {
	context.Context
	other context.Context
}

func (c eitherContext) Err() error { return cmp.Or(c.Context.Err(), c.other.Err()) }
