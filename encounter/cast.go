package encounter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A member is one combatant as it joined, with its gear and track spelled out.
// Exactly one of Fate, Majestic and Unit is set, and what it points to is never
// changed. Its JSON is part of save format 1.
type member struct {
	Fate     *fate.Character     `json:"fate,omitempty"`
	Majestic *majestic.Character `json:"majestic,omitempty"`
	Unit     *mass.Unit          `json:"unit,omitempty"`
	ByName   gearByName          `json:"by_name,omitzero"`

	// sideGiven means that the encounter's file names the side, which then holds
	// for one of a party who takes this place.
	sideGiven bool
}

// kinds counts those of Fate, Majestic and Unit that are set.
func (m member) kinds() (n int) {
	for _, set := range [...]bool{m.Fate != nil, m.Majestic != nil, m.Unit != nil} {
		if set {
			n++
		}
	}
	return n
}

// memberFields point to what the kinds of member have alike.
type memberFields struct {
	name, side         *string
	situations, powers *[]string
	meta               *json.RawMessage
}

func (m member) fields() memberFields {
	switch {
	case m.Fate != nil:
		return memberFields{&m.Fate.Name, &m.Fate.Side, &m.Fate.Situations, &m.Fate.Powers, &m.Fate.Meta}
	case m.Majestic != nil:
		return memberFields{&m.Majestic.Name, &m.Majestic.Side, &m.Majestic.Situations, &m.Majestic.Powers, &m.Majestic.Meta}
	case m.Unit != nil:
		return memberFields{&m.Unit.Name, &m.Unit.Side, &m.Unit.Situations, new([]string), &m.Unit.Meta}
	}
	return memberFields{new(string), new(string), new([]string), new([]string), new(json.RawMessage)}
}

func (m member) name() string { return *m.fields().name }

func (m member) side() string { return cmp.Or(*m.fields().side, m.name()) }

// draft returns a copy whose fields may be set. Its lists and maps are still m's.
func (m member) draft() member {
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

func (m member) called(name string) member {
	m = m.draft()
	*m.fields().name = name
	return m
}

// enlist adds m to a fight as it is, in one command.
func (m member) enlist(f *rules.Fight) (err error) {
	inFate, inMajestic, inBattle := fate.FightOf(f), majestic.FightOf(f), mass.FightOf(f)
	switch {
	case m.kinds() != 1:
		err = errors.New(`it must have exactly one of "fate", "majestic" and "unit"`)
	case m.Fate != nil && inFate != nil:
		_, err = inFate.Join(*m.Fate)
	case m.Fate != nil && inBattle != nil:
		_, err = inBattle.JoinCharacter(*m.Fate)
	case m.Majestic != nil && inMajestic != nil:
		_, err = inMajestic.Join(*m.Majestic)
	case m.Unit != nil && inBattle != nil:
		_, err = inBattle.Join(*m.Unit)
	default:
		err = fmt.Errorf("%.80q is not of a kind that a %s fight has", m.name(), f.System())
	}
	return err
}
