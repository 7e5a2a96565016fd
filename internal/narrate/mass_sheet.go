package narrate

import (
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func massSheet(s system, c *rules.Combatant) ([]entry, error) {
	unit := mass.Of(c)
	if unit == nil {
		return heroSheet(s, c)
	}
	sheet, err := unit.Sheet()
	if err != nil {
		return nil, err
	}
	lowered := list([]mass.Trait{mass.Morale, mass.Combat, mass.Force}, func(t mass.Trait) text {
		return when(sheet.Consequences.On(t) > 0, say("%s by %d", traitName(t), sheet.Consequences.On(t)))
	})
	return slices.Concat(
		[]entry{{"Figures", say("%d", sheet.Figures) + when(sheet.Size > 1, say(", each counting as %d", sheet.Size))}},
		columns(s.rolls("Rolls", sheet.Rolls)),
		[]entry{
			{"Lowered", when(lowered != "", lowered+bracket(count(sheet.Consequences.Total(), "consequence")))},
			{"Refresh", when(sheet.Refresh > 0, count(sheet.Refresh, "fate point"))},
		},
	), nil
}

// heroSheet is a character's Fate sheet, without the full defense that a battle
// does not have.
func heroSheet(s system, c *rules.Combatant) ([]entry, error) {
	sheet, err := fate.Of(c).Sheet()
	if err != nil {
		return nil, err
	}
	sheet.Defenses = slices.DeleteFunc(sheet.Defenses, func(l rules.Line) bool { return l.Name == fate.ByFull })
	return append(characterEntries(s, c, sheet), entry{"Clashes", "fights back with the weapon in hand"}), nil
}
