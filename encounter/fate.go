package encounter

import (
	"maps"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// fateSystem reads "system: fate".
type fateSystem struct {
	house  fate.House
	tracks map[string]*track.Track
	powers []string
	fight  *fate.Fight
}

func startFate(l Loader, at document.Place, n *document.Node) system {
	options := fate.Options{House: l.Fate}
	f := n.Fields("ties", "tactics", "max_rounds")
	f.Get("ties").Word(&options.Ties)
	f.Get("tactics").Word(&options.Tactics)
	options.MaxRounds, _ = f.Get("max_rounds").Int(1, rules.MaxNumber)
	fight, err := fate.NewFight(dice.Seeded(0), options)
	if err != nil {
		at.Errorf("the house rules cannot be used: %v", err)
		return nil
	}
	s := &fateSystem{house: l.Fate, fight: fight, tracks: map[string]*track.Track{"standard": fate.Track()}}
	maps.Copy(s.tracks, l.Fate.Tracks)
	for _, power := range l.Fate.Powers {
		s.powers = append(s.powers, power.Name)
	}
	return s
}

func (s *fateSystem) opening() *rules.Fight { return s.fight.Fight }

func (s *fateSystem) keys() []string {
	return []string{"skills", "weapon", "weapons", "armor", "shield", "unaware", "alertness_difficulty", "track", "wounds"}
}

func (s *fateSystem) combatant(e entry, t traits) func(name string) error {
	c := fate.Character{
		Name: t.name, Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations,
		Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta,
		Powers: readChoices(e.get("powers"), "power", s.powers),
		Track:  readTrack(e.get("track"), fate.Track(), s.tracks),
		Shield: flag(e.get("shield")), Unaware: flag(e.get("unaware")),
		AlertnessDifficulty: rating(e.get("alertness_difficulty")),
	}
	if given := e.get("alertness_difficulty"); given != nil && !c.Unaware {
		given.Warnf("alertness_difficulty counts only with unaware: true")
	}
	c.Wounds = readWounds(e.get("wounds"), c.Track)
	sound := e.place().Watch()
	c.Weapons = readWeapons(e, s.weapon, func(w fate.Weapon) string { return w.Name })
	c.Armor = s.armor(e.get("armor"), c.Track)
	c.Skills = readFateSkills(e.get("skills"))
	if sound() {
		reviewFateSkills(e.get("skills"), &c)
	}
	return func(name string) error {
		c.Name = name
		_, err := s.fight.Join(c)
		return err
	}
}

func rating(n *document.Node) fate.Rating {
	value, _ := n.Rating()
	return fate.Rating(value)
}
