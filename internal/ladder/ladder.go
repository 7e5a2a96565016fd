// Package ladder holds the words for ratings, which dice notation, files and
// narration all use.
package ladder

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// Limit is the furthest that a rating may lie from 0.
const Limit = 1_000_000

// A Ladder names the numbers that start at From.
type Ladder struct {
	From  int
	Words []string
}

// The ladders that have a name. They are for reading only.
var (
	Fate2 = Ladder{-4, strings.Fields("Abysmal Terrible Poor Mediocre Average Fair Good Great Superb Epic Legendary")}
	Core  = Ladder{-2, strings.Fields("Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary")}
	Fudge = Ladder{-3, strings.Fields("Terrible Poor Mediocre Fair Good Great Superb Legendary")}

	Names = []string{"fate2", "core", "fudge"}
	Named = []Ladder{Fate2, Core, Fudge}
)

// Value returns the number of one word, in any case.
func (l Ladder) Value(word string) (int, bool) {
	i := names.Index(l.Words, word)
	return i + l.From, i >= 0
}

// Word names n, going on beyond the ladder as in "Legendary+2" and "Abysmal-1".
func (l Ladder) Word(n int) string {
	rung := max(l.From, min(n, l.From+len(l.Words)-1))
	if rung == n {
		return l.Words[rung-l.From]
	}
	return fmt.Sprintf("%s%+d", l.Words[rung-l.From], n-rung)
}

// form matches a word, a step from it and a number in parentheses, or a number.
var form = regexp.MustCompile(`^(?:(\pL[\pL\pM ]*)([+-]\d+)?(?:\(([+-]?\d+)\))?|([+-]?\d+))$`)

// Parse reads "Good", "good", "+2", "Good (+2)" or "Legendary+2".
func (l Ladder) Parse(text string) (int, error) {
	plain := strings.TrimSpace(names.Plain(text))
	m := form.FindStringSubmatch(aroundSigns.ReplaceAllString(plain, "$1"))
	if m == nil {
		return 0, fmt.Errorf("%.40q is not a rating: write a ladder word such as %s, or a whole number", text, l.Word(min(2, l.From+len(l.Words)-1)))
	}
	word, step, gloss := m[1], m[2]+m[4], m[3]
	n := 0
	if word != "" {
		var ok bool
		if n, ok = l.Value(word); !ok {
			return 0, pointToOthers(names.Unknown("rating", word, l.Words), func(other Ladder) bool {
				_, ok := other.Value(word)
				return ok
			})
		}
	}
	if step != "" {
		by, err := strconv.ParseInt(step, 10, 31)
		n += int(by)
		if err != nil || n < -Limit || n > Limit {
			return 0, fmt.Errorf("the rating %.40s is beyond the limit of ±%d", plain, Limit)
		}
	}
	if said, err := strconv.Atoi(gloss); gloss != "" && (err != nil || said != n) {
		return 0, pointToOthers(fmt.Errorf("%.40q disagrees with itself: %s is %+d", text, l.Word(n), n), func(other Ladder) bool {
			value, ok := other.Value(word)
			return ok && value == said && step == ""
		})
	}
	return n, nil
}

// pointToOthers adds to err the first named ladder on which the text would be right.
func pointToOthers(err error, fits func(Ladder) bool) error {
	if i := slices.IndexFunc(Named, fits); i >= 0 {
		return fmt.Errorf("%w; it is right with the option ladder: %s", err, Names[i])
	}
	return err
}

var aroundSigns = regexp.MustCompile(` *([-+()]) *`)
