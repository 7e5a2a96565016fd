// Package lint finds mistakes in a loaded script of house rules without playing a
// fight: fields that do not exist, comparisons that never hold, and rules that never run.
package lint

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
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
}

// HasVerb reports whether the system has a verb of its own by this name.
func (s System) HasVerb(word string) bool {
	return slices.ContainsFunc(s.Verbs, func(v rules.Verb) bool { return names.Equal(v.Word, word) })
}

// UnknownFields finds the unknown members that hooks read from their first argument,
// and the words that they compare a member with though it can never hold them.
func UnknownFields(file string, hooks []Hook) (faults []*sandbox.Error) {
	seen := map[sandbox.Error]bool{}
	for _, h := range hooks {
		compared, found := h.readChains()
		for _, c := range compared {
			if err := checkWord(c.of, c.word); err != nil {
				found = append(found, sandbox.Error{Line: c.line, Message: "these can never be equal: " + err.Error()})
			}
		}
		for _, fault := range found {
			if fault.File = file; !seen[fault] {
				seen[fault], faults = true, append(faults, &fault)
			}
		}
	}
	return faults
}

// checkWord returns an error if scripts see t as one of a set of words, and
// never as this one.
func checkWord(t reflect.Type, word string) error {
	value, ok := reflect.New(t).Interface().(interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	})
	if !ok || !bridge.IsWord(t) {
		return nil
	}
	if err := value.UnmarshalText([]byte(word)); err != nil {
		return err
	}
	spelled, err := value.MarshalText()
	if err == nil && string(spelled) != word {
		return fmt.Errorf("write %q, not %.40q", spelled, word)
	}
	return err
}

