package majestic

import (
	"cmp"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Strike plays one attack as the function [Strike] does, for its exact odds.
// The fight is of no use afterwards.
func (s *system) Strike(attacker, target *rules.Combatant) error {
	f := (*Fight)(s)
	if f.earning == ManeuversBanked {
		own := *f.settings
		own.earning, f.settings = ManeuversNone, &own
	}
	return f.strikeOnce(Of(attacker), Of(target))
}

// groupContest tells exact odds what matters of the opposed roll to come: the
// margin, and the maneuvers that it earns.
func (f *Fight) groupContest(s *strike) {
	e := inlined.Internals(f.Fight)
	if !e.Grouping() || s.defense == NoDefense || s.power != nil || e.Asks() || e.WatchesAttacks() {
		return
	}
	e.GroupRolls(2, func(rolls []*rules.Roll) int {
		attack, defense := rolls[0], rolls[1]
		margin, maneuvers, critical := attack.Total()-defense.Total(), 0, 0
		if f.earning == ManeuversDegrees {
			var level Level
			if maneuvers, level = earnings(levelOf(attack, margin), levelOf(defense, -margin)); level == Critical && maneuvers != 0 {
				critical = 1
			}
		}
		if f.earning != ManeuversBanked && !f.houseManeuvers {
			margin = max(margin, 0) // one miss is like another
		}
		return (margin*8+maneuvers)*2 + critical
	})
}

// groupDamage tells exact odds what matters of the damage and the threshold to
// come: the wound that the difference names or, if nobody sees that, its [Fight.landingClass].
func (f *Fight) groupDamage(s *strike, h *rules.Hit) {
	e := inlined.Internals(f.Fight)
	if !e.Grouping() {
		return
	}
	n := 2
	if s.impaled {
		n++
	}
	var known [track.MaxRows]int8 // 1 more than the class of each row that has been named
	e.GroupByLead(n, func(rolls []*rules.Roll) int {
		over := h.Amount() + max(rolls[0].Total(), rolls[len(rolls)-2].Total()) - rolls[len(rolls)-1].Total()
		row := e.HarmClass(h.Target, over)
		if row < 0 || e.WatchesDamage() || e.Rehearsing() {
			return row
		}
		if known[row] == 0 {
			known[row] = int8(1 + f.landingClass(h.Target, row))
		}
		return int(known[row] - 1)
	})
}

// landingClass returns the row where a wound lands. Every wound that ends a duel is like
// another, unless a rule can look.
func (f *Fight) landingClass(target *rules.Combatant, row int) int {
	e := inlined.Internals(f.Fight)
	wounds := target.Wounds()
	if row = wounds.Mark(row).Row; wounds.Out() && !e.HasRules() && len(e.All()) == 2 {
		return track.MaxRows
	}
	return row
}

// resistOutcome is the class of a roll to resist, which a tie passes.
func resistOutcome(rolls []*rules.Roll) int {
	if rolls[1].Total() >= rolls[0].Total() {
		return 1
	}
	return 0
}

// byHigher is the class of two rolls for initiative.
func byHigher(rolls []*rules.Roll) int { return cmp.Compare(rolls[0].Total(), rolls[1].Total()) }

// groupRolls tells exact odds, if they are being worked out, that only the class of the
// lead between the next n rolls matters.
func groupRolls(f *rules.Fight, n int, class func([]*rules.Roll) int) {
	inlined.Internals(f).GroupByLead(n, class)
}
