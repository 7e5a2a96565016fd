package session

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/frayrpg/fray/encounter"
)

// Named returns a script that was read from a file under the name by which the
// table knows that file, if it does. A fight may be resumed from another folder.
func Named(script encounter.Script, known []encounter.Script) encounter.Script {
	i := slices.IndexFunc(known, func(k encounter.Script) bool { return samePath(k.Name, script.Name) })
	if i < 0 {
		i = slices.IndexFunc(known, func(k encounter.Script) bool {
			return !exists(k.Name) && filepath.Base(k.Name) == filepath.Base(script.Name)
		})
	}
	if i >= 0 {
		script.Name = known[i].Name
	}
	return script
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Session) load(path string) error {
	script, err := encounter.ReadScript(path)
	if err != nil {
		return err
	}
	script = Named(script, s.Table.Scripts())
	return s.do(encounter.LoadRules{Name: script.Name, Source: script.Source})
}

// reread returns a script as its file now has it. A file that is not where it
// was is looked for beside the save.
func (s *Session) reread(script encounter.Script) (source string, err error) {
	path := script.Name
	if beside := filepath.Join(filepath.Dir(s.Save.Path), filepath.Base(path)); !exists(path) && exists(beside) {
		path = beside
	}
	now, err := encounter.ReadScript(path)
	return now.Source, err
}

// reload reads one script again, or with "" all. It reads every file before it
// loads any.
func (s *Session) reload(name string) error {
	var changed []encounter.LoadRules
	for _, script := range s.Table.Scripts() {
		if name != "" && name != script.Name {
			continue
		}
		source, err := s.reread(script)
		if err != nil {
			return err
		}
		if source != script.Source {
			changed = append(changed, encounter.LoadRules{Name: script.Name, Source: source})
		}
	}
	if changed == nil {
		s.Display.Note("No script has changed.")
	}
	for _, c := range changed {
		if err := s.do(c); err != nil {
			return err
		}
	}
	return nil
}

// NoteChangedScripts tells of each script whose file is no longer what the
// fight is under.
func (s *Session) NoteChangedScripts() {
	for _, script := range s.Table.Scripts() {
		if source, err := s.reread(script); err == nil && source != script.Source {
			s.Display.Note(script.Name + ` has changed since this fight loaded it; "reload" takes the new text.`)
		}
	}
}
