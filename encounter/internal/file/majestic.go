package file

import (
	"cmp"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/majestic"
)

// Majestic is the format of a Majestic encounter.
var Majestic = Format{readMajesticOptions, func(h plan.Houses) []list {
	s := &majesticReader{house{plan.PowerNames(h.Majestic.Powers), majestic.Track(), h.Majestic.Track}, h.Majestic}
	return []list{{majesticCharacters, s.character}}
}, ladder.Fudge, majesticCharacters}

var (
	majesticTraits = []string{"strength", "dexterity", "constitution", "intelligence", "fortitude", "initiative", "scale"}
	majesticSkills = skillRules{known: defenseSkills, watched: defenseSkills}
	defenseSkills  = []string{"Acrobatics", "Shield"}
)

func readMajesticOptions(n *yamldoc.Node) plan.Options {
	f := n.Fields("initiative", "penalties", "maneuvers", "defender_margin", "flanking", "max_rounds", "ladder")
	o := plan.Options{
		Initiative: new(majestic.InitiativeRule), Penalties: new(majestic.Penalties), Maneuvers: new(majestic.ManeuverSystem),
		DefenderMargin: new(majestic.DefenderMargin), Flanking: readFlanking(f), MaxRounds: readMaxRounds(f),
	}
	f.Get("initiative").Word(o.Initiative)
	f.Get("penalties").Word(o.Penalties)
	maneuvers, margin := f.Get("maneuvers"), f.Get("defender_margin")
	understood := maneuvers == nil || maneuvers.Word(o.Maneuvers)
	if margin.Word(o.DefenderMargin) && understood && *o.Maneuvers != majestic.ManeuversBanked {
		margin.Warnf("defender_margin counts only with maneuvers: banked")
	}
	return o
}

// majesticReader reads Majestic characters.
type majesticReader struct {
	house
	gear majestic.House
}

func (s *majesticReader) character(e entry, t common) plan.Combatant {
	c := majestic.Character{
		Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations, Effects: t.effects,
		Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta,
		Strength: e.rating("strength"), Dexterity: e.rating("dexterity"),
		Constitution: e.rating("constitution"), Intelligence: e.rating("intelligence"),
		Fortitude:  optional(e.get("fortitude"), e.ratings("fortitude").read),
		Initiative: optional(e.get("initiative"), e.ratings("initiative").read),
		Scale:      number(e.get("scale")), Surprised: flag(e.get("surprised")), Powers: s.powers(e, "powers"),
		Targets: t.targets, Hidden: t.hidden, At: t.at, Speed: t.speed, Uses: s.powers(e, "uses"),
		Armor: s.armor(e.get("armor")), Shield: s.shield(e.get("shield")),
	}
	c.Track, c.Wounds = s.health(e)
	sound := e.place().Watch()
	var uses []skillUse
	c.Weapons, uses = readWeapons(e, s.weapon, func(w majestic.Weapon) skillUse { return skillUse{w.Name, cmp.Or(w.Skill, w.Name)} })
	skills := e.get("skills")
	if c.Skills = readSkills(skills, majesticSkills.armed(uses), e.ratings("skills").read); sound() {
		reviewMajesticSkills(skills, &c)
	}
	if sound() {
		majesticSkills.armed(uses).review(skills, t.name, "0")
	}
	return plan.Combatant{Majestic: &c, ByName: readByName(e, uses, true)}
}

// reviewMajesticSkills reports what is listed as a skill but would never be rolled.
func reviewMajesticSkills(n *yamldoc.Node, c *majestic.Character) {
	_, acrobat := c.Skills["Acrobatics"]
	for _, e := range n.Entries() {
		if i := names.Index(majesticTraits, e.Key.String()); i >= 0 {
			e.Key.Errorf(`%q is a trait, not a skill; write "%s: %s" beside the name`, e.Key.String(), majesticTraits[i], e.Value.String())
		} else if names.Equal(e.Key.String(), "Dodge") && !acrobat {
			e.Key.Warnf(`did you mean "Acrobatics", not %q? As it is, a dodge would be rolled at 0`, e.Key.String())
		}
	}
}

