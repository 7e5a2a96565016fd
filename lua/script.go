package lua

import (
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A script is a file of house rules, compiled once. It keeps every instance that it
// has made, so it is loaded again only when more fights run at once than ever before.
type script struct {
	name    string
	host    Host
	program *sandbox.Program
	// callHashes are those of the first load, which every other must match.
	callHashes []callHash

	// recent remembers the instance that each processor took last, so that it is
	// found without a lock. An instance's own flag says whether it is free.
	recent    sync.Pool
	mu        sync.Mutex
	instances []*instance
}

// An instance is a VM in which a script has loaded and been frozen. All the
// instances of a script are alike, so any can serve any hook.
type instance struct {
	interpreter
	script   *script
	registry registry
	frozen   bool
	taken    atomic.Bool
	fight    *rules.Fight // whose hook is running

	callTactic *glua.LFunction
}

// load compiles a script and returns its first instance.
func (h Host) load(name string, source []byte) (*instance, error) {
	h, err := h.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &script{name: name, host: h}
	if s.program, err = sandbox.Compile(name, source, sandbox.Limits(h.Limits)); err != nil {
		return nil, publicError(err)
	}
	show := h.Print
	if h.quiet {
		show = func(string) {}
	}
	first, err := s.start(show)
	if err != nil {
		return nil, err
	}
	s.callHashes = first.registry.callHashes
	house := &first.registry.house
	unused := lint.AddsNothing(name, systemNames, func(system string) bool {
		return slices.ContainsFunc(house.entries, func(e Entry) bool { return slices.Contains(e.Systems, system) })
	})
	house.warnings = slices.Concat(house.warnings, unused, lint.WrongCase(name, first.registry.hooks, house.spellings), first.linted().Doubts())
	s.instances = []*instance{first}
	return first, nil
}

// start makes an instance. What the script prints as it loads goes to show.
func (s *script) start(show func(string)) (*instance, error) {
	opened, err := s.host.open(s.host.Limits)
	if err != nil {
		return nil, err
	}
	in := &instance{interpreter: opened, script: s, callTactic: opened.vm.L.NewFunction(callTactic)}
	in.setRules(in.rulesFuncs())
	in.setRoller(in.roller)
	in.bridge.Gear = in.gear
	in.bridge.Hook, in.bridge.Ladder = in.hookField, in.ladder
	in.bridge.Fight = func() *rules.Fight { return in.fight }
	in.vm.Print = func(line string) error {
		show(line)
		return nil
	}
	if err := in.vm.Run(s.host.Context, s.program); err != nil {
		return nil, publicError(err)
	}
	in.vm.Freeze()
	in.frozen, in.vm.Print = true, in.printLater
	return in, nil
}

// gear fills a system's house with the script's own gear and tracks and then, in a
// hook, with those of the fight's whole house.
func (in *instance) gear(into any) {
	house := reflect.ValueOf(into).Elem()
	house.Set(in.registry.house.houseOfType(house.Type()))
	steps := len(in.registry.house.entries)
	if in.fight != nil {
		if i := slices.Index(systemNames, in.fight.System()); i >= 0 {
			var whole House
			systems[i].takeHouse(&whole, in.fight)
			house.Set(whole.houseOfType(house.Type()))
			in.registry.house.prependTo(into)
			for _, list := range house.Fields() {
				steps += list.Len()
			}
		}
	}
	in.vm.Charge(int64(steps), 0)
}

// restart makes a further instance, and checks that it is like the first.
func (s *script) restart() (*instance, error) {
	in, err := s.start(func(string) {})
	if err != nil {
		return nil, err
	}
	first, again := s.callHashes, in.registry.callHashes
	if slices.Equal(first, again) {
		return in, nil
	}
	i := 0
	for i < min(len(first), len(again)) && first[i] == again[i] {
		i++
	}
	if i == len(first) {
		first = again
	}
	return nil, &Error{File: s.name, Line: first[i].line, Message: "the script registered something else here when it was loaded again; " +
		"fights that run at once each load it, so it must do the same every time"}
}

// acquire returns an instance, which the caller must release.
func (s *script) acquire() (*instance, error) {
	if in := s.takeIdle(); in != nil {
		return in, nil
	}
	in, err := s.restart()
	if err == nil {
		in.take()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.instances = append(s.instances, in)
	}
	return in, err
}

var errEarlyDice = errors.New("dice cannot be rolled while house rules load, as there is no fight yet; " +
	`roll in a hook such as "fight_start", and keep the result in vars`)

// drawSteps is what a hook pays to roll, as a table keeps a record of each die.
const drawSteps = 20

func (in *instance) roller() (*dice.Roller, error) {
	if in.fight == nil {
		return nil, errEarlyDice
	}
	in.vm.Charge(drawSteps, 0)
	in.bridge.Stateful = true
	return in.fight.Roller(), nil
}

// lineBytes is what it takes to hold back a line, besides its text.
const lineBytes = 64

// printLater holds a hook's line back until its command has succeeded.
func (in *instance) printLater(line string) error {
	meter, host := combat.Internals(in.fight).Meter(), &in.script.host
	if meter.Bytes += int64(len(line)) + lineBytes; meter.Bytes > host.Limits.Memory {
		return overLimit("the hooks of one command have printed more than %d bytes", host.Limits.Memory)
	}
	in.bridge.Stateful = true
	in.fight.OnSuccess(func() { host.Print(line) })
	return nil
}

// takeIdle returns an idle instance, or nil if there is none.
func (s *script) takeIdle() *instance {
	if in, ok := s.recent.Get().(*instance); ok && in.take() {
		s.recent.Put(in)
		return in
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, in := range s.instances {
		if in.take() {
			s.recent.Put(in)
			return in
		}
	}
	return nil
}

func (in *instance) take() bool { return in.taken.CompareAndSwap(false, true) }
func (in *instance) release()   { in.taken.Store(false) }
