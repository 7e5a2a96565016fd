package lua

import "sync"

// A pool lends out the machines of one script. It keeps every machine that it
// has made, so a script is loaded again only when more fights run at once than
// ever before.
type pool struct {
	// near remembers the machine that each processor took last, so that it is
	// found without a lock. A machine's own flag says whether it is free.
	near sync.Pool

	mu  sync.Mutex
	all []*machine
}

// take returns an idle machine, or nil if there is none.
func (p *pool) take() *machine {
	if m, ok := p.near.Get().(*machine); ok && m.take() {
		p.near.Put(m)
		return m
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.all {
		if m.take() {
			p.near.Put(m)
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

func (m *machine) take() bool { return m.taken.CompareAndSwap(false, true) }
func (m *machine) giveBack()  { m.taken.Store(false) }
