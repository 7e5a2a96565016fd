package shorthand

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

func readWound(p *parser) Order {
	c := encounter.Wound{Who: p.who()}
	if victim := p.combatant(c.Who); p.next().numeric() || victim.Unit {
		c.Amount = new(p.number("an amount"))
	} else {
		c.Wound = p.pick("wound", each(victim.Track, func(r rules.RowSummary) string { return r.Name }))
	}
	if p.keyword("from") {
		if c.Cause = p.text(nil); c.Cause == "" {
			p.lacks("a cause")
		}
	}
	return Order{Command: c}
}

func readHeal(p *parser) Order {
	who := p.who()
	track := p.combatant(who).Track
	all := each(track, func(r rules.RowSummary) string { return r.Name })
	marked := each(track, func(r rules.RowSummary) string { return only(r.Marked > 0, r.Name) })
	return Order{Command: encounter.Heal{Who: who, Wound: p.pick("wound", all, marked...)}}
}

func readConsequence(p *parser) Order {
	c := encounter.SetConsequence{Who: p.who()}
	c.Trait, _ = p.maybe(traits())
	return Order{Command: c}
}

func readTest(p *parser) Order {
	c := encounter.Test{Who: p.who()}
	c.Skill = p.knownOrNew("skill", p.skills(c.Who), p.endsSkill)
	if p.keyword("vs", "against") || p.more() {
		c.Difficulty = p.rating()
	}
	return Order{Command: c}
}

func readCompel(p *parser) Order {
	c := encounter.Compel{Who: p.who()}
	c.Aspect = p.pick("aspect", p.aspects(c.Who))
	c.Accept = p.pick("answer", []string{"accept", "refuse"}) == "accept"
	return Order{Command: c}
}

// amount reads a new amount, or with a sign a change to the present one.
func (p *parser) amount(now int) int {
	if !p.next().signed() {
		now = 0
	}
	return now + p.number("an amount")
}

func readPoints(p *parser) Order {
	who := p.who()
	return Order{Command: encounter.SetFatePoints{Who: who, Amount: p.amount(p.combatant(who).FatePoints)}}
}

func readResource(p *parser) Order {
	c := encounter.SetResource{Who: p.who()}
	held := p.combatant(c.Who).Resources
	c.Name = p.knownOrNew("resource", slices.Sorted(maps.Keys(held)), func() bool { return p.next().numeric() })
	c.Amount = p.amount(held[c.Name])
	return Order{Command: c}
}

// readVar takes a name as it is typed, since the names of vars are exact.
func readVar(p *parser) Order {
	c := encounter.SetVar{Who: p.whoOrScene()}
	p.offer(p.vars(c.Who)...)
	if c.Name = p.next().text; c.Name == "" {
		p.lacks("a name")
		return Order{}
	}
	p.at++
	p.offer("true", "false")
	first := p.next()
	text := p.text(nil)
	number, err := strconv.ParseFloat(names.Plain(text), 64)
	switch c.Value = rules.Text(text); {
	case first.quoted:
	case text == "":
		p.lacks("a value")
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		c.Value = rules.Bool(first.is("true"))
	case err == nil && !math.IsNaN(number) && !math.IsInf(number, 0):
		c.Value = rules.Number(number)
	}
	return Order{Command: c}
}

func (p *parser) vars(who string) []string {
	if who == "" {
		return slices.Sorted(maps.Keys(p.view.Vars))
	}
	return slices.Sorted(maps.Keys(p.combatant(who).Vars))
}

func readWield(p *parser) Order {
	who := p.who()
	return Order{Command: encounter.Wield{Who: who, Weapon: p.pick("weapon", p.weapons(who))}}
}

func readSide(p *parser) Order {
	return Order{Command: encounter.SetSide{Who: p.who(), Side: p.knownOrNew("side", p.sides(), nil)}}
}

