package main

import (
	"cmp"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// A scriptSource is a Lua script of house rules: a File, or a Name and a Source.
type scriptSource struct {
	// File is its path in the server's folder.
	File string `json:"file,omitempty"`
	// Name is what errors and commands call it. For a file, it is the path unless given.
	Name string `json:"name,omitempty"`
	// Source is its text.
	Source *string `json:"source,omitempty"`
}

func (s *server) scripts(sources []scriptSource) (scripts []encounter.Script, err error) {
	if len(sources) > encounter.MaxScripts {
		return nil, refuse(codeBadRequest, `"rules" lists %d scripts; the limit is %d`, len(sources), encounter.MaxScripts)
	}
	for _, from := range sources {
		if err := checkFileName(from.Name); err != nil {
			return nil, err
		}
		switch {
		case from.File != "" && from.Source == nil:
			name, text, err := s.folder.read(from.File, encounter.MaxBytes)
			if err != nil {
				return nil, err
			}
			scripts = append(scripts, encounter.Script{Name: cmp.Or(from.Name, name), Source: string(text)})
		case from.File == "" && from.Source != nil && from.Name != "":
			scripts = append(scripts, encounter.Script{Name: from.Name, Source: *from.Source})
		default:
			return nil, refuse(codeBadRequest, `each of "rules" needs either "file", or "name" and "source"`)
		}
	}
	return scripts, nil
}

// checkFileName bounds what a request calls its text, which every problem repeats.
func checkFileName(name string) error {
	const longestPath = 4096
	if len(name) > longestPath {
		return refuse(codeTooLarge, `a "name" is %d bytes long; the limit is %d`, len(name), longestPath)
	}
	return nil
}

// loader returns the loader of one fight.
func (s *server) loader(rules []encounter.Script, without []string) encounter.Loader {
	return encounter.Loader{Language: encounter.Using(s.loadOnce()), Rules: rules, Without: without}
}

// loadOnce loads the scripts of one fight. A table asks for them all again when
// its rules change, and what they print as they load is not to be repeated.
func (s *server) loadOnce() loadFunc {
	houses := map[encounter.Script]*lua.House{}
	scripts := &doubter{host: lua.Host{Print: s.prints.add}, warn: func(w encounter.Problems) { s.warnings = append(s.warnings, w...) }}
	s.loading = scripts
	return func(name, source string) (house *lua.House, err error) {
		script := encounter.Script{Name: name, Source: source}
		if house = houses[script]; house != nil {
			return house, nil
		}
		if len(houses) > 2*encounter.MaxScripts { // most have been replaced
			clear(houses)
		}
		if house, err = scripts.load(name, source); err == nil {
			houses[script] = house
		}
		return house, err
	}
}
