package shorthand

import (
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// yielding are the commands and verbs that give way to any other word, so that no line
// that was written without them changes its meaning: "ro" is Rook, and not "roll".
var yielding = []string{"next", "roll", "log", "note", "set", "initiative", strike, "delay"}

// ownVerbs returns the verbs, apart from those that yield. A house's never does.
func (p *parser) ownVerbs() (firm, yields []string) {
	for _, verb := range p.verbs() {
		if slices.Contains(yielding, verb) && !p.isHouseAction(verb) {
			yields = append(yields, verb)
		} else {
			firm = append(firm, verb)
		}
	}
	return firm, yields
}

func (p *parser) isHouseAction(name string) bool {
	return slices.ContainsFunc(p.house(), func(a *rules.HouseAction) bool { return names.Equal(a.Name, name) })
}

// firmOf returns the commands that do not yield.
func firmOf(commands []string) []string {
	return slices.DeleteFunc(slices.Clone(commands), func(name string) bool { return slices.Contains(yielding, name) })
}

// orYielding returns firm, and after it those that yield unless the next words are one of
// firm. One that is spelled out beats a combatant's short name if no action follows:
// "set jin melee good" is the command, and "set attack jin" is for Seth.
func (p *parser) orYielding(firm, yields []string) []string {
	m, after := p.match(firm), p.skipping(1)
	isName := m.found != nil && slices.Contains(p.everyone(), firm[m.found[0]])
	if m.found == nil || isName && m.fit < whole && m.words == 1 && p.match(yields).fit >= whole && after.more() && !after.atAction() {
		return slices.Concat(firm, yields)
	}
	return firm
}

func (p *parser) atAction() bool {
	_, shown := p.shownVerb()
	return shown > 0 || p.match(p.verbs()).found != nil
}
