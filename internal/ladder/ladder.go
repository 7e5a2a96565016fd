// Package ladder holds the words of Fate 2's ladder, which both dice notation
// and package fate read.
package ladder

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// The ends of the ladder, and the furthest that a rating may lie from Average.
const (
	Lowest  = -4
	Highest = 6
	Limit   = 1_000_000
)

// Words returns the ladder from Lowest to Highest.
func Words() []string { return words[:] }

var words = [...]string{
	"Abysmal", "Terrible", "Poor", "Mediocre", "Average",
	"Fair", "Good", "Great", "Superb", "Epic", "Legendary",
}

// Value returns the number of one word, in any case.
func Value(word string) (int, bool) {
	i := names.Index(words[:], word)
	return i + Lowest, i >= 0
}

// Word names n, going on beyond the ladder with "Legendary+2" and "Abysmal-1".
func Word(n int) string {
	rung := max(Lowest, min(n, Highest))
	if rung == n {
		return words[rung-Lowest]
	}
	return fmt.Sprintf("%s%+d", words[rung-Lowest], n-rung)
}

// form matches a word, a step from it and a number in parentheses, or a number.
var form = regexp.MustCompile(`^(?:(\pL+)([+-]\d+)?(?:\(([+-]?\d+)\))?|([+-]?\d+))$`)

// Parse reads "Good", "good", "+2", "Good (+2)" or "Legendary+2".
func Parse(text string) (int, error) {
	plain := strings.TrimSpace(names.Plain(text))
	m := form.FindStringSubmatch(aroundSigns.ReplaceAllString(plain, "$1"))
	if m == nil {
		return 0, fmt.Errorf("%.40q is not a rating: write a ladder word such as Good, or a whole number", text)
	}
	word, step, gloss := m[1], m[2]+m[4], m[3]
	n := 0
	if word != "" {
		var ok bool
		if n, ok = Value(word); !ok {
			return 0, names.Unknown("rating", word, words[:])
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
		return 0, fmt.Errorf("%.40q disagrees with itself: %s is %+d", text, Word(n), n)
	}
	return n, nil
}

var aroundSigns = regexp.MustCompile(` *([-+()]) *`)
