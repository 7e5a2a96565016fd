package odds

import (
	"math/big"
	"slices"

	"github.com/frayrpg/fray/dice/internal/notation"
)

func (c *calculator) pool(p *notation.Pool) tally {
	faces := p.Faces.High - p.Faces.Low + 1
	checkSize(faces)
	c.charge(float64(faces), 0)
	die := standing(p)
	if p.Explosion != notation.NoExplosion {
		if p.Selected > 0 && p.Explosion != notation.Compounding {
			return c.selectAmongExploding(p, die)
		}
		die = c.exploded(p, die)
	}
	if p.Selected == 0 {
		return c.repeated(die, p.Count)
	}
	from, to := p.Kept(p.Count)
	return c.keep(die, p.Count, to-from, p.Keeps == p.Highest)
}

// sidesWith returns how many of a die's sides show a face.
func sidesWith(p *notation.Pool, face int64) int64 {
	if p.Kind == notation.SparseFudge && face == 0 {
		return 4
	}
	return 1
}

// standing returns the face that one die is left with after any rerolls.
func standing(p *notation.Pool) tally {
	var sides, rerolled int64
	for face := p.Faces.Low; face <= p.Faces.High; face++ {
		if sides += sidesWith(p, face); p.Rerolls(face) {
			rerolled += sidesWith(p, face)
		}
	}
	die := tally{ways: counts[int64]{}}
	for face := p.Faces.Low; face <= p.Faces.High; face++ {
		var share int64
		if !p.Rerolls(face) {
			share = 1
		}
		if p.RerollOnce {
			share = share*sides + rerolled
		}
		die.ways.add(face, big.NewInt(sidesWith(p, face)), big.NewInt(share))
	}
	die.outOf = die.resolved()
	return die
}

// exploded returns the sum of a die and of the extra dice that it earns.
func (c *calculator) exploded(p *notation.Pool, die tally) tally {
	sums := explode(c, p, die, counts[int64]{0: one}, func(sum, value int64) int64 { return sum + value })
	return checked(tally{sums, power(die.outOf, c.depth+1)})
}

// explode rolls one exploding die onto each of some partial rolls, with take to add
// a value to one. It multiplies the ways by those of depth+1 dice.
func explode[Partial comparable](c *calculator, p *notation.Pool, die tally, rolling counts[Partial], take func(Partial, int64) Partial) counts[Partial] {
	done := counts[Partial]{}
	for extra := range c.depth + 1 {
		c.charge(4*float64(len(rolling))*float64(len(die.ways)), p.Count*(c.depth+1)*die.bits())
		again, unrolled := counts[Partial]{}, power(die.outOf, c.depth-extra)
		for face, ways := range die.ways {
			value, into := face, again
			if extra > 0 && p.Explosion == notation.Penetrating {
				value--
			}
			if !p.Explodes(face) {
				into, ways = done, product(ways, unrolled)
			}
			for partial, before := range rolling {
				into.add(take(partial, value), before, ways)
			}
			checkSize(len(into))
		}
		rolling = again
	}
	return done
}

// keep returns the sum of the highest or lowest k of n dice. It goes through
// the faces from the best, and asks only how many dice show each.
func (c *calculator) keep(die tally, n, k int, highest bool) tally {
	_, spread := die.bounds()
	size := float64(k)
	steps := float64(len(die.ways)) * (size*size*(size-1)*float64(spread)/12 + 10*size*size)
	checkSize(int64(k)*spread + 1)
	c.charge(steps, n*die.bits())
	faces := die.values()
	if highest {
		slices.Reverse(faces)
	}
	t, worse := tally{counts[int64]{}, power(die.outOf, n)}, die.resolved()
	// sums[j] counts the ways for j dice to show better faces than the next.
	sums := make([]counts[int64], k)
	for j := range sums {
		sums[j] = counts[int64]{}
	}
	sums[0].add(0, one, one)
	for _, face := range faces {
		noBetter := worse
		worse = new(big.Int).Sub(worse, die.ways[face])
		for j := k - 1; j >= 0; j-- {
			// enough ends as the ways for this face to fill all the places left.
			enough, chosen := power(noBetter, n-j), one
			for showing := 0; j+showing < k; showing++ {
				if showing > 0 {
					chosen = product(chosen, product(die.ways[face], big.NewInt(int64(n-j-showing+1))))
					chosen.Quo(chosen, big.NewInt(int64(showing)))
					shift(sums[j+showing], sums[j], int64(showing)*face, chosen)
				}
				enough.Sub(enough, product(chosen, power(worse, n-j-showing)))
			}
			shift(t.ways, sums[j], int64(k-j)*face, enough)
		}
	}
	return t
}

func shift(into, from counts[int64], by int64, times *big.Int) {
	for sum, ways := range from {
		into.add(sum+by, ways, times)
	}
}

// maxSelected is the most dice that can be kept or dropped from a pool that
// grows, or members from a group.
const maxSelected = 12

// A selection is as much of a growing pool as matters: the dice that would be
// kept or dropped so far, in order, and the sum of the others if those count.
type selection struct {
	dice   [maxSelected]int32
	n      int
	others int64
}

func (s selection) with(value int64, p notation.Choice) selection {
	spare := int32(value)
	for i, held := range s.dice[:s.n] {
		if spare > held == p.Highest {
			s.dice[i], spare = spare, held
		}
	}
	if s.n < p.Selected {
		s.dice[s.n] = spare
		s.n++
	} else if !p.Keeps {
		s.others += int64(spare)
	}
	return s
}

// selectAmongExploding keeps or drops in a pool that each explosion adds a die to.
func (c *calculator) selectAmongExploding(p *notation.Pool, die tally) tally {
	checkLimit(p.Selected, maxSelected, "it keeps or drops too many exploding dice")
	partials := counts[selection]{{}: one}
	for range p.Count {
		partials = explode(c, p, die, partials, func(s selection, value int64) selection { return s.with(value, p.Choice) })
	}
	return totals(partials, p.Choice, power(die.outOf, p.Count*(c.depth+1)))
}

// group keeps or drops among members, each of which has its own odds.
func (c *calculator) group(members []*notation.Node, choice notation.Choice) tally {
	if others := len(members) - choice.Selected; others < choice.Selected { // to keep all but one is to drop one
		choice = notation.Choice{Selected: others, Keeps: !choice.Keeps, Highest: !choice.Highest}
	}
	checkLimit(choice.Selected, maxSelected, "it both keeps and drops too many rolls of a group")
	partials, outOf := counts[selection]{{}: one}, one
	for _, member := range members {
		t, next := c.node(member), counts[selection]{}
		outOf = product(outOf, t.outOf)
		c.charge(4*float64(len(partials))*float64(len(t.ways)), outOf.BitLen())
		for value, ways := range t.ways {
			for partial, before := range partials {
				next.add(partial.with(value, choice), before, ways)
			}
			checkSize(len(next))
		}
		partials = next
	}
	return totals(partials, choice, outOf)
}

// totals returns what the finished selections count for.
func totals(partials counts[selection], choice notation.Choice, outOf *big.Int) tally {
	t := tally{counts[int64]{}, outOf}
	for s, ways := range partials {
		sum := s.others
		if choice.Keeps {
			for _, value := range s.dice {
				sum += int64(value)
			}
		}
		t.ways.add(sum, ways, one)
	}
	return t
}
