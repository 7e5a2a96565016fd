package lua

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A registry is what one load of a script has registered.
type registry struct {
	house      House
	hooks      []lint.Hook
	callHashes []callHash
	readWords  bool // whether the script has used a ladder
}

// A callHash is the hash of one call of the rules global, by which two loads are compared.
type callHash struct {
	line int
	sum  [sha256.Size]byte
}

// A registrar is a function of the rules global. It adds to the instance's house,
// and fills in what it can of the entry.
type registrar struct {
	name string
	add  func(in *instance, e *Entry, args []glua.LValue) error
}

func registrars() []registrar {
	return []registrar{
		{"modifier", (*instance).addModifier},
		{"on", (*instance).addHook},
		{"tactic", (*instance).addTactic},
		{"power", (*instance).addPower},
		{"action", (*instance).addAction},
		{"dice", (*instance).addDice},
		{"ladder", (*instance).addLadder},
		{"maneuver", addGear("Maneuvers")},
		{"weapon", addGear("Weapons")},
		{"armor", addGear("Armors")},
		{"shield", addGear("Shields")},
		{"situation", (*instance).addSituation},
		{"track", (*instance).addTrack},
		{"morale", (*instance).addMorale},
	}
}

var errLoaded = errors.New("a hook cannot register a rule; register it as the script loads, and have it look at vars")

func (in *instance) rulesFuncs() []rulesFunc {
	const forScenarios = "this is for scenarios; house rules cannot load others, so list each file where this one is listed"
	var funcs []rulesFunc
	for _, r := range registrars() {
		funcs = append(funcs, rulesFunc{r.name, func(args []glua.LValue) (glua.LValue, error) {
			switch {
			case in.frozen:
				return nil, errLoaded
			case len(in.registry.callHashes) == rules.MaxEntries:
				return nil, overLimit("a script can register at most %d things", rules.MaxEntries)
			}
			_, line := in.vm.Caller()
			e := Entry{File: in.script.name, Line: line, Kind: r.name, Systems: systemNames}
			before := len(in.registry.hooks)
			if err := r.add(in, &e, args); err != nil {
				return nil, err
			}
			for i := before; i < len(in.registry.hooks); i++ {
				in.registry.hooks[i].Systems = e.Systems
			}
			in.registry.record(e, args)
			return nil, nil
		}})
	}
	return append(funcs, rulesFunc{"load", refuse(forScenarios)}, rulesFunc{"parse", refuse(forScenarios)})
}

// newHook makes a hook of one of the script's functions, which stands for a Go function of type t.
func (in *instance) newHook(fn *glua.LFunction, moment string, t reflect.Type) (hook, error) {
	if in.frozen {
		return hook{}, errLoaded
	}
	h := hook{script: in.script, index: len(in.registry.hooks), isTactic: moment == tacticMoment, readsFalse: moment == lint.Allow}
	if _, h.line = in.vm.Caller(); !fn.IsG {
		h.line = fn.Proto.LineDefined
	}
	in.registry.hooks = append(in.registry.hooks, lint.Hook{Func: fn, Args: slices.Collect(t.Ins()), Moment: moment})
	return h, nil
}

func (r *registry) record(e Entry, args []glua.LValue) {
	sum := sha256.New()
	fmt.Fprintln(sum, e.Kind, len(r.hooks))
	for _, arg := range args {
		writeValue(sum, arg)
	}
	if t := r.house.tracks()[e.Name]; t != nil { // which may have been given as an object
		fmt.Fprintln(sum, *t)
	}
	r.house.entries = append(r.house.entries, e)
	r.callHashes = append(r.callHashes, callHash{e.Line, [sha256.Size]byte(sum.Sum(nil))})
}

// writeValue writes out a value. It has been decoded already, so it has no cycle.
func writeValue(w io.Writer, v glua.LValue) {
	switch v := v.(type) {
	case *glua.LTable:
		for key, item := v.Next(glua.LNil); key != glua.LNil; key, item = v.Next(key) {
			writeValue(w, key)
			writeValue(w, item)
		}
		fmt.Fprintln(w, "end")
	case *glua.LFunction:
		fmt.Fprintf(w, "%p\n", v.Proto) // which all the instances of a script share
	case *glua.LUserData:
		fmt.Fprintln(w, "object")
	default:
		fmt.Fprintf(w, "%s %q\n", v.Type(), v)
	}
}

