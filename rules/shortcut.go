package rules

import (
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// A repeater is a system in which a step is a round, which may depend on nothing but
// the fight's state and the totals of its rolls.
type repeater interface {
	// Repeats reports whether that is so, given no house rule and no invocation.
	Repeats() bool
}

// Hasten takes a trial to where some calls of [Fight.Step] would, and often to its end,
// passing over the rounds that earlier trials have played. It does nothing unless the fight
// is a plain duel. The fight must have a seeded roller, and no listener.
func (e internals) Hasten() error {
	system, ok := e.system.(repeater)
	if !ok || !system.Repeats() || len(e.combatants) != 2 || e.hasRules || e.tactics != TacticsPlain || e.decider != nil {
		return nil
	}
	if e.shortcuts == nil {
		e.shortcuts = newShortcuts(e.Fight)
	}
	return e.shortcuts.play()
}

// shortcuts remember where each round of a duel has led, by its state and the totals of its
// dice. When those come up again, or others of their class in a contest, the dice are drawn but
// the round is not played. The room for links is taken at the start, and a trial that needs
// more goes on without them.
type shortcuts struct {
	*cursor
	sorted   bool               // the round just played had a contest of two whole 4dF
	classOf  [contestWays]uint8 // of the last such
	duelists [2]numbering
	// links has one for each place, and then the forks, which have one for each total.
	links []link
}

// A numbering gives a number to each state that one combatant has had.
type numbering struct {
	states  []flat
	numbers map[flat]int
}

// A place is a state of the duel: the two combatants' numbers, as digits.
type place int32

// A link says how a round goes on. Above 0 it is where a fork begins, at which 4dF are
// thrown. Below 0 it is the complement of the place where the round ends, and 0 is unknown.
type link int32

const (
	maxNumbered = 256
	places      = maxNumbered * maxNumbered
	forkSize    = 9 // the totals of 4dF
	maxLinks    = places + forkSize<<15
	// usualContests is more than the terms on which most duelists ever meet.
	usualContests = 256
)

func newShortcuts(f *Fight) *shortcuts {
	s := &shortcuts{links: make([]link, places, maxLinks)}
	s.cursor = internals{Engine{f}}.stateTable().cursorOn(f, private.Guide{Pick: s.noteContest})
	s.forgetContests(usualContests)
	for i := range s.duelists {
		s.duelists[i] = numbering{make([]flat, 0, maxNumbered), make(map[flat]int, maxNumbered)}
	}
	return s
}

// noteContest is a [private.PickFunc] that leaves the dice to the roller.
func (s *shortcuts) noteContest(ways int, _ func() []private.Class) (way int, ok bool) {
	if s.rollGroup.contest != nil && ways == contestWays {
		s.sorted, s.classOf = true, s.sortContest().classOf
	}
	return 0, false
}

func (s *shortcuts) play() error {
	f := s.fight
	at, ok := s.locate(0)
	for ok {
		if at = s.skip(at); !s.goesOn() {
			break
		}
		from := at
		start, _ := f.roller.Position()
		counted := f.counted()
		s.sorted, s.rollGroup.open = false, false
		if f.rolls.used <= 2 { // after a round of several contests, as of archers, sorting would not pay
			f.clock.cursor = s.cursor
		}
		err := f.Step()
		if f.clock.cursor = nil; err != nil {
			return err
		}
		at, ok = s.locate(from)
		ok = ok && f.counted() == counted && s.remember(from, at, start)
	}
	return nil
}

// goesOn reports whether a round is to come, other than the last that is allowed.
func (s *shortcuts) goesOn() bool {
	return !s.fight.clock.over && s.fight.clock.round+1 < s.fight.maxRounds
}

// skip takes the fight past every round that is known, and returns where it then stands.
func (s *shortcuts) skip(at place) place {
	f, round := s.fight, s.fight.clock.round
	for s.goesOn() {
		start, _ := f.roller.Position()
		next := s.links[at]
		for next > 0 {
			next = s.links[s.throwAt(next)]
		}
		if next == 0 {
			f.roller.MoveTo(start)
			break
		}
		at = place(^next)
		f.clock.round++
	}
	if f.clock.round > round {
		for i, c := range f.combatants {
			state := &s.duelists[i].states[at.digit(i)]
			f.setStanding(c, state.status, state.side)
			c.state.flat = *state
		}
		Engine{f}.Judge()
	}
	return at
}

// throwAt throws 4dF, and returns which of the links is that fork's for their total.
func (s *shortcuts) throwAt(fork link) int {
	return int(fork) + s.fight.roller.Fudge().Total() + forkSize/2
}

// remember draws again the dice of the round just played, and links its two ends by them.
// It reports whether it could.
func (s *shortcuts) remember(from, to place, start dice.Position) bool {
	f := s.fight
	throws := 0
	for _, r := range f.rolls.all[:f.rolls.used] {
		if r.dice.Len() == 4 {
			throws++
		}
	}
	end, _ := f.roller.Position()
	if end.Draws-start.Draws != uint64(throws) || len(s.links)+max(throws, 1+forkSize)*forkSize > maxLinks {
		return false
	}
	if s.sorted && f.rolls.used == 2 {
		s.linkClass(from, to)
		return true
	}
	f.roller.MoveTo(start)
	i := int(from)
	for range throws {
		i = s.throwAt(s.forkAt(i))
	}
	s.links[i] = ^link(to)
	return true
}

// linkClass links the ends of a round that was one contest, by all the dice of its class.
func (s *shortcuts) linkClass(from, to place) {
	rolls, first := s.rollGroup.rolls, int(s.forkAt(int(from)))
	thrown := s.classOf[rolls[0].Natural()+forkSize/2+forkSize*(rolls[1].Natural()+forkSize/2)]
	for way, class := range &s.classOf {
		if class == thrown {
			s.links[int(s.forkAt(first+way%forkSize))+way/forkSize] = ^link(to)
		}
	}
}

// forkAt returns the fork that a link leads to, which it makes if need be.
func (s *shortcuts) forkAt(i int) link {
	if s.links[i] == 0 {
		s.links[i] = link(len(s.links))
		s.links = s.links[:len(s.links)+forkSize]
	}
	return s.links[i]
}

func (p place) digit(duelist int) int {
	if duelist == 0 {
		p /= maxNumbered
	}
	return int(p % maxNumbered)
}

// locate returns the place where the fight stands, which is often much like another. It
// has none if the scene or a combatant's lists have changed, or the numbers have run out.
func (s *shortcuts) locate(like place) (at place, ok bool) {
	if !s.fight.scene.state.equal(&s.opening.scene.state) {
		return 0, false
	}
	for i, c := range s.fight.combatants {
		n, ok := s.duelists[i].number(&c.state.flat, like.digit(i))
		if !ok || !c.state.sameLists(&s.opening.combatants[i].state) {
			return 0, false
		}
		at = at*maxNumbered + place(n)
	}
	return at, true
}

// number tries its guess first, which is quicker than the map.
func (k *numbering) number(state *flat, guess int) (n int, ok bool) {
	if guess < len(k.states) && k.states[guess] == *state {
		return guess, true
	}
	if n, ok = k.numbers[*state]; ok || len(k.states) == maxNumbered {
		return n, ok
	}
	n = len(k.states)
	k.numbers[*state], k.states = n, append(k.states, *state)
	return n, true
}
