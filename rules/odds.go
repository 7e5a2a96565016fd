package rules

import (
	"encoding/binary"
	"errors"
	"sync"
	"unsafe"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// States returns the states that the fight can reach by [Fight.Step], each known
// by a key, for exact odds. It works on a clone. Its type is internal to Fray.
func (e internals) States() private.States { return e.stateTable() }

func (e internals) stateTable() *stateTable {
	return &stateTable{opening: e.Clone(), totals: e.otherTotals(), numbers: map[stateKey]uint32{}}
}

// A stateTable numbers the states of single combatants, which are few. A key is
// whether the fight has begun, and then the number of the scene's state and of
// each combatant's. The roster follows from those.
type stateTable struct {
	opening *Fight
	totals  []otherTotal

	mu      sync.RWMutex
	numbers map[stateKey]uint32
	entries []*tableEntry
	bytes   int64
}

// A tableEntry is one of the numbered states. It never changes.
type tableEntry struct {
	state state
	side  string
	// newcomer is a copy of the combatant, if a hook has brought it in.
	newcomer *Combatant
}

const numberSize = 4

func (k *stateTable) Rounds() (now, last int) { return k.opening.clock.round, k.opening.maxRounds }

func (k *stateTable) Memory() int64 {
	k.mu.RLock()
	defer k.mu.RUnlock()
	return k.bytes
}

func (k *stateTable) number(l stateKey, c *Combatant) uint32 {
	k.mu.Lock()
	defer k.mu.Unlock()
	n, ok := k.numbers[l]
	if !ok {
		entry := new(tableEntry)
		entry.state.copyFrom(&c.state)
		if c.index >= 0 {
			entry.side = c.Side()
		}
		if k.isNewcomer(c) {
			entry.newcomer = c.cloneFor(nil)
		}
		n = uint32(len(k.entries))
		k.numbers[l], k.entries = n, append(k.entries, entry)
		// Maps and lists keep spare room, and a list is larger than its key.
		k.bytes += int64(unsafe.Sizeof(*entry)+2*unsafe.Sizeof(l)) + 8*int64(len(l.lists))
	}
	return n
}

// A cursor is a fight that can be put in any state of its stateTable.
type cursor struct {
	*stateTable
	fight *Fight
	private.Guide
	timing
	saw func(*Hit) // in a rehearsal

	mergeKey func() []byte
	local    []byte // what the system holds at the merge point

	rollGroup rollGroup
	leads     map[groupShape][]lead
	classes   func() []private.Class
	contests

	from   string // the key of loaded
	loaded []*tableEntry
	known  map[string]uint32 // some of the table's numbers, without its lock

	key, lists []byte
}

// maxKnown bounds what a cursor remembers, so that memory does not grow with
// the number of cores.
const maxKnown = 4096

func (k *stateTable) NewCursor(guide private.Guide) private.Cursor {
	return k.cursorOn(k.opening.Clone(), guide)
}

func (k *stateTable) cursorOn(f *Fight, guide private.Guide) *cursor {
	f.disposable = true
	u := &cursor{stateTable: k, fight: f, Guide: guide, known: map[string]uint32{}, leads: map[groupShape][]lead{}}
	u.mergeKey, u.classes = u.keyAtMergePoint, u.sortGroup
	u.forgetContests(0)
	return u
}

func (u *cursor) Load(key string, round int) {
	if key != u.from {
		u.from, u.loaded = key, u.loaded[:0]
		u.mu.RLock()
		for i := range (len(key) - 1) / numberSize {
			u.loaded = append(u.loaded, u.entries[binary.LittleEndian.Uint32([]byte(numberIn(key, i)))])
		}
		u.mu.RUnlock()
	}
	f := u.fight
	f.index.built = false
	f.keepFirst(len(u.opening.combatants))
	for i, entry := range u.loaded {
		if entry.newcomer != nil {
			c := entry.newcomer.cloneFor(f)
			c.state.status, c.state.side = Removed, 0 // as the roster has it
			f.byName[c.Name()], f.combatants = c.index, append(f.combatants, c)
		}
		c := u.holder(i)
		side := entry.state.side
		if u.isNewSide(side) {
			side = f.roster.side(entry.side)
		}
		if c != f.scene {
			f.setStanding(c, entry.state.status, side)
		}
		c.state.copyFrom(&entry.state)
		c.state.side = side
	}
	f.clock, u.timing, u.rollGroup.open = clock{round: round, cursor: u}, timing{trace: u.trace[:0]}, false
}

// holder returns the scene for 0, and the combatants from 1.
func (u *cursor) holder(i int) *Combatant {
	if i == 0 {
		return u.fight.scene
	}
	return u.fight.combatants[i-1]
}

func (k *stateTable) isNewcomer(c *Combatant) bool { return c.index >= len(k.opening.combatants) }

func numberIn(key string, holder int) string { return key[1+holder*numberSize:][:numberSize] }

// isNewSide reports whether a rule made the side, so that its number depends on
// what else the cursor has played.
func (k *stateTable) isNewSide(side int32) bool {
	return side > 0 && int(side) >= len(k.opening.roster.sides)
}

func (u *cursor) Key() []byte {
	u.key = append(u.key[:0], byte(min(u.fight.clock.round, 1)))
	for i := range 1 + len(u.fight.combatants) {
		if c := u.holder(i); i < len(u.loaded) && !u.isNewSide(c.state.side) && c.state.equal(&u.loaded[i].state) {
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
	if u.isNewSide(plain.side) {
		plain.side, u.lists = -1, appendText(u.lists, c.Side())
	}
	if system, ok := u.fight.system.(saver); ok && u.isNewcomer(c) {
		u.lists = append(appendNumber(u.lists, c.index), system.SaveFixed(c)...)
	}
	// Plain bytes hash faster than a struct. Should their padding differ, the table still knows the state.
	lists := len(u.lists)
	u.lists = append(u.lists, (*[unsafe.Sizeof(plain)]byte)(unsafe.Pointer(&plain))[:]...) //nolint:gosec // they are only compared
	n, ok := u.known[string(u.lists)]
	if !ok {
		if len(u.known) == maxKnown {
			clear(u.known)
		}
		n = u.number(stateKey{plain, string(u.lists[:lists])}, c)
		u.known[string(u.lists)] = n
	}
	return n
}

func (u *cursor) Step(roller *dice.Roller) (private.Result, error) {
	return u.Move(roller, (*Fight).Step)
}

// Move is Step with other commands in place of the tactics'.
func (u *cursor) Move(roller *dice.Roller, move func(*Fight) error) (private.Result, error) {
	f := u.fight
	f.roller = roller
	if err := move(f); err != nil {
		return private.Result{RoundRead: u.roundRead, Timing: u.trace}, err
	}
	if _, known := f.system.(saver); !known && len(f.combatants) > len(u.opening.combatants) {
		return private.Result{}, errors.New("exact odds cannot follow one who joins a fight of this system; use trials")
	}
	r := private.Result{Round: f.clock.round, RoundRead: u.roundRead, Timing: u.trace, Over: f.clock.over}
	if r.Over && f.clock.reason == LastSideStanding {
		r.Winner = f.roster.sides[f.clock.winner].name
	}
	return r, nil
}
