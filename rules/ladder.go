package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
)

// A Ladder gives words to the numbers that start at From. It changes how ratings are
// read and told, and never a rule's numbers. The zero value is Fate 2's.
type Ladder struct {
	From  int      `json:"from"`
	Words []string `json:"words"`
}

// NamedLadder returns the ladder "fate2", "core" or "fudge".
func NamedLadder(name string) (Ladder, error) {
	i := names.Index(ladder.Names, name)
	if i < 0 {
		return Ladder{}, names.Unknown("ladder", name, ladder.Names)
	}
	return Ladder(ladder.Named[i]).clone(), nil
}

func (l Ladder) clone() Ladder { return Ladder{l.From, slices.Clone(l.Words)} }

func (l Ladder) rungs() ladder.Ladder {
	if len(l.Words) == 0 {
		return ladder.Fate2
	}
	return ladder.Ladder(l)
}

// Word names n, going on beyond the ladder as in "Legendary+2".
func (l Ladder) Word(n int) string { return l.rungs().Word(n) }

// Parse reads a rating written as "Good", "+2", "Good (+2)" or "Legendary+2".
func (l Ladder) Parse(text string) (int, error) { return l.rungs().Parse(text) }

// Check reports what is wrong with l as a house's ladder, or nil.
func (l Ladder) Check() error {
	if len(l.Words) < 2 || len(l.Words) > MaxEntries {
		return fmt.Errorf("a ladder has 2 to %d words, not %d", MaxEntries, len(l.Words))
	}
	for i, word := range l.Words {
		if n, err := l.Parse(word); err != nil || names.Check(word) != nil || n != l.From+i || strings.ContainsAny(word, "0123456789") {
			return fmt.Errorf("a ladder's words are made of letters and spaces, and differ; %.40q will not do", word)
		}
	}
	return checkNumber("where the ladder starts", l.From)
}

// Rule returns the rule that makes l a fight's ladder. Of several, the last counts.
func (l Ladder) Rule() Rule { return Rule{Name: "ladder", ladder: new(l.clone())} }

// Ladder returns the house's ladder, or the zero value if it has none.
func (f *Fight) Ladder() Ladder { return f.fixed().ladder.clone() }
