package encounter

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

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
	if q.Dice != nil && choice == DefaultChoice {
		roller := x.rollerAfter(&w)
		choice = q.Dice.roll(roller)
		w.Drawn = x.drawnBy(roller)
	}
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
