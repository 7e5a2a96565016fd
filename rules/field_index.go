package rules

import (
	"math/bits"
	"slices"
)

// A fieldIndex finds the foes near a point without looking at everyone. What is within some
// feet of a point is a square, and so is what a stretch of x and a stretch of y have in common.
// No answer depends on anything but the state. It is built when a large fight first asks.
type fieldIndex struct {
	built    bool
	moves    int     // since it was built
	at       []Point // by combatant
	side     []int32
	x, y     axis
	standing indexSet
	inMelee  indexSet // those who stand with a melee reach
	sides    setList
	found    indexSet // room for an answer
	// lastNearest is how far the nearest foe was in the last search, which is where the next starts.
	lastNearest int
}

const (
	fewCombatants = 24 // are quicker to look through than to index
	bandsPerAxis  = 64
)

// An indexSet has a bit for each combatant, in the encounter's order.
type indexSet []uint64

func (s indexSet) put(i int, in bool) { s[i/64] = s[i/64]&^(1<<(i%64)) | uint64(bit(in))<<(i%64) }

// all yields the indexes in order.
func (s indexSet) all(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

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

// A setList holds sets of one size, end to end.
type setList struct {
	words []uint64
	size  int
}

func (l *setList) reset(sets, size int) {
	l.words, l.size = resized(l.words, sets*size), size
	clear(l.words)
}

func (l *setList) set(i int) indexSet { return l.words[i*l.size:][:l.size] }

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// An axis is cut into bands that held about as many combatants each when it was built.
type axis struct {
	cuts   [bandsPerAxis - 1]int // where each band but the first begins
	before setList               // set b has those in the bands before band b
	sorted []int                 // room for building
}

func (a *axis) build(places []Point, coordinate func(Point) int, size int) {
	a.sorted = a.sorted[:0]
	for _, p := range places {
		a.sorted = append(a.sorted, coordinate(p))
	}
	slices.Sort(a.sorted)
	for i := range a.cuts {
		if a.cuts[i] = a.sorted[(i+1)*len(places)/bandsPerAxis]; i > 0 && a.cuts[i] <= a.cuts[i-1] {
			a.cuts[i]++ // so that many on one coordinate have a band to themselves
		}
	}
	a.before.reset(bandsPerAxis+1, size)
	for i, p := range places {
		a.before.set(a.band(coordinate(p))+1).put(i, true)
	}
	for i := size; i < len(a.before.words); i++ {
		a.before.words[i] |= a.before.words[i-size]
	}
}

// band is a binary search with no branch to mispredict.
func (a *axis) band(coordinate int) (band int) {
	for step := bandsPerAxis / 2; step > 0; step /= 2 {
		band += step & ((a.cuts[band+step-1] - coordinate - 1) >> (bits.UintSize - 1))
	}
	return band
}

func (a *axis) move(who, from, to int) {
	from, to = a.band(from), a.band(to)
	for b := min(from, to) + 1; b <= max(from, to); b++ {
		a.before.set(b).put(who, to < from)
	}
}

// indexed reports whether the fight is large enough for the index, and if so makes that ready.
// It is built again once many have moved, as its bands have then grown uneven.
func (f *Fight) indexed() bool {
	n := len(f.combatants)
	if n > fewCombatants && (!f.index.built || f.index.moves >= 8*n) {
		f.index.build(f)
	}
	return n > fewCombatants
}

func (x *fieldIndex) build(f *Fight) {
	size := len(f.combatants)/64 + 1
	x.built, x.moves, x.at, x.side = true, 0, x.at[:0], x.side[:0]
	x.standing, x.inMelee, x.found = resized(x.standing, size), resized(x.inMelee, size), resized(x.found, size)
	clear(x.standing)
	clear(x.inMelee)
	x.sides.reset(len(f.roster.sides), size)
	for i, c := range f.combatants {
		x.at, x.side = append(x.at, c.At()), append(x.side, c.state.side)
		x.noteStanding(c)
		x.sides.set(int(c.state.side)).put(i, true)
	}
	x.x.build(x.at, func(p Point) int { return p.X }, size)
	x.y.build(x.at, func(p Point) int { return p.Y }, size)
}

func (x *fieldIndex) noteStanding(c *Combatant) {
	x.standing.put(c.index, c.Standing())
	x.inMelee.put(c.index, c.Standing() && c.reach().Melee > 0)
}

// update follows a change to c's place, status, side or weapon.
func (x *fieldIndex) update(c *Combatant) {
	if x.built && c.index >= 0 {
		x.follow(c)
	}
}

func (x *fieldIndex) follow(c *Combatant) {
	i, to := c.index, c.At()
	if i >= len(x.at) || x.side[i] != c.state.side {
		x.built = false
		return
	}
	x.noteStanding(c)
	if from := x.at[i]; from != to {
		x.x.move(i, from.X, to.X)
		x.y.move(i, from.Y, to.Y)
		x.at[i], x.moves = to, x.moves+1
	}
}

// foesWithin returns the foes among some who are within so many feet of c, and whether there are
// any. Only those in the bands at the square's edges need measuring.
func (x *fieldIndex) foesWithin(c *Combatant, among indexSet, feet int) (found indexSet, some bool) {
	at, friends := c.At(), x.sides.set(int(c.state.side))
	left, right := x.x.band(at.X-feet-1), x.x.band(at.X+feet+1)
	low, high := x.y.band(at.Y-feet-1), x.y.band(at.Y+feet+1)
	x0, x1, y0, y1 := x.x.before.set(left), x.x.before.set(right+1), x.y.before.set(low), x.y.before.set(high+1)
	innerX0, innerX1, innerY0, innerY1 := x.x.before.set(left+1), x.x.before.set(right), x.y.before.set(low+1), x.y.before.set(high)
	for i, word := range among {
		word = word &^ friends[i] & x1[i] &^ x0[i] & y1[i] &^ y0[i]
		if word != 0 {
			inside := innerX1[i] &^ innerX0[i] & innerY1[i] &^ innerY0[i]
			for edge := word &^ inside; edge != 0; edge &= edge - 1 {
				j := bits.TrailingZeros64(edge)
				word &^= uint64(bit(at.Distance(x.at[i*64+j]) > feet)) << j
			}
			some = some || word != 0
		}
		x.found[i] = word
	}
	return x.found, some
}

// foesWithinOrNearest returns the standing foes within so many feet of c, or else the nearest.
// The set is good until the next call.
func (c *Combatant) foesWithinOrNearest(feet int) indexSet {
	f, x, at := c.fight, &c.fight.index, c.At()
	if !f.indexed() {
		x.found = append(x.found[:0], c.fewFoesWithinOrNearest(feet))
		return x.found
	}
	f.chargeSteps(len(x.found))
	found, some := x.foesWithin(c, x.standing, feet)
	if some {
		return found
	}
	for !some && feet < MaxDistance {
		feet = max(2*feet+1, x.lastNearest)
		found, some = x.foesWithin(c, x.standing, feet)
	}
	nearest, farthest := MaxDistance, 0
	for i := range found.all {
		distance := at.Distance(x.at[i])
		nearest, farthest = min(nearest, distance), max(farthest, distance)
	}
	if x.lastNearest = nearest; nearest < farthest {
		found, _ = x.foesWithin(c, x.standing, nearest)
	}
	return found
}

func (c *Combatant) fewFoesWithinOrNearest(feet int) (found uint64) {
	at, least := c.At(), max(feet, MaxDistance)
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
		if melee := foe.reach().Melee; melee > 0 && at.Distance(foe.At()) <= melee && !foe.isOutOfMelee() {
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
	near, _ := f.index.foesWithin(c, f.index.inMelee, max(f.longestReach, DefaultReach))
	for i := range near.all {
		if count(f.combatants[i]); n == most {
			break
		}
	}
	return n
}
