package encounter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
)

// load puts a new table where a save says, and checks all that it takes from
// it. The states in the history are checked as an Undo or a Redo reaches them.
func (t *Table) load(s *savedTable) (err error) {
	switch {
	case s.Seed == nil:
		return errors.New("it has no seed")
	case s.LastQuestion < 0:
		return errors.New("its last question has a negative number")
	case len(s.Undo)+len(s.Redo) > t.history.limit:
		return errors.New("it holds more history than its limit")
	}
	if err := restoreWhole(t.stage.fight, s.State); err != nil {
		return err
	}
	for _, seat := range s.Seats {
		if err := t.seat(seat); err != nil {
			return err
		}
	}
	t.lastQuestion = s.LastQuestion
	t.narrator.MeetAll(t.stage.fight)

	u := unpacking{seed: *s.Seed, lastQuestion: s.LastQuestion, answers: []*record{nil}}
	for _, a := range s.Answers {
		if a.After < 0 || a.After >= len(u.answers) {
			return errors.New("an answer comes after one that is not there")
		}
		u.answers = append(u.answers, &record{subject: a.subject, choice: a.Choice, before: u.answers[a.After]})
	}
	if t.play, err = u.play(s.savedPlay); err != nil {
		return err
	}
	var pastErr, futureErr error
	t.history.past, pastErr = u.moments(s.Undo)
	t.history.future, futureErr = u.moments(s.Redo)
	return cmp.Or(pastErr, futureErr)
}

// unpacking holds what the parts of a save share.
type unpacking struct {
	seed         dice.Seed
	lastQuestion int
	answers      []*record // by place
}

func (u unpacking) moments(saved []savedMoment) (all []moment, err error) {
	for _, m := range saved {
		p, err := u.play(m.savedPlay)
		if err == nil && m.Seat != nil {
			err = m.Seat.check()
		}
		if err != nil {
			return nil, fmt.Errorf("in its history: %w", err)
		}
		all = append(all, moment{m.change, p})
	}
	return all, nil
}

func (u unpacking) play(s savedPlay) (play, error) {
	if s.Draws == nil {
		return play{}, errors.New("it does not say how many draws the dice have made")
	}
	p := play{position: dice.Position{Seed: u.seed, Draws: uint64(*s.Draws)}, mode: s.Dice}
	if w := s.Waiting; w != nil {
		if w.LastAnswer < 0 || w.LastAnswer >= len(u.answers) {
			return play{}, errors.New("the waiting command has an answer that is not there")
		}
		if err := w.check(u.lastQuestion); err != nil {
			return play{}, fmt.Errorf("the waiting command: %w", err)
		}
		p.waiting, w.answers = &w.waiting, u.answers[w.LastAnswer]
	}
	return p, nil
}

func (w *waiting) check(lastQuestion int) error {
	switch w.Command.Command.(type) {
	case fightCommand, Join, Resolve, Advance:
	default:
		return errors.New("it is missing, or is of a kind that cannot wait")
	}
	for _, m := range w.Modifiers {
		if err := m.Effect.Check(); err != nil {
			return err
		}
	}
	switch q := &w.Question; {
	case w.Told < 0 || w.Passed < 0:
		return errors.New("it has a negative count")
	case q.ID < 1 || q.ID > lastQuestion:
		return fmt.Errorf("question %d was never asked", q.ID)
	case (q.Dice != nil) != (q.Topic == TopicDice):
		return errors.New("its question's topic and dice do not agree")
	case q.Dice == nil && !slices.Contains(choiceIDs(q.Choices), q.Default):
		return errors.New("its question's default is not one of the choices")
	case q.Dice != nil && (q.Default != DefaultChoice || q.Dice.Count < 1 || q.Dice.Count > 4 || q.Dice.Sides < 0):
		return errors.New("its question is for dice that cannot be rolled")
	}
	return names.Check(w.Question.Topic)
}
