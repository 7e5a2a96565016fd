package shorthand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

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
	fitting = distinct(fitting)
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
	return names.Unknown(kind, typed, distinct(known))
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

// open reads a name that may be new. One that looks like a slip for a known
// name is refused, unless it is in quotes.
func (p *parser) open(kind string, known []string, stop func() bool) string {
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
