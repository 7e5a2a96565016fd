package mass

import (
	"cmp"

	"fmt"
	"github.com/frayrpg/fray/internal/names"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Combatant is a [Unit] in one fight.
type Combatant struct {
	*rules.Combatant
	*fixedData
}

// fixedData is what never changes about a unit. Clones of a fight share it.
type fixedData struct {
	unit Unit
	full [traitCount]int // the ratings before any consequence
}

// Of returns c as a unit, or nil if it is not one. For a character, see [fate.Of].
func Of(c *rules.Combatant) *Combatant {
	if c == nil {
		return nil
	}
	r, _ := rules.StateOf(c).Role().(*role)
	return (*Combatant)(r)
}

// role keeps the engine's calls out of Combatant's methods.
type role Combatant

func (r *role) CloneFor(c *rules.Combatant) rules.Role { return &role{c, r.fixedData} }

func ratingsOf(c *rules.Combatant) (ratings []rules.Part) {
	for _, t := range [...]Trait{Morale, Combat, Force} {
		ratings = append(ratings, rules.Part{Name: t.title(), Amount: Of(c).rating(t)})
	}
	return ratings
}

func (c *Combatant) state() rules.State { return rules.StateOf(c.Combatant) }

func (c *Combatant) engine() rules.Engine { return rules.EngineOf(c.Fight()) }

// joinUnit adds a unit to the fight, within a command.
func joinUnit(e rules.Engine, u Unit) (*Combatant, error) {
	if err := u.check(); err != nil {
		return nil, fmt.Errorf("%.80s: %w", u.Name, err)
	}
	c := &Combatant{fixedData: &fixedData{u.clone(), u.ratings()}}
	profile := u.profile()
	if FightOf(e.Fight).breaks(c.full, u.Consequences) {
		profile.Status = rules.Broken
	}
	_, err := e.Join(profile, func(joined *rules.Combatant) rules.Role {
		c.Combatant, c.unit.At = joined, combat.PlaceOf(joined)
		for t := range Trait(traitCount) {
			rules.StateOf(joined).SetCount(t.counter(), u.Consequences.On(t))
		}
		return (*role)(c)
	})
	return c, err
}

func (c *Combatant) rating(t Trait) int { return c.full[t] - c.lost(t) }

// Morale returns c's Morale now.
func (c *Combatant) Morale() fate.Rating { return fate.Rating(c.rating(Morale)) }

// Combat returns c's Combat now, without Force.
func (c *Combatant) Combat() fate.Rating { return fate.Rating(c.rating(Combat)) }

// Force returns what c now adds to every Combat roll.
func (c *Combatant) Force() int { return c.rating(Force) }

// newRoll starts a roll of Combat, with Force, or of Morale. inAction says that
// the roll is c's own action.
func (c *Combatant) newRoll(kind rules.Kind, t Trait, other *rules.Combatant, inAction bool) *rules.Roll {
	r := c.engine().NewRoll(kind, c.Combatant, other, inAction, rules.Part{Name: t.title(), Amount: c.rating(t)})
	if t == Combat {
		r.Add(Force.title(), c.Force())
	}
	return r
}

// Test has c roll Combat or Morale against a difficulty outside the order of
// play, as the GM calls for. A roll of Morale is of kind [rules.Morale], but the
// Morale table and the Morale hook play no part.
func (c *Combatant) Test(t Trait, difficulty fate.Rating) (rules.TestResult, error) {
	if t != Combat && t != Morale {
		return rules.TestResult{}, combat.Illegal(c.Combatant, "test "+t.String(), "a unit rolls only Combat and Morale")
	}
	kind := rules.Test
	if t == Morale {
		kind = rules.Morale
	}
	return c.state().Test(int(difficulty), func() *rules.Roll {
		return c.newRoll(kind, t, nil, true)
	})
}

// TestAgainst has two combatants roll outside the order of play, as the GM calls for. who
// succeeds by beating the other's total. An empty otherSkill is the same skill.
// A unit rolls "Combat" or "Morale".
func (f *Fight) TestAgainst(who, skill, other, otherSkill string) (rules.TestResult, error) {
	for _, roll := range [...][2]string{{who, skill}, {other, cmp.Or(otherSkill, skill)}} {
		ratings := []string{Combat.title(), Morale.title()}
		if c, err := f.Combatant(roll[0]); err == nil && Of(c) != nil && names.Index(ratings, roll[1]) < 0 {
			return rules.TestResult{}, combat.Illegal(c, "make the test", names.Unknown("rating of a unit", roll[1], ratings).Error())
		}
	}
	return combat.TestAgainst(f.Fight, who, skill, other, otherSkill, func(c, other *rules.Combatant, skill string) *rules.Roll {
		switch {
		case Of(c) == nil:
			return f.host.NewRoll(fate.Of(c), rules.Test, skill, other)
		case names.Equal(skill, Morale.title()):
			return Of(c).newRoll(rules.Morale, Morale, other, true)
		}
		return Of(c).newRoll(rules.Test, Combat, other, true)
	})
}

// Unit returns c for its next battle, with the consequences, fate points,
// resources and side that it has now, its own aspects, and its effects that last
// [rules.UntilRemoved]. Other effects, stress, situations and placed aspects stay
// behind.
//
// Vars belong to one fight, so they come back as they were given. To carry them
// on, set the result's Vars to c.Vars().All().
func (c *Combatant) Unit() Unit {
	u := c.unit.clone()
	u.Consequences, u.Situations, u.At = c.Consequences(), nil, nil
	u.Side, u.FatePoints, u.Resources = combat.NextSide(c.Combatant, u.Side), c.FatePoints(), c.Resources()
	u.Aspects, u.Effects = combat.OwnAspects(c.Combatant), combat.LastingEffects(c.Combatant)
	return u
}
