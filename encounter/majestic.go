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

func readMajesticOptions(n *document.Node) tableRules {
	f := n.Fields("initiative", "penalties", "maneuvers", "defender_margin", "max_rounds")
	o := tableRules{
		Initiative: new(majestic.InitiativeRule), Penalties: new(majestic.Penalties), Maneuvers: new(majestic.ManeuverSystem),
		DefenderMargin: new(majestic.DefenderMargin), MaxRounds: readMaxRounds(f),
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

func startMajestic(l Loader, o tableRules) (setup, error) {
	h := l.Majestic
	fight, err := majestic.NewFight(dice.Seeded(0), majestic.Options{
		Initiative: orDefault(o.Initiative), Penalties: orDefault(o.Penalties), Maneuvers: orDefault(o.Maneuvers),
		DefenderMargin: orDefault(o.DefenderMargin), MaxRounds: o.MaxRounds, House: h,
	})
	if err != nil {
		return setup{}, err
	}
	s := &majesticReader{newHouse(h.Powers, majestic.Track(), h.Track), h}
	gear := armory{majesticWeapons: h.Weapons, majesticArmors: h.Armors, shields: h.Shields}
	return setup{fight.Fight, []list{{majesticCharacters, s.character}}, gear, s.powerNames}, nil
}

// majesticReader reads Majestic characters.
type majesticReader struct {
	house
	gear majestic.House
}

func (s *majesticReader) character(e entry, t traits) member {
	c := majestic.Character{
		Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations, Effects: t.effects,
		Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta,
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
	if c.Skills = readSkills(skills, majesticSkills.armed(uses), number); sound() {
		reviewMajesticSkills(skills, &c)
	}
	if sound() {
		majesticSkills.armed(uses).review(skills, t.name)
	}
	return member{Majestic: &c, ByName: readByName(e, uses, true)}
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
