package encounter

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

var (
	// ErrStale is the error of an [Answer] to a question that is not the one
	// that waits: it has been answered, canceled or undone. It is also that of a
	// [Request] for another revision.
	ErrStale = errors.New("stale answer")
	// ErrWaiting is the error of a command that cannot be given while a
	// question waits.
	ErrWaiting = errors.New("a question is waiting")
)

// TopicDice is the topic of a question that asks for a roll of real dice.
const TopicDice = "dice"

// TopicOthers is the topic of a question as it is shown to one who is not asked.
const TopicOthers = "others"

// DefaultChoice is the answer, or standing answer, that leaves a decision to the
// tactics and a roll to Fray.
const DefaultChoice = "default"

// MattersChoice is the standing answer on "invoke" that passes unless invoking could better
// the result, and otherwise has the question asked. See [rules.Question.Moot].
const MattersChoice = "matters"

// A Question is a decision or a roll for which a command waits. An [Answer]
// lets the command go on.
type Question struct {
	// ID is never that of another question at this table. See [Table.Replace].
	ID int `json:"id"`
	// Topic is "defense", "maneuver", "bank", "invoke", "consequence", "dice" or,
	// from a house rule, "choice". To a player who is not asked, it is "others".
	Topic string `json:"topic"`
	// Who is the combatant who decides or rolls, or "" for a house rule's dice that are nobody's.
	Who string `json:"who"`
	// Player is the person who is asked, or "" for the GM.
	Player string `json:"player"`
	Prompt string `json:"prompt"`
	// Choices are the legal answers. A question of dice has none.
	Choices []rules.Choice `json:"choices,omitempty"`
	// Refused holds answers that are not legal now, each with the rule in the way.
	Refused []rules.Choice `json:"refused,omitempty"`
	// Default is the choice that the tactics would make. For dice it is
	// [DefaultChoice], which has Fray roll.
	Default string `json:"default"`
	// Rolls are those that the question is about, Who's own first. For dice it
	// is the roll so far, with no dice in its total.
	Rolls []rules.Result `json:"rolls,omitempty"`
	// Dice is nil unless the topic is "dice".
	Dice *DiceWanted `json:"dice,omitempty"`
}

// String puts the question to its player, with a line for each answer. Like the
// text of a [Reply], it is safe to print on a terminal.
//
//	Question 1, for ann (Jin): Orc attacks Jin with mace. Which defense?
//	  parry: parry at +2 (default)
//	  dodge: dodge at +0
func (q Question) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Question %d, for %s: %s", q.ID, q.addressee(), names.Printable(q.Prompt))
	for _, c := range q.Choices {
		fmt.Fprintf(&text, "\n  %s%s", names.Printable(c.ID+": "+c.Text), either(c.ID == q.Default, " (default)", ""))
	}
	switch {
	case q.Dice == nil:
	case q.Dice.Sides == 0:
		fmt.Fprintf(&text, "\n  give the faces (+, 0 or -) or their total, or %q to have them rolled", DefaultChoice)
	default:
		fmt.Fprintf(&text, "\n  give the number, or %q to have it rolled", DefaultChoice)
	}
	return text.String()
}

// DiceWanted says which real dice to roll. Fudge dice are answered with their
// faces, as "+ - 0 +" or "+-0+", or with their total; another die with its number.
type DiceWanted struct {
	Count int `json:"count"`
	Sides int `json:"sides"` // 0 for Fudge dice
	// Rule is the house rule that rolls them, if any.
	Rule string `json:"rule,omitempty"`
}

// clone returns a copy that its receiver may change, or nil.
func (q *Question) clone() *Question {
	if q == nil {
		return nil
	}
	c := *q
	c.Choices, c.Refused, c.Rolls = slices.Clone(q.Choices), slices.Clone(q.Refused), slices.Clone(q.Rolls)
	for i := range c.Rolls {
		r := &c.Rolls[i]
		r.Faces, r.Parts, r.Discarded = slices.Clone(r.Faces), slices.Clone(r.Parts), slices.Clone(r.Discarded)
	}
	if q.Dice != nil {
		c.Dice = new(*q.Dice)
	}
	return &c
}

