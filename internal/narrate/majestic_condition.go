package narrate

import (
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// majesticCondition puts a condition in words. An effect that a house rule gave
// the same name, and that adds to rolls, is left to be told as the modifier it is.
func majesticCondition(x rules.Effect) (w wording, ok bool) {
	if x.Name == majestic.Overextended && x.Until == rules.NextRoll {
		w = state("overextended", say("%+d on the next attack or defense", x.Amount))
		w.brief += say(" %+d", x.Amount)
		return w, true
	}
	if x.On != rules.Only() {
		return wording{}, false
	}
	if w = bodyCondition(x); w.begins == "" {
		w = gearCondition(x)
	}
	return w, w.begins != ""
}

// state words a condition that one simply is in, given what it means.
func state(name, meaning text) wording {
	return wording{name, "is " + name + ": " + meaning, "is no longer " + name}
}

func bodyCondition(x rules.Effect) wording {
	switch x.Name {
	case majestic.Surprised:
		return state("surprised", "no defense this round")
	case majestic.Prone:
		return state("prone", "-2 to attack and defend, and cannot move")
	case majestic.Rising:
		return state("rising", "-1 to attack this turn")
	case majestic.Held:
		return state("held"+byWhom(x), "-1 to attack, -2 to dodge, and cannot move")
	case majestic.Stunned, majestic.Blinded:
		return state(plain(x.Name), "no attack next turn")
	case majestic.Riposted:
		return wording{"no attack after a riposte", "ripostes, in place of next turn's attack", "may attack again"}
	case majestic.Away:
		gap := count(x.Amount, "action") + " out of melee"
		return wording{gap, "is " + gap, "is back in melee"}
	case majestic.Fleeing:
		return state("fleeing", "escapes next turn unless hit")
	case majestic.Bleeding: // a summary counts it among the wounds that bleed
		return wording{"", "is bleeding: a scratch each round until bound", "stops bleeding"}
	case majestic.Advantage:
		lead := say("%d advantage over %s", x.Amount, x.Foe)
		return wording{lead, "holds " + lead, "loses " + lead}
	}
	return wording{}
}

// dentsToBreak is how many times a weapon is damaged before it breaks.
const dentsToBreak = 3

func gearCondition(x rules.Effect) wording {
	weapon := plain(x.Weapon)
	has := func(brief, meaning, afterwards text) wording {
		return wording{brief, "has the " + brief + when(meaning != "", ": "+meaning), "has the " + afterwards}
	}
	switch x.Name {
	case majestic.Pinned:
		return has(weapon+" pinned"+byWhom(x), "useless until freed", weapon+" free again")
	case majestic.Sundered:
		return has(say("armor sundered by %d", x.Amount), "", "armor mended")
	case majestic.Dropped:
		toFetch := count(x.Amount, "action") + " to fetch"
		w := wording{weapon + " on the ground" + bracket(toFetch), "loses the " + weapon + ": on the ground, " + toFetch, "has the " + weapon + " back"}
		if x.Amount == 1 {
			w.begins = "needs 1 more action to fetch the " + weapon
		}
		return w
	case majestic.Taken:
		return wording{weapon + " taken by a foe", "loses the " + weapon + " to a foe", "has the " + weapon + " back"}
	case majestic.Dented:
		if x.Amount >= dentsToBreak {
			return has(weapon+" broken", "", weapon+" mended")
		}
		return has(weapon+" dented"+bracket(say("damage %+d", -x.Amount)), "", weapon+" mended")
	}
	return wording{}
}

func byWhom(x rules.Effect) text { return when(x.Foe != "", say(" by %s", x.Foe)) }

func (n *Narrator) conditionChanged(e rules.EffectChanged, w wording) {
	if e.Effect.Name == majestic.Bleeding {
		known := n.burdens[e.Who]
		if known.bleeding = max(known.bleeding, 1); e.Ended {
			known.bleeding--
		}
		n.burdens[e.Who] = known
	}
	switch {
	case !e.Ended:
		n.about(e.Who, w.begins)
	case !goesWithoutSaying(e, n.previous):
		n.about(e.Who, w.ends)
	}
}

// goesWithoutSaying reports whether the reader already knows that a condition ends here.
func goesWithoutSaying(e rules.EffectChanged, previous rules.Event) bool {
	switch p := previous.(type) {
	case majestic.Acted:
		if p.Action.Verb == majestic.Stand && e.Effect.Name == majestic.Prone {
			return p.Who == e.Who
		}
	case majestic.Resisted:
		if p.Success && p.What == e.Effect.Name {
			return p.Who == e.Who
		}
	}
	return e.Effect.Name == majestic.Rising || e.Effect.Until == rules.NextRoll && inAttack(previous)
}

// inAttack reports whether the roll of an attack or a defense comes after an
// event, and so will show the condition that it uses up.
func inAttack(event rules.Event) bool {
	switch e := event.(type) {
	case majestic.Acted:
		return e.Action.Verb == majestic.Attack
	case rules.PowerUsed:
		return e.Delivery != rules.Ally
	case rules.EffectChanged:
		return e.Effect.Name == majestic.Riposted && !e.Ended
	case rules.Rolled:
		return e.Kind == rules.Attack
	}
	return false
}
