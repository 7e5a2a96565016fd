package encounter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// majesticSystem is the adapter of package majestic.
type majesticSystem struct{}

var majesticVerbs = majestic.Verbs()

func (majesticSystem) Name() string        { return majestic.System }
func (majesticSystem) Format() file.Format { return file.Majestic }

func (majesticSystem) Catalog(houses plan.Houses) plan.Catalog {
	h := houses.Majestic
	return plan.Catalog{Gear: plan.Gear{MajesticWeapons: h.Weapons, MajesticArmors: h.Armors, Shields: h.Shields}, Powers: h.Powers, Situations: h.Situations}
}

func (majesticSystem) NewFight(h plan.Houses, o plan.Options) (*rules.Fight, error) {
	f, err := majestic.NewFight(dice.Seeded(0), majestic.Options{
		Initiative: orDefault(o.Initiative), Penalties: orDefault(o.Penalties), Maneuvers: orDefault(o.Maneuvers),
		DefenderMargin: orDefault(o.DefenderMargin), Flanking: orDefault(o.Flanking), MaxRounds: o.MaxRounds, House: h.Majestic,
	})
	return orDefault(f).Fight, err
}

func (majesticSystem) Join(f *rules.Fight, c plan.Combatant) error {
	if c.Majestic == nil {
		return plan.ErrWrongKind
	}
	_, err := majestic.FightOf(f).Join(*c.Majestic)
	return err
}

func (majesticSystem) filterRules(houses *plan.Houses, keep ruleFilter) {
	h := &houses.Majestic
	filterCommon(&h.Rules, &h.Tactics, func(t majestic.Tactic) string { return t.Name }, &h.Powers, keep)
	filterList(&h.Maneuvers, "maneuver", func(m majestic.Maneuver) string { return m.Name }, keep)
}

// The rules of Majestic say nothing of aspects and fate points, which only a house rule can read.
func (majesticSystem) offers(f *rules.Fight) (System, []Command) {
	skills := []string{"Strength", "Dexterity", "Constitution", "Intelligence", "Fortitude", "Acrobatics"}
	words, _ := rules.NamedLadder("fudge")
	verbs := slices.DeleteFunc(majestic.Verbs(), func(v rules.Verb) bool { return combat.HouseAction(f, v.Word) != nil }) // its own "delay"
	return System{Verbs: withHouseVerbs(verbs, f), Skills: skills, Conditions: majestic.Conditions(), Ladder: words},
		[]Command{Declare{}, Withdraw{}, Resolve{}, Rest{}, ClearStress{}, SetConsequence{}, SetAspect{}, Compel{}, SetFatePoints{}}
}

func (majesticSystem) topics() []string {
	return []string{majestic.TopicDefense, majestic.TopicBank, majestic.TopicManeuver}
}

func (majesticSystem) answers(f *rules.Fight, topic string) []string {
	switch topic {
	case majestic.TopicDefense:
		return []string{majestic.ByParry, majestic.ByBlock, majestic.ByDodge}
	case majestic.TopicBank:
		return []string{"strike", "bank"}
	}
	maneuvers := mapped(majestic.FightOf(f).Maneuvers(), func(m majestic.Maneuver) string { return m.Name })
	return append([]string{"pass", "degree", "all"}, maneuvers...)
}

func (majesticSystem) rolls(f *rules.Fight, wanted rules.Kinds) (kinds []rules.Kind, past error) {
	kinds = []rules.Kind{rules.Damage, rules.Threshold}
	if majestic.FightOf(f).WillRollInitiative() {
		kinds = append(kinds, rules.Initiative)
	} else if wanted.Has(rules.Initiative) {
		past = errors.New("no initiative roll is to come: the order of turns is static, or has been rolled for the whole fight")
	}
	return kinds, past
}

func (majesticSystem) byTurns() bool    { return true }
func (majesticSystem) idleVerb() string { return majestic.Pass.String() }
func (majesticSystem) phrase(a Action, l rules.Ladder) (string, bool) {
	return phrase(a, l, majesticVerbs, func(own majestic.Action, _ rules.Ladder) string { return own.String() })
}

