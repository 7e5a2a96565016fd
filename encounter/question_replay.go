package encounter

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/rules"
)

// start returns the table as it stands, for a study.
func (t *Table) start() (study.Start, error) {
	switch {
	case t.built == nil:
		return study.Start{}, errZeroTable
	case t.busy:
		return study.Start{}, rules.ErrInCommand
	case t.waiting == nil || t.built.Fight.Over() && !t.waiting.Command.isJoin():
		return study.Start{Fight: t.Fight()}, nil
	}
	return study.Start{Fight: t.Fight(), Opening: t.finishing("")}, nil
}

// finishing returns the move that plays the waiting command to its end. The question gets
// the answer, unless that is "", and the tactics give all others.
func (t *Table) finishing(answer string) study.Move {
	w := t.waiting
	return func(f *rules.Fight) error {
		r := &replay{run: t.newRun(f, w), fresh: f.Roller(), answer: answer}
		r.seeded = nil // the table's dice to come are not for a study
		for a := w.answers; a != nil; a = a.before {
			r.recorded++
		}
		if err := f.SetRoller(dice.FromHand(r)); err != nil {
			return err
		}
		f.SetDecider(r.decide)
		var err error
		if c, isJoin := w.Command.Command.(Join); isJoin {
			_, err = t.builtOn(f).join(c)
		} else {
			err = perform(f, w.Command.Command)
		}
		f.SetDecider(nil)
		if err = cmp.Or(err, f.SetRoller(r.fresh)); err != nil {
			return err
		}
		if r.answer != "" {
			return errors.New("the waiting question does not come up again: a rule must depend only on the fight and its dice")
		}
		return applyModifiers(r.engine, r.modifiers)
	}
}

// A replay is a run that stops for nobody. It serves the recorded dice and answers, and
// after them a study's dice and the tactics' answers.
type replay struct {
	*run
	fresh    *dice.Roller
	answer   string // to the waiting question, until it is given
	recorded int
}

func (r *replay) decide(q *rules.Question) (string, error) {
	s, recorded, ok := r.recallAnswer(q)
	if ok {
		return recorded, nil
	}
	choice := q.Default
	if r.answer != "" && s == r.from.subject() {
		choice, r.answer = r.answer, ""
	}
	r.leaveRecord()
	return choice, nil
}

// leaveRecord notes that the command has come to something new. With no decider it is
// quicker, and exact odds may group its dice.
func (r *replay) leaveRecord() {
	if r.passed == r.recorded && r.answer == "" {
		r.engine.SetDecider(nil)
	}
}

func (r *replay) recallDice(want DiceWanted) (rolled string, ok bool) {
	if r.passed < r.recorded {
		_, rolled, ok = r.recallThrow(&want)
	}
	if !ok {
		r.leaveRecord()
	}
	return rolled, ok
}

// Fudge implements [dice.Hand].
func (r *replay) Fudge(n int) (dice.Fudge, error) {
	if rolled, ok := r.recallDice(DiceWanted{Count: n}); ok {
		throw, err := dice.ParseFudge(n, rolled)
		return new(dice.Roller).Reveal(throw), err // a total that was typed has the faces that the table gives it
	}
	return r.fresh.FudgeN(n), r.fresh.Err()
}

// Die implements [dice.Hand].
func (r *replay) Die(sides int) (int, error) {
	if rolled, ok := r.recallDice(DiceWanted{Count: 1, Sides: sides}); ok {
		return strconv.Atoi(rolled)
	}
	return r.fresh.Die(sides), r.fresh.Err()
}

// RevealFaces implements [dice.Revealer].
func (r *replay) RevealFaces(f dice.Fudge) dice.Fudge { return r.fresh.Reveal(f) }
