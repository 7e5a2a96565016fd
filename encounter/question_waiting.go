package encounter

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// waiting is a command that stopped at a question. The fight is as it was
// before, and the command is run again with each answer. A table and its
// history share one, so it is never changed in place.
type waiting struct {
	Command  keptCommand `json:"command"`
	Question Question    `json:"question"`
	// About is what an answer to Question will be recorded as being for.
	About string `json:"about"`
	// Passed counts the decisions and throws that come before Question.
	Passed    int            `json:"passed"`
	Modifiers []lateModifier `json:"modifiers,omitempty"`
	// Drawn counts the roller's draws for the throws among its answers.
	Drawn uint64 `json:"drawn,omitempty"`
	// Declared are those who had declared, if it is a round. Other rules may void
	// a declaration, and the tactics must not then act in its place.
	Declared []string `json:"declared,omitempty"`
	// Told counts the events that have been delivered, and Digest stands for them.
	Told   int    `json:"told"`
	Digest string `json:"digest"`

	answers *record // the latest
	// newcomers have joined in the command so far. Only what never changes can be read of them.
	newcomers []*rules.Combatant
	epoch     int  // of the fight in which it stopped, or 0 if it came from a save
	pausable  bool // at Question; see [pausedRound]
}

// A keptCommand is a command with its JSON, which is known to read back.
type keptCommand struct {
	Command
	json []byte
}

func keep(c Command) (kept keptCommand, err error) {
	data, err := json.Marshal(c)
	if err == nil {
		err = kept.UnmarshalJSON(data)
	}
	return kept, err
}

func (k keptCommand) MarshalJSON() ([]byte, error) { return k.json, nil }

func (k *keptCommand) UnmarshalJSON(data []byte) (err error) {
	k.json = slices.Clone(data)
	k.Command, err = UnmarshalCommand(data)
	return err
}

func (k keptCommand) isJoin() bool {
	_, is := k.Command.(Join)
	return is
}

// attempt runs one command of the engine's, and leaves it waiting if it needs a
// person. from is where it stopped before, or nil if it is new.
func (x *transaction) attempt(c Command, from *waiting) error {
	next := waiting{}
	if from != nil {
		next = *from
		if late := x.lostDeclarations(from); late != nil {
			return errors.New(someNames(late) + " must declare again")
		}
	}
	r, events, err := x.try(c, &next)
	if err != nil {
		return err
	}
	if from != nil {
		events = x.undeliveredEvents(&next, events, r.first)
	}
	for r.asked != nil && r.asked.Dice != nil && len(events) > 0 && usedUp(events[len(events)-1], r.asked.Who) {
		events = events[:len(events)-1] // it comes with the roll, which a Modify may yet add to
	}
	x.events = append(x.events, events...)
	if r.asked == nil {
		x.waiting = nil
		x.position, _ = r.seeded.Position()
		return applyModifiers(x.engine(), r.modifiers)
	}

	if from == nil {
		if next.Command, err = keep(c); err != nil {
			return err
		}
		next.Declared = x.declaredFor(c)
	}
	if next.Question, err = x.identify(*r.asked, from, r); err != nil {
		return err
	}
	next.About, next.Passed, next.Drawn, next.answers, next.epoch = r.about, r.passed, r.drawn, r.log, x.epoch
	next.newcomers, next.pausable = r.newcomers, r.pausable
	next.Told, next.Digest = next.Told+len(events), digest(next.Digest, events)
	x.waiting = &next
	return nil
}

// declaredFor returns those whose declarations a command plays out.
func (t *Table) declaredFor(c Command) (who []string) {
	switch c.(type) {
	case Step, Resolve, Advance:
		for _, each := range t.engine().All() {
			if t.system().declared(t.built.Fight, each.Name()) != nil {
				who = append(who, each.Name())
			}
		}
	}
	return who
}

// lostDeclarations returns those whose declarations for w have not outlasted a change of rules.
func (t *Table) lostDeclarations(w *waiting) (who []string) {
	if w.epoch == t.epoch {
		return nil
	}
	for _, name := range w.Declared {
		if t.system().declared(t.built.Fight, name) == nil {
			who = append(who, name)
		}
	}
	return who
}

