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
	Dice   encounter.DiceMode
	People []string // those who are not in the encounter are passed over
}

// A scene is all that the page needs after a command.
type scene struct {
	View   encounter.View `json:"view"`
	System system         `json:"system"`
	// Cards go with the view's combatants.
	Cards []card `json:"cards"`
	// Orders are for the first of View.Waiting.
	Orders *orders `json:"orders,omitempty"`
	Text   string  `json:"text"`
	Save   string  `json:"save"`
}

var errNoFight = errors.New("no fight has been started")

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
	return s.setTable(enc.NewTable(encounter.TableOptions{
		Seed: seed, Dice: r.Dice, Players: players, History: undoable,
		Always: map[string]string{rules.TopicInvoke: encounter.MattersChoice},
	}))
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
		return nil, errNoFight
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
	view := s.table.View()
	now := &scene{View: view, System: systemOf(s.table), Cards: cardsOf(s.table, view), Text: text, Save: string(save)}
	if len(view.Waiting) > 0 {
		now.Orders, err = s.orders(struct{ Who string }{view.Waiting[0]})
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
