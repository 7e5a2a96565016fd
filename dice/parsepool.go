package dice

import "strings"

// pool reads from the "d" to the end of this grammar, which allows no spaces:
//
//	pool      = [count] "d" (sides | "%" | "F" | "F.1" | "F.2") { modifier }
//	modifier  = ("r" | "rr" | "ro" | "!" | "!!" | "!p") [condition] | choice
//	choice    = ("k" | "kh" | "kl" | "dh" | "dl") [number] | "d" number
//	condition = number | ("=" | "<" | "<=" | ">" | ">=") ["+" | "-"] number
func (p *parser) pool(start int, count int64) (*node, error) {
	if count < 1 {
		return nil, p.errorf(start, "roll at least 1 die")
	}
	if count > int64(MaxDice-p.dice) {
		return nil, p.errorf(start, "too many dice; the limit is %d", MaxDice)
	}
	d := &pool{count: int(count)}
	p.dice += d.count
	p.at++
	if err := p.sides(d); err != nil {
		return nil, err
	}
	if err := p.modifiers(d); err != nil {
		return nil, err
	}
	text := strings.ReplaceAll(p.lowered(start), "f", "F")
	return p.limit(start, &node{op: rolled, pool: d, text: text, span: d.span()})
}

func (p *parser) sides(d *pool) error {
	start := p.at
	if p.take('f') {
		d.kind, d.faces = fudge, span{low: -1, high: 1}
		switch {
		case !p.take('.'), p.take('2'):
		case p.take('1'):
			d.kind = sparseFudge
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
	d.faces = span{low: 1, high: sides}
	return nil
}

func (p *parser) modifiers(d *pool) error {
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

// endless says why the pool's modifiers leave no face alone, if so.
func (p *pool) endless() string {
	if p.faces.without(p.rerolls).empty() {
		return "every face would be rerolled"
	}
	if p.explosion == noExplosion {
		return ""
	}
	again := []span{p.explodesOn}
	if !p.rerollOnce {
		again = append(again, p.rerolls...)
	}
	if p.faces.without(again).empty() {
		return "the dice would explode forever"
	}
	return ""
}

func (p *parser) reroll(start int, d *pool) error {
	once := !p.take('r') && p.take('o')
	if d.rerolls != nil && once != d.rerollOnce {
		return p.errorf(start, "use either r or ro, not both")
	}
	if d.kind != numbered && p.peek(0) == '-' && p.peek(1) == '1' {
		return p.errorf(p.at, `write "=-1" to reroll minuses, or " - 1" to subtract`)
	}
	faces, err := p.condition(d, d.faces.low)
	d.rerolls, d.rerollOnce = append(d.rerolls, faces), once
	return err
}

func (p *parser) explosion(start int, d *pool) (err error) {
	switch {
	case d.explosion != noExplosion:
		return p.errorf(start, "the dice already explode")
	case p.take('!'):
		d.explosion = compounding
	case p.take('p'):
		d.explosion = penetrating
	default:
		d.explosion = exploding
	}
	d.explodesOn, err = p.condition(d, d.faces.high)
	return err
}

// condition reads which faces a modifier applies to. As on Roll20, < and >
// include their number.
func (p *parser) condition(d *pool, usual int64) (span, error) {
	start := p.at
	below := p.take('<')
	above := !below && p.take('>')
	compares := p.take('=') || below || above
	negative := compares && !p.take('+') && p.take('-')
	n, ok := p.number()
	switch {
	case !ok && compares:
		return span{}, p.expected("a face of the die")
	case !ok:
		n = usual
	case negative:
		n = -n
	}
	faces := d.faces
	if !below {
		faces.low = max(faces.low, n)
	}
	if !above {
		faces.high = min(faces.high, n)
	}
	if faces.empty() {
		return span{}, p.errorf(start, "no face matches: the die shows %d to %d", d.faces.low, d.faces.high)
	}
	return faces, nil
}

func (p *parser) selection(start int, d *pool, keeps bool) (err error) {
	if d.selection != keepAll {
		return p.errorf(start, "the dice are already kept or dropped")
	}
	d.choice, err = p.choice(start, d.count, keeps)
	return err
}

// choice reads what follows the "k" or "d" that chooses among count rolls.
func (p *parser) choice(start, count int, keeps bool) (c choice, err error) {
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
	case keeps && lowest:
		return choice{keepLowest, int(n)}, nil
	case keeps:
		return choice{keepHighest, int(n)}, nil
	case highest:
		return choice{dropHighest, int(n)}, nil
	}
	return choice{dropLowest, int(n)}, nil
}
