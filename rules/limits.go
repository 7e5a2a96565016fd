package rules

import (
	"fmt"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

// Limits on what a fight holds. All are far above real play.
const (
	MaxCombatants = 10_000
	// MaxNumber bounds every rating, modifier and amount, either way from 0.
	MaxNumber = 1_000_000
	// MaxEntries bounds each of a combatant's lists: its vars, its effects,
	// its aspects and so on.
	MaxEntries = 1_000
	// MaxText is the longest text in a var or a note, in bytes.
	MaxText = 4_096
	// MaxNesting is how deep hooks may set off other hooks.
	MaxNesting = 64
)

func checkNumber(what string, n int) error { return names.CheckRange(what, n, MaxNumber) }

func checkCount(what string, n int) error {
	if n < 0 || n > MaxNumber {
		return fmt.Errorf("%s must be 0 to %d, not %d", what, MaxNumber, n)
	}
	return nil
}

func checkText(what, text string) error {
	if len(text) > MaxText || !utf8.ValidString(text) {
		return fmt.Errorf("%s must be valid UTF-8 of at most %d bytes", what, MaxText)
	}
	return nil
}

func checkRoom(c *Combatant, what string, held int) error {
	if held >= MaxEntries {
		return fmt.Errorf("%s has %d %s, which is the limit", c.Name(), MaxEntries, what)
	}
	return nil
}

func checkLength(what string, n, most int) error {
	if n > most {
		return fmt.Errorf("%d %ss are given; the limit is %d", n, what, most)
	}
	return nil
}

func checkEffects(effects []Effect) error {
	err := checkLength("effect", len(effects), MaxEntries)
	for i := 0; i < len(effects) && err == nil; i++ {
		err = effects[i].Check()
	}
	return err
}

func checkNames(what string, list []string) error {
	if err := checkLength(what, len(list), MaxEntries); err != nil {
		return err
	}
	for i, name := range list {
		if err := names.Check(name); err != nil {
			return fmt.Errorf("%s %d: %w", what, i+1, err)
		}
	}
	if _, again, found := repeated(list); found {
		return fmt.Errorf("the %s %q is given twice", what, again)
	}
	return nil
}

// repeated returns the first name in list that folds like an earlier one, and
// that one.
func repeated(list []string) (first, again string, found bool) {
	const few = 16 // are quicker to compare than to fold
	if len(list) <= few {
		for i, name := range list {
			if j := names.Index(list[:i], name); j >= 0 {
				return list[j], name, true
			}
		}
		return "", "", false
	}
	seen := make(map[string]string, len(list))
	for _, name := range list {
		folded := names.Fold(name)
		if first, found = seen[folded]; found {
			return first, name, true
		}
		seen[folded] = name
	}
	return "", "", false
}
