package shorthand

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

func readWound(p *parser, who string) Order {
	c := encounter.Wound{Who: who}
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

func readHeal(p *parser, who string) Order {
	track := p.combatant(who).Track
	all := each(track, func(r rules.RowSummary) string { return r.Name })
	marked := each(track, func(r rules.RowSummary) string { return only(r.Marked > 0, r.Name) })
	return Order{Command: encounter.Heal{Who: who, Wound: p.pick("wound", all, marked...)}}
}

func readConsequence(p *parser, who string) Order {
	c := encounter.SetConsequence{Who: who}
	c.Trait, _ = p.maybe(traits())
	return Order{Command: c}
}

func readTest(p *parser, who string) Order {
	c := encounter.Test{Who: who}
	c.Skill = p.knownOrNew("skill", p.skills(c.Who), p.endsSkill)
	switch opposed := p.keyword("vs", "against"); {
	case opposed && p.atOpponent():
		c.Against = p.who()
		if p.offer(p.skills(c.Against)...); p.more() {
			c.AgainstSkill = p.knownOrNew("skill", p.skills(c.Against), nil)
		}
	case opposed || p.more():
		c.Difficulty = p.rating()
	}
	return Order{Command: c}
}

// atOpponent reports whether a combatant is next. A last word that would do for a difficulty is one.
func (p *parser) atOpponent() bool {
	p.offer(p.everyone()...)
	difficulty := p.skipping(0)
	if difficulty.rating(); difficulty.err == nil && !difficulty.more() || !p.more() {
		return false
	}
	_, slip := p.nearest(p.everyone())
	return p.nameFollows(0) || slip != ""
}

func readRoll(p *parser) Order {
	if !p.more() {
		p.lacks("dice, such as 2d6+1")
	}
	return Order{Request: Roll, Of: p.text(nil)}
}

func readNote(p *parser) Order {
	if !p.more() {
		p.lacks("some text")
	}
	return Order{Command: encounter.Note{Text: p.text(nil)}}
}

// keys returns those of who's entry that "set" takes by a bare word. Gear is never
// a rating, so "shield 2" and "armor use good" are skills.
func (p *parser) keys(who string) []string {
	if p.combatant(who).Unit {
		return []string{"figures", "size", "force", "combat", "morale", "hidden"}
	}
	keys := []string{"hidden"}
	if p.system.Turns {
		keys = append(keys, "strength", "dexterity", "constitution", "initiative", "scale")
	}
	if rest := len(p.words) - p.at; rest < 2 || !p.skipping(rest-1).atRating() {
		keys = append(keys, "weapon", "weapons", "armor", "shield", "powers", "tags")
	}
	return keys
}

// readSet takes any other word for a skill, unless it is a path such as "weapons.sword.bonus".
func readSet(p *parser, who string) Order {
	c, keys := encounter.Amend{Who: who}, p.keys(who)
	p.offer(keys...)
	switch key, skill := p.match(keys), p.match(p.skills(who)); {
	case strings.Contains(p.next().text, ".") && !p.next().quoted:
		c.Key = p.next().text
		p.at++
	case p.combatant(who).Unit, key.found != nil && !p.next().quoted && (skill.found == nil || key.fit >= whole && key.words >= skill.words):
		c.Key = p.pick("key", keys)
	default:
		c.Key = "skills." + p.knownOrNew("skill", p.skills(who), p.atRating)
		if !p.more() {
			p.offer(p.system.Ladder.Words...)
			p.lacks("a rating")
		}
		rating := int(p.rating())
		if c.Value = strconv.Itoa(rating); p.system.RatedDifficulty {
			c.Value = p.system.Ladder.Word(rating)
		}
		return Order{Command: c}
	}
	if c.Key == "hidden" {
		p.offer("true", "false")
	}
	if c.Value = p.text(nil); c.Value == "" {
		p.lacks("a value")
	}
	return Order{Command: c}
}

func readCompel(p *parser, who string) Order {
	c := encounter.Compel{Who: who}
	p.offer(p.aspects("")...)
	c.Aspect = p.pick("aspect", append(p.aspects(who), p.aspects("")...), p.aspects(who)...)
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

func readPoints(p *parser, who string) Order {
	return Order{Command: encounter.SetFatePoints{Who: who, Amount: p.amount(p.combatant(who).FatePoints)}}
}

func readResource(p *parser, who string) Order {
	c := encounter.SetResource{Who: who}
	held := p.combatant(c.Who).Resources
	c.Name = p.knownOrNew("resource", slices.Sorted(maps.Keys(held)), func() bool { return p.next().numeric() })
	c.Amount = p.amount(held[c.Name])
	return Order{Command: c}
}

// readVar takes a name as it is typed, since the names of vars are exact.
func readVar(p *parser, who string) Order {
	c := encounter.SetVar{Who: who}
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

func readWield(p *parser, who string) Order {
	return Order{Command: encounter.Wield{Who: who, Weapon: p.pick("weapon", p.weapons(who))}}
}

func readSide(p *parser, who string) Order {
	return Order{Command: encounter.SetSide{Who: who, Side: p.knownOrNew("side", p.sides(), nil)}}
}

func readJoin(p *parser) Order {
	hasUnits := slices.Contains(p.system.Commands, encounter.SetConsequence{}.CommandType())
	c := encounter.Join{Unit: (hasUnits || p.next().is("unit")) && p.keyword("unit")}
	if p.note(offer{files: true}); p.atFile() {
		order := Order{Request: Join, Of: p.fileBefore("only"), Units: c.Unit}
		for more := p.keyword("only"); more; more = p.separator() {
			if order.Only = append(order.Only, p.text(func() bool { return p.next().is(",", "and") })); slices.Contains(order.Only, "") {
				p.lacks("a name or a side")
			}
		}
		return order
	}
	entry := p.text(nil)
	if !strings.Contains(entry, ":") {
		p.lacks("an entry or a file")
	}
	if !strings.HasPrefix(entry, "{") {
		entry = "{" + entry + "}"
	}
	var err error
	c.Entry, err = json.Marshal(entry)
	p.err = cmp.Or(p.err, err)
	return Order{Command: c}
}

// fileName matches a line that names an encounter or a save, and is no entry.
var fileName = regexp.MustCompile(`(?i)^(.:[\\/])?[^{:]*\.(ya?ml|json)\b[^:]*$`)

func (p *parser) atFile() bool { return p.more() && fileName.MatchString(p.skipping(0).text(nil)) }

// fileBefore reads a file's name, up to a keyword.
func (p *parser) fileBefore(keywords ...string) string {
	p.note(offer{files: true})
	name := p.text(func() bool { return p.next().is(keywords...) })
	if name == "" {
		p.lacks("a file")
	}
	return name
}

func readNext(p *parser) Order {
	order := Order{Request: Next, Of: p.fileBefore("only", "side")}
	for p.err == nil {
		switch {
		case order.Only == nil && p.keyword("only"):
			order.Only = p.several(seats)
		case order.Side == "" && p.keyword("side"):
			if order.Side = p.text(func() bool { return p.next().is("only") }); order.Side == "" {
				p.lacks("a side")
			}
		default:
			return order
		}
	}
	return Order{}
}

func readLeave(p *parser, who string) Order {
	c := encounter.Leave{Who: who}
	ways := []rules.Status{rules.Escaped, rules.Surrendered, rules.Removed}
	if p.offer(each(ways, rules.Status.String)...); p.more() {
		c.How = pickValue(p, "way to leave", ways)
	}
	return Order{Command: c}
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
	return Order{Request: Help, Of: p.pick("command", known, firmOf(known)...)}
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
	some, topic := p.several(seats), p.pick("topic", p.view.Topics)
	known := append(p.choices(some, topic), encounter.DefaultChoice, askAgain)
	choice := p.knownOrNew("choice", cli.Distinct(known), nil)
	if choice == askAgain {
		choice = ""
	}
	return p.readFor(some, func(_ *parser, who string) Order {
		return Order{Command: encounter.Always{Who: who, Topic: topic, Choice: choice}}
	})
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

func readAssign(p *parser, who string) Order {
	player := Person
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
	return Order{Command: encounter.Assign{Who: who, Player: player}}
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
