package shorthand

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A parser reads one line. It keeps its first error, after which every method
// returns a zero value. On its way it notes what could stand at each place, so
// that one grammar serves both reading and completing.
type parser struct {
	table  *encounter.Table
	view   encounter.View
	system encounter.System
	house  func() []*rules.HouseAction
	line   string
	words  []word
	at     int
	usage  string // of the command that is being read
	struck bool   // an attack was typed as a strike
	offers []offer
	err    error
}

// An offer is what could stand at a place in the line.
type offer struct {
	start int
	words []string
	files bool
}

func newParser(table *encounter.Table, line string) *parser {
	house := sync.OnceValue(func() []*rules.HouseAction { return table.Fight().HouseActions() })
	return &parser{table: table, house: house, view: table.View(), system: withStrike(table.System()), line: line, words: split(line)}
}

func (p *parser) more() bool { return p.err == nil && p.at < len(p.words) }

// next returns the word at the parser's place, or an empty one.
func (p *parser) next() word {
	if !p.more() {
		return word{}
	}
	return p.words[p.at]
}

// span returns the text of the next n words.
func (p *parser) span(n int) string { return p.textOf(p.words[p.at : p.at+n]) }

// textOf returns a run of words as they were typed, or one without its quotes.
func (p *parser) textOf(run []word) string {
	switch len(run) {
	case 0:
		return ""
	case 1:
		return run[0].text
	}
	return p.line[run[0].start:run[len(run)-1].end]
}

func (p *parser) fail(format string, operands ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, operands...)
	}
}

// lacks fails because the next word, if there is one, is not what is needed.
func (p *parser) lacks(what string) {
	if p.more() {
		p.fail("expected %s, not %.40q: %s", what, p.next().text, p.usage)
	}
	p.fail("expected %s: %s", what, p.usage)
}

func (p *parser) offer(words ...string) { p.note(offer{words: words}) }

func (p *parser) note(o offer) {
	switch {
	case p.more():
		o.start = p.next().start
	case p.err == nil && (p.at == 0 || p.words[p.at-1].end < len(p.line)):
		o.start = len(p.line)
	default:
		return
	}
	p.offers = append(p.offers, o)
}

// keyword takes the next word if it is the first of these, or another form of it.
func (p *parser) keyword(forms ...string) bool {
	p.offer(forms[0])
	if !p.next().is(forms...) {
		return false
	}
	p.at++
	return true
}

// ahead reports whether the next word is first, and the one after it any of second.
func (p *parser) ahead(first string, second ...string) bool {
	return p.next().is(first) && p.at+1 < len(p.words) && p.words[p.at+1].is(second...)
}

// text reads any words up to the line's end or a stop, which may be nil.
func (p *parser) text(stop func() bool) string {
	start := p.at
	for p.more() && (stop == nil || !stop()) {
		p.at++
	}
	return p.textOf(p.words[start:p.at])
}

func (p *parser) number(what string) int {
	if !p.next().numeric() {
		p.lacks(what)
		return 0
	}
	n, err := strconv.Atoi(names.Plain(p.next().text))
	if err != nil || n < -ladder.Limit || n > ladder.Limit {
		p.fail("%.40s is out of range; the limit is %d", p.next().text, ladder.Limit)
		return 0
	}
	p.at++
	return n
}

// atRating reports whether a number or a word of a ladder is next. A word of the wrong
// ladder counts, so that it is refused, and not taken for the end of a skill's name.
func (p *parser) atRating() bool {
	_, words := p.rung(p.system.Ladder)
	return p.next().numeric() || !p.next().quoted && (words > 0 || slices.ContainsFunc(ladder.Named, func(l ladder.Ladder) bool {
		_, words := p.rung(rules.Ladder(l))
		return words > 0
	}))
}

// rung returns the rating that is next on a ladder, and how many words it takes, if any.
func (p *parser) rung(l rules.Ladder) (rating, words int) {
	if m := p.match(l.Words); m.fit >= whole && m.words > 1 {
		return l.From + m.found[0], m.words
	}
	if n, err := l.Parse(p.next().text); err == nil {
		return n, 1
	}
	return 0, 0
}

func (p *parser) rating() fate.Rating {
	if p.next().numeric() {
		return fate.Rating(p.number("a difficulty"))
	}
	l := p.system.Ladder
	if n, words := p.rung(l); words > 0 {
		p.offer(l.Words...)
		p.at += words
		return fate.Rating(n)
	}
	return fate.Rating(l.From + slices.Index(l.Words, p.pick("difficulty", l.Words)))
}

