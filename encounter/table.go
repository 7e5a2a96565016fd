package encounter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/narrate"
	"github.com/frayrpg/fray/rules"
)

// TableOptions say how a table starts. The zero value has the tactics play
// everyone, with the dice of seed 0.
type TableOptions struct {
	Seed dice.Seed
	Dice DiceMode
	// Players gives the person who plays each combatant, by the combatant's
	// name. The tactics play the rest.
	Players map[string]string
	// Always gives standing answers, by topic, for every combatant that a person plays or comes
	// to play, such as {"invoke": "matters"}. The command [Always] overrules them for one
	// combatant. A topic that only another system has is left out.
	Always map[string]string
	// History is how many commands can be undone, up to [MaxHistory]. 0 is
	// [DefaultHistory].
	History int
	// Rights are what a [Request] of a player may do besides playing.
	Rights PlayerRights
}

// A Table is a fight as a front-end runs it: commands go in, and events come
// out. It puts decisions and real dice to people as questions, which can wait
// as long as they must, and it can undo, redo and save.
//
// A table comes from [Encounter.NewTable] or [Open]. The methods of a zero one
// return an error if they can, and otherwise a zero value.
//
// One goroutine may use a table at a time. docs/front-ends.md has the details.
type Table struct {
	loader Loader // the host's own, before any script
	plan   plan.Plan
	built  *builtFight
	epoch  int // counts the fights that have been built for it

	play
	seats        map[string]seat
	answers      map[string]string // the standing answers of people's seats that lack their own; never changed in place
	lastQuestion int               // the highest ID so far, which undo leaves alone
	history      history
	revision     int
	rights       PlayerRights

	// opening is what came of opening a save, until it is delivered. It has a
	// question only if that is a new one.
	opening Reply

	narrator *prose.Live
	paused   *pausedRound // of use only at its revision
	busy     bool
	known    *secrets // nil until they are asked for
	sending  sending
}

var errZeroTable = errors.New("a table comes from Encounter.NewTable or Open")

// play is the small state of a table, which any command may change.
type play struct {
	position dice.Position
	mode     DiceMode
	waiting  *waiting // nil unless a question waits
}

// NewTable returns a table whose fight has not begun, and is independent of
// every other.
func (e *Encounter) NewTable(o TableOptions) (*Table, error) {
	if e.opening == nil {
		return nil, errZeroEncounter
	}
	p, loader := e.plan()
	t, err := newTable(loader, p, cmp.Or(o.History, DefaultHistory))
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(diceModes.Check(o.Dice), t.setAnswers(o.Always)); err != nil {
		return nil, err
	}
	t.position.Seed, t.mode, t.rights = o.Seed, o.Dice, o.Rights
	for _, who := range slices.Sorted(maps.Keys(o.Players)) {
		if err := t.seat(seat{Who: nameIn(t.built.Fight, who), Player: o.Players[who]}); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func newTable(l Loader, p plan.Plan, undoable int) (*Table, error) {
	if undoable < 1 || undoable > MaxHistory {
		return nil, fmt.Errorf("the history must hold 1 to %d commands, not %d", MaxHistory, undoable)
	}
	s, err := l.build(p)
	if err != nil {
		return nil, err
	}
	return &Table{
		loader: l, plan: p, built: s, epoch: 1, revision: 1, seats: map[string]seat{},
		history: history{limit: undoable}, narrator: prose.NewLive(s.Fight),
	}, nil
}

func (t *Table) engine() rules.Engine { return rules.EngineOf(t.built.Fight) }

// Do carries out a command of the GM's, as far as the first question that a person must
// answer. It is all or nothing: an error leaves the table as it was.
//
// While a question waits, it takes [Answer], [Cancel], [Always], [Assign],
// [SetDice], [Modify], [LoadRules], [SwitchRule], [Undo] and [Redo]. The rest
// get [ErrWaiting].
func (t *Table) Do(c Command) (Reply, error) {
	return t.send(context.Background(), Request{Command: c}, nil)
}

// Replace has a table that has yet to take a command replace an earlier one, or
// nil. The questions that it asks get higher IDs than the earlier table gave, so
// a late answer to one of those is stale, and its revision is higher too. A question from a
// save keeps its ID.
func (t *Table) Replace(earlier *Table) {
	// Only an edited save comes near the last ID, and it must not use them up for good.
	if earlier == nil || max(earlier.lastQuestion, earlier.revision) > 1<<30 {
		return
	}
	t.lastQuestion, t.revision = max(t.lastQuestion, earlier.lastQuestion), max(t.revision, earlier.revision+1)
	if q := t.opening.Question; q != nil && q.ID <= earlier.lastQuestion {
		w := *t.waiting
		t.lastQuestion++
		w.Question.ID, t.waiting = t.lastQuestion, &w
	}
}

// Question returns the question that waits, or nil.
func (t *Table) Question() *Question {
	if t.waiting == nil {
		return nil
	}
	return t.waiting.Question.clone()
}

// Legal returns the single actions that a combatant may declare or take now.
// There are none while a question waits. It fails if a house rule that it asks does.
func (t *Table) Legal(who string) ([]Action, error) {
	if t.built == nil {
		return nil, errZeroTable
	}
	who = nameIn(t.built.Fight, who)
	if t.waiting != nil {
		_, err := t.built.Fight.Combatant(who)
		if err != nil && slices.ContainsFunc(t.View().Combatants, func(c CombatantView) bool { return c.Name == who }) {
			return nil, nil // it joins in the waiting command
		}
		return nil, err
	}
	return t.system().legal(t.built.Fight, who)
}

// Fight returns a copy of the fight, for odds, trials and sheets. Its dice have
// nothing to do with the table's. A command that waits has not changed it.
func (t *Table) Fight() *rules.Fight {
	if t.built == nil {
		return nil
	}
	return t.built.Fight.CloneWith(dice.Seeded(^dice.Seed(0)))
}

// Scripts returns the scripts of house rules, on or off, in the order in which
// they apply.
func (t *Table) Scripts() []Script {
	return mapped(t.plan.Rules.Scripts, func(k plan.KeptScript) Script { return Script(k.Script()) })
}

// Warnings returns those of opening the table, or of the last join or change of
// rules since, such as a Go house rule that the save was made with and the loader
// lacks, a power that no rule defines any more, or a waiting command that had to
// be dropped.
func (t *Table) Warnings() Problems {
	if t.built == nil {
		return nil
	}
	return slices.Clone(t.built.warnings)
}

// SetFormat chooses the format of the text of each later [Reply], and of [Table.Opening]. At
// first it is plain, and a save does not keep the choice.
func (t *Table) SetFormat(f narrate.Format) {
	if t.built == nil {
		return
	}
	t.paused = nil // which has a narrator of its own
	t.narrator.SetStyle(prose.Style{Color: f == narrate.ANSI, Markdown: f == narrate.Markdown})
	if t.opening.Text != "" {
		t.opening.Text = t.narrator.Retell(t.built.Fight, t.storyteller().story(t.opening.Events))
	}
}

// SetColor is [Table.SetFormat] with [narrate.ANSI] or [narrate.Plain].
func (t *Table) SetColor(on bool) { t.SetFormat(either(on, narrate.ANSI, narrate.Plain)) }
