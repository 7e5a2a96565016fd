package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// massSystem is the adapter of package mass. A battle goes by rounds as a Fate fight
// does, and its characters are Fate's, so it has only what differs from that.
type massSystem struct{ fateSystem }

var massVerbs = mass.Verbs()

func (massSystem) Name() string        { return mass.System }
func (massSystem) Format() file.Format { return file.Mass }

func (s massSystem) Catalog(h plan.Houses) plan.Catalog {
	return s.fateSystem.Catalog(plan.Houses{Fate: h.Mass.Fate()})
}

func (massSystem) NewFight(h plan.Houses, o plan.Options) (*rules.Fight, error) {
	f, err := mass.NewFight(dice.Seeded(0), mass.Options{
		Morale: orDefault(o.Morale), BreakAfter: orDefault(o.BreakAfter), Tactics: orDefault(o.Tactics),
		Flanking: orDefault(o.Flanking), MaxRounds: o.MaxRounds, House: h.Mass,
	}, nil)
	return orDefault(f).Fight, err
}

func (massSystem) Join(f *rules.Fight, c plan.Combatant) error {
	err := plan.ErrWrongKind
	if c.Unit != nil {
		_, err = mass.FightOf(f).Join(*c.Unit)
	} else if c.Fate != nil {
		_, err = mass.FightOf(f).JoinCharacter(*c.Fate)
	}
	return err
}

func (massSystem) filterRules(h *plan.Houses, keep ruleFilter) {
	filterCommon(&h.Mass.Rules, &h.Mass.Tactics, func(t mass.Tactic) string { return t.Name }, &h.Mass.Powers, keep)
	if h.Mass.Morale != nil && !keep("morale", "Morale table") {
		h.Mass.Morale = nil
	}
}

func (s massSystem) offers(f *rules.Fight) (System, []Command) {
	offered, _ := s.fateSystem.offers(f)
	offered.Verbs = withHouseVerbs(mass.Verbs(), f)
	for i, v := range offered.Verbs {
		offered.Verbs[i].WholeRound = !v.Free
	}
	return offered, []Command{Act{}, SetCondition{}}
}

func (massSystem) topics() []string { return []string{rules.TopicInvoke, mass.TopicConsequence} }

func (s massSystem) answers(f *rules.Fight, topic string) []string {
	if topic == mass.TopicConsequence {
		return []string{mass.Force.String(), mass.Combat.String(), mass.Morale.String()}
	}
	return s.fateSystem.answers(f, topic)
}

func (massSystem) rolls(*rules.Fight, rules.Kinds) ([]rules.Kind, error) {
	return []rules.Kind{rules.Morale}, nil
}

func (massSystem) idleVerb() string { return mass.Hold.String() }
func (massSystem) phrase(a Action, l rules.Ladder) (string, bool) {
	return phrase(a, l, massVerbs, mass.Action.Phrase)
}

func (massSystem) legal(f *rules.Fight, who string) ([]Action, error) {
	legal, err := mass.FightOf(f).Legal(who)
	return fromSystem(legal), err
}

func (massSystem) act(who *rules.Combatant, actions []Action) error {
	own, err := toSystem[mass.Action](who, actions, "mass combat")
	if err != nil {
		return err
	}
	takesRound := func(a mass.Action) bool { // an unknown verb is left for the battle to report
		house := combat.HouseAction(who.Fight(), a.Name)
		return a.Verb != mass.Custom || house != nil && !house.Free
	}
	main := slices.IndexFunc(own, takesRound)
	switch {
	case len(own) == 0:
		own, main = []mass.Action{{Verb: mass.Hold}}, 0
	case main < 0:
		main = len(own) - 1
	case slices.ContainsFunc(own[main+1:], takesRound):
		return combat.Illegal(who, fmt.Sprintf("declare %d actions", len(own)), "in a battle, each takes one a round")
	}
	action := own[main]
	action.Free = slices.Delete(own, main, main+1)
	return mass.FightOf(who.Fight()).Declare(who.Name(), action)
}

func (massSystem) declared(f *rules.Fight, who string) []Action {
	if a, _ := mass.FightOf(f).Declared(who); a != nil {
		free := a.Free
		a.Free = nil
		return fromSystem(append(free, *a))
	}
	return nil
}

func (massSystem) withdraw(f *rules.Fight, who string) error { return mass.FightOf(f).Withdraw(who) }
func (massSystem) due(f *rules.Fight) []*rules.Combatant     { return mass.FightOf(f).Undeclared() }
func (massSystem) rest(f *rules.Fight, c Rest) error {
	return mass.FightOf(f).RestOnly(c.Periods, c.Who...)
}

func (s massSystem) test(who *rules.Combatant, c Test) error {
	if !isUnit(who) {
		return s.fateSystem.test(who, c)
	}
	var trait mass.Trait
	if trait.UnmarshalText([]byte(c.Skill)) != nil {
		return combat.Illegal(who, "make the test", names.Unknown("rating of a unit", c.Skill, []string{"Combat", "Morale"}).Error())
	}
	_, err := mass.Of(who).Test(trait, c.Difficulty)
	return err
}

func (massSystem) plans(f *rules.Fight) map[string][]Action { return plansOf[mass.Action](f) }

func (massSystem) testAgainst(f *rules.Fight, c Test) (rules.TestResult, error) {
	return mass.FightOf(f).TestAgainst(c.Who, c.Skill, c.Against, c.AgainstSkill)
}

func (s massSystem) surprise(who *rules.Combatant, difficulty fate.Rating) error {
	if isUnit(who) {
		return fmt.Errorf("%s is a unit, and only a character can be surprised", who.Name())
	}
	return s.fateSystem.surprise(who, difficulty)
}

func (s massSystem) addToParty(p *Party, c *rules.Combatant, joined plan.Fields) {
	if isUnit(c) {
		p.Units = append(p.Units, mass.Of(c).Unit())
	} else {
		s.fateSystem.addToParty(p, c, joined)
	}
}

func (s massSystem) weapons(c *rules.Combatant) []string {
	if isUnit(c) {
		return nil
	}
	return s.fateSystem.weapons(c)
}

func isUnit(c *rules.Combatant) bool { return mass.Of(c) != nil }

// withUnit is withCombatant for something that only a unit has.
func withUnit(f *rules.Fight, name, what string, do func(*mass.Combatant) error) error {
	return withCombatant(f, name, func(who *rules.Combatant) error {
		if unit := mass.Of(who); unit != nil {
			return do(unit)
		}
		return fmt.Errorf("%s is a character, and only a battle's units have %s", name, what)
	})
}
