package plan

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A Combatant is a character or a unit as it joined, with its gear and track spelled out.
// Exactly one of Fate, Majestic and Unit is set, and what it points to is never
// changed. Its JSON is part of save format 1.
type Combatant struct {
	Fate     *fate.Character     `json:"fate,omitempty"`
	Majestic *majestic.Character `json:"majestic,omitempty"`
	Unit     *mass.Unit          `json:"unit,omitempty"`
	ByName   GearByName          `json:"by_name,omitzero"`

	// SideGiven means that the encounter's file names the side, which then holds
	// for one of a party who takes this place.
	SideGiven bool `json:"-"`
}

// Kinds counts those of Fate, Majestic and Unit that are set.
func (m Combatant) Kinds() (n int) {
	for _, set := range [...]bool{m.Fate != nil, m.Majestic != nil, m.Unit != nil} {
		if set {
			n++
		}
	}
	return n
}

// Fields point to what the kinds of combatant have alike.
type Fields struct {
	Name, Side               *string
	Situations, Powers, Uses *[]string
	Meta                     *json.RawMessage
	At                       **rules.Point
}

// Fields returns pointers into m.
func (m Combatant) Fields() Fields {
	switch {
	case m.Fate != nil:
		return Fields{&m.Fate.Name, &m.Fate.Side, &m.Fate.Situations, &m.Fate.Powers, &m.Fate.Uses, &m.Fate.Meta, &m.Fate.At}
	case m.Majestic != nil:
		c := m.Majestic
		return Fields{&c.Name, &c.Side, &c.Situations, &c.Powers, &c.Uses, &c.Meta, &c.At}
	case m.Unit != nil:
		return Fields{&m.Unit.Name, &m.Unit.Side, &m.Unit.Situations, new([]string), new([]string), &m.Unit.Meta, &m.Unit.At}
	}
	return Fields{new(string), new(string), new([]string), new([]string), new([]string), new(json.RawMessage), new(*rules.Point)}
}

// Name returns the name of the character or unit.
func (m Combatant) Name() string { return *m.Fields().Name }

// Side returns its side, which is its name if it has none.
func (m Combatant) Side() string { return cmp.Or(*m.Fields().Side, m.Name()) }

// shallowCopy returns a copy whose fields may be set. Its lists and maps are still m's.
func (m Combatant) shallowCopy() Combatant {
	switch {
	case m.Fate != nil:
		m.Fate = new(*m.Fate)
	case m.Majestic != nil:
		m.Majestic = new(*m.Majestic)
	case m.Unit != nil:
		m.Unit = new(*m.Unit)
	}
	return m
}

// Called returns m under another name.
func (m Combatant) Called(name string) Combatant {
	m = m.shallowCopy()
	*m.Fields().Name = name
	return m
}

// Taking returns m with what another of its kind has under one key of an entry.
func (m Combatant) Taking(key string, other Combatant) Combatant {
	m = m.shallowCopy()
	switch key {
	case "weapon", "weapons":
		key, m.ByName.Weapons = "weapons", other.ByName.Weapons
	case "armor":
		m.ByName.Armor = other.ByName.Armor
	case "shield":
		m.ByName.Shield = other.ByName.Shield
	}
	for field, value := range m.character().Fields() {
		if name, _ := strictjson.Key(field); name == key {
			value.Set(other.character().FieldByIndex(field.Index))
		}
	}
	return m
}

// character returns the character or unit that m points to.
func (m Combatant) character() reflect.Value {
	return cmp.Or(reflect.ValueOf(m.Fate).Elem(), reflect.ValueOf(m.Majestic).Elem(), reflect.ValueOf(m.Unit).Elem())
}

// Same reports whether two are one combatant of a plan, unchanged.
func (m Combatant) Same(other Combatant) bool {
	return m.Fate == other.Fate && m.Majestic == other.Majestic && m.Unit == other.Unit
}

