package combat

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// OwnAspects returns the aspects that c takes to its next fight.
func OwnAspects(c *rules.Combatant) (own []string) {
	for _, a := range c.Aspects() {
		if (!a.Placed || a.Lasting) && names.Index(own, a.Name) < 0 {
			own = append(own, a.Name)
		}
	}
	return own
}

// LastingEffects returns the effects that c takes to its next fight. marks names
// those of its system, which it carries in another form.
func LastingEffects(c *rules.Combatant, marks ...string) (lasting []rules.Effect) {
	for _, x := range c.Effects() {
		if x.Until == rules.UntilRemoved && !isMark(x, marks) {
			lasting = append(lasting, x)
		}
	}
	return lasting
}

// isMark reports whether x has one of these names and adds to no roll.
func isMark(x rules.Effect, marks []string) bool {
	return x.On == rules.Only() && slices.Contains(marks, x.Name)
}

// NextSide returns the side that c takes to its next fight. It stays "" if c was
// given none and has not changed sides.
func NextSide(c *rules.Combatant, given string) string {
	if given == "" && c.Side() == c.Name() {
		return ""
	}
	return c.Side()
}

// OwnTrack returns t, or nil if it is the standard one.
func OwnTrack(t, standard *track.Track) *track.Track {
	if t.Equal(standard) {
		return nil
	}
	return t
}

// StrikeNames returns what a single strike's events call the two, who may have
// no names or the same one.
func StrikeNames(attacker, target string) (string, string) {
	const plainAttacker, plainTarget = "Attacker", "Target"
	attacker, target = cmp.Or(attacker, plainAttacker), cmp.Or(target, plainTarget)
	if attacker == target {
		return plainAttacker, plainTarget
	}
	return attacker, target
}

// WoundDealt returns the rows that the attacker's first wound on the target named
// and reached, or "".
func WoundDealt(events []rules.Event, attacker, target string) (wound, landed string) {
	for _, event := range events {
		if w, ok := event.(rules.Wounded); ok && w.Attacker == attacker && w.Who == target {
			return w.Wound, w.Landed
		}
	}
	return "", ""
}

// EffectsAfterStrike returns the effects that c takes from a single strike to the
// next. conditions names those of its system that need a fight to play out: they
// stay behind, unless c was given them or they last until removed. marks is as for
// [LastingEffects].
func EffectsAfterStrike(c *rules.Combatant, given []rules.Effect, conditions []string, marks ...string) (kept []rules.Effect) {
	for _, x := range c.Effects() {
		if isMark(x, marks) {
			continue
		}
		cameWith := slices.ContainsFunc(given, func(y rules.Effect) bool { return names.Equal(x.Name, y.Name) })
		if cameWith || x.Until == rules.UntilRemoved || !slices.Contains(conditions, x.Name) {
			kept = append(kept, x)
		}
	}
	return kept
}
