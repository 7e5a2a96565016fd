package dice

import (
	"fmt"
	"slices"
)

// A group is several expressions of which some count, as in max(4dF, 4dF) or
// {d6, d8, d10}kh2.
type group struct {
	members []*node
	choice
	opening, closing string // as they are shown: "max(" and ")", or "{" and "}kh2"
}

// extreme reads from the parenthesis after "max" or "min".
func (p *parser) extreme(start int, name string, keeps selection) (*node, error) {
	if p.peek(0) != '(' {
		return nil, p.expected(fmt.Sprintf(`"(", as in %s(4dF, 4dF)`, name))
	}
	members, err := p.members(')')
	if err != nil {
		return nil, err
	}
	if len(members) == 1 {
		return nil, p.errorf(start, needsTwo)
	}
	return p.limit(start, groupNode(&group{members, choice{keeps, 1}, name + "(", ")"}))
}

// braces reads from "{" to the end of the keep or drop, if one follows.
func (p *parser) braces() (*node, error) {
	start := p.at
	members, err := p.members('}')
	if err != nil {
		return nil, err
	}
	g, end := &group{members: members, opening: "{"}, p.at
	if keeps := p.take('k'); keeps || p.take('d') {
		if len(members) == 1 {
			return nil, p.errorf(start, needsTwo)
		}
		if g.choice, err = p.choice(end, len(members), keeps); err != nil {
			return nil, err
		}
	}
	g.closing = "}" + p.lowered(end)
	return p.limit(start, groupNode(g))
}

// needsTwo refuses what other dice rollers take for a choice among single dice.
const needsTwo = `a choice needs two or more rolls, with commas between them; to choose among the dice of one, write as in "4d6kh1"`

// members reads from an opening bracket to its closing one.
func (p *parser) members(closing rune) (all []*node, err error) {
	start := p.at
	for all == nil || p.peek(0) == ',' {
		n, err := p.nested(p.sum)
		if err != nil {
			return nil, err
		}
		all = append(all, n)
	}
	if !p.take(closing) {
		return nil, p.unended(fmt.Sprintf(`"," or "%c" to match column %d`, closing, start+1))
	}
	return all, nil
}

func groupNode(g *group) *node { return &node{op: chosen, group: g, span: g.span()} }

// span returns bounds on the group's total, which never falls as a member rises.
func (g *group) span() (total span) {
	var lows, highs []int64
	for _, n := range g.members {
		lows, highs = append(lows, n.span.low), append(highs, n.span.high)
		total.open = total.open || n.span.open
	}
	slices.Sort(lows)
	slices.Sort(highs)
	for i, to := g.kept(len(g.members)); i < to; i++ {
		total.low, total.high = total.low+lows[i], total.high+highs[i]
	}
	return total
}

// A standing is how one member of a group came out.
type standing struct {
	total   int64
	dropped bool
}

func (c *cast) rollGroup(g *group, label string) (int64, error) {
	var room [32]contender
	contenders := room[:0]
	for i, n := range g.members {
		from := len(c.terms)
		value, err := c.value(n, label)
		if err != nil {
			return 0, err
		}
		contenders = append(contenders, contender{value: value, from: from, to: len(c.terms), member: i})
		if c.explains {
			c.standings[n] = standing{total: value}
		}
	}
	return g.choose(contenders, func(dropped contender) {
		if c.explains {
			c.standings[g.members[dropped.member]] = standing{dropped.value, true}
			for i := dropped.from; i < dropped.to; i++ {
				c.terms[i].Dropped = true
			}
		}
	}), nil
}

// describeGroup is describe for a group, which shows each member's total.
func (c *cast) describeGroup(b []byte, g *group) []byte {
	b = append(b, g.opening...)
	for i, n := range g.members {
		if i > 0 {
			b = append(b, ", "...)
		}
		if b = c.describe(b, n); n.op != constant {
			b = fmt.Appendf(b, " = %d", c.standings[n].total)
		}
		if c.standings[n].dropped {
			b = append(b, " dropped"...)
		}
	}
	return append(b, g.closing...)
}
