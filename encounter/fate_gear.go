package encounter

import (
	"cmp"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// weapon reads a catalog name, a bonus, or a weapon spelled out. One that is
// spelled out under a catalog name need give only what differs.
func (s *fateReader) weapon(n *document.Node) fate.Weapon {
	switch {
	case isBonus(n):
		return fate.Weapon{Name: plainWeapon, Skill: plainWeaponSkill, Bonus: number(n)}
	case !n.IsMapping():
		return namedWeapon(n, s.gear.Weapon, "{name: rapier, bonus: 2}")
	}
	f := n.Fields("name", "bonus", "skill", "ranged")
	w, name := baseWeapon(f, s.gear.Weapon, "bonus")
	w.Name = cmp.Or(w.Name, name)
	override(&w.Bonus, f.Get("bonus"), number)
	override(&w.Ranged, f.Get("ranged"), flag)
	override(&w.Skill, f.Get("skill"), fateSkills.name)
	w.Skill = cmp.Or(w.Skill, fate.Sword.Skill)
	return w
}

// armor reads a catalog name, a bonus, or armor spelled out, whose slots are in
// the rows of its wearer's track.
func (s *fateReader) armor(n *document.Node, wearer *track.Track) fate.Armor {
	switch {
	case n.IsMapping():
		return s.spelledArmor(n, wearer)
	case isBonus(n):
		armor, err := fate.ArmorOfBonus(number(n))
		n.Check(err)
		return armor
	}
	return namedGear(n, s.gear.Armor, "{name: scale, bonus: 2}")
}

// spelledArmor starts from the catalog's armor of the same name. Failing that,
// a name and a bonus alone are the catalog's line for the bonus.
func (s *fateReader) spelledArmor(n *document.Node, wearer *track.Track) fate.Armor {
	details := []string{"slots", "needs", "penalty", "skilled_penalty", "hinders"}
	f := n.Fields(append(details, "name", "bonus")...)
	name, _ := f.Typed("name").Name()
	armor, err := s.gear.Armor(name)
	if err != nil {
		armor = fate.Armor{}
		if !f.HasAny(details...) {
			armor, _ = fate.ArmorOfBonus(number(f.Need("bonus", "armor that is not in the catalog"+likelyGear(err))))
		}
		armor.Name = cmp.Or(name, armor.Name)
	}
	override(&armor.Bonus, f.Get("bonus"), number)
	override(&armor.Needs, f.Get("needs"), rating)
	override(&armor.Penalty, f.Get("penalty"), penalty)
	override(&armor.SkilledPenalty, f.Get("skilled_penalty"), penalty)
	if given := f.Get("slots"); given != nil {
		armor.Slots = slotsByRow(given, wearer)
	}
	if given := f.Get("hinders"); given != nil {
		if armor.Hinders = readList(given, hinderedSkill); given.IsList() && len(given.Items()) == 0 {
			given.Errorf("hinders needs a skill; for armor that hinders nothing, give penalty: 0 and skilled_penalty: 0")
		}
	}
	return armor
}

func hinderedSkill(n *document.Node) (string, bool) {
	name, ok := n.Name()
	if likely, near := names.Nearest(name, fateSkills.known); ok && near && !names.Equal(name, likely) {
		n.Warnf("did you mean %q, not %q? As it is, the armor does not hinder %[1]s", likely, name)
	}
	return name, ok
}
