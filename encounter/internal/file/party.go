package file

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// partyMarker is the "format" of a file of those who come from another fight. They keep
// what this one has no use for: a power that its rules lack, or a shield in a battle.
const partyMarker = "fray-party"

func isParty(root *yamldoc.Node) bool { return root.At("format").String() == partyMarker }

// Saved is what "from" takes of a save.
type Saved struct {
	Party   []byte   // everyone, as a party file in JSON
	Removed []string // those who come only if they are asked for by name
	Warning string
}

// readSave returns the party in a file that has been found to be a save.
func (r *Reader) readSave(name string, from *yamldoc.Node) (*yamldoc.Node, error) {
	if root, ok := r.saves[name]; ok {
		return root, nil
	}
	if r.saves == nil {
		r.saves, r.removed = map[string]*yamldoc.Node{}, map[string][]string{}
	}
	r.saves[name] = nil // so that its fault is reported once
	data, err := readAtMost(r.files.folder, name, plan.MaxSaveBytes-r.savedBytes+1)
	if r.savedBytes += len(data); r.savedBytes > plan.MaxSaveBytes {
		err = fmt.Errorf("the limit is %d MiB for an encounter's saves together", plan.MaxSaveBytes>>20)
	}
	if err != nil {
		return nil, err
	}
	saved, err := r.OpenSave(data)
	if err != nil {
		return nil, err
	}
	if saved.Warning != "" {
		from.Warnf("%s", saved.Warning)
	}
	r.saves[name], r.removed[name] = r.Report.Data(name, saved.Party), saved.Removed
	return r.saves[name], nil
}

// A choice is an item's "only", and what it has been offered.
type choice struct {
	words   []*yamldoc.Node
	used    map[*yamldoc.Node]bool
	offered []string
}

// readChoice returns nil if n was not given.
func readChoice(n *yamldoc.Node) *choice {
	if n == nil {
		return nil
	}
	c := &choice{used: map[*yamldoc.Node]bool{}}
	for _, word := range withinEntries(n) {
		if _, ok := word.Name(); ok && isOneName(word) {
			c.words = append(c.words, word)
		}
	}
	if n.IsList() && len(n.Items()) == 0 {
		n.Errorf(`"only" needs a side or a name; for everyone, leave it out`)
	}
	return c
}

// takes reports whether a word stands for a combatant, and whether one is its very name.
func (c *choice) takes(name, side string) (taken, byName bool) {
	for _, word := range c.words {
		if text, _ := word.Name(); plan.StandsFor(text, name, side) {
			c.used[word], taken, byName = true, true, byName || plan.SideKey(text) == plan.SideKey(name)
		}
	}
	c.offered = append(c.offered, plan.Words(name, side)...)
	return taken, byName
}

// review reports the words that stood for nobody in a list.
func (c *choice) review(listKey string) {
	slices.Sort(c.offered)
	for _, word := range c.words {
		if !c.used[word] {
			word.Errorf("that file's %s have no side or name %q%s", listKey, word.String(), names.Hint(word.String(), slices.Compact(c.offered)))
		}
	}
}

// chosen returns the numbers, from 1, of those of a count whom every "only" on the way
// takes. Each goes by the names and sides in the file that it picks from.
func (r *Reader) chosen(e entry, count int) (numbers []int) {
	last := e[len(e)-1]
	removed := slices.Contains(r.removed[last.node.File()], last.Typed("name").String())
	for number := 1; number <= count; number++ {
		taken, asked := true, false
		for i := len(e) - 2; i >= 0 && taken; i-- {
			if e[i].only == nil {
				continue
			}
			inner := e[i+1:]
			name, _ := inner.giving("name").Typed("name").Name()
			side, given := inner.giving("side").Typed("side").Name()
			if !given {
				side = name
			}
			if count > 1 {
				name = fmt.Sprintf("%s %d", name, number)
			}
			var byName bool
			taken, byName = e[i].only.takes(name, side)
			asked = asked || byName
		}
		if taken && (asked || !removed) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// lastNumber returns the number after which newcomers of a name are numbered, or 0 if there is
// no such count in the fight. One who has the bare name is the first, if they come as a count.
func (r *Reader) lastNumber(name string, counted bool) (last int) {
	if r.joining == nil {
		return 0
	}
	name = plan.Composed(name)
	if counted && r.joining.Taken[name] {
		last = 1
	}
	for taken := range r.joining.Taken {
		if count, number := plan.Numbered(taken); count == name {
			last = max(last, number)
		}
	}
	return last
}