// readSystems reads the name of a system, or a list of them.
func (in *instance) readSystems(v glua.LValue) ([]string, error) {
	var given []string
	if err := in.bridge.Decode(v, &given); err != nil {
		return nil, fmt.Errorf("system: %w", err)
	}
	if len(given) == 0 {
		return nil, errors.New("system: name at least one, or leave it out")
	}
	for i, name := range given {
		found := names.Index(systemNames, name)
		if found < 0 {
			return nil, names.Unknown("system", name, systemNames)
		}
		given[i] = systemNames[found]
	}
	return given, nil
}

// readHook reads the arguments (name, [system,] function), for [instance.newHook].
func (in *instance) readHook(e *Entry, moment string, t reflect.Type, usage string, args []glua.LValue) (h hook, err error) {
	if len(args) == 3 {
		if e.Systems, err = in.readSystems(args[1]); err != nil {
			return h, fmt.Errorf("%w; write it as %s", err, usage)
		}
		args = []glua.LValue{args[0], args[2]}
	}
	var fn *glua.LFunction
	if err := cmp.Or(in.readArgs(usage, args, &e.Name, &fn), names.Check(e.Name)); err != nil {
		return h, err
	}
	return in.newHook(fn, moment, t)
}

// namesSystems tells a system from a name, where an argument may be either.
// It goes by case, so that a rule can be called "Fate".
func namesSystems(v glua.LValue) bool {
	return v.Type() == glua.LTTable || slices.Contains(systemNames, v.String())
}

// readTable returns the one table that a function such as rules.power takes,
// without its system key, which narrows the entry's systems.
func (in *instance) readTable(e *Entry, args []glua.LValue) (rest *glua.LTable, err error) {
	var table *glua.LTable
	if err := in.readArgs(fmt.Sprintf(`rules.%s{name = "Name", ...}`, e.Kind), args, &table); err != nil {
		return nil, err
	}
	rest = in.vm.L.CreateTable(0, 0)
	for key, v := table.Next(glua.LNil); key != glua.LNil && err == nil; key, v = table.Next(key) {
		in.vm.Charge(1, 0)
		if key == glua.LString("system") {
			e.Systems, err = in.readSystems(v)
		} else {
			rest.RawSet(key, v)
		}
	}
	if name, ok := table.RawGetString("name").(glua.LString); ok {
		e.Name = string(name)
	} else if err == nil {
		err = fmt.Errorf(`it needs a name, as in rules.%s{name = "Name", ...}`, e.Kind)
	}
	return rest, err
}

// addModifier serves rules.modifier(name, [system,] function).
func (in *instance) addModifier(e *Entry, args []glua.LValue) error {
	const usage = `rules.modifier("Name", "fate", function(roll) ... end), with or without the system`
	return in.addRule(e, "modify", usage, args)
}

// addHook serves rules.on(event, [name,] [system,] function).
func (in *instance) addHook(e *Entry, args []glua.LValue) error {
	const usage = `rules.on("damage", "Name", "fate", function(hit) ... end), with or without the name and the system`
	if err := in.readArgs(usage, args[:min(1, len(args))], &e.Event); err != nil {
		return err
	}
	if args = args[1:]; len(args) == 1 || len(args) == 2 && namesSystems(args[0]) {
		place := fmt.Sprintf("%.50s:%d", names.Printable(path.Base(e.File)), e.Line)
		args = slices.Concat([]glua.LValue{glua.LString(place)}, args)
	}
	return in.addRule(e, e.Event, usage, args)
}

func (in *instance) addRule(e *Entry, eventName, usage string, args []glua.LValue) error {
	event, err := names.Latest("event", eventName, events, func(f reflect.StructField) string { return f.Name })
	if err != nil {
		return err
	}
	h, err := in.readHook(e, event.Name, event.Type, usage, args)
	if err != nil {
		return err
	}
	rule, house := rules.Rule{Name: e.Name}, &in.registry.house
	reflect.ValueOf(&rule).Elem().FieldByIndex(event.Index).Set(reflect.ValueOf(ofType(event.Type, h.ruleFields())))
	house.add(e, "Rules", []rules.Rule{rule})
	linted := lint.Rule{Hook: in.registry.hooks[h.index], File: e.File, Line: e.Line, Name: e.Name}
	linted.Systems = e.Systems
	house.warnings = append(house.warnings, linted.NeverRuns(lintSystems)...)
	return nil
}

