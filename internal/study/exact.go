// Package study asks how a fight of any system will end if the tactics play it on:
// exactly, with [Exact] and [Attack], or by [Trials], which also compares versions
// of a fight. [Rank] compares opening moves. None of them changes the fight or sees its dice.
package study

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// Draw stands for the winner of a fight that no side wins.
const Draw = ""

// Exact works out the odds of a fight. The solution's Endings have every side's
// chance and that of a [Draw].
func Exact(ctx context.Context, s Start, limits markov.Limits) (solved *markov.Solution, err error) {
	fight := s.Fight
	if err := combat.Internals(fight).Idle(); err != nil {
		return nil, err
	}
	if end, over := fight.Outcome(); over && s.Opening == nil {
		solved = &markov.Solution{Endings: map[string]float64{end.Winner: 1}, MeanRounds: float64(end.Rounds), States: 1}
	} else {
		states, keys := s.states([]Move{s.Opening})
		solutions, err := markov.Solve(ctx, states, keys, limits)
		if err != nil {
			return nil, err
		}
		solved = solutions[0]
	}
	for _, winner := range append(fight.Sides(), Draw) {
		solved.Endings[winner] += 0 // listed, even if it cannot win
	}
	return solved, nil
}

// Attack works out the chance of each harm that one attack does to its target. The
// fight must not be in the middle of a command.
func Attack(ctx context.Context, fight *rules.Fight, attacker, target string) (chances map[Harm]float64, unresolved float64, err error) {
	f := fight.Clone()
	a, err := f.Combatant(attacker)
	t, targetErr := f.Combatant(target)
	system, ok := rules.EngineOf(f).RuleSystem().(combat.Striker)
	switch {
	case err != nil || targetErr != nil:
		return nil, 0, cmp.Or(err, targetErr)
	case !ok:
		return nil, 0, fmt.Errorf("the system %q cannot play a single attack", f.System())
	case f.Over():
		return nil, 0, rules.ErrOver
	case !a.Standing():
		return nil, 0, combat.Illegal(a, "attack", "out of the fight")
	}
	var first Harm
	chances = map[Harm]float64{}
	unresolved, err = markov.EachGuided(ctx, func(guide private.Guide) func(*dice.Roller) error {
		return combat.Internals(f).Rehearsal(guide, func(h *rules.Hit) {
			if first == (Harm{}) && h.Attacker == a && h.Target == t {
				first = harmOf(h)
			}
		}, func() error {
			first = Harm{}
			return system.Strike(a, t)
		})
	}, func(p float64) error {
		chances[first] += p
		return nil
	})
	return chances, unresolved, err
}
