package encounter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Modify adds a one-off modifier to a combatant's next roll, or to the next of
// some kind, where it shows by its name. Modifiers with different names add up;
// giving one again corrects it. Until it is used it is listed among the
// combatant's effects, so [SetEffect] can remove it, and it ends with the scene.
type Modify struct {
	Type   CommandTag[Modify] `json:"type"`
	Who    string             `json:"who"`
	Name   string             `json:"name"` // such as "sun in the eyes"
	Amount int                `json:"amount"`

	// These narrow the rolls that it falls on, if they are given.
	On     rules.Kinds `json:"on,omitempty"` // such as rules.Only(rules.Attack)
	Skill  string      `json:"skill,omitempty"`
	Weapon string      `json:"weapon,omitempty"`
	Foe    string      `json:"foe,omitempty"` // the other party's name
}

// CommandType returns "modify".
func (Modify) CommandType() string { return "modify" }
func (c Modify) describe(*Table) string {
	return fmt.Sprintf("%s has %s %+d on a coming roll", c.Who, c.Name, c.Amount)
}

func (c Modify) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		x := rules.Effect{Name: c.Name, Amount: c.Amount, On: c.On, Skill: c.Skill, Weapon: c.Weapon, Foe: c.Foe, Until: rules.NextRoll}
		if err := checkNarrowing(who, x); err != nil {
			return err
		}
		old, renews := rules.StateOf(who).MatchEffect(x)
		switch {
		case len(c.On.List()) == 0:
			return fmt.Errorf(`the modifier %q would fall on no roll; leave "on" out to have it fall on any`, c.Name)
		case systemOf(f).isCondition(x):
			return fmt.Errorf("%q is a condition, and a modifier of that name would impose it; choose another name", c.Name)
		case renews && old.Until != rules.NextRoll:
			return fmt.Errorf("%s has a lasting effect called %q, which the modifier would replace; choose another name", c.Who, old.Name)
		}
		return who.AddEffect(x)
	})
}

// SetEffect puts a lasting modifier on a combatant, or removes one. It replaces
// one with the same name that falls on the same rolls.
type SetEffect struct {
	Type   CommandTag[SetEffect] `json:"type"`
	Who    string                `json:"who"`
	Name   string                `json:"name"`
	Amount int                   `json:"amount,omitempty"` // with 0, it is a mark for house rules to read

	// These narrow the rolls that it falls on, if they are given.
	On     rules.Kinds `json:"on,omitempty"` // such as rules.Only(rules.Attack)
	Skill  string      `json:"skill,omitempty"`
	Weapon string      `json:"weapon,omitempty"`
	Foe    string      `json:"foe,omitempty"` // the other party's name

	// It lasts for the scene, unless one of these is given.
	Until  rules.Expiry `json:"until,omitempty"`
	Rounds int          `json:"rounds,omitempty"`

	// Remove ends every effect of this name instead.
	Remove bool `json:"remove,omitempty"`
}

// CommandType returns "set_effect".
func (SetEffect) CommandType() string      { return "set_effect" }
func (c SetEffect) describe(*Table) string { return describeMark(c.Who, c.Remove, "effect", c.Name) }

func (c SetEffect) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		if c.Remove {
			return removeEffect(who, "effect", c.Name)
		}
		x := rules.Effect{
			Name: c.Name, Amount: c.Amount, On: c.On, Skill: c.Skill, Weapon: c.Weapon, Foe: c.Foe,
			Until: c.Until, Rounds: c.Rounds,
		}
		if err := checkNarrowing(who, x); err != nil {
			return err
		}
		return who.AddEffect(x)
	})
}

// checkNarrowing refuses an effect that names a foe, a weapon or kinds of roll
// that it could never meet.
func checkNarrowing(who *rules.Combatant, x rules.Effect) error {
	f := who.Fight()
	if x.Foe != "" {
		if _, err := f.Combatant(x.Foe); err != nil {
			return err
		}
	}
	if x.Weapon != "" && !names.Equal(x.Weapon, who.WeaponName()) {
		if _, err := rules.StateOf(who).FindWeapon(x.Weapon); err != nil {
			return fmt.Errorf("%s: %w", who.Name(), err)
		}
	}
	more, past := systemOf(f).rolls(f, x.On)
	made := rules.Only(append(more, rules.Test, rules.Attack, rules.Defense, rules.Maneuver)...)
	if wanted := x.On.List(); len(wanted) > 0 && !slices.ContainsFunc(wanted, made.Has) {
		return cmp.Or(past, fmt.Errorf("no %s roll is made in this system%s", wanted[0], names.Hint("", mapped(made.List(), rules.Kind.String))))
	}
	return nil
}

// Test has a combatant roll against a difficulty or another's roll, outside the order of play. It
// counts as the combatant's next action, so in Fate it uses up a Clipped.
type Test struct {
	Type CommandTag[Test] `json:"type"`
	Who  string           `json:"who"`
	// Skill is a skill, a Majestic trait, or a unit's "Combat" or "Morale".
	Skill string `json:"skill"`
	// Difficulty is a number. Except in Majestic, which has no ladder, JSON may
	// give it as a word of Fate's.
	Difficulty fate.Rating `json:"difficulty,omitempty"`
	// Against is a combatant who rolls too, and whose total must be beaten. It rolls
	// AgainstSkill, or else the same skill. Such a test has no difficulty.
	Against      string `json:"against,omitempty"`
	AgainstSkill string `json:"against_skill,omitempty"`

	worded bool // the difficulty was read from a ladder word
}

// CommandType returns "test".
func (Test) CommandType() string { return "test" }
func (c Test) describe(*Table) string {
	return c.Who + " tests " + c.Skill + either(c.Against == "", "", " against "+c.Against)
}

// MarshalJSON writes the difficulty as a number, which means the same in every
// system, unless [UnmarshalCommand] read it from a word.
func (c Test) MarshalJSON() ([]byte, error) {
	type fields Test
	if c.worded {
		return json.Marshal(struct {
			fields
			Difficulty fate.Rating `json:"difficulty"`
		}{fields(c), c.Difficulty})
	}
	return json.Marshal(struct {
		fields
		Difficulty int `json:"difficulty,omitempty"`
	}{fields(c), int(c.Difficulty)})
}

func (c Test) apply(f *rules.Fight) error {
	switch {
	case c.Against == "" && c.AgainstSkill != "":
		return errors.New(`"against_skill" needs "against", the combatant who rolls it`)
	case c.Against == "":
		return withCombatant(f, c.Who, func(who *rules.Combatant) error { return systemOf(f).test(who, c) })
	case c.Difficulty != 0 || c.worded:
		return errors.New("a test is against a difficulty or against a combatant, not both")
	}
	_, err := systemOf(f).testAgainst(f, c)
	return err
}
