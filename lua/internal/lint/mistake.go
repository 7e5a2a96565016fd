package lint

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A Script is what one file has registered.
type Script struct {
	File    string
	Hooks   []Hook
	Actions []string // the names of its own
	Systems []System // all that there are
	// Takes has, for some methods, all the words that their first argument may be.
	Takes map[string][]string
}

// What the hooks that allow must return.
const (
	HowToForbid = `to forbid, return the reason, as in: if ... then return "no arrows left" end; to allow, return nothing`
	HowToAllow  = `allows returns true or false; put the reason for a refusal in needs = "..."`
)

// Mistakes finds the unknown members that hooks read, their comparisons that can never
// hold, and the calls and answers that cannot work in their kind of hook.
func (s Script) Mistakes() (faults []*sandbox.Error) {
	seen := map[sandbox.Error]bool{}
	add := func(line int, err error) {
		if err == nil {
			return
		}
		if fault := (sandbox.Error{File: s.File, Line: line, Message: err.Error()}); !seen[fault] {
			seen[fault], faults = true, append(faults, &fault)
		}
	}
	for _, h := range s.Hooks {
		r := h.read()
		for _, fault := range r.unknown {
			add(fault.Line, errors.New(fault.Message))
		}
		for _, c := range r.compared {
			if err := s.checkComparison(h, c); err != nil {
				add(c.line, fmt.Errorf("these can never be equal: %w", err))
			}
		}
		for _, u := range r.used {
			add(u.line, h.checkUse(u))
			add(u.line, s.checkArgument(u))
			add(u.line, checkStore(u))
			if lacking := s.lacking(h, u); len(lacking) == len(h.Systems) {
				add(u.line, u.members()[0].Lacking(lacking[0].fightNoun()))
			}
		}
		h.checkAnswers(add)
	}
	return faults
}

// Doubts finds what is a mistake unless another script adds a verb, or unless the
// hook is never run in one of its systems.
func (s Script) Doubts() (warnings []Warning) {
	seen := map[Warning]bool{}
	add := func(line int, system, message string) {
		if w := (Warning{sandbox.Error{File: s.File, Line: line, Message: message}, system, system == ""}); !seen[w] {
			seen[w], warnings = true, append(warnings, w)
		}
	}
	for _, h := range slices.Concat(s.Hooks, s.helpers()) {
		for _, c := range h.readRoughly().compared {
			if doubt := s.doubtVerb(h, c); doubt != "" {
				add(c.line, "", doubt)
			}
		}
	}
	for _, h := range s.Hooks {
		r := h.read()
		for _, c := range r.compared {
			if doubt := s.doubtDefense(h, c); doubt != "" {
				add(c.line, "", doubt)
			}
		}
		if slices.ContainsFunc(r.used, func(u use) bool { return u.key == "system" }) {
			continue // it may keep to the right one
		}
		for _, u := range r.used {
			if lacking := s.lacking(h, u); len(lacking) < len(h.Systems) {
				for _, system := range lacking {
					add(u.line, system.Name, u.members()[0].Lacking(system.fightNoun()).Error())
				}
			}
		}
	}
	return warnings
}

func (s System) fightNoun() string { return api.ClassOf(s.Fight).Noun }

// lacking returns those of h's systems whose fights lack the method that is called.
func (s Script) lacking(h Hook, u use) (lacking []System) {
	if !u.isMethod || u.holder != reflect.TypeFor[*rules.Fight]() {
		return nil
	}
	for _, system := range s.Systems {
		has := func(m *bridge.Member) bool { return m.Owner() == u.holder || m.Owner() == system.Fight }
		if slices.Contains(h.Systems, system.Name) && !slices.ContainsFunc(u.members(), has) {
			lacking = append(lacking, system)
		}
	}
	return lacking
}

// verbs returns those that h may meet, as far as the script shows.
func (s Script) verbs(h Hook) (verbs []string) {
	for _, system := range s.Systems {
		for _, v := range system.Verbs {
			if slices.Contains(h.Systems, system.Name) && !slices.Contains(verbs, v.Word) {
				verbs = append(verbs, v.Word)
			}
		}
	}
	return append(verbs, s.Actions...)
}

func (s Script) checkComparison(h Hook, c comparison) error {
	other := c.left
	if isCombatant(other.t) {
		other = c.right
	}
	_, isText := other.constant.(glua.LString)
	if isCombatant(c.left.t) || isCombatant(c.right.t) {
		switch {
		case other.isOfAction("target"):
			return errors.New("an action's target is a name; compare it with the combatant's, as in action.target == actor.name")
		case isText || other.t == varType || other.t == reflect.TypeFor[string]():
			return errors.New("a combatant is not its name; add .name to the combatant")
		}
	}
	if isPointAndLiteral(c.left, c.right) || isPointAndLiteral(c.right, c.left) {
		return errors.New("a point equals only another point; write c.at:distance{30, 40} == 0, or compare .x and .y")
	}
	word, ok := c.word()
	if !ok {
		return nil
	}
	if c.left.isOfAction(verbKey) && !slices.Contains(s.verbs(h), word) && s.notAnAction(h, word) == "" {
		if likely, ok := names.Nearest(word, s.verbs(h)); ok {
			return fmt.Errorf("%.40q is no verb; write %q", word, likely)
		}
	}
	return checkWord(c.left.t, word)
}

