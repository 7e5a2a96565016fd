package notation

import "strings"

// pool reads from the "d" to the end of this grammar, which allows no spaces:
//
//	pool      = [count] "d" (sides | "%" | "F" | "F.1" | "F.2") { modifier }
//	modifier  = ("r" | "rr" | "ro" | "!" | "!!" | "!p") [condition] | choice
//	choice    = ("k" | "kh" | "kl" | "dh" | "dl") [number] | "d" number
//	condition = number | ("=" | "<" | "<=" | ">" | ">=") ["+" | "-"] number
func (p *parser) pool(start int, count int64) (*Node, error) {
	if count < 1 {
		return nil, p.errorf(start, "roll at least 1 die")
	}
	if count > int64(MaxDice-p.dice) {
		return nil, p.errorf(start, "too many dice; the limit is %d", MaxDice)
	}
	d := &Pool{Count: int(count)}
	p.dice += d.Count
	p.at++
	if err := p.sides(d); err != nil {
		return nil, err
	}
	if err := p.modifiers(d); err != nil {
		return nil, err
	}
	text := strings.ReplaceAll(p.lowered(start), "f", "F")
	return p.limit(start, &Node{Op: Rolled, Pool: d, Text: text, Span: d.span()})
}

func (p *parser) sides(d *Pool) error {
	start := p.at
	if p.take('f') {
		d.Kind, d.Faces = Fudge, Span{Low: -1, High: 1}
		switch {
		case !p.take('.'), p.take('2'):
		case p.take('1'):
			d.Kind = SparseFudge
		default:
			return p.expected("1 or 2, for dF.1 or dF.2")
		}
		return nil
	}
	sides, ok := p.number()
	if !ok && p.take('%') {
		sides, ok = 100, true
	}
	switch {
	case !ok:
		return p.expected("the number of sides, F or %")
	case sides < 1:
		return p.errorf(start, "a die has at least 1 side")
	case sides > MaxSides:
		return p.errorf(start, "too many sides; the limit is %d", MaxSides)
	}
	d.Faces = Span{Low: 1, High: sides}
	return nil
}

func (p *parser) modifiers(d *Pool) error {
	for {
		start := p.at
		var err error
		switch {
		case p.take('r'):
			err = p.reroll(start, d)
		case p.take('!'):
			err = p.explosion(start, d)
		case p.take('k'):
			err = p.selection(start, d, true)
		case p.take('d'):
			err = p.selection(start, d, false)
		default:
			return nil
		}
		if err != nil {
			return err
		}
		if reason := d.endless(); reason != "" {
			return p.errorf(start, "%s", reason)
		}
	}
}

func (p *parser) reroll(start int, d *Pool) error {
	once := !p.take('r') && p.take('o')
	if d.Rerolled != nil && once != d.RerollOnce {
		return p.errorf(start, "use either r or ro, not both")
	}
	if d.Kind != Numbered && p.peek(0) == '-' && p.peek(1) == '1' {
		return p.errorf(p.at, `write "=-1" to reroll minuses, or " - 1" to subtract`)
	}
	faces, err := p.condition(d, d.Faces.Low)
	d.Rerolled, d.RerollOnce = append(d.Rerolled, faces), once
	return err
}

func (p *parser) explosion(start int, d *Pool) (err error) {
	switch {
	case d.Explosion != NoExplosion:
		return p.errorf(start, "the dice already explode")
	case p.take('!'):
		d.Explosion = Compounding
	case p.take('p'):
		d.Explosion = Penetrating
	default:
		d.Explosion = Exploding
	}
	d.explodesOn, err = p.condition(d, d.Faces.High)
	return err
}

// condition reads which faces a modifier applies to. As on Roll20, < and >
// include their number.
func (p *parser) condition(d *Pool, usual int64) (Span, error) {
	start := p.at
	below := p.take('<')
	above := !below && p.take('>')
	compares := p.take('=') || below || above
	negative := compares && !p.take('+') && p.take('-')
	n, ok := p.number()
	switch {
	case !ok && compares:
		return Span{}, p.expected("a face of the die")
	case !ok:
		n = usual
	case negative:
		n = -n
	}
	faces := d.Faces
	if !below {
		faces.Low = max(faces.Low, n)
	}
	if !above {
		faces.High = min(faces.High, n)
	}
	if faces.empty() {
		return Span{}, p.errorf(start, "no face matches: the die shows %d to %d", d.Faces.Low, d.Faces.High)
	}
	return faces, nil
}

func (p *parser) selection(start int, d *Pool, keeps bool) (err error) {
	if d.Selected > 0 {
		return p.errorf(start, "the dice are already kept or dropped")
	}
	d.Choice, err = p.choice(start, d.Count, keeps)
	return err
}

// choice reads what follows the "k" or "d" that chooses among count rolls.
func (p *parser) choice(start, count int, keeps bool) (c Choice, err error) {
	highest := p.take('h')
	lowest := !highest && p.take('l')
	n, ok := p.number()
	if !ok {
		if !keeps && !highest && !lowest {
			return c, p.expected("how many dice to drop")
		}
		n = 1
	}
	switch {
	case n < 1:
		return c, p.errorf(start, "keep or drop at least 1 die")
	case keeps && n > int64(count):
		return c, p.errorf(start, "cannot keep more dice than the %d rolled", count)
	case !keeps && n >= int64(count):
		return c, p.errorf(start, "that would drop every die of the %d rolled", count)
	}
	return Choice{Selected: int(n), Keeps: keeps, Highest: highest || keeps && !lowest}, nil
}
