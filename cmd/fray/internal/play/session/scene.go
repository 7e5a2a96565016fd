package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

// A Scene is a fight that a party goes on to.
type Scene struct {
	Table       *encounter.Table
	Save        *SaveFile // yet to be written; a save that is in its way is renamed
	ScriptFiles []string
}

// next goes on only once both fights are saved.
func (s *Session) next(order shorthand.Order) error {
	if s.Table.Question() != nil {
		return shorthand.ErrAnswerFirst
	}
	scene, err := s.Next(order)
	if err == nil && !s.Save.Current() {
		err = s.Save.Write(s.Table)
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(scene.Save.Path); err == nil {
		inUse := s.Save.Is(scene.Save.Path)
		aside, err := scene.Save.SetAside()
		if err != nil {
			return err
		}
		if inUse {
			s.Save.Path = aside
		} else {
			s.Display.Note("An older fight of " + names.Path(order.Of) + " is now in " + names.Path(aside) + ".")
		}
	}
	if err := scene.Save.Write(scene.Table); err != nil {
		return err
	}
	s.Display.Note(fmt.Sprintf("The last fight stays in %s, and this one is saved in %s.", names.Path(s.Save.Path), names.Path(scene.Save.Path)))
	s.Table, s.Save, s.ScriptFiles = scene.Table, scene.Save, scene.ScriptFiles
	s.Display.SetTable(s.Table)
	s.log.WriteString("\nOn to " + names.Printable(names.Path(order.Of)) + "\n")
	err = s.Display.Show(shorthand.Order{Request: shorthand.Status})
	for _, warning := range s.Table.Warnings() { // last, so that the tracks do not push them out of sight
		s.Display.Note(warning.String())
	}
	return err
}

// join brings in the combatants of a file.
func (s *Session) join(order shorthand.Order) error {
	entry, err := json.Marshal(struct {
		From string   `json:"from"`
		Only []string `json:"only,omitempty"`
	}{order.Of, order.Only})
	if err != nil {
		return err
	}
	c, warnings, err := s.Table.LoadJoinFile(encounter.Join{Entry: entry, Unit: order.Units})
	if problems, ok := errors.AsType[encounter.Problems](err); ok && len(problems) == 1 && problems[0].File == "entry" {
		return errors.New(problems[0].Message) // without a place in what nobody typed
	} else if err != nil {
		return err
	}
	for _, warning := range warnings {
		s.Display.Note("Warning: " + warning.Message)
	}
	return s.do(c)
}
