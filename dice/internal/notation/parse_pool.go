package notation

import "strings"

// pool reads from the "d" to the end of this grammar, which allows no spaces:
//
//	pool      = [count] "d" (sides | "%" | "F" | "F.1" | "F.2") { modifier }
//	modifier  = ("r" | "rr" | "ro" | "!" | "!!" | "!p") [condition] | choice
//	choice    = ("k" | "kh" | "kl" | "dh" | "dl") [number] | "d" number
//	condition = number | ("=" | "<" | "<=" | ">" | ">=") ["+" | "-"] number
func (p *parser) pool(start int, count int64) *Node {
	if count < 1 {
		p.fail(start, "roll at least 1 die")
	}
	if count > int64(MaxDice-p.dice) {
		p.fail(start, "too many dice; the limit is %d", MaxDice)
	}
	d := &Pool{Count: int(count)}
	p.dice += d.Count
	p.at++
	p.sides(d)
	p.modifiers(d)
	text := strings.ReplaceAll(p.lowered(start), "f", "F")
	return p.limit(start, &Node{Op: Rolled, Pool: d, Text: text, Span: d.span()})
}

func (p *parser) sides(d *Pool) {
	start := p.at
	if p.take('f') {
		d.Kind, d.Faces = Fudge, Span{Low: -1, High: 1}
		switch {
		case !p.take('.'), p.take('2'):
		case p.take('1'):
			d.Kind = SparseFudge
		default:
			p.expected("1 or 2, for dF.1 or dF.2")
		}
		return
	}
	sides, ok := p.number()
	if !ok && p.take('%') {
		sides, ok = 100, true
	}
	switch {
	case !ok:
		p.expected("the number of sides, F or %")
	case sides < 1:
		p.fail(start, "a die has at least 1 side")
	case sides > MaxSides:
		p.fail(start, "too many sides; the limit is %d", MaxSides)
	}
	d.Faces = Span{Low: 1, High: sides}
}

func (p *parser) modifiers(d *Pool) {
	for {
		start := p.at
		switch {
		case p.take('r'):
			p.reroll(start, d)
		case p.take('!'):
			p.explosion(start, d)
		case p.take('k'), p.take('d'):
			if d.Selected > 0 {
				p.fail(start, "the dice are already kept or dropped")
			}
			d.Choice = p.choice(start, d.Count)
		default:
			return
		}
		if reason := d.endless(); reason != "" {
			p.fail(start, "%s", reason)
		}
	}
}

func (p *parser) reroll(start int, d *Pool) {
	once := !p.take('r') && p.take('o')
	if d.Rerolled != nil && once != d.RerollOnce {
		p.fail(start, "use either r or ro, not both")
	}
	if d.Kind != Numbered && p.peek(0) == '-' && p.peek(1) == '1' {
		p.fail(p.at, `write "=-1" to reroll minuses, or " - 1" to subtract`)
	}
	d.Rerolled, d.RerollOnce = append(d.Rerolled, p.condition(d, d.Faces.Low)), once
}

func (p *parser) explosion(start int, d *Pool) {
	switch {
	case d.Explosion != NoExplosion:
		p.fail(start, "the dice already explode")
	case p.take('!'):
		d.Explosion = Compounding
	case p.take('p'):
		d.Explosion = Penetrating
	default:
		d.Explosion = Exploding
	}
	d.explodesOn = p.condition(d, d.Faces.High)
}

// condition reads which faces a modifier applies to. As on Roll20, < and >
// include their number.
func (p *parser) condition(d *Pool, usual int64) Span {
	start := p.at
	below := p.take('<')
	above := !below && p.take('>')
	compares := p.take('=') || below || above
	negative := compares && !p.take('+') && p.take('-')
	n, ok := p.number()
	switch {
	case !ok && compares:
		p.expected("a face of the die")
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
		p.fail(start, "no face matches: the die shows %d to %d", d.Faces.Low, d.Faces.High)
	}
	return faces
}

// choice reads what follows the "k" or "d", at start, that chooses among count rolls.
func (p *parser) choice(start, count int) Choice {
	keeps := p.lowered(start) == "k"
	highest := p.take('h')
	lowest := !highest && p.take('l')
	n, ok := p.number()
	if !ok {
		if !keeps && !highest && !lowest {
			p.expected("how many dice to drop")
		}
		n = 1
	}
	switch {
	case n < 1:
		p.fail(start, "keep or drop at least 1 die")
	case keeps && n > int64(count):
		p.fail(start, "cannot keep more dice than the %d rolled", count)
	case !keeps && n >= int64(count):
		p.fail(start, "that would drop every die of the %d rolled", count)
	}
	return Choice{Selected: int(n), Keeps: keeps, Highest: highest || keeps && !lowest}
}