func readJoin(p *parser) Order {
	hasUnits := slices.Contains(p.system.Commands, encounter.SetConsequence{}.CommandType())
	c := encounter.Join{Unit: (hasUnits || p.next().is("unit")) && p.keyword("unit")}
	entry := p.text(nil)
	if !strings.Contains(entry, ":") {
		p.lacks("an entry")
	}
	if !strings.HasPrefix(entry, "{") {
		entry = "{" + entry + "}"
	}
	var err error
	c.Entry, err = json.Marshal(entry)
	p.err = cmp.Or(p.err, err)
	return Order{Command: c}
}

func readLeave(p *parser) Order {
	c := encounter.Leave{Who: p.pick("combatant", p.everyone(), p.standing()...)}
	ways := []rules.Status{rules.Escaped, rules.Surrendered, rules.Removed}
	if p.offer(each(ways, rules.Status.String)...); p.more() {
		c.How = pickValue(p, "way to leave", ways)
	}
	return Order{Command: c}
}

func readRest(p *parser) Order {
	if !p.more() {
		return Order{Command: encounter.Rest{}}
	}
	return Order{Command: encounter.Rest{Periods: p.number("a number of periods")}}
}

func readSheet(p *parser) Order {
	if p.offer(p.everyone()...); !p.more() {
		return Order{Request: Sheet}
	}
	return Order{Request: Sheet, Of: p.who()}
}

func readLegal(p *parser) Order {
	if p.offer(p.standing()...); !p.more() && Actor(p.view) != "" {
		return Order{Request: Legal, Of: Actor(p.view)}
	}
	return Order{Request: Legal, Of: p.who()}
}

func readHint(p *parser) Order {
	who := Actor(p.view)
	if q := p.view.Question; q != nil {
		who = q.Who
	}
	if p.offer(p.standing()...); p.more() || who == "" {
		who = p.who()
	}
	return Order{Request: Hint, Of: who}
}

func readHelp(p *parser) Order {
	p.usage = "help [COMMAND]"
	known := slices.Concat(commandNames(), p.verbs(), []string{actionsTopic})
	if p.offer(known...); !p.more() {
		return Order{Request: Help}
	}
	return Order{Request: Help, Of: p.pick("command", known)}
}

func switches(on bool) func(*parser) Order {
	return func(p *parser) Order {
		known := each(p.view.Rules, func(r encounter.RuleStatus) string { return r.Name })
		likely := each(p.view.Rules, func(r encounter.RuleStatus) string { return only(r.On != on, r.Name) })
		return Order{Command: encounter.SwitchRule{Name: p.pick("house rule", known, likely...), On: on}}
	}
}

func readReload(p *parser) Order {
	known := each(p.table.Scripts(), func(s encounter.Script) string { return s.Name })
	if p.offer(known...); !p.more() && len(known) > 0 {
		return Order{Request: Reload}
	}
	return Order{Request: Reload, Of: p.pick("script", known)}
}

func (p *parser) file(needed bool) string {
	p.note(offer{files: true})
	name := p.text(nil)
	if name == "" && needed {
		p.lacks("a file")
	}
	return name
}

// askAgain is the standing answer that ends one.
const askAgain = "ask"

func readAlways(p *parser) Order {
	some, topic := p.several(), p.pick("topic", p.view.Topics)
	known := append(p.choices(some, topic), encounter.DefaultChoice, askAgain)
	choice := p.knownOrNew("choice", cli.Distinct(known), nil)
	if choice == askAgain {
		choice = ""
	}
	return p.forEach(some, func(who string) encounter.Command { return encounter.Always{Who: who, Topic: topic, Choice: choice} })
}

// choices returns the usual answers on a topic.
func (p *parser) choices(some []string, topic string) (all []string) {
	all = slices.Clone(p.system.Answers[topic])
	if topic == rules.TopicInvoke {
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
		player = p.knownOrNew("player", players, nil)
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
