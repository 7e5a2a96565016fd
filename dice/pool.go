package dice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// ErrFacesNeeded is the failure of a roll that keeps, drops, rerolls or
// explodes Fudge dice of which a player gave only the total.
var ErrFacesNeeded = errors.New("the faces are needed, not just their total")

// A pool is some dice of one kind and what is done with them, as in 4d6r1kh3.
type pool struct {
	count int
	kind  dieKind
	faces span

	rerolls    []span
	rerollOnce bool

	explosion  explosion
	explodesOn span

	choice
}

type dieKind uint8

const (
	numbered    dieKind = iota
	fudge               // dF and dF.2: two faces each of minus, blank and plus
	sparseFudge         // dF.1: one minus, four blanks and one plus
)

type explosion uint8

const (
	noExplosion explosion = iota
	exploding             // the extra die joins the pool
	compounding           // it adds to the die that exploded
	penetrating           // it joins the pool and counts one less
)

// A choice says which dice of a pool count, or which members of a group.
type choice struct {
	selection selection
	selected  int // how many the selection keeps or drops
}

type selection uint8

const (
	keepAll selection = iota
	keepHighest
	keepLowest
	dropHighest
	dropLowest
)

// kept returns which of n count, as places in order from the lowest.
func (c choice) kept(n int) (from, to int) {
	switch c.selection {
	case keepHighest:
		return n - c.selected, n
	case keepLowest:
		return 0, c.selected
	case dropHighest:
		return 0, n - c.selected
	case dropLowest:
		return c.selected, n
	default:
		return 0, n
	}
}

// standing returns the lowest and highest face that rerolls can leave.
func (p *pool) standing() span {
	if p.rerollOnce {
		return p.faces
	}
	return p.faces.without(p.rerolls)
}

// span returns bounds on the pool's total.
func (p *pool) span() span {
	from, to := p.kept(p.count)
	n, die := int64(to-from), p.standing()
	total := span{low: n * die.low, high: n * die.high}
	if p.explosion == noExplosion {
		return total
	}
	total.high, total.open = MaxTotal, true
	if p.kind != numbered {
		total.low = -MaxTotal
	} else if p.explosion == penetrating && p.selection != keepAll {
		total.low -= n
	}
	return total
}

// A contender is a die, or a member of a group, that may be kept or dropped.
type contender struct {
	value    int64
	from, to int // among the cast's dice, of which a compounded die has several; for a member, among its terms
	member   int // its place in a group
}

func (c *cast) rollPool(p *pool) (int64, error) {
	if p.kind == fudge && p.rerolls == nil && p.explosion == noExplosion && p.selection == keepAll {
		return c.sumFudge(p.count)
	}
	var (
		room       [32]contender
		contenders = room[:0]
		total      int64
		handful    Fudge
	)
	for i := range p.count {
		var face int64
		if p.kind == fudge {
			if i%4 == 0 {
				var err error
				if handful, err = c.fudgeFaces(min(4, p.count-i)); err != nil {
					return 0, err
				}
			}
			face = int64(handful.face(i % 4))
		} else {
			face = c.rollDie(p)
		}
		for extra := false; ; extra = true {
			from := len(c.dice)
			value, explodes, err := c.settle(p, face, extra)
			if err != nil {
				return 0, err
			}
			switch {
			case p.selection == keepAll:
				total += value
			case extra && p.explosion == compounding:
				last := &contenders[len(contenders)-1]
				last.value, last.to = last.value+value, len(c.dice)
			default:
				contenders = append(contenders, contender{value: value, from: from, to: len(c.dice)})
			}
			if !explodes {
				break
			}
			if face, err = c.rollExtra(p); err != nil {
				return 0, err
			}
		}
	}
	return total + p.choose(contenders, func(dropped contender) {
		for i := dropped.from; i < dropped.to; i++ {
			c.dice[i].Dropped = !c.dice[i].Rerolled
		}
	}), nil
}

// sumFudge rolls Fudge dice whose faces matter only to an account of the roll.
func (c *cast) sumFudge(count int) (total int64, err error) {
	seen := c.explains
	for ; count > 0; count -= 4 {
		handful := c.roller.FudgeN(min(4, count))
		if seen && c.roller.hides() {
			handful = c.roller.Reveal(handful)
		}
		total += int64(handful.Total())
		if seen = seen && handful.HasFaces(); seen {
			for die := range handful.Len() {
				c.dice = append(c.dice, Die{Value: handful.face(die)})
			}
		}
	}
	if !seen {
		c.dice = nil
	}
	return total, c.roller.err
}

// fudgeFaces rolls a handful whose faces matter, and will not guess them.
func (c *cast) fudgeFaces(n int) (Fudge, error) {
	handful := c.roller.FudgeN(n)
	if !handful.HasFaces() && !c.roller.hides() && n > 1 {
		return Fudge{}, fmt.Errorf("%ddF was given as %v: %w", n, handful, ErrFacesNeeded)
	}
	return c.roller.Reveal(handful), nil
}

func (c *cast) rollDie(p *pool) int64 {
	switch p.kind {
	case fudge:
		return int64(c.roller.FudgeN(1).Total())
	case sparseFudge:
		return [...]int64{-1, 0, 0, 0, 0, 1}[c.roller.Die(6)-1]
	default:
		return int64(c.roller.Die(int(p.faces.high)))
	}
}

func (c *cast) rollExtra(p *pool) (int64, error) {
	if c.extraDice++; c.extraDice > MaxExtraDice {
		return 0, fmt.Errorf("the dice were rerolled or exploded too often; the limit is %d times", MaxExtraDice)
	}
	return c.rollDie(p), c.roller.err
}

// settle rerolls a die until it stands, and returns what it counts for.
func (c *cast) settle(p *pool, face int64, extra bool) (value int64, explodes bool, err error) {
	for again := true; again && anyHolds(p.rerolls, face); again = !p.rerollOnce {
		c.note(Die{Value: int(face), Rerolled: true})
		if face, err = c.rollExtra(p); err != nil {
			return 0, false, err
		}
	}
	value, explodes = face, p.explosion != noExplosion && p.explodesOn.holds(face)
	if extra && p.explosion == penetrating {
		value--
	}
	c.note(Die{Value: int(value), Exploded: explodes})
	return value, explodes, c.roller.err
}

func (c *cast) note(d Die) {
	if c.explains {
		c.dice = append(c.dice, d)
	}
}

// choose sums the contenders that are kept, and hands the others to drop.
func (c choice) choose(contenders []contender, drop func(contender)) (total int64) {
	slices.SortStableFunc(contenders, func(a, b contender) int { return cmp.Compare(a.value, b.value) })
	from, to := c.kept(len(contenders))
	for place, d := range contenders {
		if from <= place && place < to {
			total += d.value
		} else {
			drop(d)
		}
	}
	return total
}