// pick reads one of known. Of several that fit, the only likely one is meant.
// With no likely ones given, all are.
func (p *parser) pick(kind string, known []string, likely ...string) string {
	name, ok := p.maybe(known, likely...)
	switch {
	case ok:
	case len(known) == 0:
		p.fail("there is no %s to choose", kind)
	case p.more():
		p.err = p.unknown(kind, known)
	case len(known) <= maxListed:
		p.fail("which %s? %s", kind, either(known))
	default:
		p.fail("which %s? Tab lists them", kind)
	}
	return name
}

// maybe is pick for a name that may be absent.
func (p *parser) maybe(known []string, likely ...string) (string, bool) {
	if len(likely) == 0 {
		likely = known
	}
	p.offer(likely...)
	if !p.more() {
		return "", false
	}
	return p.take(p.match(known), known, likely)
}

func (p *parser) take(m match, known, likely []string) (string, bool) {
	var fitting []string
	for _, i := range m.found {
		fitting = append(fitting, known[i])
	}
	fitting = cli.Distinct(fitting)
	if few := among(fitting, likely); len(few) > 0 {
		fitting = few
	}
	if len(fitting) > 1 {
		p.fail("%.60q could be %s", p.span(m.words), either(fitting))
	}
	if len(fitting) != 1 {
		return "", false
	}
	p.at += m.words
	return fitting[0], true
}

// unknown is the error for the words at the parser's place.
func (p *parser) unknown(kind string, known []string) error {
	typed, likely := p.nearest(known)
	if likely != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, typed, likely)
	}
	return names.Unknown(kind, typed, cli.Distinct(known))
}

// nearest returns the next words, and the name that they are likely a slip for.
func (p *parser) nearest(known []string) (typed, likely string) {
	for n := min(3, len(p.words)-p.at); n > 0; n-- {
		alike := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return len(split(name)) < n })
		if likely, ok := names.Nearest(p.span(n), alike); ok {
			return p.span(n), likely
		}
	}
	for _, name := range known {
		if _, ok := names.Nearest(p.span(1), strings.Fields(name)); ok {
			return p.span(1), name
		}
	}
	return p.span(1), ""
}

// leads reports whether the next word is the keyword and what follows it is
// meant for one of known. It is how "Blinded by smoke" stays in one piece.
func (p *parser) leads(keyword string, known []string) bool {
	if !p.next().is(keyword) {
		return false
	}
	after := *p
	if after.at++; !after.more() {
		return true
	}
	_, likely := after.nearest(known)
	return likely != "" || after.match(known).found != nil
}

// knownOrNew reads a name that may be new. One that looks like a slip for a known
// name is refused, unless it is in quotes.
func (p *parser) knownOrNew(kind string, known []string, stop func() bool) string {
	if w := p.next(); w.quoted {
		p.at++
		return w.text
	}
	start := p.at
	if name, ok := p.maybe(known); ok && (!p.more() || stop != nil && stop()) {
		return name
	}
	p.at = start
	name := p.text(stop)
	if name == "" {
		p.lacks("a " + kind)
	} else if likely, ok := names.Nearest(name, known); ok {
		p.fail("unknown %s %q; did you mean %q? If not, put it in quotes", kind, name, likely)
	}
	return name
}

// A word is a run of letters between spaces, a comma, or text in double quotes.
type word struct {
	text       string // without its quotes
	start, end int    // in the line, with them
	quoted     bool
}

func split(line string) (words []word) {
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		if unicode.IsSpace(r) {
			at += size
			continue
		}
		w := wordAt(line, at)
		words, at = append(words, w), w.end
	}
	return words
}

// wordAt reads one word. A quote that is never closed is an ordinary letter.
func wordAt(line string, start int) word {
	rest := line[start:]
	for _, pair := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		if inside, opens := strings.CutPrefix(rest, pair[0]); opens {
			if text, after, closes := strings.Cut(inside, pair[1]); closes {
				return word{text, start, len(line) - len(after), true}
			}
		}
	}
	length := strings.IndexFunc(rest, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if length < 0 {
		length = len(rest)
	}
	length = max(length, 1)
	return word{text: rest[:length], start: start, end: start + length}
}

// is reports whether w is one of the keywords, which no quoted word is.
func (w word) is(keywords ...string) bool {
	for _, k := range keywords {
		if !w.quoted && strings.EqualFold(w.text, k) {
			return true
		}
	}
	return false
}

var (
	signedNumber = regexp.MustCompile(`^[-+][0-9]+$`)
	anyNumber    = regexp.MustCompile(`^[-+]?[0-9]+$`)
)

func (w word) signed() bool  { return !w.quoted && signedNumber.MatchString(names.Plain(w.text)) }
func (w word) numeric() bool { return !w.quoted && anyNumber.MatchString(names.Plain(w.text)) }
