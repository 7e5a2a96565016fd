package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
)

// Status draws the tracks, and all else that a GM keeps track of.
func (s Screen) Status(v encounter.View) string {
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
	lines := s.hang("", s.paint(ansi.Bold, names.Printable(heading))) + s.Tracks(v) + s.details("Scene's vars", byName(v.Vars, " = "))
	for _, c := range v.Combatants {
		var declared []string
		for _, a := range c.Declared {
			declared = append(declared, a.String())
		}
		lines += s.details(c.Name+" will", declared) + s.details(c.Name+"'s vars", byName(c.Vars, " = ")) +
			s.details(c.Name+" always", byName(c.Always, " "))
	}
	return lines + s.Seats(v)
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
	return s.Say(seats + " " + map[encounter.DiceMode]string{
		encounter.DiceRolled:  "Fray rolls the dice.",
		encounter.DiceReal:    "Type every roll, as + - 0 + or a total; Enter has Fray roll.",
		encounter.DicePlayers: "Type people's rolls, as + - 0 + or a total; Enter has Fray roll.",
	}[v.Dice])
}

// Legal lists the actions that who may take, a verb to a line.
func (s Screen) Legal(who string, legal []encounter.Action) string {
	if len(legal) == 0 {
		return s.Say(who + " can do nothing now.")
	}
	var lines, bare []string
	for _, verb := range verbs(legal) {
		var powers, targets, weapons []string
		for _, a := range legal {
			if a.Verb == verb {
				powers, targets, weapons = append(powers, a.Power), append(targets, a.Target), append(weapons, a.Weapon)
			}
		}
		power, target, weapon := alternatives(powers), alternatives(targets), alternatives(weapons)
		if weapon != "" && slices.ContainsFunc(legal, func(a encounter.Action) bool { return a.Verb == verb && a.Weapon == "" }) {
			weapon = "[with " + weapon + "]"
		}
		if rest := join(" ", power, when(power != "" && target != "", "on"), target, weapon); rest != "" {
			lines = append(lines, s.hang(names.Printable("  "+verb+" "), names.Printable(rest)))
		} else {
			bare = append(bare, verb)
		}
	}
	return strings.Join(lines, "") + when(bare != nil, s.hang("  ", names.Printable(strings.Join(bare, ", "))))
}

func alternatives(all []string) string {
	seen := map[string]bool{"": true}
	return strings.Join(slices.DeleteFunc(all, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	}), " | ")
}

// Rules lists the scripts and their named rules.
func (s Screen) Rules(all []encounter.RuleStatus) string {
	lines := ""
	for _, r := range all {
		lines += s.hang(when(r.Script != "", "  ")+ansi.Pad(cmp.Or(when(r.On, "on"), "off"), 4), names.Printable(r.Name))
	}
	return cmp.Or(lines, s.Say(`There are no house rules; "load FILE" adds some.`))
}
