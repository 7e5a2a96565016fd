package shorthand

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

const everybody = "all"

// A reach says which members of a side or a count a command is for. One who is named always is.
type reach struct {
	takes func(encounter.CombatantView) bool // nil for all
	which string                             // as in "nobody is in the fight"
	// groupsFirst gives a side's name to the side, though it would do for one
	// combatant too, as "town" does for the Town Levy.
	groupsFirst bool
	prefers     bool // a short name is first looked for among those who stand
}

var (
	anyone   = reach{}
	seats    = reach{groupsFirst: true}
	fighting = reach{takes: func(c encounter.CombatantView) bool { return c.Status == rules.Standing }, which: "in the fight"}
	leaving  = reach{takes: fighting.takes, which: fighting.which, prefers: true}
	bleeding = reach{takes: func(c encounter.CombatantView) bool { return c.Bleeding > 0 }, which: "bleeding"}
)

var numbered = regexp.MustCompile(`^(.+) [0-9]+$`)

func (p *parser) counts() []string {
	return each(p.everyone(), func(name string) string {
		return only(numbered.MatchString(name), numbered.ReplaceAllString(name, "$1"))
	})
}

// groups returns the words for several combatants: the sides, "all", and each count's plural.
func (p *parser) groups() []string {
	words := append(p.sides(), everybody)
	for _, count := range p.counts() {
		if names.Index(words, count+"s") < 0 {
			words = append(words, count+"s")
		}
	}
	return words
}

func (p *parser) groupsAndCounts() []string { return append(p.groups(), p.counts()...) }

// members returns those whom one of groupsAndCounts stands for.
func (p *parser) members(group string) []string {
	switch members := p.table.Group(group); {
	case members != nil || slices.Contains(p.sides(), group):
		return members
	case group == everybody:
		return p.everyone()
	}
	return p.table.Group(group[:len(group)-1])
}

// atGroup reports whether the next words spell out a group, and do not mean one of known.
func (p *parser) atGroup(known, likely []string) bool {
	group, other := p.match(p.groupsAndCounts()), p.match(known)
	if group.fit < whole || group.words < other.words {
		return false
	}
	if after := p.skipping(group.words).next(); after.numeric() && !after.signed() && p.match(p.groups()).fit < whole {
		return false // "orc 9" is a slip for one orc, and "orcs 9" is for all
	}
	_, taken := p.skipping(0).take(other, known, likely)
	return group.words > other.words || !taken && other.fit < whole || p.atAllOf()
}

// atAllOf reports whether "all" marks a group, as in "all town".
func (p *parser) atAllOf() bool {
	return p.next().is(everybody) && p.match(p.everyone()).fit < whole && p.skipping(1).match(p.groupsAndCounts()).fit >= whole
}

// several reads a list of combatants, sides, counts and "all". A name that is
// both a combatant's and a side's is the combatant's.
func (p *parser) several(r reach) (all []string) {
	for more := true; more; more = p.listGoesOn() {
		all = append(all, p.oneOrGroup(r)...)
	}
	return cli.Distinct(all)
}

func (p *parser) oneOrGroup(r reach) []string {
	everyone := p.everyone()
	known := slices.Concat(everyone, p.groupsAndCounts())
	p.offer(p.groups()...)
	switch {
	case r.groupsFirst:
	case p.atAllOf():
		p.at++
	case p.atGroup(everyone, r.likely(p)):
	case p.more() && p.match(everyone).found == nil:
		p.err = p.unknown("combatant", slices.Concat(everyone, p.sides()))
		return nil
	default:
		known = everyone
	}
	name := p.pick("combatant", known, r.likely(p)...)
	if p.err != nil {
		return nil
	} else if slices.Contains(everyone, name) {
		return []string{name}
	}
	members := slices.DeleteFunc(p.members(name), func(who string) bool { return r.takes != nil && !r.takes(p.combatant(who)) })
	if len(members) == 0 {
		p.fail("nobody of %.60q is %s", name, cmp.Or(r.which, "here"))
	}
	return members
}

// likely returns those whom a short name is taken for first.
func (r reach) likely(p *parser) []string {
	if r.prefers {
		return p.standing()
	}
	return p.everyone()
}

// listGoesOn reads a comma, or an "and" that a name follows.
func (p *parser) listGoesOn() bool {
	start := p.at
	if p.next().is(",") {
		p.at++
	}
	if p.next().is("and") && p.skipping(1).match(slices.Concat(p.everyone(), p.groupsAndCounts())).found != nil {
		p.at++
	}
	return p.at > start
}

// A reader reads the rest of a line for one combatant.
type reader func(p *parser, who string) Order

// forEach makes a command take a list.
func forEach(r reach, read reader) func(*parser) Order {
	return func(p *parser) Order { return p.readFor(p.several(r), read) }
}

// forEachOrScene is forEach for a command that takes "scene", which read is given as "".
func forEachOrScene(read reader) func(*parser) Order {
	return func(p *parser) Order {
		if p.keyword(scene) {
			return read(p, "")
		}
		if known := slices.Concat(p.everyone(), p.groupsAndCounts()); p.more() && p.match(known).found == nil {
			p.err = p.unknown("combatant", append(known, scene))
		}
		return forEach(anyone, read)(p)
	}
}

// readFor reads the rest of the line once for each of some combatants, and makes a batch of it.
// The one who is being asked comes last, since its command may let the fight go on.
func (p *parser) readFor(some []string, read reader) Order {
	if q := p.view.Question; q != nil && slices.Contains(some, q.Who) {
		some = append(slices.DeleteFunc(some, func(who string) bool { return who == q.Who }), q.Who)
	}
	if len(some) == 1 {
		return read(p, some[0])
	}
	var batch encounter.Batch
	var note string
	start, end := p.at, len(p.words)
	for _, who := range some {
		p.at = start
		order := read(p, who)
		if p.err != nil {
			return Order{}
		}
		if order.Note != "" {
			note = joined(note, who+": "+order.Note)
		}
		batch.Commands, end = append(batch.Commands, order.Command), min(end, p.at)
	}
	p.at = end
	return Order{Command: batch, Note: note}
}

// orders reads who acts, and what each does. By turns, only one of several can.
func (p *parser) orders() Order {
	some := p.several(fighting)
	switch {
	case len(some) < 2:
	case !p.more():
		p.offer(VerbsOf(p.legal(some[0]))...)
		p.fail("say what they do, as in %q", p.textOf(p.words)+" "+p.verbs()[0])
	case !p.system.Turns || p.view.Over:
	case slices.Contains(some, p.view.Current):
		order := p.actions(p.view.Current)
		order.Note = "That was for " + p.view.Current + " alone, whose turn it was."
		return order
	default:
		p.fail("it is not the turn of %s", either(some))
	}
	return p.readFor(some, alikeOnce())
}

// alikeOnce returns a reader of actions that reads them once for all of a side who have the
// same weapons and powers, since each reading takes a look at every foe.
func alikeOnce() reader {
	type reading struct {
		actions []encounter.Action
		end     int
	}
	readings := map[string]reading{}
	return func(p *parser, who string) Order {
		c := p.combatant(who)
		kind := fmt.Sprintf("%q %q %q %q %t", c.Side, c.Weapon, c.Weapons, c.Powers, c.Unit)
		if earlier, ok := readings[kind]; ok {
			p.at = earlier.end
			return p.giving(who, slices.Clone(earlier.actions))
		}
		order := p.actions(who)
		if declared, ok := order.Command.(encounter.Declare); ok {
			readings[kind] = reading{declared.Actions, p.at}
		}
		return order
	}
}
