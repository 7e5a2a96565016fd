// Package lint finds mistakes in a loaded script of house rules without playing a
// fight: fields that do not exist, comparisons that never hold, calls that cannot work
// where they are made, and rules that never run.
package lint

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A Hook is a function that a script registered.
type Hook struct {
	Func *glua.LFunction
	Args []reflect.Type // of its arguments, as far as they are known
	// Moment is the event, or the key of a table such as "allows", that it is given for.
	Moment  string
	Systems []string // that it is for
}

// The moments at which a hook may only look.
const (
	Allow  = "allow"
	Allows = "allows"
)

// A Warning says that part of a script has no effect.
type Warning struct {
	Fault  sandbox.Error
	System string // the system in which it holds, or "" for all
	// Always means that it holds in every system that the rule or script is for.
	// Only one of that rule's or script's warnings has it.
	Always bool
}

// A System names a rule system, and what not every system has.
type System struct {
	Name    string
	Verbs   []rules.Verb
	Fight   reflect.Type
	Moments []string // as rules.on names them
	Rolls   []string // kinds of roll
	// Defenses are the words for how an attack is met with a defense roll, and Unrolled without one.
	Defenses, Unrolled []string
	Maneuvers          []string // that are earned in an attack
}

// HasVerb reports whether the system has a verb of its own by this name.
func (s System) HasVerb(word string) bool {
	return slices.ContainsFunc(s.Verbs, func(v rules.Verb) bool { return names.Equal(v.Word, word) })
}

// WrongCase finds where a hook compares a member with a known name in another case.
// Fray finds names in any case, but == does not. It is only a warning, since an
// encounter may have a thing of its own that is spelled so. spellings returns
// the names that a member is known to hold.
func WrongCase(file string, hooks []Hook, spellings func(member string) []string) (warnings []Warning) {
	seen, byMember := map[sandbox.Error]bool{}, map[string][]string{}
	for _, h := range hooks {
		for _, c := range h.read().compared {
			word, ok := c.word()
			if !ok {
				continue
			}
			known, listed := byMember[c.left.key]
			if !listed {
				known = spellings(c.left.key)
				byMember[c.left.key] = known
			}
			at := names.Index(known, word)
			if at < 0 || slices.Contains(known, word) {
				continue
			}
			fault := sandbox.Error{File: file, Line: c.line, Message: fmt.Sprintf("== goes by case, so write %q, not %q", known[at], word)}
			if !seen[fault] {
				seen[fault], warnings = true, append(warnings, Warning{Fault: fault, Always: true})
			}
		}
	}
	return warnings
}

// A Rule is a hook that a script registered for a moment of play.
type Rule struct {
	Hook
	File string
	Line int
	Name string
}

// NeverRuns finds the systems that lack r's moment, or every kind of roll that r waits for.
func (r Rule) NeverRuns(all []System) (warnings []Warning) {
	var momentOwners []string
	rollOwner := map[string]string{}
	for _, s := range all {
		if slices.Contains(s.Moments, r.Moment) {
			momentOwners = append(momentOwners, s.Name)
		}
		for _, kind := range s.Rolls {
			rollOwner[kind] = s.Name
		}
	}
	kinds := r.awaitedRolls()
	for _, system := range r.Systems {
		has := func(owner string) bool { return owner == "" || owner == system }
		var why string
		switch {
		case len(momentOwners) == 1 && !has(momentOwners[0]):
			why = fmt.Sprintf("never runs in %s, as only %s has the moment %q", system, momentOwners[0], r.Moment)
		case momentOwners != nil && !slices.Contains(momentOwners, system):
			why = fmt.Sprintf("never runs in %s, which lacks the moment %q", system, r.Moment)
		case kinds != nil && !slices.ContainsFunc(kinds, func(kind string) bool { return has(rollOwner[kind]) }):
			why = fmt.Sprintf("asks for a roll of kind %q, which %s never makes and %s does", kinds[0], system, rollOwner[kinds[0]])
			if kinds[0] == rules.Damage.String() {
				why += `; rules.on("damage", ...) changes damage in every system`
			}
		default:
			continue
		}
		fault := sandbox.Error{File: r.File, Line: r.Line, Message: fmt.Sprintf("the rule %q %s", r.Name, why)}
		warnings = append(warnings, Warning{Fault: fault, System: system})
	}
	if len(warnings) == len(r.Systems) {
		warnings[0].Always = true
	}
	return warnings
}

// awaitedRolls returns the kinds of roll that h tests for, or nil if it acts on others too.
func (h Hook) awaitedRolls() (kinds []string) {
	compared := slices.DeleteFunc(h.read().compared, func(c comparison) bool {
		_, ok := c.word()
		return !ok || c.left.t != reflect.TypeFor[rules.Kind]()
	})
	if len(compared) > 0 && doesNothingIfUnequal(h.Func.Proto, compared) {
		for _, c := range compared {
			kinds = append(kinds, c.right.constant.String())
		}
	}
	return kinds
}

// AddsNothing warns of each system to which a script adds nothing.
func AddsNothing(file string, all []string, addsTo func(system string) bool) (warnings []Warning) {
	served := slices.DeleteFunc(slices.Clone(all), func(system string) bool { return !addsTo(system) })
	for i, system := range all {
		message := "the script adds nothing, as it calls no function such as rules.modifier or rules.on"
		if len(served) > 0 {
			message = fmt.Sprintf("the script adds nothing to %s; its rules are for %s", system, strings.Join(served, " and "))
		}
		if !slices.Contains(served, system) {
			warnings = append(warnings, Warning{sandbox.Error{File: file, Message: message}, system, len(served) == 0 && i == 0})
		}
	}
	return warnings
}
