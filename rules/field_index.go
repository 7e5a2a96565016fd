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
	found   []int32    // room for a small fight's answer
	marks   []uint64   // room for putting an answer in order
}

// A slot is where a combatant is in the trees: a side, and 1 more than its leaf, or 0 for none.
type slot struct{ side, leaf int32 }

// A sideTree is a tree of boxes around the standing members of one side. Node n has the
// children 2n and 2n+1, and the second half of the nodes are the leaves.
type sideTree struct {
	members []uint64 // sorted keys, so that neighbors share a leaf
	boxes   []box
	changes int
	// A crowd on one point asks the same thing many times, so the side's last answer is kept.
	asked  search
	answer []int32
}

// A search is a question about foes, which holds until their side changes again.
type search struct {
	at               Point
	feet, foeChanges int
}

const (
	fewCombatants = 24 // are quicker to look through than to index
	leafSize      = 8
	indexBits     = 14 // hold MaxCombatants
)

// A box is empty if its low corner is beyond its high one.
type box struct{ low, high Point }

var emptyBox = box{Point{3 * MaxDistance, 3 * MaxDistance}, Point{-3 * MaxDistance, -3 * MaxDistance}}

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
	x, n := &f.index, len(f.combatants)
	if n <= fewCombatants {
		return false
	}
	if x.built && x.changes < 4*n {
		return true
	}
	x.built, x.changes = true, 0
	x.slots, x.trees, x.marks = resized(x.slots, n), resized(x.trees, len(f.roster.sides)), resized(x.marks, n/64+1)
	clear(x.slots)
	for side := range x.trees {
		t := &x.trees[side]
		t.members, t.changes, t.asked = t.members[:0], 0, search{foeChanges: -1}
		for _, i := range f.roster.sides[side].standing {
			t.members = append(t.members, sortKey(f.combatants[i]))
		}
		slices.Sort(t.members)
		for i, key := range t.members {
			x.slots[key%(1<<indexBits)] = slot{int32(side), int32(i/leafSize + 1)}
		}
		t.boxes = resized(t.boxes, 2<<bits.Len(uint(len(t.members)/leafSize)))
		for node := len(t.boxes) - 1; node > 0; node-- {
			t.fit(f, int32(side), node)
		}
	}
	return true
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// leaf returns the keys of a node's members, and whether it is a leaf.
func (t *sideTree) leaf(node int) (keys []uint64, ok bool) {
	first := (node - len(t.boxes)/2) * leafSize
	if first < 0 {
		return nil, false
	}
	return t.members[min(first, len(t.members)):min(first+leafSize, len(t.members))], true
}

// member returns the combatant of a key, if it still stands on this side.
func (f *Fight) member(key uint64, side int32) *Combatant {
	if c := f.combatants[key%(1<<indexBits)]; c.Standing() && c.state.side == side {
		return c
	}
	return nil
}

// fit draws a node's box anew.
func (t *sideTree) fit(f *Fight, side int32, node int) {
	keys, isLeaf := t.leaf(node)
	if !isLeaf {
		t.boxes[node] = t.boxes[2*node].with(t.boxes[2*node+1])
		return
	}
	b := emptyBox
	for _, key := range keys {
		if c := f.member(key, side); c != nil {
			b = b.with(box{c.At(), c.At()})
		}
	}
	t.boxes[node] = b
}

// update follows a change to c's place, status or side.
func (x *fieldIndex) update(c *Combatant) {
	if x.built && c.index >= 0 {
		x.refit(c)
	}
}

func (x *fieldIndex) refit(c *Combatant) {
	if c.index >= len(x.slots) || x.slots[c.index].leaf == 0 || x.slots[c.index].side != c.state.side {
		x.built = false
		return
	}
	t := &x.trees[c.state.side]
	x.changes, t.changes = x.changes+1, t.changes+1
	for node := len(t.boxes)/2 + int(x.slots[c.index].leaf) - 1; node > 0; node /= 2 {
		before := t.boxes[node]
		if t.fit(c.fight, c.state.side, node); t.boxes[node] == before {
			break
		}
	}
}

// eachFoeWithin visits the standing foes within so many feet of c, in any order. visit returns
// the distance within which to go on, which may be less.
func (c *Combatant) eachFoeWithin(feet int, visit func(foe *Combatant, distance int) int) {
	f, at := c.fight, c.At()
	indexed := f.indexed()
	for side := range int32(len(f.roster.sides)) {
		switch standing := f.roster.sides[side].standing; {
		case side == c.state.side || len(standing) == 0:
		case indexed:
			feet = f.index.trees[side].visit(f, side, 1, at, feet, visit)
		default:
			for _, i := range standing {
				if d := at.Distance(f.combatants[i].At()); d <= feet {
					feet = visit(f.combatants[i], d)
				}
			}
		}
	}
}

func (t *sideTree) visit(f *Fight, side int32, node int, at Point, feet int, visit func(*Combatant, int) int) int {
	if feet < 0 || t.boxes[node].nearest(at) > feet {
		return feet
	}
	keys, isLeaf := t.leaf(node)
	if !isLeaf {
		nearer := 2 * node
		if t.boxes[nearer+1].nearest(at) < t.boxes[nearer].nearest(at) {
			nearer++
		}
		return t.visit(f, side, nearer^1, at, t.visit(f, side, nearer, at, feet, visit), visit)
	}
	for _, key := range keys {
		if foe := f.member(key, side); foe != nil && at.Distance(foe.At()) <= feet {
			feet = visit(foe, at.Distance(foe.At()))
		}
	}
	return feet
}

// allFoesWithin reports whether the index shows at once that every foe is within so many feet of c.
func (c *Combatant) allFoesWithin(feet int) bool {
	if !c.fight.indexed() {
		return false
	}
	for side := range c.fight.index.trees {
		if int32(side) != c.state.side && c.fight.index.trees[side].boxes[1].farthest(c.At()) > feet {
			return false
		}
	}
	return true
}

// foesWithinOrNearest returns the standing foes within so many feet of c, or else the nearest,
// by their places in the encounter and in that order. The slice is good until the next call.
func (c *Combatant) foesWithinOrNearest(feet int) []int32 {
	f, x := c.fight, &c.fight.index
	room, indexed := &x.found, f.indexed() && int(c.state.side) < len(x.trees)
	if indexed {
		t := &x.trees[c.state.side]
		asked := search{c.At(), feet, x.changes - t.changes}
		if t.asked == asked {
			return t.answer
		}
		t.asked, room = asked, &t.answer
	}
	found, limit := (*room)[:0], MaxDistance
	c.eachFoeWithin(limit, func(foe *Combatant, distance int) int {
		if distance = max(distance, feet); distance < limit {
			found, limit = found[:0], distance
		}
		found = append(found, int32(foe.index))
		return limit
	})
	if f.chargeSteps(len(found) / leafSize); indexed && len(found) > leafSize {
		x.order(found)
	} else if len(found) > 1 {
		slices.Sort(found)
	}
	*room = found
	return found
}

// order sorts many places in the encounter more quickly than comparing them would.
func (x *fieldIndex) order(found []int32) {
	for _, i := range found {
		x.marks[i/64] |= 1 << (i % 64)
	}
	found = found[:0]
	for i, word := range x.marks {
		for ; word != 0; word &= word - 1 {
			found = append(found, int32(i*64+bits.TrailingZeros64(word)))
		}
	}
	clear(x.marks)
}
