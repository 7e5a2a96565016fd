package rules

// A Meter is where an interpreter of scripted hooks counts what they spend, so
// that all the hooks of a command can share a budget. It is zero when a command
// starts. It is no part of the state: a preview does not roll it back, and a
// clone does not copy it.
type Meter struct {
	Steps, Bytes int64
	// Running is the interpreter's own record of its innermost running hook.
	Running any
}

// Meter returns the meter of the running command.
func (e Engine) Meter() *Meter { return &e.meter }
