package encounter

import (
	"errors"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// fateSystem is the adapter of package fate.
type fateSystem struct{}

func (fateSystem) offers(*rules.Fight) (System, []Command) {
	return System{Verbs: fate.Verbs(), Skills: []string{"Alertness", "Athletics", "Dodge", "First Aid", "Resolve"}, Ladder: true},
		[]Command{Act{}, SetCondition{}, ClearStress{}, SetConsequence{}}
}

func (fateSystem) topics() []string                                      { return []string{rules.TopicInvoke} }
func (fateSystem) answers(*rules.Fight, string) []string                 { return []string{"pass", "point"} }
func (fateSystem) rolls(*rules.Fight, rules.Kinds) ([]rules.Kind, error) { return nil, nil }

func (fateSystem) byTurns() bool                   { return false }
func (fateSystem) idleVerb() string                { return fate.Avoid.String() }
func (fateSystem) phrase(a Action) (string, error) { return phrase[fate.Action](a) }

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

func (fateSystem) step(f *rules.Fight) error              { return f.Step() }
func (fateSystem) showTurns(*View, *rules.Fight)          {}
func (fateSystem) rest(f *rules.Fight, periods int) error { return fate.FightOf(f).Rest(periods) }

func (fateSystem) test(who *rules.Combatant, c Test) error {
	_, err := fate.Of(who).Test(c.Skill, c.Difficulty)
	return err
}

func (fateSystem) surprise(who *rules.Combatant, difficulty fate.Rating) error {
	return fate.Of(who).Surprise(difficulty)
}

func (fateSystem) setCondition(*rules.Combatant, SetCondition) error {
	return errors.New("only Majestic has conditions; set a situation, an aspect or an effect")
}

func (fateSystem) isCondition(x rules.Effect) bool { return fate.IsCondition(x) }
func (fateSystem) imposesOnRoll(rules.Effect) bool { return false }

func (fateSystem) addToParty(p *Party, c *rules.Combatant, powers []string) {
	next := fate.Of(c).Character()
	next.Powers = powers
	p.Fate = append(p.Fate, next)
}

func (fateSystem) weapons(c *rules.Combatant) []string {
	return mapped(fate.Of(c).Character().Weapons, func(w fate.Weapon) string { return w.Name })
}
