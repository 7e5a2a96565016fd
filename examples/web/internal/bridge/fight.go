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
	table, err := enc.NewTable(encounter.TableOptions{Seed: seed, Dice: r.Dice, Players: players, History: undoable})
	if err != nil {
		return nil, err
	}
	if answers := spareMootQuestions(table, r.People...); len(answers) > 0 {
		reply, err := table.Do(encounter.Batch{Commands: answers})
		if err != nil {
			return nil, err
		}
		s.printed = append(s.printed, reply.Text)
	}
	return s.setTable(table, nil)
}

// spareMootQuestions returns the commands by which these people are asked about invoking only
// when it matters. Whoever has a standing answer on that keeps it.
func spareMootQuestions(t *encounter.Table, people ...string) (commands []encounter.Command) {
	if !slices.Contains(t.System().Answers[rules.TopicInvoke], encounter.MattersChoice) {
		return nil
	}
	for _, c := range t.View().Combatants {
		if slices.Contains(people, c.Name) && c.Always[rules.TopicInvoke] == "" {
			commands = append(commands, encounter.Always{Who: c.Name, Topic: rules.TopicInvoke, Choice: encounter.MattersChoice})
		}
	}
	return commands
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
	if seat, ok := command.(encounter.Assign); ok && seat.Player != "" {
		if answers := spareMootQuestions(s.table, seat.Who); len(answers) > 0 {
			command = encounter.Batch{Commands: append([]encounter.Command{seat}, answers...)}
		}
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
