package chain

// A Lump makes a step cheaper; a step need not call it. It stands in for dice
// that can fall in so many ways, of which only a class matters to the rest of
// the step, and returns one way of each class in turn. If it returns false, the
// step should roll those dice.
type Lump = func(ways int, of func(way int) (class int, p float64)) (way int, ok bool)

// A lump is a class of ways: one of them, and the chance of all.
type lump struct {
	class, way int
	p          float64
}

func lumpsOf(ways int, of func(int) (int, float64)) []lump {
	lumps := make([]lump, 0, 8)
	for way := range ways {
		class, p := of(way)
		i := len(lumps) - 1
		for i >= 0 && lumps[i].class != class {
			i--
		}
		if i < 0 {
			lumps = append(lumps, lump{class, way, p})
		} else {
			lumps[i].p += p
		}
	}
	return lumps
}

// lump is the enumerator's [Lump].
func (e *enumerator) lump(ways int, of func(int) (int, float64)) (way int, ok bool) {
	if e.err != nil || e.head < len(e.dealt) || e.p < negligible || e.made == maxChoices || ways < 1 {
		return 0, false
	}
	if e.made == len(e.choices) {
		lumps := lumpsOf(ways, of)
		e.choices = append(e.choices, e.newChoice(len(lumps), lumps))
	}
	c := &e.choices[e.made]
	if c.lumps == nil || c.lumps[c.taken].way >= ways {
		e.err = errFickle
		return 0, false
	}
	if e.made++; e.made > e.fixed {
		e.p *= c.lumps[c.taken].p
	}
	return c.lumps[c.taken].way, true
}
