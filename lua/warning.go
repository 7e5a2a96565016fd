package lua

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// Warnings says what can have no effect in a system, such as "fate": a
// script that adds nothing to it, a rule that waits for a moment or a kind of
// roll that it does not have, and a comparison with a name in the wrong case.
// A rule that names only other systems gets none. Each is an [*Error].
func (h *House) Warnings(system string) (warnings []error) {
	if h == nil {
		return nil
	}
	for _, d := range h.doubts {
		if d.system == system || d.system == "" {
			warnings = append(warnings, new(d.warning))
		}
	}
	return warnings
}

// A doubt is a warning for those who play one system.
type doubt struct {
	warning Error
	system  string // "" for any
	// hopeless means that it holds wherever the rule or the script counts. It
	// is set on only one of their doubts.
	hopeless bool
}

// The moments and the kinds of roll that only one system has.
var (
	momentsOnlyIn = map[string]string{"turn_start": majestic.System, "turn_end": majestic.System, "morale": mass.System}
	rollsOnlyIn   = map[string]string{
		rules.Damage.String(): majestic.System, rules.Threshold.String(): majestic.System,
		rules.Initiative.String(): majestic.System, rules.Morale.String(): mass.System,
	}
)

// doubtsOf finds the systems in which a hook never runs, or never meets a kind
// of roll that it waits for. One that acts on other kinds waits for none.
func doubtsOf(e Entry, on event, fn *glua.LFunction) (doubts []doubt) {
	var kinds []string
	compared, _ := readChains(fn, on.subject())
	compared = slices.DeleteFunc(compared, func(c comparison) bool { return c.of != reflect.TypeFor[rules.Kind]() })
	if len(compared) > 0 && idleIfUnequal(fn.Proto, compared) {
		for _, c := range compared {
			kinds = append(kinds, c.word)
		}
	}
	for _, system := range e.Systems {
		lacks := func(only string) bool { return only != "" && only != system }
		var why string
		switch {
		case lacks(momentsOnlyIn[on.name]):
			why = fmt.Sprintf("never runs in %s, as only %s has the moment %q", system, momentsOnlyIn[on.name], on.name)
		case kinds != nil && !slices.ContainsFunc(kinds, func(kind string) bool { return !lacks(rollsOnlyIn[kind]) }):
			why = fmt.Sprintf("asks for a roll of kind %q, which %s never makes and %s does", kinds[0], system, rollsOnlyIn[kinds[0]])
			if kinds[0] == rules.Damage.String() {
				why += `; rules.on("damage", ...) changes damage in every system`
			}
		default:
			continue
		}
		doubts = append(doubts, doubt{warning: Error{File: e.File, Line: e.Line, Message: fmt.Sprintf("the rule %q %s", e.Name, why)}, system: system})
	}
	if len(doubts) == len(e.Systems) {
		doubts[0].hopeless = true
	}
	return doubts
}

// doubtUse notes the systems to which h, the house of one file, adds nothing.
func (h *House) doubtUse(file string) {
	served := slices.DeleteFunc(slices.Clone(systemNames), func(system string) bool {
		return !slices.ContainsFunc(h.entries, func(e Entry) bool { return slices.Contains(e.Systems, system) })
	})
	for i, system := range systemNames {
		message := "the script adds nothing, as it calls no function such as rules.modifier or rules.on"
		if len(served) > 0 {
			message = fmt.Sprintf("the script adds nothing to %s; its rules are for %s", system, strings.Join(served, " and "))
		}
		if !slices.Contains(served, system) {
			h.doubts = append(h.doubts, doubt{Error{File: file, Message: message}, system, len(served) == 0 && i == 0})
		}
	}
}
