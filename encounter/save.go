package encounter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/rules"
)

const (
	// SaveVersion is the format that [Table.Save] writes, and the newest that
	// [Loader.Open] reads.
	SaveVersion = 1
	// MaxSaveBytes is the size of the largest save, 128 MiB.
	MaxSaveBytes = plan.MaxSaveBytes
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
	Setup  plan.Plan         `json:"setup"`
	Host   []hostRule        `json:"host_rules,omitempty"`
	State  combat.SavedFight `json:"state"`
	Seats  []seat            `json:"seats,omitempty"`
	Always map[string]string `json:"always,omitempty"`
	Seed   *dice.Seed        `json:"seed"`
	savedPlay
	LastQuestion int          `json:"last_question"`
	Revision     int          `json:"revision,omitempty"`
	Rights       PlayerRights `json:"rights,omitzero"`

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
	Seat *seat `json:"seat,omitempty"` // read as one of the change's Seats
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
	if t.built == nil {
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

func (t *Table) saved(past, future []historyStep) *savedTable {
	s := &savedTable{
		saveHead: saveHead{file.SaveMarker, SaveVersion}, Setup: t.plan, Host: t.hostRules(), State: combat.Internals(t.built.Fight).State(),
		Seed: new(t.position.Seed), LastQuestion: t.lastQuestion, HistoryLimit: t.history.limit,
		Revision: t.revision, Rights: t.rights, Always: t.answers,
	}
	for _, c := range t.engine().All() {
		if seat, ok := t.seats[c.Name()]; ok {
			s.Seats = append(s.Seats, seat)
		}
	}
	places := map[*record]int{}
	s.savedPlay = s.add(t.play, places)
	for _, m := range past {
		s.Undo = append(s.Undo, savedMoment{change: m.change, savedPlay: s.add(m.play, places)})
	}
	for _, m := range future {
		s.Redo = append(s.Redo, savedMoment{change: m.change, savedPlay: s.add(m.play, places)})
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

// OpenFile is [Loader.OpenFile] with no house rules.
func OpenFile(path string) (*Table, error) { return Loader{}.OpenFile(path) }

// OpenFile is [Loader.Open] for a file of the operating system, which it only
// reads. If there is no such file, the error matches [fs.ErrNotExist].
func (l Loader) OpenFile(path string) (*Table, error) {
	var t *Table
	data, err := file.ReadSave(path, MaxSaveBytes+1)
	if err == nil {
		t, err = l.Open(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", names.Path(path), err)
	}
	return t, nil
}

// SaveFile writes [Table.Save] to a file of the operating system, atomically: a
// failure leaves the old file whole. A file that is there keeps its permissions,
// and a new one is for its owner alone. A symbolic link is followed, even to a
// file that is not there yet. A read-only file is refused.
func (t *Table) SaveFile(path string) error {
	data, err := t.Save()
	if err != nil {
		return err
	}
	if _, err := safefile.Write(path, data, safefile.Private, nil); err != nil {
		return fmt.Errorf("cannot save to %s: %w", names.Path(path), err)
	}
	return nil
}

// A hostRule is something in the host's Go house. A save cannot hold it, so it
// holds its name, to notice when it is opened under another house.
type hostRule struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// hostRules lists what in the host's house bears on a fight that has begun. A
// track does not, since each combatant has it spelled out.
func (t *Table) hostRules() (all []hostRule) {
	add := func(kind, name string) { all = append(all, hostRule{kind, name}) }
	for _, status := range listRules(t.loader.houses(), "", nil, t.system()) {
		add(status.Kind, status.Name)
	}
	catalog := t.system().Catalog(t.loader.houses())
	catalog.Gear.Each(add)
	for _, name := range slices.Sorted(maps.Keys(catalog.Situations)) {
		add("situation", name)
	}
	return all
}

// compareHost warns if the host's house is not the one that a save was made under.
func (t *Table) compareHost(saved []hostRule) {
	present := t.hostRules()
	if gone := t.lacking(present, saved); gone != "" {
		t.built.warn("house rules", "the fight was saved under Go house rules that this program lacks, and goes on without them: "+gone)
	}
	if added := t.lacking(saved, present); added != "" {
		t.built.warn("house rules", "the fight goes on under Go house rules that it was not saved with: "+added)
	}
}

// lacking names those of wanted that are not among had, unless they are switched off.
func (t *Table) lacking(had, wanted []hostRule) string {
	off, seen := plan.FoldedSet(t.plan.Rules.Off), map[hostRule]bool{}
	for _, r := range had {
		seen[hostRule{r.Kind, names.Fold(r.Name)}] = true
	}
	var lacked []string
	for _, r := range wanted {
		if key := (hostRule{r.Kind, names.Fold(r.Name)}); !seen[key] && !off[key.Name] {
			seen[key] = true
			lacked = append(lacked, fmt.Sprintf("%.20s %.80q", r.Kind, r.Name))
		}
	}
	return someNames(lacked)
}
