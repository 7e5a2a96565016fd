package rules

import (
	"math/bits"
	"slices"
)

// A fieldIndex finds the foes near a point without looking at everyone. It holds nothing but
// what the state says, and is built when a large fight first asks.
type fieldIndex struct {
	built   bool
	trees   []sideTree // by side
	slots   []slot     // by combatant
	changes int        // since it was built
	keys    []uint64   // room for sorting a side
	found   indexSet   // room for an answer
}

// A slot is where a combatant is in the trees: a side, and 1 more than its place among the
// members, or 0 for none.
type slot struct{ side, member int32 }

// A sideTree is a tree of boxes around the members of one side. Node n has the children 2n and
// 2n+1, and the second half of the nodes are the leaves.
type sideTree struct {
	members []member // in an order that has neighbors share a leaf
	boxes   []box
}

// A member stood on its side when the index was built. While it does not, it is nowhere.
type member struct {
	at    Point
	index int
}

const (
	fewCombatants = 24 // are quicker to look through than to index
	leafSize      = 8
	indexBits     = 14 // hold MaxCombatants
)

// nowhere is farther than MaxDistance from every place.
var nowhere = Point{3 * MaxDistance, 3 * MaxDistance}

// A box is empty if its low corner is beyond its high one.
type box struct{ low, high Point }

var emptyBox = box{nowhere, Point{-nowhere.X, -nowhere.Y}}

func (b box) with(o box) box {
	return box{Point{min(b.low.X, o.low.X), min(b.low.Y, o.low.Y)}, Point{max(b.high.X, o.high.X), max(b.high.Y, o.high.Y)}}
}

// nearest returns the distance from p to b, which is beyond MaxDistance if b is empty.
func (b box) nearest(p Point) int { return max(b.low.X-p.X, p.X-b.high.X, b.low.Y-p.Y, p.Y-b.high.Y) }

func (b box) farthest(p Point) int { return max(p.X-b.low.X, b.high.X-p.X, p.Y-b.low.Y, b.high.Y-p.Y) }

// sortKey interleaves the bits of c's coordinates, and ends in c's index.
func sortKey(c *Combatant) uint64 {
	spread := func(n int32) uint64 {
		v := uint64(n + MaxNumber)
		v = (v | v<<16) & 0x0000ffff0000ffff
		v = (v | v<<8) & 0x00ff00ff00ff00ff
		v = (v | v<<4) & 0x0f0f0f0f0f0f0f0f
		v = (v | v<<2) & 0x3333333333333333
		return (v | v<<1) & 0x5555555555555555
	}
	return (spread(c.state.x)<<1|spread(c.state.y))<<indexBits | uint64(c.index)
}

// indexed reports whether the fight is large enough for the index, and if so makes that ready.
// It is built again once many have moved, as its boxes have then grown loose.
func (f *Fight) indexed() bool {
	n := len(f.combatants)
	if n > fewCombatants && (!f.index.built || f.index.changes >= 4*n) {
		f.index.build(f)
	}
	return n > fewCombatants
}

