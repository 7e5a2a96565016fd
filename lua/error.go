package lua

import "github.com/frayrpg/fray/lua/internal/sandbox"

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

// public returns what the sandbox returned, with its own error as an [*Error].
func public(err error) error {
	if fault, ok := err.(*sandbox.Error); ok { //nolint:errorlint // a cause stays as it is
		return (*Error)(fault)
	}
	return err
}

// findings returns what the sandbox finds wrong with a program, without running it.
func findings(vm *sandbox.VM, program *sandbox.Program, frozen bool) (faults []*Error) {
	for _, fault := range vm.Check(program, frozen) {
		faults = append(faults, (*Error)(fault))
	}
	return faults
}
