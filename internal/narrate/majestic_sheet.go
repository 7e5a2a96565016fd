package narrate

import (
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func majesticSheet(_ system, c *rules.Combatant) ([]entry, error) {
	sheet, err := majestic.Of(c).Sheet()
	if err != nil {
		return nil, err
	}
	t := sheet.Traits
	entries := []entry{
		{"Traits", say("Strength %+d, Dexterity %+d, Constitution %+d, Intelligence %+d", t.Strength, t.Dexterity, t.Constitution, t.Intelligence)},
		{"", say("Fortitude %+d, Initiative %+d, Scale %+d", t.Fortitude, t.Initiative, t.Scale)},
		{"Skills", signed(c.Skills())},
	}
	attacks, damage, defenses := block{label: "Attacks"}, block{label: "Damage"}, block{label: "Defenses"}
	for _, l := range sheet.Attacks {
		notes := join(", ", when(l.Ranged, "ranged"), when(l.Name == sheet.Weapon, "in hand"))
		attacks.rows = append(attacks.rows, []text{plain(l.Name), say("OCV %+d", l.Total), join("; ", signed(l.Parts), notes)})
		if l.Damage != nil {
			damage.rows = append(damage.rows, []text{plain(l.Name), say("    %+d", l.Damage.Total), signed(l.Damage.Parts)})
		}
	}
	for _, l := range sheet.Defenses {
		defenses.rows = append(defenses.rows, []text{plain(l.Name), say("DCV %+d", l.Total), signed(l.Parts)})
	}
	threshold := block{"Threshold", [][]text{{"", say("    %+d", sheet.Threshold.Total), signed(sheet.Threshold.Parts)}}}
	armor := join(", ",
		when(sheet.Armor != "", say("%s (threshold %+d)", sheet.Armor, sheet.ArmorBonus)),
		when(sheet.HasShield, say("%s (defenses %+d)", sheet.Shield.Name, sheet.Shield.Bonus)),
	)
	return append(append(entries, columns(attacks, damage, defenses, threshold)...), entry{"Armor", armor}), nil
}
