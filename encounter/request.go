package encounter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

var (
	// ErrForbidden is the error of what only the GM, or another player, may do.
	ErrForbidden = errors.New("not allowed")
	// ErrUndeclared is the error of a [Resolve] while a player has yet to declare.
	ErrUndeclared = errors.New("cannot resolve the round")
	// ErrNothingToUndo is the error of an [Undo] or a [Redo] at the end of the history.
	ErrNothingToUndo = errors.New("there is nothing to undo")
)

// A Request is a command with who sends it.
type Request struct {
	Command Command
	// As is the player who sends it, or "" for the GM. A player may give orders to that
	// player's combatants and answer their questions, and do what [PlayerRights] add.
	As string
	// IfRevision, unless it is 0, is the table's revision as the sender last saw it. If the
	// table has changed since, the error is [ErrStale].
	IfRevision int
}

// PlayerRights are what a table lets players do besides playing their combatants.
type PlayerRights struct {
	// Resolve lets a player send [Resolve] and [Advance], which wait for every player's orders.
	Resolve bool `json:"resolve,omitempty"`
	// Undo lets a player take back the last command if it was that player's own. The player
	// has then seen the dice that it rolled, and they will fall the same again.
	Undo bool `json:"undo,omitempty"`
}

// Send is [Table.Do] for a server: it checks who sends the command, and returns the reply for
// every audience. The error tells no more than the sender may know, and wraps the GM's.
//
// If ctx ends, the scripts' hooks and an [Advance] stop, the error matches ctx's, and the table is
// as it was.
func (t *Table) Send(ctx context.Context, r Request) (*Replies, error) {
	var replies Replies
	if _, err := t.send(ctx, r, &replies); err != nil {
		return nil, t.errorFor(r.As, err)
	}
	return &replies, nil
}

// A sending is the request that a table is carrying out.
type sending struct {
	ctx     context.Context
	player  string
	replies *Replies // to fill in, or nil if only the GM's is wanted
}

func (t *Table) send(ctx context.Context, r Request, replies *Replies) (reply Reply, err error) {
	c, err := checkCommand(r.Command)
	switch {
	case err != nil:
		return Reply{}, err
	case t.built == nil:
		return Reply{}, errZeroTable
	case t.busy:
		return Reply{}, rules.ErrInCommand
	case ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case r.IfRevision != 0 && r.IfRevision != t.revision:
		return Reply{}, because{ErrStale, fmt.Sprintf("the table has changed since: it is at revision %d", t.revision)}
	}
	t.busy, t.sending = true, sending{ctx, r.As, replies}
	defer func() { t.busy, t.sending = false, sending{} }()

	c = t.respell(c)
	if err := t.permit(c); err != nil {
		return Reply{}, err
	}
	switch c.(type) {
	case Undo:
		reply, err = t.undo()
	case Redo:
		reply, err = t.redo()
	default:
		reply, err = t.transact(c)
	}
	if err != nil {
		return Reply{}, err
	}
	t.revision++
	reply.Revision = t.revision
	if first, ok := t.Opening(); ok {
		reply.Events, reply.Text = append(first.Events, reply.Events...), first.Text+reply.Text
	}
	if replies != nil {
		replies.gm, replies.secrets = reply, t.secrets()
	}
	return reply, nil
}

// context returns that of the command under way.
func (t *Table) context() context.Context { return cmp.Or(t.sending.ctx, context.Background()) }

// because is an error with words of its own, which matches another.
type because struct {
	kind error
	text string
}

func (e because) Error() string { return e.text }
func (e because) Unwrap() error { return e.kind }

// A playersCommand is one that a player may be let to give. Any other is the GM's.
type playersCommand interface {
	Command
	// barred says why a player may not give it now, or returns "".
	barred(t *Table, player string) string
}

