package lua

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A Scenario runs scripts that set up fights and play them. Such a script is not
// frozen, and registers no rules: it loads them with rules.load or rules.parse.
// The zero value is ready to use.
type Scenario struct {
	// Host serves the script and the house rules that it loads. Its Limits are
	// for those rules.
	Host Host
	// Limits are the script's own.
	Limits Limits
	// Roller rolls the dice that are given no roller, and serves math.random.
	// With nil, each run starts from seed 0.
	Roller *dice.Roller
	// House applies to every fight, before any house in the fight's options.
	House *House
	// FS holds the files that rules.load can name. With nil there are none.
	FS fs.FS
}

// Run runs a script to its end. Errors call it by the given name.
func (s Scenario) Run(name, source string) error {
	r, program, err := s.prepare(name, source)
	if err != nil {
		return err
	}
	err = publicError(r.vm.Run(r.Host.Context, program))
	if fault, ok := errors.AsType[*Error](err); ok && r.vm.Spent() && errors.Is(err, ErrLimit) {
		fault.Err = ErrScenarioSteps
		fault.Message = fmt.Sprintf("the scenario ran past its limit of %d steps (fights made: %d); "+
			"unless a loop never ends, it needs a higher limit", r.Limits.Steps, r.fights)
	}
	return err
}

func (s Scenario) prepare(name, source string) (r *run, program *sandbox.Program, err error) {
	s.Limits, s.Roller = s.Limits.or(Limits(sandbox.Scenario())).or(ruleLimits()), cmp.Or(s.Roller, dice.Seeded(0))
	s.Host, err = s.Host.withDefaults()
	if err := cmp.Or(err, s.Limits.check()); err != nil {
		return nil, nil, err
	}
	if program, err = sandbox.Compile(name, []byte(source), sandbox.Limits(s.Limits)); err != nil {
		return nil, nil, publicError(err)
	}
	r = &run{Scenario: s, loaded: map[[2]string]*House{}}
	if r.interpreter, err = s.Host.open(s.Limits); err != nil {
		return nil, nil, err
	}
	r.install()
	return r, program, nil
}

// A run is a scenario under way.
type run struct {
	Scenario
	interpreter
	loaded map[[2]string]*House // by name and source
	held   int64                // the most bytes that they can hold
	opaque *glua.LTable         // the metatable of house rules
	ladder rules.Ladder         // the last that was loaded, for words outside a fight
	fights int
}

func (r *run) install() {
	funcs := []rulesFunc{{"load", r.load}, {"parse", r.parse}}
	for _, registrar := range registrars() {
		funcs = append(funcs, rulesFunc{registrar.name, refuse("a scenario cannot register a rule; put it in a file of house rules, " +
			`and give a fight the option house = rules.load("house.lua"), or house = rules.parse[[ ... ]]`)})
	}
	r.setRules(funcs)
	r.setRoller(func() (*dice.Roller, error) { return r.Roller, nil })
	r.setGear(r.House)
	r.bridge.House = func(v glua.LValue, into any) (rules.Ladder, error) {
		r.countFight()
		return r.readHouse(v, into)
	}
	r.ladder = Join(r.House).ladder
	r.bridge.Ladder = func() rules.Ladder { return r.ladder }
	r.opaque = r.strictMetatable(func(string) error { return errOpaque })
	weigh := r.vm.Weigh
	r.vm.Weigh = func(data *glua.LUserData) int64 {
		if house := unwrap(data); house != nil {
			return house.weight()
		}
		return weigh(data)
	}
	r.vm.Print = func(line string) error {
		r.vm.Charge(writeSteps, 0)
		r.Host.Print(line)
		return nil
	}
}

const (
	refundedFights = 5000
	refundShare    = 200 // a fight gives back up to this fraction of the limit
	writeSteps     = 50  // for a line that the host may write out at once
)

// countFight gives steps back for a new fight, so that a scenario can play
// thousands though a loop that gets nowhere ends soon.
func (r *run) countFight() {
	if r.fights++; r.fights <= refundedFights {
		r.vm.Refund(r.Limits.Steps / refundShare)
	}
}