func (x *transaction) answer(a Answer) error {
	if x.waiting == nil {
		return fmt.Errorf("%w: question %d is not waiting, nor is any other", ErrStale, a.Question)
	}
	w := *x.waiting
	q := &w.Question
	switch {
	case a.Question != q.ID:
		return fmt.Errorf("%w: question %d is not waiting; %d is, for %s", ErrStale, a.Question, q.ID, q.addressee())
	case a.Player != "" && a.Player != q.Player:
		return because{ErrForbidden, fmt.Sprintf("question %d is for %s, not for %s", q.ID, q.addressee(), names.Printable(a.Player))}
	}
	choice, err := q.read(a.Choice)
	if err != nil {
		return err
	}
	x.events = append(x.events, w.answered(choice, ""))
	if q.Dice != nil && choice == DefaultChoice {
		roller := x.rollerAfter(&w)
		choice = q.Dice.roll(roller)
		w.Drawn = x.drawnBy(roller)
	}
	w.answers = &record{subject: w.subject(), choice: choice, before: w.answers}
	if err := x.resume(w); err != nil {
		wayOut := "cancel the command"
		if _, ofRule := errors.AsType[*rules.HookError](err); ofRule {
			wayOut = "switch the rule off or reload it, and answer again"
		}
		return fmt.Errorf("%w; question %d still waits: %s", err, a.Question, wayOut)
	}
	return nil
}

func (w *waiting) subject() subject { return subject{w.Question.Topic, w.Question.Who, w.About} }

// answered reports an answer, with the reason if no person gave it.
func (w *waiting) answered(choice, reason string) Answered {
	q := &w.Question
	text := q.wording(choice)
	if reason != "" {
		text += " (" + reason + ")"
	}
	return Answered{Question: q.ID, Topic: q.Topic, Who: q.Who, Choice: choice, Text: text}
}

// read returns the answer that a person's text gives to q.
func (q *Question) read(text string) (string, error) {
	if id, ok := choose(q.Choices, text); ok {
		return id, nil
	}
	if text == "" || names.Equal(text, DefaultChoice) {
		return q.Default, nil
	}
	if q.Dice != nil {
		return q.Dice.read(text)
	}
	for _, refused := range q.Refused {
		if names.Equal(refused.ID, text) {
			return "", &rules.IllegalError{Who: q.Who, Action: refused.ID, Reason: refused.Text}
		}
	}
	return "", &rules.IllegalError{
		Who: q.Who, Action: fmt.Sprintf("answer %.40q", text),
		Reason: "it is not one of the choices" + names.Hint(text, choiceIDs(q.Choices)),
	}
}

// wording puts an answer to q in words.
func (q *Question) wording(choice string) string {
	for _, c := range q.Choices {
		if c.ID == choice {
			return c.Text
		}
	}
	if choice == DefaultChoice {
		return "Fray rolls"
	}
	return "rolls " + choice
}

// addressee names who must answer q, as in "Ann (Jin)".
func (q *Question) addressee() string {
	who := cmp.Or(q.Player, "the GM")
	if q.Who != "" && q.Who != q.Player {
		who += " (" + q.Who + ")"
	}
	return names.Printable(who)
}

func (x *transaction) cancel() error {
	w := x.waiting
	if w == nil {
		return errors.New("there is nothing to cancel: no question is waiting")
	}
	x.acknowledge(Cancel{})
	if w.Told > 0 {
		x.events = append(x.events, Retracted{Events: w.Told})
	}
	x.waiting = nil
	return applyModifiers(x.engine(), w.Modifiers)
}

// A seat says who decides for a combatant. Its map is never changed in place.
type seat struct {
	Who    string `json:"who"`
	Player string `json:"player,omitempty"` // "" is the tactics
	// Always holds its own standing answers, by topic. "" has a topic asked in spite of the table's answer.
	Always map[string]string `json:"always,omitempty"`
}

// standingAnswer returns a seat's own answer on a topic or else, if a person has the seat, the table's.
func (t *Table) standingAnswer(s seat, topic string) string {
	if choice, own := s.Always[topic]; own || s.Player == "" {
		return choice
	}
	return t.answers[topic]
}