// permit refuses a command that its sender may not give.
func (t *Table) permit(command Command) error {
	player, why := t.sending.player, fmt.Sprintf("only the GM may send %q", command.CommandType())
	if player == "" {
		return nil
	}
	if c, ok := command.(playersCommand); ok {
		why = c.barred(t, player)
	}
	return forbidden(why)
}

func forbidden(why string) error {
	if why == "" {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrForbidden, names.Printable(why))
}

// notPlayedBy says why a player may not speak for a combatant, or returns "". A name that is
// nobody's is left for the command to refuse.
func (t *Table) notPlayedBy(player, who string) string {
	if _, err := t.built.Fight.Combatant(who); err != nil && t.waiting == nil || t.seats[who].Player == player {
		return ""
	}
	return fmt.Sprintf("%.80s is not played by %.80s", who, player)
}

// gmsWord names a field of some actions that only the GM may give, or returns "".
func gmsWord(actions []Action) (why string) {
	for _, a := range actions {
		switch {
		case a.Unseen:
			return "only the GM may say that an attack is unseen"
		case a.Difficulty != 0:
			return "only the GM may set a difficulty"
		case a.Aspect != "":
			return "only the GM may say which aspect an action places"
		}
		why = cmp.Or(why, gmsWord(a.Chain))
	}
	return why
}

func (c Order) barred(t *Table, player string) string {
	return cmp.Or(t.notPlayedBy(player, c.Who), gmsWord(c.Actions))
}

func (c Declare) barred(t *Table, player string) string {
	return Order{Who: c.Who, Actions: c.Actions}.barred(t, player)
}

func (c Act) barred(t *Table, player string) string {
	return Order{Who: c.Who, Actions: c.Actions}.barred(t, player)
}

func (c Withdraw) barred(t *Table, player string) string { return t.notPlayedBy(player, c.Who) }
func (c Always) barred(t *Table, player string) string   { return t.notPlayedBy(player, c.Who) }

// barred leaves each command to be judged as its time comes.
func (Batch) barred(*Table, string) string { return "" }

// barred leaves an answer to a question that does not wait to be refused as stale.
func (c Answer) barred(t *Table, player string) string {
	if w := t.waiting; w != nil && w.Question.ID == c.Question && w.Question.Player != player {
		return fmt.Sprintf("question %d is for %s", c.Question, w.Question.addressee())
	}
	return ""
}

func (Resolve) barred(t *Table, player string) string {
	if !t.rights.Resolve {
		return "at this table only the GM plays the round on"
	}
	plays := func(c *rules.Combatant) bool { return t.seats[c.Name()].Player == player }
	return either(slices.ContainsFunc(t.engine().All(), plays), "", fmt.Sprintf("%.80s plays nobody in this fight", player))
}

func (Advance) barred(t *Table, player string) string { return Resolve{}.barred(t, player) }

func (Undo) barred(t *Table, player string) string {
	switch past := t.history.past; {
	case !t.rights.Undo:
		return "at this table only the GM may undo"
	case len(past) > 0 && past[len(past)-1].By != player:
		return "the last command was another's"
	}
	return ""
}

// errorFor returns err without what a player may not know: a script's failure, another's
// question, or why another may not do something.
func (t *Table) errorFor(player string, err error) error {
	if player == "" || err == nil {
		return err
	}
	if _, ofRule := errors.AsType[*rules.HookError](err); ofRule {
		stopped := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
		return because{err, either(stopped, "the command was stopped before it ended", "a house rule has failed; the GM can see why")}
	}
	if errors.Is(err, ErrWaiting) {
		if t.waiting == nil { // it came of a batch, which has been taken back
			return because{err, "the batch stops at a question before its end"}
		}
		return because{err, fmt.Sprintf("%v for %s", ErrWaiting, t.waiting.Question.addressee())}
	}
	if e, ok := errors.AsType[*rules.IllegalError](err); ok && t.built != nil && t.seats[e.Who].Player != player {
		return because{err, "the rules have refused what another would do; the GM can see why"}
	}
	return err
}
