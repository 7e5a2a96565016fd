package encounter

import (
	"cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
)

var (
	majesticTraits = []string{"strength", "dexterity", "constitution", "intelligence", "fortitude", "initiative", "scale"}
	majesticSkills = skillRules{known: defenseSkills, watched: defenseSkills, unlisted: "0"}
	defenseSkills  = []string{"Acrobatics", "Shield"}
)

func startMajestic(l Loader, n *document.Node) (setup, error) {
	f := n.Fields("initiative", "penalties", "maneuvers", "defender_margin", "max_rounds")
	options := majestic.Options{House: l.Majestic, MaxRounds: positive(f.Get("max_rounds"))}
	f.Get("initiative").Word(&options.Initiative)
	f.Get("penalties").Word(&options.Penalties)
	maneuvers, margin := f.Get("maneuvers"), f.Get("defender_margin")
	understood := maneuvers == nil || maneuvers.Word(&options.Maneuvers)
	if margin.Word(&options.DefenderMargin) && understood && options.Maneuvers != majestic.Banked {
		margin.Warnf("defender_margin counts only with maneuvers: banked")
	}
	fight, err := majestic.NewFight(dice.Seeded(0), options)
	if err != nil {
		return setup{}, err
	}
	s := &majesticReader{house: newHouse(l.Majestic.Powers, majestic.Track(), l.Majestic.Tracks), gear: l.Majestic, fight: fight}
	return setup{fight.Fight, []list{{majesticCharacters, s.character}}}, nil
}

// majesticReader reads Majestic characters.
type majesticReader struct {
	house
	gear  majestic.House
	fight *majestic.Fight
}

func (s *majesticReader) character(e entry, t traits) func(name string) error {
	c := majestic.Character{
		Side: t.side, Situations: t.situations, Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta,
		Strength: number(e.get("strength")), Dexterity: number(e.get("dexterity")),
		Constitution: number(e.get("constitution")), Intelligence: number(e.get("intelligence")),
		Fortitude: optional(e.get("fortitude"), number), Initiative: optional(e.get("initiative"), number),
		Scale: number(e.get("scale")), Surprised: flag(e.get("surprised")), Powers: s.powers(e.get("powers")),
		Armor: s.armor(e.get("armor")), Shield: s.shield(e.get("shield")),
	}
	c.Track, c.Wounds = s.health(e)
	sound := e.place().Watch()
	var uses []skillUse
	c.Weapons, uses = readWeapons(e, s.weapon, func(w majestic.Weapon) skillUse { return skillUse{w.Name, cmp.Or(w.Skill, w.Name)} })
	skills := e.get("skills")
	if c.Skills = readSkills(skills, majesticSkills, number); sound() {
		reviewMajesticSkills(skills, &c)
	}
	if sound() {
		majesticSkills.review(skills, t.name, uses)
	}
	return joining(&c, &c.Name, s.fight.Join)
}

// reviewMajesticSkills reports what is listed as a skill but would never be rolled.
func reviewMajesticSkills(n *document.Node, c *majestic.Character) {
	_, acrobat := c.Skills["Acrobatics"]
	for _, e := range n.Entries() {
		if i := names.Index(majesticTraits, e.Key.String()); i >= 0 {
			e.Key.Errorf(`%q is a trait, not a skill; write "%s: %s" beside the name`, e.Key.String(), majesticTraits[i], e.Value.String())
		} else if names.Equal(e.Key.String(), "Dodge") && !acrobat {
			e.Key.Warnf(`did you mean "Acrobatics", not %q? As it is, a dodge would be rolled at 0`, e.Key.String())
		}
	}
}
