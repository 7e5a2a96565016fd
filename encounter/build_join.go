package encounter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/frayrpg/fray/internal/document"
)

// entryFile is what problems call the entry of a [Join].
const entryFile = "entry"

// join adds those whom an entry describes to the fight, and returns them for
// the plan's cast. The entry's warnings take the place of s.warnings.
//
// A faulty entry is [Problems], and changes nothing. A sound one can still fail
// on a roll or a hook, as a Majestic newcomer rolls initiative. Those before
// it have joined by then, so a table has them join a copy.
func (s *stage) join(c Join) ([]member, error) {
	r, err := s.readNewcomers(c)
	if err != nil {
		return nil, err
	}
	for _, m := range r.members {
		if err := m.enlist(s.fight); err != nil {
			return nil, err
		}
	}
	for _, m := range r.members {
		s.taken[composed(m.name())] = true
	}
	s.warnings = problemsOf(r.report)
	return keepable(r.members), nil
}

// readNewcomers reads an entry into an empty fight under the same rules, which
// finds all that the real one would refuse.
func (s *stage) readNewcomers(c Join) (*reading, error) {
	text := []byte(c.Entry)
	if trimmed := bytes.TrimSpace(text); len(trimmed) == 0 || string(trimmed) == "null" {
		return nil, errors.New(`nobody is given to join; an entry is such as {"name": "Jin"}`)
	}
	if yaml := ""; json.Unmarshal(text, &yaml) == nil {
		if marks := yamlMarks(yaml); marks > commandLimit.Values {
			return nil, fmt.Errorf("the entry has %d colons, commas, dashes and brackets; the limit is %d", marks, commandLimit.Values)
		}
		text = []byte(yaml)
	}
	r := s.houses.begin(noFolder{})
	var err error
	if r.setup, err = s.system.start(s.houses, s.options); err != nil {
		return nil, err
	}
	r.joining, r.list, r.roster.size = s, r.lists[len(r.lists)-1], len(s.taken)
	if c.Unit {
		if r.list = r.lists[0]; r.list.kind != units {
			return nil, fmt.Errorf("a %s fight has no units; they belong in battles, which are \"system: mass\"", s.system.name)
		}
	}
	if root := r.report.Parse(entryFile, text); root != nil {
		if r.readCombatants(root, nil); len(root.Items()) == 0 {
			root.Errorf("nobody is given to join")
		}
	}
	if r.report.Errors() > 0 {
		return nil, problemsOf(r.report)
	}
	return r, nil
}

// yamlMarks counts the marks of which each value in a YAML text needs one.
func yamlMarks(text string) (n int) {
	for _, mark := range ":,-[{" {
		n += strings.Count(text, string(mark))
	}
	return n
}

// sideOf returns an entry's side, as the fight that it joins spells it.
func (r *reading) sideOf(given *document.Node, entryName string) string {
	side := r.roster.side(given, entryName)
	if r.joining == nil {
		return side
	}
	spelled := side
	for _, known := range r.joining.fight.Sides() {
		if known == side {
			return side
		}
		if sideKey(known) == sideKey(side) {
			spelled = known
		}
	}
	return spelled
}
