package narrate

import (
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func majesticSystem() system {
	return system{
		name: majestic.System, event: (*Narrator).majesticEvent, attacked: (*Narrator).majesticAttacked,
		deed: majesticDeed, deedWidth: len("rolls initiative"),
		takes: overThreshold, condition: majesticCondition, sheet: majesticSheet,
	}
}

func (n *Narrator) majesticEvent(event rules.Event) {
	switch e := event.(type) {
	case majestic.Ordered:
		n.line("  Order of turns: " + signed(e.Order))
	case majestic.Acted:
		n.majesticActed(e.Who, e.Action)
	case majestic.Earned:
		n.earned(e)
	case majestic.Maneuvered:
		n.maneuvered(e)
	case majestic.Resisted:
		n.resisted(e)
	case majestic.AdvantageShifted:
		n.advantageShifted(e)
	}
}

// majesticActed tells an action, unless what comes of it says as much.
func (n *Narrator) majesticActed(who string, a majestic.Action) {
	if a.Unseen {
		n.about(who, "strikes unseen")
	}
	switch a.Verb {
	case majestic.Attack, majestic.Flee, majestic.Surrender:
	case majestic.Use:
		n.aim(a.Target, a.Also)
	case majestic.Pass:
		n.about(who, "passes")
	case majestic.Ready:
		n.about(who, readying(a.Weapon))
	case majestic.Move:
		n.about(who, "moves")
	case majestic.Close:
		n.about(who, say("closes with %s", a.Target))
	case majestic.Stand:
		n.about(who, "stands up")
	case majestic.Struggle:
		n.about(who, "struggles")
	case majestic.Fetch:
		n.about(who, say("goes for the %s", a.Weapon))
	case majestic.Bind:
		n.about(who, "binds a wound"+when(a.Target != who, say(" of %s's", a.Target)))
	default:
		n.about(who, "does something else")
	}
}

func readying(weapon string) text {
	if weapon == rules.Unarmed {
		return "readies bare hands"
	}
	return say("readies %s", weapon)
}

// readies reports whether the event before a change has told of it already.
func readies(previous rules.Event, e rules.Changed) bool {
	acted, ok := previous.(majestic.Acted)
	return ok && acted.Action.Verb == majestic.Ready && acted.Who == e.Who && e.What == "weapon"
}

func majesticDeed(r rules.Result) text {
	switch {
	case r.Kind == rules.Maneuver:
		return join(" ", "opposes", plain(r.Target))
	case r.Defense == majestic.ByParry:
		return "parries"
	case r.Defense == majestic.ByBlock:
		return "blocks"
	case r.Defense == majestic.ByDodge:
		return "dodges"
	}
	return ""
}

func (n *Narrator) majesticAttacked(e rules.Attacked) {
	defense := plain(e.Defense)
	if e.Defense == majestic.NoDefense {
		defense = "no defense"
	}
	n.about(e.Attacker, n.strike(e, defense))
}

// overThreshold tells damage as the two totals that were just rolled.
func overThreshold(e rules.Damaged) text {
	if len(e.Parts) < 2 || e.Parts[0].Name != "damage" || e.Parts[1].Name != "threshold" {
		return ""
	}
	rolls := say("damage %+d against threshold %+d", e.Parts[0].Amount, -e.Parts[1].Amount)
	amount := e.Amount
	if e.Wound == "" {
		amount = max(amount, 0)
	}
	return say("takes %d from %s%s", amount, source(e.Attacker, e.Cause), bracket(rolls, signed(e.Parts[2:])))
}
