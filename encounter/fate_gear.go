package encounter

import (
	"cmp"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// weapon reads a catalog name, or a weapon spelled out. One that is spelled out
// under a catalog name need give only what differs.
func (s *fateSystem) weapon(n *document.Node) (w fate.Weapon) {
	if !n.IsMapping() {
		name, ok := n.Name()
		if !ok {
			return w
		}
		if names.Equal(name, "none") {
			name = fate.Unarmed.Name
		}
		w, err := s.house.Weapon(name)
		checkGear(n, err, "{name: rapier, bonus: 2}")
		return w
	}
	f := n.Fields("name", "bonus", "skill", "ranged")
	name, named := f.Need("name", "a weapon").Name()
	w, err := s.house.Weapon(name)
	if err != nil && named {
		w = fate.Weapon{Name: name}
		f.Need("bonus", "a weapon that is not in the catalog"+likelyGear(err))
	}
	override(&w.Bonus, f.Get("bonus"), number)
	override(&w.Ranged, f.Get("ranged"), flag)
	override(&w.Skill, f.Get("skill"), fateSkillName)
	w.Skill = cmp.Or(w.Skill, fate.Sword.Skill)
	return w
}

// armor reads a catalog name, a bonus, or armor spelled out, whose slots are in
// the rows of its wearer's track.
func (s *fateSystem) armor(n *document.Node, wearer *track.Track) fate.Armor {
	switch {
	case n.IsMapping():
		return s.spelledArmor(n, wearer)
	case n.IsNumber():
		armor, err := fate.ArmorOfBonus(number(n))
		n.Check(err)
		return armor
	}
	name, ok := n.Name()
	if !ok {
		return fate.Armor{}
	}
	armor, err := s.house.Armor(name)
	checkGear(n, err, "{name: scale, bonus: 2}")
	return armor
}

// spelledArmor starts from the catalog's armor of the same name. Failing that,
// a name and a bonus alone are the catalog's line for the bonus.
func (s *fateSystem) spelledArmor(n *document.Node, wearer *track.Track) fate.Armor {
	details := []string{"slots", "needs", "penalty", "skilled_penalty", "hinders"}
	f := n.Fields(append(details, "name", "bonus")...)
	name, _ := f.Typed("name").Name()
	armor, err := s.house.Armor(name)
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
	if likely, near := names.Nearest(name, fateSkills); ok && near && !names.Equal(name, likely) {
		n.Warnf("did you mean %q, not %q? As it is, the armor does not hinder %[1]s", likely, name)
	}
	return name, ok
}
