package narrate

import (
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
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
	return say("takes %d from %s%s", e.Amount, source(e.Attacker, e.Cause), bracket(signed(e.Parts)))
}

func source(attacker, cause string) text {
	if attacker == "" {
		return plain(cause)
	}
	return plain(attacker)
}

func (n *Narrator) wounded(e rules.Wounded) {
	d, damaged := n.previous.(rules.Damaged)
	switch {
	case damaged && d.Wound != "" && d.Target == e.Who && d.Attacker == e.Attacker && d.Cause == e.Cause:
		n.replace(n.sentence(e.Who, n.takes(d)+": "+n.landing(e)))
	case e.Attacker == "" && e.Cause == rules.Bleeding:
		n.about(e.Who, "bleeds: "+n.landing(e))
	default:
		n.about(e.Who, say("is wounded by %s: %s", source(e.Attacker, e.Cause), n.landing(e)))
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
	return way + join("; ", slot, n.news(e))
}

// A burden is the lasting effect of a combatant's wounds.
type burden struct{ penalty, bleeding int }

// news tells what the bearer of a wound now suffers, without repeating the
// burden that the reader already knows.
func (n *Narrator) news(e rules.Wounded) text {
	now, known := burden{e.Penalty, e.Bleeding}, n.burdens[e.Who]
	n.burdens[e.Who] = now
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
	n.burdens[e.Who] = burden{n.burdens[e.Who].penalty, e.Bleeding}
	if e.Bleeding == 0 {
		n.about(e.Who, "stops bleeding")
	} else {
		n.about(e.Who, "has a wound treated, and still bleeds from "+count(e.Bleeding, "other"))
	}
}
