package encounter

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A subject is what an answer was for. Answers are matched by it and not by
// their order, so that they outlast a change of rules that asks more or less.
type subject struct {
	Topic string `json:"topic"`
	Who   string `json:"who,omitempty"`
	About string `json:"about"`
}

// A record is one answer within a command, whoever gave it. Records are linked,
// so that the steps of history share those that they have in common.
type record struct {
	subject
	choice string
	before *record
	reason string // why no person was asked
}

// A run is one try at a command of the engine's. It is the fight's decider and
// the source of its dice: it serves the recorded answers, records those that
// need no person, and stops the command at the first that does.
type run struct {
	table  *Table
	engine rules.Engine
	seeded *dice.Roller
	from   *waiting

	unused    map[subject][]string // the latest first
	modifiers []lateModifier       // not yet applied
	passed    int
	log       *record
	first     *record // of those that this run has added

	// preview, if it is set, is called at the first answer that is not recorded,
	// and the run stops there.
	preview func()
	// pause, if it is set, is called in place of stopping where that is safe, and
	// returns the waiting command with its answer.
	pause func() *waiting

	asked     *Question // where it stopped, if it did
	pausable  bool      // no hook is running there, and nobody has joined
	about     string
	drawn     uint64
	newcomers []*rules.Combatant
}

func (t *Table) newRun(f *rules.Fight, w *waiting) *run {
	r := &run{table: t, engine: rules.EngineOf(f), seeded: t.rollerAfter(w), from: w, modifiers: w.Modifiers, log: w.answers}
	if w.answers != nil {
		r.unused = map[subject][]string{}
	}
	for a := w.answers; a != nil; a = a.before {
		r.unused[a.subject] = append(r.unused[a.subject], a.choice)
	}
	return r
}

// play runs a command, and returns its events up to its end or to a question.
func (r *run) play(command func() error) (events []rules.Event, err error) {
	f, idle := r.engine.Fight, r.engine.Roller()
	if err := f.SetRoller(dice.FromHand(r)); err != nil {
		return nil, err
	}
	meter := combat.Internals(f).Meter()
	meter.Context = r.table.sending.ctx
	f.SetDecider(r.decide)
	f.Listen(func(e rules.Event) { events = append(events, e) })
	defer func() {
		meter.Context = nil
		f.SetDecider(nil)
		f.Listen(nil)
		_ = f.SetRoller(idle) // no command is running now
	}()
	err = command()
	if pending, ok := errors.AsType[*rules.Pending](err); ok && r.asked != nil {
		return append(events, pending.Events...), nil
	}
	return events, err
}

// recall takes the next recorded answer on a subject that still fits.
func (r *run) recall(s subject, fits func(choice string) bool) (string, bool) {
	for left := r.unused[s]; len(left) > 0; {
		choice := left[len(left)-1]
		left = left[:len(left)-1]
		if r.unused[s] = left; fits(choice) {
			r.pass()
			return choice, true
		}
	}
	return "", false
}

// expects reports whether the waiting command has an answer left on a subject, or
// stopped at it here.
func (r *run) expects(s subject) bool {
	return len(r.unused[s]) > 0 || r.from.subject() == s && r.from.Passed == r.passed
}

// settle records an answer that needs no person.
func (r *run) settle(s subject, choice, reason string) {
	r.log = &record{subject: s, choice: choice, before: r.log, reason: reason}
	if r.first == nil {
		r.first = r.log
	}
	r.pass()
}

// stop has the command wait for q. It dooms the command at once, since a hook
// that is given no dice would otherwise carry on and report what it made of them.
// Only a run that can pause gets an answer.
func (r *run) stop(s subject, q Question) (answer string, err error) {
	if r.asked == nil && !r.engine.Failed() {
		q.Topic, q.Who, q.Player = s.Topic, s.Who, r.table.seats[s.Who].Player
		r.asked, r.about, r.drawn = &q, s.About, r.table.drawnBy(r.seeded)
		r.newcomers = slices.Clone(r.engine.All()[len(r.table.plan.Combatants):])
		r.pausable = len(r.newcomers) == 0 && !combat.Internals(r.engine.Fight).InHook()
		if r.pause != nil && r.pausable {
			w := r.pause()
			r.asked, r.first, r.from, r.log, r.seeded = nil, nil, w, w.answers, r.table.rollerAfter(w)
			r.pass()
			return w.answers.choice, nil
		}
		if r.preview != nil {
			r.preview()
		}
		r.engine.Fail(rules.ErrWait)
	}
	return "", rules.ErrWait
}

// neededTotal is the part of a prompt that the subject of a saved answer leaves out.
var neededTotal = regexp.MustCompile(`, and needs [-+]\d+(\. Invoke\?)$`)

// recallAnswer returns the subject of q, and the recorded answer if there is one.
func (r *run) recallAnswer(q *rules.Question) (s subject, choice string, ok bool) {
	s = subject{q.Topic, q.Who, neededTotal.ReplaceAllString(q.Prompt, "$1")}
	choice, ok = r.recall(s, func(id string) bool { return slices.Contains(choiceIDs(q.Choices), id) })
	return s, choice, ok
}

func (r *run) decide(q *rules.Question) (string, error) {
	s, choice, ok := r.recallAnswer(q)
	if ok {
		return choice, nil
	}
	if choice, reason := r.table.decide(q); choice != "" && r.preview == nil {
		r.settle(s, choice, reason)
		return choice, nil
	}
	prompt := either(q.Rule == "", "", q.Rule+": ") + q.Prompt
	return r.stop(s, Question{Prompt: prompt, Choices: q.Choices, Refused: q.Refused, Default: q.Default, Rolls: q.Rolls})
}

