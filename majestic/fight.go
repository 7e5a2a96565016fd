package majestic

import (
	"cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// System is what [rules.Fight.System] returns for a fight of this package.
const System = "majestic"

// inlined.Internals is [combat.Internals] in a form that the compiler can inline.
var inlined combat.SavedFight

// A Fight is a Majestic fight among any number of combatants and sides.
type Fight struct {
	*rules.Fight
	engine rules.Engine
	*settings

	// Room for the command under way.
	sorting []*Combatant
	strikes [2]strike // an attack, and a riposte
}

// settings is what never changes about a fight. Clones share it.
type settings struct {
	order          InitiativeRule
	penalties      Penalties
	earning        ManeuverSystem
	defenderMargin DefenderMargin
	maneuvers      []Maneuver
	houseManeuvers bool // some are the house's own
	house          House
	bareHands      Weapon
	watched        bool                 // a rule sees actions
	free           []*rules.HouseAction // the house's free actions
	houseDelay     *rules.HouseAction   // its own action called "delay", if any
}

// NewFight returns a fight that has not begun. The order of the characters is
// the encounter's order, which breaks the last ties of initiative.
func NewFight(roller *dice.Roller, options Options, characters ...Character) (*Fight, error) {
	house := options.House
	bareHands, err := house.Weapon(rules.Unarmed)
	if err = cmp.Or(err, options.check()); err != nil {
		return nil, err
	}
	f := &Fight{settings: &settings{
		order: options.Initiative, penalties: options.Penalties, earning: options.Maneuvers, defenderMargin: options.DefenderMargin,
		maneuvers: withHouseManeuvers(house.Maneuvers), house: house.clone(), bareHands: bareHands,
		houseManeuvers: len(house.Maneuvers) > 0, watched: combat.WatchesActions(house.Rules),
	}}
	f.engine, err = rules.NewEngine((*system)(f), roller, rules.Setup{
		Name: System, Turns: true, Looting: true, MaxRounds: options.MaxRounds, Flanking: options.Flanking, OutOfMelee: Away,
		Rules: house.Rules, Powers: house.Powers, HouseSituations: house.Situations,
		Settle: func(f *rules.Fight) { FightOf(f).advance() },
	})
	if err != nil {
		return nil, err
	}
	f.Fight = f.engine.Fight
	if err := f.takeHouseActions(); err != nil {
		return nil, err
	}
	for _, character := range characters {
		if _, err := f.Join(character); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// FightOf returns f as a Majestic fight, or nil if it is not one.
func FightOf(f *rules.Fight) *Fight {
	if f == nil {
		return nil
	}
	s, _ := rules.EngineOf(f).RuleSystem().(*system)
	return (*Fight)(s)
}

// Join adds a character. In a fight under way it takes its place by initiative,
// and acts in this round if that place is still to come. A new foe takes up a
// finished fight again. To leave, see [rules.Combatant.Leave]. A hook may call it: unless
// initiative is static, its newcomer makes no roll and comes last in the order.
//
// One whose wounds already put it out joins as [rules.Down]. That is no fall: no
// Fall hook runs, and it stands if it is healed.
func (f *Fight) Join(character Character) (joined *Combatant, err error) {
	err = f.engine.Change(func() (err error) {
		if joined, err = f.addCharacter(character); err == nil && f.engine.Begun() {
			f.takePlace(joined)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return joined, nil
}

// Combatant returns the one with exactly this name. The error suggests the
// likely one.
func (f *Fight) Combatant(name string) (*Combatant, error) {
	c, err := f.Fight.Combatant(name)
	return Of(c), err
}

// Combatants returns everyone who has joined, in the encounter's order.
func (f *Fight) Combatants() (all []*Combatant) {
	for _, c := range f.engine.All() {
		all = append(all, Of(c))
	}
	return all
}

// Clone is [rules.Fight.Clone].
func (f *Fight) Clone() *Fight { return FightOf(f.Fight.Clone()) }

// CloneWith is [rules.Fight.CloneWith]: a clone that cannot see the dice to come.
func (f *Fight) CloneWith(roller *dice.Roller) *Fight { return FightOf(f.Fight.CloneWith(roller)) }

// system keeps the engine's calls out of Fight's methods.
type system Fight

var (
	_ combat.Saver   = (*system)(nil)
	_ combat.Striker = (*system)(nil)
)

func (s *system) Step() error { return (*Fight)(s).playTurn() }

func (s *system) CloneFor(e rules.Engine) rules.System {
	return &system{Fight: e.Fight, engine: e, settings: s.settings}
}
