package shorthand

import (
	"slices"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
)

func (p *parser) verbs() []string { return verbsOf(p.view.System) }

func verbsOf(system string) []string {
	return each(actionForms(), func(f actionForm) string { return only(slices.Contains(f.systems, system), f.verb) })
}

// An actionForm is a verb and what may follow it.
type actionForm struct {
	verb, arguments string
	systems         []string
}

func actionForms() []actionForm {
	f, j, m := fateSystem, majesticSystem, massSystem
	return []actionForm{
		{"attack", "[WHO] [with WEAPON] [unseen [vs DIFFICULTY]] [N ft]", []string{f}},
		{"attack", "[WHO] [with WEAPON] [unseen]", []string{j}},
		{"attack", "[WHO] [with WEAPON]", []string{m}},
		{"use", "POWER [on WHO, WHO...]", []string{f, j, m}},
		{"defend", "[with WEAPON] [N ft]", []string{f}}, {"dodge", "", []string{f}}, {"avoid", "", []string{f}},
		{"move", "[FEET]", []string{f}},
		{"sprint", "[FEET] [vs DIFFICULTY]", []string{f}},
		{"test", "SKILL [DIFFICULTY] [on WHO] [for ASPECT]", []string{f}},
		{"maneuver", "[DIFFICULTY] [with SKILL] [on WHO] [for ASPECT]", []string{m}},
		{"first aid", "[WHO]", []string{f, m}},
		{"hold", "", []string{m}},
		{"ready", "WEAPON", []string{j}}, {"fetch", "[WEAPON]", []string{j}},
		{"close", "[WHO]", []string{j}}, {"bind", "[WHO]", []string{j}},
		{"move", "", []string{j}}, {"stand", "", []string{j}}, {"struggle", "", []string{j}},
		{"flee", "", []string{f, j, m}}, {"surrender", "", []string{f, j, m}},
		{"other", "", []string{f, j}}, {"pass", "", []string{j}},
	}
}

func (f actionForm) usage() string { return joined(f.verb, f.arguments) }

func formOf(system, verb string) (actionForm, bool) {
	for _, f := range actionForms() {
		if f.verb == verb && slices.Contains(f.systems, system) {
			return f, true
		}
	}
	return actionForm{}, false
}

// VerbsOf returns the verbs of some actions, each once.
func VerbsOf(legal []encounter.Action) []string {
	return each(legal, func(a encounter.Action) string { return a.Verb })
}

// actions reads what who does. With nothing there, it asks what who may do.
func (p *parser) actions(who string) Order {
	legal := p.legal(who)
	if !p.more() {
		p.offer(VerbsOf(legal)...)
		return Order{Request: Legal, Of: who}
	}
	actions := []encounter.Action{p.action(who, legal)}
	for p.err == nil {
		if p.ahead(",", "then") {
			p.at++
		}
		if p.view.System == fateSystem && p.keyword("then") {
			last := &actions[len(actions)-1]
			last.Chain = append(last.Chain, p.action(who, legal))
			continue
		}
		if p.view.System == massSystem || !p.separator() {
			break
		}
		actions = append(actions, p.action(who, legal))
	}
	if p.view.System == majesticSystem {
		return Order{Command: encounter.Act{Who: who, Actions: actions}}
	}
	return Order{Command: encounter.Declare{Who: who, Actions: actions}}
}

// separator reads a comma, "and", or both.
func (p *parser) separator() bool {
	comma := p.next().is(",")
	if comma {
		p.at++
	}
	return p.keyword("and", "then") || comma
}

func (p *parser) action(who string, legal []encounter.Action) encounter.Action {
	a := encounter.Action{Verb: p.pick("action", p.verbs(), VerbsOf(legal)...)}
	form, _ := formOf(p.view.System, a.Verb)
	p.usage = form.usage()
	legal = slices.DeleteFunc(slices.Clone(legal), func(l encounter.Action) bool { return l.Verb != a.Verb })
	weapons := each(legal, func(l encounter.Action) string { return l.Weapon })
	switch a.Verb {
	case "attack":
		a.Target = p.target(legal)
		p.blow(&a, who)
	case "use":
		a.Power = p.pick("power", p.combatant(who).Powers)
		p.targets(&a, slices.DeleteFunc(legal, func(l encounter.Action) bool { return l.Power != a.Power }))
		p.blow(&a, who)
	case "first aid", "close", "bind":
		a.Target = p.target(legal)
	case "ready":
		a.Weapon = p.pick("weapon", cli.Distinct(append(p.weapons(who), weapons...)), weapons...)
	case "fetch":
		a.Weapon, _ = p.maybe(cli.Distinct(append(p.weapons(who), weapons...)), weapons...)
	case "defend":
		if p.next().is("fully") { // as a declaration is shown
			p.at++
		}
		p.blow(&a, who)
	case "move", "dodge", "avoid":
		a.Feet = p.feet()
	case "sprint":
		a.Feet = p.feet()
		p.attempt(&a, who)
	case "test":
		a.Skill = p.knownOrNew("skill", p.skills(who), p.endsSkill)
		p.attempt(&a, who)
	case "maneuver":
		p.attempt(&a, who)
	}
	return a
}

