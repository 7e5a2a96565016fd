package majestic

// Plans returns what the tactics would have each do if its turn came now, or with the rest
// of its turn. It may begin the fight, so it is for a copy.
func (s *system) Plans() (map[string][]Action, error) {
	f, plans := (*Fight)(s), map[string][]Action{}
	err := f.Start()
	for _, joined := range f.engine.All() {
		if c := Of(joined); err == nil && c.Standing() && !f.Over() {
			err = f.engine.Inspect(func() { plans[c.Name()] = f.planTurn(c) })
		}
	}
	return plans, err
}

// planTurn walks through a turn of c's by the tactics. An attack is taken to change nothing.
func (f *Fight) planTurn(c *Combatant) (plan []Action) {
	if c != f.Current() {
		f.setCount(attacks, 0)
		f.setCount(freeTaken, 0)
		f.beginTurn(c)
	}
	for c.Standing() && f.count(actionsLeft) > 0 && !f.engine.Failed() {
		var s step
		f.builtInAction(c, nil, &s)
		for i := range f.house.Tactics {
			s.Action = f.follow(&f.house.Tactics[i], c, s.Action)
		}
		if s.Verb == Pass || f.walkThrough(c, []Action{s.Action}, true) != nil {
			break
		}
		plan = append(plan, s.Action)
	}
	if plan == nil && c.Standing() {
		return []Action{{Verb: Pass}}
	}
	return plan
}
