// Package screen draws a table for "fray play": the tracks, the question that
// waits and the prompt. All that it returns is fit for a terminal.
package screen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Screen says how to draw. The zero value is plain, and breaks no line.
type Screen struct {
	Width  int // in columns
	Color  bool
	Ladder rules.Ladder // that gives ratings their words
	// OtherDice means that rolls are not made with 4dF.
	OtherDice bool
}

func (s Screen) paint(c ansi.Color, text string) string {
	if !s.Color {
		return text
	}
	return ansi.Paint(c, text)
}

// minRoom is the fewest columns that are worth wrapping text into.
const minRoom = 24

// hang returns lead and text as whole lines, broken at spaces. The later ones
// begin under text if that leaves them room.
func (s Screen) hang(lead, text string) string {
	indent := ansi.Width(lead)
	if s.Width-indent < minRoom {
		indent = min(indent, 4)
	}
	return ansi.Wrap(lead, text, indent, s.Width)
}

// Say returns any text as whole lines.
func (s Screen) Say(text string) string { return s.hang("", names.Printable(text)) }

// Entries returns lines of any text, in which a tab marks where a line's
// continuation begins.
func (s Screen) Entries(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		lead, text, hangs := strings.Cut(line, "\t")
		if !hangs {
			lead, text = "", line
		}
		b.WriteString(s.hang(names.Printable(lead), names.Printable(text)))
	}
	return b.String()
}

// narrow is the width below which the columns of narration are not worth keeping.
const narrow = 72

// Narration fits lines that are already printable to the screen.
func (s Screen) Narration(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		lead := line[:len(line)-len(strings.TrimLeft(line, " "))]
		if s.Width > 0 && s.Width < narrow {
			lead = lead[:min(len(lead), 2)]
			line = lead + strings.Join(strings.Fields(line), " ")
		}
		b.WriteString(ansi.Wrap(lead, line[len(lead):], len(lead)+min(s.Width/8, 9), s.Width))
	}
	return b.String()
}

// maxOptions is the most completions that are listed.
const maxOptions = 80

// Options lists completions in columns.
func (s Screen) Options(options []string) string {
	if len(options) > maxOptions {
		options = append(options[:maxOptions:maxOptions], "...")
	}
	column := 0
	for _, option := range options {
		column = max(column, ansi.Width(names.Printable(option))+2)
	}
	var b strings.Builder
	for row := range slices.Chunk(options, max(1, s.Width/max(1, column))) {
		line := ""
		for _, option := range row {
			line += ansi.Pad(names.Printable(option), column)
		}
		b.WriteString(s.paint(ansi.Faint, strings.TrimRight(line, " ")) + "\n")
	}
	return b.String()
}

// join joins the items that are not empty.
func join(separator string, items ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" }), separator)
}

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// Status draws the tracks, and all else that a GM keeps track of, with the plans of the tactics.
func (s Screen) Status(v encounter.View, plans map[string][]encounter.Action) string {
	heading := "Before the first round"
	switch {
	case v.Outcome != nil && v.Outcome.Winner != "":
		heading = fmt.Sprintf("Won by %s in round %d", v.Outcome.Winner, v.Round)
	case v.Over:
		heading = fmt.Sprintf("Drawn in round %d", v.Round)
	case v.Current != "":
		heading = fmt.Sprintf("Round %d: %s", v.Round, strings.Join(v.Order, ", "))
	case v.Question != nil && v.Round > 0:
		heading = fmt.Sprintf("Round %d", v.Round)
	case v.Round > 0:
		heading = fmt.Sprintf("After round %d", v.Round)
	}
	lines := s.hang("", s.paint(ansi.Bold, names.Printable(heading))) + s.Tracks(v) + s.Field(v) +
		s.details("Scene's vars", byName(v.Vars, " = "))
	var sparing []string // asked about invoking only when it matters
	for _, c := range v.Combatants {
		always := maps.Clone(c.Always)
		if always[rules.TopicInvoke] == encounter.MattersChoice {
			delete(always, rules.TopicInvoke)
			sparing = append(sparing, when(c.Player != "", c.Name))
		}
		lines += s.details(c.Name+" will", s.phrases(c.Declared)) + s.details(c.Name+" means to", s.phrases(plans[c.Name])) +
			s.details(c.Name+"'s vars", byName(c.Vars, " = ")) + s.details(c.Name+" always", byName(always, " "))
	}
	sparing = cli.Distinct(sparing)
	return lines + when(len(sparing) > 0, s.Say("Asked about invoking only when it matters: "+few(sparing)+".")) + s.Seats(v)
}

func (s Screen) phrases(actions []encounter.Action) (all []string) {
	for _, a := range actions {
		all = append(all, a.Phrase(s.Ladder))
	}
	return all
}

func (s Screen) details(label string, items []string) string {
	return when(len(items) > 0, s.hang(names.Printable(label)+": ", names.Printable(strings.Join(items, ", "))))
}

// Seats says whom people play, and whose dice are real.
func (s Screen) Seats(v encounter.View) string {
	var played []string
	for _, c := range v.Combatants {
		if c.Player != "" {
			played = append(played, c.Name+when(c.Player != shorthand.Person, " ("+c.Player+")"))
		}
	}
	seats := "People play " + few(played) + ", and the tactics the rest."
	switch len(played) {
	case 0:
		seats = "The tactics play everyone."
	case len(v.Combatants):
		seats = "People play " + few(played) + "."
	}
	how := ", as + - 0 + or a total; Enter has Fray roll."
	if s.OtherDice {
		how = " as the dice are asked for; Enter has Fray roll."
	}
	return s.Say(seats + " " + map[encounter.DiceMode]string{
		encounter.DiceRolled:  "Fray rolls the dice.",
		encounter.DiceReal:    "Type every roll" + how,
		encounter.DicePlayers: "Type people's rolls" + how,
	}[v.Dice])
}

