package engine

import (
	"cmp"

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
