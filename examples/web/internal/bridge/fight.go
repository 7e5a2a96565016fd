package bridge

import (
	"errors"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

const (
	// undoable bounds the history, which every save holds.
	undoable = 100
	// maxPrints is the most lines of house rules' prints that one command shows.
	maxPrints = 100
)

type startRequest struct {
	setup
	Seed   string
	People []string // those who are not in the encounter are passed over
}

// A scene is all that the page needs after a command.
type scene struct {
	View encounter.View `json:"view"`
	// Legal is what the first of View.Waiting may do.
	Legal []offer `json:"legal,omitempty"`
	// Verbs come with Legal, and say which actions can go somewhere.
	Verbs []rules.Verb `json:"verbs,omitempty"`
	Text  string       `json:"text"`
	Save  string       `json:"save"`
}

type offer struct {
	Action encounter.Action `json:"action"`
	Text   string           `json:"text"`
	// Free means that it goes with another action.
	Free bool `json:"free,omitempty"`
}

func (s *Session) start(r startRequest) (*scene, error) {
	seed, err := dice.ParseSeed(r.Seed)
	if err != nil {
		return nil, err
	}
	s.printed = nil
	enc, err := r.load(s.host().Load)
	if err != nil {
		return nil, err
	}
	fight, err := enc.NewFight(dice.Seeded(seed))
	if err != nil {
		return nil, err
	}
	players := map[string]string{}
	for _, c := range fight.Combatants() {
		if slices.Contains(r.People, c.Name()) {
			players[c.Name()] = "a person"
		}
	}
	return s.setTable(enc.NewTable(encounter.TableOptions{Seed: seed, Players: players, History: undoable}))
}

func (s *Session) open(r struct{ Save string }) (*scene, error) {
	s.printed = nil
	return s.setTable(encounter.Loader{Language: encounter.Using(s.host().Quiet().Load)}.Open([]byte(r.Save)))
}

// setTable leaves the fight for another, if there is no error.
func (s *Session) setTable(table *encounter.Table, err error) (*scene, error) {
	if err != nil {
		return nil, err
	}
	s.table = table
	return s.scene(strings.Join(s.printed, ""))
}

func (s *Session) do(r struct{ Command string }) (*scene, error) {
	if s.table == nil {
		return nil, errors.New("no fight has been started")
	}
	command, err := encounter.UnmarshalCommand([]byte(r.Command))
	if err != nil {
		return nil, err
	}
	s.printed = nil
	reply, err := s.table.Do(command)
	if err != nil {
		return nil, err
	}
	return s.scene(reply.Text + strings.Join(s.printed, ""))
}

func (s *Session) scene(text string) (*scene, error) {
	save, err := s.table.Save()
	if err != nil {
		return nil, err
	}
	now := &scene{View: s.table.View(), Text: text, Save: string(save)}
	if len(now.View.Waiting) == 0 {
		return now, nil
	}
	legal, err := s.table.Legal(now.View.Waiting[0])
	system := s.table.System()
	now.Verbs = system.Verbs
	for _, action := range legal {
		free := slices.ContainsFunc(system.Verbs, func(v rules.Verb) bool { return v.Free && v.Word == action.Verb })
		now.Legal = append(now.Legal, offer{action, action.Phrase(system.Rungs), free})
	}
	return now, err
}

func (s *Session) host() lua.Host {
	return lua.Host{Print: func(line string) {
		if len(s.printed) < maxPrints {
			s.printed = append(s.printed, "  print: "+line+"\n")
		} else if len(s.printed) == maxPrints {
			s.printed = append(s.printed, "  print: ...and more\n")
		}
	}}
}
