package mass_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A skirmish is a random battle on a field, which can be played anywhere on it.
type skirmish struct {
	seed  dice.Seed
	units []mass.Unit
	hero  fate.Character
	picks []int // among the legal actions, by turns; one beyond them leaves it to the tactics
}

func drawSkirmish(t *rapid.T) skirmish {
	point := func(x int) *rules.Point { // no two begin on one point, where nothing says which way is away
		return &rules.Point{X: 7*rapid.IntRange(-9, 9).Draw(t, "x") + x, Y: rapid.IntRange(-40, 40).Draw(t, "y")}
	}
	s := skirmish{
		seed: dice.Seed(rapid.Uint64().Draw(t, "seed")), hero: asha(),
		picks: rapid.SliceOfN(rapid.IntRange(0, 30), 7, 7).Draw(t, "picks"),
	}
	s.hero.At, s.hero.Weapons = point(6), []fate.Weapon{oneOf(t, fate.Sword, fate.Weapon{Name: "dart", Ranged: true, Range: 20})}
	for n := range rapid.IntRange(2, 4).Draw(t, "units") {
		u := drawUnit(t, n)
		u.At, u.Speed, u.Reach, u.Range = point(n), oneOf(t, nil, new(0), new(17)), oneOf(t, 0, 10), oneOf(t, 0, 0, 45)
		s.units = append(s.units, u)
	}
	return s
}

// play plays the skirmish with every place mapped by where, and returns its events.
func (s skirmish) play(t *testing.T, where func(rules.Point) rules.Point) (events []rules.Event) {
	all, hero := slices.Clone(s.units), s.hero
	for i := range all {
		all[i].At = new(where(*all[i].At))
	}
	hero.At = new(where(*hero.At))
	f, err := mass.NewFight(dice.Seeded(s.seed), mass.Options{MaxRounds: 8}, all, hero)
	must(t, err)
	f.Listen(func(event rules.Event) { events = append(events, event) })
	for turn := 0; !f.Over(); must(t, f.Step()) {
		for _, c := range f.Undeclared() {
			legal, err := f.Legal(c.Name())
			must(t, err)
			if turn++; s.picks[turn%len(s.picks)] < len(legal) {
				must(t, f.Declare(c.Name(), legal[s.picks[turn%len(s.picks)]]))
			}
		}
	}
	return events
}

func TestNobodyCoversMoreThanItsSpeedAndNoHarmComesFromBeyondReach(t *testing.T) {
	var moves, blows int
	seeded.Check(t, func(r *rapid.T) {
		s := drawSkirmish(r)
		place, speed := map[string]rules.Point{"Asha": *s.hero.At}, map[string]int{"Asha": 30}
		reach, covered := map[string]int{"Asha": max(5, s.hero.Weapons[0].Range)}, map[string]int{}
		for _, u := range s.units {
			place[u.Name], speed[u.Name], reach[u.Name] = *u.At, 30, max(5, u.Reach, u.Range)
			if u.Speed != nil {
				speed[u.Name] = *u.Speed
			}
		}
		within := func(who, target string) {
			if blows++; place[who].Distance(place[target]) > reach[who] {
				r.Fatalf("%s at %v strikes %s at %v with a reach of %d", who, place[who], target, place[target], reach[who])
			}
		}
		for _, event := range s.play(t, func(p rules.Point) rules.Point { return p }) {
			switch e := event.(type) {
			case rules.RoundStarted:
				clear(covered)
			case rules.PlaceChanged:
				covered[e.Who] += place[e.Who].Distance(e.To)
				if place[e.Who], moves = e.To, moves+1; covered[e.Who] > speed[e.Who] {
					r.Fatalf("%s covers %d ft at a speed of %d", e.Who, covered[e.Who], speed[e.Who])
				}
			case mass.Clashed:
				within(e.Attacker, e.Target)
			case rules.Damaged:
				within(e.Attacker, e.Target)
			}
		}
	})
	if moves < 100 || blows < 100 {
		t.Errorf("only %d moves and %d blows: the battles are idle", moves, blows)
	}
}

func TestShiftingOrMirroringTheFieldChangesNoResult(t *testing.T) {
	results := func(events []rules.Event, where func(rules.Point) rules.Point) (lines []string) {
		for _, event := range events {
			switch e := event.(type) {
			case rules.PlaceChanged:
				lines = append(lines, fmt.Sprint(e.Who, where(e.To)))
			case mass.MoraleTested, mass.Stressed, mass.ConsequenceTaken, rules.StatusChanged, rules.Lapsed:
				lines = append(lines, fmt.Sprint(e))
			}
		}
		return lines
	}
	seeded.Check(t, func(r *rapid.T) {
		s, x, y, shift := drawSkirmish(r), oneOf(r, -1, 1), oneOf(r, -1, 1), oneOf(r, 1001, -333)
		asIs := func(p rules.Point) rules.Point { return p }
		moved := func(p rules.Point) rules.Point { return rules.Point{X: x*p.X + shift, Y: y*p.Y - shift} }
		if got, want := results(s.play(t, moved), asIs), results(s.play(t, asIs), moved); !slices.Equal(got, want) {
			r.Fatalf("got %q,\nwant %q", got, want)
		}
	})
}

// fieldDuel has archers who are charged by better troops. Both are shaky, and break at once.
func fieldDuel(t *testing.T, options mass.Options) *rules.Fight {
	options.BreakAfter, options.MaxRounds = 1, 3
	f, err := mass.NewFight(dice.Seeded(1), options, units(
		mass.Unit{Name: "Bows", Side: "red", Figures: 10, Stress: new(1), Range: 60, At: &rules.Point{}},
		mass.Unit{Name: "Axes", Side: "blue", Figures: 10, Combat: fate.Fair, Stress: new(1), At: &rules.Point{X: 35}, Aspects: []string{"Grim"}},
	))
	must(t, err)
	return f.Fight
}

func TestExactOddsOnAFieldAgreeWithTrials(t *testing.T) {
	const trials = 20_000
	exact, err := encounter.FightOdds(t.Context(), fieldDuel(t, mass.Options{}), encounter.OddsOptions{})
	must(t, err)
	report, err := encounter.Simulate(t.Context(), fieldDuel(t, mass.Options{}), encounter.SimOptions{Trials: trials})
	must(t, err)
	for _, side := range []string{"red", "blue"} {
		seeded.Share(t, side, report.Win[side], exact.Win[side], trials)
	}
}

// Rules that see every Morale test and every miss keep exact odds from grouping those dice.
func TestGroupingDiceOnAFieldLeavesTheOddsExact(t *testing.T) {
	watch := rules.Rule{Name: "watch", Morale: func(*rules.Roll) error { return nil }, Miss: func(*rules.Hit) error { return nil }}
	for _, tactics := range []rules.Tactics{rules.TacticsPlain, rules.TacticsBold} {
		grouped, err := encounter.FightOdds(t.Context(), fieldDuel(t, mass.Options{Tactics: tactics}), encounter.OddsOptions{})
		must(t, err)
		plain, err := encounter.FightOdds(t.Context(), fieldDuel(t, mass.Options{Tactics: tactics, House: house(watch).House}), encounter.OddsOptions{})
		must(t, err)
		if got, want := grouped.Win["red"], plain.Win["red"]; math.Abs(got-want) > 1e-12 {
			t.Errorf("%v: red wins %.15f with groups, and %.15f without", tactics, got, want)
		}
	}
}
