package lua

import (
	"errors"
	"slices"
	"sync/atomic"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A script is a file of house rules, compiled once.
type script struct {
	name    string
	host    Host
	program *sandbox.Program
	// receipts are those of the first load, which every other must match.
	receipts []receipt
	pool     pool
}

// A machine is a VM in which a script has loaded and been frozen. All the
// machines of a script are alike, so any can serve any hook.
type machine struct {
	interpreter
	script   *script
	registry registry
	frozen   bool
	taken    atomic.Bool
	fight    *rules.Fight // whose hook is running

	callTactic *glua.LFunction
}

// load compiles a script and returns its first machine.
func (h Host) load(name string, source []byte) (*machine, error) {
	h, err := h.settled()
	if err != nil {
		return nil, err
	}
	s := &script{name: name, host: h}
	if s.program, err = sandbox.Compile(name, source, sandbox.Limits(h.Limits)); err != nil {
		return nil, public(err)
	}
	first, err := s.start(h.Print)
	if err != nil {
		return nil, err
	}
	s.receipts = first.registry.receipts
	first.registry.house.doubtUse(name)
	first.doubtSpellings()
	s.pool.adopt(first)
	first.giveBack()
	return first, nil
}

// start makes a machine. What the script prints as it loads goes to show.
func (s *script) start(show func(string)) (*machine, error) {
	in, err := s.host.open(s.host.Limits)
	if err != nil {
		return nil, err
	}
	m := &machine{interpreter: in, script: s, callTactic: in.vm.L.NewFunction(callTactic)}
	m.setRules(m.verbs())
	m.setChance(m.roller)
	m.setGear(&m.registry.house)
	m.bridge.Hook = m.hookField
	m.vm.Print = func(line string) error {
		show(line)
		return nil
	}
	if err := m.vm.Run(s.host.Context, s.program); err != nil {
		return nil, public(err)
	}
	m.vm.Freeze()
	m.frozen, m.vm.Print = true, m.printLater
	return m, nil
}

// restart makes a further machine, and checks that it is like the first.
func (s *script) restart() (*machine, error) {
	m, err := s.start(func(string) {})
	if err != nil {
		return nil, err
	}
	first, again := s.receipts, m.registry.receipts
	if slices.Equal(first, again) {
		return m, nil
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

// borrow returns a machine, which the caller gives back.
func (s *script) borrow() (*machine, error) {
	if m := s.pool.take(); m != nil {
		return m, nil
	}
	m, err := s.restart()
	if err == nil {
		s.pool.adopt(m)
	}
	return m, err
}

var errEarlyDice = errors.New("dice cannot be rolled while house rules load, as there is no fight yet; " +
	`roll in a hook such as "fight_start", and keep the result in vars`)

// drawSteps is what a hook pays to roll, as a table keeps a record of each die.
const drawSteps = 20

func (m *machine) roller() (*dice.Roller, error) {
	if m.fight == nil {
		return nil, errEarlyDice
	}
	m.vm.Charge(drawSteps, 0)
	return m.fight.Roller(), nil
}

// lineBytes is what it takes to hold back a line, besides its text.
const lineBytes = 64

// printLater holds a hook's line back until its command has succeeded.
func (m *machine) printLater(line string) error {
	meter, host := combat.Internals(m.fight).Meter(), &m.script.host
	if meter.Bytes += int64(len(line)) + lineBytes; meter.Bytes > host.Limits.Memory {
		return overLimit("the hooks of one command have printed more than %d bytes", host.Limits.Memory)
	}
	m.fight.OnSuccess(func() { host.Print(line) })
	return nil
}
