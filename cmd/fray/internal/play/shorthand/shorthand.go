// Package shorthand is the language of "fray play": it reads a short line, such
// as "jin attack guard 1", as a command for a table, and completes one that is
// half typed. It knows names and no rules: the table judges what is legal.
package shorthand

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An Order is what a line asks for: a Command for the table, or else a Request
// for the program around it.
type Order struct {
	Command encounter.Command
	Note    string // to be said if the command succeeds
	Request Request
	Of      string   // what the request is about, if anything
	Only    []string // the names or sides that Next and Join take, or nil for the usual ones
	Side    string   // that the party joins in Next, or ""
	Units   bool     // Join takes a battle's units
}

// A Request is what a table cannot do by itself.
type Request uint8

// The requests, each with what [Order.Of] holds.
const (
	Nothing Request = iota
	Status
	Map
	Sheet // a combatant, or "" for all
	Legal // a combatant
	Odds
	Hint // a combatant
	Rules
	Help   // a command, or ""
	Load   // a file
	Reload // a script, or "" for all
	Save   // a file, or ""
	Quit
	Log
	Roll // dice notation
	Next // a file
	Join // a file
)

// ErrAnswerFirst is the error of a line that must wait for an answer.
var ErrAnswerFirst = errors.New(`answer the question first, or "cancel" the command that asks it`)

// Parse reads a line as the table now stands, and changes nothing. An error may
// hold any text, and is not yet fit for a terminal.
func Parse(table *encounter.Table, line string) (Order, error) {
	p := newParser(table, line)
	order := p.order()
	if p.err != nil {
		return Order{}, p.err
	}
	return order, nil
}

func (p *parser) order() Order {
	order, ok := p.answer()
	if !ok {
		order = p.command()
	}
	if p.more() {
		p.leftOver()
	}
	return order
}

// leftOver fails on a word that nothing has read.
func (p *parser) leftOver() {
	var possible []string
	for _, o := range p.offers {
		if o.start == p.next().start {
			possible = append(possible, o.words...)
		}
	}
	if typed, likely := p.nearest(possible); likely != "" {
		p.fail("unexpected %q; did you mean %q?", typed, likely)
	}
	p.fail("unexpected %.40q: %s", p.next().text, p.usage)
}

// beginnings returns all that this line may begin with. The earlier wins a tie.
func (p *parser) beginnings() []string {
	_, verbs := p.ownVerbs()
	return p.orYielding(p.firmBeginnings(), append(among(yielding, p.leadingCommands()), verbs...))
}

func (p *parser) firmBeginnings() []string {
	verbs, _ := p.ownVerbs()
	return slices.Concat(firmOf(p.leadingCommands()), verbs, p.everyone())
}

// leadingCommands returns the commands that a line may begin with. Those that yield and, without
// a field, those for one give way to a combatant or an action of the same name.
func (p *parser) leadingCommands() []string {
	return each(commands(), func(c command) string {
		_, needsField := c.needs.(encounter.Place)
		yields := needsField && !hasField(p.system) || slices.Contains(yielding, c.name)
		return only(!yields || names.Index(append(p.verbs(), p.everyone()...), c.name) < 0, c.name)
	})
}

func (p *parser) command() Order {
	actor := Actor(p.view)
	likely := each(commands(), func(c command) string { return only(c.serves(p.system), c.name) })
	if actor != "" {
		likely = append(Menu(p.view, p.legal(actor)), likely...)
	}
	likely = append(p.everyone(), likely...)
	if p.view.Question == nil || p.more() {
		p.offer(append(p.groups(), likely...)...)
	}
	shown, _ := p.shownVerb()
	switch first := p.next(); {
	case !p.more() && len(p.view.Waiting) == 0 && !p.view.Over:
		return Order{Command: p.playOn()}
	case !p.more() && actor != "":
		return Order{Request: Legal, Of: actor}
	case !p.more():
		return Order{}
	case first.quoted:
		return p.orders()
	case strings.HasPrefix(first.text, "#") && p.match(p.everyone()).fit < whole:
		p.text(nil)
		return Order{}
	case first.is("?"):
		p.at++
		return readHelp(p)
	case p.atSlash():
		p.words[p.at].text, p.words[p.at].start = first.text[1:], first.start+1
		p.offer(commandNames()...)
		if c, ok := commandNamed(p.pick("command", commandNames(), firmOf(commandNames())...)); ok {
			p.usage = c.usage()
			return c.read(p)
		}
		return Order{}
	case actor != "" && shown != "":
		return p.actions(actor)
	case first.is("exit") && p.match(p.verbs()).fit < whole:
		p.at++
		return Order{Request: Quit}
	case !strings.ContainsFunc(p.line, unicode.IsLetter) && p.match(p.everyone()).fit < whole:
		if q := p.view.Question; q != nil && Numbered(q) {
			p.fail("choose a number from 1 to %d", len(q.Choices))
		} else if q != nil {
			p.fail("choose %s", either(choiceIDs(q.Choices)))
		}
		p.fail("no question is waiting for an answer")
		return Order{}
	}
	return p.begin(actor, likely)
}

// atSlash reports whether the line is marked as a command, as "/rest" is.
func (p *parser) atSlash() bool {
	first := p.next()
	return !first.quoted && len(first.text) > 1 && first.text[0] == '/' && p.match(p.everyone()).fit < exact
}

// isCommandAndHouseAction reports whether a house has given an action the name of a command.
func (p *parser) isCommandAndHouseAction(name string) bool {
	return names.Index(p.leadingCommands(), name) >= 0 && names.Index(p.verbs(), name) >= 0 && p.isHouseAction(name)
}

