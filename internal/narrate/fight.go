package narrate

import (
	"slices"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
)

func (n *Narrator) started(e rules.Started) {
	n.Resume(e.System, e.Combatants)
	var rows [][]text
	for _, side := range bySide(e.Combatants) {
		for i, c := range side {
			rows = append(rows, []text{when(i == 0, plain(c.Side)), plain(c.Name), n.introduce(c)})
		}
	}
	n.heading("The fight begins")
	n.table(rows)
}

// bySide groups combatants, with the sides in order of first appearance.
func bySide(all []rules.Summary) (sides [][]rules.Summary) {
	place := map[string]int{}
	for _, c := range all {
		if _, seen := place[c.Side]; !seen {
			place[c.Side] = len(sides)
			sides = append(sides, nil)
		}
		sides[place[c.Side]] = append(sides[place[c.Side]], c)
	}
	return sides
}

// maxNameWidth keeps one long name from pushing every line to the right.
const maxNameWidth = 24

// meet widens the columns for a combatant, and notes the wounds that it comes with.
func (n *Narrator) meet(c rules.Summary) {
	n.burdens[c.Name] = burden{c.Penalty, c.Bleeding}
	if len(c.Track) == 0 && len(c.Ratings) > 0 {
		n.units[c.Name] = c.Status == rules.Standing
	}
	if w := plain(c.Name).width(); w <= maxNameWidth {
		n.nameWidth = max(n.nameWidth, w)
		n.deedWidth = max(n.deedWidth, len("attacks ")+n.nameWidth)
	}
}

// introduce tells what a combatant brings to the fight.
func (n *Narrator) introduce(c rules.Summary) text {
	marked := slices.DeleteFunc(slices.Clone(c.Track), func(row rules.RowSummary) bool { return row.Marked == 0 })
	return join("; ",
		join(", ", plain(c.Weapon), plain(c.Armor)), signed(c.Situations), list(c.Aspects, aspect),
		list(c.Effects, n.system.effect), n.trackInLine(marked), n.condition(c),
	)
}

func (n *Narrator) joined(c rules.Summary) {
	n.meet(c)
	n.about(c.Name, join(": ", say("joins %s", c.Side), n.introduce(c)))
}

func (n *Narrator) statusChanged(e rules.StatusChanged) {
	if _, isUnit := n.units[e.Who]; isUnit {
		n.units[e.Who] = e.Status == rules.Standing
	}
	switch e.Status {
	case rules.Standing:
		n.about(e.Who, n.paint(ansi.Green, "stands again"))
	case rules.Escaped:
		n.about(e.Who, n.paint(ansi.Yellow, "escapes"))
	case rules.Surrendered:
		n.about(e.Who, n.paint(ansi.Yellow, "surrenders"))
	default:
		n.about(e.Who, n.paint(ansi.Bold, n.paint(ansi.Red, say("is %s", e.Status.String()))))
	}
}

func (n *Narrator) ended(e rules.Ended) {
	after := count(e.Rounds, "round")
	switch {
	case e.Winner != nil:
		n.heading(say("Victory for %s after %s", *e.Winner, after))
	case e.Why != "":
		n.heading(say("A draw after %s: %s", after, e.Why))
	default:
		n.heading(say("A draw after %s: %s", after, e.Reason.String()))
	}
	n.tracks(e.Combatants)
}
