package encounter

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// reply narrates events, which carry on from those that were told before.
func (t *Table) reply(told, events []rules.Event) Reply {
	story := make([]rules.Event, 0, len(events))
	for i, e := range events {
		if !t.shownByRoll(e, events[i+1:]) {
			story = append(story, asTold(e))
		}
	}
	return Reply{Events: events, Text: t.narrator.Tell(t.stage.fight, told, story), Question: t.Question()}
}

// shownByRoll reports whether a roll that follows an event says as much: it shows
// the real dice that were given, and the modifier that it used up.
func (t *Table) shownByRoll(event rules.Event, later []rules.Event) bool {
	switch e := event.(type) {
	case Answered:
		for len(later) > 0 && usedUp(later[0], e.Who) {
			later = later[1:]
		}
		_, follows := nextRoll(later[:min(1, len(later))], e.Who)
		return e.Topic == TopicDice && follows
	case rules.EffectChanged:
		if !usedUp(e, e.Who) || e.Effect.Amount == 0 || t.system().imposesOnRoll(e.Effect) {
			return false
		}
		if roll, follows := nextRoll(later, e.Who); follows {
			return slices.Contains(roll.Parts, rules.Part{Name: e.Effect.Name, Amount: e.Effect.Amount})
		}
		return t.waiting != nil && t.waiting.Question.Dice != nil // the roll comes with the answer
	}
	return false
}

func nextRoll(events []rules.Event, who string) (roll rules.Rolled, ok bool) {
	for _, e := range events {
		if roll, ok := e.(rules.Rolled); ok && roll.Who == who {
			return roll, true
		}
	}
	return rules.Rolled{}, false
}

// usedUp reports whether an event is the end of a one-off modifier of who's.
func usedUp(event rules.Event, who string) bool {
	e, ok := event.(rules.EffectChanged)
	return ok && e.Ended && e.Who == who && e.Effect.Until == rules.NextRoll
}

// asTold turns one of the table's own events into a note for the narrator.
func asTold(event rules.Event) rules.Event {
	switch e := event.(type) {
	case Acknowledged:
		return rules.Note{Text: e.Text}
	case Answered:
		return rules.Note{Text: cmp.Or(e.Who, "The GM") + ": " + e.Text}
	case Retracted:
		return rules.Note{Text: "What was told of the waiting command no longer holds"}
	case Undone:
		return rules.Note{Text: "Undone: " + e.Text}
	case Redone:
		return rules.Note{Text: "Redone: " + e.Text}
	}
	return event
}
