package mass

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// Options are the choices that the rules leave to the table. The zero value is
// the rules as written.
type Options struct {
	Morale MoraleRule
	// BreakAfter also breaks a unit once it holds this many consequences,
	// unless it is 0.
	BreakAfter int
	Tactics    rules.Tactics
	MaxRounds  int // after which the battle is a draw; 0 is [rules.DefaultMaxRounds]
	Flanking   rules.Flanking
	House      House
}

// System is what [rules.Fight.System] returns for a fight of this package.
const System = "mass"

// A Fight is a battle among any number of units, characters and sides.
type Fight struct {
	*rules.Fight
	engine rules.Engine
	*settings

	declared []Action // by place in the encounter; each in force while hasDeclared is set

	// The round under way.
	phase  phase
	rest   undeclared
	turns  []turn    // by place in the encounter
	chosen []*Action // likewise: room for the actions that hooks may see
}

// settings is what never changes about a fight. Clones share it.
type settings struct {
	host        fate.Internal[private.Key]
	morale      MoraleTable
	breakAfter  int
	house       House
	afterMorale []rules.Rule // those with a Morale hook
	// hooked means that there is a rule or a tactic, watched that a rule sees actions,
	// and anyFirst that some action comes first.
	hooked, watched, anyFirst bool
}

func newSettings(o Options) (*settings, error) {
	table := o.House.Morale
	if table == nil {
		table = StandardMorale()
	}
	err := cmp.Or(moraleRules.Check(o.Morale), checkRange("break_after", o.BreakAfter, 0), table.Check())
	for _, t := range o.House.Tactics {
		err = cmp.Or(err, t.check())
	}
	return &settings{
		morale: table.under(o.Morale), breakAfter: o.BreakAfter, house: o.House.clone(),
		afterMorale: slices.DeleteFunc(slices.Clone(o.House.Rules), func(r rules.Rule) bool { return r.Morale == nil }),
	}, err
}

// NewFight returns a battle before its first round. The encounter's order is
// the units and then the characters, as they are given.
func NewFight(roller *dice.Roller, options Options, units []Unit, characters ...fate.Character) (*Fight, error) {
	fixed, err := newSettings(options)
	if err != nil {
		return nil, err
	}
	f := &Fight{settings: fixed}
	setup, err := f.host.Setup(System, fate.Options{Tactics: options.Tactics, MaxRounds: options.MaxRounds, Flanking: options.Flanking, House: options.House.Fate()})
	if err != nil {
		return nil, err
	}
	if f.engine, err = rules.NewEngine((*system)(f), roller, setup); err != nil {
		return nil, err
	}
	f.Fight = f.engine.Fight
	f.hooked = combat.Internals(f.Fight).HasRules() || len(f.house.Tactics) > 0
	f.watched, f.anyFirst = combat.WatchesActions(setup.Rules), combat.AnyFirst(f.Fight, setup.Powers)
	if err := verbs.CheckHouse(f.Fight); err != nil {
		return nil, err
	}
	for _, u := range units {
		if _, err := f.Join(u); err != nil {
			return nil, err
		}
	}
	for _, c := range characters {
		if _, err := f.JoinCharacter(c); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// FightOf returns f as a battle, or nil if it is not one.
func FightOf(f *rules.Fight) *Fight {
	if f == nil {
		return nil
	}
	battle, _ := rules.EngineOf(f).RuleSystem().(*system)
	return (*Fight)(battle)
}

// Join adds a unit, which acts after the other units. A new foe takes up a
// finished battle again. A hook may call it: one who joins after a round's start
// first acts in the next.
//
// One whose consequences already break it joins as [rules.Broken], and takes no
// part. That is no fall: no Fall hook runs.
func (f *Fight) Join(u Unit) (*Combatant, error) { return join(f.engine, u, joinUnit) }

// JoinCharacter is [Fight.Join] for a character, who acts after everyone else.
// For one who is already out, see [fate.Fight.Join].
func (f *Fight) JoinCharacter(c fate.Character) (*fate.Combatant, error) {
	return join(f.engine, c, f.host.Join)
}

func join[Data, Joined any](e rules.Engine, data Data, add func(rules.Engine, Data) (*Joined, error)) (joined *Joined, err error) {
	err = e.Change(func() (err error) {
		place := len(e.All())
		if joined, err = add(e, data); err == nil {
			if f := FightOf(e.Fight); f.phase != betweenRounds {
				f.turns = append(f.turns[:place], turn{sitsOut: f.phase == underWay})
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return joined, nil
}

// Unit returns the unit with exactly this name. The error suggests the likely one.
func (f *Fight) Unit(name string) (*Combatant, error) { return find(f, name, "a unit", Of) }

// Character is [Fight.Unit] for a character.
func (f *Fight) Character(name string) (*fate.Combatant, error) {
	return find(f, name, "a character", fate.Of)
}

// Units returns every unit that has joined, in the encounter's order.
func (f *Fight) Units() []*Combatant { return all(f, Of) }

// Characters returns every character who has joined, in the encounter's order.
func (f *Fight) Characters() []*fate.Combatant { return all(f, fate.Of) }

func find[C any](f *Fight, name, kind string, of func(*rules.Combatant) *C) (*C, error) {
	c, err := f.Combatant(name)
	if err == nil && of(c) == nil {
		err = fmt.Errorf("%s is not %s", name, kind)
	}
	return of(c), err
}

func all[C any](f *Fight, of func(*rules.Combatant) *C) (found []*C) {
	for _, joined := range f.engine.All() {
		if c := of(joined); c != nil {
			found = append(found, c)
		}
	}
	return found
}

// Clone is [rules.Fight.Clone], declarations included.
func (f *Fight) Clone() *Fight { return FightOf(f.Fight.Clone()) }

// CloneWith is [rules.Fight.CloneWith]: a clone that cannot see the dice to come.
func (f *Fight) CloneWith(roller *dice.Roller) *Fight { return FightOf(f.Fight.CloneWith(roller)) }

// system keeps the engine's calls out of Fight's methods.
type system Fight

var (
	_ combat.Saver   = (*system)(nil)
	_ combat.Striker = (*system)(nil)
)

func (s *system) Step() error { return (*Fight)(s).playRound(byTactics) }

func (s *system) CloneFor(e rules.Engine) rules.System {
	clone := &system{Fight: e.Fight, engine: e, settings: s.settings}
	for _, a := range s.declared {
		clone.declared = append(clone.declared, a.clone())
	}
	return clone
}