// InPlaceOf returns m, whose fields it may set, where a file has put old.
func (m Combatant) InPlaceOf(old Combatant) Combatant {
	has, had := m.Fields(), old.Fields()
	m.SideGiven, *has.At = old.SideGiven, *had.At
	if old.SideGiven || *has.Side == "" && old.Side() != old.Name() {
		*has.Side = *had.Side
	}
	for _, name := range *had.Situations {
		if names.Index(*has.Situations, name) < 0 {
			*has.Situations = append(*has.Situations, name)
		}
	}
	if m.Fate != nil && old.Fate != nil && old.Fate.Unaware {
		m.Fate.Unaware, m.Fate.AlertnessDifficulty = true, old.Fate.AlertnessDifficulty
	}
	if m.Majestic != nil && old.Majestic != nil && old.Majestic.Surprised {
		m.Majestic.Surprised = true
	}
	return m
}

// GearByName says which of a combatant's gear was given by its name alone, and so
// follows the house rules as they change.
type GearByName struct {
	Weapons []string `json:"weapons,omitempty"`
	Armor   bool     `json:"armor,omitempty"`
	Shield  bool     `json:"shield,omitempty"`
}

// Gear is weapons, armor and shields, of which the last of each name counts.
type Gear struct {
	FateWeapons     []fate.Weapon
	FateArmors      []fate.Armor
	MajesticWeapons []majestic.Weapon
	MajesticArmors  []majestic.Armor
	Shields         []majestic.Shield
}

// CatalogGear is that of the rules as written.
var CatalogGear = Gear{fate.Weapons(), fate.Armors(), majestic.Weapons(), majestic.Armors(), majestic.Shields()}

// fit returns m with a's numbers for the gear that m has by name and a has too.
// The names keep their spelling, since a fight's state refers to them.
func (a Gear) fit(m Combatant) Combatant {
	m = m.shallowCopy()
	switch by := m.ByName; {
	case m.Fate != nil:
		m.Fate.Weapons = refitAll(m.Fate.Weapons, by.Weapons, a.FateWeapons, func(w *fate.Weapon) *string { return &w.Name })
		if by.Armor {
			refit(&m.Fate.Armor, a.FateArmors, func(a *fate.Armor) *string { return &a.Name })
		}
	case m.Majestic != nil:
		c := m.Majestic
		c.Weapons = refitAll(c.Weapons, by.Weapons, a.MajesticWeapons, func(w *majestic.Weapon) *string { return &w.Name })
		if by.Armor {
			refit(&c.Armor, a.MajesticArmors, func(a *majestic.Armor) *string { return &a.Name })
		}
		if by.Shield {
			refit(&c.Shield, a.Shields, func(s *majestic.Shield) *string { return &s.Name })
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

// WithCatalogGear returns combatants as a plan holds them. Where the house has changed
// gear of the catalog, they get the catalog's, to which they return if that
// rule goes.
func WithCatalogGear(all []Combatant) []Combatant {
	kept := make([]Combatant, len(all))
	for i, m := range all {
		kept[i] = CatalogGear.fit(m)
	}
	return kept
}

// Each calls visit with the kind and the name of each piece of gear.
func (a Gear) Each(visit func(kind, name string)) {
	for _, w := range a.MajesticWeapons {
		visit("weapon", w.Name)
	}
	for _, armor := range a.MajesticArmors {
		visit("armor", armor.Name)
	}
	for _, shield := range a.Shields {
		visit("shield", shield.Name)
	}
	for _, w := range a.FateWeapons {
		visit("weapon", w.Name)
	}
	for _, armor := range a.FateArmors {
		visit("armor", armor.Name)
	}
}

// WeaponNames returns those of the weapons that m carries.
func (m Combatant) WeaponNames() (all []string) {
	switch {
	case m.Fate != nil:
		for _, w := range m.Fate.Weapons {
			all = append(all, w.Name)
		}
	case m.Majestic != nil:
		for _, w := range m.Majestic.Weapons {
			all = append(all, w.Name)
		}
	}
	return all
}
