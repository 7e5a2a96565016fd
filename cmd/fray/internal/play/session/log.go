package session

import (
	"cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

// roll uses dice of its own, so that the fight's fall as they would have.
func (s *Session) roll(notation string) error {
	expr, err := dice.Parse(notation)
	if err != nil {
		return err
	}
	result, err := expr.Roll(dice.Seeded(dice.NewSeed()))
	if err != nil {
		return err
	}
	s.log.WriteString("  " + names.Printable(result.String()) + "\n")
	s.Display.Note(result.String())
	return nil
}

// story returns what has happened, in lines that are fit for a terminal.
func (s *Session) story() string {
	return cmp.Or(s.earlierCommands()+s.log.String(), "Nothing has happened yet.\n")
}

// earlierCommands lists what a save remembers of earlier sittings, by undoing it on a copy.
func (s *Session) earlierCommands() (lines string) {
	if s.Earlier == nil {
		return ""
	}
	table, err := s.Earlier()
	for err == nil && table.View().CanUndo {
		var reply encounter.Reply
		reply, err = table.Do(encounter.Undo{})
		for _, event := range reply.Events {
			if undone, ok := event.(encounter.Undone); ok {
				lines = "  " + names.Printable(undone.Text) + "\n" + lines
			}
		}
	}
	if err != nil {
		lines = "  (what came before cannot be read: " + names.Printable(err.Error()) + ")\n" + lines
	}
	if lines == "" {
		return ""
	}
	return "Before this sitting\n" + lines + "In this sitting\n"
}
