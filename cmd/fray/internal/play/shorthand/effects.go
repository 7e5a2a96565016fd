package shorthand

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

func rollKinds() []rules.Kind {
	return []rules.Kind{
		rules.Attack, rules.Defense, rules.Damage, rules.Threshold, rules.Initiative, rules.Morale, rules.Maneuver, rules.Test,
	}
}

func readMod(p *parser, who string) Order {
	x := p.modifier(who, false)
	return Order{Note: p.replacing(x), Command: encounter.Modify{
		Who: x.Who, Name: x.Name, Amount: x.Amount, On: x.On, Skill: x.Skill, Weapon: x.Weapon, Foe: x.Foe,
	}}
}

func readEffect(p *parser, who string) Order {
	x := p.modifier(who, true)
	return Order{Note: p.replacing(x), Command: x}
}

// rolling returns the parts of the roll for which who's dice are being asked.
// Its one-off modifiers are there, and no longer among who's effects.
func (p *parser) rolling(who string) []rules.Part {
	if q := p.view.Question; q != nil && q.Dice != nil && q.Who == who && len(q.Rolls) > 0 {
		return q.Rolls[0].Parts
	}
	return nil
}

// freeName names a modifier that was given none, so that it replaces no other.
func (p *parser) freeName(who string) string {
	taken := slices.Concat(partNames(p.rolling(who)), each(p.combatant(who).Effects, func(x rules.Effect) string { return x.Name }))
	name := "GM"
	for n := 2; names.Index(taken, name) >= 0; n++ {
		name = fmt.Sprintf("GM #%d", n)
	}
	return name
}

// replacing says which modifier x takes the place of, or returns "".
func (p *parser) replacing(x encounter.SetEffect) string {
	held := slices.Clone(p.combatant(x.Who).Effects)
	own := slices.Concat(p.skills(x.Who), p.weapons(x.Who), p.system.Conditions, each(held, func(x rules.Effect) string { return x.Name }))
	for _, part := range p.rolling(x.Who) {
		if names.Index(own, part.Name) < 0 {
			held = append(held, rules.Effect{Name: part.Name, Amount: part.Amount})
		}
	}
	for _, old := range held {
		if names.Equal(old.Name, x.Name) && old.On == x.On && old.Foe == x.Foe && names.Equal(old.Skill, x.Skill) && names.Equal(old.Weapon, x.Weapon) {
			return fmt.Sprintf("That replaces %s %+d. To add to it, use another name or none.", old.Name, old.Amount)
		}
	}
	return ""
}

// nameEnd returns where the words end that could be an effect's name. One with a number
// among them has its amount out of place, and is no plain mark.
func (p *parser) nameEnd() int {
	end := p.at + 1
	for end < len(p.words) && !p.words[end].is("for") && !p.words[end].is("vs") {
		end++
	}
	return end
}

// modifier reads its amount and name, and the rolls that it falls on.
func (p *parser) modifier(who string, lasts bool) encounter.SetEffect {
	x := encounter.SetEffect{Who: who}
	isMark := lasts && p.more() && !slices.ContainsFunc(p.words[p.at:p.nameEnd()], word.numeric)
	if !isMark {
		x.Amount = p.number("an amount, such as +2")
	}
	gear := slices.Concat(p.skills(x.Who), p.weapons(x.Who))
	x.Name = p.text(func() bool {
		return p.next().is("vs") || p.leads("on", each(rollKinds(), rules.Kind.String)) || p.leads("with", gear) || lasts && p.atSpan()
	})
	if isMark && x.Name == "" {
		p.lacks("an amount, such as +2")
	}
	x.Name = cmp.Or(x.Name, p.freeName(x.Who))
	for p.err == nil {
		switch {
		case x.On == 0 && p.keyword("on"):
			kinds := []rules.Kind{pickValue(p, "kind of roll", rollKinds())}
			for p.separator() {
				kinds = append(kinds, pickValue(p, "kind of roll", rollKinds()))
			}
			x.On = rules.Only(kinds...)
		case x.Skill+x.Weapon == "" && p.keyword("with"):
			if x.Skill = p.pick("skill or weapon", gear); !slices.Contains(p.skills(x.Who), x.Skill) {
				x.Skill, x.Weapon = "", x.Skill
			}
		case x.Foe == "" && p.keyword("vs"):
			x.Foe = p.who()
		case lasts && p.keyword("for"):
			x.Until, x.Rounds = p.expiry()
			lasts = false
		default:
			return x
		}
	}
	return x
}

