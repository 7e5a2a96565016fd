package odds

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/frayrpg/fray/internal/formula"
)

// keep returns the sum of the highest or lowest k of n dice. It goes through
// the faces from the best, and asks only how many dice show each.
func (c *calculator) keep(die tally, n, k int, highest bool) tally {
	_, spread := die.bounds()
	size := float64(k)
	steps := float64(len(die.ways)) * (size*size*(size-1)*float64(spread)/12 + 10*size*size)
	if !c.holds(int64(k)*spread+1) || !c.afford(steps, n*die.bits()) {
		return certain(0)
	}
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

func (s selection) with(value int64, p formula.Choice) selection {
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
func (c *calculator) selectAmongExploding(p *formula.Pool, die tally) tally {
	if p.Selected > maxSelected {
		c.fail(tooLarge(fmt.Sprintf("it keeps or drops too many exploding dice; the limit is %d", maxSelected)))
	}
	hands := counts[selection]{{}: one}
	for range p.Count {
		hands = explode(c, p, die, hands, func(s selection, value int64) selection { return s.with(value, p.Choice) })
	}
	if c.err != nil {
		return certain(0)
	}
	return totals(hands, p.Choice, power(die.outOf, p.Count*(c.depth+1)))
}

// group keeps or drops among members, each of which has its own odds.
func (c *calculator) group(members []*formula.Node, choice formula.Choice) tally {
	if others := len(members) - choice.Selected; others < choice.Selected { // to keep all but one is to drop one
		choice = formula.Choice{Selected: others, Keeps: !choice.Keeps, Highest: !choice.Highest}
	}
	if choice.Selected > maxSelected {
		c.fail(tooLarge(fmt.Sprintf("it both keeps and drops too many rolls of a group; the limit is %d", maxSelected)))
	}
	hands, outOf := counts[selection]{{}: one}, one
	for _, member := range members {
		t, next := c.node(member), counts[selection]{}
		if outOf = product(outOf, t.outOf); !c.afford(4*float64(len(hands))*float64(len(t.ways)), outOf.BitLen()) {
			return certain(0)
		}
		for value, ways := range t.ways {
			for hand, before := range hands {
				next.add(hand.with(value, choice), before, ways)
			}
			if !c.holds(int64(len(next))) {
				return certain(0)
			}
		}
		hands = next
	}
	return totals(hands, choice, outOf)
}

// totals returns what the finished hands count for.
func totals(hands counts[selection], choice formula.Choice, outOf *big.Int) tally {
	t := tally{counts[int64]{}, outOf}
	for s, ways := range hands {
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
