package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
)

// An Engine is a [Fight] as a rule system sees it. A system wraps each of its
// commands in [Engine.Command]; the other methods that change anything are
// called inside one.
type Engine struct{ *Fight }

// A System is the rule system's own side of a fight. It keeps all its state
// in the engine, in effects and counters, so that a failed command and a copy
// see everything.
type System interface {
	// Step serves [Fight.Step].
	Step() error
	// Twin returns the system for e, which is a clone of its fight.
	Twin(e Engine) System
	// Stalemate says why nobody has won by the last round, or returns "" if
	// no cause is plain.
	Stalemate() string
	// SaveOwn returns the system's part of the [State] of a combatant or of the
	// scene: its counters by name, and anything else that outlasts a command.
	// It returns nil if there is nothing to say.
	SaveOwn(c *Combatant) json.RawMessage
	// RestoreOwn checks and takes back what SaveOwn gave for the scene and for
	// each of who. All else has been restored. If it fails, it must have changed
	// nothing outside the engine.
	RestoreOwn(scene json.RawMessage, who []*Combatant, parts []json.RawMessage) error
}

// A Settler is a [System] that has something to do at the end of every command
// on a fight that has begun, such as passing on the turn of one who has fallen.
type Settler interface {
	Settle()
}

// Setup is what a system tells the engine about a fight.
type Setup struct {
	Name string // of the system
	// Turns means that combatants act one at a time. An effect then counts
	// its rounds in its bearer's turns.
	Turns bool
	// Invocations means that aspects and fate points can change rolls.
	Invocations bool
	// Looting means that a weapon can come into the hand of one who does not own it.
	Looting   bool
	Tactics   Tactics
	MaxRounds int // 0 is DefaultMaxRounds
	Rules     []Rule
	Powers    []Power
	// Situations are the system's own, and HouseSituations add to them or
	// replace them.
	Situations, HouseSituations map[string]int
}

// DefaultMaxRounds is the round after which a fight is a draw.
const DefaultMaxRounds = 1000

// setup is a checked Setup. Clones share it.
type setup struct {
	name        string
	turns       bool
	invocations bool
	looting     bool
	tactics     Tactics
	maxRounds   int
	hasRules    bool
	hooks       hooks
	powers      []*Power
	situations  []Part
}

// NewEngine returns an empty fight.
func NewEngine(system System, roller *dice.Roller, s Setup) (Engine, error) {
	if roller == nil {
		return Engine{}, errNoRoller
	}
	if s.MaxRounds < 0 || s.MaxRounds > MaxNumber {
		return Engine{}, fmt.Errorf("the limit on rounds must be 1 to %d, not %d", MaxNumber, s.MaxRounds)
	}
	if err := tactics.Check(s.Tactics); err != nil {
		return Engine{}, err
	}
	fixed := &setup{
		name: s.Name, turns: s.Turns, invocations: s.Invocations, looting: s.Looting, tactics: s.Tactics,
		maxRounds: cmp.Or(s.MaxRounds, DefaultMaxRounds), hasRules: len(s.Rules)+len(s.Powers) > 0,
	}
	for _, r := range s.Rules {
		if err := fixed.hooks.add(r); err != nil {
			return Engine{}, err
		}
	}
	for _, p := range s.Powers {
		if err := fixed.addPower(p); err != nil {
			return Engine{}, err
		}
	}
	for _, table := range []map[string]int{s.Situations, s.HouseSituations} {
		parts, err := partsOf("situation", table)
		if err != nil {
			return Engine{}, err
		}
		for _, p := range parts {
			fixed.situations = setPart(fixed.situations, p)
		}
	}
	f := &Fight{setup: fixed, system: system, roller: roller, byName: map[string]int{}}
	f.settler, _ = system.(Settler)
	f.scene = &Combatant{fight: f, profile: &profile{name: "the scene"}, index: -1}
	return Engine{f}, nil
}

// Owner returns the system that was given to [NewEngine].
func (e Engine) Owner() System { return e.system }

// All returns everyone in the encounter's order. The slice is the engine's own.
func (e Engine) All() []*Combatant { return e.combatants }

// A Counter numbers one of the small numbers that a system keeps with each
// combatant and with the fight, such as the dodges made in this round. All
// start at 0.
type Counter uint8

// MaxCounters is how many counters each combatant has.
const MaxCounters = 12

// Count returns one of c's counters.
func (e Engine) Count(c *Combatant, k Counter) int { return int(c.state.counters[k]) }

// SetCount sets one of c's counters.
func (e Engine) SetCount(c *Combatant, k Counter, n int) {
	if e.Count(c, k) != n {
		c.edit().counters[k] = int32(n)
	}
}

// Scene returns the holder of the fight's own counters.
func (e Engine) Scene() *Combatant { return e.scene }

// partsOf checks a table of named numbers and returns it in order of name.
func partsOf(what string, table map[string]int) ([]Part, error) {
	if len(table) > MaxEntries {
		return nil, fmt.Errorf("%d %ss are given; the limit is %d", len(table), what, MaxEntries)
	}
	var parts []Part
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if err := names.Check(name); err != nil {
			return nil, fmt.Errorf("a %s: %w", what, err)
		}
		if err := CheckNumber(name, table[name]); err != nil {
			return nil, err
		}
		if i := findPart(parts, name); i >= 0 {
			return nil, fmt.Errorf("the %s %q is given twice, once as %q", what, name, parts[i].Name)
		}
		parts = append(parts, Part{name, table[name]})
	}
	return parts, nil
}

func findPart(parts []Part, name string) int {
	return slices.IndexFunc(parts, func(p Part) bool { return names.Equal(p.Name, name) })
}

func setPart(parts []Part, p Part) []Part {
	if i := findPart(parts, p.Name); i >= 0 {
		parts[i].Amount = p.Amount
		return parts
	}
	return append(parts, p)
}

func partNames(parts []Part) []string {
	list := make([]string, len(parts))
	for i, p := range parts {
		list[i] = p.Name
	}
	return list
}

func partMap(parts []Part) map[string]int {
	if len(parts) == 0 {
		return nil
	}
	table := make(map[string]int, len(parts))
	for _, p := range parts {
		table[p.Name] = p.Amount
	}
	return table
}