func choiceIDs(choices []rules.Choice) []string {
	return mapped(choices, func(c rules.Choice) string { return c.ID })
}

// choose returns the ID of the choice that text names, exactly or loosely.
func choose(choices []rules.Choice, text string) (id string, ok bool) {
	ids := choiceIDs(choices)
	if slices.Contains(ids, text) {
		return text, true
	}
	if i := names.Index(ids, text); i >= 0 && text != "" {
		return ids[i], true
	}
	return "", false
}

// Fudge implements [dice.Hand].
func (r *run) Fudge(n int) (dice.Fudge, error) {
	rolled, err := r.throw(DiceWanted{Count: n})
	if err != nil {
		return dice.Fudge{}, err
	}
	return dice.ParseFudge(n, rolled)
}

// Die implements [dice.Hand].
func (r *run) Die(sides int) (int, error) {
	rolled, err := r.throw(DiceWanted{Count: 1, Sides: sides})
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(rolled)
}

// throw returns what the dice show. Fray's own are recorded as real ones are, so
// that they keep their faces when other rules make more throws or fewer.
func (r *run) throw(want DiceWanted) (string, error) {
	if r.engine.Failed() {
		return want.roll(r.seeded), nil // nothing will come of it
	}
	notation, place := combat.Internals(r.engine.Fight).CountThrow()
	s, rolled, ok := r.recallThrow(&want)
	if ok {
		return rolled, nil
	}
	if !r.table.usesRealDice(s.Who) && r.preview == nil {
		rolled := want.roll(r.seeded)
		r.settle(s, rolled, "no real dice are wanted")
		return rolled, nil
	}
	prompt := cmp.Or(s.Who, "The GM") + " rolls " + s.About
	if notation != nil && strings.TrimPrefix(notation.String(), "1") != strings.TrimPrefix(want.String(), "1") {
		prompt += fmt.Sprintf(": throw %d of %.80s", place, notation)
	}
	q := Question{Prompt: prompt + ".", Default: DefaultChoice, Dice: &want}
	if roll, _, isRoll := r.engine.Rolling(); isRoll {
		q.Rolls = []rules.Result{roll}
	}
	return r.stop(s, q)
}

// recallThrow returns the subject of the dice that are being drawn, and what they show if
// that is recorded. It fills in want's Rule.
func (r *run) recallThrow(want *DiceWanted) (s subject, rolled string, ok bool) {
	roll, rule, isRoll := r.engine.Rolling()
	want.Rule = rule
	s = subject{Topic: TopicDice, Who: roll.Who, About: want.String()}
	if isRoll {
		s.About += " for " + purposeOf(roll)
	}
	if rule != "" {
		s.About += " (" + rule + ")"
	}
	if gms := (subject{Topic: TopicDice, About: s.About}); len(r.unused[s]) == 0 && r.expects(gms) {
		s = gms // a save may have any rule's dice as the GM's
	}
	fits := func(choice string) bool {
		read, _ := want.read(choice)
		return choice != "" && read == choice
	}
	rolled, ok = r.recall(s, fits)
	return s, rolled, ok
}

// usesRealDice reports whether a combatant's dice, or for "" the GM's, are asked for.
func (t *Table) usesRealDice(who string) bool {
	s := t.seats[who]
	return (t.mode == DiceReal || t.mode == DicePlayers && s.Player != "") && t.standingAnswer(s, TopicDice) == ""
}

// purposeOf says what a roll is for, as in "an attack on Borin with Melee".
func purposeOf(r rules.Result) string {
	what, toward := r.Kind.String(), " against "
	switch r.Kind {
	case rules.Attack:
		what, toward = "an attack", " on "
	case rules.Defense:
		what = "a defense"
	case rules.Damage:
		toward = " to "
	case rules.Test, rules.Maneuver:
		what = "a " + what
	default:
	}
	if r.Target != "" {
		what += toward + r.Target
	}
	if r.Skill != "" && !strings.EqualFold(r.Skill, r.Kind.String()) {
		what += " with " + r.Skill
	}
	if len(r.Discarded) > 0 {
		what += ", again"
	}
	return what
}

// String returns the dice in notation, such as "4dF" or "1d6".
func (d DiceWanted) String() string {
	if d.Sides == 0 {
		return strconv.Itoa(d.Count) + "dF"
	}
	return fmt.Sprintf("%dd%d", d.Count, d.Sides)
}

// roll has Fray throw the dice, and returns them in the plain form of read.
func (d DiceWanted) roll(roller *dice.Roller) string {
	if d.Sides == 0 {
		return roller.FudgeN(d.Count).String()
	}
	return strconv.Itoa(roller.Die(d.Sides))
}

// rollerAfter returns a roller that goes on from the throws of a waiting command.
func (t *Table) rollerAfter(w *waiting) *dice.Roller {
	return dice.At(dice.Position{Seed: t.position.Seed, Draws: t.position.Draws + w.Drawn})
}

// drawnBy counts the draws that a command's roller has made, in all its runs.
func (t *Table) drawnBy(roller *dice.Roller) uint64 {
	at, _ := roller.Position()
	return at.Draws - t.position.Draws
}

// read checks what a person says that the dice show, and returns it in a plain form.
func (d DiceWanted) read(text string) (string, error) {
	if d.Sides == 0 {
		throw, err := dice.ParseFudge(d.Count, text)
		return throw.String(), err
	}
	roller := dice.Real(text)
	face := roller.Die(d.Sides)
	return strconv.Itoa(face), roller.Err()
}