// undeliveredEvents returns those of a rerun's events that have yet to be delivered. If
// the others are not what was told, it retracts that, and returns them all.
func (x *transaction) undeliveredEvents(w *waiting, events []rules.Event, first *record) []rules.Event {
	if byPerson := w.answers != x.back.waiting.answers; !byPerson && first != nil && first.subject == w.subject() {
		x.events = append(x.events, w.answered(either(w.Question.Dice != nil, DefaultChoice, first.choice), first.reason))
	}
	if w.Told <= len(events) && (w.epoch == x.epoch || digest("", events[:w.Told]) == w.Digest) {
		x.told = events[:w.Told]
		return events[w.Told:]
	}
	x.events = append(x.events, Retracted{Events: w.Told})
	w.Told, w.Digest = 0, ""
	return events
}

// digest extends a digest of events by more of them.
func digest(before string, events []rules.Event) string {
	for _, e := range events {
		data, _ := json.Marshal(e) // an event is plain data
		sum := sha256.Sum256(append(data, before...))
		before = hex.EncodeToString(sum[:8])
	}
	return before
}

// identify gives q an ID: that of the question which waited, if it is the same.
func (x *transaction) identify(q Question, from *waiting, r *run) (Question, error) {
	if from != nil && r.passed == from.Passed && r.log == x.back.waiting.answers {
		old := from.Question
		q.ID, old.Prompt = old.ID, q.Prompt // a save may have other words for it
		if r.about == from.About && sameJSON(q, old) {
			return q, nil
		}
	}
	if x.lastQuestion >= math.MaxInt32 {
		return q, errors.New("this table has run out of question numbers")
	}
	x.lastQuestion++
	q.ID = x.lastQuestion
	return q, nil
}

// sameJSON is for values of which one may have been through a save.
func sameJSON[T any](a, b T) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// resume runs the waiting command again, and goes on from there.
func (x *transaction) resume(w waiting) error {
	if err := x.attempt(w.Command.Command, &w); err != nil {
		return err
	}
	return x.continueAdvance(&w)
}

// continueAdvance plays on if w was an Advance, unless a question waits.
func (x *transaction) continueAdvance(w *waiting) error {
	if _, goesOn := w.Command.Command.(Advance); goesOn {
		return x.advance()
	}
	return nil
}

// A lateModifier is a [Modify] that was given while a question waited. It takes
// effect in mid-command, right after the last decision or throw that had been
// made, and so falls on no roll that has been shown.
type lateModifier struct {
	After  int          `json:"after"` // how many decisions and throws come before it
	Who    string       `json:"who"`
	Effect rules.Effect `json:"effect"`
}

func (x *transaction) modify(c Modify) error {
	w := *x.waiting
	if len(w.Modifiers) >= rules.MaxEntries {
		return fmt.Errorf("the waiting command has had %d modifiers, which is the limit", len(w.Modifiers))
	}
	late, trial := lateModifier{After: w.Passed, Who: c.Who}, x.Fight()
	trial.Listen(func(event rules.Event) {
		if e, ok := event.(rules.EffectChanged); ok && !e.Ended && e.Who == c.Who {
			late.Effect = e.Effect
		}
	})
	if err := c.apply(trial); err != nil {
		return err
	}
	if w.Passed > 0 {
		w.Modifiers = append(slices.Clip(w.Modifiers), late)
	} else if err := late.apply(x.engine()); err != nil { // nothing has been rolled, so it can come first
		return err
	}
	w.epoch = 0 // a tactic may read it, so what was told has to be checked
	if q := &w.Question; q.Dice != nil && q.Who == c.Who && len(q.Rolls) > 0 && len(q.Rolls[0].Discarded) > 0 {
		x.back.Text += ", but not on this reroll, which keeps the modifiers of its first throw"
	}
	x.acknowledge(c)
	return x.resume(w)
}

// pass notes a decision or a throw, and applies the modifiers that follow it.
func (r *run) pass() {
	r.passed++
	for len(r.modifiers) > 0 && r.modifiers[0].After <= r.passed {
		r.engine.Fail(r.modifiers[0].apply(r.engine))
		r.modifiers = r.modifiers[1:]
	}
}

// apply reports nothing, since its place is among events that have been told.
func (m lateModifier) apply(e rules.Engine) error {
	who, err := e.Combatant(m.Who)
	if err != nil {
		return err
	}
	return e.Change(func() error {
		rules.StateOf(who).SetEffect(m.Effect)
		return nil
	})
}

// applyModifiers keeps those that a command ended without reaching.
func applyModifiers(e rules.Engine, left []lateModifier) error {
	for _, m := range left {
		if err := m.apply(e); err != nil {
			return err
		}
	}
	return nil
}
