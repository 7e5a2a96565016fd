package fate_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func genPoint(t *rapid.T) *rules.Point {
	spread := genPick(t, "spread", 8, 20, 70)
	return &rules.Point{X: genInt(t, "x", -spread, spread), Y: genInt(t, "y", -spread, spread)}
}

const genDartRange = 20

// genField draws a scenario on a field.
func genField(t *rapid.T) genScenario {
	s := genDraw(t)
	s.options.House.Powers = slices.Clone(genPowers)
	s.options.House.Powers[1].Range, s.options.House.Powers[2].Radius = genDartRange, 10
	for i := range s.cast {
		c := &s.cast[i]
		c.At, c.Speed = genPoint(t), new(genPick(t, "speed", 30, 30, 15, 3, 0))
		c.Targets = genPick(t, "targets", rules.TargetsSpread, rules.TargetsWeakest, rules.TargetsRandom)
	}
	s.eachOrder(func(a *fate.Action) {
		if a.Verb != fate.Move && a.Verb != fate.Sprint && a.Feet == 0 {
			return
		}
		switch other := genPick(t, "other", s.cast...).Name; genInt(t, "way", 0, 3) {
		case 0:
			a.To = genPoint(t)
		case 1:
			a.Toward = other
		case 2:
			a.AwayFrom = other
		}
	})
	return s
}

func (s genScenario) eachOrder(change func(*fate.Action)) {
	for _, round := range s.script {
		for _, order := range round.orders {
			for i := range order.actions {
				change(&order.actions[i])
			}
		}
	}
}

// genMover returns the action of a plan that moves its maker, if any.
func genMover(actions []fate.Action) (a fate.Action, ok bool) {
	for _, lead := range actions {
		for _, a := range append([]fate.Action{lead}, lead.Chain...) {
			if a.Verb == fate.Move || a.Verb == fate.Sprint || a.Verb == fate.Flee || a.Feet > 0 {
				return a, true
			}
		}
	}
	return a, false
}

func TestOnAnyFieldNobodyCoversMoreThanItsAllowance(t *testing.T) {
	genCheck(t, 2, []string{"all of it", "a move and a step"}, func(t *rapid.T, met genCases) {
		s := genField(t)
		at, speed, left, moves := map[string]rules.Point{}, map[string]int{}, map[string]int{}, map[string]int{}
		for _, c := range s.cast {
			at[c.Name], speed[c.Name] = *c.At, *c.Speed
		}
		run := s.start(t).finish()
		for _, event := range run.events {
			switch e := event.(type) {
			case fate.Declared:
				a, _ := genMover(e.Actions)
				moves[e.Who], left[e.Who] = 0, speed[e.Who]*map[fate.Verb]int{fate.Move: 1, fate.Flee: 1, fate.Sprint: 2}[a.Verb]
				if slices.ContainsFunc(e.Actions, func(a fate.Action) bool { return a.Verb == fate.Attack || a.Verb == fate.Use && a.Power != "Mend" }) {
					left[e.Who] += 5
				}
			case rules.PlaceChanged:
				left[e.Who] -= max(e.To.X-at[e.Who].X, at[e.Who].X-e.To.X, e.To.Y-at[e.Who].Y, at[e.Who].Y-e.To.Y)
				if at[e.Who], moves[e.Who] = e.To, moves[e.Who]+1; left[e.Who] < 0 {
					t.Fatalf("%+v goes %d ft too far", e, -left[e.Who])
				}
				met.note("all of it", left[e.Who] == 0 && e.Feet > 0)
				met.note("a move and a step", moves[e.Who] == 2)
			}
		}
		for _, c := range run.Combatants() {
			genSame(t, c.Name()+"'s place by the events", at[c.Name()], c.At())
		}
	})
}

