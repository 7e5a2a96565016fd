package combat

import (
	"errors"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A VerbRow is a row of a system's table of verbs, as the system writes it.
type VerbRow[V ~uint8] struct {
	Verb       V
	Word       string
	Fields     string // with spaces between them
	Needs      string
	WholeRound bool
}

// Verbs is a system's table of verbs.
type Verbs[V ~uint8] struct {
	names.Words[V]
	// Listed has them in the order of the rows, in which Legal and help list them.
	Listed []V
	// Rows has them by value.
	Rows []rules.Verb
}

// NewVerbs returns the table of these rows, which hold each value from 0 up once.
func NewVerbs[V ~uint8](rows []VerbRow[V]) *Verbs[V] {
	t := &Verbs[V]{Words: names.Words[V]{Kind: "action", List: make([]string, len(rows))}, Rows: make([]rules.Verb, len(rows))}
	for _, row := range rows {
		t.Listed, t.List[row.Verb] = append(t.Listed, row.Verb), row.Word
		t.Rows[row.Verb] = rules.Verb{Word: row.Word, Fields: strings.Fields(row.Fields), Needs: row.Needs, WholeRound: row.WholeRound}
	}
	return t
}

// All returns a copy of the rows, as they are listed.
func (t *Verbs[V]) All() (all []rules.Verb) {
	for _, v := range t.Listed {
		row := t.Rows[v]
		row.Fields = slices.Clone(row.Fields)
		all = append(all, row)
	}
	return all
}

// CheckFields reports a verb that is not in the table, or a field of a that is set
// though the verb has no use for it. A chain is for the system to check.
func (t *Verbs[V]) CheckFields(v V, a rules.Action) error {
	if err := t.Check(v); err != nil {
		return err
	}
	for _, field := range [...]struct {
		set        bool
		key, words string
	}{
		{a.Target != "", "target", "target"}, {len(a.Also) > 0, "also", "further target"},
		{a.Weapon != "", "weapon", "weapon"}, {a.Power != "", "power", "power"}, {a.Skill != "", "skill", "skill"},
		{a.Aspect != "", "aspect", "aspect"}, {a.Unseen, "unseen", "unseen"},
		{a.Difficulty != 0, "difficulty", "difficulty"}, {a.Feet != 0, "feet", "distance"},
	} {
		if field.set && !t.Rows[v].Takes(field.key) {
			return errors.New("this action takes no " + field.words)
		}
	}
	return CheckNumber("the difficulty", a.Difficulty)
}