func (majesticSystem) legal(f *rules.Fight, who string) ([]Action, error) {
	legal, err := majestic.FightOf(f).Legal(who)
	return fromSystem(legal), err
}

func (majesticSystem) act(who *rules.Combatant, actions []Action) error {
	fight := majestic.FightOf(who.Fight())
	own, err := toSystem[majestic.Action](who, actions, "Majestic")
	switch {
	case len(actions) == 0:
		return combat.Illegal(who, "act", `no action is given; "pass" ends the turn`)
	case fight.Round() == 0 && fight.WillRollInitiative():
		return combat.Illegal(who, "act", `initiative has yet to be rolled; "step" or "advance" begins the fight`)
	case err != nil:
		return err
	}
	return fight.Act(who.Name(), own...)
}

func (majesticSystem) withdraw(*rules.Fight, string) error    { return errNoDeclarations }
func (majesticSystem) declared(*rules.Fight, string) []Action { return nil }

func (majesticSystem) due(f *rules.Fight) []*rules.Combatant {
	if c := majestic.FightOf(f).Current(); c != nil {
		return []*rules.Combatant{c.Combatant}
	}
	return nil
}

// The first step only finds the order of turns, since the first turn may be a person's.
func (majesticSystem) step(f *rules.Fight) error {
	if f.Round() == 0 && !f.Over() {
		return majestic.FightOf(f).Start()
	}
	return f.Step()
}

func (majesticSystem) showTurns(v *View, f *rules.Fight) {
	fight := majestic.FightOf(f)
	if c := fight.Current(); c != nil {
		v.Current, v.ActionsLeft = c.Name(), fight.ActionsLeft()
	}
	v.Order = mapped(fight.Order(), (*majestic.Combatant).Name)
}

func (majesticSystem) rest(*rules.Fight, Rest) error {
	return errors.New(`there are no rules for rest in Majestic; wounds heal by the GM's word, with "heal"`)
}

func (majesticSystem) test(who *rules.Combatant, c Test) error {
	if c.worded {
		return combat.Illegal(who, "make the test", fmt.Sprintf("%s is a word of Fate's ladder, and a Majestic difficulty is a number", c.Difficulty))
	}
	_, err := majestic.Of(who).Test(c.Skill, int(c.Difficulty))
	return err
}

func (majesticSystem) plans(f *rules.Fight) map[string][]Action { return plansOf[majestic.Action](f) }

func (majesticSystem) testAgainst(f *rules.Fight, c Test) (rules.TestResult, error) {
	return majestic.FightOf(f).TestAgainst(c.Who, c.Skill, c.Against, c.AgainstSkill)
}

func (majesticSystem) surprise(who *rules.Combatant, difficulty fate.Rating) error {
	if difficulty != 0 {
		return errors.New(`surprise has no "difficulty" in Majestic, where there is no roll to notice`)
	}
	return majestic.Of(who).Impose(majestic.Surprised, nil)
}

func (majesticSystem) setCondition(who *rules.Combatant, c SetCondition) error {
	by, err := optionalCombatant(who.Fight(), c.By)
	switch {
	case err != nil:
		return err
	case c.Remove:
		return removeEffect(who, "condition", c.Name)
	}
	return majestic.Of(who).Impose(c.Name, majestic.Of(by))
}

func (majesticSystem) isCondition(x rules.Effect) bool   { return majestic.IsCondition(x) }
func (majesticSystem) imposesOnRoll(x rules.Effect) bool { return x.Name == majestic.Overextended }

func (majesticSystem) addToParty(p *Party, c *rules.Combatant, joined plan.Fields) {
	next := majestic.Of(c).Character()
	next.Powers, next.Uses = slices.Clone(*joined.Powers), slices.Clone(*joined.Uses)
	p.Majestic = append(p.Majestic, next)
}

func (majesticSystem) weapons(c *rules.Combatant) []string {
	return mapped(majestic.Of(c).Character().Weapons, func(w majestic.Weapon) string { return w.Name })
}
