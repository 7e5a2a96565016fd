package private

import "context"

// A Meter is where an interpreter of scripted hooks counts what they spend, so
// that all the hooks of a command can share a budget. It is no part of the
// state: a preview does not roll it back, and a clone does not copy it.
type Meter struct {
	Steps, Bytes int64 // 0 when a command starts
	// Owed is the steps that the fight has spent on scripts since whoever set it
	// going last collected them: the engine's work for a hook, which the hook
	// pays, and whole hooks, which a scenario or a table's Advance pays. It is the
	// same whether or not anyone listens.
	Owed int64
	// Context, unless it is nil, stops the hooks of a table's command when it ends.
	Context context.Context
	// Running and Last are the interpreter's own records of its innermost
	// running hook, and of the last one that started.
	Running, Last any
	// Place, if a function under Engine.Hook sets it as it returns, adds the
	// place in its script to the error that refuses its answer.
	Place func(error) error
	// Stateless is set as a hook for a hit returns. If the hook has used nothing but the hit's
	// own fields, its roll's, names and the round, and has at most added damage, it is the
	// code pointer of the hook's Go function, so that a function that wraps it does not pass for it.
	Stateless uintptr
}

// Collect returns what is owed, which the caller then pays.
func (m *Meter) Collect() (steps int64) {
	steps, m.Owed = m.Owed, 0
	return steps
}
