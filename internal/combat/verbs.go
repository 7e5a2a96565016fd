package combat

import (
	"encoding/json"
	"errors"
	"fmt"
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
	Required   string
	WholeRound bool
}

// Custom is the word of the verb that stands for any of the house's own. It is not listed.
const Custom = "custom"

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
		if t.List[row.Verb] = row.Word; row.Word != Custom {
			t.Listed = append(t.Listed, row.Verb)
		}
		t.Rows[row.Verb] = rules.Verb{Word: row.Word, Fields: strings.Fields(row.Fields), Required: row.Required, WholeRound: row.WholeRound}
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

// CheckFields reports a verb that f lacks, or a field of a that is set though the verb has
// no use for it. name is that of a house's action. A chain is for the system to check.
func (t *Verbs[V]) CheckFields(f *rules.Fight, v V, name string, a *rules.Action) error {
	if err := t.Check(v); err != nil {
		return err
	}
	fields := t.Rows[v].Fields
	if t.Rows[v].Word == Custom {
		own := HouseAction(f, name)
		if own == nil {
			return t.unknown(f, name)
		}
		fields = own.Verb().Fields
	} else if name != "" {
		return errors.New("this action takes no name")
	}
	if len(a.Meta) > 0 && (len(a.Meta) > rules.MaxText || !json.Valid(a.Meta)) {
		return fmt.Errorf("its meta must be JSON of at most %d bytes", rules.MaxText)
	}
	for _, field := range [...]struct {
		set        bool
		key, words string
	}{
		{a.Target != "", "target", "target"}, {len(a.Also) > 0, "also", "further target"},
		{a.Weapon != "", "weapon", "weapon"}, {a.Power != "", "power", "power"}, {a.Skill != "", "skill", "skill"},
		{a.Aspect != "", "aspect", "aspect"}, {a.Unseen, "unseen", "unseen"},
		{a.Difficulty != 0, "difficulty", "difficulty"}, {a.Feet != 0, "feet", "distance"},
		{a.To != nil, "to", "point to go to"}, {a.Toward != "", "toward", "direction"}, {a.AwayFrom != "", "away_from", "direction"},
	} {
		if field.set && !slices.Contains(fields, field.key) {
			return errors.New("this action takes no " + field.words)
		}
	}
	return CheckNumber("the difficulty", a.Difficulty)
}

func (t *Verbs[V]) unknown(f *rules.Fight, name string) error {
	var known []string
	for _, a := range f.HouseActions() {
		known = append(known, a.Name)
	}
	for _, v := range t.Listed {
		known = append(known, t.List[v])
	}
	return names.Unknown("action", name, known)
}

// CheckHouse refuses an action of the house's that has the name of a verb.
func (t *Verbs[V]) CheckHouse(f *rules.Fight) error {
	for _, a := range f.HouseActions() {
		if names.Index(t.List, a.Name) >= 0 {
			return fmt.Errorf("%s has an action called %q already; give the house's another name", f.System(), a.Name)
		}
	}
	return nil
}
