package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// openCases sets up the fight of each case. Where a combatant has a power that
// only another case's scripts define, the power lies dormant.
func openCases(out *console, host lua.Host, cases []contender) ([]*rules.Fight, error) {
	fights, errs := make([]*rules.Fight, len(cases)), make([]error, len(cases))
	powers := make([][]string, len(cases))
	for i, each := range cases {
		fights[i], powers[i], errs[i] = each.openWith(out, host, nil)
	}
	for i, each := range cases {
		dormant := slices.DeleteFunc(slices.Concat(powers...), func(name string) bool { return names.Index(powers[i], name) >= 0 })
		if errs[i] == nil || len(dormant) == 0 {
			continue
		}
		if fights[i], _, errs[i] = each.openWith(out, host, dormant); errs[i] == nil {
			for _, name := range dormant {
				out.warn(encounter.Problems{{File: each.File, Warning: true,
					Message: fmt.Sprintf("the case %q does not define the power %q, so nobody uses it there", each.name, name)}})
			}
		}
	}
	for i, err := range errs {
		if err != nil && slices.Contains(errs, nil) {
			return nil, cases[i].blame(err, lacksScripts(cases[i], cases))
		} else if err != nil {
			return nil, err
		}
	}
	return fights, nil
}

// openWith sets up the fight with these powers dormant. Even if that fails, it
// returns the powers that the case's scripts define.
func (c contender) openWith(out *console, host lua.Host, dormant []string) (fight *rules.Fight, defined []string, err error) {
	var idle []rules.Power
	for _, name := range dormant {
		idle = append(idle, rules.Power{Name: name, Delivery: rules.Ally, Cost: map[string]int{"a script that defines it": 1}})
	}
	var loader encounter.Loader
	loader.Fate.Powers, loader.Majestic.Powers, loader.Mass.Powers = idle, idle, idle
	scripts := newDoubter(out, host)
	enc, err := c.readWith(out, loader, scripts.load)
	for _, entry := range lua.Join(scripts.early...).Entries() {
		if entry.Kind == "power" {
			defined = append(defined, entry.Name)
		}
	}
	if err == nil {
		scripts.playing(enc.System())
		fight, err = enc.NewFight(dice.Seeded(0))
	}
	return fight, defined, err
}

// blame adds to the error of a case that it is this case's, as another is sound.
func (c contender) blame(err error, scriptsDiffer bool) error {
	problems, ok := errors.AsType[encounter.Problems](err)
	if !ok {
		return fmt.Errorf("in the case %q: %w", c.name, err)
	}
	message := fmt.Sprintf("the case %q cannot be played", c.name)
	if scriptsDiffer {
		message += `; gear, tracks and situations that the file names must be defined in every case, so list their script under "rules" and compare another`
	}
	return append(problems, encounter.Problem{File: c.File, Message: message})
}

// lacksScripts reports whether another of the cases has a script that c has not.
func lacksScripts(c contender, cases []contender) bool {
	return slices.ContainsFunc(cases, func(other contender) bool {
		return len(other.Rules) > len(c.Rules) || len(other.Without) < len(c.Without)
	})
}
