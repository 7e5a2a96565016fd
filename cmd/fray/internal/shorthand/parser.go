package shorthand

import (
	"fmt"
	"strconv"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
)

// A parser reads one line. It keeps its first error, after which every method
// returns a zero value. On its way it notes what could stand at each place, so
// that one grammar serves both reading and completing.
type parser struct {
	table  *encounter.Table
	view   encounter.View
	line   string
	words  []word
	at     int
	usage  string // of the command that is being read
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
	return &parser{table: table, view: table.View(), line: line, words: split(line)}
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

// atRating reports whether the next word is a number or a word of the ladder.
func (p *parser) atRating() bool {
	_, err := ladder.Parse(p.next().text)
	return p.next().numeric() || err == nil && !p.next().quoted
}

func (p *parser) rating() fate.Rating {
	if p.next().numeric() || p.view.System == majesticSystem {
		return fate.Rating(p.number("a difficulty"))
	}
	if n, err := ladder.Parse(p.next().text); err == nil {
		p.offer(ladder.Words()...)
		p.at++
		return fate.Rating(n)
	}
	n, _ := ladder.Value(p.pick("difficulty", ladder.Words()))
	return fate.Rating(n)
}
