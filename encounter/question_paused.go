package encounter

import (
	"runtime"
	"time"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/rules"
)

const (
	// pauseFrom is how many combatants make a round worth pausing.
	pauseFrom = 20
	// pauseFor is how long a paused round waits. A table has no Close, so this is what ends
	// the goroutine. Beside an answer that takes longer, a rerun costs little.
	pauseFor = time.Second
)

// A pausedRound saves running a large round again for each answer. It plays the round on a
// copy of the fight, in a goroutine that waits at each question, and so finds the next one.
//
// It is only a cache. Whenever it comes to anything but a question, be that the round's end, an
// error or a panic, the table runs the command again as usual. The goroutine works only while the
// table's caller waits for it, and never pauses in a hook, which might hold a lock or an interpreter.
type pausedRound struct {
	run    *run
	events []rules.Event // all so far

	answered chan *waiting
	asking   chan struct{} // closed when the goroutine has ended

	revision int // of the table, once it waits at the same question
	narrator *prose.Live
}

// resumeRound returns a round that has gone on from w's last answer to another question, or nil.
func (x *transaction) resumeRound(command Command, w *waiting) *pausedRound {
	p := x.paused
	x.paused = nil // until x succeeds
	if !x.mayPause || !w.pausable || w.epoch != x.epoch || !x.isLargeRound(command) {
		return nil
	}
	if p == nil || p.revision != x.revision || !p.resume(w) {
		p = x.startRound(command, w)
	}
	if _, asks := <-p.asking; !asks || len(p.events) < w.Told {
		return nil
	}
	return p
}

func (t *Table) isLargeRound(command Command) bool {
	switch command.(type) {
	case Step, Resolve, Advance:
		return !t.system().byTurns() && len(t.plan.Combatants) >= pauseFrom
	}
	return false
}

// resume hands over an answer, unless the goroutine has stopped waiting.
func (p *pausedRound) resume(w *waiting) bool {
	select {
	case p.answered <- w:
		return true
	case <-p.asking:
		return false
	}
}

func (t *Table) startRound(command Command, w *waiting) *pausedRound {
	f := t.built.Fight.Clone()
	p := &pausedRound{run: t.newRun(f, w), answered: make(chan *waiting), asking: make(chan struct{})}
	take := combat.Internals(f).HoldEvents()
	p.run.pause = func() (answered *waiting) {
		p.events = append(p.events, take()...)
		p.asking <- struct{}{}
		select {
		case answered = <-p.answered:
		case <-time.After(pauseFor):
			runtime.Goexit()
		}
		combat.Internals(f).Meter().Context = t.sending.ctx
		return new(*answered) // as it is now; the table goes on to change it
	}
	go func() {
		defer close(p.asking)
		defer func() { _ = recover() }() // the rerun panics too, where the table's caller can recover
		_, _ = p.run.play(func() error { return perform(f, command) })
	}()
	return p
}

// reply tells of the transaction that resumed p, and keeps p for the next.
func (p *pausedRound) reply(x *transaction) Reply {
	if p.narrator == nil {
		p.narrator = x.narrator.After(x.told)
	}
	x.paused, p.revision = p, x.revision+1
	return x.replyBy(p.narrator, nil, x.events)
}
