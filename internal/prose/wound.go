package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func (n *Narrator) damaged(e rules.Damaged) {
	switch stands, isUnit := n.units[e.Target]; {
	case e.Wound != "" || stands && e.Amount > 0:
		n.hold(n.sentence(e.Target, n.takes(e))) // to share a line with its wound or stress
	case isUnit:
		n.about(e.Target, n.takes(e)+": no stress")
	default:
		n.about(e.Target, n.takes(e)+": no wound")
	}
}

func (n *Narrator) takes(e rules.Damaged) text {
	if n.system.takes != nil {
		if own := n.system.takes(e); own != "" {
			return own
		}
	}
	if e.Attacker == "" && len(e.Parts) == 1 && e.Parts[0].Name == e.Cause {
		return say("takes %d from %s", e.Amount, e.Cause)
	}
	return say("takes %d from %s%s", e.Amount, cmp.Or(e.Attacker, e.Cause), bracket(signed(e.Parts)))
}

func (n *Narrator) wounded(e rules.Wounded) {
	d, damaged := n.previous.(rules.Damaged)
	switch {
	case damaged && d.Wound != "" && d.Target == e.Who && d.Attacker == e.Attacker && d.Cause == e.Cause:
		n.replace(n.sentence(e.Who, n.takes(d)+": "+n.landing(e)))
	case e.Attacker == "" && e.Cause == rules.Bleeding:
		n.about(e.Who, "bleeds: "+n.landing(e))
	default:
		n.about(e.Who, say("is wounded by %s: %s", cmp.Or(e.Attacker, e.Cause), n.landing(e)))
	}
}

// landing tells where a wound ended up, and what the bearer now suffers.
func (n *Narrator) landing(e rules.Wounded) text {
	if e.Wound == "" {
		return say("%s cancels the wound", e.ChangedBy)
	}
	way := when(e.ChangedBy != "", say("%s makes it ", e.ChangedBy)) +
		when(e.Landed != e.Wound, say("%s, rolled up to ", e.Wound))
	switch {
	case e.Absorbed:
		return way + n.paint(ansi.Green, say("%s, absorbed by armor %d/%d", e.Landed, e.Slot, e.Slots))
	case e.Slot == 0:
		return way + say("%s, already marked", e.Landed)
	}
	slot := n.paint(ansi.Red, plain(e.Landed)+when(e.Slots > 1, say(" %d/%d", e.Slot, e.Slots)))
	return way + join("; ", slot, n.newHindrances(e))
}

// A woundEffects is the lasting effect of a combatant's wounds.
type woundEffects struct{ penalty, bleeding int }

// newHindrances tells what the bearer of a wound now suffers, without repeating
// what the reader already knows.
func (n *Narrator) newHindrances(e rules.Wounded) text {
	now, known := woundEffects{e.Penalty, e.Bleeding}, n.toldEffects[e.Who]
	n.toldEffects[e.Who] = now
	if now.penalty == known.penalty {
		now.penalty = 0
	}
	if now.bleeding == known.bleeding {
		now.bleeding = 0
	}
	return when(now.penalty != 0, "now ") + hindrances(now.penalty, e.NextActionPenalty, now.bleeding)
}

func hindrances(penalty, nextAction, bleeding int) text {
	return join(", ",
		when(penalty != 0, say("%+d to rolls", penalty)),
		when(nextAction != 0, say("%+d next action", nextAction)),
		when(bleeding > 0, "bleeding"+when(bleeding > 1, say(" x%d", bleeding))),
	)
}

func (n *Narrator) treated(e rules.Treated) {
	n.toldEffects[e.Who] = woundEffects{n.toldEffects[e.Who].penalty, e.Bleeding}
	if e.Bleeding == 0 {
		n.about(e.Who, "stops bleeding")
	} else {
		n.about(e.Who, "has a wound treated, and still bleeds from "+count(e.Bleeding, "other"))
	}
}

