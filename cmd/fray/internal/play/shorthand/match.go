package shorthand

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

// A fit is how well typed text stands for a name.
type fit uint8

const (
	unfit fit = iota
	short     // "ban 2", "b2" or "2" for "Bandit 2"
	whole     // "bandit_2"
	exact     // "Bandit 2"
)

// A spelling is a name, or text typed for one, made ready for comparing.
type spelling struct {
	shown  string   // as the screen has it, so that what is seen can be typed
	folded string   // by names.Fold
	parts  []string // its runs of letters and of digits, in lower case and without accents
}

func spell(text string) spelling {
	s := spelling{shown: names.Printable(text)}
	s.folded = names.Fold(s.shown)
	var part []rune
	flush := func() {
		if len(part) > 0 {
			s.parts, part = append(s.parts, string(part)), nil
		}
	}
	for _, r := range norm.NFD.String(s.shown) {
		switch {
		case unicode.IsMark(r):
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			flush()
		default:
			if len(part) > 0 && unicode.IsDigit(part[0]) != unicode.IsDigit(r) {
				flush()
			}
			part = append(part, unicode.ToLower(r))
		}
	}
	flush()
	return s
}

func (typed spelling) fit(name spelling) fit {
	switch {
	case typed.shown == name.shown:
		return exact
	case typed.folded == name.folded && typed.folded != "" && slices.Equal(typed.numbers(), name.numbers()):
		return whole
	case len(typed.parts) > 0 && typed.picksFrom(name), len(typed.parts) == 1 && typed.numbers() == nil && typed.begins(name):
		return short
	}
	return unfit
}

// numbers keep "guard 1 2", which may be a wound of 2, from being Guard 12.
func (typed spelling) numbers() (all []string) {
	for _, part := range typed.parts {
		if isNumber(part) {
			all = append(all, part)
		}
	}
	return all
}

func (typed spelling) begins(name spelling) bool { return strings.HasPrefix(name.folded, typed.folded) }

// picksFrom reports whether each typed part begins a later part of the name
// than the last did. A number must be all there: Guard 1 is not Guard 12.
func (typed spelling) picksFrom(name spelling) bool {
	left := name.parts
	for _, t := range typed.parts {
		i := slices.IndexFunc(left, func(part string) bool { return part == t || !isNumber(t) && strings.HasPrefix(part, t) })
		if i < 0 {
			return false
		}
		left = left[i+1:]
	}
	return true
}

func isNumber(part string) bool { return strings.TrimFunc(part, unicode.IsDigit) == "" }

// A match is the names that best fit the longest run of words.
type match struct {
	found []int // places in the list of names
	words int
	fit   fit
}

// match looks for one of known at the parser's place, and does not move it.
func (p *parser) match(known []string) (best match) {
	spellings := make([]spelling, len(known))
	most := 1
	for i, name := range known {
		spellings[i] = spell(name)
		most = max(most, len(split(spellings[i].shown)), len(spellings[i].parts))
	}
	for n := min(most, len(p.words)-p.at); n > 0 && best.found == nil; n-- {
		typed, least := spell(p.span(n)), p.leastFit(n)
		for i, name := range spellings {
			f := typed.fit(name)
			if least == exact && strings.EqualFold(typed.shown, name.shown) {
				f = exact
			}
			if f >= least && f > best.fit {
				best = match{words: n, fit: f}
			}
			if f >= least && f == best.fit {
				best.found = append(best.found, i)
			}
		}
	}
	return best
}

// leastFit says how well the next n words must fit a name. What has a meaning
// of its own in a line belongs to a name only if that is spelled out, so that
// "orc -2" is not Orc 2, nor "the wolf with" The Wolf Within.
func (p *parser) leastFit(n int) fit {
	least := short
	for i, w := range p.words[p.at : p.at+n] {
		switch {
		case w.signed():
			return exact
		case n > 1 && (w.quoted || len(spell(w.text).parts) == 0), i > 0 && i == n-1 && w.is(keywords...):
			least = whole
		}
	}
	return least
}

// keywords are the words that may follow a name.
var keywords = []string{"and", "then", "with", "on", "vs", "for", "by", "off", "to"}

// Complete returns typed with as much added as is certain, and if there are
// several ways to go on, those. What it adds is fit for a terminal.
func Complete(table *encounter.Table, typed string) (completed string, options []string) {
	p := newParser(table, typed)
	p.order()
	start := -1
	for _, o := range p.offers {
		switch found := o.fitting(typed[o.start:]); {
		case len(found) == 0:
		case o.start > start:
			start, options = o.start, found
		case o.start == start:
			options = append(options, found...)
		}
	}
	if start < 0 {
		return typed, nil
	}
	begun := typed[start:]
	options = closest(begun, cli.Distinct(options))
	if len(options) == 1 {
		return typed[:start] + p.finished(start, options[0]), nil
	}
	if shared := sharedStart(options); len(shared) > len(begun) && spell(begun).begins(spell(shared)) {
		return typed[:start] + shared, options
	}
	return typed, options
}

// finished returns a whole option as it is typed at start.
func (p *parser) finished(start int, option string) string {
	if strings.HasSuffix(option, string(filepath.Separator)) {
		return option
	}
	_, isCommand := commandNamed(strings.ToLower(option))
	hidden := isCommand || slices.Contains(p.verbs(), strings.ToLower(option))
	if hidden && strings.TrimSpace(p.line[:start]) == "" && slices.Contains(p.everyone(), option) {
		return `"` + option + `" `
	}
	return option + " "
}

func (o offer) fitting(begun string) (found []string) {
	if o.files {
		return filesBeginning(begun)
	}
	typed := spell(strings.TrimLeft(begun, `"“`))
	for _, option := range o.words {
		if name := spell(option); typed.begins(name) || typed.fit(name) != unfit {
			found = append(found, name.shown)
		}
	}
	return found
}

// closest prefers the options that begin with what is typed to those that hold it.
func closest(begun string, options []string) []string {
	typed := spell(begun)
	if first := slices.DeleteFunc(slices.Clone(options), func(o string) bool { return !typed.begins(spell(o)) }); len(first) > 0 {
		return first
	}
	return options
}

func sharedStart(options []string) string {
	shared := []rune(options[0])
	for _, option := range options[1:] {
		letters, n := []rune(option), 0
		for n < min(len(shared), len(letters)) && unicode.ToLower(shared[n]) == unicode.ToLower(letters[n]) {
			n++
		}
		shared = shared[:n]
	}
	return string(shared)
}

func filesBeginning(begun string) (found []string) {
	folder, name := filepath.Split(begun)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be read offers nothing
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name) && (name != "" || !strings.HasPrefix(entry.Name(), ".")) {
			found = append(found, names.Printable(folder+entry.Name()+only(entry.IsDir(), string(filepath.Separator))))
		}
	}
	return found
}
