package lua

import "sync"

// A pool lends out the machines of one script. It keeps every machine that it
// has made, so a script is loaded again only when more fights run at once than
// ever before.
type pool struct {
	// near finds a machine without a lock. It may forget one, or offer one
	// that is taken, so a machine's own flag has the last word.
	near sync.Pool

	mu  sync.Mutex
	all []*machine
}

// take returns an idle machine, or nil if there is none.
func (p *pool) take() *machine {
	if m, ok := p.near.Get().(*machine); ok && m.taken.CompareAndSwap(false, true) {
		return m
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.all {
		if m.taken.CompareAndSwap(false, true) {
			return m
		}
	}
	return nil
}

// adopt adds a new machine, as taken by the caller.
func (p *pool) adopt(m *machine) {
	m.taken.Store(true)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.all = append(p.all, m)
}

func (p *pool) giveBack(m *machine) {
	m.taken.Store(false)
	p.near.Put(m)
}
