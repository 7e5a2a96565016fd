package lua

import (
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

// A shelf is where one system keeps one kind of thing.
type shelf struct {
	system string
	put    func(m *machine, table *glua.LTable) error
}

func shelfOf[T interface{ Check() error }](system string, list *[]T) shelf {
	return shelf{system, func(m *machine, table *glua.LTable) error {
		var item T
		if err := m.bridge.Decode(table, &item); err != nil {
			return err
		}
		if err := item.Check(); err != nil {
			return err
		}
		*list = append(*list, item)
		return nil
	}}
}

// shelve adds a table to each system whose keys it has: a weapon with a bonus
// is Fate's, and one with damage is Majestic's. A system that it names must
// take it.
func (m *machine) shelve(e *Entry, args []glua.LValue, shelves ...shelf) error {
	e.Systems = nil
	table, err := m.readTable(e, args)
	if err != nil {
		return err
	}
	for _, system := range e.Systems {
		if !slices.ContainsFunc(shelves, func(s shelf) bool { return s.system == system }) {
			return fmt.Errorf("there is no such thing to add in %s", system)
		}
	}
	var took, refusals []string
	for _, s := range shelves {
		if e.Systems != nil && !slices.Contains(e.Systems, s.system) {
			continue
		}
		switch err := s.put(m, table); {
		case err == nil:
			took = append(took, s.system)
		case e.Systems != nil || len(shelves) == 1:
			return err
		case s.system != mass.System: // whose gear is Fate's
			refusals = append(refusals, fmt.Sprintf("in %s, %v", s.system, err))
		}
	}
	if e.Systems = took; took == nil {
		return fmt.Errorf("%.40q fits no system: %s", e.Name, strings.Join(refusals, "; and "))
	}
	return nil
}

func (m *machine) addWeapon(e *Entry, args []glua.LValue) error {
	h := &m.registry.house
	return m.shelve(e, args, shelfOf(fate.System, &h.fate.Weapons), shelfOf(majestic.System, &h.majestic.Weapons), shelfOf(mass.System, &h.mass.Weapons))
}

func (m *machine) addArmor(e *Entry, args []glua.LValue) error {
	h := &m.registry.house
	return m.shelve(e, args, shelfOf(fate.System, &h.fate.Armors), shelfOf(majestic.System, &h.majestic.Armors), shelfOf(mass.System, &h.mass.Armors))
}

func (m *machine) addShield(e *Entry, args []glua.LValue) error {
	return m.shelve(e, args, shelfOf(majestic.System, &m.registry.house.majestic.Shields))
}

func (m *machine) addManeuver(e *Entry, args []glua.LValue) error {
	return m.shelve(e, args, shelfOf(majestic.System, &m.registry.house.majestic.Maneuvers))
}
