package shorthand

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Actions are read and described by their verbs' fields, so any verb in the table's
// system can be typed.

func (p *parser) verbs() []string { return verbWords(p.system) }

// strike is an attack that ends the turn.
const strike = "strike"

// withStrike adds that verb to a system that has turns, unless the house has taken the word.
func withStrike(s encounter.System) encounter.System {
	if attack, ok := verbNamed(s, "attack"); ok && s.Turns && names.Index(verbWords(s), strike) < 0 {
		attack.Word = strike
		s.Verbs = slices.Insert(slices.Clone(s.Verbs), 1, attack)
	}
	return s
}

// Menu returns the words that can be typed for some legal actions.
func Menu(v encounter.View, legal []encounter.Action) []string {
	verbs := VerbsOf(legal)
	if i := slices.Index(verbs, "attack"); i >= 0 && v.Turns && !slices.Contains(verbs, strike) {
		return slices.Insert(verbs, i+1, strike)
	}
	return verbs
}

// endingTurn adds a pass to actions that would leave some of the turn.
func (p *parser) endingTurn(actions []encounter.Action) []encounter.Action {
	left := p.view.ActionsLeft
	for _, a := range actions {
		if v, _ := verbNamed(p.system, a.Verb); v.WholeRound {
			return actions
		} else if !v.Free {
			left--
		}
	}
	if left > 0 || p.view.Current == "" {
		return append(actions, encounter.Action{Verb: "pass"})
	}
	return actions
}

func verbWords(s encounter.System) []string {
	return each(s.Verbs, func(v rules.Verb) string { return v.Word })
}

func verbNamed(s encounter.System, word string) (rules.Verb, bool) {
	if i := slices.IndexFunc(s.Verbs, func(v rules.Verb) bool { return v.Word == word }); i >= 0 {
		return s.Verbs[i], true
	}
	return rules.Verb{}, false
}

// hasChains reports whether a good roll can earn a further action.
func hasChains(s encounter.System) bool {
	return slices.ContainsFunc(s.Verbs, func(v rules.Verb) bool { return v.Takes("chain") })
}

// allowsSeveral reports whether a combatant can have more than one action in a round.
func allowsSeveral(s encounter.System) bool {
	return slices.ContainsFunc(s.Verbs, func(v rules.Verb) bool { return !v.WholeRound })
}

// phrases show how each field is typed: bare, straight after the verb, and later on.
var phrases = map[string]struct{ bare, later string }{
	"power": {"POWER", ""}, "target": {"WHO", "on WHO"}, "weapon": {"WEAPON", "with WEAPON"}, "skill": {"SKILL", "with SKILL"},
	"feet": {"FEET", "N ft"}, "difficulty": {"", "DIFFICULTY"}, "aspect": {"", "for ASPECT"}, "unseen": {"", "unseen"},
	wayField: {"", "WHERE"},
}

// isBare reports whether a field is typed straight after the verb, with no keyword. The
// first is, but a weapon only if it is the verb's whole object, as in "ready dagger".
func isBare(v rules.Verb, field string) bool {
	return field == v.Fields[0] && phrases[field].bare != "" && (field != "weapon" || len(v.Fields) == 1)
}

// argumentsOf shows what may follow a verb.
func argumentsOf(s encounter.System, v rules.Verb) string {
	return strings.Join(each(v.Fields, func(field string) string {
		phrase := phrases[field].later
		switch {
		case field == wayField:
			phrase = only(hasField(s), phrase)
		case field == "target" && v.Takes("also"):
			phrase += ", WHO..."
		case isBare(v, field):
			phrase = phrases[field].bare
		case field == "unseen" && v.Takes("difficulty"):
			phrase += " [vs DIFFICULTY]"
		case field == "difficulty" && !v.Takes("skill"):
			phrase = only(!v.Takes("unseen"), "vs DIFFICULTY")
		}
		if phrase == "" || field == v.Required {
			return phrase
		}
		return "[" + phrase + "]"
	}), " ")
}

// VerbsOf returns the verbs of some actions, each once.
func VerbsOf(legal []encounter.Action) []string {
	return each(legal, func(a encounter.Action) string { return a.Verb })
}

// actions reads what who does. With nothing there, it asks what who may do.
func (p *parser) actions(who string) Order {
	legal := p.legal(who)
	if !p.more() {
		p.offer(Menu(p.view, legal)...)
		return Order{Request: Legal, Of: who}
	}
	actions := []encounter.Action{p.action(who, legal)}
	for p.err == nil {
		if p.ahead(",", "then") {
			p.at++
		}
		if hasChains(p.system) && p.keyword("then") {
			last := &actions[len(actions)-1]
			last.Chain = append(last.Chain, p.action(who, legal))
			continue
		}
		if !allowsSeveral(p.system) || !p.separator() {
			break
		}
		actions = append(actions, p.action(who, legal))
	}
	if p.struck {
		actions = p.endingTurn(actions)
	}
	return p.giving(who, actions)
}