// events are the hooks of [rules.Rule], under the names that rules.on takes.
var events = func() (hooks []reflect.StructField) {
	for field := range reflect.TypeFor[rules.Rule]().Fields() {
		if field.Name = bridge.Snake(field.Name); field.Type.Kind() == reflect.Func {
			hooks = append(hooks, field)
		}
	}
	return hooks
}()

// addGear returns the registrar of a function such as rules.weapon, which adds a table
// to the named list of each system whose keys it has: a weapon with a bonus is Fate's,
// and one with damage is Majestic's. A system that the table names must accept it.
func addGear(list string) func(*instance, *Entry, []glua.LValue) error {
	return func(in *instance, e *Entry, args []glua.LValue) error {
		e.Systems = nil
		table, err := in.readTable(e, args)
		if err != nil {
			return err
		}
		listIn := func(s system) reflect.Value { return s.houseIn(&in.registry.house).FieldByName(list) }
		having := slices.DeleteFunc(slices.Clone(systems), func(s system) bool { return !listIn(s).IsValid() })
		for _, name := range e.Systems {
			if !slices.ContainsFunc(having, func(s system) bool { return s.Name == name }) {
				return fmt.Errorf("there is no such thing to add in %s", name)
			}
		}
		var accepted, refusals []string
		for _, s := range having {
			if e.Systems != nil && !slices.Contains(e.Systems, s.Name) {
				continue
			}
			switch err := in.appendChecked(listIn(s), table); {
			case err == nil:
				accepted = append(accepted, s.Name)
			case e.Systems != nil || len(having) == 1:
				return err
			case !s.sharesGear:
				refusals = append(refusals, fmt.Sprintf("in %s, %v", s.Name, err))
			}
		}
		if e.Systems = accepted; accepted == nil {
			return fmt.Errorf("%.40q fits no system: %s", e.Name, strings.Join(refusals, "; and "))
		}
		return nil
	}
}

// appendChecked reads a table as an item of list, and appends it if it passes its Check.
func (in *instance) appendChecked(list reflect.Value, table *glua.LTable) error {
	item := reflect.New(list.Type().Elem())
	if err := in.bridge.Decode(table, item.Interface()); err != nil {
		return err
	}
	if err := item.Interface().(interface{ Check() error }).Check(); err != nil {
		return err
	}
	list.Set(reflect.Append(list, item.Elem()))
	return nil
}

// addSituation serves rules.situation(name, bonus).
func (in *instance) addSituation(e *Entry, args []glua.LValue) error {
	var bonus int
	if err := in.readArgs(`rules.situation("prone", 1)`, args, &e.Name, &bonus); err != nil {
		return err
	}
	if err := errors.Join(names.Check(e.Name), combat.CheckNumber("its bonus", bonus)); err != nil {
		return err
	}
	in.registry.house.add(e, "Situations", map[string]int{e.Name: bonus})
	return nil
}

// addTrack serves rules.track(name, rows).
func (in *instance) addTrack(e *Entry, args []glua.LValue) error {
	var t *track.Track
	const usage = `rules.track("mook", {{name = "Out", from = 1, slots = 1, out = true}})`
	if err := cmp.Or(in.readArgs(usage, args, &e.Name, &t), names.Check(e.Name)); err != nil {
		return err
	}
	if t.Len() == 0 {
		return errors.New("a track needs rows")
	}
	in.registry.house.add(e, "Tracks", map[string]*track.Track{e.Name: t})
	return nil
}

// A power is the table that rules.power takes.
type power struct {
	rules.Power
	Difficulty ladderRating
	// Effects are added to each target that is reached, before Effect runs.
	Effects []rules.Effect
}

// addPower serves rules.power{...}.
func (in *instance) addPower(e *Entry, args []glua.LValue) error {
	table, err := in.readTable(e, args)
	if err != nil {
		return err
	}
	var given power
	if err := in.bridge.Decode(table, &given); err != nil {
		return err
	}
	p := given.Power
	p.Difficulty = int(given.Difficulty)
	for _, x := range given.Effects {
		if err := x.Check(); err != nil {
			return fmt.Errorf("the power %.40q: %w", p.Name, err)
		}
	}
	if len(given.Effects) > 0 {
		p.Effect = given.takeEffect
	}
	if err := p.Check(); err != nil {
		return err
	}
	in.registry.house.add(e, "Powers", []rules.Power{p})
	return nil
}

func (given power) takeEffect(u *rules.Use) error {
	for _, x := range given.Effects {
		if err := u.Target.AddEffect(x); err != nil {
			return err
		}
	}
	if given.Effect == nil {
		return nil
	}
	return given.Effect(u)
}
