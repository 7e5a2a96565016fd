package session

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/play/screen"
	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/prose"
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
	t := &Text{out: out, problems: problems}
	t.screen = func() screen.Screen {
		s, system := now(), t.table.System()
		s.Ladder, s.OtherDice = system.Ladder, system.OtherDice
		return s
	}
	t.SetTable(table)
	return t
}

// SetTable implements [Display].
func (t *Text) SetTable(table *encounter.Table) {
	t.table, t.drawn, t.prompted = table, table.View(), screen.Prompt{}
	table.SetColor(t.screen().Color)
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
	case shorthand.Map:
		return s.Field(view), nil
	case shorthand.Rules:
		return s.Rules(view.Rules), nil
	case shorthand.Help:
		return s.Entries(shorthand.HelpOn(table.System(), order.Of)), nil
	case shorthand.Log:
		return s.Narration(order.Of), nil
	default:
		return s.Status(view, table.Plans()), nil
	}
}

// sheet draws one combatant's sheet, or with "" all.
func sheet(s screen.Screen, fight *rules.Fight, who string) (string, error) {
	var all strings.Builder
	if err := prose.Sheet(&all, fight, prose.Style{Color: s.Color}); err != nil {
		return "", err
	}
	text := all.String()
	if i := slices.IndexFunc(fight.Combatants(), func(c *rules.Combatant) bool { return c.Name() == who }); i >= 0 {
		text = strings.Split(text, "\n\n")[i]
	}
	return s.Narration(text), nil
}

// Odds implements [Display].
func (t *Text) Odds(f *encounter.Forecast) { fmt.Fprint(t.out, t.screen().Odds(f)) }

// Hint implements [Display].
func (t *Text) Hint(h *encounter.Hint) { fmt.Fprint(t.out, t.screen().Hint(h)) }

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

// JSON is the display for a program: one object a line, each with a type.
type JSON struct {
	table *encounter.Table
	out   *bufio.Writer
	err   error
}

// A line is what is not an event. It has the fields that its type needs.
type line struct {
	Type     string                        `json:"type"`
	Seed     *dice.Seed                    `json:"seed,omitempty"`
	Save     string                        `json:"save,omitempty"`
	Text     string                        `json:"text,omitempty"`
	Question *encounter.Question           `json:"question,omitempty"`
	View     *encounter.View               `json:"view,omitempty"`
	Plans    map[string][]encounter.Action `json:"plans,omitempty"`
	Actions  []encounter.Action            `json:"actions,omitempty"`
	Odds     *encounter.Forecast           `json:"odds,omitempty"`
	Hint     *encounter.Hint               `json:"hint,omitempty"`
}

// NewJSON returns a display of table, and writes its first line. The seed is
// nil for a fight that is resumed.
func NewJSON(table *encounter.Table, out *bufio.Writer, seed *dice.Seed, save string) *JSON {
	j := &JSON{table: table, out: out}
	j.write(line{Type: "play", Seed: seed, Save: save})
	return j
}

// SetTable implements [Display].
func (j *JSON) SetTable(table *encounter.Table) { j.table = table }

func (j *JSON) write(value any) { j.err = cmp.Or(j.err, json.NewEncoder(j.out).Encode(value)) }

// Prompt implements [Display]. A program needs none.
func (j *JSON) Prompt() string { return "" }

// Reply implements [Display].
func (j *JSON) Reply(reply encounter.Reply) {
	for _, event := range reply.Events {
		j.write(event)
	}
	if reply.Question != nil {
		j.write(line{Type: "question", Question: reply.Question})
	}
}

// Show implements [Display].
func (j *JSON) Show(order shorthand.Order) (err error) {
	shown := line{Type: "text"}
	switch order.Request {
	case shorthand.Status, shorthand.Map, shorthand.Rules:
		shown = line{Type: "view", View: new(j.table.View()), Plans: j.table.Plans()}
	case shorthand.Legal:
		shown.Type = "legal"
		shown.Actions, err = j.table.Legal(order.Of)
	default:
		shown.Text, err = draw(screen.Screen{}, j.table, order)
	}
	if err == nil {
		j.write(shown)
	}
	return err
}

// Odds implements [Display].
func (j *JSON) Odds(f *encounter.Forecast) { j.write(line{Type: "odds", Odds: f}) }

// Hint implements [Display].
func (j *JSON) Hint(h *encounter.Hint) { j.write(line{Type: "hint", Hint: h}) }

// Note implements [Display].
func (j *JSON) Note(text string) { j.write(line{Type: "text", Text: text}) }

// Problem implements [Display].
func (j *JSON) Problem(err error) { j.write(line{Type: "error", Text: err.Error()}) }

// Flush implements [Display].
func (j *JSON) Flush() error { return cmp.Or(j.out.Flush(), j.err) }
