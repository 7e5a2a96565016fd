package prose

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func massSystem() system {
	return system{
		name: mass.System, worded: true, counted: traitName(mass.Force), defenses: fateSystem().defenses,
		event: (*Narrator).massEvent, purpose: massPurpose, purposeWidth: len("tests Morale"), sheet: massSheet,
	}
}

func (n *Narrator) massEvent(event rules.Event) {
	switch e := event.(type) {
	case mass.MoraleTested:
		n.moraleTested(e)
	case mass.Acted:
		n.massActed(e.Who, e.Action)
	case mass.Clashed:
		n.clashed(e)
	case mass.Stressed:
		n.stressed(e)
	case mass.StressCleared:
		n.about(e.Who, "is clear of stress")
	case mass.ConsequenceTaken:
		cause := map[string]text{mass.FromStress: " from stress", mass.FromMorale: " from the Morale test"}[e.Cause]
		fall := n.paint(ansi.Red, say("%s falls%s", traitName(e.Trait), when(!e.Withheld, " to "+n.traitRating(e.Trait, e.Rating))))
		n.about(e.Who, say("takes a consequence%s: %s%s", cause, fall, when(e.Held > 1, say("; %d in all", e.Held))))
	case mass.ConsequenceRemoved:
		rise := say("%s rises%s", traitName(e.Trait), when(!e.Withheld, " to "+n.traitRating(e.Trait, e.Rating)))
		n.about(e.Who, say("is rid of a consequence: %s; %d left", rise, e.Held))
	}
}

func traitName(t mass.Trait) string {
	return cmp.Or(map[mass.Trait]string{mass.Force: "Force", mass.Combat: "Combat", mass.Morale: "Morale"}[t], t.String())
}

func (n *Narrator) traitRating(t mass.Trait, rating int) text {
	return systemNamed(mass.System, n.system.ladder).trait(rules.Part{Name: traitName(t), Amount: rating})
}

func massPurpose(r rules.Result) text {
	switch {
	case r.Kind == rules.Morale:
		return "tests Morale"
	case r.Kind == rules.Maneuver:
		return "maneuvers"
	case r.Defense == mass.ByClash:
		return "fights back"
	}
	return ""
}

// moraleTested adds the outcome to the line of the roll, unless something came between.
func (n *Narrator) moraleTested(e mass.MoraleTested) {
	outcome := n.paint(ansi.Green, "steady")
	if !e.Acts {
		outcome = n.paint(ansi.Yellow, "does not act")
	}
	retreats := "retreats" + when(e.RetreatsFrom != "", say(" from %s", e.RetreatsFrom))
	outcome = join(", ", outcome, when(e.Retreats, retreats), when(e.Consequences > 0, count(e.Consequences, "consequence")))
	if roll, ok := n.previous.(rules.Rolled); ok && roll.Kind == rules.Morale && roll.Who == e.Who {
		n.replace(n.held + ": " + outcome)
	} else {
		n.about(e.Who, say("ends the Morale test at %s: %s", n.system.rating(e.Total), outcome))
	}
}

// massActed tells an action, unless what comes of it says as much.
func (n *Narrator) massActed(who string, a mass.Action) {
	switch a.Verb {
	case mass.Attack, mass.Surrender, mass.Move:
	case mass.Use:
		n.noteTargets(a.Target, a.Also)
	case mass.Hold:
		n.about(who, "holds")
	default:
		a.Free = nil // each has been told as it was taken
		n.about(who, say("tries to %s", a.Phrase(n.system.ladder)))
	}
}

func (n *Narrator) clashed(e mass.Clashed) {
	switch {
	case e.Needed != nil:
		n.about(e.Attacker, say("and %s %s: %+d against %+d, and it takes %+d to harm", e.Target, n.paint(ansi.Faint, "both miss"), e.Total, e.TargetTotal, *e.Needed))
	case e.Winner == "":
		n.about(e.Attacker, say("%s with %s: %+d against %+d", n.paint(ansi.Faint, "ties"), e.Target, e.Total, e.TargetTotal))
	case e.Winner == e.Attacker:
		n.about(e.Attacker, say("%s %s: %+d against %+d", n.paint(ansi.Yellow, "beats"), e.Target, e.Total, e.TargetTotal))
	case e.Harmless:
		n.about(e.Target, say("%s %s: %+d against %+d, and is too far away to strike back", n.paint(ansi.Faint, "holds off"), e.Attacker, e.TargetTotal, e.Total))
	default:
		n.about(e.Target, say("%s %s: %+d against %+d", n.paint(ansi.Yellow, "beats back"), e.Attacker, e.TargetTotal, e.Total))
	}
}

func (n *Narrator) stressed(e mass.Stressed) {
	landing := say("stress %d", e.Amount)
	switch e.Slot {
	case 0:
		landing = n.paint(ansi.Red, "no free stress slot")
	case e.Amount:
	default:
		landing += say(", rolled up to %d", e.Slot)
	}
	landing = join(" ", landing, stress(e.Track))
	if d, ok := n.previous.(rules.Damaged); ok && n.held != "" && d.Target == e.Who {
		n.replace(n.held + ": " + landing)
	} else {
		n.about(e.Who, say("takes %d: %s", e.Amount, landing))
	}
}

func massSheet(s system, c *rules.Combatant) ([]entry, error) {
	unit := mass.Of(c)
	if unit == nil {
		return heroSheet(s, c)
	}
	sheet, err := unit.Sheet()
	if err != nil {
		return nil, err
	}
	lowered := list([]mass.Trait{mass.Morale, mass.Combat, mass.Force}, func(t mass.Trait) text {
		return when(sheet.Consequences.On(t) > 0, say("%s by %d", traitName(t), sheet.Consequences.On(t)))
	})
	u := unit.Unit()
	return slices.Concat(
		[]entry{{"Figures", say("%d", sheet.Figures) + when(sheet.Size > 1, say(", each counting as %d", sheet.Size))}},
		columns(s.rolls("Rolls", sheet.Rolls)),
		[]entry{
			{"Attacks", distances(c, rules.Reach{Melee: cmp.Or(u.Reach, rules.DefaultReach), Range: u.Range})},
			{"Lowered", when(lowered != "", lowered+bracket(count(sheet.Consequences.Total(), "consequence")))},
			{"Refresh", when(sheet.Refresh > 0, count(sheet.Refresh, "fate point"))},
		},
	), nil
}

// heroSheet is a character's Fate sheet, without the full defense that a battle
// does not have.
func heroSheet(s system, c *rules.Combatant) ([]entry, error) {
	sheet, err := fate.Of(c).Sheet()
	if err != nil {
		return nil, err
	}
	sheet.Defenses = slices.DeleteFunc(sheet.Defenses, func(l rules.Line) bool { return l.Name == fate.ByFull })
	return append(characterEntries(s, c, sheet), entry{"Clashes", "fights back with the weapon in hand"}), nil
}
