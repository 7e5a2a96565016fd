package narrate

import (
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/rules"
)

// A system is what one set of rules adds to the shared narration. The zero
// value adds nothing.
type system struct {
	name   string // as [rules.Fight.System] gives it
	ladder bool   // totals have words
	// event narrates an event if it is of one of the system's own kinds.
	event func(*Narrator, rules.Event)
	// attacked narrates the outcome of an attack, in the system's own way.
	attacked func(*Narrator, rules.Attacked)
	// sheet returns the entries that open a combatant's sheet.
	sheet func(system, *rules.Combatant) ([]entry, error)
}

func systems() []system { return []system{fateSystem()} }

func systemNamed(name string) system {
	for _, s := range systems() {
		if s.name == name {
			return s
		}
	}
	return system{}
}

// systemEvent offers an event to every system, since one may borrow another's.
func (n *Narrator) systemEvent(event rules.Event) {
	for _, s := range systems() {
		s.event(n, event)
	}
}

// rating writes a total as "Good (+2)", or with no ladder as "+2".
func (s system) rating(total int) text {
	if s.ladder {
		return say("%s (%+d)", ladder.Word(total), total)
	}
	return say("%+d", total)
}

func (s system) ratings(parts []rules.Part) text {
	return list(parts, func(p rules.Part) text { return say("%s %s", p.Name, s.rating(p.Amount)) })
}
