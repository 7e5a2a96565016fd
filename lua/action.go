package lua

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/rules"
)

// An action is the table that rules.action takes.
type action struct {
	rules.HouseAction
	Difficulty ladderRating
}

// addAction serves rules.action{...}.
func (in *instance) addAction(e *Entry, args []glua.LValue) error {
	table, err := in.readTable(e, args)
	if err != nil {
		return err
	}
	var given action
	if err := in.bridge.Decode(table, &given); err != nil {
		return err
	}
	if err := cmp.Or(api.CheckSkillKey("skill", given.Skill), api.CheckSkillKey("against", given.Against)); err != nil {
		return err
	}
	for _, s := range systems {
		if !slices.Contains(e.Systems, s.Name) {
			continue
		}
		if s.HasVerb(e.Name) {
			return fmt.Errorf(`%s has a verb %q already; give the action another name, or a system that lacks the verb`, s.Name, e.Name)
		}
		a := given.HouseAction
		a.Difficulty = int(given.Difficulty)
		if word, ok := table.RawGetString("difficulty").(glua.LString); ok && s.fudge {
			if n, err := api.OrFudge(in.ladder()).Parse(string(word)); err == nil {
				a.Difficulty = n
			}
		}
		if err := a.Check(); err != nil {
			return err
		}
		in.registry.house.add(&Entry{Systems: []string{s.Name}}, "Rules", []rules.Rule{a.Rule()})
	}
	return nil
}

// allow is h as an Allow hook. It refuses true and false, since either is as
// likely to be meant for "forbid" as for "allow".
func (h hook) allow(c *rules.Combatant, a rules.Action) (reason string, err error) {
	err = h.call(c.Fight(), c, a, func(_ *instance, v glua.LValue) error {
		text, _ := v.(glua.LString)
		if reason = string(text); reason == "" {
			return fmt.Errorf("%s is no reason; %s", bridge.Describe(v), lint.HowToForbid)
		}
		return nil
	})
	return reason, err
}

// action is h as an Action hook.
func (h hook) action(c *rules.Combatant, a rules.Action) error {
	return h.call(c.Fight(), c, a, func(_ *instance, v glua.LValue) error {
		return fmt.Errorf(`%s would be ignored, as the action is under way; forbid one in rules.on("allow", ...)`, bridge.Describe(v))
	})
}

// allows is h as an action's Allows.
func (h hook) allows(actor, target *rules.Combatant) (allowed bool, err error) {
	err = h.call(actor.Fight(), actor, target, func(_ *instance, v glua.LValue) error {
		if allowed = v == glua.LTrue; !allowed {
			return errors.New(bridge.Describe(v) + " is no answer; " + lint.HowToAllow)
		}
		return nil
	})
	return allowed, err
}
