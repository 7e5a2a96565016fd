package study_test

import (
	"cmp"
	"reflect"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// countEvents plays the trials of a seed one by one, and counts their events.
func countEvents(fight *rules.Fight, seed dice.Seed, trials int) (c encounter.Counts) {
	add := func(to *map[string]float64, name string) {
		if *to == nil {
			*to = map[string]float64{}
		}
		(*to)[name]++
	}
	for n := 1; n <= trials; n++ {
		f := fight.Clone()
		f.Listen(func(event rules.Event) {
			switch e := event.(type) {
			case majestic.Maneuvered:
				add(&c.Maneuvers, e.Maneuver)
			case mass.Acted:
				if e.Action.Verb == mass.Maneuver {
					add(&c.Maneuvers, cmp.Or(e.Action.Aspect, "maneuver"))
				}
			case rules.Tested:
				if e.Kind == rules.Maneuver && f.System() == fate.System {
					add(&c.Maneuvers, "Dust")
				}
			case rules.PowerUsed:
				add(&c.Powers, e.Power)
			case rules.HouseActionTaken:
				add(&c.Actions, e.Action)
			case rules.Invoked:
				add(&c.Invocations, cmp.Or(e.Aspect, "fate point"))
			}
		})
		must(0, f.SetRoller(dice.Seeded(sim.TrialSeed(seed, n))))
		must(f.Play())
	}
	for _, means := range []map[string]float64{c.Maneuvers, c.Powers, c.Actions, c.Invocations} {
		for name := range means {
			means[name] /= float64(trials)
		}
	}
	return c
}

// inTurn is a tactic that takes some actions in the first rounds, and then follows the plan.
func inTurn[A any](f *rules.Fight, planned A, actions ...A) (A, error) {
	if i := f.Round() - 1; i < len(actions) {
		return actions[i], nil
	}
	return planned, nil
}

func TestCountsAreThoseOfTheTrialsEvents(t *testing.T) {
	const pair = `combatants: [{name: A, side: a, count: 2, skills: {Melee: 1}, weapon: sword, powers: trip, aspects: Bold, fate_points: 2},
		{name: B, skills: {Melee: 2}, weapon: sword, powers: trip, aspects: Sly, fate_points: 1}]`
	// Three kinds of thing share one name.
	powers, house := []rules.Power{{Name: "trip"}}, []rules.Rule{rules.HouseAction{Name: "trip"}.Rule()}
	loader := encounter.Loader{
		Fate: fate.House{Powers: powers, Rules: house, Tactics: []fate.Tactic{{Name: "Varied", Choose: func(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
			return inTurn(c.Fight(), planned, []fate.Action{
				{Verb: fate.Use, Power: "trip"}, {Verb: fate.Custom, Name: "trip"}, {Verb: fate.Test, Skill: "Melee", Aspect: "Dust"},
			})
		}}}},
		Majestic: majestic.House{Powers: powers, Rules: house, Tactics: []majestic.Tactic{{Name: "Varied", Choose: func(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
			return inTurn(c.Fight(), planned, majestic.Action{Verb: majestic.Use, Power: "trip"}, majestic.Action{Verb: majestic.Custom, Name: "trip"})
		}}}},
		Mass: mass.House{Powers: powers, Rules: house, Tactics: []mass.Tactic{{Name: "Varied", Choose: func(c *rules.Combatant, planned mass.Action) (mass.Action, error) {
			if fate.Of(c) != nil {
				return inTurn(c.Fight(), planned, mass.Action{Verb: mass.Use, Power: "trip"}, mass.Action{Verb: mass.Custom, Name: "trip"})
			}
			return inTurn(c.Fight(), planned, mass.Action{Verb: mass.Maneuver}, mass.Action{Verb: mass.Maneuver, Aspect: "Dust"})
		}}}},
	}
	for system, rest := range map[string]string{
		"fate": "options: {tactics: bold}", "majestic": "options: {maneuvers: degrees}",
		"mass": "options: {tactics: bold}, units: {name: Pikes, figures: 10, aspects: Drilled}",
	} {
		const seed, trials = 3, 150
		fight := fightOf(loader.Parse("counts.yaml", []byte("{system: "+system+", "+rest+", "+pair+"}")))
		want := countEvents(fight, seed, trials)
		if want.Maneuvers == nil || want.Powers == nil || want.Actions == nil || want.Invocations == nil && system != "majestic" {
			t.Fatalf("%s: the trials lack something to count: %v", system, want)
		}
		for _, workers := range []int{1, 3} {
			got := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Seed: seed, Trials: trials, Workers: workers}))
			if !reflect.DeepEqual(got.Counts, want) {
				t.Errorf("%s on %d workers: got %v, want %v", system, workers, got.Counts, want)
			}
		}
	}
}

func TestADeclaredManeuverIsCountedInEveryTrialOfAPlainDuel(t *testing.T) {
	duel := must(fate.NewFight(dice.Seeded(1), fate.Options{}, fate.Character{Name: "A"}, fate.Character{Name: "B"}))
	must(0, duel.Declare("A", fate.Action{Verb: fate.Test, Skill: "Athletics", Difficulty: fate.Great, Aspect: "Dust"}))
	got := must(encounter.Simulate(t.Context(), duel.Fight, encounter.SimOptions{Trials: 2000, Workers: 1}))
	same(t, got.Counts, encounter.Counts{Maneuvers: map[string]float64{"Dust": 1}})
}