// isPointAndLiteral reports whether a is a point, and b a table, a number or a text that is written out.
func isPointAndLiteral(a, b value) bool {
	_, isNumber := b.constant.(glua.LNumber)
	_, isText := b.constant.(glua.LString)
	return a.t == reflect.TypeFor[rules.Point]() && (b.isTable || isNumber || isText)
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

var (
	// commands are the methods of a fight that are for whoever runs it.
	commands = []string{"step", "play", "start", "declare", "withdraw", "resolve", "act", "end_turn", "rest"}
	// changers are the methods that change a fight though they give a result, and the functions that roll.
	changers = []string{"ask", "join", "join_character", "test", "roll_dice", "dice.roll", "dice.new_seed", "math.random"}
	// moments has those at which each method of a roll or a hit works.
	moments = map[reflect.Type]map[string][]string{
		reflect.TypeFor[*rules.Roll](): {"add": {"modify", "rolled"}, "reroll": {"rolled"}, "set_faces": {"rolled"}},
		reflect.TypeFor[*rules.Hit]():  {"add": {"hit", "damage"}, "cancel": {"wounding"}, "set_wound": {"wounding"}},
	}
)

// checkUse returns the error for what cannot work in h's kind of hook.
func (h Hook) checkUse(u use) error {
	name, found := u.global, u.members()
	if u.isMethod {
		name = u.key
	} else if f := api.Function(u.global); f != nil {
		found = append(found, f)
	}
	switch works := moments[u.holder][name]; {
	case found != nil && found[0].NotInHooks:
		return fmt.Errorf("a hook cannot call %s", name)
	case u.holder == reflect.TypeFor[*rules.Fight]() && slices.Contains(commands, name):
		return fmt.Errorf(`a hook cannot call %s, which is a command; choose actions in rules.tactic, or forbid them in rules.on("allow", ...)`, name)
	case works != nil && !slices.Contains(works, h.Moment):
		return fmt.Errorf(":%s can change nothing here; call it in rules.on(%q, ...)", name, works[len(works)-1])
	case h.Moment == "modify" && u.holder == reflect.TypeFor[*rules.Roll]() && (u.key == "natural" || u.key == "faces"):
		return api.ErrNotThrown
	case h.Moment != Allow && h.Moment != Allows:
		return nil
	case u.isMethod && name == "legal":
		return fmt.Errorf("%s cannot call legal, which asks %[1]s in turn; test the actor and the action themselves", h.Moment)
	case u.constant != nil && u.first.t == varsType: // the sandbox compiles a store as a call of a constant
		name = "set a var"
	case slices.Contains(changers, name), u.isMethod && (len(found[0].Out) == 0 || u.holder == reflect.TypeFor[*dice.Roller]()):
		name = "call " + name
	default:
		return nil
	}
	return fmt.Errorf(`%s is asked about actions that are never taken, so it may only look and cannot %s; do that in rules.on("action", ...)`, h.Moment, name)
}

// checkStore finds where a field is set that says what to do instead.
func checkStore(u use) error {
	key, named := u.second.constant.(glua.LString)
	if u.constant == nil || !named { // the sandbox compiles a store as a call of a constant
		return nil
	}
	for _, m := range (value{holder: u.first.t, key: string(key)}).members() {
		if m.Field && m.Advice != "" {
			return fmt.Errorf("cannot set %q; %s", m.Name, m.Advice)
		}
	}
	return nil
}

// checkAnswers finds where a hook that allows returns a constant of the wrong kind.
func (h Hook) checkAnswers(add func(line int, err error)) {
	if h.Func.IsG || h.Moment != Allow && h.Moment != Allows {
		return
	}
	p := h.Func.Proto
	for pc := 0; pc < len(p.Code); pc += 1 + operandsAfter(p, pc) {
		switch op, _, _, _ := decode(p.Code[pc]); {
		case h.Moment == Allow && op == glua.OP_LOADBOOL && returnsNext(p, pc):
			add(p.DbgSourcePositions[pc], errors.New("true or false is no reason; "+HowToForbid))
		case h.Moment == Allows && op == glua.OP_LOADK && returnsNext(p, pc):
			add(p.DbgSourcePositions[pc], errors.New(HowToAllow))
		}
	}
}
