package fate_test

import (
	"encoding/json"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

var genNames = []string{"Asha", "Borin", "Çelik", `Dov "the <Ox>"`, "恵美"}

func genPick[T any](t *rapid.T, label string, from ...T) T {
	return rapid.SampledFrom(from).Draw(t, label)
}

func genInt(t *rapid.T, label string, least, most int) int {
	return rapid.IntRange(least, most).Draw(t, label)
}

// genSome draws a subset, which is nil if it is empty.
func genSome[T any](t *rapid.T, label string, from ...T) (some []T) {
	for _, item := range from {
		if rapid.Bool().Draw(t, label) {
			some = append(some, item)
		}
	}
	return some
}

func genCharacter(t *rapid.T, name string) fate.Character {
	c := fate.Character{
		Name: name, Side: genPick(t, "side", "", "red", "blue"), Skills: fate.Skills{"Lore": fate.Great},
		Weapons: rapid.SliceOfNDistinct(rapid.SampledFrom(fate.Weapons()), 0, 3, func(w fate.Weapon) string { return w.Name }).Draw(t, "weapons"),
		Armor:   genPick(t, "armor", append([]fate.Armor{{}}, fate.Armors()...)...),
		Shield:  rapid.Bool().Draw(t, "shield"), Unaware: genPick(t, "unaware", false, false, true),
		AlertnessDifficulty: fate.Rating(genInt(t, "alertness", -1, 2)),

		Aspects: genSome(t, "aspect", "Stubborn", "Temple trained"), FatePoints: genInt(t, "fate points", 0, 3),
		Situations: genSome(t, "situation", "flanked", "mired"), Tags: genSome(t, "tag", "undead"),
		Resources: map[string]int{"Essence": genPick(t, "essence", 6, 6, 2, 0)},
		Vars:      map[string]rules.Value{"mark": genPick(t, "var", rules.Number(0.5), rules.Text("0"), rules.Bool(false))},
		Meta:      genPick(t, "meta", nil, json.RawMessage(`{"id":9007199254740993}`)),
	}
	for _, skill := range genSome(t, "skill", fate.SkillNames()...) {
		c.Skills[skill] = genPick(t, "rating", fate.Good, fate.Superb, fate.Fair, fate.Average, fate.Poor, fate.Legendary+1, fate.Abysmal-1)
	}
	for _, p := range genPowers {
		c.Powers = append(c.Powers, p.Name)
	}
	c.Powers = c.Powers[:len(c.Powers)-genPick(t, "powers lacked", 0, 0, 0, 1)]
	if genPick(t, "own track", false, false, true) {
		rows := fate.Track().Rows()
		for i := range rows[:len(rows)-1] {
			rows[i].Slots = genInt(t, "slots", 0, 4)
		}
		c.Track = track.Must(rows...)
	}
	if rapid.Bool().Draw(t, "wounded") {
		c.Wounds.Marked = map[string]int{}
		for _, row := range genTrackOf(c).Rows() {
			if !row.Out || genPick(t, "out", false, false, false, true) {
				c.Wounds.Marked[row.Name] = genInt(t, "marked", 0, row.Slots)
			}
		}
	}
	return c
}

func genTrackOf(c fate.Character) *track.Track {
	if c.Track == nil {
		return fate.Track()
	}
	return c.Track
}

var genEssence = map[string]int{"Essence": 1}

// genPowers has every delivery.
var genPowers = []rules.Power{
	{Name: "Mend", Delivery: rules.Ally, Skill: "Lore", Cost: genEssence, Effect: func(u *rules.Use) error {
		wounds := u.Target.Wounds()
		if row, ok := wounds.Worst(); ok {
			return u.Target.Heal(wounds.Track().Row(row).Name)
		}
		return nil
	}},
	{Name: "Dart", Delivery: rules.Aimed, Skill: "Lore", Cost: genEssence, Bonus: 2, Armor: true},
	{Name: "Blast", Delivery: rules.Area, Skill: "Lore", Cost: genEssence, Difficulty: 2, Bonus: 1},
	{Name: "Brand", Delivery: rules.Riding, Skill: "Lore", Cost: genEssence, Difficulty: 1, Bonus: 2, Armor: true},
	{Name: "Dread", Delivery: rules.Mental, Skill: "Lore", Harmless: true, Effect: func(u *rules.Use) error {
		return u.Target.AddEffect(rules.Effect{Name: "shaken", Amount: -1, On: rules.Only(rules.Attack), Rounds: 2})
	}},
}

// genRules draw dice, keep vars, and change rolls, damage and wounds.
var genRules = []rules.Rule{
	rules.Modifier("Grudge", func(r *rules.Roll) int { return r.Actor.Index() % 3 }),
	{Name: "Gusts", Modify: func(r *rules.Roll) (int, error) { return r.Actor.Fight().Roller().Die(3) - 2, nil }},
	{Name: "Luck", Rolled: func(r *rules.Roll) error {
		if r.Natural() < -1 {
			return r.Reroll()
		}
		return nil
	}},
	{Name: "Brittle", Damage: func(h *rules.Hit) (int, error) {
		if h.Target.HasTag("undead") {
			return 2 * h.Amount(), nil
		}
		return h.Amount(), nil
	}},
	{Name: "Ward", Wounding: func(h *rules.Hit) error {
		switch h.Target.Fight().Roller().Die(6) {
		case 1:
			return h.Cancel()
		case 2:
			return h.SetWound(fate.Clipped)
		}
		return nil
	}},
	{Name: "Tally", Hit: func(h *rules.Hit) error {
		hits, _ := h.Attacker.Vars().Get("hits").Number()
		return h.Attacker.Vars().Set("hits", rules.Number(hits+1))
	}},
	{Name: "Rockfall", RoundStart: func(f *rules.Fight) error {
		all := f.Combatants()
		if n := f.Roller().Die(12); n <= len(all) && all[n-1].Standing() {
			return all[n-1].Harm(f.Roller().Die(8), "")
		}
		return nil
	}},
	{Name: "Elegy", Fall: func(c *rules.Combatant) error { return c.Fight().Say(c.Name() + " falls") }},
}

var genTactic = fate.Tactic{Name: "Bandage", Choose: func(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
	if c.Bleeding() > 0 {
		return []fate.Action{{Verb: fate.FirstAid}}, nil
	}
	return planned, nil
}}

func genOptions(t *rapid.T) fate.Options {
	o := fate.Options{
		Ties: genPick(t, "ties", fate.TiesMiss, fate.TiesHit), Tactics: genPick(t, "tactics", rules.TacticsPlain, rules.TacticsBold),
		MaxRounds: genPick(t, "max rounds", 12, 8, 25, 5, 1),
		House:     fate.House{Powers: genPowers, Situations: map[string]int{"mired": 1}},
	}
	// A fight with no house rule takes a shorter path, so it must be common.
	if rapid.Bool().Draw(t, "house rules") {
		o.House.Rules, o.House.Tactics = genSome(t, "rule", genRules...), genSome(t, "tactic", genTactic)
	}
	return o
}

// genActions draws one round's actions for c. Whether they are legal depends on
// one another and on how the fight stands.
func genActions(t *rapid.T, c fate.Character, cast []string) (actions []fate.Action) {
	if genPick(t, "whole round", false, false, false, true) {
		return []fate.Action{{Verb: genPick(t, "verb", fate.Defend, fate.Sprint, fate.Defend, fate.Flee, fate.Avoid, fate.Surrender)}}
	}
	for range genPick(t, "actions", 1, 1, 2, 1, 3, 0) {
		a := fate.Action{Verb: genPick(t, "verb", fate.Use, fate.Attack, fate.Use, fate.Test, fate.Use, fate.Dodge, fate.Move, fate.FirstAid, fate.Other, fate.Sprint)}
		target := ""
		if genPick(t, "names a target", false, false, true) {
			target = genPick(t, "target", cast...)
		}
		switch a.Verb {
		case fate.Attack:
			a.Target, a.Feet = target, genPick(t, "feet", 0, 5)
			a.Weapon = genPick(t, "weapon", append([]fate.Weapon{{}}, c.Weapons...)...).Name
		case fate.Use:
			a.Target, a.Power = target, genPick(t, "power", genPowers...).Name
			if a.Power == "Blast" {
				a.Also = genSome(t, "also", cast[len(cast)-1])
			}
		case fate.Test:
			a.Target, a.Skill, a.Aspect = target, "Lore", genPick(t, "aspect", "", "Off balance")
			a.Difficulty = fate.Rating(genInt(t, "difficulty", -1, 3))
			a.Chain = genSome(t, "chain", fate.Action{Verb: fate.Test, Skill: "Sneak"}, fate.Action{Verb: fate.Move, Feet: 10})
		case fate.FirstAid:
			a.Target = target
		default:
		}
		actions = append(actions, a)
	}
	return actions
}

// genForbidden lists declarations that are legal for nobody, ever.
var genForbidden = [][]fate.Action{
	{fate.Attack.On("Nobody")},
	{{Verb: fate.Attack, Weapon: "siege tower"}},
	{{Verb: fate.Attack, Feet: 6}},
	{{Verb: fate.Move, Feet: 31}},
	{{Verb: fate.Sprint, Feet: 61}},
	{{Verb: fate.Use, Power: "Wish"}},
	{{Verb: fate.Test}},
	{{Verb: 200}},
	{{Verb: fate.Other}, {Verb: fate.Defend}},
	{{Verb: fate.Move}, {Verb: fate.Sprint}},
	{{Verb: fate.Other}, {Verb: fate.Dodge}, {Verb: fate.Dodge}},
	{{Verb: fate.Test, Skill: "Lore", Chain: []fate.Action{{Verb: fate.Attack}}}},
}
