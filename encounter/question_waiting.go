package encounter

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frayrpg/fray/internal/names"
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
	// Told counts the events that have been delivered, and Digest stands for them.
	Told   int    `json:"told"`
	Digest string `json:"digest"`

	answers *record // the latest
	epoch   int     // of the stage on which it stopped, or 0 if it came from a save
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
	}
	r, events, err := x.try(c, &next)
	if err != nil {
		return err
	}
	if from != nil {
		events = x.untold(&next, events, r.first)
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
	}
	if next.Question, err = x.identify(*r.asked, from, r); err != nil {
		return err
	}
	next.About, next.Passed, next.answers, next.epoch = r.about, r.passed, r.log, x.epoch
	next.Told, next.Digest = next.Told+len(events), digest(next.Digest, events)
	x.waiting = &next
	return nil
}

// untold returns those of a rerun's events that have yet to be delivered. If
// the others are not what was told, it retracts that, and all are untold.
func (x *transaction) untold(w *waiting, events []rules.Event, first *record) []rules.Event {
	if byPerson := w.answers != x.back.waiting.answers; !byPerson && first != nil && first.subject == w.subject() {
		x.events = append(x.events, w.answered(first.choice, first.reason))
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
		if q.ID = from.Question.ID; sameJSON(q, from.Question) {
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

// resume runs the waiting command again, and goes on if it was an Advance.
func (x *transaction) resume(w waiting) error {
	if err := x.attempt(w.Command.Command, &w); err != nil {
		return err
	}
	if _, goesOn := w.Command.Command.(Advance); goesOn {
		return x.advance()
	}
	return nil
}

func (x *transaction) answer(a Answer) error {
	if x.waiting == nil {
		return fmt.Errorf("%w: question %d is not waiting, nor is any other", ErrStale, a.Question)
	}
	w := *x.waiting
	q := &w.Question
	switch {
	case a.Question != q.ID:
		return fmt.Errorf("%w: question %d is not waiting; %d is, for %s", ErrStale, a.Question, q.ID, q.addressee())
	case a.Player != "" && a.Player != q.Player:
		return fmt.Errorf("question %d is for %s, not for %s", q.ID, q.addressee(), names.Printable(a.Player))
	}
	choice, err := q.read(a.Choice)
	if err != nil {
		return err
	}
	x.events = append(x.events, w.answered(choice, ""))
	w.answers = &record{subject: w.subject(), choice: choice, before: w.answers}
	if err := x.resume(w); err != nil {
		wayOut := "cancel the command"
		if _, ofRule := errors.AsType[*rules.HookError](err); ofRule {
			wayOut = "switch the rule off or reload it, and answer again"
		}
		return fmt.Errorf("%w; question %d still waits: %s", err, a.Question, wayOut)
	}
	return nil
}

func (w *waiting) subject() subject { return subject{w.Question.Topic, w.Question.Who, w.About} }

// answered reports an answer, with the reason if no person gave it.
func (w *waiting) answered(choice, reason string) Answered {
	q := &w.Question
	text := q.wording(choice)
	if reason != "" {
		text += " (" + reason + ")"
	}
	return Answered{Question: q.ID, Topic: q.Topic, Who: q.Who, Choice: choice, Text: text}
}

// read returns the answer that a person's text gives to q.
func (q *Question) read(text string) (string, error) {
	if id, ok := choose(q.Choices, text); ok {
		return id, nil
	}
	if text == "" || names.Equal(text, DefaultChoice) {
		return q.Default, nil
	}
	if q.Dice != nil {
		return q.Dice.read(text)
	}
	for _, refused := range q.Refused {
		if names.Equal(refused.ID, text) {
			return "", &rules.IllegalError{Who: q.Who, Action: refused.ID, Reason: refused.Text}
		}
	}
	return "", &rules.IllegalError{
		Who: q.Who, Action: fmt.Sprintf("answer %.40q", text),
		Reason: "it is not one of the choices" + names.Hint(text, choiceIDs(q.Choices)),
	}
}

// wording puts an answer to q in words.
func (q *Question) wording(choice string) string {
	for _, c := range q.Choices {
		if c.ID == choice {
			return c.Text
		}
	}
	if choice == DefaultChoice {
		return "Fray rolls"
	}
	return "rolls " + choice
}

// addressee names who must answer q, as in "Ann (Jin)".
func (q *Question) addressee() string {
	who := cmp.Or(q.Player, "the GM")
	if q.Who != "" && q.Who != q.Player {
		who += " (" + q.Who + ")"
	}
	return names.Printable(who)
}

func (x *transaction) cancel() error {
	w := x.waiting
	if w == nil {
		return errors.New("there is nothing to cancel: no question is waiting")
	}
	x.acknowledge(Cancel{})
	if w.Told > 0 {
		x.events = append(x.events, Retracted{Events: w.Told})
	}
	x.waiting = nil
	return applyModifiers(x.engine(), w.Modifiers)
}
