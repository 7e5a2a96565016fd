package lua

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A registry is what one load of a script has registered.
type registry struct {
	house     House
	functions []*glua.LFunction
	subjects  []reflect.Type // of each function's first argument
	receipts  []receipt
}

// A receipt sums up one call of the rules global, to compare two loads by.
type receipt struct {
	line int
	sum  [sha256.Size]byte
}

// A registrar is a function of the rules global. It adds to the machine's house,
// and fills in what it can of the entry.
type registrar struct {
	name string
	add  func(m *machine, e *Entry, args []glua.LValue) error
}

func registrars() []registrar {
	return []registrar{
		{"modifier", (*machine).addModifier},
		{"on", (*machine).addHook},
		{"tactic", (*machine).addTactic},
		{"power", (*machine).addPower},
		{"maneuver", (*machine).addManeuver},
		{"weapon", (*machine).addWeapon},
		{"armor", (*machine).addArmor},
		{"shield", (*machine).addShield},
		{"situation", (*machine).addSituation},
		{"track", (*machine).addTrack},
		{"morale", (*machine).addMorale},
	}
}

var errLoaded = errors.New("a hook cannot register a rule; register it as the script loads, and have it look at vars")

func (m *machine) verbs() []verb {
	const forScenarios = "this is for scenarios; house rules cannot load others, so list each file where this one is listed"
	var verbs []verb
	for _, r := range registrars() {
		verbs = append(verbs, verb{r.name, func(args []glua.LValue) (glua.LValue, error) {
			switch {
			case m.frozen:
				return nil, errLoaded
			case len(m.registry.receipts) == rules.MaxEntries:
				return nil, overLimit("a script can register at most %d things", rules.MaxEntries)
			}
			e := Entry{File: m.script.name, Line: m.callingLine(), Kind: r.name, Systems: systemNames}
			if err := r.add(m, &e, args); err != nil {
				return nil, err
			}
			m.registry.record(e, args)
			return nil, nil
		}})
	}
	return append(verbs, verb{"load", refuse(forScenarios)}, verb{"parse", refuse(forScenarios)})
}

func (m *machine) callingLine() int {
	_, line := m.vm.Caller()
	return line
}

// keep makes a hook of one of the script's functions.
func (m *machine) keep(fn *glua.LFunction, subject reflect.Type) (hook, error) {
	if m.frozen {
		return hook{}, errLoaded
	}
	h := hook{script: m.script, index: len(m.registry.functions), line: m.callingLine()}
	if !fn.IsG {
		h.line = fn.Proto.LineDefined
	}
	m.registry.functions = append(m.registry.functions, fn)
	m.registry.subjects = append(m.registry.subjects, subject)
	return h, nil
}

func (r *registry) record(e Entry, args []glua.LValue) {
	sum := sha256.New()
	fmt.Fprintln(sum, e.Kind, len(r.functions))
	for _, arg := range args {
		spell(sum, arg)
	}
	if t := r.house.fate.Tracks[e.Name]; t != nil { // which may have been given as an object
		fmt.Fprintln(sum, *t)
	}
	r.house.entries = append(r.house.entries, e)
	r.receipts = append(r.receipts, receipt{e.Line, [sha256.Size]byte(sum.Sum(nil))})
}

// spell writes out a value that has been decoded, and so has an end.
func spell(w io.Writer, v glua.LValue) {
	switch v := v.(type) {
	case *glua.LTable:
		for key, item := v.Next(glua.LNil); key != glua.LNil; key, item = v.Next(key) {
			spell(w, key)
			spell(w, item)
		}
		fmt.Fprintln(w, "end")
	case *glua.LFunction:
		fmt.Fprintf(w, "%p\n", v.Proto) // which all the machines of a script share
	case *glua.LUserData:
		fmt.Fprintln(w, "object")
	default:
		fmt.Fprintf(w, "%s %q\n", v.Type(), v)
	}
}

// addSituation serves rules.situation(name, bonus).
func (m *machine) addSituation(e *Entry, args []glua.LValue) error {
	var bonus int
	if err := m.readArgs(`rules.situation("prone", 1)`, args, &e.Name, &bonus); err != nil {
		return err
	}
	if err := errors.Join(names.Check(e.Name), combat.CheckNumber("its bonus", bonus)); err != nil {
		return err
	}
	h := &m.registry.house
	h.fate.Situations = overlay(h.fate.Situations, map[string]int{e.Name: bonus})
	h.majestic.Situations, h.mass.Situations = h.fate.Situations, h.fate.Situations
	return nil
}

// addTrack serves rules.track(name, rows).
func (m *machine) addTrack(e *Entry, args []glua.LValue) error {
	var t *track.Track
	if err := m.readArgs(`rules.track("mook", {{name = "Out", from = 1, slots = 1, out = true}})`, args, &e.Name, &t); err != nil {
		return err
	}
	if err := names.Check(e.Name); err != nil {
		return err
	}
	if t.Len() == 0 {
		return errors.New("a track needs rows")
	}
	h := &m.registry.house
	h.fate.Tracks = overlay(h.fate.Tracks, map[string]*track.Track{e.Name: t})
	h.majestic.Tracks, h.mass.Tracks = h.fate.Tracks, h.fate.Tracks
	return nil
}

// addMorale serves rules.morale(rows).
func (m *machine) addMorale(e *Entry, args []glua.LValue) error {
	table := &m.registry.house.mass.Morale
	if err := m.readArgs(`rules.morale{{from = "Average", acts = true}, {from = "Poor", retreats = true}}`, args, table); err != nil {
		return err
	}
	e.Systems = []string{mass.System}
	return table.Check()
}
