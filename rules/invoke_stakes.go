package rules

// stakes say what hangs on a roll, or on two that are opposed. degree may be nil.
type stakes struct {
	wins   func(*Roll) bool
	degree func(*Roll) int
}

// A rollOutcome is all that one roll brings about.
type rollOutcome struct {
	wins   bool
	degree int
}

func (s stakes) outcome(r *Roll) (o rollOutcome) {
	if r != nil {
		if o.wins = s.wins(r); s.degree != nil {
			o.degree = s.degree(r)
		}
	}
	return o
}

// moot reports whether both rolls bring about the same if r gains this much. A higher
// total is never worse, so any lesser gain then changes nothing either.
func (s stakes) moot(r, other *Roll, gain int) bool {
	if r.marginCounts {
		return false
	}
	own, theirs := s.outcome(r), s.outcome(other)
	r.total += gain
	defer func() { r.total -= gain }()
	return s.outcome(r) == own && s.outcome(other) == theirs
}

// mostToGain returns how far r's total could rise if its maker spent all that it has on
// these offers, and a reroll came up at its best.
func (f *Fight) mostToGain(r *Roll, offers []invocation) (gain int) {
	const (
		bestDice = 4
		anything = 1 << 28
	)
	points, canReroll := r.Actor.FatePoints(), false
	for _, v := range offers { // the bare fate point, which buys least, comes last
		if v.bonus == 0 || !v.free && points == 0 {
			continue
		}
		if !v.free {
			points--
		}
		gain, canReroll = gain+v.bonus, canReroll || v.bearer != nil
	}
	switch {
	case !canReroll:
		return gain
	case f.dice != nil || len(f.hooks.rolled) > 0: // the house has a say in what a reroll gives
		return anything
	}
	return gain + max(0, bestDice-r.Natural()-aspectBonus)
}

// effectMargin is the degree of a test: the margin that the effect of its power or its
// house's action is given, or 0.
func effectMargin(r *Roll, margin int) int {
	if r.Power == "" {
		return 0
	}
	return max(margin, 0)
}

// CountMargin notes that more hangs on r's total than its own outcome, so that no
// invocation on it is moot.
func (internals) CountMargin(r *Roll) { r.marginCounts = true }

// Degree returns a number that tells apart what attacks do to target: the row of the wound or
// the slot of stress that this damage comes to. Where a house rule or the power, which may
// be nil, can read the margin, it is the margin.
func (e internals) Degree(target *Combatant, p *Power, hit bool, margin, damage int) int {
	const nothing = -1
	h := &e.hooks
	switch {
	case !hit && len(h.miss) > 0,
		hit && (len(h.hit)+len(h.damage)+len(h.wounding)+len(h.wounded) > 0 || p != nil && p.Effect != nil):
		return margin
	case !hit || p != nil && p.Harmless:
		return nothing
	}
	if row, ok := target.state.wounds.Track().Band(damage); ok {
		return row
	}
	if stress := target.Stress(); target.profile.takeDamage != nil && damage > 0 {
		slot, _ := stress.Mark(damage) // 0 is a consequence
		return slot
	}
	return nothing
}
