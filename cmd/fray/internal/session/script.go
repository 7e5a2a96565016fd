package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

func (s *Session) load(path string) error {
	script, err := encounter.ReadScript(path)
	if err == nil {
		err = s.do(encounter.LoadRules{Name: script.Name, Source: script.Source})
	}
	if err == nil {
		s.ScriptFiles = append(s.ScriptFiles, path)
	}
	return err
}

// reread returns a script as its file now has it. A table may keep only the end
// of a script's path, and a fight may be resumed from another folder.
func (s *Session) reread(script encounter.Script) (source string, err error) {
	var places []string
	for _, file := range slices.Backward(s.ScriptFiles) {
		if full, err := filepath.Abs(file); err == nil && strings.HasSuffix(filepath.ToSlash(full), "/"+filepath.ToSlash(script.Name)) {
			places = append(places, file)
		}
	}
	beside := filepath.Dir(s.Save.Path)
	for _, path := range append(places, script.Name, filepath.Join(beside, script.Name), filepath.Join(beside, filepath.Base(script.Name))) {
		if _, err := os.Stat(path); err == nil {
			now, err := encounter.ReadScript(path)
			return now.Source, err
		}
	}
	return "", fmt.Errorf(`cannot find %s; "load FILE" replaces it from wherever it is`, names.Path(script.Name))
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
			s.Display.Note(names.Path(script.Name) + ` has changed since this fight loaded it; "reload" takes the new text.`)
		}
	}
}
