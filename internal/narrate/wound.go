package narrate

import (
	"github.com/frayrpg/fray/rules"
)

func (n *Narrator) damaged(e rules.Damaged) {
	if e.Wound != "" {
		n.damage = &e
		return
	}
	n.about(e.Target, takes(e)+": no wound")
}

// flushDamage writes damage that something came between and its wound.
func (n *Narrator) flushDamage() {
	if e := n.damage; e != nil {
		n.damage = nil
		n.about(e.Target, takes(*e))
	}
}

func takes(e rules.Damaged) text {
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
	if d := n.damage; d != nil && d.Target == e.Who && d.Attacker == e.Attacker && d.Cause == e.Cause {
		n.damage = nil
		n.about(e.Who, takes(*d)+": "+n.landing(e))
		return
	}
	n.flushDamage()
	if e.Attacker == "" && e.Cause == rules.Bleeding {
		n.about(e.Who, "bleeds: "+n.landing(e))
	} else {
		n.about(e.Who, say("is wounded by %s: %s", source(e.Attacker, e.Cause), n.landing(e)))
	}
}

// landing tells where a wound ended up, and what the bearer now suffers.
func (n *Narrator) landing(e rules.Wounded) text {
	if e.Wound == "" {
		return say("%s cancels the wound", e.ChangedBy)
	}
	way := when(e.ChangedBy != "", say("%s makes it ", e.ChangedBy)) +
		when(e.Landed != e.Wound, say("%s is full, up to ", e.Wound))
	if e.ChangedBy != "" && e.Landed != e.Wound {
		way = say("%s makes it %s, which is full, up to ", e.ChangedBy, e.Wound)
	}
	switch {
	case e.Absorbed:
		return way + n.paint(green, say("%s, absorbed by armor %d/%d", e.Landed, e.Slot, e.Slots))
	case e.Slot == 0:
		return way + say("%s, already marked", e.Landed)
	}
	slot := n.paint(red, say("%s %d/%d", e.Landed, e.Slot, e.Slots))
	return way + join("; ", slot, hindrances(e.Penalty, e.NextActionPenalty, e.Bleeding))
}

func hindrances(penalty, nextAction, bleeding int) text {
	return join(", ",
		when(penalty != 0, say("%+d to rolls", penalty)),
		when(nextAction != 0, say("%+d next action", nextAction)),
		when(bleeding > 0, "bleeding"+when(bleeding > 1, say(" x%d", bleeding))),
	)
}

func (n *Narrator) treated(e rules.Treated) {
	if e.Bleeding == 0 {
		n.about(e.Who, "stops bleeding")
	} else {
		n.about(e.Who, "has a wound treated, and still bleeds from "+count(e.Bleeding, "other"))
	}
}
