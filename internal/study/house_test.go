package study_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// harmless has nobody wound anyone, and no dice matter but a rule's own.
var harmless = rules.Rule{Name: "Truce", Allow: func(_ *rules.Combatant, a rules.Action) (string, error) {
	if a.Verb == "attack" {
		return "there is a truce", nil
	}
	return "", nil
}}

var houseDuels = map[string]string{
	"fate":     "{system: fate, options: {max_rounds: 2}, combatants: [{name: Asha, side: red}, {name: Borin, side: blue}]}",
	"majestic": "{system: majestic, options: {max_rounds: 2}, combatants: [{name: Asha, side: red}, {name: Borin, side: blue}]}",
	"mass": `{system: mass, options: {max_rounds: 2}, units: [
		{name: Asha, side: red, figures: 10, morale: 20}, {name: Borin, side: blue, figures: 10, morale: 20}]}`,
}

func houseDuel(system string, house ...rules.Rule) *rules.Fight {
	l := encounter.Loader{Fate: fate.House{Rules: house}, Majestic: majestic.House{Rules: house}, Mass: mass.House{Rules: house}}
	return fightOf(l.Parse("duel", []byte(houseDuels[system])))
}

func joinAny(f *rules.Fight, name, side string) (err error) {
	switch f.System() {
	case fate.System:
		_, err = fate.FightOf(f).Join(fate.Character{Name: name, Side: side})
	case majestic.System:
		_, err = majestic.FightOf(f).Join(majestic.Character{Name: name, Side: side})
	default:
		_, err = mass.FightOf(f).Join(mass.Unit{Name: name, Side: side, Figures: 10, Morale: 20})
	}
	return err
}

func dismiss(f *rules.Fight, how rules.Status, who ...string) (err error) {
	for _, name := range who {
		err = errors.Join(err, must(f.Combatant(name)).Leave(how))
	}
	return err
}

// bothWays holds exact odds to want, and trials to the same for any number of workers.
func bothWays(t *testing.T, fight *rules.Fight, want vectorOdds) *encounter.Report {
	t.Helper()
	o := must(encounter.FightOdds(t.Context(), fight, encounter.OddsOptions{}))
	oddsNear(t, vectorOdds{Win: o.Win, Draw: o.Draw, MeanRounds: o.MeanRounds}, want)
	r := must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: 1000, Seed: 1, Workers: 1}))
	same(t, must(encounter.Simulate(t.Context(), fight, encounter.SimOptions{Trials: 1000, Seed: 1, Workers: 5})), r)
	for side, p := range want.Win {
		seeded.Share(t, side, r.Win[side], p, r.Trials)
	}
	seeded.Share(t, "draw", r.Draw, want.Draw, r.Trials)
	return r
}

func TestNewcomersWinAndAreTallied(t *testing.T) {
	t.Parallel()
	// After round 1, on a d4: 1, a bear of no side drives both off; 2, a wolf joins red and
	// Borin runs; 3, a wolf joins red and leaves again; 4, nothing.
	wilds := rules.Rule{Name: "Wilds", RoundEnd: func(f *rules.Fight) error {
		if f.Round() > 1 {
			return nil
		}
		switch f.Roller().Die(4) {
		case 1:
			return errors.Join(joinAny(f, "Bear", "wild"), dismiss(f, rules.Escaped, "Asha", "Borin"))
		case 2:
			return errors.Join(joinAny(f, "Wolf", "red"), dismiss(f, rules.Escaped, "Borin"))
		case 3:
			return errors.Join(joinAny(f, "Wolf", "red"), dismiss(f, rules.Escaped, "Wolf"))
		}
		return nil
	}}
	for system := range houseDuels {
		t.Run(system, func(t *testing.T) {
			r := bothWays(t, houseDuel(system, harmless, wilds),
				vectorOdds{Win: map[string]float64{"red": 0.25, "blue": 0, "wild": 0.25}, Draw: 0.5, MeanRounds: 1.5})
			left, sides := map[string]float64{}, map[string]string{}
			for _, c := range r.Combatants {
				left[c.Name], sides[c.Name] = c.Left, c.Side
			}
			same(t, sides, map[string]string{"Asha": "red", "Borin": "blue", "Wolf": "red", "Bear": "wild"})
			for name, p := range map[string]float64{"Asha": 0.25, "Borin": 0.5, "Wolf": 0.25, "Bear": 0} {
				seeded.Share(t, name+" leaves", left[name], p, r.Trials)
			}
			same(t, []string{r.Sides[2].Name, r.Sides[2].Typical.Winner, r.Sides[2].Worst.Winner}, []string{"wild", "wild", "wild"})
		})
	}
}

