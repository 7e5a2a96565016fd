package encounter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/rules"
)

// Batch gives several commands in order, all or nothing, as one step of undo. If one of
// them stops at a question, those after it must be commands that can be given meanwhile.
// But an [Advance] does nothing if the batch has played to a question or to the fight's end.
// Unless players may undo, only [Advance] may follow a round, an action or an answer in a player's batch.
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
		if err := x.batchPart(x.respell(c)); err != nil {
			return fmt.Errorf("command %d of the batch: %w", i+1, err)
		}
	}
	return nil
}

// batchPart carries out one command of a batch, and adds what it changes to x's step.
func (x *transaction) batchPart(c Command) error {
	if err := cmp.Or(forbidden(x.foresees(c)), x.permit(c)); err != nil {
		return err
	}
	if _, playsOn := c.(Advance); playsOn && x.hasPlayed() && (x.waiting != nil || x.built.Fight.Over()) {
		return nil
	}
	part := x.begin(c)
	defer func() { // so that they are put back after a hook's panic, too
		for _, s := range part.back.Seats {
			if !slices.ContainsFunc(x.back.Seats, func(earlier seat) bool { return earlier.Who == s.Who }) {
				x.back.Seats = append(x.back.Seats, s)
			}
		}
	}()
	if err := cmp.Or(part.carryOut(c), x.context().Err()); err != nil {
		return err
	}
	x.back.Rules = cmp.Or(x.back.Rules, part.back.Rules)
	if x.events = append(x.events, part.events...); x.told == nil && part.back.waiting == x.back.waiting {
		x.told = part.told
	}
	return nil
}

// hasPlayed reports whether a batch has so far done more than take note of orders and settings.
func (x *transaction) hasPlayed() bool {
	return x.waiting != nil && x.back.waiting == nil ||
		slices.ContainsFunc(x.events, func(e rules.Event) bool { return !isA[Acknowledged](e) })
}

// foresees says why a player's batch may not go on with c, or returns "". A command that failed after
// play would tell how the dice fell or what others had declared, and take that back as only an [Undo] should.
func (x *transaction) foresees(c Command) string {
	if _, playsOn := c.(Advance); playsOn || x.sending.player == "" || x.rights.Undo || !x.hasPlayed() {
		return ""
	}
	return `in a player's batch, only "advance" may follow a round, an action or an answer`
}
