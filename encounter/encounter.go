package encounter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An Encounter is a file that has been read and checked. It never changes, so
// goroutines may share it.
type Encounter struct {
	opening  *rules.Fight // only ever cloned
	scripts  []Script
	warnings Problems

	// What a plan is made of.
	options    plan.Options
	combatants []plan.Combatant
	host       Loader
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

// A Problem is something wrong at one place in a file.
type Problem struct {
	File string `json:"file"`
	// Line and Column count from 1, and are 0 if it concerns the whole file.
	// A problem in a script has no column.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// Warning means that the file can be used all the same.
	Warning bool `json:"warning"`
}

// String returns one line that is safe to print, such as
//
//	ambush.yaml:7:13: unknown weapon "swrod"; did you mean "sword"?
func (p Problem) String() string {
	place := cmp.Or(p.File, `""`)
	if p.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, p.Line)
	}
	if p.Column > 0 {
		place = fmt.Sprintf("%s:%d", place, p.Column)
	}
	if p.Warning {
		place += ": warning"
	}
	return names.Printable(place + ": " + p.Message)
}

// Problems is the error of every load that fails. It holds the warnings too,
// in the order of files and lines.
type Problems []Problem

// Error returns one problem a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

func problemsOf(report *document.Report) (all Problems) {
	for _, p := range report.Problems() {
		all = append(all, Problem(p))
	}
	return all
}