// Legal lists the actions that who may take, a verb to a line.
func (s Screen) Legal(who string, legal []encounter.Action) string {
	if len(legal) == 0 {
		return s.Say(who + " can do nothing now.")
	}
	var lines, bare []string
	for _, verb := range shorthand.VerbsOf(legal) {
		var powers, targets, weapons, toward, away []string
		for _, a := range legal {
			if a.Verb == verb {
				powers, targets, weapons = append(powers, a.Power), append(targets, a.Target), append(weapons, a.Weapon)
				toward, away = append(toward, a.Toward), append(away, a.AwayFrom)
			}
		}
		power, target, weapon := alternatives(powers), alternatives(targets), alternatives(weapons)
		if weapon != "" && slices.ContainsFunc(legal, func(a encounter.Action) bool { return a.Verb == verb && a.Weapon == "" }) {
			weapon = "[with " + weapon + "]"
		}
		form := func(joint, rest string) string {
			return when(rest != "", s.hang(names.Printable("  "+verb+joint), names.Printable(rest)))
		}
		forms := form(" ", join(" ", power, when(power != "" && target != "", "on"), target, weapon)) +
			form(" toward ", alternatives(toward)) + form(" away from ", alternatives(away))
		if lines = append(lines, forms); forms == "" {
			bare = append(bare, verb)
		}
	}
	return strings.Join(lines, "") + when(bare != nil, s.hang("  ", names.Printable(strings.Join(bare, ", "))))
}

func alternatives(all []string) string { return strings.Join(cli.Distinct(all), " | ") }

// Rules lists the scripts and their named rules.
func (s Screen) Rules(all []encounter.RuleStatus) string {
	lines := ""
	for _, r := range all {
		lines += s.hang(when(r.Script != "", "  ")+ansi.Pad(cmp.Or(when(r.On, "on"), "off"), 4), names.Printable(r.Name))
	}
	return cmp.Or(lines, s.Say(`There are no house rules; "load FILE" adds some.`))
}

// A Prompt says who is waited for, and what can be typed.
type Prompt struct {
	Lines string // whole lines that say who is waited for
	Menu  string // whole lines that list the actions, which seldom change
	Last  string // what the cursor follows; it has no color
}

// maxPrompt is the widest name or default in a prompt's last line.
const maxPrompt = 20

// Prompt returns the prompt for a view, in which a bare action is the actor's,
// who may take the legal ones.
func (s Screen) Prompt(v encounter.View, actor string, legal []encounter.Action) Prompt {
	if v.Question != nil {
		return s.question(v.Question)
	}
	var p Prompt
	hint, name := fmt.Sprintf("Enter plays round %d.", v.Round+1), ansi.Shorten(names.Printable(actor), maxPrompt)
	switch {
	case v.Over:
		hint, name = `The fight is over. People can still act; "next FILE" goes on, and "quit" leaves.`, "over"
	case v.Current != "" && len(v.Waiting) == 0:
		hint, name = "Enter lets the tactics play on, or give "+actor+" an action.", name+" [go]"
	case v.Current != "":
		hint = fmt.Sprintf("%s has %d action%s.", actor, v.ActionsLeft, when(v.ActionsLeft != 1, "s"))
	case len(v.Waiting) > 0:
		hint = fmt.Sprintf("To declare for round %d: %s.", v.Round+1, few(v.Waiting))
	default:
		name = "[go]"
	}
	if len(v.Waiting) > 0 && len(legal) > 0 {
		p.Menu = s.hang("", s.paint(ansi.Faint, names.Printable(strings.Join(shorthand.Menu(v, legal), ", "))))
	}
	p.Lines, p.Last = s.hang("", s.paint(ansi.Cyan, names.Printable(hint))), name+"> "
	return p
}

// maxNamed is the most names in a list that is only a reminder.
const maxNamed = 6

func few(all []string) string {
	if len(all) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(all[:maxNamed-1], ", "), len(all)-maxNamed+1)
	}
	return strings.Join(all, ", ")
}

func (s Screen) question(q *encounter.Question) Prompt {
	lines := s.hang("? ", s.paint(ansi.Cyan, names.Printable(q.Prompt)))
	who := ansi.Shorten(names.Printable(cmp.Or(q.Who, "GM")), maxPrompt)
	if d := q.Dice; d != nil {
		wanted := fmt.Sprintf("d%d", d.Sides)
		if d.Sides == 0 {
			wanted = fmt.Sprintf("%ddF", d.Count)
		}
		return Prompt{Lines: lines, Last: who + " " + wanted + "> "}
	}
	for i, choice := range q.Choices {
		text := choice.Text
		if id, _, _ := strings.Cut(choice.ID, ":"); !strings.Contains(strings.ToLower(text), strings.ToLower(id)) {
			text = id + ": " + text
		}
		if text = names.Printable(text); choice.ID == q.Default {
			text = s.paint(ansi.Bold, text)
		}
		lines += s.hang(cmp.Or(when(shorthand.Numbered(q), fmt.Sprintf("%3d ", i+1)), "  - "), text)
	}
	return Prompt{Lines: lines, Last: who + " [" + ansi.Shorten(names.Printable(q.Default), maxPrompt) + "]> "}
}
