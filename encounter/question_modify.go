package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/rules"
)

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