// giving returns the order for who to take some actions.
func (p *parser) giving(who string, actions []encounter.Action) Order {
	if p.system.Turns {
		return Order{Command: encounter.Act{Who: who, Actions: actions}}
	}
	return Order{Note: p.dropping(who, actions), Command: encounter.Declare{Who: who, Actions: actions}}
}

// dropping says what a declaration replaces, if either has a free action,
// since the player may have meant to add to it.
func (p *parser) dropping(who string, actions []encounter.Action) string {
	earlier := p.combatant(who).Declared
	isFree := func(a encounter.Action) bool {
		return slices.ContainsFunc(p.system.Verbs, func(v rules.Verb) bool { return v.Free && v.Word == a.Verb })
	}
	if earlier == nil || !slices.ContainsFunc(slices.Concat(earlier, actions), isFree) {
		return ""
	}
	return "That replaces " + strings.Join(each(earlier, encounter.Action.String), " and ") + ". To take several actions, put them on one line, with commas."
}

// separator reads a comma, "and", or both.
func (p *parser) separator() bool {
	comma := p.next().is(",")
	if comma {
		p.at++
	}
	return p.keyword("and", "then") || comma
}

// action reads a verb, what follows it bare, and then its other fields in any order.
func (p *parser) action(who string, legal []encounter.Action) encounter.Action {
	word, length := p.shownVerb()
	if p.at += length; length == 0 {
		word = p.pick("action", p.withoutLookalikes(p.orYielding(p.ownVerbs())), Menu(p.view, legal)...)
	}
	if word == strike && !p.isHouseAction(strike) {
		word, p.struck = "attack", true
	}
	v, _ := verbNamed(p.system, word)
	a := encounter.Action{Verb: v.Word}
	p.usage = joined(v.Word, argumentsOf(p.system, v))
	if more, ok := strings.CutPrefix(a.String(), v.Word+" "); ok && p.next().is(more) { // as it is shown: "defend fully"
		p.at++
	}
	var later []string
	for _, field := range v.Fields {
		legal = slices.DeleteFunc(slices.Clone(legal), func(l encounter.Action) bool { return l.Verb != a.Verb || field != "power" && l.Power != a.Power })
		if isBare(v, field) || field == "target" && v.Takes("also") {
			p.bareField(&a, v, field, who, legal)
			if field != "feet" || a.Feet != 0 { // which may also come last: "move toward rook 15 ft"
				continue
			}
		}
		later = append(later, field)
	}
	for p.err == nil {
		if p.atMoving() && (v.Takes("feet") || v.Takes(wayField)) {
			p.at += 2
		}
		i := slices.IndexFunc(later, func(field string) bool { return p.laterField(&a, v, field, who) })
		if i < 0 {
			break
		}
		later = slices.Delete(later, i, i+1)
	}
	return a
}

// shownVerb returns the verb that the next words spell out as it is shown, if that does not begin
// with its word, and how many they are. "give first aid" is one.
func (p *parser) shownVerb() (verb string, words int) {
	for _, v := range p.verbs() {
		if shown := (encounter.Action{Verb: v}).String(); !strings.HasPrefix(shown, v) {
			if m := p.match([]string{shown}); m.fit >= whole && p.match(p.firmBeginnings()).fit < whole {
				return v, m.words
			}
		}
	}
	return "", 0
}

// withoutLookalikes leaves out of known a verb of several words that the next words fit only
// by chance: "attack r" is an attack on Rook, even where one may "attack recklessly". If the
// shorter name is cut short too, either may be meant, and it fails.
func (p *parser) withoutLookalikes(known []string) []string {
	m := p.match(known)
	if m.fit != short || m.words < 2 || !slices.Contains(p.verbs(), known[m.found[0]]) {
		return known
	}
	shorter := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return len(split(name)) >= m.words })
	switch other := p.match(shorter); other.fit {
	case unfit:
		return known
	case short:
		p.fail("%.60q could be %s or %s; spell it out", p.span(m.words), shorter[other.found[0]], known[m.found[0]])
	default:
	}
	return shorter
}

// bareField reads a field that needs no keyword. The legal actions tell what is likely meant.
func (p *parser) bareField(a *encounter.Action, v rules.Verb, field, who string, legal []encounter.Action) {
	switch field {
	case "power":
		a.Power = p.pick("power", p.combatant(who).Powers)
	case "skill":
		a.Skill = p.knownOrNew("skill", p.skills(who), p.endsSkill)
	case "feet":
		a.Feet = p.feet()
	case "target":
		if len(v.Fields) == 1 && p.next().is("with") && p.match(p.everyone()).fit < whole { // as it is shown: "close with Orc"
			p.at++
		}
		for v.Word == "delay" && p.next().is("until", "after") && p.match(p.everyone()).fit < whole {
			p.at++
		}
		if a.Target = p.target(legal); a.Target != "" && v.Takes("also") {
			a.Also = p.furtherTargets()
		}
	case "weapon":
		likely := each(legal, func(l encounter.Action) string { return l.Weapon })
		if known := cli.Distinct(append(p.weapons(who), likely...)); v.Required == field {
			a.Weapon = p.pick("weapon", known, likely...)
		} else {
			a.Weapon, _ = p.maybe(known, likely...)
		}
	}
}

