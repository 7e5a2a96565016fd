package session

import (
	"bufio"
	"cmp"
	"encoding/json"

	"github.com/frayrpg/fray/cmd/fray/internal/screen"
	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

// JSON is the display for a program: one object a line, each with a type.
type JSON struct {
	table *encounter.Table
	out   *bufio.Writer
	err   error
}

// A line is what is not an event. It has the fields that its type needs.
type line struct {
	Type     string              `json:"type"`
	Seed     *dice.Seed          `json:"seed,omitempty"`
	Save     string              `json:"save,omitempty"`
	Text     string              `json:"text,omitempty"`
	Question *encounter.Question `json:"question,omitempty"`
	View     *encounter.View     `json:"view,omitempty"`
	Actions  []encounter.Action  `json:"actions,omitempty"`
}

// NewJSON returns a display of table, and writes its first line. The seed is
// nil for a fight that is resumed.
func NewJSON(table *encounter.Table, out *bufio.Writer, seed *dice.Seed, save string) *JSON {
	j := &JSON{table: table, out: out}
	j.write(line{Type: "play", Seed: seed, Save: save})
	return j
}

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
	case shorthand.Status, shorthand.Rules:
		shown = line{Type: "view", View: new(j.table.View())}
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

// Note implements [Display].
func (j *JSON) Note(text string) { j.write(line{Type: "text", Text: text}) }

// Problem implements [Display].
func (j *JSON) Problem(err error) { j.write(line{Type: "error", Text: err.Error()}) }

// Flush implements [Display].
func (j *JSON) Flush() error { return cmp.Or(j.out.Flush(), j.err) }
