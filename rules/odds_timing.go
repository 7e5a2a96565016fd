package rules

// A timing is what rules have made of the round's number in one step of exact odds. Most
// rules that read it do the same in most rounds. If that shows before any dice fall, what
// follows need not be worked out again.
type timing struct {
	roundRead bool   // in a way that trace does not account for
	trace     []byte // the fight as each hook that read it left it
	hooks     int    // that could be traced, so far
	opaque    bool   // the running hook has changed something that a key does not show
}

// traces reports whether a hook that starts now can be traced, if all that it can change
// is the fight's state and a roll's modifiers. If so, [cursor.endTrace] follows it.
func (f *Fight) traces() bool {
	u := f.clock.cursor
	if u == nil || u.roundRead || f.nesting > 0 || u.Rolled == nil || u.Rolled() {
		return false
	}
	u.hooks, u.opaque = u.hooks+1, false
	return true
}

// endTrace accounts for the hook's reading of the round. r is the roll that it was given, or nil.
func (u *cursor) endTrace(r *Roll) {
	if !u.roundRead || u.opaque || u.Rolled() {
		return
	}
	u.roundRead = false
	u.trace = append(appendNumber(u.trace, u.hooks, len(u.fight.combatants)), u.Key()...)
	if r != nil {
		u.trace = appendNumber(u.trace, r.total, len(r.parts))
		for _, p := range r.parts {
			u.trace = appendNumber(appendText(u.trace, p.Name), p.Amount)
		}
	}
}

// Opaque says that the running hook has changed something of the system's own.
func (e internals) Opaque() {
	if u := e.clock.cursor; u != nil {
		u.opaque = true
	}
}
