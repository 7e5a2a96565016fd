package encounter

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// SetSituation puts a combatant in one of the fight's situations, such as "low
// ground", or takes it out.
type SetSituation struct {
	Type   CommandTag[SetSituation] `json:"type"`
	Who    string                   `json:"who"`
	Name   string                   `json:"name"`
	Remove bool                     `json:"remove,omitempty"`
}

// CommandType returns "set_situation".
func (SetSituation) CommandType() string { return "set_situation" }
func (SetSituation) sealed()             {}

func (c SetSituation) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		if len(f.Situations()) == 0 {
			return errors.New("this fight has no situations; house rules can add them")
		}
		if c.Remove {
			return who.RemoveSituation(c.Name)
		}
		return who.AddSituation(c.Name)
	})
}

// SetCondition puts a condition on a Majestic combatant, with no roll to resist,
// or ends one.
type SetCondition struct {
	Type   CommandTag[SetCondition] `json:"type"`
	Who    string                   `json:"who"`
	Name   string                   `json:"name"`         // such as "prone"; see [majestic.Combatant.Impose]
	By     string                   `json:"by,omitempty"` // the combatant who holds or pins
	Remove bool                     `json:"remove,omitempty"`
}

// CommandType returns "set_condition".
func (SetCondition) CommandType() string { return "set_condition" }
func (SetCondition) sealed()             {}

func (c SetCondition) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		by, err := optionalCombatant(f, c.By)
		switch {
		case majestic.Of(who) == nil:
			return errors.New("only Majestic has conditions; set a situation, an aspect or an effect")
		case err != nil:
			return err
		case c.Remove:
			return removeEffect(who, "condition", c.Name)
		}
		return majestic.Of(who).Impose(c.Name, majestic.Of(by))
	})
}

// Surprise catches a character off guard. In Majestic it has no defense until
// the round ends. In Fate or a battle it is "unaware" through the next round.
type Surprise struct {
	Type CommandTag[Surprise] `json:"type"`
	Who  string               `json:"who"`
	// Difficulty is what a Fate character's Alertness must reach to defend.
	Difficulty fate.Rating `json:"difficulty,omitempty"`
}

// CommandType returns "surprise".
func (Surprise) CommandType() string { return "surprise" }
func (Surprise) sealed()             {}

func (c Surprise) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		switch {
		case fate.Of(who) != nil:
			return fate.Of(who).Surprise(c.Difficulty)
		case majestic.Of(who) == nil:
			return fmt.Errorf("%s is a unit, and only a character can be surprised", c.Who)
		case c.Difficulty != 0:
			return errors.New(`surprise has no "difficulty" in Majestic, where there is no roll to notice`)
		}
		return majestic.Of(who).Impose(majestic.Surprised, nil)
	})
}

// removeEffect ends who's effects of a name. Its error calls them what.
func removeEffect(who *rules.Combatant, what, name string) error {
	if who.HasEffect(name) {
		return who.RemoveEffect(name)
	}
	var held []string
	for _, x := range who.Effects() {
		held = append(held, x.Name)
	}
	return fmt.Errorf("%s has no %s %.*q%s", who.Name(), what, names.MaxLength, name, names.Hint(name, held))
}

// readsAsCondition reports whether f's system would take x for a condition,
// which is an effect that it knows by name.
func readsAsCondition(f *rules.Fight, x rules.Effect) bool {
	taken := []string{rules.Bleeding}
	switch {
	case majestic.FightOf(f) == nil:
		taken = append(taken, "unaware")
	case x.Amount == 0: // Majestic tells the rest from modifiers by their amount
		taken = append(taken, majestic.Surprised, majestic.Prone, majestic.Rising, majestic.Held, majestic.Pinned,
			majestic.Stunned, majestic.Blinded, majestic.Riposted, majestic.Away, majestic.Fleeing,
			majestic.Sundered, majestic.Dropped, majestic.Taken, majestic.Dented, majestic.Advantage)
	}
	return names.Index(taken, x.Name) >= 0
}
