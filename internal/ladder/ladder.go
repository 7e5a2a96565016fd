// Package ladder holds the words for ratings, which dice notation, files and
// narration all use.
package ladder

import (
	"cmp"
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

	Names  = []string{"fate2", "core", "fudge"}
	owners = []string{"Fate 2's", "Fate Core's", "Fudge's"}
	Named  = []Ladder{Fate2, Core, Fudge}
)

// Value returns the number of one word, in any case, or 0 and false.
func (l Ladder) Value(word string) (int, bool) {
	if i := names.Index(l.Words, word); i >= 0 {
		return i + l.From, true
	}
	return 0, false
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

// Parse reads "Good", "good", "+2", "Good (+2)" or "Legendary+2". If the text is right
// only on another ladder that has a name, the error points to that one.
func (l Ladder) Parse(text string) (int, error) {
	plain := strings.TrimSpace(names.Plain(text))
	m := form.FindStringSubmatch(aroundSigns.ReplaceAllString(plain, "$1"))
	if m == nil {
		return 0, fmt.Errorf("%.40q is not a rating: write a ladder word such as %s, or a whole number", text, l.Example())
	}
	word, step, gloss := m[1], m[2]+m[4], m[3]
	by, err := strconv.ParseInt(cmp.Or(step, "0"), 10, 31)
	n, known := l.Value(word)
	if n += int(by); known == (word != "") && (err != nil || n < -Limit || n > Limit) {
		return 0, fmt.Errorf("the rating %.40s is beyond the limit of ±%d", plain, Limit)
	}
	said, err := strconv.Atoi(gloss)
	fits := func(on Ladder) bool {
		value, ok := on.Value(word)
		return ok && (gloss == "" || err == nil && said == value+int(by))
	}
	if word == "" || fits(l) {
		return n, nil
	}
	fault := names.Unknown("rating", word, l.Words)
	if known {
		fault = fmt.Errorf("%.40q disagrees with itself: %s is %+d", text, l.Word(n), n)
	}
	if i := slices.IndexFunc(Named, fits); i >= 0 {
		if !known {
			fault = fmt.Errorf("unknown rating %q: the ladder goes from %s to %s", word, l.Words[0], l.Words[len(l.Words)-1])
		}
		fault = fmt.Errorf(`%w; if you mean %s ladder, give the option "ladder: %s"`, fault, owners[i], Names[i])
	}
	return 0, fault
}

// Example returns a word to show in a message.
func (l Ladder) Example() string {
	if n, ok := l.Value("Good"); ok {
		return l.Word(n)
	}
	return l.Words[len(l.Words)/2]
}

var aroundSigns = regexp.MustCompile(` *([-+()]) *`)
