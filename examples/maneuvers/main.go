// Maneuvers measures each Majestic maneuver in seeded fights, and prints the
// table in docs/majestic-balance.md.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

const hero = "Hero"

// The two policies that the maneuvers are compared with.
const (
	passing = "(pass)"
	builtIn = "(tactics)"
)

func main() {
	fights := flag.Int("fights", 4000, "fights for each cell")
	flag.Parse()
	if err := table(os.Stdout, *fights, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// table measures the maneuvers that are named, or else all.
func table(out io.Writer, fights int, only []string) error {
	if fights < 1 {
		return fmt.Errorf("a cell needs at least 1 fight, not %d", fights)
	}
	policies := []string{passing, builtIn}
	for _, m := range majestic.Maneuvers() {
		policies = append(policies, m.Name)
	}
	for _, name := range only {
		if !slices.Contains(policies, name) {
			return fmt.Errorf("no maneuver is called %q", name)
		}
	}
	if len(only) > 0 {
		policies = append([]string{passing}, only...)
	}
	text := "| Maneuver |"
	for _, m := range matchUps {
		text += " " + m.name + " |"
	}
	lines := []string{text, strings.Repeat("|---", len(matchUps)+1) + "|"}
	for _, policy := range policies {
		cells := []string{policy}
		for _, m := range matchUps {
			rate, used, err := m.measure(policy, fights)
			if err != nil {
				return err
			}
			cell := ""
			if used {
				cell = fmt.Sprintf("%.1f", 100*rate)
			}
			cells = append(cells, cell)
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

// measure returns how often the hero wins or escapes when it takes one maneuver
// whenever it can and no other, and whether it ever could.
func (m matchUp) measure(policy string, fights int) (rate float64, used bool, err error) {
	used = policy == passing || policy == builtIn
	options := majestic.Options{Initiative: majestic.InitiativeRolled}
	options.House.Tactics = []majestic.Tactic{{Name: "hero", Choose: m.choose}}
	start, err := majestic.NewFight(dice.Seeded(0), options, m.cast()...)
	if err != nil {
		return 0, false, err
	}
	decide := func(q *rules.Question) (string, error) {
		switch {
		case q.Who != hero && offers(q, m.foesTake):
			return m.foesTake, nil
		case q.Who != hero || q.Topic != majestic.TopicManeuver || policy == builtIn:
			return q.Default, nil
		case offers(q, policy):
			used = true
			return policy, nil
		}
		return "pass", nil
	}
	wins := 0
	for i := range fights {
		fight := start.Clone()
		fight.SetDecider(decide)
		if err := fight.SetRoller(dice.Seeded(dice.Seed(i))); err != nil {
			return 0, false, err
		}
		outcome, err := fight.Play()
		if err != nil {
			return 0, false, err
		}
		if outcome.Winner == hero || fight.Combatants()[0].Status() == rules.Escaped {
			wins++
		}
	}
	return float64(wins) / float64(fights), used, nil
}

func offers(q *rules.Question, answer string) bool {
	return slices.ContainsFunc(q.Choices, func(c rules.Choice) bool { return c.ID == answer })
}

// choose has the hero use what it has won: it leaves a gap for the foe to
// close, and turns on a foe who is still within reach.
func (m matchUp) choose(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
	if c.Name() != hero {
		return planned, nil
	}
	fight := majestic.FightOf(c.Fight())
	legal, err := fight.Legal(hero)
	if err != nil {
		return planned, err
	}
	if m.flees && slices.ContainsFunc(legal, func(a majestic.Action) bool { return a.Verb == majestic.Flee }) {
		return majestic.Action{Verb: majestic.Flee}, nil
	}
	if planned.Verb != majestic.Close {
		return planned, nil
	}
	for _, a := range legal {
		if a.Verb == majestic.Attack {
			return a, nil
		}
	}
	if fight.ActionsLeft() == 1 {
		return majestic.Action{}, nil
	}
	return planned, nil
}
