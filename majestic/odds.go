package majestic

import "github.com/frayrpg/fray/rules"

// Strike plays one attack as the function [Strike] does, for its exact odds.
// The fight is of no use afterwards.
func (s *system) Strike(attacker, target *rules.Combatant) error {
	f := (*Fight)(s)
	if f.earning == Banked {
		own := *f.settings
		own.earning, f.settings = NoManeuvers, &own
	}
	return f.strikeOnce(Of(attacker), Of(target))
}
