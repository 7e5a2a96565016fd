package shorthand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// wayField stands for the three fields of an action that say where it goes.
const wayField = "to"

const howToMove = `WHERE is "to 30,40", "to 30" (which is 30,0), "toward WHO" (or "to WHO") or "away from WHO".`

// hasField reports whether the combatants have places.
func hasField(s encounter.System) bool {
	return slices.Contains(s.Commands, encounter.Place{}.CommandType())
}

func readPlace(p *parser, who string) Order {
	c := encounter.Place{Who: who}
	if p.next().is("at", "to", "on") {
		p.at++
	}
	c.At = p.point()
	return Order{Command: c}
}

func readMap(p *parser) Order {
	if !hasField(p.system) {
		p.fail(`the fight has no field: it has one if the encounter gives everyone an "at"`)
	}
	return Order{Request: Map}
}

// way reads where an action goes, if that is next, and reports whether it was.
func (p *parser) way(a *encounter.Action, who string) bool {
	if hasField(p.system) {
		p.offer("to", "toward", "away from")
	}
	other := func() string {
		return p.pick("combatant", p.everyone(), slices.DeleteFunc(p.standing(), func(name string) bool { return name == who })...)
	}
	switch {
	case p.next().is("away"):
		p.at++
		p.keyword("from")
		a.AwayFrom = other()
	case p.next().is("toward", "towards"):
		p.at++
		a.Toward = other()
	case !p.next().is("to") || p.ahead("to", "place") && p.skipping(1).match(p.everyone()).fit < whole:
		return false
	case p.atPoint(1):
		p.at++
		a.To = new(p.point())
	default:
		if p.at++; !p.more() {
			p.offer(p.standing()...)
			p.lacks("a point or a combatant")
		}
		a.Toward = other()
	}
	return true
}

// atWay reports whether the next words can only say where an action goes, and so end a
// name or an aspect. "to" and a name may be a target, or part of an aspect.
func (p *parser) atWay() bool {
	return p.atMoving() || hasField(p.system) && (p.next().is("to") && p.atPoint(1) ||
		p.next().is("toward", "towards") && p.nameFollows(1) || p.ahead("away", "from") && p.nameFollows(2))
}

// atMoving reports whether an action's own move follows as it is shown: "attack Rook, moving 5 ft".
func (p *parser) atMoving() bool {
	return p.ahead(",", "moving") && p.skipping(1).match(p.beginnings()).fit < whole &&
		(p.skipping(2).atFeet() || p.skipping(2).next().is("to", "toward", "towards", "away"))
}

// skipping returns a copy of the parser that is n words on.
func (p *parser) skipping(n int) *parser {
	after := *p
	after.at = min(p.at+n, len(p.words))
	return &after
}

func (p *parser) nameFollows(n int) bool { return p.skipping(n).match(p.everyone()).found != nil }

// atPoint reports whether a point is n words on. A number is one, though it would do for
// "Bandit 2", unless it begins a longer name that is spelled out.
func (p *parser) atPoint(n int) bool {
	after := p.skipping(n)
	m := after.match(p.everyone())
	w := unbracketed(after.next())
	if _, err := strconv.ParseFloat(w.text, 64); err == nil && !w.numeric() && strings.ContainsAny(w.text, "0123456789") {
		return m.found == nil // such as 2.5, which is refused as a point and not as a name
	}
	return w.numeric() && (m.fit < whole || m.words == 1)
}

// unbracketed lets a point be typed as an encounter file has it: [30, 40].
func unbracketed(w word) word {
	w.text = strings.Trim(w.text, "[]()")
	return w
}

// point reads "30,40", or "30" for 30,0. A comma with no number after it is left.
func (p *parser) point() rules.Point {
	coordinate := func() int {
		if p.more() {
			p.words[p.at] = unbracketed(p.next())
		}
		return p.number("a point, such as 30,40")
	}
	at := rules.Point{X: coordinate()}
	if y := unbracketed(p.skipping(1).next()); p.next().is(",") && y.numeric() {
		if len(y.text) == 3 && y.text[0] == '0' {
			p.fail("a comma parts the two numbers of a point; write a thousand as 1000")
		}
		p.at++
		at.Y = coordinate()
	}
	return at
}
