package lua

import (
	"cmp"
	"errors"
	"slices"

	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

// A Report is what checking finds in a script of house rules.
type Report struct {
	// House is what the script registered, or nil if it did not load.
	House *House
	// Errors stop the script loading, or will fail a hook that reaches them.
	// Warnings are about what can have no effect in any system, and changes to
	// what is frozen, which are harmless if they run only as the script loads.
	Errors, Warnings []*Error
}

// Err joins the report's errors. It is nil if there are none.
func (r Report) Err() error { return joinErrors(r.Errors) }

func joinErrors(list []*Error) error {
	all := make([]error, len(list))
	for i, e := range list {
		all[i] = e
	}
	return errors.Join(all...)
}

// Check is [Host.Check] for the zero Host.
func Check(name, source string) Report { return Host{}.Check(name, source) }

// Check loads a script of house rules twice, and looks in its functions for what
// can be found without a fight: unknown globals, library functions and fields,
// comparisons that never hold, calls that cannot work in their hook, and changes to
// what is frozen.
func (h Host) Check(name, source string) (r Report) {
	first, err := h.load(name, []byte(source))
	if err == nil {
		_, err = first.script.restart()
	}
	if err != nil {
		fault, ok := errors.AsType[*Error](err)
		if !ok {
			fault = &Error{File: name, Message: err.Error(), Err: err}
		}
		return Report{Errors: []*Error{fault}}
	}
	r.House, r.Errors = &first.registry.house, publicErrors(first.linted().Mistakes())
	for _, w := range r.House.warnings {
		if w.Always {
			r.Warnings = append(r.Warnings, new(Error(w.Fault)))
		}
	}
	for _, fault := range publicErrors(first.vm.Check(first.script.program, true)) {
		inHook := slices.ContainsFunc(first.registry.hooks, func(h lint.Hook) bool {
			return !h.Func.IsG && h.Func.Proto.LineDefined <= fault.Line && fault.Line <= h.Func.Proto.LastLineDefined
		})
		if errors.Is(fault, sandbox.ErrFrozen) && !inHook {
			r.Warnings = append(r.Warnings, fault)
		} else {
			r.Errors = append(r.Errors, fault)
		}
	}
	slices.SortStableFunc(r.Errors, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	return r
}

// linted returns the script as package lint reads it.
func (in *instance) linted() lint.Script {
	s := lint.Script{File: in.script.name, Hooks: in.registry.hooks, Systems: lintSystems, Takes: methodWords}
	for _, e := range in.registry.house.entries {
		if e.Kind == "action" {
			s.Actions = append(s.Actions, e.Name)
		}
	}
	return s
}

// Check finds a scenario's syntax errors, and its unknown globals and library
// functions, without running it. The error may join several, each an [*Error].
func (s Scenario) Check(name, source string) error {
	r, program, err := s.prepare(name, source)
	if err != nil {
		return err
	}
	return joinErrors(publicErrors(r.vm.Check(program, false)))
}

// An Error is a script's failure, at a line of it.
type Error struct {
	File    string
	Line    int // 0 if the failure has no line
	Message string
	// Err is any cause in Go: the error of a fight or of one of [Host.Funcs], the
	// context's error, or one that matches [ErrLimit].
	Err error
}

// Error reads like "house.lua:12: ...".
func (e *Error) Error() string { return (*sandbox.Error)(e).Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// publicError returns what the sandbox returned, with its own error as an [*Error].
func publicError(err error) error {
	if fault, ok := err.(*sandbox.Error); ok { //nolint:errorlint // a cause stays as it is
		return (*Error)(fault)
	}
	return err
}

func publicErrors(found []*sandbox.Error) (faults []*Error) {
	for _, fault := range found {
		faults = append(faults, (*Error)(fault))
	}
	return faults
}
