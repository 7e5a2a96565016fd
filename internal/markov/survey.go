package markov

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// A survey estimates the size of a chain long before its states have all been
// explored. Again and again it takes any state that it knows and lets the dice
// fall in any one way, which finds states at a small part of the cost.
type survey struct {
	*enumerator
	cursor private.Cursor
	found  []sampledState
	places map[string]int // in found
}

type sampledState struct {
	key   string
	round int
	p     float64 // of the likeliest way there that was seen
	times int     // that it was seen
	tried int     // steps from it
}

const (
	// A survey is made when one part in so many of the work or the memory is
	// spent. It goes in stages, each a part of the work.
	surveyAfter = 400
	stageShare  = 1000
	maxStages   = 20
	// It tries the newest state this often, and otherwise picks among this many.
	surveyPursuit, surveyChoice = 3, 8
	// It follows no way less likely than this, so that a count with no bound does
	// not lead it on. A state has many ways to it, so this is far below negligible.
	surveyFloor = negligible * negligible
)

// refuseIfTooLarge refuses a chain that a survey shows to be too large.
func (s *solver) refuseIfTooLarge(ctx context.Context) error {
	if s.surveyed || s.ways < s.MaxWork/surveyAfter && s.bytes < s.MaxMemory/surveyAfter {
		return nil
	}
	s.surveyed = true
	v := survey{enumerator: newEnumerator(s.weight), places: map[string]int{}}
	v.path.random = rand.New(rand.NewPCG(1, 1))   //nolint:gosec // the same steps every time
	v.cursor = s.fight.NewCursor(private.Guide{}) // sorting dice into classes would cost more than the step
	for i := range s.states {
		v.note(s.states[i].key, s.now, 1).times = 0
	}
	steps, rate := int(min(s.MaxWork, s.weight.share(defaultMaxWork))/stageShare), s.ways/int64(s.explored)
	states, most := int64(len(v.found)), min(s.MaxWork/rate, s.MaxMemory/stateBytes)
	for left := int64(maxStages - 1); left >= 0; left-- {
		for i := 0; i < steps && ctx.Err() == nil; i++ {
			v.sample()
		}
		before := states
		if states = v.states(); states*stateBytes > s.MaxMemory {
			return s.outOfMemory()
		}
		// It goes on only while the estimate grows fast enough to pass a limit.
		if err := s.within(max(0, states-int64(s.explored)) * rate); err != nil || states+left*(states-before) < most {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return nil
}

// sample takes one step. An error is left for the solver to find in its turn.
func (v *survey) sample() {
	pa := &v.path
	from := v.nextState()
	pa.choices = pa.choices[:0]
	pa.begin(1)
	v.cursor.Load(from.key, from.round)
	after, err := v.cursor.Step(v.roller)
	_ = v.settle(err, func(p float64) error {
		if p *= from.p; !after.Over && p >= surveyFloor {
			v.note(string(v.cursor.Key()), after.Round, p)
		}
		return nil
	})
	v.roller.Rewind(dice.Mark{}) // which clears any error
}

// nextState returns the least tried of a few states, so that the survey spreads out.
func (v *survey) nextState() sampledState {
	var best *sampledState
	for range surveyChoice {
		if next := &v.found[v.path.random.IntN(len(v.found))]; best == nil || next.tried+next.times < best.tried+best.times {
			best = next
		}
	}
	if last := &v.found[len(v.found)-1]; last.tried < surveyPursuit {
		best = last
	}
	best.tried++
	return *best
}

func (v *survey) note(key string, round int, p float64) *sampledState {
	i, ok := v.places[key]
	if !ok {
		i = len(v.found)
		v.places[key], v.found = i, append(v.found, sampledState{key: key, round: round})
	}
	v.found[i].p = max(v.found[i].p, p)
	v.found[i].times++
	return &v.found[i]
}

// states estimates how many there are: the more that were seen once, against
// those seen twice, the more were not seen. It doubles Chao's figure for those,
// which is a lower bound, and for fights falls short by more than half.
func (v *survey) states() int64 {
	var once, twice int64
	for i := range v.found {
		switch v.found[i].times {
		case 1:
			once++
		case 2:
			twice++
		}
	}
	return int64(len(v.found)) + once*once/max(twice, once/5+1)
}
