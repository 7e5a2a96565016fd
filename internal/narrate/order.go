package narrate

import (
	"regexp"

	"github.com/frayrpg/fray/rules"
)

// difficulty matches an order up to a difficulty of its own. That comes before the aspect,
// so an aspect such as "Holding against Great odds" is left alone.
var difficulty = regexp.MustCompile(`((?:^|, |, then )(?:test .+?|maneuver)| unseen) against ([A-Z][a-z]+(?:[+-]\d+)?)`)

// Order returns the String of an action, whose difficulties are in Fate 2's words, with
// those in the words of l.
func Order(order string, l rules.Ladder) string {
	if len(l.Words) == 0 {
		return order
	}
	return difficulty.ReplaceAllStringFunc(order, func(match string) string {
		parts := difficulty.FindStringSubmatch(match)
		n, err := rules.Ladder{}.Parse(parts[2])
		if err != nil {
			return match
		}
		return parts[1] + " against " + l.Word(n)
	})
}
