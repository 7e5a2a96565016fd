package narrate

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func fateSystem() system {
	return system{
		name: fate.System, ladder: true,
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
		if e.Periods == fate.BriefRest {
			n.heading("A brief rest")
		} else {
			n.heading("A rest of " + count(e.Periods, "period"))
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
		actions[i] = plain(a.String())
	}
	n.about(e.Who, "will "+join(" and ", actions...))
}

// fateAttacked tells an exchange in one line where one side's news implies the
// other's miss.
func (n *Narrator) fateAttacked(e rules.Attacked) {
	line := n.sentence(e.Attacker, n.strike(e, fateDefense(e.Defense)))
	outfought := !e.Hit && e.Needed == nil
	switch {
	case e.Defense != fate.ByExchange:
		n.line(line)
	case mirrors(e, n.previous) && outfought:
		n.release()
	case mirrors(e, n.previous):
		n.replace(line)
	case outfought && awaitsAnswer(e, n.previous):
		n.hold(line)
	default:
		n.line(line)
	}
}

func fateDefense(defense string) text {
	if defense == fate.ByDefault {
		return "default defense"
	}
	return plain(defense)
}

// mirrors reports whether e and the event before it are the halves of one exchange.
func mirrors(e rules.Attacked, previous rules.Event) bool {
	other, ok := previous.(rules.Attacked)
	return ok && other.Defense == fate.ByExchange && other.Attacker == e.Target && other.Target == e.Attacker &&
		other.Total == e.DefenseTotal && other.DefenseTotal == e.Total
}

// awaitsAnswer reports whether the target of e has just rolled an attack, whose
// outcome must therefore follow.
func awaitsAnswer(e rules.Attacked, previous rules.Event) bool {
	roll, ok := previous.(rules.Rolled)
	return ok && roll.Kind == rules.Attack && roll.Who == e.Target
}
