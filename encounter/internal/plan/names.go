package plan

import (
	"golang.org/x/text/unicode/norm"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An accented letter may be typed as one character, or as a letter and a mark
// after it. The two look alike, so each is taken for the other.

// Composed returns text with each accented letter as one character.
func Composed(text string) string { return norm.NFC.String(text) }

// Respelled returns text with its accents in a form that is known, or as it is.
func Respelled(text string, known func(string) bool) string {
	joined, apart := Composed(text), norm.NFD.String(text)
	switch {
	case joined == apart || known(text):
		return text
	case known(joined):
		return joined
	case known(apart):
		return apart
	}
	return text
}

// FindRespelled is find for a name with its accents in any form.
func FindRespelled[T any](find func(string) (T, error), name string) (T, error) {
	return find(Respelled(name, func(form string) bool {
		_, err := find(form)
		return err == nil
	}))
}

// SideKey is the same for all the spellings of a side.
func SideKey(name string) string { return names.Fold(Composed(name)) }

// FoldedSet returns the set of some names, each by [names.Fold].
func FoldedSet(list []string) map[string]bool {
	set := make(map[string]bool, len(list))
	for _, name := range list {
		set[names.Fold(name)] = true
	}
	return set
}

// SituationNames lists the situations of a fight.
func SituationNames(fight *rules.Fight) (all []string) {
	for _, s := range fight.Situations() {
		all = append(all, s.Name)
	}
	return all
}

// PowerNames lists the names of powers.
func PowerNames(powers []rules.Power) (all []string) {
	for _, power := range powers {
		all = append(all, power.Name)
	}
	return all
}
