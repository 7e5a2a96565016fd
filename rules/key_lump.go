package rules

import "github.com/frayrpg/fray/dice"

// A handful is some rolls whose dice fall together, for exact odds.
type handful struct {
	class   func([]*Roll) int // nil if there is no handful
	size    int
	nesting int
	rolls   []*Roll // those that wait for their dice
}

// Lumping reports whether exact odds are being worked out and nobody sees dice
// as they fall, so that [engine.Lump] is worth calling.
func (e engine) Lumping() bool {
	u := e.clock.cursor
	return u != nil && u.lump != nil && u.handful.class == nil && len(e.hooks.rolled) == 0 && !e.muted && !e.Listening()
}

// Lump says that the rest of the step depends on the dice of the next n rolls
// only by their class, such as who won. Exact odds then go on just once for
// each class. None of the rolls has dice until the last is thrown.
func (e engine) Lump(n int, class func([]*Roll) int) {
	if e.Lumping() {
		u := e.clock.cursor
		u.handful = handful{class, n, e.nesting, u.handful.rolls[:0]}
	}
}

// EndLump gives rolls their dice if fewer were thrown than [engine.Lump] said.
func (e engine) EndLump() {
	if u := e.clock.cursor; u != nil && u.gathering() {
		u.rollEach()
	}
}

// WatchesDamage reports whether a house rule sees a [Hit] once it has damage.
func (e engine) WatchesDamage() bool {
	return len(e.hooks.damage)+len(e.hooks.wounding)+len(e.hooks.wounded) > 0
}

// WatchesAttacks reports whether a house rule sees any [Hit].
func (e engine) WatchesAttacks() bool {
	return len(e.hooks.hit) > 0 || e.WatchesMisses() || e.WatchesDamage()
}

// gathering reports whether a roll thrown now is one of the handful, and not a hook's own.
func (u *cursor) gathering() bool {
	return u.handful.class != nil && u.handful.nesting == u.fight.nesting && !u.fight.muted
}

// gather adds r to the handful, whose dice fall if it is the last.
func (u *cursor) gather(r *Roll) {
	h := &u.handful
	r.thrown, r.pluses = true, r.maximized
	if h.rolls = append(h.rolls, r); len(h.rolls) < h.size {
		return
	}
	ways := 1
	for _, r := range h.rolls {
		ways *= len(falls[4-r.pluses])
	}
	if u.fight.err == nil {
		if way, ok := u.lump(ways, u.classOf); ok {
			h.turn(way)
			h.class = nil
			return
		}
	}
	u.rollEach()
}

func (u *cursor) rollEach() {
	for _, r := range u.handful.rolls {
		u.fight.rollDice(r)
	}
	u.handful.class = nil
}

// turn sets the dice to one of the ways in which they can fall, and returns its chance.
func (h *handful) turn(way int) (chance float64) {
	chance = 1
	rest := uint32(way)
	for _, r := range h.rolls {
		totals := falls[4-r.pluses]
		n := uint32(len(totals))
		total := &totals[rest%n]
		r.dice, chance, rest = total.dice, chance*total.p, rest/n
	}
	return chance
}

func (h *handful) classOf(way int) (class int, chance float64) {
	chance = h.turn(way)
	return h.class(h.rolls), chance
}

// A fall is one total of some dice, and its chance.
type fall struct {
	dice dice.Fudge
	p    float64
}

// falls[n] lists the totals of n dice, from the lowest.
var falls = func() (all [5][]fall) {
	all[0] = []fall{{p: 1}}
	for n := 1; n < len(all); n++ {
		all[n] = make([]fall, 2*n+1)
		for i := range all[n] {
			all[n][i].dice, _ = dice.FudgeTotal(n, i-n)
			for _, fewer := range all[n-1][max(0, i-2):min(i+1, 2*n-1)] {
				all[n][i].p += fewer.p / 3
			}
		}
	}
	return all
}()
