package majestic

import (
	"cmp"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Traits are a character's numbers other than skills, with defaults filled in.
type Traits struct {
	Strength     int `json:"strength"`
	Dexterity    int `json:"dexterity"`
	Constitution int `json:"constitution"`
	Intelligence int `json:"intelligence"`
	Fortitude    int `json:"fortitude"`
	Initiative   int `json:"initiative"`
	Scale        int `json:"scale"`
}

// The traits and skills that the rules call for.
const (
	strength   = "Strength"
	dexterity  = "Dexterity"
	fortitude  = "Fortitude"
	initiative = "Initiative"
	scale      = "Scale"

	acrobatics  = "Acrobatics"
	shieldSkill = "Shield"
)

var traitNames = [...]string{strength, dexterity, "Constitution", "Intelligence", fortitude, initiative, scale}

func (t Traits) list() [len(traitNames)]int {
	return [...]int{t.Strength, t.Dexterity, t.Constitution, t.Intelligence, t.Fortitude, t.Initiative, t.Scale}
}

// Traits returns the character's traits.
func (c Character) Traits() Traits {
	return Traits{
		Strength: c.Strength, Dexterity: c.Dexterity, Constitution: c.Constitution, Intelligence: c.Intelligence,
		Fortitude: *cmp.Or(c.Fortitude, &c.Constitution), Initiative: *cmp.Or(c.Initiative, &c.Dexterity), Scale: c.Scale,
	}
}

// Traits returns c's traits.
func (c *Combatant) Traits() Traits { return c.traits }

// Rating returns a trait of c's, such as "Strength", or else a skill.
func (c *Combatant) Rating(name string) int {
	if i := names.Index(traitNames[:], name); i >= 0 {
		return c.traits.list()[i]
	}
	return c.skill(name)
}

func (c *Combatant) skill(name string) int {
	rating, _ := c.Skill(name)
	return rating
}

// newRoll starts a roll with the wound penalties, which fall on every roll.
func (c *Combatant) newRoll(kind rules.Kind, other *Combatant, name string, rating int, parts ...rules.Part) *rules.Roll {
	inAction := c.state().Acting() || kind == rules.Test
	return c.engine().NewRoll(kind, c.Combatant, other.shared(), inAction, rules.Part{Name: name, Amount: rating}, parts...)
}

func (c *Combatant) dexterity() rules.Part {
	return rules.Part{Name: dexterity, Amount: c.traits.Dexterity}
}

func (c *Combatant) scale() rules.Part { return rules.Part{Name: scale, Amount: c.traits.Scale} }

// Test has c roll a trait or a skill against a difficulty outside the order of
// play, as the GM calls for.
func (c *Combatant) Test(name string, difficulty int) (rules.TestResult, error) {
	if err := names.Check(name); err != nil {
		return rules.TestResult{}, combat.Illegal(c.Combatant, "make a test", err.Error())
	}
	return c.state().Test(difficulty, func() *rules.Roll {
		return c.newRoll(rules.Test, nil, name, c.Rating(name))
	})
}

// TestAgainst has two combatants roll outside the order of play, as the GM calls for. who
// succeeds by beating the other's total. An empty otherSkill is the same skill.
func (f *Fight) TestAgainst(who, skill, other, otherSkill string) (rules.TestResult, error) {
	return combat.TestAgainst(f.Fight, who, skill, other, otherSkill, func(c, other *rules.Combatant, skill string) *rules.Roll {
		return Of(c).newRoll(rules.Test, Of(other), skill, Of(c).Rating(skill))
	})
}

// resists reports whether c wins or ties a fresh opposed roll.
func (c *Combatant) resists(what string, own rules.Part, foe *Combatant, theirs rules.Part) bool {
	e := c.engine()
	effort := foe.newRoll(rules.Maneuver, c, theirs.Name, theirs.Amount)
	e.Throw(effort)
	answer := c.newRoll(rules.Maneuver, foe, own.Name, own.Amount)
	e.Throw(answer)
	success := answer.Total() >= effort.Total()
	if e.Listening() {
		e.Emit(Resisted{Who: c.Name(), Foe: foe.Name(), What: what, Total: answer.Total(), Against: effort.Total(), Success: success})
	}
	return success
}

// part returns a trait or a skill of c's under its name.
func (c *Combatant) part(name string) rules.Part {
	return rules.Part{Name: name, Amount: c.Rating(name)}
}
