package rules

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/contract"
)

// An engine is a [Fight] as a rule system sees it. A system wraps each of its
// commands in [engine.Command]; the other methods that change anything are
// called inside one.
type engine struct{ *Fight }

// The terms of package contract, filled in.
type (
	ruleSystem = contract.System[engine, Combatant]
	systemRole = contract.Role[Combatant]
	rawSetup   = contract.Setup[Tactics, Rule, Power]
	rawProfile = contract.Profile[Part, Value, Effect]
)

// A settler is a [ruleSystem] that has something to do at the end of every command
// on a fight that has begun, such as passing on the turn of one who has fallen.
type settler interface {
	Settle()
}

// DefaultMaxRounds is the round after which a fight is a draw.
const DefaultMaxRounds = 1000

// setup is a checked rawSetup. Clones share it.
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

// New returns an empty fight. The zero engine serves.
func (engine) New(system ruleSystem, roller *dice.Roller, s rawSetup) (engine, error) {
	if roller == nil {
		return engine{}, errNoRoller
	}
	if s.MaxRounds < 0 || s.MaxRounds > MaxNumber {
		return engine{}, fmt.Errorf("the limit on rounds must be 1 to %d, not %d", MaxNumber, s.MaxRounds)
	}
	if err := tactics.Check(s.Tactics); err != nil {
		return engine{}, err
	}
	fixed := &setup{
		name: s.Name, turns: s.Turns, invocations: s.Invocations, looting: s.Looting, tactics: s.Tactics,
		maxRounds: cmp.Or(s.MaxRounds, DefaultMaxRounds), hasRules: len(s.Rules)+len(s.Powers) > 0,
	}
	for _, r := range s.Rules {
		if err := fixed.hooks.add(r); err != nil {
			return engine{}, err
		}
	}
	for _, p := range s.Powers {
		if err := fixed.addPower(p); err != nil {
			return engine{}, err
		}
	}
	for _, table := range []map[string]int{s.Situations, s.HouseSituations} {
		parts, err := partsOf("situation", table)
		if err != nil {
			return engine{}, err
		}
		for _, p := range parts {
			fixed.situations = setPart(fixed.situations, p)
		}
	}
	f := &Fight{setup: fixed, system: system, roller: roller, byName: map[string]int{}}
	f.settler, _ = system.(settler)
	f.scene = &Combatant{fight: f, profile: &profile{name: "the scene"}, index: -1}
	return engine{f}, nil
}

// Owner returns the system that was given to [engine.New].
func (e engine) Owner() ruleSystem { return e.system }

// RoleOf returns the system's side of c. The zero engine serves.
func (engine) RoleOf(c *Combatant) systemRole { return c.role }

// CheckNumber is [checkNumber]. The zero engine serves.
func (engine) CheckNumber(what string, n int) error { return checkNumber(what, n) }

// Meter returns the meter of the running command.
func (e engine) Meter() *contract.Meter { return &e.meter }

// All returns everyone in the encounter's order. The slice is the engine's own.
func (e engine) All() []*Combatant { return e.combatants }

// Count returns one of c's counters.
func (e engine) Count(c *Combatant, k contract.Counter) int { return int(c.state.counters[k]) }

// SetCount sets one of c's counters.
func (e engine) SetCount(c *Combatant, k contract.Counter, n int) {
	if e.Count(c, k) != n {
		c.edit().counters[k] = int32(n)
	}
}

// Scene returns the holder of the fight's own counters.
func (e engine) Scene() *Combatant { return e.scene }
