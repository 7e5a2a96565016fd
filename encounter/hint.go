package encounter

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/rules"
)

// HintOptions shape a hint. The zero value is the defaults.
type HintOptions struct {
	// OddsOptions bound the exact odds of a duel, beyond which it too is estimated. Its
	// Workers are also those of the trials.
	OddsOptions
	// Trials is how often an estimate plays each choice; 0 is 2,000.
	Trials int
	Seed   dice.Seed
	// TrialProgress is as the Progress of [SimOptions].
	TrialProgress func(done, total int)
}

// A Hint ranks what a combatant may choose by the chance that its side wins, if the
// tactics then play on for everyone.
type Hint struct {
	Who  string `json:"who"`
	Side string `json:"side"`
	// Exact is false if each choice was played Trials times, all on the same seeds.
	Exact   bool         `json:"exact"`
	Trials  int          `json:"trials,omitempty"`
	Choices []HintChoice `json:"choices"` // best first
}

// A HintChoice is an action, or an answer to the waiting question.
type HintChoice struct {
	Action *Action `json:"action,omitempty"` // as [Table.Legal] gives it
	Choice string  `json:"choice,omitempty"` // the ID of an answer
	Win    float64 `json:"win"`
	// Low and High are the 95% interval of an estimate.
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
	// Tied means that it cannot be told apart from the first choice, which never has it.
	Tied bool `json:"tied,omitempty"`
}

// Phrase returns the action's [Action.Phrase], or the answer.
func (c HintChoice) Phrase(l rules.Ladder) string {
	if c.Action != nil {
		return c.Action.Phrase(l)
	}
	return c.Choice
}

// FightHint ranks the single actions that a combatant may take next, in place of any that it
// has declared. The chances are exact if just two stand. The fight is not changed, and its
// roller, listener and decider play no part.
//
// In Majestic the tactics play the rest of the turn. For one whose turn it is not, the
// hint is for its next: the actions are those that will probably be legal then, and
// whenever one is not, the tactics choose.
func FightHint(ctx context.Context, fight *rules.Fight, who string, o HintOptions) (*Hint, error) {
	if err := combat.Internals(fight).Idle(); err != nil {
		return nil, err
	}
	c, err := fight.Combatant(nameIn(fight, who))
	if err != nil {
		return nil, err
	}
	actions, moves, err := study.Actions(c)
	if err != nil {
		return nil, err
	}
	choices := mapped(actions, func(own fmt.Stringer) HintChoice {
		a, from := new(Action), reflect.New(reflect.TypeOf(own)).Elem()
		from.Set(reflect.ValueOf(own))
		_ = copyAction(reflect.ValueOf(a).Elem(), from, "") // Action has every field
		return HintChoice{Action: a}
	})
	return rank(ctx, fight, Hint{Who: c.Name(), Side: c.Side(), Choices: choices}, moves, o)
}

// Hint is [FightHint] from here, in the sense of [Table.Odds]. While a question waits it
// ranks the answers, and a hint for anyone else, or on dice, gets [ErrWaiting].
func (t *Table) Hint(ctx context.Context, who string, o HintOptions) (*Hint, error) {
	start, err := t.start()
	if err != nil {
		return nil, err
	}
	if start.Opening == nil {
		return FightHint(ctx, start.Fight, who, o)
	}
	who = nameIn(start.Fight, who)
	if _, err := t.Legal(who); err != nil {
		return nil, err
	}
	q, cast := t.waiting.Question, t.View().Combatants
	i := slices.IndexFunc(cast, func(c CombatantView) bool { return c.Name == who })
	if who != q.Who || q.Dice != nil || i < 0 {
		return nil, fmt.Errorf("%s has nothing to choose: %w for %s: %s", who, ErrWaiting, q.addressee(), q.Prompt)
	}
	ids := choiceIDs(q.Choices)
	choices := mapped(ids, func(id string) HintChoice { return HintChoice{Choice: id} })
	return rank(ctx, start.Fight, Hint{Who: who, Side: cast[i].Side, Choices: choices}, mapped(ids, t.finishing), o)
}

// rank fills in h, and sorts its choices. Each has the move in the same place.
func rank(ctx context.Context, f *rules.Fight, h Hint, moves []study.Move, o HintOptions) (*Hint, error) {
	trials := sim.Options{Trials: o.Trials, Seed: o.Seed, Workers: o.Workers, Progress: o.TrialProgress}
	ranking, err := study.Rank(ctx, study.Start{Fight: f}, h.Side, moves, o.limits(), trials)
	if err != nil {
		return nil, err
	}
	h.Exact, h.Trials = ranking.Trials == 0, ranking.Trials
	h.Choices = mapped(ranking.Chances, func(c study.Chance) HintChoice {
		choice := h.Choices[c.Opening]
		if choice.Win, choice.Tied = c.Win, c.Tied; c.Interval != nil {
			choice.Low, choice.High = &c.Interval.Low, &c.Interval.High
		}
		return choice
	})
	return &h, nil
}