// laterField reads a field if the next words are that field's, and reports whether they were.
func (p *parser) laterField(a *encounter.Action, v rules.Verb, field, who string) bool {
	switch {
	case field == wayField:
		return p.way(a, who)
	case field == "weapon" && p.keyword("with"):
		a.Weapon = p.pick("weapon", p.weapons(who))
	case field == "skill" && p.keyword("with"):
		a.Skill = p.knownOrNew("skill", p.skills(who), p.endsSkill)
	case field == "target" && p.keyword("on"):
		a.Target = p.pick("combatant", p.everyone(), p.standing()...)
	case field == "feet" && p.atFeet():
		a.Feet = p.feet()
	case field == "unseen" && p.keyword("unseen"): // the difficulty is that of noticing the attack
		if a.Unseen = true; v.Takes("difficulty") && (p.keyword("vs", "against") || p.atRating() && !p.atFeet()) {
			a.Difficulty = p.rating()
		}
	case field == "difficulty" && !v.Takes("unseen") && (p.keyword("vs", "against") || p.atRating() && !p.atFeet()):
		a.Difficulty = p.rating()
	case field == "aspect" && p.placing():
		if a.Aspect = p.aspect(a, v, who); a.Aspect == "" {
			p.lacks("an aspect")
		}
	default:
		return false
	}
	return true
}

func (p *parser) endsSkill() bool {
	return p.atRating() || p.atWay() || p.next().is("vs", "against", "on", "for", "to", "and", "then", ",")
}

// target reads a combatant, unless the action goes on without one.
func (p *parser) target(legal []encounter.Action) string {
	likely := each(legal, func(l encounter.Action) string { return l.Target })
	if len(likely) == 0 {
		likely = p.standing()
	}
	switch named := p.match(p.everyone()).fit >= whole; {
	case named:
	case !p.more() || p.atWay() || p.next().is("with", "unseen", "vs", "and", "then", ","):
		p.offer(likely...)
		return ""
	case p.next().is("on", "at", "to"):
		p.at++
	}
	return p.pick("combatant", p.everyone(), likely...)
}

// furtherTargets reads the rest of a list of combatants, which ends where another action begins.
func (p *parser) furtherTargets() (also []string) {
	for p.next().is(",", "and") && !p.atMoving() {
		before := p.at
		p.separator()
		if verb, name := p.match(p.verbs()), p.match(p.everyone()); verb.fit > name.fit {
			p.at = before
			break
		}
		also = append(also, p.pick("combatant", p.everyone(), p.standing()...))
	}
	return also
}

func (p *parser) atFeet() bool { return p.next().numeric() && p.ahead(p.next().text, "ft", "feet") }

func (p *parser) feet() int {
	if !p.next().numeric() {
		return 0
	}
	feet := p.number("feet")
	p.keyword("ft", "feet")
	return feet
}

// placing reads "for", or "to place" as a declaration is shown.
func (p *parser) placing() bool {
	if p.ahead("to", "place") {
		p.at += 2
		return true
	}
	return p.keyword("for")
}

// aspect reads the aspect that a places. Without quotes it runs on through "against", as
// in "Two against one", and through "with" unless a character's skill follows.
func (p *parser) aspect(a *encounter.Action, v rules.Verb, who string) string {
	start := p.at
	takesSkill := v.Takes("skill") && a.Skill == "" && !p.combatant(who).Unit
	return p.text(func() bool {
		if p.at == start+1 && p.words[start].quoted && (p.next().is("with", "against") || p.atRating() || v.Takes(wayField) && p.next().is("to")) {
			return true
		}
		return p.endsAspect() || v.Takes(wayField) && p.atWay() || takesSkill && p.at > start && p.next().is("with") && p.skillFollows(who, start)
	})
}

// endsAspect reports whether the next words are a difficulty, a target or another action.
func (p *parser) endsAspect() bool {
	after := *p
	after.at++
	return p.next().is("vs") || p.ahead(",", "then", "and") || p.leads("on", p.everyone()) || p.leads(",", p.verbs()) ||
		p.next().is("and", "then") && (!after.more() || after.match(p.verbs()).found != nil)
}

// determiners begin no skill's name.
var determiners = strings.Fields("a an the my our your his her its their no some all every")

// skillFollows reports whether the "with" in an aspect that began at start brings in a
// skill. Anyone may try a skill that nobody has, so it fails if it cannot tell.
func (p *parser) skillFollows(who string, start int) bool {
	after := *p
	if after.at++; !after.more() || after.next().quoted {
		return true
	}
	if m := after.match(p.skills(who)); m.fit >= whole {
		rest := after
		if rest.at += m.words; !rest.more() || rest.endsAspect() || rest.atWay() || rest.atRating() || rest.next().is("against") {
			return true
		}
	}
	if !after.next().is(determiners...) {
		first, skill := p.textOf(p.words[start:p.at]), after.text(after.endsAspect)
		p.fail(`is %.40q a skill, or part of the aspect? Use quotes: for "%.80s" with %.40s, or for "%.80s with %.40s"`, skill, first, skill, first, skill)
	}
	return false
}
