package session

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/screen"
	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/narrate"
	"github.com/frayrpg/fray/rules"
)

// Text is the display for a person.
type Text struct {
	table    *encounter.Table
	out      *bufio.Writer
	problems io.Writer
	screen   func() screen.Screen // as it is now, since a window can be resized
	drawn    encounter.View       // as the tracks last showed it
	prompted screen.Prompt        // the last, while it is still in sight
}

// NewText returns a display of table.
func NewText(table *encounter.Table, out *bufio.Writer, problems io.Writer, now func() screen.Screen) *Text {
	table.SetColor(now().Color)
	return &Text{table: table, out: out, problems: problems, screen: now, drawn: table.View()}
}

// Prompt implements [Display].
func (t *Text) Prompt() string {
	view := t.table.View()
	actor := shorthand.Actor(view)
	legal, _ := t.table.Legal(actor) // a rule's fault is reported when the action is tried
	prompt := t.screen().Prompt(view, actor, legal)
	if prompt.Lines != t.prompted.Lines {
		fmt.Fprint(t.out, prompt.Lines)
	}
	if prompt.Menu != t.prompted.Menu {
		fmt.Fprint(t.out, prompt.Menu)
	}
	t.prompted = prompt
	return prompt.Last
}

// Reply implements [Display].
func (t *Text) Reply(reply encounter.Reply) {
	s, view := t.screen(), t.table.View()
	text, tracks := withoutEcho(reply), s.Changes(t.drawn, view)
	if n := len(reply.Events); n > 0 && reply.Events[n-1].EventType() == (rules.Ended{}).EventType() {
		text, tracks = upToLastHeading(text), s.Tracks(view)
	}
	fmt.Fprint(t.out, s.Narration(text))
	if tracks != "" {
		fmt.Fprint(t.out, "\n", tracks, "\n")
	}
	if tracks != "" || view.Question == nil {
		t.drawn = view
	}
	if tracks != "" || view.Question != nil || strings.Count(text, "\n") > 1 {
		t.prompted = screen.Prompt{}
	}
}

// withoutEcho returns a reply's text less the line that repeats a person's
// choice, since what comes of the choice tells it. Nothing comes of a pass, so
// that line stays.
func withoutEcho(reply encounter.Reply) string {
	if len(reply.Events) > 0 {
		if a, ok := reply.Events[0].(encounter.Answered); ok && a.Topic != encounter.TopicDice && a.Choice != "pass" {
			_, rest, _ := strings.Cut(reply.Text, "\n")
			return rest
		}
	}
	return reply.Text
}

// upToLastHeading leaves off the tracks that end a fight's narration, which fit
// only a wide screen.
func upToLastHeading(text string) string {
	at, end := 0, len(text)
	for line := range strings.Lines(text) {
		if at += len(line); line[0] != ' ' && line[0] != '\n' {
			end = at
		}
	}
	return text[:end]
}

// Show implements [Display].
func (t *Text) Show(order shorthand.Order) error {
	text, err := draw(t.screen(), t.table, order)
	fmt.Fprint(t.out, text)
	if order.Request != shorthand.Legal {
		t.prompted = screen.Prompt{}
	}
	return err
}

func draw(s screen.Screen, table *encounter.Table, order shorthand.Order) (string, error) {
	switch view := table.View(); order.Request {
	case shorthand.Sheet:
		return sheet(s, table.Fight(), order.Of)
	case shorthand.Legal:
		legal, err := table.Legal(order.Of)
		if err != nil {
			return "", err
		}
		return s.Legal(order.Of, legal), nil
	case shorthand.Rules:
		return s.Rules(view.Rules), nil
	case shorthand.Help:
		return s.Entries(shorthand.HelpOn(view.System, order.Of)), nil
	default:
		return s.Status(view), nil
	}
}

// sheet draws one combatant's sheet, or with "" all.
func sheet(s screen.Screen, fight *rules.Fight, who string) (string, error) {
	var all strings.Builder
	if err := narrate.Sheet(&all, fight, narrate.Style{Color: s.Color}); err != nil {
		return "", err
	}
	text := all.String()
	if i := slices.IndexFunc(fight.Combatants(), func(c *rules.Combatant) bool { return c.Name() == who }); i >= 0 {
		text = strings.Split(text, "\n\n")[i]
	}
	return s.Narration(text), nil
}

// Note implements [Display].
func (t *Text) Note(text string) { fmt.Fprint(t.out, t.screen().Say(text)) }

// Problem implements [Display].
func (t *Text) Problem(err error) {
	t.out.Flush() //nolint:errcheck // the next Flush returns it again
	lines := []string{err.Error()}
	if _, several := errors.AsType[encounter.Problems](err); several {
		lines = strings.Split(err.Error(), "\n")
	}
	for _, line := range lines {
		fmt.Fprint(t.problems, t.screen().Entries([]string{"! \t" + line}))
	}
}

// Flush implements [Display].
func (t *Text) Flush() error { return t.out.Flush() }

// Complete is the [lineedit.Completer] of t's table.
func (t *Text) Complete(typed string) (completed, shown string) {
	completed, options := shorthand.Complete(t.table, typed)
	return completed, t.screen().Options(options)
}
