package dice

// A Mark is a point to which a roller can return.
type Mark struct{ draws uint64 }

// Mark notes where r is, so that work that fails can give its dice back.
// Each mark is closed once, the newest first, by [Roller.Keep] or
// [Roller.Rewind].
func (r *Roller) Mark() Mark {
	switch r.mode {
	case fromSeed:
		return Mark{r.at.Draws}
	case handed:
		if h, ok := r.hand.(Rewinder); ok {
			return Mark{uint64(h.Mark())}
		}
		return Mark{}
	default:
		r.mode = taped
		r.marks++
		return Mark{uint64(r.head)}
	}
}

// Keep closes a mark, and the dice rolled since stay rolled.
func (r *Roller) Keep(Mark) {
	if r.mode == taped && r.marks > 0 {
		r.marks--
		r.dropSpentTape()
	}
}

// Rewind closes a mark, and r serves the draws made since then again.
func (r *Roller) Rewind(m Mark) {
	r.err = nil
	switch r.mode {
	case fromSeed:
		r.at.Draws = m.draws
	case handed:
		if h, ok := r.hand.(Rewinder); ok {
			h.Rewind(int(m.draws))
		}
	default:
		r.head = min(int(m.draws), len(r.tape))
		r.Keep(m)
	}
}

func (r *Roller) nextTaped() uint64 {
	if r.head == len(r.tape) {
		r.tape = append(r.tape, r.source.Uint64())
	}
	x := r.tape[r.head]
	r.head++
	r.dropSpentTape()
	return x
}

func (r *Roller) dropSpentTape() {
	if r.marks == 0 && r.head == len(r.tape) {
		r.tape, r.head, r.mode = r.tape[:0], 0, direct
	}
}
