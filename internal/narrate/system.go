package narrate

import (
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/rules"
)

// A system is what one set of rules adds to the shared narration. The zero
// value adds nothing.
type system struct {
	name    string // as [rules.Fight.System] gives it
	ladder  bool   // totals have words
	counted string // the rating that has none, if any
	// event narrates an event if it is of one of the system's own kinds.
	event func(*Narrator, rules.Event)
	// attacked narrates the outcome of an attack, in the system's own way.
	attacked func(*Narrator, rules.Attacked)
	// deed says what a roll is for, or nothing to leave it to the shared words.
	deed      func(rules.Result) text
	deedWidth int // of its longest that names nobody
	// takes tells the damage of an attack, or nothing to leave it likewise.
	takes func(rules.Damaged) text
	// condition puts an effect in words, if it is one of the system's own.
	condition func(rules.Effect) (wording, bool)
	// sheet returns the entries that open a combatant's sheet.
	sheet func(system, *rules.Combatant) ([]entry, error)
}

func systems() []system { return []system{fateSystem(), majesticSystem(), massSystem()} }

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

// trait is [system.rating], but for the one rating that is a plain count.
func (s system) trait(p rules.Part) text {
	if s.counted != "" && p.Name == s.counted {
		return say("%d", p.Amount)
	}
	return s.rating(p.Amount)
}

func (s system) ratings(parts []rules.Part) text {
	return list(parts, func(p rules.Part) text { return say("%s %s", p.Name, s.trait(p)) })
}
