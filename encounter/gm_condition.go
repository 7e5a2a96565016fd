package encounter

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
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
func (c SetSituation) describe(*Table) string {
	return describeMark(c.Who, c.Remove, "situation", c.Name)
}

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
func (c SetCondition) describe(*Table) string {
	return describeMark(c.Who, c.Remove, "condition", c.Name)
}

func (c SetCondition) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return systemOf(f).setCondition(who, c) })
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
func (Surprise) CommandType() string      { return "surprise" }
func (c Surprise) describe(*Table) string { return c.Who + " is surprised" }

func (c Surprise) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return systemOf(f).surprise(who, c.Difficulty) })
}

// removeEffect ends who's effects of a name. Its error calls them what.
func removeEffect(who *rules.Combatant, what, name string) error {
	if who.HasEffect(name) {
		return who.RemoveEffect(name)
	}
	held := mapped(who.Effects(), func(x rules.Effect) string { return x.Name })
	return fmt.Errorf("%s has no %s %.*q%s", who.Name(), what, names.MaxLength, name, names.Hint(name, held))
}

// SetAspect places an aspect until the scene ends, or removes any aspect. In
// Majestic, aspects and fate points mean nothing until a house rule reads them.
type SetAspect struct {
	Type CommandTag[SetAspect] `json:"type"`
	Who  string                `json:"who,omitempty"` // "" is the scene
	Name string                `json:"name"`
	// By is a combatant whose side gets one free invocation.
	By     string `json:"by,omitempty"`
	Remove bool   `json:"remove,omitempty"`
	// Lasting means that it stays until it is removed, and goes with a [Party].
	Lasting bool `json:"lasting,omitempty"`
}

// CommandType returns "set_aspect".
func (SetAspect) CommandType() string      { return "set_aspect" }
func (c SetAspect) describe(*Table) string { return describeMark(c.Who, c.Remove, "aspect", c.Name) }

func (c SetAspect) apply(f *rules.Fight) error {
	bearer, err := combatantOrScene(f, c.Who)
	if err != nil {
		return err
	}
	by, err := optionalCombatant(f, c.By)
	switch {
	case err != nil:
		return err
	case c.Remove:
		return bearer.RemoveAspect(c.Name)
	case c.Lasting:
		return bearer.AddAspect(c.Name, by)
	}
	return bearer.PlaceAspect(c.Name, by)
}

// Compel compels one of a combatant's aspects, or one of the scene's on that
// combatant. Accepting earns a fate point, and refusing costs one.
type Compel struct {
	Type   CommandTag[Compel] `json:"type"`
	Who    string             `json:"who"`
	Aspect string             `json:"aspect"`
	Accept bool               `json:"accept"`
}

// CommandType returns "compel".
func (Compel) CommandType() string { return "compel" }
func (c Compel) describe(*Table) string {
	return c.Who + either(c.Accept, " accepts", " refuses") + " a compel of " + c.Aspect
}

func (c Compel) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Compel(c.Aspect, c.Accept) })
}

// SetFatePoints gives a combatant exactly this many fate points.
type SetFatePoints struct {
	Type   CommandTag[SetFatePoints] `json:"type"`
	Who    string                    `json:"who"`
	Amount int                       `json:"amount"`
}

// CommandType returns "set_fate_points".
func (SetFatePoints) CommandType() string { return "set_fate_points" }
func (c SetFatePoints) describe(*Table) string {
	return fmt.Sprintf("%s's fate points are set to %d", c.Who, c.Amount)
}

func (c SetFatePoints) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.SetFatePoints(c.Amount) })
}
