package rules

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/keyed"
)

// Keyed returns the states that the fight can reach by [Fight.Step], each known
// by a key, for exact odds. It works on a clone. Its type is internal to Fray.
func (e engine) Keyed() keyed.Fight {
	return &keyring{opening: e.Clone(), numbers: map[likeness]uint32{}}
}

// A keyring numbers the states of single combatants, which are few. A key is
// whether the fight has begun, and then the number of each combatant's state
// and the scene's. The roster follows from those.
type keyring struct {
	opening *Fight

	mu      sync.RWMutex
	numbers map[likeness]uint32
	entries []*numbered
	bytes   int64
}

// A numbered state never changes.
type numbered struct {
	state state
	side  string
}

const numberSize = 4

func (k *keyring) Rounds() (now, last int) { return k.opening.clock.round, k.opening.maxRounds }

func (k *keyring) Memory() int64 {
	k.mu.RLock()
	defer k.mu.RUnlock()
	return k.bytes
}

func (k *keyring) number(l likeness, c *Combatant) uint32 {
	k.mu.Lock()
	defer k.mu.Unlock()
	n, ok := k.numbers[l]
	if !ok {
		entry := new(numbered)
		entry.state.copyFrom(&c.state)
		if c.index >= 0 {
			entry.side = c.Side()
		}
		n = uint32(len(k.entries))
		k.numbers[l], k.entries = n, append(k.entries, entry)
		// Maps and lists keep spare room, and a list is larger than its likeness.
		k.bytes += int64(unsafe.Sizeof(*entry)+2*unsafe.Sizeof(l)) + 8*int64(len(l.lists))
	}
	return n
}

// A cursor is a fight that can be put in any state of its keyring.
type cursor struct {
	*keyring
	fight     *Fight
	holders   []*Combatant // the combatants and the scene
	roundRead bool

	meet        keyed.Meet
	junctionKey func() []byte
	local       []byte // what the system holds at the junction

	lump    keyed.Lump
	handful handful
	classOf func(way int) (int, float64)

	from   string // the key of loaded
	loaded []*numbered
	known  map[likeness]uint32 // some of the keyring's numbers, without its lock

	key, lists []byte
}

// maxKnown bounds what a cursor remembers, so that memory does not grow with
// the number of cores.
const maxKnown = 4096

func (k *keyring) NewCursor(meet keyed.Meet, lump keyed.Lump) keyed.Cursor {
	f := k.opening.Clone()
	engine{f}.Disposable()
	u := &cursor{keyring: k, fight: f, holders: append(f.Combatants(), f.scene), meet: meet, lump: lump, known: map[likeness]uint32{}}
	u.junctionKey, u.classOf = u.keyAtJunction, u.handful.classOf
	return u
}

func (u *cursor) Load(key string, round int) {
	if key != u.from {
		u.from, u.loaded = key, u.loaded[:0]
		u.mu.RLock()
		for i := range u.holders {
			u.loaded = append(u.loaded, u.entries[binary.LittleEndian.Uint32([]byte(numberIn(key, i)))])
		}
		u.mu.RUnlock()
	}
	f := u.fight
	for i, c := range u.holders {
		entry := u.loaded[i]
		side := entry.state.side
		if u.founded(side) {
			side = f.roster.side(entry.side)
		}
		if c != f.scene {
			f.place(c, entry.state.status, side)
		}
		c.state.copyFrom(&entry.state)
		c.state.side = side
	}
	f.clock, u.roundRead, u.handful.class = clock{round: round, cursor: u}, false, nil
}

func numberIn(key string, holder int) string { return key[1+holder*numberSize:][:numberSize] }

// founded reports whether a rule made the side, so that its number depends on
// what else the cursor has played.
func (k *keyring) founded(side int32) bool {
	return side > 0 && int(side) >= len(k.opening.roster.sides)
}

func (u *cursor) Key() []byte {
	u.key = append(u.key[:0], byte(min(u.fight.clock.round, 1)))
	for i, c := range u.holders {
		if u.loaded != nil && !u.founded(c.state.side) && c.state.equal(&u.loaded[i].state) {
			u.key = append(u.key, numberIn(u.from, i)...)
		} else {
			u.key = binary.LittleEndian.AppendUint32(u.key, u.numberOf(c))
		}
	}
	return u.key
}

func (u *cursor) numberOf(c *Combatant) uint32 {
	plain := c.state.canonical()
	u.lists = c.state.appendLists(u.lists[:0])
	if u.founded(plain.side) {
		plain.side, u.lists = -1, appendText(u.lists, c.Side())
	}
	n, ok := u.known[likeness{plain, string(u.lists)}]
	if !ok {
		if len(u.known) == maxKnown {
			clear(u.known)
		}
		l := likeness{plain, string(u.lists)}
		n = u.number(l, c)
		u.known[l] = n
	}
	return n
}

func (u *cursor) Step(roller *dice.Roller) (keyed.Result, error) {
	f := u.fight
	f.roller = roller
	if err := f.Step(); err != nil {
		return keyed.Result{RoundRead: u.roundRead}, err
	}
	r := keyed.Result{Round: f.clock.round, RoundRead: u.roundRead, Over: f.clock.over}
	if r.Over && f.clock.reason == LastSideStanding {
		r.Winner = f.roster.sides[f.clock.winner].name
	}
	return r, nil
}
