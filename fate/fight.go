package fate

import (
	"cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Ties says what an attack does that only equals the defense.
type Ties uint8

// The ways to settle a tie.
const (
	TiesMiss Ties = iota
	TiesHit       // at Average or better, and in an exchange both ways
)

var ties = names.Words[Ties]{Kind: "rule for ties", List: []string{"miss", "hit"}}

// String returns "miss" or "hit".
func (t Ties) String() string { return ties.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t Ties) MarshalText() ([]byte, error) { return ties.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Ties) UnmarshalText(text []byte) error { return ties.Unmarshal(t, text) }

// Options are the choices that the rules leave to the table. The zero value is
// the rules as written.
type Options struct {
	Ties      Ties
	Tactics   rules.Tactics
	MaxRounds int // after which the fight is a draw; 0 is [rules.DefaultMaxRounds]
	Flanking  rules.Flanking
	House     House
}

// System is what [rules.Fight.System] returns for a fight of this package.
const System = "fate"

// A Fight is a Fate fight among any number of combatants and sides.
type Fight struct {
	*rules.Fight
	engine rules.Engine
	*settings

	// The round under way.
	phase     phase
	rest      undeclared
	firstPart bool // the actions that come first are being played
	placed    bool // on a field, everyone's footing is that of this round
	active    []*Combatant
	pending   []pendingAction
	contest   contest
	// striker and struck are set only in a copy that gives the odds of their attack.
	striker, struck *Combatant
}

// settings is what never changes about a fight. Clones share it.
type settings struct {
	ties  Ties
	house House
	host  host
	// watched means that a rule sees actions, and anyFirst that some action comes first.
	watched, anyFirst bool
}

// NewFight returns a fight before its first round. The order of the characters
// is the encounter's order.
func NewFight(roller *dice.Roller, options Options, characters ...Character) (*Fight, error) {
	f := &Fight{settings: &settings{ties: options.Ties, house: options.House.clone()}}
	setup, err := f.host.Setup(System, options)
	if err = cmp.Or(ties.Check(options.Ties), err); err != nil {
		return nil, err
	}
	setup.FreeStep = combatStep
	setup.Stalemate = func(f *rules.Fight) string { return FightOf(f).stalemate() }
	if f.engine, err = rules.NewEngine((*system)(f), roller, setup); err != nil {
		return nil, err
	}
	f.Fight = f.engine.Fight
	f.watched, f.anyFirst = combat.WatchesActions(setup.Rules), combat.AnyFirst(f.Fight, setup.Powers)
	if err := verbs.CheckHouse(f.Fight); err != nil {
		return nil, err
	}
	for _, character := range characters {
		if _, err := f.Join(character); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// FightOf returns f as a Fate fight, or nil if it is not one.
func FightOf(f *rules.Fight) *Fight {
	if f == nil {
		return nil
	}
	s, _ := rules.EngineOf(f).RuleSystem().(*system)
	return (*Fight)(s)
}

// Join adds a character at the end of the encounter's order. A new foe takes
// up a finished fight again. A hook may call it: one who joins after a round's start
// dodges in that round, and acts in the next.
//
// One whose wounds already put it out joins as [rules.Down]. That is no fall: no
// Fall hook runs, and it stands if it is healed.
func (f *Fight) Join(character Character) (*Combatant, error) {
	var c *Combatant
	err := f.engine.Change(func() (err error) {
		if c, err = f.host.Join(f.engine, character); err == nil && f.phase == underWay {
			c.intent = intent{settled: true, stance: dodging}
			c.footing = footing{began: c.At(), moved: c.At()}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Combatant returns the one with exactly this name. The error suggests the
// likely one.
func (f *Fight) Combatant(name string) (*Combatant, error) {
	c, err := f.Fight.Combatant(name)
	return Of(c), err
}

// Combatants returns everyone who has joined, in the encounter's order.
func (f *Fight) Combatants() []*Combatant {
	all := make([]*Combatant, len(f.engine.All()))
	for i, c := range f.engine.All() {
		all[i] = Of(c)
	}
	return all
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
	return &system{Fight: e.Fight, engine: e, settings: s.settings}
}
