package fate_test

import (
	"strconv"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// The cast carry a sword, and are Average at all that most tests roll, so that
// a total is what the dice show. Ann and Amy are red; Bob and Ben are blue.
func ann(traits ...trait) fate.Character { return person("Ann", "red", traits...) }
func amy(traits ...trait) fate.Character { return person("Amy", "red", traits...) }
func bob(traits ...trait) fate.Character { return person("Bob", "blue", traits...) }
func ben(traits ...trait) fate.Character { return person("Ben", "blue", traits...) }

func person(name, side string, traits ...trait) fate.Character {
	c := fate.Character{Name: name, Side: side, Skills: fate.Skills{}, Weapons: []fate.Weapon{fate.Sword}}
	for _, skill := range []string{"Melee", "Archery", "Dodge", "Resolve", "Alertness", "Athletics", "First Aid", "Lore", "Magic"} {
		c.Skills[skill] = fate.Average
	}
	for _, change := range traits {
		change(&c)
	}
	return c
}

type trait func(*fate.Character)

func skilled(skill string, r fate.Rating) trait {
	return func(c *fate.Character) { c.Skills[skill] = r }
}

func wielding(weapons ...fate.Weapon) trait { return func(c *fate.Character) { c.Weapons = weapons } }
func wearing(armor fate.Armor) trait        { return func(c *fate.Character) { c.Armor = armor } }
func wounded(s slots) trait                 { return func(c *fate.Character) { c.Wounds = s.record() } }
func situated(names ...string) trait        { return func(c *fate.Character) { c.Situations = names } }

func surprised(difficulty fate.Rating) trait {
	return func(c *fate.Character) { c.Unaware, c.AlertnessDifficulty = true, difficulty }
}

func fated(points int, aspects ...string) trait {
	return func(c *fate.Character) { c.FatePoints, c.Aspects = points, aspects }
}

func shielded(c *fate.Character) { c.Shield = true }
func clipped(c *fate.Character)  { c.Wounds = slots{0, 1}.record() }
func bleeding(c *fate.Character) { c.Wounds = slots{0, 0, 0, 1}.record() }
func fallen(c *fate.Character)   { c.Wounds = slots{0, 0, 0, 0, 1}.record() }

// caster knows the power Spell, and has 3 Essence.
func caster(c *fate.Character) {
	c.Powers, c.Resources = []string{"Spell"}, map[string]int{"Essence": 3}
}

// withSpell makes p the power Spell, which costs 2 Essence.
func withSpell(p rules.Power) fate.Options {
	p.Name, p.Cost = "Spell", map[string]int{"Essence": 2}
	return fate.Options{House: fate.House{Powers: []rules.Power{p}}}
}

func spellBy(delivery rules.Delivery) fate.Options {
	return withSpell(rules.Power{Skill: "Magic", Delivery: delivery})
}

func castOn(target string, also ...string) fate.Action {
	return fate.Action{Verb: fate.Use, Power: "Spell", Target: target, Also: also}
}

func just(verb fate.Verb) fate.Action { return fate.Action{Verb: verb} }

var testLore = fate.Action{Verb: fate.Test, Skill: "Lore"}

// huge is 1e18, scaled down where an int has 32 bits.
const huge = 1_000_000_000_000_000_000 >> (64 - strconv.IntSize)

var hugeText = strconv.Itoa(huge)
