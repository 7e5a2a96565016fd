package rules

import (
	"errors"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
)

// A Fight is the part of a fight that is the same in every system: a setup
// that never changes, and flat state. The zero value is empty, and refuses any change.
type Fight struct {
	*setup
	system     System
	roller     *dice.Roller
	disposable bool
	shortcuts  *shortcuts // nil until a trial of a duel asks for them

	// State.
	clock      clock
	scene      *Combatant // holds the fight's own vars, aspects and counters
	combatants []*Combatant
	byName     map[string]int
	roster     roster

	field        bool // the combatants have places
	longestReach int  // in melee, of all who have joined
	index        fieldIndex
	flanked      []Part // room for the situations of one who is flanked

	listener func(Event)
	decider  Decider
	counts   *private.Counts // nil unless trials are counting

	// The running command.
	running      bool
	explaining   bool // rolls list their parts
	previewing   bool // in a preview
	savingThrow  bool // the roll being built is a hook's test, and of no action
	delivering   bool
	failedBefore bool // the roller had failed before it began
	err          error
	hook         runningHook
	readOnly     bool  // the running hook may only look
	deciding     bool  // a Decide hook is running
	throwing     *Roll // the roll whose dice are being drawn
	drawing      drawing
	nesting      int
	meter        private.Meter
	asked        int
	waiting      Question
	journal      journal
	outbox       []outboxItem
	rolls        pool[Roll]
	hits         pool[Hit]
	uses         pool[Use]
	drew         []*Combatant // those who have drawn a foe
	rested       []*Combatant // while Rest hooks run, if only some rest
	tryingPower  bool         // the tactics are trying out an effect
	spare        dice.Roller
}

// System returns the name of the rule system: fate.System, majestic.System or
// mass.System.
func (f *Fight) System() string { return f.fixed().name }

// fixed returns the setup, which the zero Fight lacks.
func (f *Fight) fixed() *setup {
	if f.setup == nil {
		return new(setup)
	}
	return f.setup
}

// holder returns the scene, or for the zero Fight an empty one.
func (f *Fight) holder() *Combatant {
	if f.scene == nil {
		return newScene(f)
	}
	return f.scene
}

func newScene(f *Fight) *Combatant {
	return &Combatant{fight: f, profile: &profile{name: "the scene"}, index: -1}
}

// Roller returns the fight's roller, from which a hook takes all its chance.
// Call it each time: a preview has another.
func (f *Fight) Roller() *dice.Roller { return f.roller }

var errNoRoller = errors.New("a fight needs a roller, such as dice.Seeded(1)")

// SetRoller changes where the dice come from.
func (f *Fight) SetRoller(roller *dice.Roller) error {
	switch {
	case f.running:
		return ErrInCommand
	case roller == nil:
		return errNoRoller
	}
	f.roller = roller
	return nil
}

// Vars returns what rules remember about the fight as a whole.
func (f *Fight) Vars() Vars { return f.holder().Vars() }

// Combatants returns everyone who has joined, standing or not, in the
// encounter's order. In a Rest hook it returns only those who have rested.
func (f *Fight) Combatants() []*Combatant {
	if f.rested != nil {
		return slices.Clone(f.rested)
	}
	return slices.Clone(f.combatants)
}

// Combatant returns the one with exactly this name. The error suggests the
// likely one.
func (f *Fight) Combatant(name string) (*Combatant, error) {
	if i, ok := f.byName[name]; ok {
		return f.combatants[i], nil
	}
	known := make([]string, len(f.combatants))
	for i, c := range f.combatants {
		known[i] = c.Name()
	}
	return nil, names.Unknown("combatant", name, known)
}

// Step plays on by the tactics, for a round or, in a system that has them, for
// a turn. It is one command.
func (f *Fight) Step() error {
	if f.system == nil {
		return errNoFight
	}
	return f.system.Step()
}

var errNoFight = errors.New("there is no fight: one comes from a system's NewFight")

// Play steps until the fight is over. After an error the fight stands where
// the last good step left it.
func (f *Fight) Play() (Outcome, error) {
	for !f.Over() {
		if err := f.Step(); err != nil {
			return Outcome{}, err
		}
	}
	outcome, _ := f.Outcome()
	return outcome, nil
}

// Clone returns a copy that goes on by itself, with a [dice.Roller.Clone] of
// the roller and with no listener or decider. Any number of goroutines may clone a
// fight that none of them is changing. The copy rolls the dice that the original is about to
// roll; to look ahead fairly, use [Fight.CloneWith].
//
// A copy that a hook, a tactic or a decider makes lacks the rest of the running
// command, so it is for reading only: its commands return [ErrInCommand].
func (f *Fight) Clone() *Fight {
	if f.system == nil {
		return new(Fight)
	}
	return f.CloneWith(f.roller.Clone())
}

// CloneWith is [Fight.Clone] with another roller, so that nothing done with the copy
// shows or uses up the dice to come. A nil roller is dice.Seeded(0). A copy that is made
// inside a command has that roller too, and is still for reading only.
func (f *Fight) CloneWith(roller *dice.Roller) *Fight {
	if f.system == nil {
		return new(Fight)
	}
	if roller == nil {
		roller = dice.Seeded(0)
	}
	g := &Fight{
		setup: f.setup, roller: roller, clock: f.clock, running: f.running,
		combatants: make([]*Combatant, len(f.combatants)),
		byName:     maps.Clone(f.byName),
		roster:     f.roster.clone(),
		field:      f.field, longestReach: f.longestReach,
	}
	g.scene = f.scene.cloneFor(g)
	for i, c := range f.combatants {
		g.combatants[i] = c.cloneFor(g)
	}
	g.system = f.system.CloneFor(Engine{g})
	return g
}

// EndScene ends the penalties, effects and placed aspects that last no longer
// than a scene, and lets armor absorb again. Wounds stay marked, and situations
// hold until they are removed; a [Note] names them.
func (f *Fight) EndScene() error { return f.endScene(true) }

// EndSceneOnce is [Fight.EndScene] for a rest or a new encounter. If the scene has ended already,
// the house rules for that do not run again.
func (e internals) EndSceneOnce() error { return e.endScene(!e.clock.sceneEnded) }

func (f *Fight) endScene(tellRules bool) error {
	e := Engine{f}
	return f.change(func() error {
		e.Emit(SceneEnded{})
		f.scene.dropPlacedAspects()
		for _, c := range f.combatants {
			c.edit().wounds.EndScene()
			c.endEffects(func(x *activeEffect) bool { return x.Until != UntilRemoved })
			c.dropPlacedAspects()
		}
		f.noteSituations()
		if f.clock.sceneEnded = true; tellRules {
			fire(f, f.hooks.sceneEnd, nil, f)
		}
		return nil
	})
}
