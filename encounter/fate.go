package encounter

import (
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
)

func startFate(l Loader, n *document.Node) (setup, error) {
	f := n.Fields("ties", "tactics", "max_rounds")
	options := fate.Options{House: l.Fate, MaxRounds: positive(f.Get("max_rounds"))}
	f.Get("ties").Word(&options.Ties)
	f.Get("tactics").Word(&options.Tactics)
	fight, err := fate.NewFight(dice.Seeded(0), options)
	if err != nil {
		return setup{}, err
	}
	return setup{fight.Fight, []list{fateList(l.Fate, fight.Join)}}, nil
}

// fateReader reads Fate characters, for a fight of their own or for a battle.
type fateReader struct {
	house
	gear fate.House
	join func(fate.Character) (*fate.Combatant, error)
}

func fateList(h fate.House, join func(fate.Character) (*fate.Combatant, error)) list {
	s := &fateReader{house: newHouse(h.Powers, fate.Track(), h.Tracks), gear: h, join: join}
	return list{fateCharacters, s.character}
}

var fateSkills = skillRules{
	known: fate.SkillNames(),
	// Run, Sneak and Swim are too near to other words, such as Gun and Speak.
	watched:  slices.DeleteFunc(fate.SkillNames(), func(s string) bool { return s == "Run" || s == "Sneak" || s == "Swim" }),
	unlisted: fate.Mediocre.String(),
}

func (s *fateReader) character(e entry, t traits) func(name string) error {
	c := fate.Character{
		Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations,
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
	c.Skills = readSkills(e.get("skills"), fateSkills, rating)
	if sound() {
		fateSkills.review(e.get("skills"), t.name, uses)
	}
	return joining(&c, &c.Name, s.join)
}

func rating(n *document.Node) fate.Rating {
	value, _ := n.Rating()
	return fate.Rating(value)
}
