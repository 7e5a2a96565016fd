package prose

import "github.com/frayrpg/fray/rules"

func (n *Narrator) effectChanged(e rules.EffectChanged) {
	w, isCondition := n.system.words(e.Effect)
	switch {
	case isCondition:
		n.system.conditionChanged(n, e, w)
	case e.Ended:
		n.about(e.Who, say("loses the effect %s", e.Effect.Name))
	default:
		n.about(e.Who, "gains the effect "+effect(e.Effect))
	}
}

// A wording is a condition in a GM's words: in a list, as it begins, and as it ends.
type wording struct{ brief, begins, ends text }

func (s system) words(x rules.Effect) (w wording, isCondition bool) {
	if s.condition == nil {
		return wording{}, false
	}
	return s.condition(x)
}

// effect describes an effect or a condition for a list.
func (s system) effect(x rules.Effect) text {
	if w, isCondition := s.words(x); isCondition {
		return w.brief
	}
	return effect(x)
}

// effect describes an effect, as in "Fury +1 on attack rolls for 2 rounds".
func effect(x rules.Effect) text {
	kinds := list(x.On.List(), func(k rules.Kind) text { return plain(k.String()) })
	return join(" ",
		plain(x.Name),
		when(x.Amount != 0 && kinds != "", say("%+d", x.Amount)),
		when(x.Amount != 0 && kinds == "", say("(%d)", x.Amount)), // a number for rules to read
		when(x.On != 0 && kinds != "", "on "+kinds+" rolls"),
		when(x.Skill != "", say("using %s", x.Skill)),
		when(x.Weapon != "", say("with %s", x.Weapon)),
		when(x.Foe != "", say("against %s", x.Foe)),
		duration(x),
	)
}

func duration(x rules.Effect) text {
	switch x.Until {
	case rules.Rounds:
		return "for " + count(x.Rounds, "round")
	case rules.ThisRound:
		return "for this round"
	case rules.UntilRemoved:
		return "until removed"
	default:
		return say("for the %s", x.Until.String())
	}
}

func aspect(a rules.Aspect) text {
	return say("\"%s\"%s", a.Name, bracket(
		when(a.Placed, "placed"+when(a.By != "", say(" by %s", a.By))), when(a.Lasting, "lasting"), when(a.Free, "free invocation")))
}

func (n *Narrator) changed(e rules.Changed) {
	if n.system.alreadyTold != nil && n.system.alreadyTold(n.previous, e) {
		return
	}
	what := change(e) + bracket(plain(e.Rule))
	if e.Who == "" {
		n.aside("The scene " + what)
	} else {
		n.about(e.Who, what)
	}
}

func change(e rules.Changed) text {
	verb := text("gains")
	if e.Removed {
		verb = "loses"
	}
	switch e.What {
	case "aspect":
		return say("%s the %saspect \"%s\"", verb, when(e.Lasting, "lasting "), e.Name)
	case "situation":
		if e.Removed {
			return say("is out of the situation %s", e.Name)
		}
		return say("is in the situation %s: %+d to attackers", e.Name, e.Amount)
	case "resource":
		return say("now has %d %s", e.Amount, e.Name)
	case "fate points":
		return "now has " + count(e.Amount, "fate point")
	case "weapon":
		if e.Name == rules.Unarmed {
			return "is now unarmed"
		}
		return say("now wields %s", e.Name)
	case "side":
		return say("goes over to %s", e.Name)
	default:
		return join(" ", verb, plain(e.What), plain(e.Name), when(e.Amount != 0, say("%+d", e.Amount)))
	}
}

func (n *Narrator) compelled(e rules.Compelled) {
	answer := text("refuses")
	if e.Accepted {
		answer = "accepts"
	}
	n.about(e.Who, say("%s a compel of \"%s\", and now has %s", answer, e.Aspect, count(e.FatePoints, "fate point")))
}
