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
	return characterEntries(s, c, sheet), nil
}

func characterEntries(s system, c *rules.Combatant, sheet fate.Sheet) []entry {
	skills := list(sheet.Skills, func(l rules.Line) text {
		rating, _ := c.Skill(l.Name)
		return say("%s %s%s", l.Name, s.rating(rating), when(l.Total != rating, say(" rolled at %+d", l.Total)))
	})
	attacks := block{label: "Attacks"}
	for _, l := range sheet.Attacks {
		notes := join(", ", say("damage %+d", l.Bonus), when(l.Ranged, "ranged"), when(l.Name == sheet.Weapon, "in hand"))
		attacks.rows = append(attacks.rows, []text{plain(l.Name), s.rating(l.Total), join("; ", signed(l.Parts), notes)})
	}
	entries := append([]entry{{"Skills", skills}}, columns(attacks, s.rolls("Defenses", sheet.Defenses))...)
	armor := when(sheet.Armor != "", say("%s (damage %+d)", sheet.Armor, -sheet.ArmorBonus))
	return append(entries, entry{"Armor", join(", ", armor, when(sheet.HasShield, "shield"))})
}

func (s system) rolls(label text, lines []rules.Line) block {
	b := block{label: label}
	for _, l := range lines {
		b.rows = append(b.rows, []text{plain(l.Name), s.rating(l.Total), signed(l.Parts)})
	}
	return b
}
