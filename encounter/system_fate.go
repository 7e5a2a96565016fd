package encounter

import (
	"errors"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// fateSystem is the adapter of package fate.
type fateSystem struct{}

var fateVerbs = fate.Verbs()

func (fateSystem) Name() string        { return fate.System }
func (fateSystem) Format() file.Format { return file.Fate }

func (fateSystem) Catalog(h plan.Houses) plan.Catalog {
	return plan.Catalog{Gear: plan.Gear{FateWeapons: h.Fate.Weapons, FateArmors: h.Fate.Armors}, Powers: h.Fate.Powers, Situations: h.Fate.Situations}
}

func (fateSystem) NewFight(h plan.Houses, o plan.Options) (*rules.Fight, error) {
	f, err := fate.NewFight(dice.Seeded(0), fate.Options{
		Ties: orDefault(o.Ties), Tactics: orDefault(o.Tactics), Flanking: orDefault(o.Flanking), MaxRounds: o.MaxRounds, House: h.Fate,
	})
	return orDefault(f).Fight, err
}

func (fateSystem) Join(f *rules.Fight, c plan.Combatant) error {
	if c.Fate == nil {
		return plan.ErrWrongKind
	}
	_, err := fate.FightOf(f).Join(*c.Fate)
	return err
}

func (fateSystem) filterRules(h *plan.Houses, keep ruleFilter) {
	filterCommon(&h.Fate.Rules, &h.Fate.Tactics, func(t fate.Tactic) string { return t.Name }, &h.Fate.Powers, keep)
}

func (fateSystem) offers(f *rules.Fight) (System, []Command) {
	skills := []string{"Alertness", "Athletics", "Dodge", "First Aid", "Resolve"}
	words, _ := rules.NamedLadder("fate2")
	return System{Verbs: withHouseVerbs(fate.Verbs(), f), Skills: skills, RatedDifficulty: true, Ladder: words},
		[]Command{Act{}, SetCondition{}, ClearStress{}, SetConsequence{}}
}

func (fateSystem) topics() []string { return []string{rules.TopicInvoke} }
func (fateSystem) answers(*rules.Fight, string) []string {
	return []string{"pass", "point", MattersChoice}
}
func (fateSystem) rolls(*rules.Fight, rules.Kinds) ([]rules.Kind, error) { return nil, nil }

func (fateSystem) byTurns() bool    { return false }
func (fateSystem) idleVerb() string { return fate.Avoid.String() }
func (fateSystem) phrase(a Action, l rules.Ladder) (string, bool) {
	return phrase(a, l, fateVerbs, fate.Action.Phrase)
}

func (fateSystem) legal(f *rules.Fight, who string) ([]Action, error) {
	legal, err := fate.FightOf(f).Legal(who)
	return fromSystem(legal), err
}

func (fateSystem) act(who *rules.Combatant, actions []Action) error {
	own, err := toSystem[fate.Action](who, actions, "Fate")
	if err != nil {
		return err
	}
	return fate.FightOf(who.Fight()).Declare(who.Name(), own...)
}

func (fateSystem) withdraw(f *rules.Fight, who string) error { return fate.FightOf(f).Withdraw(who) }

func (fateSystem) declared(f *rules.Fight, who string) []Action {
	actions, _ := fate.FightOf(f).Declared(who)
	return fromSystem(actions)
}

func (fateSystem) due(f *rules.Fight) []*rules.Combatant {
	return mapped(fate.FightOf(f).Undeclared(), func(c *fate.Combatant) *rules.Combatant { return c.Combatant })
}

func (fateSystem) step(f *rules.Fight) error     { return f.Step() }
func (fateSystem) showTurns(*View, *rules.Fight) {}
func (fateSystem) rest(f *rules.Fight, c Rest) error {
	return fate.FightOf(f).RestOnly(c.Periods, c.Who...)
}

func (fateSystem) test(who *rules.Combatant, c Test) error {
	_, err := fate.Of(who).Test(c.Skill, c.Difficulty)
	return err
}

func (fateSystem) plans(f *rules.Fight) map[string][]Action { return plansOf[fate.Action](f) }

func (fateSystem) testAgainst(f *rules.Fight, c Test) (rules.TestResult, error) {
	return fate.FightOf(f).TestAgainst(c.Who, c.Skill, c.Against, c.AgainstSkill)
}

func (fateSystem) surprise(who *rules.Combatant, difficulty fate.Rating) error {
	return fate.Of(who).Surprise(difficulty)
}

func (fateSystem) setCondition(*rules.Combatant, SetCondition) error {
	return errors.New("only Majestic has conditions; set a situation, an aspect or an effect")
}

func (fateSystem) isCondition(x rules.Effect) bool { return fate.IsCondition(x) }
func (fateSystem) imposesOnRoll(rules.Effect) bool { return false }

func (fateSystem) addToParty(p *Party, c *rules.Combatant, joined plan.Fields) {
	next := fate.Of(c).Character()
	next.Powers, next.Uses = slices.Clone(*joined.Powers), slices.Clone(*joined.Uses)
	p.Fate = append(p.Fate, next)
}

func (fateSystem) weapons(c *rules.Combatant) []string {
	return mapped(fate.Of(c).Character().Weapons, func(w fate.Weapon) string { return w.Name })
}
