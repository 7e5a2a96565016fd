package narrate

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func fateSheet(s system, c *rules.Combatant) ([]entry, error) {
	sheet, err := fate.Of(c).Sheet()
	if err != nil {
		return nil, err
	}
	skills := list(sheet.Skills, func(l fate.Line) text {
		rating, _ := c.Skill(l.Name)
		return say("%s %s%s", l.Name, s.rating(rating), when(l.Total != rating, say(" rolled at %+d", l.Total)))
	})
	entries := []entry{{"Skills", skills}}
	var rolls [][]text
	for _, l := range sheet.Attacks {
		notes := join(", ", say("damage %+d", l.Bonus), when(l.Ranged, "ranged"), when(l.Name == sheet.Weapon, "in hand"))
		rolls = append(rolls, []text{plain(l.Name), s.rating(l.Total), join("; ", signed(l.Parts), notes)})
	}
	for _, l := range sheet.Defenses {
		rolls = append(rolls, []text{plain(l.Name), s.rating(l.Total), signed(l.Parts)})
	}
	labels := map[int]text{0: "Attacks", len(sheet.Attacks): "Defenses"}
	for i, line := range align(rolls) {
		entries = append(entries, entry{labels[i], line})
	}
	armor := when(sheet.Armor != "", say("%s (damage %+d)", sheet.Armor, -sheet.ArmorBonus))
	return append(entries, entry{"Armor", join(", ", armor, when(sheet.Shield, "shield"))}), nil
}