func TestOnAnyFieldNoAttackIsMadeFromBeyondReach(t *testing.T) {
	// Brand rides on any melee weapon. Blast and Dread have no limit.
	reaches := map[string]int{"pole arm": 10, "Brand": 10, "shuriken": 30, "arrow": 300, "Dart": genDartRange, "Blast": rules.MaxDistance, "Dread": rules.MaxDistance}
	genCheck(t, 2, []string{"only as the round began", "only after the moves", "lapsed"}, func(t *rapid.T, met genCases) {
		s := genField(t)
		at, began, moved, toMove := map[string]rules.Point{}, map[string]rules.Point{}, map[string]rules.Point{}, map[string]bool{}
		for _, c := range s.cast {
			at[c.Name] = *c.At
		}
		for _, event := range s.start(t).finish().events {
			switch e := event.(type) {
			case fate.Declared:
				began[e.Who], moved[e.Who] = at[e.Who], at[e.Who]
				_, toMove[e.Who] = genMover(e.Actions)
			case rules.Lapsed:
				toMove[e.Who] = toMove[e.Who] && !strings.HasPrefix(e.Action, "move")
				met.note("lapsed", strings.Contains(e.Reason, "ft away"))
			case rules.PlaceChanged:
				if at[e.Who] = e.To; toMove[e.Who] { // or else it is the free step
					moved[e.Who], toMove[e.Who] = e.To, false
				}
			case rules.Attacked:
				most := max(reaches[e.With], 5) + 5
				before, after := began[e.Attacker].Distance(began[e.Target]), moved[e.Attacker].Distance(moved[e.Target])
				if min(before, after) > most {
					t.Fatalf("%+v is from %d ft, and %d after the moves", e, before, after)
				}
				met.note("only as the round began", after > most)
				met.note("only after the moves", before > most)
			}
		}
	})
}

// genUnplaced takes what only a field has out of the summaries in some events.
func genUnplaced(events []rules.Event) []rules.Event {
	unplace := func(summaries []rules.Summary) {
		for i := range summaries {
			summaries[i].At, summaries[i].Speed, summaries[i].Reach = nil, 0, 0
		}
	}
	for _, event := range events {
		switch e := event.(type) {
		case rules.Started:
			unplace(e.Combatants)
		case rules.Ended:
			unplace(e.Combatants)
		}
	}
	return events
}

func TestShiftingOrMirroringAFieldChangesNoResult(t *testing.T) {
	genCheck(t, 2, []string{"moved", "hit"}, func(t *rapid.T, met genCases) {
		s := genField(t)
		// With nobody elsewhere, a move away would go along x, which no mirror keeps.
		s.cast = append(s.cast, person("Corpse", "red", placed(997, 991), fallen))
		shift := rules.Point{X: genInt(t, "dx", -9999, 9999), Y: genInt(t, "dy", -9999, 9999)}
		x, y, swap := genPick(t, "x", -1, 1), genPick(t, "y", -1, 1), rapid.Bool().Draw(t, "swap")
		turn := func(p rules.Point) rules.Point {
			if swap {
				p.X, p.Y = p.Y, p.X
			}
			return rules.Point{X: x*p.X + shift.X, Y: y*p.Y + shift.Y}
		}
		results := func(events []rules.Event) []rules.Event {
			return slices.DeleteFunc(genUnplaced(events), func(e rules.Event) bool { _, ok := e.(fate.Declared); return ok })
		}
		want := results(s.start(t).finish().events)
		for i, event := range want {
			if e, ok := event.(rules.PlaceChanged); ok {
				e.From, e.To = turn(e.From), turn(e.To)
				want[i] = e
				met["moved"]++
			}
		}
		met["hit"] += len(genEventsOf[rules.Damaged](want))
		for _, c := range s.cast {
			*c.At = turn(*c.At)
		}
		s.eachOrder(func(a *fate.Action) {
			if a.To != nil {
				*a.To = turn(*a.To)
			}
		})
		genSame(t, "events", results(s.start(t).finish().events), want)
	})
}

func TestWithEveryoneOnOnePointTheTacticsFightAsWithoutAField(t *testing.T) {
	genCheck(t, 2, []string{"hit"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		s.script, s.options.Flanking = nil, rules.FlankingGM
		for i := range s.cast {
			s.cast[i].Targets = genPick(t, "targets", rules.TargetsSpread, rules.TargetsWeakest, rules.TargetsStrongest, rules.TargetsRandom)
			s.cast[i].Uses = genSome(t, "uses", "Mend", "Dart", "Blast")
		}
		want, at := s.start(t).finish().events, genPoint(t)
		for i := range s.cast {
			s.cast[i].At = at
		}
		genSame(t, "events", genUnplaced(s.start(t).finish().events), want)
		met["hit"] += len(genEventsOf[rules.Damaged](want))
	})
}