func spans() []string { return []string{"scene", "this round", "next action", "good"} }

// atSpan reports whether the next words say how long an effect lasts.
func (p *parser) atSpan() bool {
	return p.leads("for", spans()) || p.next().is("for") && p.words[p.at+1].numeric()
}

func (p *parser) expiry() (until rules.Expiry, rounds int) {
	if p.next().numeric() {
		if rounds = p.number("a number of rounds"); rounds < 1 {
			p.fail("an effect lasts at least 1 round")
		}
		p.keyword("rounds", "round", "turns", "turn")
		return rules.Rounds, rounds
	}
	switch p.pick("length of time", spans()) {
	case "this round":
		return rules.ThisRound, 0
	case "next action":
		return rules.NextAction, 0
	case "good":
		return rules.UntilRemoved, 0
	}
	return rules.Scene, 0
}

func readSituation(p *parser, who string) Order {
	return Order{Command: encounter.SetSituation{Who: who, Name: p.pick("situation", partNames(p.view.Situations))}}
}

func readCondition(p *parser, who string) Order {
	c := encounter.SetCondition{Who: who}
	if p.system.Conditions == nil {
		c.Name = p.text(nil) // for the table to say that its system has none
	} else if c.Name = p.pick("condition", p.system.Conditions); p.keyword("by") {
		c.By = p.who()
	}
	return Order{Command: c}
}

func readSurprise(p *parser, who string) Order {
	c := encounter.Surprise{Who: who}
	if p.system.RatedDifficulty && (p.keyword("vs") || p.more()) {
		c.Difficulty = p.rating()
	}
	return Order{Command: c}
}

func readInitiative(p *parser, who string) Order {
	return Order{Command: encounter.SetInitiative{Who: who, Value: p.number("a number")}}
}

func readAspect(p *parser) Order {
	lasting := p.match(p.everyone()).fit < whole && p.keyword("lasting")
	return forEachOrScene(func(p *parser, who string) Order { return p.placed(encounter.SetAspect{Who: who, Lasting: lasting}) })(p)
}

// placed reads an aspect, and who placed it.
func (p *parser) placed(c encounter.SetAspect) Order {
	if c.Name = p.text(func() bool { return p.leads("by", p.everyone()) }); c.Name == "" {
		p.lacks("an aspect")
	}
	if p.keyword("by") {
		c.By = p.who()
	}
	return Order{Command: c}
}

// A removable is something on a combatant or the scene, and the command that removes it.
type removable struct {
	kind, name string
	removal    encounter.Command
}

func (p *parser) removables(who string) (all []removable) {
	c := p.combatant(who)
	for _, x := range c.Effects {
		all = append(all, removable{"effect", x.Name, encounter.SetEffect{Who: who, Name: x.Name, Remove: true}})
	}
	for _, name := range partNames(c.Situations) {
		all = append(all, removable{"situation", name, encounter.SetSituation{Who: who, Name: name, Remove: true}})
	}
	for _, name := range p.aspects(who) {
		all = append(all, removable{"aspect", name, encounter.SetAspect{Who: who, Name: name, Remove: true}})
	}
	for _, name := range p.vars(who) {
		all = append(all, removable{"var", name, encounter.SetVar{Who: who, Name: name}})
	}
	if c.Unit {
		all = append(all, removable{"unit's", "stress", encounter.ClearStress{Who: who}})
		for _, trait := range traits() {
			all = append(all, removable{"consequence", trait, encounter.SetConsequence{Who: who, Trait: trait, Remove: true}})
		}
	}
	return all
}

// readClear names a thing by its kind too where two kinds share a name.
func readClear(p *parser, who string) Order {
	removables := p.removables(who)
	labels := make([]string, len(removables))
	for i, m := range removables {
		shared := slices.ContainsFunc(removables, func(other removable) bool { return other.name == m.name && other.kind != m.kind })
		labels[i] = joined(m.name, only(shared, m.kind))
	}
	if i := slices.Index(labels, p.pick("thing to clear", labels)); i >= 0 {
		return Order{Command: removables[i].removal}
	}
	return Order{}
}
