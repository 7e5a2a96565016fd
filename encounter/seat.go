package encounter

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A seat says who decides for a combatant. Its map is never changed in place.
type seat struct {
	Who    string            `json:"who"`
	Player string            `json:"player,omitempty"` // "" is the tactics
	Always map[string]string `json:"always,omitempty"` // by topic
}

// decide returns the answer to q and why it is given, or "" if a person must be asked.
func (s seat) decide(q *rules.Question) (choice, reason string) {
	standing := s.Always[q.Topic]
	if id, legal := choose(q.Choices, standing); legal {
		return id, "a standing answer"
	}
	if s.Player == "" || standing == DefaultChoice {
		return q.Default, "by the tactics"
	}
	return "", ""
}

func (s seat) check() error {
	if s.Player != "" {
		if err := names.Check(s.Player); err != nil {
			return fmt.Errorf("a player: %w", err)
		}
	}
	return nil
}

// seat checks s, and has it replace its combatant's seat.
func (t *Table) seat(s seat) error {
	if _, err := t.built.Fight.Combatant(s.Who); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	t.swapSeat(&s)
	return nil
}

// swapSeat puts s, unless it is nil, in the place of the seat that it returns.
func (t *Table) swapSeat(s *seat) *seat {
	if s == nil {
		return nil
	}
	old := t.seatOf(s.Who)
	if t.seats[s.Who] = *s; s.Player == "" && len(s.Always) == 0 {
		delete(t.seats, s.Who)
	}
	return &old
}

func (t *Table) seatOf(who string) seat {
	s := t.seats[who]
	s.Who = who
	return s
}

func (x *transaction) assign(c Assign) error {
	s := x.seatOf(c.Who)
	x.back.Seat = new(s)
	s.Player = c.Player
	return x.seat(s)
}

func (x *transaction) always(c Always) error {
	topics := x.topics()
	i := names.Index(topics, c.Topic)
	if i < 0 {
		return names.Unknown("topic", c.Topic, topics)
	}
	s := x.seatOf(c.Who)
	x.back.Seat = new(s)
	s.Always = map[string]string{}
	maps.Copy(s.Always, x.back.Seat.Always)
	delete(s.Always, topics[i])
	if c.Choice != "" {
		choice, err := x.standingChoice(topics[i], c.Choice)
		if err != nil {
			return err
		}
		s.Always[topics[i]] = choice
	}
	return x.seat(s)
}

// topics returns those on which this table's system can ask.
func (t *Table) topics() []string { return append(t.system().topics(), TopicDice) }

// standingChoice returns the ID of a choice that could come up on a topic. A
// slip would otherwise never be legal, and so silently do nothing.
func (t *Table) standingChoice(topic, choice string) (string, error) {
	known := []string{DefaultChoice}
	if topic != TopicDice {
		known = append(known, t.system().answers(t.built.Fight, topic)...)
	}
	if topic == rules.TopicInvoke { // the aspect may be one that has yet to be placed
		verb, aspect, _ := strings.Cut(choice, ":")
		if slices.Contains([]string{"boost", "reroll"}, names.Fold(verb)) && names.Check(strings.TrimSpace(aspect)) == nil {
			return names.Fold(verb) + ":" + strings.TrimSpace(aspect), nil
		}
		known = append(known, "boost:ASPECT", "reroll:ASPECT")
	}
	if i := names.Index(known, choice); i >= 0 {
		return known[i], nil
	}
	return "", names.Unknown("answer on "+topic, choice, known)
}