// doomedWolf joins red in half of the trials, and is out already on one of two tracks.
var doomedWolf = rules.Rule{Name: "Doom", FightStart: func(f *rules.Fight) error {
	row := []string{"Dead", "Banished", "", ""}[f.Roller().Die(4)-1]
	if row == "" {
		return nil
	}
	_, err := fate.FightOf(f).Join(fate.Character{
		Name: "Wolf", Side: "red", Track: must(track.New(track.Row{Name: row, Slots: 1, Out: true})), Wounds: track.Record{Marked: map[string]int{row: 1}},
	})
	return err
}}

func TestAComparisonListsANewcomerInEveryVersion(t *testing.T) {
	t.Parallel()
	plain, doomed := houseDuel("fate", harmless), houseDuel("fate", harmless, doomedWolf)
	fights, o := []*rules.Fight{doomed, plain, doomed}, encounter.SimOptions{Trials: 1000, Seed: 1, Workers: 1}
	got := must(encounter.Compare(t.Context(), fights, o))
	o.Workers = 5
	same(t, must(encounter.Compare(t.Context(), fights, o)), got)

	wolf, without := got.Reports[0].Combatants[2], got.Differences[0]
	seeded.Share(t, "falls", wolf.Fall, 0.5, o.Trials)
	seeded.Share(t, "dies", wolf.Dead, 0.25, o.Trials)
	oddsNear(t, wolf.Wounds, []encounter.NamedChance{{Name: "Banished", P: wolf.Fall - wolf.Dead}, {Name: "Dead", P: wolf.Dead}})
	same(t, got.Reports[1].Combatants[2], encounter.CombatantReport{Name: "Wolf", Side: "red", Wounds: []encounter.NamedChance{{Name: "Banished"}, {Name: "Dead"}}})
	oddsNear(t, []float64{without.Fall["Wolf"].Change, without.MeanFallen.Change, without.MeanDead.Change}, []float64{-wolf.Fall, -wolf.Fall, -wolf.Dead})
	same(t, got.Differences[1].Fall["Wolf"].Change, 0)
}

func TestNewcomersWithEndlessNamesAreRefused(t *testing.T) {
	t.Parallel()
	horde := rules.Rule{Name: "Horde", FightEnd: func(f *rules.Fight) error {
		return joinAny(f, fmt.Sprint("Rat ", f.Roller().Die(1_000_000)), "red")
	}, FightStart: func(f *rules.Fight) error { return dismiss(f, rules.Escaped, "Borin") }}
	for _, workers := range []int{1, 3} {
		_, err := encounter.Simulate(t.Context(), houseDuel("fate", horde), encounter.SimOptions{Trials: 11_000, Workers: workers})
		if err == nil || !strings.Contains(err.Error(), "10000 different names") {
			t.Errorf("%d workers: %v", workers, err)
		}
	}
}

func TestAQuestionTakesItsDefaultOrADecideHooksAnswer(t *testing.T) {
	t.Parallel()
	parley := rules.Rule{Name: "Parley", RoundEnd: func(f *rules.Fight) error {
		who, err := f.Combatants()[0].Ask("Who yields?", "Borin", "Asha")
		if err != nil {
			return err
		}
		return dismiss(f, rules.Surrendered, who)
	}}
	meek := rules.Rule{Name: "Meek", Decide: func(q *rules.Question) (string, error) {
		if q.Topic == rules.TopicChoice && q.Actor.Fight().Roller().Die(3) == 1 {
			return "Asha", nil
		}
		return q.Default, nil
	}}
	for system := range houseDuels {
		t.Run(system, func(t *testing.T) {
			asking := houseDuel(system, harmless, parley)
			asking.SetDecider(rules.Answers("Asha")) // a player, who is not asked
			bothWays(t, asking, vectorOdds{Win: map[string]float64{"red": 1, "blue": 0}, MeanRounds: 1})
			bothWays(t, houseDuel(system, harmless, parley, meek), vectorOdds{Win: map[string]float64{"red": 2.0 / 3, "blue": 1.0 / 3}, MeanRounds: 1})
		})
	}
}

