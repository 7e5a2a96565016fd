package shorthand

import (
	"slices"
	"strings"
)

const actionsTopic = "actions"

// HelpOn returns the lines that explain a command or an action of a system, or
// with "" all of them. A tab in a line marks where its continuation begins.
func HelpOn(system, topic string) (lines []string) {
	switch topic {
	case "":
		return overview(system)
	case actionsTopic:
		return actionHelp(system)
	}
	if c, ok := commandNamed(topic); ok {
		lines = append(lines, c.usage())
		for i, line := range strings.Split(c.about, "\n") {
			lines = append(lines, "  "+only(i > 0, "> ")+"\t"+line)
		}
	}
	if form, ok := formOf(system, topic); ok {
		lines = append(lines, "[WHO] "+form.usage(), "  \tAn action. "+howToAct(system))
	}
	return lines
}

func overview(system string) []string {
	lines := []string{"Act    \t[WHO] " + strings.Join(verbsOf(system), ", ")}
	for _, g := range groups() {
		served := each(g.commands, func(c command) string { return only(c.serves(system), c.name) })
		lines = append(lines, g.title+strings.Repeat(" ", 7-len(g.title))+"\t"+strings.Join(served, ", "))
	}
	return append(lines, "",
		`"help wound" explains a command, and "help actions" the actions. Any word may be cut short, and Tab completes it. `+
			`Answer a question by number or by word; Enter takes its default.`)
}

func actionHelp(system string) []string {
	lines := []string{howToAct(system)}
	for _, form := range actionForms() {
		if slices.Contains(form.systems, system) {
			lines = append(lines, "  "+form.verb+" \t"+form.arguments)
		}
	}
	return lines
}

func howToAct(system string) string {
	const named = "It is for whoever the prompt names, unless a name comes first. "
	switch system {
	case majesticSystem:
		return `It is for the one whose turn it is. Give a turn's two at once with a comma, as in "attack orc 1, pass".`
	case massSystem:
		return named + `Each declares one, and "go" resolves the round.`
	}
	return named + `A comma joins extra actions, and "then" chains one that a good roll earns. "go" resolves the round.`
}
