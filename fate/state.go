package fate

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/own"
	"github.com/frayrpg/fray/rules"
)

// saved is Fate's part of a combatant's [engine.State]. Its JSON is permanent.
type saved struct {
	Declared []Action `json:"declared,omitempty"`
}

func (s *system) SaveOwn(joined *rules.Combatant) json.RawMessage {
	if c := Of(joined); c != nil && c.hasDeclared() {
		return own.Write(saved{c.declared})
	}
	return nil
}

func (s *system) RestoreOwn(scene json.RawMessage, who []*rules.Combatant, parts []json.RawMessage) (err error) {
	if _, err := own.Read[struct{}](scene); err != nil {
		return fmt.Errorf("the scene: %w", err)
	}
	declared := make([][]Action, len(who))
	for i, c := range who {
		if declared[i], err = (*Fight)(s).readDeclaration(Of(c), parts[i]); err != nil {
			return fmt.Errorf("the declaration of %s: %w", c.Name(), err)
		}
	}
	for i, c := range who {
		Of(c).declared = declared[i]
		s.engine.SetCount(c, hasDeclared, min(len(declared[i]), 1))
	}
	return nil
}

// readDeclaration returns nil if there is none, or if it is withdrawn: because its
// actions were saved under rules that let them go together, or because the house
// rules have changed under a power that it uses.
func (f *Fight) readDeclaration(c *Combatant, part json.RawMessage) ([]Action, error) {
	s, err := own.Read[saved](part)
	if err != nil {
		return nil, err
	}
	err = f.checkEach(c, s.Declared, earlier)
	if err != nil && usesPower(s.Declared) || err == nil && c.checkTogether(s.Declared) != nil {
		return nil, nil
	}
	return s.Declared, err
}

func usesPower(actions []Action) bool {
	return slices.ContainsFunc(actions, func(a Action) bool { return a.Verb == Use || usesPower(a.Chain) })
}
