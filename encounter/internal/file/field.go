package file

import (
	"strings"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/rules"
)

// readPlace reads [x, y], the same as text, such as "30,40" or "(30, 40)", or a number,
// which is x. It returns nil if n was not given.
func readPlace(n *yamldoc.Node) *rules.Point {
	if n == nil {
		return nil
	}
	both := n.Items()
	if !n.IsList() {
		x, y, two := strings.Cut(strings.Trim(names.Plain(n.String()), "()[] "), ",")
		if both = []*yamldoc.Node{n.Scalar(x), n.Scalar(y)}; !two {
			both[1] = n.Scalar("0")
		} else if len(y) == len("000") && y[0] == '0' {
			n.Errorf("this could be one number or two; write %s%s, or [%[1]s, %[2]s]", x, y)
		}
	}
	if len(both) != 2 || !both[0].IsNumber() || !both[1].IsNumber() {
		n.Expected("a place in feet, such as 30 or [30, 40]")
		return new(rules.Point)
	}
	return &rules.Point{X: number(both[0]), Y: number(both[1])}
}

// readReach sets a weapon's reach or its range, whichever it has. What it has from a
// catalog's weapon of the other sort is dropped.
func readReach(f yamldoc.Fields, ranged bool, reach, limit *int) {
	if ranged {
		*reach = 0
		override(limit, f.Get("range"), positive)
	} else {
		*limit = 0
		override(reach, f.Get("reach"), positive)
	}
	if given := f.Get("reach"); given != nil && ranged {
		given.Errorf(`a ranged weapon has a "range", and no "reach"`)
	}
	if given := f.Get("range"); given != nil && !ranged {
		given.Errorf(`a melee weapon has a "reach"; one with a "range" needs "ranged: true"`)
	}
}

// readFlanking reads the option, which every system has.
func readFlanking(f yamldoc.Fields) *rules.Flanking {
	flanking := new(rules.Flanking)
	f.Get("flanking").Word(flanking)
	return flanking
}

// A mention is a combatant, and where its entry is.
type mention struct {
	name string
	at   yamldoc.Place
}

// fitsField reports whether a combatant may join those before it: either all have places or
// none does. The fault is put down to the first who lacks one.
func (r *Reader) fitsField(who mention, place *rules.Point) bool {
	if r.joining != nil {
		switch field := r.joining.Fight.HasField(); {
		case field && place == nil:
			who.at.Errorf(`%s has no place, and the fight is on a field; give one, such as "at: [30, 40]"`, who.name)
		case !field && place != nil:
			who.at.Errorf(`%s has a place, but the fight has no field; leave out "at"`, who.name)
		default:
			return true
		}
		return false
	}
	first := &r.placed
	if place == nil {
		first = &r.unplaced
	}
	if *first == nil {
		*first = &who
	}
	return r.placed == nil || r.unplaced == nil
}

// reviewField reports a file in which only some have places, and warns of an option
// that needs a field.
func (r *Reader) reviewField() {
	switch flanking := r.options.At("flanking"); {
	case r.placed != nil && r.unplaced != nil:
		r.unplaced.at.Errorf(`%s has no place, but %s has one; give everyone an "at", or nobody`, r.unplaced.name, r.placed.name)
	case r.placed == nil:
		r.Setup.Options.Flanking = nil
		if flanking != nil && r.Report.Errors() == 0 {
			flanking.Warnf(`flanking counts only on a field, and nobody has an "at"`)
		}
	}
}
