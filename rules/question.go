package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// A Question is a decision that comes up in the middle of a command. Nothing
// is asked when only one choice is legal.
type Question struct {
	// Topic is the kind of decision: [TopicInvoke], [TopicChoice], or one of a system's own,
	// such as majestic.TopicDefense.
	Topic   string   `json:"topic"`
	Who     string   `json:"who"`
	Prompt  string   `json:"prompt"`
	Choices []Choice `json:"choices"`
	// Refused holds answers that are not legal now, each with the rule in the way.
	Refused []Choice `json:"refused,omitempty"`
	// Default is the ID of the choice that the tactics would make.
	Default string `json:"default"`
	// Rolls are those that the decision is about, Who's own first.
	Rolls []Result `json:"rolls,omitempty"`
	// Moot means, on [TopicInvoke], that nothing the combatant could still spend or reroll
	// would better the result: who wins, and the wound, stress or morale that follows.
	Moot bool `json:"moot,omitempty"`
	// Rule is the house rule that asks, if any.
	Rule string `json:"rule,omitempty"`
	// Number counts the questions put to the decider in this command, from 0.
	Number int `json:"number"`

	// Actor is the one who decides, and Other the other party, or nil.
	Actor *Combatant `json:"-"`
	Other *Combatant `json:"-"`
}

// A Choice is one legal answer to a question.
type Choice struct {
	ID   string `json:"id"`   // the answer that picks it
	Text string `json:"text"` // for people
}

// A Decider answers a question with the ID of a choice. If the answer has to
// come later, it returns [ErrWait].
type Decider func(*Question) (string, error)

// ErrWait is how a [Decider] says that it has no answer yet. The command stops
// and returns a [*Pending], which matches it.
var ErrWait = errors.New("waiting for an answer")

// Pending is the error of a command that stopped at a question. The fight is
// as it was. To go on, give the command again with a decider that now has the
// answer, such as [Answers]: the dice will fall as they did.
type Pending struct {
	// Question is zero if what waits is not a decider, but a dice.Hand for
	// instance.
	Question Question
	// Events are those up to the question, if the fight has a listener. They
	// have not been delivered.
	Events []Event
}

// Error says who is being waited for.
func (p *Pending) Error() string {
	if p.Question.Who == "" {
		return ErrWait.Error()
	}
	return fmt.Sprintf("waiting for %s: %s", p.Question.Who, p.Question.Prompt)
}

// Unwrap returns [ErrWait].
func (p *Pending) Unwrap() error { return ErrWait }

// Answers returns a decider that gives these answers to a command's questions,
// in order, and waits at the next. It starts over with each command.
func Answers(ids ...string) Decider {
	ids = slices.Clone(ids)
	return func(q *Question) (string, error) {
		if q.Number >= len(ids) {
			return "", ErrWait
		}
		return ids[q.Number], nil
	}
}

// SetDecider has every question put to d. With nil, which is the default, the
// tactics decide.
func (f *Fight) SetDecider(d Decider) { f.decider = d }

// Asks reports whether anyone would be asked a question. If not, a system goes
// by its tactics and need not make one.
func (e Engine) Asks() bool { return e.decider != nil || len(e.hooks.decide) > 0 }

// Ask puts q to the house rules and then to the decider, and returns the place
// of the answer among q.Choices. If the command fails, that is q.Default's.
func (e Engine) Ask(q Question) int {
	e.failIfRollerFailed()
	q.Who = q.Actor.Name()
	ids := make([]string, len(q.Choices))
	for i, c := range q.Choices {
		ids[i] = c.ID
	}
	chosen := max(0, slices.Index(ids, q.Default))
	if len(ids) < 2 {
		return chosen
	}
	put := func(d Decider) error {
		q.Number = e.asked // a Decide hook may have asked one of its own
		shown := q         // so that what d does to it changes no answer
		shown.Choices = slices.Clone(q.Choices)
		id, err := d(&shown)
		if errors.Is(err, ErrWait) && !e.rollerFailed() {
			e.waiting = q
		}
		if err != nil {
			return err
		}
		i := slices.Index(ids, id)
		if i < 0 {
			i = names.Index(ids, id)
		}
		if i < 0 {
			for _, refused := range q.Refused {
				if names.Equal(refused.ID, id) {
					return illegal(q.Actor, refused.ID, refused.Text)
				}
			}
			return illegal(q.Actor, fmt.Sprintf("answer %.40q", id), "it is not one of the choices"+names.Hint(id, ids))
		}
		chosen, q.Default = i, ids[i]
		return nil
	}
	if !e.deciding { // or a Decide hook that asks would be asked its own question
		e.deciding = true
		for _, h := range e.hooks.decide {
			e.Hook(h.rule, q.Actor, func() error { return put(h.call) })
		}
		e.deciding = false
	}
	if e.decider != nil && !e.previewing && !e.Failed() {
		e.Fail(put(e.decider))
		e.asked++
	}
	return chosen
}

// TopicChoice is the topic of a question from [Combatant.Ask].
const TopicChoice = "choice"

// Ask has c's player choose, and returns the choice. It is a question like any other:
// the first choice is the default, which trials, odds and the tactics take unless a Decide
// hook answers otherwise. A hook that gets an error should return it, since that may be
// how the command waits for the answer.
func (c *Combatant) Ask(prompt string, choices ...string) (choice string, err error) {
	if prompt == "" || len(choices) == 0 {
		return "", errors.New("a question needs a prompt and at least one choice")
	}
	if err := cmp.Or(checkText("a prompt", prompt), checkNames("choice", choices)); err != nil {
		return "", err
	}
	e := Engine{c.fight}
	err = e.Change(func() error {
		e.chargeSteps(throwSteps + len(prompt)/noteBytesPerStep + len(choices))
		if choice = choices[0]; e.Asks() {
			q := Question{Topic: TopicChoice, Actor: c, Prompt: prompt, Default: choice, Rule: e.runningRule()}
			for _, id := range choices {
				q.Choices = append(q.Choices, Choice{ID: id, Text: id})
			}
			choice = choices[e.Ask(q)]
		}
		if len(choices) > 1 && e.Listening() {
			e.Emit(Chose{Who: c.Name(), Rule: e.runningRule(), Prompt: prompt, Choice: choice})
		}
		return nil
	})
	return choice, err
}