func (p *parser) endsSkill() bool {
	return p.atRating() || p.next().is("vs", "against", "on", "for", "to", "and", "then", ",")
}

// target reads a combatant, unless the action goes on without one.
func (p *parser) target(legal []encounter.Action) string {
	likely := each(legal, func(l encounter.Action) string { return l.Target })
	if len(likely) == 0 {
		likely = p.standing()
	}
	if p.next().is("on", "at", "to") && p.match(p.everyone()).fit < whole {
		p.at++
	} else if !p.more() || p.next().is("with", "unseen", "and", "then", ",") && p.match(p.everyone()).fit < whole {
		p.offer(likely...)
		return ""
	}
	return p.pick("combatant", p.everyone(), likely...)
}

// targets reads a list of combatants, which ends where another action begins.
func (p *parser) targets(a *encounter.Action, legal []encounter.Action) {
	for a.Target = p.target(legal); a.Target != "" && p.next().is(",", "and"); {
		before := p.at
		p.separator()
		if verb, name := p.match(p.verbs()), p.match(p.everyone()); verb.fit > name.fit {
			p.at = before
			return
		}
		a.Also = append(a.Also, p.pick("combatant", p.everyone(), p.standing()...))
	}
}

// blow reads how an attack is made.
func (p *parser) blow(a *encounter.Action, who string) {
	for p.err == nil {
		switch {
		case a.Weapon == "" && p.keyword("with"):
			a.Weapon = p.pick("weapon", p.weapons(who))
		case !a.Unseen && p.view.System != massSystem && a.Verb != "defend" && p.keyword("unseen"):
			if a.Unseen = true; p.view.System == fateSystem && (p.keyword("vs", "against") || p.atRating() && !p.atFeet()) {
				a.Difficulty = p.rating()
			}
		case a.Feet == 0 && p.view.System == fateSystem && p.atFeet():
			a.Feet = p.feet()
		default:
			return
		}
	}
}

func (p *parser) atFeet() bool { return p.next().numeric() && p.ahead(p.next().text, "ft", "feet") }

func (p *parser) feet() int {
	if p.view.System != fateSystem || !p.next().numeric() {
		return 0
	}
	feet := p.number("feet")
	p.keyword("ft", "feet")
	return feet
}

// attempt reads the terms of a test, a maneuver or a sprint.
func (p *parser) attempt(a *encounter.Action, who string) {
	rated, places := false, a.Verb != "sprint"
	for p.err == nil {
		switch {
		case !rated && (p.keyword("vs", "against") || p.atRating()):
			a.Difficulty, rated = p.rating(), true
		case places && a.Skill == "" && p.keyword("with"):
			a.Skill = p.knownOrNew("skill", p.skills(who), p.endsSkill)
		case places && a.Target == "" && p.keyword("on"):
			a.Target = p.pick("combatant", p.everyone(), p.standing()...)
		case places && a.Aspect == "" && p.placing():
			if a.Aspect = p.text(func() bool { return p.endsAspect(a, who) }); a.Aspect == "" {
				p.lacks("an aspect")
			}
		default:
			return
		}
	}
}

// placing reads "for", or "to place" as a declaration is shown.
func (p *parser) placing() bool {
	if p.ahead("to", "place") {
		p.at += 2
		return true
	}
	return p.keyword("for")
}

// endsAspect reports whether the next words are another of a's terms, or another action.
func (p *parser) endsAspect(a *encounter.Action, who string) bool {
	after := *p
	after.at++
	return p.next().is("vs") || p.next().is("against") && after.atRating() || a.Skill == "" && p.leads("with", p.skills(who)) ||
		p.ahead(",", "then", "and") || p.leads("on", p.everyone()) || p.leads(",", p.verbs()) ||
		p.next().is("and", "then") && (!after.more() || after.match(p.verbs()).found != nil)
}
