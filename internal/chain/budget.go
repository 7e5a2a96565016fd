package chain

const (
	// What the tables hold for a state, besides its key, and for an edge.
	stateBytes = 160
	edgeBytes  = 16
	crowdBytes = 12 // for each state

	// edgesPerStep is how many known edges can be followed for the work of
	// running one step, and passWork is the work of moving a crowd on at all.
	edgesPerStep = 32
	passWork     = 8

	// A batch of states is explored between checks on the limits.
	batchWays          = 200_000
	minBatch, maxBatch = 8, 2048
)

// A budget is what a solver has spent.
type budget struct {
	bytes    int64
	ways     int64 // steps that were run
	followed int64 // edges
	explored int   // states, once for each time
	batch    int   // how many to explore next
	surveyed bool
}

// charge counts a batch of states, and sizes the next. waiting is how many more
// are to be explored at this time.
func (s *solver) charge(ways int64, states, waiting int) error {
	first, rate := s.explored == 0, ways/int64(states)
	s.ways, s.explored = s.ways+ways, s.explored+states
	s.batch = int(max(minBatch, min(s.weight.share(batchWays)/rate, maxBatch, 2*int64(s.batch))))
	if first {
		return s.within(0) // an opening step, with its initiative, is no guide to the rest
	}
	rate = min(rate, s.ways/int64(s.explored))
	return s.within(rate * int64(max(waiting, len(s.states)-s.explored)))
}

// within checks the limits, given the work that is foreseen.
func (s *solver) within(foreseen int64) error {
	s.followed += passWork * edgesPerStep
	if s.ways+s.followed/edgesPerStep+foreseen > s.MaxWork {
		return tooMany("they would take over %d steps to solve", s.MaxWork)
	}
	bytes := s.bytes + crowdBytes*int64(len(s.states))*int64(len(s.due)+len(s.spare)+1)
	if s.Memory != nil {
		bytes += s.Memory()
	}
	if bytes > s.MaxMemory {
		return s.outOfMemory()
	}
	return nil
}

func (s *solver) outOfMemory() error {
	if s.MaxMemory < 1<<20 {
		return tooMany("they would take over %d bytes of memory", s.MaxMemory)
	}
	return tooMany("they would take over %d MiB of memory", s.MaxMemory>>20)
}
