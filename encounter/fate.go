package encounter

import (
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
)

func readFateOptions(n *document.Node) tableRules {
	f := n.Fields("ties", "tactics", "max_rounds")
	o := tableRules{Ties: new(fate.Ties), Tactics: new(rules.Tactics), MaxRounds: readMaxRounds(f)}
	f.Get("ties").Word(o.Ties)
	f.Get("tactics").Word(o.Tactics)
	return o
}

func startFate(l Loader, o tableRules) (setup, error) {
	fight, err := fate.NewFight(dice.Seeded(0), fate.Options{
		Ties: orDefault(o.Ties), Tactics: orDefault(o.Tactics), MaxRounds: o.MaxRounds, House: l.Fate,
	})
	if err != nil {
		return setup{}, err
	}
	return fateSetup(fight.Fight, l.Fate), nil
}

// fateReader reads Fate characters, for a fight of their own or for a battle.
type fateReader struct {
	house
	gear fate.House
}

func fateSetup(fight *rules.Fight, h fate.House) setup {
	s := &fateReader{newHouse(h.Powers, fate.Track(), h.Track), h}
	return setup{fight, []list{{fateCharacters, s.character}}, armory{fateWeapons: h.Weapons, fateArmors: h.Armors}, s.powerNames}
}

var fateSkills = skillRules{
	known: fate.SkillNames(),
	// Run, Sneak and Swim are too near to other words, such as Gun and Speak.
	watched:  slices.DeleteFunc(fate.SkillNames(), func(s string) bool { return s == "Run" || s == "Sneak" || s == "Swim" }),
	unlisted: fate.Mediocre.String(),
}

func (s *fateReader) character(e entry, t traits) member {
	c := fate.Character{
		Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations, Effects: t.effects,
		Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta, Powers: s.powers(e.get("powers")),
		Shield: flag(e.get("shield")), Unaware: flag(e.get("unaware")),
		AlertnessDifficulty: rating(e.get("alertness_difficulty")),
	}
	if given := e.get("alertness_difficulty"); given != nil && !c.Unaware {
		given.Warnf("alertness_difficulty counts only with unaware: true")
	}
	c.Track, c.Wounds = s.health(e)
	sound := e.place().Watch()
	var uses []skillUse
	c.Weapons, uses = readWeapons(e, s.weapon, func(w fate.Weapon) skillUse { return skillUse{w.Name, w.Skill} })
	c.Armor = s.armor(e.get("armor"), c.Track)
	c.Skills = readSkills(e.get("skills"), fateSkills.armed(uses), rating)
	if sound() {
		fateSkills.armed(uses).review(e.get("skills"), t.name)
	}
	return member{Fate: &c, ByName: readByName(e, uses, false)}
}

func rating(n *document.Node) fate.Rating {
	value, _ := n.Rating()
	return fate.Rating(value)
}