// load serves rules.load(file, ...).
func (r *run) load(args []glua.LValue) (glua.LValue, error) {
	houses := make([]*House, max(len(args), 1))
	for i := range houses {
		var name string
		if err := r.readArgs(`rules.load("house.lua", ...)`, args[i:min(i+1, len(args))], &name); err != nil {
			return nil, err
		}
		source, err := readFile(r.FS, name, r.Host.Limits)
		if err != nil {
			return nil, err
		}
		if houses[i], err = r.house(name, source); err != nil {
			return nil, err
		}
		r.vm.Charge(0, houses[i].weight()) // before it is copied
	}
	return r.wrap(Join(houses...)), nil
}

// parse serves rules.parse(source, [name]).
func (r *run) parse(args []glua.LValue) (glua.LValue, error) {
	source, name := "", "rules"
	into := []any{&source, &name}
	if len(args) < 2 {
		into = into[:1]
	}
	if err := r.readArgs("rules.parse[[ ... ]], or rules.parse(source, name)", args, into...); err != nil {
		return nil, err
	}
	house, err := r.house(name, source)
	if err != nil {
		return nil, err
	}
	return r.wrap(house), nil
}

// What loading house rules costs a scenario.
const (
	readSteps     = 200
	instanceSteps = 10_000
	instanceBytes = 128 << 10
	bytesPerStep  = 32 // the most that one step of loading can have allocated
	houseBytes    = 1024
	entryBytes    = 1024
)

// weight estimates the bytes of a copy of h.
func (h *House) weight() int64 { return houseBytes + entryBytes*int64(len(h.entries)) }

// house loads a script, once in a run.
func (r *run) house(name, source string) (*House, error) {
	r.vm.Charge(readSteps+int64(len(source)/bytesPerStep), 0)
	key := [2]string{name, source}
	if house := r.loaded[key]; house != nil {
		return house, nil
	}
	first, err := r.Host.load(name, []byte(source))
	if err != nil {
		return nil, err
	}
	steps := first.vm.Steps() + int64(len(source))
	r.vm.Charge(instanceSteps+steps, 0)
	if r.held += instanceBytes + min(steps*bytesPerStep, r.Host.Limits.Memory); r.held > r.Limits.Memory {
		return nil, overLimit("%d different scripts of house rules are more than the scenario's memory holds", len(r.loaded)+1)
	}
	r.loaded[key] = &first.registry.house
	return r.loaded[key], nil
}

var errOpaque = errors.New("house rules have no fields; give them to a fight as the option house")

func (r *run) wrap(h *House) glua.LValue {
	r.vm.Charge(0, h.weight())
	r.ladder = laterLadder(r.ladder, h.ladder)
	return &glua.LUserData{Value: h, Metatable: r.opaque}
}

func unwrap(v glua.LValue) *House {
	if data, ok := v.(*glua.LUserData); ok {
		house, _ := data.Value.(*House)
		return house
	}
	return nil
}

// readHouse reads a fight's options.house: loaded rules, a list of them, or a
// table of gear and situations. It returns their ladder.
func (r *run) readHouse(v glua.LValue, into any) (ladder rules.Ladder, err error) {
	given := []glua.LValue{v}
	switch table, ok := v.(*glua.LTable); {
	case v == glua.LNil:
		given = nil
	case ok && table.Len() > 0:
		given = nil
		if err := r.bridge.Decode(v, &given); err != nil {
			return ladder, err
		}
	case ok:
		given = nil
		if err := r.bridge.Decode(v, into); err != nil {
			return ladder, err
		}
	}
	houses := []*House{r.House}
	for _, item := range given {
		house := unwrap(item)
		if house == nil {
			return ladder, errors.New(`house: expected what rules.load("house.lua") or rules.parse returns, or a list of such`)
		}
		r.vm.Charge(0, house.weight())
		houses = append(houses, house)
	}
	sum := Join(houses...)
	sum.prependTo(into)
	return sum.ladder, nil
}
