package encounter

import (
	"cmp"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// reply narrates events, which carry on from those that were told before.
func (t *Table) reply(told, events []rules.Event) Reply {
	story := make([]rules.Event, 0, len(events))
	for _, e := range events {
		if roll, ok := e.(rules.Rolled); ok {
			for len(story) > 0 && shownByRoll(story[len(story)-1], roll.Who) {
				story = story[:len(story)-1]
			}
		}
		story = append(story, e)
	}
	for i, e := range story {
		story[i] = asTold(e)
	}
	return Reply{Events: events, Text: t.narrator.Tell(t.stage.fight, told, story), Question: t.Question()}
}

// shownByRoll reports whether a roll of who's that follows an event says as much:
// it shows the real dice that were given, and the modifier that it used up.
func shownByRoll(event rules.Event, who string) bool {
	switch e := event.(type) {
	case Answered:
		return e.Topic == TopicDice && e.Who == who
	case rules.EffectChanged:
		return usedUp(e, who) && e.Effect.Amount != 0 && e.Effect.Name != majestic.Overextended
	}
	return false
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
