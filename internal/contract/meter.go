package contract

// A Meter is where an interpreter of scripted hooks counts what they spend, so
// that all the hooks of a command can share a budget. It is no part of the
// state: a preview does not roll it back, and a clone does not copy it.
type Meter struct {
	Steps, Bytes int64 // 0 when a command starts
	// Running and Last are the interpreter's own records of its innermost
	// running hook, and of the last one that started.
	Running, Last any
	// Place, if a function under Engine.Hook sets it as it returns, adds the
	// place in its script to the error that refuses its answer.
	Place func(error) error
}
