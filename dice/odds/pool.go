package odds

import (
	"math/big"

	"github.com/frayrpg/fray/internal/formula"
)

func (c *calculator) pool(p *formula.Pool) tally {
	faces := p.High - p.Low + 1
	if !c.holds(faces) || !c.afford(float64(faces), 0) {
		return certain(0)
	}
	die := standing(p)
	if p.Explodes != nil {
		if p.Selected > 0 && !p.Compounds {
			return c.selectAmongExploding(p, die)
		}
		die = c.exploded(p, die)
	}
	switch {
	case p.Selected == 0:
		return c.repeated(die, p.Count)
	case p.Keeps:
		return c.keep(die, p.Count, p.Selected, p.Highest)
	default:
		return c.keep(die, p.Count, p.Count-p.Selected, !p.Highest)
	}
}

// standing returns the face that one die is left with after any rerolls.
func standing(p *formula.Pool) tally {
	var sides, rerolled int64
	for face := p.Low; face <= p.High; face++ {
		if sides += p.Ways(face); p.Rerolls(face) {
			rerolled += p.Ways(face)
		}
	}
	die := tally{ways: counts[int64]{}}
	for face := p.Low; face <= p.High; face++ {
		var share int64
		if !p.Rerolls(face) {
			share = 1
		}
		if p.RerollOnce {
			share = share*sides + rerolled
		}
		die.ways.add(face, big.NewInt(p.Ways(face)), big.NewInt(share))
	}
	die.outOf = die.resolved()
	return die
}

// exploded returns the sum of a die and of the extra dice that it earns.
func (c *calculator) exploded(p *formula.Pool, die tally) tally {
	sums := explode(c, p, die, counts[int64]{0: one}, func(sum, value int64) int64 { return sum + value })
	return c.checked(tally{sums, power(die.outOf, c.depth+1)})
}

// explode rolls one exploding die onto each of some hands, with take to add a
// value to a hand. It multiplies the ways by those of depth+1 dice.
func explode[Hand comparable](c *calculator, p *formula.Pool, die tally, rolling counts[Hand], take func(Hand, int64) Hand) counts[Hand] {
	done := counts[Hand]{}
	for extra := range c.depth + 1 {
		if !c.afford(4*float64(len(rolling))*float64(len(die.ways)), p.Count*(c.depth+1)*die.bits()) {
			break
		}
		again, unrolled := counts[Hand]{}, power(die.outOf, c.depth-extra)
		for face, ways := range die.ways {
			value, into := face, again
			if extra > 0 && p.Penetrates {
				value--
			}
			if !p.Explodes(face) {
				into, ways = done, product(ways, unrolled)
			}
			for hand, before := range rolling {
				into.add(take(hand, value), before, ways)
			}
			if !c.holds(int64(len(into))) {
				break
			}
		}
		rolling = again
	}
	return done
}
