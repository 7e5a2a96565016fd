package file

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Fate is the format of a Fate encounter.
var Fate = Format{readFateOptions, func(h plan.Houses) []list {
	return []list{{fateCharacters, newFateReader(h.Fate).character}}
}, ladder.Fate2, fateCharacters}

func readFateOptions(n *yamldoc.Node) plan.Options {
	f := n.Fields("ties", "tactics", "flanking", "max_rounds", "ladder")
	o := plan.Options{Ties: new(fate.Ties), Tactics: new(rules.Tactics), Flanking: readFlanking(f), MaxRounds: readMaxRounds(f)}
	f.Get("ties").Word(o.Ties)
	f.Get("tactics").Word(o.Tactics)
	return o
}

// fateReader reads Fate characters, for a fight of their own or for a battle.
type fateReader struct {
	house
	gear fate.House
}

func newFateReader(h fate.House) *fateReader {
	return &fateReader{house{plan.PowerNames(h.Powers), fate.Track(), h.Track}, h}
}

var fateSkills = skillRules{
	known: fate.SkillNames(),
	// Run, Sneak and Swim are too near to other words, such as Gun and Speak.
	watched: slices.DeleteFunc(fate.SkillNames(), func(s string) bool { return s == "Run" || s == "Sneak" || s == "Swim" }),
}

func (s *fateReader) character(e entry, t common) plan.Combatant {
	c := fate.Character{
		Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations, Effects: t.effects,
		Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta, Powers: s.powers(e, "powers"),
		Targets: t.targets, Hidden: t.hidden, At: t.at, Speed: t.speed, Uses: s.powers(e, "uses"),
		Shield: flag(e.get("shield")), Unaware: flag(e.get("unaware")),
		AlertnessDifficulty: fate.Rating(e.rating("alertness_difficulty")),
	}
	if given := e.get("alertness_difficulty"); given != nil && !c.Unaware {
		given.Warnf("alertness_difficulty counts only with unaware: true")
	}
	c.Track, c.Wounds = s.health(e)
	sound := e.place().Watch()
	var uses []skillUse
	c.Weapons, uses = readWeapons(e, s.weapon, func(w fate.Weapon) skillUse { return skillUse{w.Name, w.Skill} })
	c.Armor = s.armor(e.get("armor"), c.Track, e.ratings("armor"))
	c.Skills = readSkills(e.get("skills"), fateSkills.armed(uses), e.ratings("skills").fate)
	if sound() {
		fateSkills.armed(uses).review(e.get("skills"), t.name, e.ratings("skills").Word(int(fate.Mediocre)))
	}
	return plan.Combatant{Fate: &c, ByName: readByName(e, uses, false)}
}

func (r *ratings) fate(n *yamldoc.Node) fate.Rating { return fate.Rating(r.read(n)) }

// weapon reads a catalog name, a bonus, or a weapon spelled out. One that is
// spelled out under a catalog name need give only what differs.
func (s *fateReader) weapon(n *yamldoc.Node) fate.Weapon {
	switch {
	case isBonus(n):
		return fate.Weapon{Name: plainWeapon, Skill: plainWeaponSkill, Bonus: number(n)}
	case !n.IsMapping():
		return namedWeapon(n, s.gear.Weapon, "{name: rapier, bonus: 2}")
	}
	f := n.Fields("name", "bonus", "skill", "ranged", "reach", "range")
	w, name := baseWeapon(f, s.gear.Weapon, "bonus")
	w.Name = cmp.Or(w.Name, name)
	override(&w.Bonus, f.Get("bonus"), number)
	override(&w.Ranged, f.Get("ranged"), flag)
	readReach(f, w.Ranged, &w.Reach, &w.Range)
	override(&w.Skill, f.Get("skill"), fateSkills.name)
	w.Skill = cmp.Or(w.Skill, fate.Sword.Skill)
	return w
}

// armor reads a catalog name, a bonus, or armor spelled out, whose slots are in
// the rows of its wearer's track.
func (s *fateReader) armor(n *yamldoc.Node, wearer *track.Track, words *ratings) fate.Armor {
	switch {
	case n.IsMapping():
		return s.spelledArmor(n, wearer, words)
	case isBonus(n):
		armor, err := fate.ArmorOfBonus(number(n))
		n.Check(err)
		return armor
	}
	return namedGear(n, s.gear.Armor, "{name: scale, bonus: 2}")
}

// spelledArmor starts from the catalog's armor of the same name. Failing that,
// a name and a bonus alone are the catalog's line for the bonus.
func (s *fateReader) spelledArmor(n *yamldoc.Node, wearer *track.Track, words *ratings) fate.Armor {
	details := []string{"slots", "needs", "penalty", "skilled_penalty", "hinders"}
	f := n.Fields(append(details, "name", "bonus")...)
	name, _ := f.Typed("name").Name()
	armor, err := s.gear.Armor(name)
	if n.IsData() { // which is whole
		armor = fate.Armor{Name: name}
	} else if err != nil {
		armor = fate.Armor{}
		if !f.HasAny(details...) {
			armor, _ = fate.ArmorOfBonus(number(f.Need("bonus", "armor that is not in the catalog"+likelyGear(err))))
		}
		armor.Name = cmp.Or(name, armor.Name)
	}
	override(&armor.Bonus, f.Get("bonus"), number)
	override(&armor.Needs, f.Get("needs"), words.fate)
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

func hinderedSkill(n *yamldoc.Node) (string, bool) {
	name, ok := n.Name()
	if likely, near := names.Nearest(name, fateSkills.known); ok && near && !names.Equal(name, likely) {
		n.Warnf("did you mean %q, not %q? As it is, the armor does not hinder %[1]s", likely, name)
	}
	return name, ok
}
