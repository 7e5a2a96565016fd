package shorthand

import (
	"slices"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// answer reads the line as an answer, if a question waits and it is one. A
// choice goes before a command, unless only the command is spelled out.
func (p *parser) answer() (Order, bool) {
	q := p.view.Question
	if q == nil {
		return Order{}, false
	}
	p.usage = "an answer is one choice"
	legal := choiceIDs(q.Choices)
	p.offer(legal...)
	choice := ""
	switch known := slices.Concat(legal, choiceIDs(q.Refused)); {
	case !p.more():
	case p.next().is(encounter.DefaultChoice), q.Dice != nil && p.next().is("roll"):
		p.at++
	case p.next().is("?") || strings.HasPrefix(p.next().text, "#"):
		return Order{}, false
	case q.Dice != nil && !strings.ContainsFunc(p.line, unicode.IsLetter):
		choice = p.text(nil)
	case len(p.words) == 1 && p.next().numeric() && !p.next().signed():
		if n := p.number("a choice"); n >= 1 && n <= len(legal) {
			choice = legal[n-1]
		} else {
			p.fail("choose a number from 1 to %d", len(legal))
		}
	default:
		m := p.match(known)
		if m.words < len(p.words) || m.fit < whole && p.match(p.beginnings()).fit >= whole {
			return Order{}, false
		}
		choice, _ = p.take(m, known, legal)
		p.refuse(q, choice)
	}
	return Order{Command: encounter.Answer{Question: q.ID, Choice: choice}}, true
}

func (p *parser) refuse(q *encounter.Question, choice string) {
	for _, refused := range q.Refused {
		if refused.ID == choice {
			p.fail("%s cannot choose %s: %s", q.Who, choice, refused.Text)
		}
	}
}

func choiceIDs(choices []rules.Choice) []string {
	return each(choices, func(c rules.Choice) string { return c.ID })
}

// askAgain is the standing answer that ends one.
const askAgain = "ask"

func readAlways(p *parser) Order {
	some, topic := p.several(), p.pick("topic", p.view.Topics)
	known := append(p.choices(some, topic), encounter.DefaultChoice, askAgain)
	choice := p.open("choice", distinct(known), nil)
	if choice == askAgain {
		choice = ""
	}
	return p.forEach(some, func(who string) encounter.Command { return encounter.Always{Who: who, Topic: topic, Choice: choice} })
}

// choices returns the usual answers on a topic.
func (p *parser) choices(some []string, topic string) (all []string) {
	switch topic {
	case "defense":
		all = []string{majestic.ByParry, majestic.ByBlock, majestic.ByDodge}
	case "maneuver":
		all = append(each(majestic.Maneuvers(), func(m majestic.Maneuver) string { return m.Name }), "pass")
	case "bank":
		all = []string{"strike", "bank"}
	case "consequence":
		all = traits()
	case "invoke":
		all = []string{"pass", "point"}
		for _, who := range some {
			for _, aspect := range p.aspects(who) {
				all = append(all, "boost:"+aspect, "reroll:"+aspect)
			}
		}
	}
	if q := p.view.Question; q != nil && q.Topic == topic {
		all = append(all, choiceIDs(q.Choices)...)
	}
	return all
}

// tactics is the player who is no person.
const tactics = "tactics"

// Person is the player of a combatant whose own has not been named.
const Person = "player"

func readAssign(p *parser) Order {
	some, player := p.several(), Person
	players := append(each(p.view.Combatants, func(c encounter.CombatantView) string { return c.Player }), tactics)
	p.keyword("to")
	if p.offer(players...); p.more() {
		if m := p.match(p.everyone()); m.fit >= whole && !p.next().quoted && p.match(players).fit < whole {
			p.fail("%.60q is a combatant: put a comma between combatants, or quotes around a person of that name", p.span(m.words))
		}
		player = p.open("player", players, nil)
	}
	if player == tactics {
		player = ""
	}
	return p.forEach(some, func(who string) encounter.Command { return encounter.Assign{Who: who, Player: player} })
}

func readDice(p *parser) Order {
	modes := []encounter.DiceMode{encounter.DiceRolled, encounter.DiceReal, encounter.DicePlayers}
	return Order{Command: encounter.SetDice{Dice: pickValue(p, "kind of dice", modes)}}
}

// pickValue reads one of a few values by its word.
func pickValue[T interface{ String() string }](p *parser, kind string, values []T) (value T) {
	words := each(values, T.String)
	if i := slices.Index(words, p.pick(kind, words)); i >= 0 {
		value = values[i]
	}
	return value
}
