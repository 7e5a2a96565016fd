package encounter

import (
	"slices"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A system adapts one rule system to a table. Nothing else in this package asks which
// system a fight has. The fights and combatants that it is given are of that system.
type system interface {
	// System has the methods that read its encounters and build its fights.
	file.System
	// filterRules leaves in its house the named rules that keep accepts. The lists
	// that the house had are not changed.
	filterRules(h *plan.Houses, keep ruleFilter)

	// offers returns the Verbs, Skills, Conditions, RatedDifficulty and Ladder of a [System], and the
	// commands that the rules have no use for.
	offers(f *rules.Fight) (s System, lacks []Command)
	// topics returns those on which the rules can ask.
	topics() []string
	// answers returns the IDs of the choices that can come up on one of its topics.
	answers(f *rules.Fight, topic string) []string
	// rolls returns the kinds of roll that can still be made, beside those of every
	// system. If the wanted ones are its own but are past, it says so.
	rolls(f *rules.Fight, wanted rules.Kinds) ([]rules.Kind, error)

	// byTurns reports whether combatants act in turn, and do not declare.
	byTurns() bool
	// idleVerb is the action of one who declares none.
	idleVerb() string
	// phrase returns an action as an order, unless the system has no such action.
	phrase(a Action, l rules.Ladder) (text string, ok bool)
	// legal returns the single actions that who may declare or take now.
	legal(f *rules.Fight, who string) ([]Action, error)
	// act declares actions or, by turns, takes them.
	act(who *rules.Combatant, actions []Action) error
	withdraw(f *rules.Fight, who string) error
	// declared returns what who has declared for the next round, or nil.
	declared(f *rules.Fight, who string) []Action
	// due returns those who stand and have yet to declare, or the one whose turn it is.
	due(f *rules.Fight) []*rules.Combatant
	// plans returns what the tactics would do next, by name. It uses f up.
	plans(f *rules.Fight) map[string][]Action
	// step plays a round or a turn.
	step(f *rules.Fight) error
	setInitiative(f *rules.Fight, c SetInitiative) error
	// showTurns fills in the order of turns, if there is one.
	showTurns(v *View, f *rules.Fight)

	rest(f *rules.Fight, c Rest) error
	test(who *rules.Combatant, c Test) error
	testAgainst(f *rules.Fight, c Test) (rules.TestResult, error)
	surprise(who *rules.Combatant, difficulty fate.Rating) error
	setCondition(who *rules.Combatant, c SetCondition) error
	// isCondition reports whether the rules would take an effect for a condition.
	isCondition(x rules.Effect) bool
	// imposesOnRoll reports whether a one-off modifier is the rules' own, whose end is told.
	imposesOnRoll(x rules.Effect) bool

	weapons(c *rules.Combatant) []string
	// addToParty is given c as it joined, since its fight knows nothing of its dormant powers.
	addToParty(p *Party, c *rules.Combatant, joined plan.Fields)
}

var (
	systems     = []system{fateSystem{}, majesticSystem{}, massSystem{}}
	systemNames = mapped(systems, system.Name)
	fileSystems = mapped(systems, func(s system) file.System { return s })
)

func systemOf(f *rules.Fight) system { return systems[slices.Index(systemNames, f.System())] }

// A System is what a table's rules have to offer, so that a front-end need not know
// which they are.
type System struct {
	// Verbs are those of its actions, and then the house's.
	Verbs []rules.Verb
	// Turns means that combatants [Act] in turn. Otherwise they [Declare].
	Turns bool
	// Commands are the types of those that its rules have a use for. It has units if
	// "set_consequence" is among them.
	Commands []string
	// Skills are those that the rules have any character roll.
	Skills []string
	// Conditions are those that [SetCondition] can impose.
	Conditions []string
	// Answers are those that [Always] takes on each topic, beside [DefaultChoice]. On
	// "invoke" it also takes "boost:" or "reroll:" and an aspect, and on "choice" anything.
	Answers map[string][]string
	// RatedDifficulty means that a difficulty is a rating, which may be given as a word, and
	// that [Surprise] has one. Otherwise it is a bare number.
	RatedDifficulty bool
	// Ladder is the one to read and tell ratings by: the house's, or else Fudge's in
	// Majestic and Fate 2's elsewhere. The words in a command's JSON are always Fate 2's.
	Ladder rules.Ladder
	// OtherDice means that the house has replaced 4dF.
	OtherDice bool
}

// System returns what the table's rules offer, under its house rules as they are now.
func (t *Table) System() System {
	if t.built == nil {
		return System{}
	}
	f, own := t.built.Fight, t.system()
	s, lacks := own.offers(f)
	s.Turns, s.Answers = own.byTurns(), map[string][]string{}
	s.OtherDice = combat.Internals(f).RollsOtherDice()
	if house := f.Ladder(); len(house.Words) > 0 {
		s.Ladder = house
	}
	if !s.Turns {
		lacks = append(lacks, SetInitiative{})
	}
	if !f.HasField() {
		lacks = append(lacks, Place{})
	}
	lacked := mapped(lacks, Command.CommandType)
	for _, c := range Commands() {
		if !slices.Contains(lacked, c.CommandType()) {
			s.Commands = append(s.Commands, c.CommandType())
		}
	}
	for _, topic := range own.topics() {
		s.Answers[topic] = own.answers(f, topic)
	}
	return s
}

// withHouseVerbs returns a system's verbs, followed by those of f's house.
func withHouseVerbs(verbs []rules.Verb, f *rules.Fight) []rules.Verb {
	return append(verbs, mapped(f.HouseActions(), (*rules.HouseAction).Verb)...)
}

func (t *Table) system() system { return t.built.system }

// mapped returns f of each item, or nil for none.
func mapped[T, R any](items []T, f func(T) R) []R {
	all := slices.Grow([]R(nil), len(items))
	for _, item := range items {
		all = append(all, f(item))
	}
	return all
}

func orDefault[T any](option *T) (value T) {
	if option != nil {
		value = *option
	}
	return value
}