// scaring has Borin try to scare Asha off in each round.
func scaring(first bool, more ...rules.Rule) fate.House {
	scare := rules.HouseAction{
		Name: "scare", Target: rules.TargetFoe, Skill: "Menace", Against: "Resolve", First: first,
		Effect: func(u *rules.Use) error { return u.Target.Leave(rules.Escaped) },
	}
	return fate.House{Rules: append(more, scare.Rule()), Tactics: []fate.Tactic{{Name: "Scary", Choose: func(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
		if c.Name() == "Borin" {
			return []fate.Action{{Verb: fate.Custom, Name: "scare"}}, nil
		}
		return planned, nil
	}}}}
}

func TestAHouseActionHasItsOddsOnAnyDice(t *testing.T) {
	t.Parallel()
	// Equal skills tie in 1107 of 6561 throws of 4dF, and in 146 of 1296 of 1d6-1d6. Half of the rest win.
	for notation, tie := range map[string]float64{"4dF": 1107.0 / 6561, "1d6-1d6": 146.0 / 1296} {
		house := scaring(false, harmless, rules.Dice(must(dice.Parse(notation))))
		fight, p := fightOf(encounter.Loader{Fate: house}.Parse("duel", []byte(houseDuels["fate"]))), (1-tie)/2
		bothWays(t, fight, vectorOdds{Win: map[string]float64{"red": 0, "blue": 1 - (1-p)*(1-p)}, Draw: (1 - p) * (1 - p), MeanRounds: 2 - p})
	}
}

func TestAFirstActionForestallsAnAttack(t *testing.T) {
	t.Parallel()
	// Asha cannot fail to take Borin out. He beats her roll of a d2 with his own one time in four.
	const duel = "{system: fate, combatants: [{name: Asha, side: red, skills: {Melee: 30}, weapon: sword}, {name: Borin, side: blue}]}"
	fight := fightOf(encounter.Loader{Fate: scaring(true, rules.Dice(must(dice.Parse("d2"))))}.Parse("duel", []byte(duel)))
	bothWays(t, fight, vectorOdds{Win: map[string]float64{"red": 0.75, "blue": 0.25}, MeanRounds: 1})
}

// hitChance is that of any wound from Asha's attack, where every hit wounds and each rolls at 0.
func hitChance(t *testing.T, notation string) (float64, error) {
	t.Helper()
	const duel = "{system: fate, combatants: [{name: Asha, skills: {Melee: 0}, weapon: sword}, {name: Borin, skills: {Melee: 0}, weapon: sword}]}"
	fight := fightOf(encounter.Loader{Fate: fate.House{Rules: []rules.Rule{rules.Dice(must(dice.Parse(notation)))}}}.Parse("duel", []byte(duel)))
	o, err := encounter.AttackOdds(t.Context(), fight, "Asha", "Borin")
	if err != nil {
		return 0, err
	}
	oddsNear(t, o.Unresolved, 0)
	return 1 - o.Wounds[slices.IndexFunc(o.Wounds, func(w encounter.NamedChance) bool { return w.Name == encounter.NoWound })].P, nil
}

func TestOneAttackOnOtherDice(t *testing.T) {
	t.Parallel()
	for notation, want := range map[string]float64{
		// Totals of 0 to 5 come 6, 5, 4, 3, 2 and 1 times in 36, and beat 15, 21, 26, 30, 33 and 35.
		"1d6-1d6": (6*15 + 5*21 + 4*26 + 3*30 + 2*33 + 35) / 1296.0,
		// Two exploding d6 tie with a chance of 5/36 + 5/36² + ... = 1/7.
		"1d6!": 3.0 / 7,
	} {
		oddsNear(t, must(hitChance(t, notation)), want)
	}
}

func TestDiceWithTooManyWaysAreRefused(t *testing.T) {
	t.Parallel()
	_, err := hitChance(t, "20d100")
	if !errors.Is(err, odds.ErrTooMany) {
		t.Errorf("got %v, want too many ways", err)
	}
}

func TestChartedDiceHaveTheOddsOfTheirResults(t *testing.T) {
	t.Parallel()
	// The chart makes a d4 a 0 three times in four, so equal skills tie in 10 throws of 16.
	charted := must(rules.ChartedDice(must(dice.Parse("d4")), map[int]int{1: 0, 2: 0, 3: 1, 4: 0}))
	fight, p := fightOf(encounter.Loader{Fate: scaring(false, harmless, charted)}.Parse("duel", []byte(houseDuels["fate"]))), 3.0/16
	bothWays(t, fight, vectorOdds{Win: map[string]float64{"red": 0, "blue": 1 - (1-p)*(1-p)}, Draw: (1 - p) * (1 - p), MeanRounds: 2 - p})
}
