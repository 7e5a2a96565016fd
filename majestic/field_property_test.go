package majestic_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// playOnField has the tactics play, holds them to speed and reach, and returns the attacks.
func playOnField(t *rapid.T, seed dice.Seed, options majestic.Options, cast []majestic.Character) (attacks []rules.Attacked) {
	f, err := majestic.NewFight(dice.Seeded(seed), options, cast...)
	if err != nil {
		t.Fatal(err)
	}
	at, speed, reach := map[string]rules.Point{}, map[string]int{}, map[string]int{rules.Unarmed: 5, "bolt": 25}
	for _, c := range cast {
		at[c.Name], speed[c.Name] = *c.At, *c.Speed
		for _, w := range c.Weapons {
			reach[w.Name] = w.Reach + w.Range
		}
	}
	allowance := 0
	f.Listen(func(event rules.Event) {
		switch e := event.(type) {
		case majestic.Acted:
			if allowance = 0; e.Action.Verb == majestic.Move {
				allowance = speed[e.Who]
			}
		case rules.PlaceChanged:
			if allowance -= at[e.Who].Distance(e.To); allowance < 0 {
				t.Fatalf("%+v goes %d ft too far", e, -allowance)
			}
			at[e.Who] = e.To
		case rules.Attacked:
			if feet := at[e.Attacker].Distance(at[e.Target]); feet > reach[e.With] {
				t.Fatalf("%+v comes from %d ft", e, feet)
			}
			attacks = append(attacks, e)
		}
	})
	for !f.Over() {
		if err := f.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return attacks
}

func TestAFieldKeepsSpeedAndReachAndPlaysAlikeShiftedOrMirrored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options, feet := genOptions(t), rapid.IntRange(-50, 50)
		options.MaxRounds, options.House = 8, genOne(t, "house", majestic.House{}, watching)
		options.House.Powers, options.House.Situations = slices.Clone(genPowers), map[string]int{"flanked": 1}
		options.House.Powers[0].Range = 25
		cast := make([]majestic.Character, rapid.IntRange(2, 5).Draw(t, "size"))
		for i := range cast {
			c := genCharacter(t, i)
			c.At, c.Speed = &rules.Point{X: feet.Draw(t, "x"), Y: feet.Draw(t, "y")}, new(genOne(t, "speed", 30, 15, 0))
			c.Uses = genOne(t, "uses", nil, []string{"bolt"})
			for j := range c.Weapons {
				if w := &c.Weapons[j]; w.Ranged {
					w.Range = 40
				} else {
					w.Reach = genOne(t, "reach", 5, 10, 3)
				}
			}
			cast[i] = c
		}
		seed := dice.Seed(rapid.Uint32().Draw(t, "seed"))
		want := playOnField(t, seed, options, cast)
		dx, dy, flip := feet.Draw(t, "dx"), feet.Draw(t, "dy"), genOne(t, "flip", -1, 1)
		for i, c := range cast {
			cast[i].At = &rules.Point{X: flip*c.At.X + dx, Y: c.At.Y + dy}
		}
		if got := playOnField(t, seed, options, cast); !reflect.DeepEqual(got, want) {
			t.Fatalf("the attacks became %+v, and were %+v", got, want)
		}
	})
}

func TestExactOddsOnAFieldAgreeWithTrials(t *testing.T) {
	const trials = 10_000
	start := func(seed dice.Seed) *majestic.Fight {
		options := majestic.Options{Maneuvers: majestic.ManeuversNone, MaxRounds: 3}
		f, err := majestic.NewFight(dice.Seeded(seed), options, placed("Ann", 0, majestic.GreatSword), placed("Borin", 95, majestic.Crossbow))
		noError(t, err)
		return f
	}
	exact, err := study.Exact(t.Context(), study.Start{Fight: start(0).Fight}, markov.Limits{})
	noError(t, err)
	wins := map[string]float64{}
	for seed := range dice.Seed(trials) {
		f := start(seed)
		for !f.Over() {
			noError(t, f.Step())
		}
		end, _ := f.Outcome()
		wins[end.Winner]++
	}
	for _, side := range []string{"A", "B", study.Draw} {
		if p := exact.Endings[side]; p < 0.01 || math.Abs(wins[side]/trials-p) > 4*math.Sqrt(p*(1-p)/trials) {
			t.Errorf("%q wins %v of the trials, and exactly %v", side, wins[side]/trials, p)
		}
	}
}

func TestTheOddsOfOneAttackNeedItToReach(t *testing.T) {
	odds := func(ann, borin majestic.Character) (map[study.Harm]float64, error) {
		chances, _, err := study.Attack(t.Context(), seat(t, ann, borin).Fight.Fight, "Ann", "Borin")
		return chances, err
	}
	ann, borin := placed("Ann", 0, majestic.Sword), placed("Borin", 5)
	_, err := odds(ann, placed("Borin", 6))
	wantError(t, err, "reach")
	near, err := odds(ann, borin)
	noError(t, err)
	ann.At, borin.At = nil, nil
	withoutField, err := odds(ann, borin)
	noError(t, err)
	wantSame(t, near, withoutField)
}
