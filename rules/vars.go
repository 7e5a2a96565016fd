package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

// Vars is what rules remember about a combatant or a fight. It is copied and
// rolled back with the fight. Names are exact.
type Vars struct{ owner *Combatant }

type variable struct {
	name  string
	value Value
}

// Vars returns what rules remember about c.
func (c *Combatant) Vars() Vars { return Vars{c} }

func (s *state) findVar(name string) (int, bool) {
	return slices.BinarySearchFunc(s.vars, name, func(v variable, name string) int { return strings.Compare(v.name, name) })
}

// Get returns a var's value, or the zero Value.
func (v Vars) Get(name string) Value {
	if i, ok := v.owner.state.findVar(name); ok {
		return v.owner.state.vars[i].value
	}
	return Value{}
}

// Set sets a var; the zero Value removes it. It refuses what JSON could not
// keep (NaN, infinity, broken UTF-8) and growth beyond [MaxText] or
// [MaxEntries].
func (v Vars) Set(name string, value Value) error {
	if err := v.check(name, value); err != nil {
		return err
	}
	return v.owner.fight.change(func() error {
		v.owner.edit().setVar(name, value)
		return nil
	})
}

// All returns a copy of every var, or nil if there is none.
func (v Vars) All() map[string]Value {
	if len(v.owner.state.vars) == 0 {
		return nil
	}
	all := make(map[string]Value, len(v.owner.state.vars))
	for _, x := range v.owner.state.vars {
		all[x.name] = x.value
	}
	return all
}

func (v Vars) check(name string, value Value) error {
	if err := names.Check(name); err != nil {
		return fmt.Errorf("a var: %w", err)
	}
	switch {
	case math.IsNaN(value.number) || math.IsInf(value.number, 0):
		return fmt.Errorf("the var %q cannot hold %v", name, value.number)
	case len(value.text) > MaxText:
		return fmt.Errorf("the var %q cannot hold %d bytes of text; the limit is %d", name, len(value.text), MaxText)
	case !utf8.ValidString(value.text):
		return fmt.Errorf("the var %q cannot hold text that is not valid UTF-8", name)
	case value.IsSet() && !v.Get(name).IsSet():
		return checkRoom(v.owner, "vars", len(v.owner.state.vars))
	}
	return nil
}

func (s *state) setVar(name string, value Value) {
	switch i, found := s.findVar(name); {
	case found && value.IsSet():
		s.vars[i].value = value
	case found:
		s.vars = slices.Delete(s.vars, i, i+1)
	case value.IsSet():
		s.vars = slices.Insert(s.vars, i, variable{name, value})
	}
}
