package rules

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/frayrpg/fray/dice"
)

// An Engine is a [Fight] as a rule system sees it. A system wraps each of its
// commands in [Engine.Command], and calls the other methods that change anything
// inside one. [StateOf] gives it the same access to one combatant.
//
// A round runs from [Engine.BeginRound] to [Engine.EndRound]. A roll is started with
// [Engine.NewRoll] and made with [Engine.Throw], on 4dF. The system decides an attack, and
// reports it by giving an [Attacked] to [Engine.Emit]. It then calls [Engine.NewHit] with
// the damage so far, [Engine.AfterAttack], and for a hit [Engine.Deal].
//
// A system that does so, and keeps its state in the engine, gets house rules, all other
// events, questions, trials and the exact odds of a fight with no further work.
// examples/fudge is a whole one.
type Engine struct{ *Fight }

// EngineOf returns the engine of f.
func EngineOf(f *Fight) Engine { return Engine{f} }

// A System is a rule system's own side of a fight. Whatever it keeps from one command
// to the next goes in effects and counters, so that a failed command, a clone and exact
// odds see all of it.
type System interface {
	// Step plays a round or a turn by the system's tactics, as one command.
	Step() error
	// CloneFor returns the system for e, which is a clone of its fight.
	CloneFor(e Engine) System
}

// A Setup is what a system tells the engine about a fight.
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
	Flanking  Flanking
	// FreeStep is how many feet a combatant may step as part of an attack. The built-in
	// tactics add it to a reach when they choose a foe.
	FreeStep int
	// OutOfMelee names an effect, or is "". One who has that effect neither flanks nor is
	// flanked, provided that it adds to no roll.
	OutOfMelee string

	Rules  []Rule
	Powers []Power
	// Situations are the system's own, and HouseSituations add to them or
	// replace them.
	Situations, HouseSituations map[string]int

	// Settle, if it is not nil, ends every command on a fight that has begun. It may
	// pass on the turn of one who has fallen, for instance.
	Settle func(*Fight)
	// Stalemate, if it is not nil, says why nobody has won by the last round, or
	// returns "" if no cause is plain.
	Stalemate func(*Fight) string
}

// DefaultMaxRounds is the round after which a fight is a draw.
const DefaultMaxRounds = 1000

// setup is a checked [Setup]. Clones share it.
type setup struct {
	name          string
	turns         bool
	invocations   bool
	looting       bool
	tactics       Tactics
	maxRounds     int
	hasRules      bool
	hooks         hooks
	powers        []*Power
	actions       []*HouseAction
	watchesMorale bool
	ladder        Ladder
	dice          *dice.Expr  // nil is 4dF
	chart         map[int]int // the result of each of their totals, or nil
	situations    []Part
	flanks        flanks
	freeStep      int
	outOfMelee    string
	settle        func(*Fight)
	stalemate     func(*Fight) string
}

// NewEngine returns an empty fight of a system.
func NewEngine(system System, roller *dice.Roller, s Setup) (Engine, error) {
	if roller == nil {
		return Engine{}, errNoRoller
	}
	if s.MaxRounds < 0 || s.MaxRounds > MaxNumber {
		return Engine{}, fmt.Errorf("the limit on rounds must be 1 to %d, not %d", MaxNumber, s.MaxRounds)
	}
	if err := cmp.Or(tactics.Check(s.Tactics), flankings.Check(s.Flanking)); err != nil {
		return Engine{}, err
	}
	fixed := &setup{
		name: s.Name, turns: s.Turns, invocations: s.Invocations, looting: s.Looting, tactics: s.Tactics,
		maxRounds: cmp.Or(s.MaxRounds, DefaultMaxRounds), hasRules: len(s.Powers) > 0,
		settle: s.Settle, stalemate: s.Stalemate,
	}
	for _, r := range s.Rules {
		if err := fixed.addRule(r); err != nil {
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
	fixed.flanks, fixed.freeStep, fixed.outOfMelee = flanksOf(s.Flanking, fixed.situations), s.FreeStep, s.OutOfMelee
	f := &Fight{setup: fixed, system: system, roller: roller, byName: map[string]int{}}
	f.scene = newScene(f)
	return Engine{f}, nil
}

func (s *setup) addRule(r Rule) error {
	var err error
	if r.action != nil {
		err = s.addHouseAction(*r.action)
	}
	if r.ladder != nil {
		s.ladder, err = *r.ladder, r.ladder.Check()
	}
	s.watchesMorale = s.watchesMorale || r.Morale != nil
	if err = cmp.Or(err, s.hooks.add(r)); r.dice != nil {
		s.dice, s.chart = r.dice, r.chart
	}
	r.Name, r.ladder = "", nil // neither changes play
	s.hasRules = s.hasRules || !reflect.ValueOf(r).IsZero()
	return err
}

// RuleSystem returns the system that was given to [NewEngine], or in a clone its copy.
// [Fight.System] gives its name.
func (e Engine) RuleSystem() System { return e.system }

// All returns everyone in the encounter's order. The slice is the engine's own.
func (e Engine) All() []*Combatant { return e.combatants }

// Scene returns a stand-in that holds the fight's own counters and aspects, for [StateOf].
// It takes no part in the fight, and is not among [Engine.All].
func (e Engine) Scene() *Combatant { return e.scene }
