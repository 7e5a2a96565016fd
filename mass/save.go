package mass

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// saved is mass combat's part of a combatant's saved state. Its JSON is
// permanent.
type saved struct {
	Declared     *Action      `json:"declared,omitempty"`
	Consequences Consequences `json:"consequences,omitzero"`
}

func (s *system) SaveOwn(c *rules.Combatant) json.RawMessage {
	part := saved{Declared: (*Fight)(s).declaration(c)}
	if unit := Of(c); unit != nil {
		part.Consequences = unit.Consequences()
	}
	if part == (saved{}) {
		return nil
	}
	return combat.WritePart(part)
}

func (s *system) SaveFixed(c *rules.Combatant) json.RawMessage {
	if unit := Of(c); unit != nil {
		return combat.WritePart(map[string]Unit{"unit": unit.unit})
	}
	return s.host.SaveFixed(fate.Of(c))
}

func (s *system) RestoreOwn(scene json.RawMessage, who []*rules.Combatant, parts []json.RawMessage) error {
	f := (*Fight)(s)
	if _, err := combat.ReadPart[struct{}](scene); err != nil {
		return fmt.Errorf("the scene: %w", err)
	}
	declared := make([]*Action, len(who))
	for i, c := range who {
		part, err := combat.ReadPart[saved](parts[i])
		if err == nil {
			err = restoreConsequences(Of(c), part.Consequences)
		}
		if err == nil && part.Declared != nil {
			declared[i], err = f.stillDeclared(c, part.Declared)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name(), err)
		}
	}
	for i, c := range who {
		if rules.StateOf(c).SetCount(hasDeclared, 0); declared[i] != nil {
			f.declare(c, declared[i])
		}
	}
	return nil
}

// restoreConsequences takes nil for a character.
func restoreConsequences(c *Combatant, held Consequences) error {
	if c == nil {
		if held != (Consequences{}) {
			return errors.New("only a unit has consequences")
		}
		return nil
	}
	if err := held.check(c.full); err != nil {
		return err
	}
	for t := range Trait(traitCount) {
		c.state().SetCount(t.counter(), held.On(t))
	}
	if c.Standing() && c.breaks() {
		return errors.New("it stands, though its consequences break it")
	}
	return nil
}

// stillDeclared checks an action that c declared earlier, for all that cannot
// have changed since. It returns nil if the action is withdrawn because the
// house rules have changed under its power, or under an action of their own.
func (f *Fight) stillDeclared(c *rules.Combatant, a *Action) (*Action, error) {
	if err := f.checkForm(c, a); err != nil && (a.Verb == Custom || len(a.Free) > 0) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("its declaration: %w", err)
	}
	if fits := f.checkPowerForm(c, a) == nil; !fits {
		return nil, nil
	}
	return a, nil
}