// tracks draws everyone's track, in one table for each kind of track.
func (n *Narrator) tracks(all []rules.Summary) {
	var tables [][][]text
	place := map[text]int{}
	armored := false
	for _, side := range bySide(all) {
		for _, c := range side {
			head, row := []text{"", ""}, []text{plain(c.Side), plain(c.Name)}
			for _, r := range c.Track {
				head, row = append(head, plain(r.Name)), append(row, n.slots(r))
				armored = armored || r.Extra > 0
			}
			kind := join("\n", head...)
			if _, seen := place[kind]; !seen {
				place[kind] = len(tables)
				tables = append(tables, [][]text{head})
			}
			tables[place[kind]] = append(tables[place[kind]], append(row, join("; ", n.status(c), n.conditionsLeft(c))))
		}
	}
	for i, table := range tables {
		if i > 0 {
			n.gap()
		}
		if join("", table[0]...) == "" { // units have no rows to name
			table = table[1:]
		}
		n.table(table)
	}
	if armored {
		n.line("  " + n.paint(ansi.Faint, "Slots in ( ) are armor's."))
	}
}

// aftermath is a row of [Narrator.tracks] for a list.
func (n *Narrator) aftermath(c rules.Summary) text {
	return cmp.Or(join("; ", n.markedRows(c), n.status(c), n.conditionsLeft(c)), "unhurt")
}

func (n *Narrator) markedRows(c rules.Summary) text {
	return n.trackInLine(slices.DeleteFunc(slices.Clone(c.Track), func(row rules.RowSummary) bool { return row.Marked == 0 }))
}

// status tells what a track does not show.
func (n *Narrator) status(c rules.Summary) text {
	state := hindrances(c.Penalty, c.NextActionPenalty, c.Bleeding)
	if c.Status != rules.Standing {
		state = join(", ", n.paint(ansi.Red, plain(c.Status.String())), hindrances(0, 0, c.Bleeding))
	}
	return join("; ", n.system.ratings(c.Ratings), when(c.Stress.Len() > 0, "stress "+stress(c.Stress)), state,
		when(c.Healing != nil && c.Healing.Rested > 0, healing(c.Healing)),
		when(c.FatePoints > 0, count(c.FatePoints, "fate point")), byName(c.Resources))
}

func healing(h *track.Healing) text {
	if h == nil {
		return ""
	}
	return plain(h.String())
}

// conditionsLeft lists the system's conditions that still matter to c: on one
// who is out of the fight, only those that outlast it.
func (n *Narrator) conditionsLeft(c rules.Summary) text {
	return list(c.Effects, func(x rules.Effect) text {
		w, _ := n.system.words(x)
		return when(c.Status == rules.Standing && x.Name != n.system.endsWithFight || x.Until == rules.UntilRemoved, w.brief)
	})
}

func (s Style) trackInLine(rows []rules.RowSummary) text {
	return list(rows, func(r rules.RowSummary) text { return say("%s %s", r.Name, s.slots(r)) })
}

// slots draws a row as "[XX.]", and after it any slots of armor as "(X.)".
func (s Style) slots(r rules.RowSummary) text {
	return "[" + s.boxes(r.Marked, r.Slots) + "]" + when(r.Extra > 0, "("+s.boxes(r.Absorbed, r.Extra)+")")
}

// maxBoxes is the longest row that is drawn and not counted.
const maxBoxes = 10

func (s Style) boxes(marked, of int) text {
	if of > maxBoxes || marked < 0 || marked > of {
		return say("%d/%d", marked, of)
	}
	return s.paint(ansi.Red, text(strings.Repeat("X", marked))) + text(strings.Repeat(".", of-marked))
}

// stress draws a stress track as "[1 X 3]".
func stress(s track.Stress) text {
	slots, marked := make([]text, s.Len()), s.Marked()
	for i := range slots {
		if slots[i] = say("%d", i+1); slices.Contains(marked, i+1) {
			slots[i] = "X"
		}
	}
	return when(s.Len() > 0, "["+join(" ", slots...)+"]")
}
