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
	counted string // a rating that is a plain count, and so has no word
	// event narrates an event if it is of one of the system's own kinds.
	event func(*Narrator, rules.Event)
	// attacked narrates the outcome of an attack, in the system's own way.
	attacked func(*Narrator, rules.Attacked)
	// purpose says what a roll is for, or returns "" to use the shared words.
	purpose      func(rules.Result) text
	purposeWidth int // of the longest purpose that names nobody
	// takes tells the damage of an attack, or returns "" to use the shared words.
	takes func(rules.Damaged) text
	// condition puts an effect in words, if it is one of the system's own.
	condition func(rules.Effect) (wording, bool)
	// conditionChanged narrates the start or end of such a condition.
	conditionChanged func(*Narrator, rules.EffectChanged, wording)
	endsWithFight    string // a condition that the closing summary leaves out, if any
	// alreadyTold reports whether the event before a change has told of it.
	alreadyTold func(previous rules.Event, e rules.Changed) bool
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
