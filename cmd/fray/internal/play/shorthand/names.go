package shorthand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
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

func (p *parser) sides() []string {
	return each(p.view.Combatants, func(c encounter.CombatantView) string { return c.Side })
}

const scene = "scene"

// combatant returns the view of one, which is empty if there is none.
func (p *parser) combatant(name string) encounter.CombatantView {
	for i := range p.view.Combatants {
		if c := &p.view.Combatants[i]; c.Name == name {
			return *c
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
	return cli.Distinct(append(slices.Clone(p.combatant(who).Weapons), p.combatant(who).Weapon, "unarmed"))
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
	return cli.Distinct(append(all, p.system.Skills...))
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

// maxListed is the most names that an error lists.
const maxListed = 12

// either lists names, as in "rest, resource or redo".
func either(all []string) string {
	switch last := len(all) - 1; {
	case last >= maxListed:
		return fmt.Sprintf("%s or %d more", strings.Join(all[:maxListed-1], ", "), len(all)-maxListed+1)
	case last > 0:
		return strings.Join(all[:last], ", ") + " or " + all[last]
	}
	return strings.Join(all, "")
}

// among returns those of some that are in all.
func among(some, all []string) []string {
	in := make(map[string]bool, len(all))
	for _, name := range all {
		in[name] = true
	}
	return slices.DeleteFunc(slices.Clone(some), func(name string) bool { return !in[name] })
}

// each returns the distinct names of items. One named "" is left out.
func each[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return cli.Distinct(all)
}

func only(applies bool, name string) string {
	if applies {
		return name
	}
	return ""
}
