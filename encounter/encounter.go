package encounter

import (
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
)

// An Encounter is a file that has been read and checked. It never changes, so
// goroutines may share it.
type Encounter struct {
	opening  *rules.Fight // only ever cloned
	scripts  []Script
	warnings Problems

	// What a plan is made of.
	options tableRules
	members []member
	host    Loader
}

// System returns the name of the rule system, such as "fate".
func (e *Encounter) System() string { return e.opening.System() }

// Scripts returns the scripts that its fights are under, in the order in which
// they apply: the file's, and then the loader's.
func (e *Encounter) Scripts() []Script { return slices.Clone(e.scripts) }

// Warnings returns what the file allows but its writer probably did not mean.
func (e *Encounter) Warnings() Problems { return slices.Clone(e.warnings) }

// NewFight returns a fight that has not begun, and is independent of every
// other. Its system's FightOf, such as fate.FightOf, gives the typed fight.
func (e *Encounter) NewFight(roller *dice.Roller) (*rules.Fight, error) {
	fight := e.opening.Clone()
	if err := fight.SetRoller(roller); err != nil {
		return nil, err
	}
	return fight, nil
}