// WrongCase finds where a hook compares a member with a known name in another case.
// Fray finds names in any case, but == does not. It is only a warning, since an
// encounter may have a thing of its own that is spelled so. spellings returns
// the names that a member is known to hold.
func WrongCase(file string, hooks []Hook, spellings func(member string) []string) (warnings []Warning) {
	seen, byMember := map[sandbox.Error]bool{}, map[string][]string{}
	for _, h := range hooks {
		compared, _ := h.readChains()
		for _, c := range compared {
			known, listed := byMember[c.key]
			if !listed {
				known = spellings(c.key)
				byMember[c.key] = known
			}
			at := names.Index(known, c.word)
			if at < 0 || slices.Contains(known, c.word) {
				continue
			}
			fault := sandbox.Error{File: file, Line: c.line, Message: fmt.Sprintf("== goes by case, so write %q, not %q", known[at], c.word)}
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
	compared, _ := h.readChains()
	compared = slices.DeleteFunc(compared, func(c comparison) bool { return c.of != reflect.TypeFor[rules.Kind]() })
	if len(compared) > 0 && doesNothingIfUnequal(h.Func.Proto, compared) {
		for _, c := range compared {
			kinds = append(kinds, c.word)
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

// constantBit marks an operand that is a constant, and not a register.
const constantBit = 0x100

// A comparison is a chain such as roll.actor.name that is compared with a text by == or ~=.
type comparison struct {
	of   reflect.Type // the type of its value
	key  string       // the last key in the chain
	word string
	line int
	pc   int // of its instruction
}

// readChains follows the chains, such as roll.actor.name, that start at the hook's first
// argument. It returns the comparisons that they are in, and an error for each unknown member.
func (h Hook) readChains() (compared []comparison, unknown []sandbox.Error) {
	p := h.Func.Proto
	if h.Func.IsG || p.NumParameters == 0 {
		return nil, nil
	}
	var key string        // that was read last
	var last reflect.Type // of what the instruction before left in lastAt
	lastAt, joins := 0, jumpTargets(p)
	for pc, instruction := range p.Code {
		op, a := int(instruction>>26), int(instruction>>18&0xff)
		b, c := int(instruction&0x1ff), int(instruction>>9&0x1ff)
		if low, high := min(b, c), max(b, c); op == glua.OP_EQ && last != nil && !joins[pc] && low == lastAt && high&constantBit != 0 {
			if word, ok := p.Constants[high&^constantBit].(glua.LString); ok {
				compared = append(compared, comparison{last, key, string(word), p.DbgSourcePositions[pc], pc})
			}
		}
		var from reflect.Type
		switch {
		case b == 0:
			from = h.Args[0]
		case b == lastAt && !joins[pc]:
			from = last
		}
		last, lastAt = nil, a
		if from != nil && (op == glua.OP_GETTABLEKS || op == glua.OP_SELF) && c&constantBit != 0 {
			var err error
			key = p.Constants[c&^constantBit].String()
			if last, err = memberType(from, key); err != nil {
				unknown = append(unknown, sandbox.Error{Line: p.DbgSourcePositions[pc], Message: err.Error()})
			}
		}
		if a == 0 && assigns(op) {
			break // the parameter now holds something else
		}
	}
	return compared, unknown
}

// assigns reports whether an instruction may write to its first operand.
func assigns(op int) bool {
	return !slices.Contains([]int{
		glua.OP_JMP, glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_TEST, glua.OP_RETURN, glua.OP_NOP, glua.OP_CLOSE,
		glua.OP_SETTABLE, glua.OP_SETTABLEKS,
	}, op)
}

func jumpTargets(p *glua.FunctionProto) map[int]bool {
	targets := map[int]bool{}
	for pc, instruction := range p.Code {
		if instruction>>26 == uint32(glua.OP_JMP) {
			targets[pc+1+jumpOffset(instruction)] = true
		}
	}
	return targets
}

// wideMask selects the one operand of a jump, or of the loading of a constant.
const wideMask = 1<<18 - 1

func jumpOffset(instruction uint32) int { return int(instruction&wideMask) - wideMask/2 }

// doesNothingIfUnequal reports whether, from the first of these comparisons on, a function
// only returns nothing, nil, false or 0 when each finds its two sides unequal.
func doesNothingIfUnequal(p *glua.FunctionProto, compared []comparison) bool {
	pc, blank := compared[0].pc, -1 // blank is a register that is known to hold such a value
	for range p.Code {              // a path longer than the code is a loop
		instruction := p.Code[pc]
		a, b, c := int(instruction>>18&0xff), instruction&0x1ff, int(instruction>>9&0x1ff)
		switch op := int(instruction >> 26); {
		case op == glua.OP_RETURN:
			return b == 1 || b == 2 && a == blank
		case op == glua.OP_JMP:
			pc += jumpOffset(instruction)
		case op == glua.OP_EQ && slices.ContainsFunc(compared, func(c comparison) bool { return c.pc == pc }):
			pc += a // 1 skips the jump that follows, which is for equal sides
		case op == glua.OP_LOADBOOL && b == 0:
			blank, pc = a, pc+c
		case op == glua.OP_LOADNIL, op == glua.OP_LOADK && p.Constants[instruction&wideMask] == glua.LNumber(0):
			blank = a
		case op == glua.OP_GETTABLEKS:
			blank = -1
		case op != glua.OP_NOP && op != glua.OP_CLOSE:
			return false
		}
		pc++
	}
	return false
}

// memberType returns the type that reading a key of t gives, if that is known,
// or the error that reading it would raise.
func memberType(t reflect.Type, key string) (reflect.Type, error) {
	if class := api.ClassOf(t); class != nil {
		found, err := class.Lookup(key)
		if len(found) != 1 || !found[0].Field {
			return nil, err
		}
		return found[0].Out[0], nil
	}
	if t != reflect.TypeFor[*rules.Question]() { // the one table that a hook is given first
		return nil, nil
	}
	var known []string
	for _, k := range bridge.KeysOf(t.Elem()) {
		if known = append(known, k.Name); k.Name == key {
			return k.Field.Type, nil
		}
	}
	return nil, fmt.Errorf("a question has no %.40q%s", key, names.Hint(key, known))
}

// What the hooks that allow must return.
const (
	HowToForbid = `to forbid, return the reason, as in: if ... then return "no arrows left" end; to allow, return nothing`
	HowToAllow  = `allows returns true or false; put the reason for a refusal in needs = "..."`
)
