package prose

import (
	"cmp"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func fateSystem() system {
	return system{
		name: fate.System, worded: true, defenses: map[string]text{fate.ByDefault: "default defense"},
		event: (*Narrator).fateEvent, attacked: (*Narrator).fateAttacked, sheet: fateSheet,
	}
}

func (n *Narrator) fateEvent(event rules.Event) {
	switch e := event.(type) {
	case fate.Declared:
		n.declared(e)
	case fate.Moved:
		if e.Verb == fate.Sprint {
			n.about(e.Who, say("sprints %d ft", e.Feet))
		} else {
			n.about(e.Who, say("moves %d ft", e.Feet))
		}
	case fate.Rested:
		who := when(len(e.Who) > 0, " for "+list(e.Who, plain))
		if e.Periods == fate.BriefRest {
			n.heading("A brief rest" + who)
		} else {
			n.heading("A rest of " + count(e.Periods, "period") + who)
		}
	}
}

// declared leaves a lone attack to its roll, which says as much.
func (n *Narrator) declared(e fate.Declared) {
	if len(e.Actions) == 1 && e.Actions[0].Verb == fate.Attack && !e.Actions[0].Unseen {
		return
	}
	actions := make([]text, len(e.Actions))
	for i, a := range e.Actions {
		actions[i] = plain(a.Phrase(n.system.ladder))
		if a.Verb == fate.Custom { // its name may be any part of speech
			actions[i] = say("take the action \"%s\"%s", a.Name, when(a.Target != "" && a.Target != e.Who, say(" on %s", a.Target)))
		}
	}
	n.about(e.Who, "will "+join(" and ", actions...))
}

// fateAttacked tells an exchange in one line where one side's news implies the
// other's miss.
func (n *Narrator) fateAttacked(e rules.Attacked) {
	line := n.sentence(e.Attacker, n.strike(e))
	outfought := !e.Hit && e.Needed == nil
	switch {
	case e.Defense != fate.ByExchange:
		n.line(line)
	case sameExchange(e, n.previous) && outfought:
		n.release()
	case sameExchange(e, n.previous):
		n.replace(line)
	case outfought && awaitsCounterattack(e, n.previous):
		n.hold(line)
	default:
		n.line(line)
	}
}

// sameExchange reports whether e and the event before it are the halves of one exchange.
func sameExchange(e rules.Attacked, previous rules.Event) bool {
	other, ok := previous.(rules.Attacked)
	return ok && other.Defense == fate.ByExchange && other.Attacker == e.Target && other.Target == e.Attacker &&
		other.Total == e.DefenseTotal && other.DefenseTotal == e.Total
}

// awaitsCounterattack reports whether the target of e has just rolled an attack, whose
// outcome must therefore follow.
func awaitsCounterattack(e rules.Attacked, previous rules.Event) bool {
	roll, ok := previous.(rules.Rolled)
	return ok && roll.Kind == rules.Attack && roll.Who == e.Target
}

func fateSheet(s system, c *rules.Combatant) ([]entry, error) {
	sheet, err := fate.Of(c).Sheet()
	if err != nil {
		return nil, err
	}
	return characterEntries(s, c, sheet), nil
}

func characterEntries(s system, c *rules.Combatant, sheet fate.Sheet) []entry {
	skills := list(sheet.Skills, func(l rules.Line) text {
		rating, _ := c.Skill(l.Name)
		return say("%s %s%s", l.Name, s.rating(rating), when(l.Total != rating, say(" rolled at %+d", l.Total)))
	})
	reaches := map[string]rules.Reach{rules.Unarmed: {Melee: rules.DefaultReach}}
	for _, w := range fate.Of(c).Character().Weapons {
		reaches[w.Name] = combat.WeaponReach(w.Name, w.Ranged, w.Reach, w.Range)
	}
	attacks := block{label: "Attacks"}
	for _, l := range sheet.Attacks {
		notes := join(", ", say("damage %+d", l.Bonus), cmp.Or(distances(c, reaches[l.Name]), when(l.Ranged, "ranged")), when(l.Name == sheet.Weapon, "in hand"))
		attacks.rows = append(attacks.rows, []text{plain(l.Name), s.rating(l.Total), join("; ", signed(l.Parts), notes)})
	}
	entries := append([]entry{{"Skills", skills}}, columns(attacks, s.rolls("Defenses", sheet.Defenses))...)
	armor := when(sheet.Armor != "", say("%s (damage %+d)", sheet.Armor, -sheet.ArmorBonus))
	return append(entries, entry{"Armor", join(", ", armor, when(sheet.HasShield, "shield"))})
}

func (s system) rolls(label text, lines []rules.Line) block {
	b := block{label: label}
	for _, l := range lines {
		b.rows = append(b.rows, []text{plain(l.Name), s.rating(l.Total), signed(l.Parts)})
	}
	return b
}
