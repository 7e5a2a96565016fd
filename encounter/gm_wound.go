package encounter

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// Wound harms a combatant by the GM's word. Armor plays no part. Give either Wound
// or Amount.
type Wound struct {
	Type CommandTag[Wound] `json:"type"`
	Who  string            `json:"who"`
	// Wound names a row of the track, such as "Hurt". It rolls up if the row is full.
	Wound string `json:"wound,omitempty"`
	// Amount is damage, such as new(3), with which the track is read. On a unit
	// it marks stress.
	Amount *int   `json:"amount,omitempty"`
	Cause  string `json:"cause,omitempty"` // such as "a fall"; "" is the GM
}

// CommandType returns "wound".
func (Wound) CommandType() string      { return "wound" }
func (c Wound) describe(*Table) string { return c.Who + " is wounded by " + cmp.Or(c.Cause, "the GM") }

func (c Wound) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		switch {
		case (c.Wound == "") == (c.Amount == nil):
			return errors.New(`a wound takes either "wound" or "amount"`)
		case c.Amount == nil && isUnit(who):
			return fmt.Errorf(`%s is a unit, which takes no wounds; give an "amount" of stress`, c.Who)
		case c.Amount == nil:
			return who.Wound(c.Wound, c.Cause)
		case *c.Amount < 0:
			return fmt.Errorf(`damage cannot be %d; to clear a wound, use "heal"`, *c.Amount)
		}
		return who.Harm(*c.Amount, c.Cause)
	})
}

// Heal clears one marked slot of a character's wound track.
type Heal struct {
	Type  CommandTag[Heal] `json:"type"`
	Who   string           `json:"who"`
	Wound string           `json:"wound"` // such as "Hurt"
}

// CommandType returns "heal".
func (Heal) CommandType() string      { return "heal" }
func (c Heal) describe(*Table) string { return c.Who + " is healed of one " + c.Wound + " wound" }

func (c Heal) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		if isUnit(who) {
			return fmt.Errorf(`%s is a unit, which takes no wounds; clear its stress or remove a consequence`, c.Who)
		}
		return who.Heal(c.Wound)
	})
}

// Treat stops one of a character's wounds from bleeding, with no roll.
type Treat struct {
	Type CommandTag[Treat] `json:"type"`
	Who  string            `json:"who"`
}

// CommandType returns "treat".
func (Treat) CommandType() string      { return "treat" }
func (c Treat) describe(*Table) string { return c.Who + " is treated" }

func (c Treat) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		if who.Bleeding() == 0 {
			return combat.Illegal(who, "be treated", "no wound bleeds")
		}
		return who.Treat()
	})
}

// ClearStress frees every slot of a unit's stress track. [Wound] marks one.
type ClearStress struct {
	Type CommandTag[ClearStress] `json:"type"`
	Who  string                  `json:"who"`
}

// CommandType returns "clear_stress".
func (ClearStress) CommandType() string      { return "clear_stress" }
func (c ClearStress) describe(*Table) string { return c.Who + " is clear of stress" }

func (c ClearStress) apply(f *rules.Fight) error {
	return withUnit(f, c.Who, "stress", (*mass.Combatant).ClearStress)
}

// SetConsequence has a unit take a consequence, or removes one.
type SetConsequence struct {
	Type CommandTag[SetConsequence] `json:"type"`
	Who  string                     `json:"who"`
	// Trait is "force", "combat" or "morale". To have the unit's owner choose
	// which to lower, leave it out.
	Trait  string `json:"trait,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

// CommandType returns "set_consequence".
func (SetConsequence) CommandType() string { return "set_consequence" }
func (c SetConsequence) describe(*Table) string {
	return c.Who + either(c.Remove, " is rid of", " takes") + " a consequence"
}

func (c SetConsequence) apply(f *rules.Fight) error {
	return withUnit(f, c.Who, "consequences", func(unit *mass.Combatant) error {
		var trait mass.Trait
		switch err := trait.UnmarshalText([]byte(c.Trait)); {
		case c.Trait == "" && c.Remove:
			return errors.New(`removing a consequence takes a "trait": force, combat or morale`)
		case c.Trait == "":
			return unit.TakeConsequence()
		case err != nil:
			return err
		case c.Remove:
			return unit.RemoveConsequence(trait)
		}
		return unit.Lower(trait)
	})
}
