package encounter

import (
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
)

// gearByName says which of a member's gear was given by its name alone, and so
// follows the house rules as they change.
type gearByName struct {
	Weapons []string `json:"weapons,omitempty"`
	Armor   bool     `json:"armor,omitempty"`
	Shield  bool     `json:"shield,omitempty"`
}

// readByName is given the weapons that were read from e, in order.
func readByName(e entry, weapons []skillUse, shieldIsGear bool) gearByName {
	isName := func(n *document.Node) bool { return n != nil && !n.IsMapping() && !isBonus(n) }
	by := gearByName{Armor: isName(e.get("armor")), Shield: shieldIsGear && isName(e.get("shield"))}
	giver := e.giving("weapon", "weapons")
	given := giver.Get("weapons")
	if given == nil {
		given = giver.Get("weapon")
	}
	for i, weapon := range weapons {
		if isName(given.Items()[i]) {
			by.Weapons = append(by.Weapons, weapon.weapon)
		}
	}
	return by
}

// An armory is gear, of which the last of each name counts.
type armory struct {
	fateWeapons     []fate.Weapon
	fateArmors      []fate.Armor
	majesticWeapons []majestic.Weapon
	majesticArmors  []majestic.Armor
	shields         []majestic.Shield
}

// catalogGear is that of the rules as written.
var catalogGear = armory{fate.Weapons(), fate.Armors(), majestic.Weapons(), majestic.Armors(), majestic.Shields()}

// fit returns m with a's numbers for the gear that m has by name and a has too.
// The names keep their spelling, since a fight's state refers to them.
func (a armory) fit(m member) member {
	m = m.draft()
	switch by := m.ByName; {
	case m.Fate != nil:
		m.Fate.Weapons = refitAll(m.Fate.Weapons, by.Weapons, a.fateWeapons, func(w *fate.Weapon) *string { return &w.Name })
		if by.Armor {
			refit(&m.Fate.Armor, a.fateArmors, func(a *fate.Armor) *string { return &a.Name })
		}
	case m.Majestic != nil:
		c := m.Majestic
		c.Weapons = refitAll(c.Weapons, by.Weapons, a.majesticWeapons, func(w *majestic.Weapon) *string { return &w.Name })
		if by.Armor {
			refit(&c.Armor, a.majesticArmors, func(a *majestic.Armor) *string { return &a.Name })
		}
		if by.Shield {
			refit(&c.Shield, a.shields, func(s *majestic.Shield) *string { return &s.Name })
		}
	}
	return m
}

func refitAll[G any](carried []G, byName []string, stock []G, nameOf func(*G) *string) []G {
	if len(stock) == 0 {
		return carried
	}
	named := make(map[string]bool, len(byName))
	for _, name := range byName {
		named[name] = true
	}
	carried = slices.Clone(carried)
	for i := range carried {
		if named[*nameOf(&carried[i])] {
			refit(&carried[i], stock, nameOf)
		}
	}
	return carried
}

func refit[G any](gear *G, stock []G, nameOf func(*G) *string) {
	name := *nameOf(gear)
	for i := len(stock) - 1; i >= 0 && name != ""; i-- {
		if names.Equal(*nameOf(&stock[i]), name) {
			*gear = stock[i]
			*nameOf(gear) = name
			return
		}
	}
}
