package encounter

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A Reply is what came of a command.
type Reply struct {
	// Events are each delivered once: those before a question come with it, and
	// not again with its answer.
	Events []rules.Event `json:"events"`
	// Text narrates Events in whole lines, and is safe to show in the table's format.
	Text string `json:"text"`
	// Question is the one that now waits, if any.
	Question *Question `json:"question,omitempty"`
	// Revision is the table's, after the command. It rises with every change, an undo too.
	Revision int `json:"revision"`
}

// UnmarshalJSON reads what [json.Marshal] writes of a reply. An event of a kind
// that is not among [Events] is an error.
func (r *Reply) UnmarshalJSON(data []byte) error {
	type plain Reply // without this method
	read := struct {
		plain
		Events []json.RawMessage `json:"events"`
	}{plain: plain(*r)}
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	if read.Events != nil {
		read.plain.Events = make([]rules.Event, len(read.Events))
	}
	kinds := Events()
	for i, raw := range read.Events {
		event, err := rules.UnmarshalEvent(raw, kinds)
		if err != nil {
			return err
		}
		read.plain.Events[i] = event
	}
	*r = Reply(read.plain)
	return nil
}

// Events returns a zero value of each kind of event that a [Reply] can hold,
// for [rules.UnmarshalEvent].
func Events() (kinds []rules.Event) {
	own := []rules.Event{Acknowledged{}, Answered{}, Retracted{}, Undone{}, Redone{}, Withheld{}}
	for _, kind := range slices.Concat(fate.Events(), majestic.Events(), mass.Events(), own) {
		if !slices.ContainsFunc(kinds, func(k rules.Event) bool { return k.EventType() == kind.EventType() }) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Acknowledged reports a command of which the fight itself tells nothing, such
// as a declaration or a hand-over.
type Acknowledged struct {
	Type    rules.Tag[Acknowledged] `json:"type"`
	Command string                  `json:"command"`       // its type
	Who     string                  `json:"who,omitempty"` // the combatant that it names, if any
	Text    string                  `json:"text"`
}

// EventType returns "acknowledge".
func (Acknowledged) EventType() string { return "acknowledge" }

// Answered reports that a question no longer waits, and how it was answered.
type Answered struct {
	Type     rules.Tag[Answered] `json:"type"`
	Question int                 `json:"question"`
	Topic    string              `json:"topic"`
	Who      string              `json:"who"`
	Choice   string              `json:"choice"` // its ID, or the dice as they were read
	Text     string              `json:"text"`   // the same for people
}

// EventType returns "answer".
func (Answered) EventType() string { return "answer" }

// Retracted reports that events which came with a question no longer hold,
// because the command was canceled or its rules have changed.
type Retracted struct {
	Type rules.Tag[Retracted] `json:"type"`
	// Events is how many of the waiting command's latest events are void.
	Events int `json:"events"`
}

// EventType returns "retract".
func (Retracted) EventType() string { return "retract" }

// Undone reports that a command was taken back, with all its events.
type Undone struct {
	Type    rules.Tag[Undone] `json:"type"`
	Command string            `json:"command"` // its type
	Text    string            `json:"text"`    // what it was, such as "round 2"
}

// EventType returns "undo".
func (Undone) EventType() string { return "undo" }

// Redone reports that a command which was taken back holds again. Its events
// are not repeated.
type Redone struct {
	Type    rules.Tag[Redone] `json:"type"`
	Command string            `json:"command"` // its type
	Text    string            `json:"text"`    // what it was, such as "round 2"
}

// EventType returns "redo".
func (Redone) EventType() string { return "redo" }

// reply narrates events, which carry on from those that were told before.
func (t *Table) reply(told, events []rules.Event) Reply { return t.replyBy(t.narrator, told, events) }

func (t *Table) replyBy(narrator *prose.Live, told, events []rules.Event) Reply {
	s := t.storyteller()
	if replies := t.sending.replies; replies != nil {
		narrate := narrator.Fork(t.built.Fight, told, events)
		replies.retell = func(events []rules.Event) string { return narrate(s.story(events)) }
	}
	return Reply{Events: events, Text: narrator.Tell(t.built.Fight, told, s.story(events)), Question: t.Question()}
}

// A storyteller chooses the events of a reply that are narrated.
type storyteller struct {
	system       system
	waitsForDice bool
}

func (t *Table) storyteller() storyteller {
	return storyteller{t.system(), t.waiting != nil && t.waiting.Question.Dice != nil}
}

func (s storyteller) story(events []rules.Event) []rules.Event {
	events = those(events, func(e rules.Event) bool { return e.EventType() != Withheld{}.EventType() })
	story := make([]rules.Event, 0, len(events))
	for i, e := range events {
		if !s.shownLater(e, events[i+1:]) {
			story = append(story, asNote(e))
		}
	}
	return story
}

// shownLater reports whether what follows an event says as much. A roll shows the real
// dice that were given and the modifier that it used up, and a choice shows its answer.
func (s storyteller) shownLater(event rules.Event, later []rules.Event) bool {
	switch e := event.(type) {
	case Answered:
		for len(later) > 0 && usedUp(later[0], e.Who) {
			later = later[1:]
		}
		if len(later) == 0 {
			return false
		}
		switch next := later[0].(type) {
		case rules.Rolled:
			return e.Topic == TopicDice && next.Who == e.Who
		case rules.DiceRolled:
			return e.Topic == TopicDice && next.Who == e.Who
		case rules.Chose:
			return e.Topic == rules.TopicChoice && next.Who == e.Who
		}
	case rules.EffectChanged:
		if !usedUp(e, e.Who) || e.Effect.Amount == 0 || s.system.imposesOnRoll(e.Effect) {
			return false
		}
		if roll, follows := nextRoll(later, e.Who); follows {
			return slices.Contains(roll.Parts, rules.Part{Name: e.Effect.Name, Amount: e.Effect.Amount})
		}
		return s.waitsForDice // the roll comes with the answer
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

// asNote turns one of the table's own events into a note for the narrator.
func asNote(event rules.Event) rules.Event {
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
