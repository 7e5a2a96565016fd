package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// seating returns the person who plays each combatant, as --players gives them.
func seating(people []string, cast []rules.Summary) (map[string]string, error) {
	players := map[string]string{}
	if people == nil {
		for _, c := range cast {
			if c.Side == cast[0].Side {
				players[c.Name] = shorthand.Person
			}
		}
	}
	for _, given := range people {
		who, person := given, ""
		if i := strings.LastIndex(given, "="); i >= 0 && meant(given, cast) == nil {
			who, person = given[:i], strings.TrimSpace(given[i+1:])
		}
		played := meant(who, cast)
		if played == nil && !names.Equal(who, "none") {
			return nil, fmt.Errorf("--players: %w", names.Unknown("side or combatant", who, seats(cast)))
		}
		for _, name := range played {
			players[name] = cmp.Or(person, shorthand.Person)
		}
	}
	return players, nil
}

// meant returns the combatant of a name, or else a side, or else with "all" everyone.
func meant(who string, cast []rules.Summary) (played []string) {
	for _, is := range []func(rules.Summary) bool{
		func(c rules.Summary) bool { return names.Equal(c.Name, who) },
		func(c rules.Summary) bool { return names.Equal(c.Side, who) },
		func(rules.Summary) bool { return names.Equal("all", who) },
	} {
		for _, c := range cast {
			if is(c) {
				played = append(played, c.Name)
			}
		}
		if played != nil {
			break
		}
	}
	return played
}

func seats(cast []rules.Summary) []string {
	all := []string{"all", "none"}
	for _, c := range cast {
		all = append(all, c.Side, c.Name)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