func (x *fieldIndex) build(f *Fight) {
	x.built, x.changes = true, 0
	x.slots, x.trees = resized(x.slots, len(f.combatants)), resized(x.trees, len(f.roster.sides))
	clear(x.slots)
	for side := range x.trees {
		t := &x.trees[side]
		x.keys, t.members = x.keys[:0], t.members[:0]
		for _, i := range f.roster.sides[side].standing {
			x.keys = append(x.keys, sortKey(f.combatants[i]))
		}
		slices.Sort(x.keys)
		for _, key := range x.keys {
			c := f.combatants[key%(1<<indexBits)]
			t.members = append(t.members, member{c.At(), c.index})
			x.slots[c.index] = slot{int32(side), int32(len(t.members))}
		}
		t.boxes = resized(t.boxes, 2<<bits.Len(uint(len(t.members)/leafSize)))
		for node := len(t.boxes) - 1; node > 0; node-- {
			t.boxes[node] = t.fit(node)
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (t *sideTree) isLeaf(node int) bool { return node >= len(t.boxes)/2 }

// under returns the members in the leaves under a node.
func (t *sideTree) under(node int) []member {
	leaves := len(t.boxes) / 2
	height := bits.Len(uint(leaves)) - bits.Len(uint(node))
	first := (node<<height - leaves) * leafSize
	return t.members[min(first, len(t.members)):min(first+leafSize<<height, len(t.members))]
}

// fit returns the box that a node should have.
func (t *sideTree) fit(node int) box {
	if !t.isLeaf(node) {
		return t.boxes[2*node].with(t.boxes[2*node+1])
	}
	b := emptyBox
	for _, m := range t.under(node) {
		if m.at != nowhere {
			b = b.with(box{m.at, m.at})
		}
	}
	return b
}

// update follows a change to c's place, status or side.
func (x *fieldIndex) update(c *Combatant) {
	if x.built && c.index >= 0 {
		x.refit(c)
	}
}

func (x *fieldIndex) refit(c *Combatant) {
	if c.index >= len(x.slots) || x.slots[c.index].member == 0 || x.slots[c.index].side != c.state.side {
		x.built = false
		return
	}
	t, i := &x.trees[c.state.side], int(x.slots[c.index].member)-1
	if t.members[i].at = c.At(); !c.Standing() {
		t.members[i].at = nowhere
	}
	x.changes++
	for node := len(t.boxes)/2 + i/leafSize; node > 0; node /= 2 {
		b := t.fit(node)
		if b == t.boxes[node] {
			break
		}
		t.boxes[node] = b
	}
}

// nearest returns the distance from p to the nearest member under a node, if that is less than
// best, and otherwise best. It looks no further once it has found one within enough.
func (t *sideTree) nearest(node int, p Point, enough, best int) int {
	if best <= enough || t.boxes[node].nearest(p) >= best {
		return best
	}
	if t.isLeaf(node) {
		for _, m := range t.under(node) {
			best = min(best, p.Distance(m.at))
		}
		return best
	}
	nearer := 2 * node
	if t.boxes[nearer+1].nearest(p) < t.boxes[nearer].nearest(p) {
		nearer++
	}
	return t.nearest(nearer^1, p, enough, t.nearest(nearer, p, enough, best))
}

// search visits runs of members that include all within so many feet of p, until visit returns false.
func (t *sideTree) search(p Point, feet int, visit func([]member) bool) {
	for node := 1; ; {
		if b := &t.boxes[node]; b.nearest(p) <= feet {
			if !t.isLeaf(node) && b.farthest(p) > feet {
				node *= 2
				continue
			}
			if !visit(t.under(node)) {
				return
			}
		}
		if node = (node + 1) >> bits.TrailingZeros(uint(node+1)); node == 1 { // the next to the right
			return
		}
	}
}

// An indexSet has a bit for each combatant, in the encounter's order.
type indexSet []uint64

func (s indexSet) add(i int) { s[uint(i)/64] |= 1 << (uint(i) % 64) }

func (s indexSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// nth returns the index that has n before it in the set, which must hold more than n.
func (s indexSet) nth(n int) int {
	i := 0
	for ; n >= bits.OnesCount64(s[i]); i++ {
		n -= bits.OnesCount64(s[i])
	}
	word := s[i]
	for range n {
		word &= word - 1
	}
	return i*64 + bits.TrailingZeros64(word)
}

func (f *Fight) membersOf(s indexSet) (members []*Combatant) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			members = append(members, f.combatants[i*64+bits.TrailingZeros64(word)])
		}
	}
	return members
}

// foesWithinOrNearest returns the standing foes within so many feet of c, or else the nearest. If
// that is plainly every foe, it may return only all. The set is good until the next call.
func (c *Combatant) foesWithinOrNearest(feet int) (found indexSet, all bool) {
	f, at := c.fight, c.At()
	f.index.found = resized(f.index.found, len(f.combatants)/64+1)
	found = f.index.found
	if !f.indexed() {
		found[0] = c.fewFoesWithinOrNearest(feet)
		return found, false
	}
	nearest, farthest := MaxDistance, 0
	for side := range f.index.trees {
		if t := &f.index.trees[side]; side != int(c.state.side) {
			nearest, farthest = t.nearest(1, at, feet, nearest), max(farthest, t.boxes[1].farthest(at))
		}
	}
	if feet = max(min(feet, MaxDistance), nearest); farthest <= feet {
		return nil, true
	}
	clear(found)
	for side := range f.index.trees {
		if side == int(c.state.side) {
			continue
		}
		f.index.trees[side].search(at, feet, func(members []member) bool {
			f.chargeSteps(len(members) / leafSize)
			found.addWithin(members, at, feet)
			return true
		})
	}
	return found, false
}

func (s indexSet) addWithin(members []member, p Point, feet int) {
	for _, m := range members {
		if uint(m.at.X-p.X+feet) <= uint(2*feet) && uint(m.at.Y-p.Y+feet) <= uint(2*feet) {
			s.add(m.index)
		}
	}
}

func (c *Combatant) fewFoesWithinOrNearest(feet int) (found uint64) {
	at, least := c.At(), nowhere.X
	for _, other := range c.fight.combatants {
		if other.state.side == c.state.side || !other.Standing() {
			continue
		}
		distance := max(at.Distance(other.At()), feet)
		if distance < least {
			found, least = 0, distance
		}
		if distance == least {
			found |= 1 << other.index
		}
	}
	return found
}

// countFlankers returns how many standing foes have c within their melee reach. It may stop at most.
func (c *Combatant) countFlankers(most int) (n int) {
	f, at := c.fight, c.At()
	count := func(foe *Combatant) {
		if melee := foe.reach().Melee; melee > 0 && at.Distance(foe.At()) <= melee {
			n++
		}
	}
	if !f.indexed() {
		for _, other := range f.combatants {
			if other.state.side != c.state.side && other.Standing() {
				count(other)
			}
		}
		return n
	}
	feet := max(f.longestReach, DefaultReach)
	for side := range f.index.trees {
		if side == int(c.state.side) {
			continue
		}
		f.index.trees[side].search(at, feet, func(members []member) bool {
			for i := 0; i < len(members) && n < most; i++ {
				if at.Distance(members[i].at) <= feet {
					count(f.combatants[members[i].index])
				}
			}
			return n < most
		})
	}
	return n
}
