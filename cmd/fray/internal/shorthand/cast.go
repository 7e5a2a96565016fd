package shorthand

import (
	"slices"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func (p *parser) everyone() []string {
	return each(p.view.Combatants, func(c encounter.CombatantView) string { return c.Name })
}

func (p *parser) standing() []string {
	return each(p.view.Combatants, func(c encounter.CombatantView) string { return only(c.Status == rules.Standing, c.Name) })
}

func (p *parser) who() string { return p.pick("combatant", p.everyone()) }

const scene = "scene"

// whoOrScene reads a combatant, or returns "" for the scene.
func (p *parser) whoOrScene() string {
	if p.keyword(scene) {
		return ""
	}
	known := p.everyone()
	if p.more() && p.match(known).found == nil {
		p.err = p.unknown("combatant", append(known, scene))
	}
	return p.who()
}

// combatant returns the view of one, which is empty if there is none.
func (p *parser) combatant(name string) encounter.CombatantView {
	for _, c := range p.view.Combatants {
		if c.Name == name {
			return c
		}
	}
	return encounter.CombatantView{}
}

// legal returns what who may do now. Why it may do nothing is for the table to
// say when it is tried.
func (p *parser) legal(who string) []encounter.Action {
	actions, _ := p.table.Legal(who)
	return actions
}

func (p *parser) weapons(who string) []string {
	return distinct(append(slices.Clone(p.combatant(who).Weapons), p.combatant(who).Weapon, "unarmed"))
}

// skills returns who's own, and then those that others have or the rules name,
// since anyone may try any skill.
func (p *parser) skills(who string) []string {
	c := p.combatant(who)
	if c.Unit {
		return []string{"Combat", "Morale"}
	}
	all := partNames(c.Skills)
	for _, other := range p.view.Combatants {
		if !other.Unit {
			all = append(all, partNames(other.Skills)...)
		}
	}
	if p.view.System == majesticSystem {
		return distinct(append(all, "Strength", "Dexterity", "Constitution", "Intelligence", "Fortitude", "Acrobatics"))
	}
	return distinct(append(all, "Alertness", "Athletics", "Dodge", "First Aid", "Resolve"))
}

func traits() []string { return []string{"force", "combat", "morale"} }

func partNames(parts []rules.Part) []string {
	return each(parts, func(p rules.Part) string { return p.Name })
}

// aspects returns those of a combatant, or with "" of the scene.
func (p *parser) aspects(who string) []string {
	all := p.view.Aspects
	if who != "" {
		all = p.combatant(who).Aspects
	}
	return each(all, func(a rules.Aspect) string { return a.Name })
}
