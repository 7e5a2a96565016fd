package encounter

import (
	"github.com/frayrpg/fray/rules"
)

// withCombatant does something to the one whom a command names.
func withCombatant(f *rules.Fight, name string, do func(*rules.Combatant) error) error {
	who, err := f.Combatant(name)
	if err != nil {
		return err
	}
	return do(who)
}

// optionalCombatant returns nil for "".
func optionalCombatant(f *rules.Fight, name string) (*rules.Combatant, error) {
	if name == "" {
		return nil, nil
	}
	return f.Combatant(name)
}

// combatantOrScene returns for "" the holder of the fight's own aspects and vars.
func combatantOrScene(f *rules.Fight, name string) (*rules.Combatant, error) {
	if name == "" {
		return rules.EngineOf(f).Scene(), nil
	}
	return f.Combatant(name)
}