// weapon reads a catalog name, a number that is its damage, or a weapon spelled
// out. One that is spelled out under a catalog name need give only what differs.
func (s *majesticReader) weapon(n *yamldoc.Node) majestic.Weapon {
	switch {
	case isBonus(n):
		return majestic.Weapon{Name: plainWeapon, Skill: plainWeaponSkill, Damage: number(n)}
	case !n.IsMapping():
		return namedWeapon(n, s.gear.Weapon, "{name: rapier, skill: Sword, damage: 2}")
	}
	f := n.Fields("name", "damage", "skill", "ranged", "missile", "reach", "range", "no_strength",
		"cutting", "thrusting", "bludgeoning", "entangling", "two_handed", "dents")
	w, name := baseWeapon(f, s.gear.Weapon, "damage")
	w.Name = cmp.Or(w.Name, name)
	override(&w.Damage, f.Get("damage"), number)
	override(&w.Skill, f.Get("skill"), majesticSkills.name)
	override(&w.Dents, f.Get("dents"), amount)
	override(&w.Ranged, rangedKey(f), flag)
	readReach(f, w.Ranged, &w.Reach, &w.Range)
	override(&w.NoStrength, f.Get("no_strength"), flag)
	override(&w.Cutting, f.Get("cutting"), flag)
	override(&w.Thrusting, f.Get("thrusting"), flag)
	override(&w.Bludgeoning, f.Get("bludgeoning"), flag)
	override(&w.Entangling, f.Get("entangling"), flag)
	override(&w.TwoHanded, f.Get("two_handed"), flag)
	return w
}

// rangedKey returns a weapon's "ranged", for which "missile" is the rules' own word.
func rangedKey(f yamldoc.Fields) *yamldoc.Node {
	ranged, missile := f.Get("ranged"), f.Get("missile")
	if ranged != nil && missile != nil {
		missile.Errorf(`"missile" is another word for "ranged"; give only one`)
	}
	return cmp.Or(ranged, missile)
}

func (s *majesticReader) armor(n *yamldoc.Node) majestic.Armor {
	return readProtection(n, "armor", s.gear.Armor, "{name: scale, bonus: 2}")
}

// shield reads a shield. One that has a bonus, even of 0, is never none.
func (s *majesticReader) shield(n *yamldoc.Node) majestic.Shield {
	shield := readProtection(n, "a shield", s.findShield, "{name: kite shield, bonus: 1}")
	if shield.Name != "" || n.IsData() || !isBonus(n) && !n.Has("bonus") {
		return shield
	}
	for _, usual := range majestic.Shields() {
		if usual.Bonus == shield.Bonus {
			return usual
		}
	}
	return majestic.Shield{Name: "shield", Bonus: shield.Bonus}
}

// findShield also takes "large" for "large shield", and "false" for "none".
func (s *majesticReader) findShield(name string) (majestic.Shield, error) {
	shield, err := s.gear.Shield(name)
	if err == nil || names.Index([]string{"false", "no"}, name) >= 0 {
		return shield, nil
	}
	if longer, err := s.gear.Shield(name + " shield"); err == nil {
		return longer, nil
	}
	return shield, err
}

// readProtection reads armor or a shield: a catalog name, a bonus, or both.
func readProtection[P majestic.Armor | majestic.Shield](n *yamldoc.Node, what string, find func(string) (P, error), example string) P {
	switch {
	case isBonus(n):
		return P(majestic.Armor{Bonus: amount(n)})
	case !n.IsMapping():
		return namedGear(n, find, example)
	}
	f := n.Fields("name", "bonus")
	name, _ := f.Typed("name").Name()
	found, err := find(name)
	p := majestic.Armor(found)
	if n.IsData() { // which is whole
		p = majestic.Armor{Name: name}
	} else if err != nil {
		p.Name = name
		f.Need("bonus", what+" that is not in the catalog"+likelyGear(err))
	}
	override(&p.Bonus, f.Get("bonus"), amount)
	return P(p)
}
