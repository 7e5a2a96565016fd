package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
)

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
	hint, name := fmt.Sprintf("Enter plays round %d.", v.Round+1), shorten(names.Printable(actor), maxPrompt)
	switch {
	case v.Over:
		hint, name = `The fight is over. "undo" goes back, and "quit" leaves.`, "over"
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
		p.Menu = s.hang("", s.paint(ansi.Faint, names.Printable(strings.Join(verbs(legal), ", "))))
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

func verbs(legal []encounter.Action) (all []string) {
	for _, a := range legal {
		if !slices.Contains(all, a.Verb) {
			all = append(all, a.Verb)
		}
	}
	return all
}

func (s Screen) question(q *encounter.Question) Prompt {
	lines := s.hang("? ", s.paint(ansi.Cyan, names.Printable(q.Prompt)))
	who := shorten(names.Printable(cmp.Or(q.Who, "GM")), maxPrompt)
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
		lines += s.hang(fmt.Sprintf("%3d ", i+1), text)
	}
	return Prompt{Lines: lines, Last: who + " [" + shorten(names.Printable(q.Default), maxPrompt) + "]> "}
}
