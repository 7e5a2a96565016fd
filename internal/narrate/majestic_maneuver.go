package narrate

import (
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/majestic"
)

// earned puts the earner's level first: it is always the better.
func (n *Narrator) earned(e majestic.Earned) {
	own, other := min(e.Attack, e.Defense), max(e.Attack, e.Defense)
	n.about(e.Who, say("earns %s (%s against %s)", count(e.Maneuvers, "maneuver"), own.String(), other.String()))
}

func (n *Narrator) maneuvered(e majestic.Maneuvered) {
	if e.Cost == 0 {
		n.about(e.Who, "chooses "+n.paint(ansi.Yellow, plain(e.Maneuver)))
	} else {
		n.hold(n.purchase(e)) // to share a line with the advantage that is left
	}
}

func (n *Narrator) purchase(e majestic.Maneuvered) text {
	return n.sentence(e.Who, say("spends %d advantage on %s", e.Cost, n.paint(ansi.Yellow, plain(e.Maneuver))))
}

func (n *Narrator) advantageShifted(e majestic.AdvantageShifted) {
	now := ": " + balance(e)
	switch bought, ok := n.previous.(majestic.Maneuvered); {
	case ok && bought.Cost > 0 && bought.Who == e.Who:
		n.replace(n.purchase(bought) + now)
	case e.Why == "banked":
		n.about(e.Who, say("banks %d advantage and deals nothing", e.By)+now)
	case e.Why == "defended":
		n.about(e.Who, say("gains %d advantage by defending", e.By)+now)
	case e.Why == "struck":
		n.about(e.Who, say("spends %d advantage on the blow", -e.By)+now)
	default:
		n.about(e.Who, say("spends %d advantage on %s", -e.By, e.Why)+now)
	}
}

// balance tells who holds a pair's advantage.
func balance(e majestic.AdvantageShifted) text {
	switch {
	case e.Now > 0:
		return say("now %d over %s", e.Now, e.Foe)
	case e.Now < 0:
		return say("%s still holds %d", e.Foe, -e.Now)
	}
	return say("now even with %s", e.Foe)
}

func (n *Narrator) resisted(e majestic.Resisted) {
	succeeds, fails, what := text("resists"), text("fails to resist"), plain(e.What)
	if bond := map[string]text{majestic.Held: "hold", majestic.Pinned: "pin"}[e.What]; bond != "" {
		succeeds, fails, what = "breaks", "fails to break", say("%s's %s", e.Foe, bond)
	}
	verdict := n.paint(ansi.Yellow, fails)
	if e.Success {
		verdict = n.paint(ansi.Green, succeeds)
	}
	n.about(e.Who, say("%s %s: %+d against %+d%s", verdict, what, e.Total, e.Against, when(e.Total == e.Against, ", a tie")))
}
