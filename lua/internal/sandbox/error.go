package sandbox

import (
	"errors"
	"fmt"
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
