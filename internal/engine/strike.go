package engine

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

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
