package fate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// Armor takes its Bonus from the result of a hit, absorbs some wounds, and
// hinders movement. The zero value is none.
type Armor struct {
	Name  string `json:"name,omitempty"`
	Bonus int    `json:"bonus,omitempty"`
	// Slots gives the extra slots by wound, such as [Clipped].
	Slots map[string]int `json:"slots,omitempty"`
	// Penalty falls on a wearer whose Armor Use is below Needs, and
	// SkilledPenalty on any other. Both are added to rolls, so they are
	// seldom above 0.
	Needs          Rating `json:"needs,omitempty"`
	Penalty        int    `json:"penalty,omitempty"`
	SkilledPenalty int    `json:"skilled_penalty,omitempty"`
	// Hinders lists the skills on which the penalty falls. If it is empty,
	// they are Martial Arts, Sneak, Swim, Run, Dodge and Athletics.
	Hinders []string `json:"hinders,omitempty"`
}

// The armor of the catalog. Copies of one of these share its Slots, as with any
// map, so give a copy a new map instead of writing to it. [Armors] and
// [House.Armor] return armor that shares nothing. Fray never reads these variables,
// so no change to them reaches files, scripts or saves.
var (
	Leather        = Armors()[0]
	StuddedLeather = Armors()[1]
	ChainMail      = Armors()[2]
	RingMail       = Armors()[3]
	Brigandine     = Armors()[4]
	LightPlate     = Armors()[5]
)

func lightArmor(name string) Armor {
	return Armor{Name: name, Bonus: 1, Slots: map[string]int{Clipped: 1}, Needs: Average, Penalty: -1}
}

func mediumArmor(name string) Armor {
	return Armor{Name: name, Bonus: 2, Slots: map[string]int{Clipped: 2}, Needs: Good, Penalty: -3, SkilledPenalty: -1}
}

func heavyArmor(name string) Armor {
	return Armor{Name: name, Bonus: 3, Slots: map[string]int{Clipped: 2, Hurt: 1}, Needs: Good, Penalty: -5, SkilledPenalty: -2}
}

// Armors returns the catalog.
func Armors() []Armor {
	return []Armor{
		lightArmor("leather"), lightArmor("studded leather"), mediumArmor("chain mail"), mediumArmor("ring mail"),
		heavyArmor("brigandine"), heavyArmor("light plate"),
	}
}

// ArmorOfBonus returns the catalog's line for a bonus from 0 to 3, with its
// slots and penalties, under the name "armor".
func ArmorOfBonus(bonus int) (Armor, error) {
	lines := [...]Armor{{}, lightArmor(plainArmor), mediumArmor(plainArmor), heavyArmor(plainArmor)}
	if bonus < 0 || bonus >= len(lines) {
		return Armor{}, fmt.Errorf("the catalog has armor of bonus 0 to %d, not %d; spell any other out", len(lines)-1, bonus)
	}
	return lines[bonus], nil
}

// plainArmor names armor that was given no name.
const plainArmor = "armor"

func (a Armor) clone() Armor {
	a.Slots, a.Hinders = maps.Clone(a.Slots), slices.Clone(a.Hinders)
	return a
}

func (a *Armor) worn() bool {
	return a.Name != "" || a.Bonus != 0 || len(a.Slots) > 0 || a.Penalty != 0 || a.SkilledPenalty != 0
}

func (a *Armor) hinders(skill string) bool {
	if len(a.Hinders) == 0 {
		return names.Index(movementSkills, skill) >= 0
	}
	return names.Index(a.Hinders, skill) >= 0
}

func (a *Armor) penalty(armorUse Rating) int {
	if armorUse >= a.Needs {
		return a.SkilledPenalty
	}
	return a.Penalty
}

// Check reports what is wrong with a, or nil.
func (a Armor) Check() error {
	name := cmp.Or(a.Name, plainArmor)
	err := cmp.Or(names.Check(name), combat.CheckNumber("its bonus", a.Bonus), combat.CheckNumber("the Armor Use it needs", int(a.Needs)),
		combat.CheckNumber("its penalty", a.Penalty), combat.CheckNumber("its skilled penalty", a.SkilledPenalty))
	for _, skill := range a.Hinders {
		err = cmp.Or(err, names.Check(skill))
	}
	for _, wound := range slices.Sorted(maps.Keys(a.Slots)) {
		if n := a.Slots[wound]; err == nil && (n < 0 || n > track.MaxSlots) {
			err = fmt.Errorf("it can have 0 to %d %.40s slots, not %d", track.MaxSlots, wound, n)
		}
	}
	if err != nil {
		return fmt.Errorf("the armor %.40q: %w", name, err)
	}
	return nil
}

// checkSlots catches a misspelled wound. Slots of a standard wound are allowed
// on any track, so that catalog armor fits anyone; without the row they go unused.
func (a *Armor) checkSlots(t *track.Track) error {
	for _, wound := range slices.Sorted(maps.Keys(a.Slots)) {
		if _, notStandard := standardTrack.Find(wound); notStandard != nil {
			if _, err := t.Find(wound); err != nil {
				return fmt.Errorf("the slots of %s: %w", a.Name, err)
			}
		}
	}
	return nil
}
