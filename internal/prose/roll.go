package prose

import (
	"cmp"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
)

func (n *Narrator) rolled(r rules.Result) {
	discards := list(r.Discarded, func(d rules.Discard) text {
		return say("%s discarded %s", d.By, faces(d.Dice, d.Faces, d.Natural))
	})
	what := purpose(r)
	if n.system.purpose != nil {
		what = cmp.Or(n.system.purpose(r), what)
	}
	line := n.sentence(r.Who, (what+when(n.Markdown, ":")).pad(n.purposeWidth)+"  "+join("; ", n.sum(r), discards))
	if r.Kind == rules.Morale {
		n.hold(line) // to share a line with its outcome
	} else {
		n.line(line)
	}
}

// purpose says what a roll is for.
func purpose(r rules.Result) text {
	switch r.Kind {
	case rules.Attack:
		return join(" ", "attacks", plain(r.Target))
	case rules.Defense:
		return "defends"
	case rules.Test:
		return "tests"
	default:
		return say("rolls %s", r.Kind.String())
	}
}

// sum writes a roll as "[+ - 0 +] Melee +3, Hurt -1 = Great (+3)".
func (n *Narrator) sum(r rules.Result) text {
	total := n.paint(ansi.Bold, n.system.rating(r.Total))
	if r.Withheld {
		return total
	}
	return join(" ", n.paint(ansi.Cyan, faces(r.Dice, r.Faces, r.Natural)), signed(r.Parts), "=", total)
}

// faces shows a throw of other dice or of 4dF, or its total if a player gave only that.
func faces(other string, shown []int, natural int) text {
	if other != "" {
		return say("[%s = %+d]", other, natural)
	}
	if len(shown) == 0 {
		return say("[dice %+d]", natural)
	}
	marks := make([]text, len(shown))
	for i, face := range shown {
		marks[i] = [...]text{"-", "0", "+"}[cmp.Compare(face, 0)+1]
	}
	return "[" + join(" ", marks...) + "]"
}

func (n *Narrator) invoked(e rules.Invoked) {
	if e.Roll.Withheld {
		n.about(e.Who, "makes an invocation: now "+n.sum(e.Roll))
		return
	}
	means, cost := say("invokes \"%s\"", e.Aspect), count(e.FatePoints, "fate point")+" left"
	if e.Aspect == "" {
		means = "spends a fate point"
	}
	if e.Free {
		cost = "free"
	}
	if !e.Reroll {
		n.about(e.Who, say("%s for %+d (%s): now %s", means, e.Bonus, cost, n.paint(ansi.Bold, n.system.rating(e.Roll.Total))))
		return
	}
	n.about(e.Who, say("%s to reroll (%s)", means, cost))
	n.rolled(e.Roll)
}

func (n *Narrator) tested(e rules.Tested) {
	verdict := n.paint(ansi.Green, "passes")
	if !e.Success {
		verdict = n.paint(ansi.Yellow, "fails")
	}
	against := n.system.rating(e.Difficulty)
	if e.Against != "" {
		against = say("%s's %+d%s", e.Against, e.Difficulty, when(e.Margin == 0, ", a tie"))
	}
	n.about(e.Who, say("%s %s%s: %+d against %s",
		verdict, cmp.Or(e.Skill, "a test"), when(e.Margin != 0, say(" by %d", max(e.Margin, -e.Margin))), e.Total, against))
}

func (n *Narrator) diceRolled(e rules.DiceRolled) {
	if e.Who == "" {
		n.aside(when(e.Rule != "", say("%s: ", e.Rule)) + say("%s = %d", e.Dice, e.Total))
	} else {
		n.about(e.Who, say("rolls %s = %d%s", n.paint(ansi.Cyan, plain(e.Dice)), e.Total, when(e.Rule != "", say(" for %s", e.Rule))))
	}
}

func (n *Narrator) attacked(e rules.Attacked) {
	if n.system.attacked != nil {
		n.system.attacked(n, e)
	} else {
		n.about(e.Attacker, n.strike(e))
	}
}

// strike tells whether an attack hit, and why.
func (n *Narrator) strike(e rules.Attacked) text {
	verdict, why := n.paint(ansi.Faint, "misses"), text("")
	switch {
	case e.Hit:
		verdict, why = n.paint(ansi.Yellow, "hits"), when(e.Margin == 0, ", and a tie hits")
	case e.Needed != nil:
		why = ", but short of " + n.system.rating(*e.Needed)
	case e.Margin == 0:
		why = ", a tie"
	}
	defense := cmp.Or(n.system.defenses[e.Defense], plain(e.Defense))
	means := when(e.With != rules.Unarmed, "with ") + plain(e.With)
	means = when(e.With != e.Attacker && e.With != "", " "+means) // a unit is its own weapon
	return say("%s %s%s: %+d against %+d%s%s", verdict, e.Target, means, e.Total, e.DefenseTotal, bracket(defense), why)
}

func (n *Narrator) powerUsed(e rules.PowerUsed) {
	n.about(e.Who, say("uses %s", cmp.Or(e.Power, "a power"))+onAndFor(n.targets, e.Cost, e.Left))
	n.targets = ""
}

// onAndFor tells the targets of a power or a house's action, and what was paid for it.
func onAndFor(targets text, cost []rules.Part, left map[string]int) text {
	paid := list(cost, func(p rules.Part) text { return say("%d %s", p.Amount, p.Name) })
	return say("%s%s%s", when(targets != "", " on "+targets), when(paid != "", " for "+paid),
		bracket(when(paid != "" && len(left) > 0, "left: "+byName(left))))
}

// noteTargets notes the targets of a power, for the event of its cost to tell. That event always follows.
func (n *Narrator) noteTargets(target string, also []string) {
	n.targets = join(", ", plain(target), list(also, plain))
}
