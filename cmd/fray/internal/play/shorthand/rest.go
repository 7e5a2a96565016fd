package shorthand

import (
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
)

// restLengths are the author's words for a rest, with the periods of one and the word for several.
var restLengths = map[string]struct {
	periods int
	plural  string
}{
	"brief":         {0, ""},
	"brief rest":    {0, ""},
	"briefly":       {0, ""},
	"period":        {1, "periods"},
	"night":         {fate.NightsSleep, "nights"},
	"night's sleep": {fate.NightsSleep, "nights' sleep"},
	"idle day":      {fate.IdleDay, "idle days"},
	"day in bed":    {fate.DayInBed, "days in bed"},
}

func restWords() (all []string) {
	for _, one := range slices.Sorted(maps.Keys(restLengths)) {
		all = append(all, one, restLengths[one].plural)
	}
	return slices.DeleteFunc(all, func(word string) bool { return word == "" })
}

func readRest(p *parser) Order {
	var c encounter.Rest
	p.offerRests(1)
	if p.offer(append(p.everyone(), p.groups()...)...); p.more() && !p.atRestLength() {
		c.Who = p.several(seats)
	}
	if p.next().is("for") {
		p.at++
	}
	p.offerRests(1)
	for more := p.more(); more; more = p.separator() {
		c.Periods += p.restLength()
	}
	return Order{Command: c}
}

func (p *parser) offerRests(n int) {
	if n == 1 {
		p.offer("brief", "night", "idle day", "day in bed")
	} else {
		p.offer("nights", "idle days", "days in bed", "periods")
	}
}

func (p *parser) atRestLength() bool {
	name, length := p.match(slices.Concat(p.everyone(), p.groupsAndCounts())), p.match(restWords())
	return p.next().numeric() || name.fit < whole && (p.next().is("for", "a", "an") || length.fit >= whole || length.found != nil && name.found == nil)
}

// restLength reads such as "night", "an idle day" or "3 days in bed", and returns its periods.
// A number alone is of periods.
func (p *parser) restLength() int {
	n, counted := 1, p.next().numeric()
	if counted {
		n = p.number("a number of periods")
	} else if p.next().is("a", "an") {
		p.at++
	}
	if p.offerRests(n); counted && !p.more() {
		return n
	}
	known := restWords()
	m := p.match(known)
	if m.found == nil || n < 0 || m.words == 1 && p.next().is("day", "days") {
		p.lacks(`a length of rest, such as "night", "2 idle days" or "3 days in bed"`)
		return 0
	}
	word := known[m.found[0]]
	p.at += m.words
	for one, length := range restLengths {
		if word == length.plural && !counted {
			p.fail("how many %s? A number before them may have been read as part of a name", strings.TrimSuffix(word, "' sleep"))
		}
		if word == one || word == length.plural {
			return n * length.periods
		}
	}
	return 0
}
