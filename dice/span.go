package dice

// A span is a run of whole numbers, both ends included: the faces that a
// condition picks, or the values that part of an expression can take.
type span struct {
	low, high int64
	open      bool // exploding dice have a part in it, so an end may be only the limit
}

func (s span) holds(v int64) bool { return s.low <= v && v <= s.high }

func anyHolds(spans []span, v int64) bool {
	for _, s := range spans {
		if s.holds(v) {
			return true
		}
	}
	return false
}

// without narrows s until neither end is in any of the others. If they cover
// s, low ends above high.
func (s span) without(others []span) span {
	for range others {
		for _, o := range others {
			if o.holds(s.low) {
				s.low = o.high + 1
			}
			if o.holds(s.high) {
				s.high = o.low - 1
			}
		}
	}
	return s
}

func (s span) empty() bool { return s.low > s.high }

// combine returns the span of an operation, which takes its extremes at the
// ends of its operands.
func (s span) combine(op operation, t span) span {
	a, b := op.apply(s.low, t.low), op.apply(s.low, t.high)
	c, d := op.apply(s.high, t.low), op.apply(s.high, t.high)
	return span{min(a, b, c, d), max(a, b, c, d), s.open || t.open}
}

// limited cuts s to MaxTotal. It is not ok if a closed span had to be cut, or
// if nothing is left of an open one.
func (s span) limited() (cut span, ok bool) {
	cut = span{max(s.low, -MaxTotal), min(s.high, MaxTotal), s.open}
	return cut, cut == s || s.open && !cut.empty()
}
