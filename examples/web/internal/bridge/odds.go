package bridge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// quick bounds a duel's exact odds to what a browser works out in a few seconds.
var quick = encounter.OddsOptions{MaxWork: 400_000, MaxMemory: 64 << 20}

type oddsRequest struct {
	setup
	Seed   string
	Trials int
}

// A chart is the odds of one or two versions of a fight.
type chart struct {
	Trials   int       `json:"trials"` // 0 if the odds are exact
	Sides    []string  `json:"sides"`
	Versions []version `json:"versions"`
	// Change is the second version less the first, if both were simulated.
	Change *encounter.Difference `json:"change,omitempty"`
	Notes  []string              `json:"notes,omitempty"`
}

type version struct {
	Name       string            `json:"name"`
	Win        map[string]chance `json:"win"`
	Draw       chance            `json:"draw"`
	MeanRounds float64           `json:"mean_rounds"`
}

type chance struct {
	P        float64       `json:"p"`
	Interval *sim.Interval `json:"interval,omitempty"`
}

// chartOdds gives exact odds if that is quick for every version, and otherwise
// simulates them all, so that like is compared with like.
func chartOdds(r oddsRequest, progress func(done, total int)) (*chart, error) {
	seed, err := dice.ParseSeed(r.Seed)
	if err != nil {
		return nil, err
	}
	c := &chart{}
	fights, err := c.setUp(r.setup)
	if err != nil {
		return nil, err
	}
	if err = c.solve(fights); errors.Is(err, odds.ErrTooMany) {
		err = c.simulate(fights, encounter.SimOptions{Trials: r.Trials, Seed: seed, Progress: progress})
	}
	for _, v := range c.Versions {
		for _, side := range slices.Sorted(maps.Keys(v.Win)) {
			if !slices.Contains(c.Sides, side) { // a rule founded it
				c.Sides = append(c.Sides, side)
			}
		}
	}
	return c, err
}

// setUp names the versions, and returns a fight for each.
func (c *chart) setUp(s setup) ([]*rules.Fight, error) {
	var picked *lua.House
	fight, err := firstFight(s.load(func(name, source string) (*lua.House, error) {
		house, err := lua.Load(name, source)
		if name == s.Rules.Name {
			picked = house
		}
		return house, err
	}))
	if err != nil {
		return nil, err
	}
	c.Sides = fight.Sides()
	book, house := version{Name: "By the book"}, version{Name: "With " + s.Rules.Name}
	if len(s.Files) > 0 { // it may list scripts of its own
		book.Name = "As written"
	}
	if !s.hasRules() {
		c.Versions = []version{book}
		return []*rules.Fight{fight}, nil
	}
	plain, err := c.withoutRules(s, picked)
	if err != nil {
		c.Versions = []version{house}
		c.Notes = []string{"The encounter cannot be played without its house rules: " + err.Error()}
		return []*rules.Fight{fight}, nil
	}
	c.Versions = []version{book, house}
	return []*rules.Fight{plain, fight}, nil
}

// withoutRules returns the fight without the picked script. If combatants have
// its powers, those lie dormant, as in fray compare.
func (c *chart) withoutRules(s setup, picked *lua.House) (*rules.Fight, error) {
	loader := encounter.Loader{Language: encounter.Using(lua.Load)}
	if fight, err := firstFight(s.loadWith(loader)); err == nil {
		return fight, nil
	}
	var dormant []rules.Power
	for _, entry := range picked.Entries() {
		if entry.Kind == "power" {
			dormant = append(dormant, rules.Power{Name: entry.Name, Delivery: rules.Ally, Cost: map[string]int{"a script that defines it": 1}})
			c.Notes = append(c.Notes, fmt.Sprintf("Without %s, nobody uses the power %q.", s.Rules.Name, entry.Name))
		}
	}
	loader.Fate.Powers, loader.Majestic.Powers, loader.Mass.Powers = dormant, dormant, dormant
	return firstFight(s.loadWith(loader))
}

func (c *chart) solve(fights []*rules.Fight) error {
	if len(fights[0].Combatants()) > 2 {
		return odds.ErrTooMany // nearly always, and it can be slow to find that out
	}
	for i, fight := range slices.Backward(fights) { // house rules are the likelier to be refused
		exact, err := encounter.FightOdds(context.Background(), fight, quick)
		if err != nil {
			return err
		}
		v := &c.Versions[i]
		v.Win, v.Draw, v.MeanRounds = map[string]chance{}, chance{P: exact.Draw}, exact.MeanRounds
		for side, p := range exact.Win {
			v.Win[side] = chance{P: p}
		}
	}
	return nil
}

func (c *chart) simulate(fights []*rules.Fight, o encounter.SimOptions) error {
	o.Warn = func(message string) { c.Notes = append(c.Notes, message) }
	if len(fights) == 1 {
		report, err := encounter.Simulate(context.Background(), fights[0], o)
		if err == nil {
			c.estimate(0, report)
		}
		return err
	}
	o.Names = []string{c.Versions[0].Name, c.Versions[1].Name}
	comparison, err := encounter.Compare(context.Background(), fights, o)
	if err != nil {
		return err
	}
	for i, report := range comparison.Reports {
		c.estimate(i, report)
	}
	c.Change = &comparison.Differences[0]
	return nil
}

func (c *chart) estimate(i int, r *encounter.Report) {
	c.Trials = r.Trials
	v := &c.Versions[i]
	v.Win, v.Draw, v.MeanRounds = map[string]chance{}, chance{r.Draw, &r.DrawInterval}, r.MeanRounds
	for side, p := range r.Win {
		v.Win[side] = chance{p, new(r.Interval[side])}
	}
}
