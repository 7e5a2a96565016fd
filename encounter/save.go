package encounter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/rules"
)

const (
	// SaveVersion is the format that [Table.Save] writes, and the newest that
	// [Loader.Open] reads.
	SaveVersion = 1
	// MaxSaveBytes is the size of the largest save.
	MaxSaveBytes = 128 << 20

	saveMarker = "fray-save"
)

var saveLimit = strictjson.Size{Values: 2_000_000, Items: 500_000}

// saveHead is what every version of the format starts with.
type saveHead struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// savedTable is format 1.
type savedTable struct {
	saveHead
	Setup plan              `json:"setup"`
	Host  []hostRule        `json:"host_rules,omitempty"`
	State combat.SavedFight `json:"state"`
	Seats []seat            `json:"seats,omitempty"`
	Seed  *dice.Seed        `json:"seed"`
	savedPlay
	LastQuestion int `json:"last_question"`

	HistoryLimit int           `json:"history_limit"`
	Undo         []savedMoment `json:"undo,omitempty"` // the nearest last
	Redo         []savedMoment `json:"redo,omitempty"`
	// Answers are those of every waiting command, here and in the history.
	Answers []savedRecord `json:"answers,omitempty"`
}

type savedPlay struct {
	// Draws is no seed, but is written as one is: from 2⁵³ up, as a string.
	Draws   *dice.Seed    `json:"draws"`
	Dice    DiceMode      `json:"dice"`
	Waiting *savedWaiting `json:"waiting,omitempty"`
}

type savedMoment struct {
	change
	savedPlay
}

type savedWaiting struct {
	waiting
	LastAnswer int `json:"last_answer,omitempty"` // its place among the answers, from 1
}

type savedRecord struct {
	subject
	Choice string `json:"choice"`
	After  int    `json:"after,omitempty"` // the place of the answer before it, from 1
}

// Save returns the table as JSON, from which [Loader.Open] makes one that goes
// on exactly as this would. It holds the seed, so keep it from the players. If
// it would pass [MaxSaveBytes] or the limit on a save's values, the farthest
// history is left out.
func (t *Table) Save() ([]byte, error) { return t.saveWithin(MaxSaveBytes, saveLimit) }

func (t *Table) saveWithin(limit int, most strictjson.Size) ([]byte, error) {
	if t.stage == nil {
		return nil, errZeroTable
	}
	if t.busy {
		return nil, rules.ErrInCommand
	}
	past, future := t.history.past, t.history.future
	for {
		data, err := savedJSON(t.saved(past, future))
		if err != nil {
			return nil, err
		}
		excess := most.Check(data)
		if len(data) > limit {
			excess = fmt.Errorf("%d MiB; the limit is %d", len(data)>>20, limit>>20)
		}
		switch {
		case excess == nil:
			return data, nil
		case len(past)+len(future) == 0:
			return nil, fmt.Errorf("the save would hold %w", excess)
		}
		past, future = past[(len(past)+1)/2:], future[(len(future)+1)/2:]
	}
}

// savedJSON writes a value as a save has it, with <, > and & left as they are.
func savedJSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}

func (t *Table) saved(past, future []moment) *savedTable {
	s := &savedTable{
		saveHead: saveHead{saveMarker, SaveVersion}, Setup: t.plan, Host: t.hostRules(), State: combat.Internals(t.stage.fight).State(),
		Seed: new(t.position.Seed), LastQuestion: t.lastQuestion, HistoryLimit: t.history.limit,
	}
	for _, c := range t.engine().All() {
		if seat, ok := t.seats[c.Name()]; ok {
			s.Seats = append(s.Seats, seat)
		}
	}
	places := map[*record]int{}
	s.savedPlay = s.add(t.play, places)
	for _, m := range past {
		s.Undo = append(s.Undo, savedMoment{m.change, s.add(m.play, places)})
	}
	for _, m := range future {
		s.Redo = append(s.Redo, savedMoment{m.change, s.add(m.play, places)})
	}
	return s
}

// add returns p's saved form, and adds those of its answers that have no place yet.
func (s *savedTable) add(p play, places map[*record]int) savedPlay {
	saved := savedPlay{Draws: new(dice.Seed(p.position.Draws)), Dice: p.mode}
	if p.waiting == nil {
		return saved
	}
	var unplaced []*record
	for a := p.waiting.answers; a != nil && places[a] == 0; a = a.before {
		unplaced = append(unplaced, a)
	}
	for _, a := range slices.Backward(unplaced) {
		s.Answers = append(s.Answers, savedRecord{a.subject, a.choice, places[a.before]})
		places[a] = len(s.Answers)
	}
	saved.Waiting = &savedWaiting{*p.waiting, places[p.waiting.answers]}
	return saved
}
