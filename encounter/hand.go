package encounter

import (
	"fmt"

	"github.com/frayrpg/fray/mass"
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

// withUnit is withCombatant for something that only a unit has.
func withUnit(f *rules.Fight, name, what string, do func(*mass.Combatant) error) error {
	return withCombatant(f, name, func(who *rules.Combatant) error {
		if unit := mass.Of(who); unit != nil {
			return do(unit)
		}
		return fmt.Errorf("%s is a character, and only a battle's units have %s", name, what)
	})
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
