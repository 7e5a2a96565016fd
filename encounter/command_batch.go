package encounter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Batch gives several commands in order, all or nothing, as one step of undo. If one of
// them stops at a question, those after it must be commands that can be given meanwhile.
type Batch struct {
	Type CommandTag[Batch] `json:"type"`
	// Commands may be any but undo, redo and batch.
	Commands []Command `json:"commands"`
}

// CommandType returns "batch".
func (Batch) CommandType() string { return "batch" }
func (c Batch) describe(t *Table) string {
	const enough = 20 // to fill a line
	return strings.Join(mapped(c.Commands[:min(len(c.Commands), enough)], t.describe), "; ")
}

func checkInBatch(c Command) error {
	if word := c.CommandType(); word == "batch" || word == "undo" || word == "redo" {
		return fmt.Errorf("a batch cannot hold %q", word)
	}
	return nil
}

func (x *transaction) batch(b Batch) error {
	for i, c := range b.Commands {
		c = x.respell(c)
		part := x.begin(c)
		err := part.carryOut(c)
		x.back.Rules = cmp.Or(x.back.Rules, part.back.Rules)
		for _, s := range part.back.Seats {
			if !slices.ContainsFunc(x.back.Seats, func(earlier seat) bool { return earlier.Who == s.Who }) {
				x.back.Seats = append(x.back.Seats, s)
			}
		}
		if err = cmp.Or(err, x.context().Err()); err != nil {
			return fmt.Errorf("command %d of the batch: %w", i+1, err)
		}
		if x.events = append(x.events, part.events...); x.told == nil && part.back.waiting == x.back.waiting {
			x.told = part.told
		}
	}
	return nil
}
