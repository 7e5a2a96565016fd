package encounter

import (
	"cmp"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
)

// weapon reads a catalog name, a number that is its damage, or a weapon spelled
// out. One that is spelled out under a catalog name need give only what differs.
func (s *majesticReader) weapon(n *document.Node) majestic.Weapon {
	switch {
	case isBonus(n):
		return majestic.Weapon{Name: plainWeapon, Skill: plainWeaponSkill, Damage: number(n)}
	case !n.IsMapping():
		return namedWeapon(n, s.gear.Weapon, "{name: rapier, skill: Sword, damage: 2}")
	}
	f := n.Fields("name", "damage", "skill", "ranged", "missile", "no_strength",
		"cutting", "thrusting", "bludgeoning", "entangling", "two_handed", "dents")
	w, name := baseWeapon(f, s.gear.Weapon, "damage")
	w.Name = cmp.Or(w.Name, name)
	override(&w.Damage, f.Get("damage"), number)
	override(&w.Skill, f.Get("skill"), majesticSkills.name)
	override(&w.Dents, f.Get("dents"), amount)
	override(&w.Ranged, rangedKey(f), flag)
	override(&w.NoStrength, f.Get("no_strength"), flag)
	override(&w.Cutting, f.Get("cutting"), flag)
	override(&w.Thrusting, f.Get("thrusting"), flag)
	override(&w.Bludgeoning, f.Get("bludgeoning"), flag)
	override(&w.Entangling, f.Get("entangling"), flag)
	override(&w.TwoHanded, f.Get("two_handed"), flag)
	return w
}

// rangedKey returns a weapon's "ranged", for which "missile" is the rules' own word.
func rangedKey(f document.Fields) *document.Node {
	ranged, missile := f.Get("ranged"), f.Get("missile")
	if ranged != nil && missile != nil {
		missile.Errorf(`"missile" is another word for "ranged"; give only one`)
	}
	return cmp.Or(ranged, missile)
}

func (s *majesticReader) armor(n *document.Node) majestic.Armor {
	return readProtection(n, "armor", s.gear.Armor, "{name: scale, bonus: 2}")
}

// shield reads a shield. One that has a bonus, even of 0, is never none.
func (s *majesticReader) shield(n *document.Node) majestic.Shield {
	shield := readProtection(n, "a shield", s.findShield, "{name: kite shield, bonus: 1}")
	if shield.Name != "" || !isBonus(n) && !n.Has("bonus") {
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
func readProtection[P majestic.Armor | majestic.Shield](n *document.Node, what string, find func(string) (P, error), example string) P {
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
	if err != nil {
		p.Name = name
		f.Need("bonus", what+" that is not in the catalog"+likelyGear(err))
	}
	override(&p.Bonus, f.Get("bonus"), amount)
	return P(p)
}