// standingAnswers returns all that hold for a seat, or nil.
func (t *Table) standingAnswers(s seat) (all map[string]string) {
	for _, given := range [...]map[string]string{t.answers, s.Always} {
		for topic := range given {
			if choice := t.standingAnswer(s, topic); choice != "" {
				if all == nil {
					all = map[string]string{}
				}
				all[topic] = choice
			}
		}
	}
	return all
}

// decide returns the answer to q and why it is given, or "" if a person must be asked.
func (t *Table) decide(q *rules.Question) (choice, reason string) {
	s := t.seats[q.Who]
	standing := t.standingAnswer(s, q.Topic)
	if id, legal := choose(q.Choices, standing); legal {
		return id, "a standing answer"
	}
	if s.Player == "" || standing == DefaultChoice {
		return q.Default, "by the tactics"
	}
	if standing == MattersChoice && q.Moot {
		return "pass", "invoking could change nothing"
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
	t.swapSeats([]seat{s})
	return nil
}

// swapSeats puts some seats in the place of those that it returns.
func (t *Table) swapSeats(seats []seat) (old []seat) {
	for _, s := range seats {
		old = append(old, t.seatOf(s.Who))
		if t.seats[s.Who] = s; s.Player == "" && len(s.Always) == 0 {
			delete(t.seats, s.Who)
		}
	}
	return old
}

func (t *Table) seatOf(who string) seat {
	s := t.seats[who]
	s.Who = who
	return s
}

func (x *transaction) assign(c Assign) error {
	s := x.seatOf(c.Who)
	x.back.Seats = []seat{s}
	s.Player = c.Player
	return x.seat(s)
}

func (x *transaction) always(c Always) error {
	topic, choice, err := x.readStanding(c.Topic, c.Choice)
	if err != nil {
		return err
	}
	s := x.seatOf(c.Who)
	x.back.Seats = []seat{s}
	s.Always = map[string]string{}
	maps.Copy(s.Always, x.back.Seats[0].Always)
	if s.Always[topic] = choice; choice == "" && x.answers[topic] == "" {
		delete(s.Always, topic)
	}
	return x.seat(s)
}

// setAnswers checks and takes those of [TableOptions.Always].
func (t *Table) setAnswers(given map[string]string) error {
	t.answers = map[string]string{}
	for _, topic := range slices.Sorted(maps.Keys(given)) {
		if t.isOtherSystems(names.Fold(topic)) {
			continue
		}
		topic, choice, err := t.readStanding(topic, given[topic])
		if err != nil {
			return err
		}
		t.answers[topic] = choice
	}
	return nil
}

// readStanding returns a topic and a standing answer on it, or "", as the table spells them.
func (t *Table) readStanding(topic, choice string) (_, _ string, err error) {
	topics := t.topics()
	i := names.Index(topics, topic)
	if i < 0 {
		return "", "", names.Unknown("topic", topic, topics)
	}
	if choice != "" {
		choice, err = t.standingChoice(topics[i], choice)
	}
	return topics[i], choice, err
}

// isOtherSystems reports whether only a system other than t's asks on a topic.
func (t *Table) isOtherSystems(topic string) bool {
	asks := func(s system) bool { return slices.Contains(s.topics(), topic) }
	return slices.ContainsFunc(systems, asks) && !asks(t.system())
}

// topics returns those on which this table's system or house rules can ask.
func (t *Table) topics() []string {
	topics := append(t.system().topics(), TopicDice)
	if combat.Internals(t.built.Fight).HasRules() {
		topics = append(topics, rules.TopicChoice)
	}
	return topics
}

// standingChoice returns the ID of a choice that could come up on a topic. A
// slip would otherwise never be legal, and so silently do nothing.
func (t *Table) standingChoice(topic, choice string) (string, error) {
	known := []string{DefaultChoice}
	if topic == rules.TopicChoice && !names.Equal(choice, DefaultChoice) {
		return choice, names.Check(choice) // a house rule may offer anything
	}
	if slices.Contains(t.system().topics(), topic) {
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
