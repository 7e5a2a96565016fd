package api

import (
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// What Go's work on a fight costs a script, in steps. No price depends on whether
// the fight has a listener, so a script stops at the same step at a table as anywhere.

const (
	changeSteps    = 40 // for the events that a change may make
	varSteps       = 4
	checkedPerStep = 32 // bytes of a var
)

// stepsPerCombatant prices, by their names in Go, the members that go through
// everyone in the fight.
var stepsPerCombatant = map[string]int64{
	"Step": 20, "Resolve": 20, "Clone": 20, "Start": 20, "EndScene": 20, "Rest": 20,
	"Foes": 1, "Allies": 1, "Sides": 1, "Undeclared": 1, "Order": 1, "Units": 1, "Characters": 1, "Outcome": 1,
	"Legal": 1, "Sheet": 1, "Act": 1, "EndTurn": 1,
}

// work is the Work of a fight, and of all that belongs to one.
func work(v any, m *bridge.Member) (steps int64) {
	var about *rules.Combatant
	switch v := v.(type) {
	case *rules.Fight:
		about = rules.EngineOf(v).Scene()
	case *rules.Combatant:
		about = v
	case *rules.Roll:
		about = v.Actor
	case *rules.Hit:
		about = v.Target
	case *rules.Use:
		about = v.Actor
	case *majestic.Opening:
		about = v.Actor.Combatant
	}
	if !m.Field {
		steps = int64(combat.Internals(about.Fight()).Entries(about))
	}
	if len(m.Out) == 0 {
		steps += changeSteps
	}
	return steps + fightWork(about.Fight(), m.Go)
}

// fightWork is what a member costs for the size of f, with all that f is owed.
func fightWork(f *rules.Fight, member string) int64 {
	e := combat.Internals(f)
	return stepsPerCombatant[member]*int64(1+len(e.All())) + e.Meter().Collect()
}

// meterHooks is for a fight that the script never holds, as in a strike. It adds
// a rule that only finds the fight, and returns the function that charges for its hooks.
func meterHooks(b *bridge.Bridge, house *[]rules.Rule) (charge func()) {
	if len(*house) == 0 {
		return func() {}
	}
	var fight *rules.Fight
	*house = append(slices.Clip(*house), rules.Rule{
		Name:       "meter",
		FightStart: func(f *rules.Fight) error { fight = f; return nil },
		Rolled:     func(r *rules.Roll) error { fight = r.Actor.Fight(); return nil },
	})
	return func() {
		if fight != nil {
			b.Charge(int(combat.Internals(fight).Meter().Collect()))
		}
	}
}
