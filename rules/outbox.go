package rules

// An outboxItem waits for its command to succeed. It holds an event or a function.
type outboxItem struct {
	event Event
	call  func()
}

func eventsOf(items []outboxItem) (events []Event) {
	for _, p := range items {
		if p.event != nil {
			events = append(events, p.event)
		}
	}
	return events
}

// Listen has each event delivered to listener, in order, once its command has
// succeeded. The listener may start commands. With nil, which is the default,
// no event is made.
func (f *Fight) Listen(listener func(Event)) { f.listener = listener }

// Listening reports whether an event would be recorded. Ask before making one.
func (e Engine) Listening() bool {
	return e.listener != nil && !e.previewing && e.err == nil && !e.rollerFailed()
}

// Emit records an event of the running command.
func (e Engine) Emit(event Event) {
	if e.Listening() {
		e.outbox = append(e.outbox, outboxItem{event: event})
	}
}

// noteBytesPerStep prices a hook's note, which is kept, narrated and sent on.
const noteBytesPerStep = 4

// Say adds a [Note] to the fight's events.
func (f *Fight) Say(text string) error {
	if err := checkText("a note", text); err != nil {
		return err
	}
	f.chargeSteps(len(text) / noteBytesPerStep)
	return f.change(func() error {
		if e := (Engine{f}); e.Listening() {
			e.Emit(Note{Rule: f.runningRule(), Text: text})
		}
		return nil
	})
}

func (f *Fight) runningRule() string {
	if f.nesting == 0 {
		return ""
	}
	return f.hook.rule
}

// OnSuccess lets a hook reach outside the fight, to log for instance. call
// runs once, in order with the events, if the running command succeeds, and
// never for a preview. With no command running, it runs at once.
func (f *Fight) OnSuccess(call func()) {
	switch {
	case call == nil:
	case !f.running:
		call()
	case !f.previewing:
		f.outbox = append(f.outbox, outboxItem{call: call})
	}
}

// deliver empties the outbox. If a listener starts a command, that command's
// events queue up behind the rest.
func (f *Fight) deliver() {
	if f.delivering {
		return
	}
	f.delivering = true
	defer func() {
		clear(f.outbox)
		f.outbox, f.delivering = f.outbox[:0], false
	}()
	for i := 0; i < len(f.outbox); i++ {
		if p := f.outbox[i]; p.call != nil {
			p.call()
		} else if f.listener != nil {
			f.listener(p.event)
		}
	}
}

// HoldEvents has the fight deliver nothing from now on, not even to [Fight.OnSuccess]. Each
// call of take returns the events that the running command has made since the last.
func (e internals) HoldEvents() (take func() []Event) {
	e.delivering = true
	taken := 0
	return func() (events []Event) {
		events, taken = eventsOf(e.outbox[taken:]), len(e.outbox)
		return events
	}
}
