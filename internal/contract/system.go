// Package contract holds the terms between package rules and a rule system.
//
// Package rules imports it, so a type parameter stands for the type of the same
// name there. Systems use the aliases in package engine, which fill them in.
package contract

import "encoding/json"

// A System is the rule system's own side of a fight. It keeps all its state
// in the engine, in effects and counters, so that a failed command and a copy
// see everything.
type System[Engine, Combatant any] interface {
	// Step serves Fight.Step.
	Step() error
	// Twin returns the system for e, which is a clone of its fight.
	Twin(e Engine) System[Engine, Combatant]
	// Stalemate says why nobody has won by the last round, or returns "" if
	// no cause is plain.
	Stalemate() string
	// SaveOwn returns the system's part of the state of a combatant or of the
	// scene: its counters by name, and anything else that outlasts a command.
	// It returns nil if there is nothing to say.
	SaveOwn(c *Combatant) json.RawMessage
	// RestoreOwn checks and takes back what SaveOwn gave for the scene and for
	// each of who. All else has been restored. If it fails, it must have changed
	// nothing outside the engine.
	RestoreOwn(scene json.RawMessage, who []*Combatant, parts []json.RawMessage) error
}

// Setup is what a system tells the engine about a fight.
type Setup[Tactics, Rule, Power any] struct {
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

// A Counter numbers one of the small numbers that a system keeps with each
// combatant and with the fight, such as the dodges made in this round. All
// start at 0.
type Counter uint8

// MaxCounters is how many counters each combatant has.
const MaxCounters = 12