// begin reads a command, a combatant and its actions, or the actor's actions.
func (p *parser) begin(actor string, likely []string) Order {
	known, start := p.withoutLookalikes(p.beginnings()), p.at
	if p.atGroup(known, likely) {
		return p.orders()
	}
	m := p.match(known)
	if m.fit >= whole {
		m.found = m.found[:1]
	}
	name, ok := p.take(m, known, likely)
	if !ok {
		if p.err == nil {
			p.unknownBeginning(append(known, p.sides()...))
		}
		return Order{}
	}
	if p.isCommandAndHouseAction(name) {
		p.fail("%q is both an action and a command: type %q for the action, or %q for the command",
			name, cmp.Or(actor, "NAME")+" "+name, "/"+commandNames()[names.Index(commandNames(), name)])
		return Order{}
	}
	if c, ok := commandNamed(name); ok && slices.Contains(p.leadingCommands(), name) {
		p.usage = c.usage()
		return c.read(p)
	}
	if !slices.Contains(p.verbs(), name) {
		p.at = start
		return p.orders()
	}
	switch {
	case p.view.Question != nil:
		p.fail("%w", ErrAnswerFirst)
	case p.view.Over:
		p.fail("%w; say who acts after it, as in %q", rules.ErrOver, p.example(name))
	case actor == "" && p.system.Turns:
		p.fail(`it is nobody's turn yet; "go" begins the fight`)
	case actor == "":
		p.fail("say who, as in %q", p.example(name))
	}
	p.at = start
	return p.actions(actor)
}

func (p *parser) unknownBeginning(known []string) {
	q := p.view.Question
	if q != nil {
		known = append(choiceIDs(q.Choices), known...)
	}
	switch typed, likely := p.nearest(known); {
	case likely != "":
		p.fail("unknown word %q; did you mean %q?", typed, likely)
	case q != nil && q.Dice != nil:
		p.fail("%.40q is neither a roll nor a command", typed)
	case q != nil:
		p.fail("%.40q is neither a choice nor a command; choose %s", typed, either(choiceIDs(q.Choices)))
	default:
		p.fail(`%.40q is no command, action or name; "help" lists the commands`, typed)
	}
}

func (p *parser) example(verb string) string {
	if all := p.everyone(); len(all) > 0 {
		return all[0] + " " + verb
	}
	return "NAME " + verb
}

// Actor returns the combatant whose action a line is if it names nobody, or "".
func Actor(v encounter.View) string {
	switch {
	case v.Over || v.Question != nil:
		return ""
	case v.Current == "" && len(v.Waiting) > 0:
		return v.Waiting[0]
	}
	return v.Current
}

// playOn returns the command that plays on as far as a GM would want to watch:
// one round, or the turns up to a person's.
func (p *parser) playOn() encounter.Command {
	people := slices.ContainsFunc(p.view.Combatants, func(c encounter.CombatantView) bool {
		return c.Player != "" && c.Status == rules.Standing
	})
	switch {
	case !p.system.Turns:
		if len(p.view.Waiting) > 0 && p.view.Question == nil {
			p.fail(`no action yet from %s; "step" lets the tactics choose`, either(p.view.Waiting))
		}
		return encounter.Resolve{}
	case len(p.view.Waiting) > 0 && p.view.Question == nil:
		p.fail(`it is %s's turn: act, "pass" to end it, or "step" to let the tactics play it`, p.view.Waiting[0])
	case !people:
		return encounter.Step{}
	}
	return encounter.Advance{}
}

// answer reads the line as an answer, if a question waits and it is one. A
// choice goes before a command, unless only the command is spelled out.
func (p *parser) answer() (Order, bool) {
	q := p.view.Question
	if q == nil {
		return Order{}, false
	}
	p.usage = "an answer is one choice"
	legal := choiceIDs(q.Choices)
	p.offer(legal...)
	choice := ""
	switch known := slices.Concat(legal, choiceIDs(q.Refused)); {
	case !p.more():
	case p.atSlash() && p.match(known).fit < exact:
		return Order{}, false
	case p.next().is(encounter.DefaultChoice) && p.match(known).fit < whole, q.Dice != nil && p.next().is("roll") && len(p.words) == 1:
		p.at++
	case p.next().is("?") || strings.HasPrefix(p.next().text, "#"):
		return Order{}, false
	case q.Dice != nil && !strings.ContainsFunc(p.line, unicode.IsLetter):
		choice = p.text(nil)
	case len(p.words) == 1 && p.next().numeric() && !p.next().signed() && Numbered(q):
		if n := p.number("a choice"); n >= 1 && n <= len(legal) {
			choice = legal[n-1]
		} else {
			p.fail("choose a number from 1 to %d", len(legal))
		}
	default:
		m := p.match(known)
		if m.words < len(p.words) || m.fit < whole && p.match(p.firmBeginnings()).fit >= whole {
			return Order{}, false
		}
		choice, _ = p.take(m, known, legal)
		p.refuse(q, choice)
	}
	return Order{Command: encounter.Answer{Question: q.ID, Choice: choice}}, true
}

// Numbered reports whether a question's choices can be picked by their place in the list.
// They cannot if one of them is itself a number.
func Numbered(q *encounter.Question) bool {
	return !slices.ContainsFunc(q.Choices, func(c rules.Choice) bool { return word{text: c.ID}.numeric() })
}

func (p *parser) refuse(q *encounter.Question, choice string) {
	for _, refused := range q.Refused {
		if refused.ID == choice {
			p.fail("%s cannot choose %s: %s", q.Who, choice, refused.Text)
		}
	}
}

func choiceIDs(choices []rules.Choice) []string {
	return each(choices, func(c rules.Choice) string { return c.ID })
}
