package encounter_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// machineRules remember things, roll dice of their own, reroll, and fail when
// the GM sets the var "jinx".
const machineRules = `
rules.modifier("Fury", function(roll) return roll.actor.vars.fury and 1 or 0 end)
rules.on("rolled", "Lucky", function(roll)
  if roll.natural <= -2 and not roll.actor.vars.luck_spent then
    roll.actor.vars.luck_spent = true
    roll:reroll()
  end
end)
rules.on("wounded", "Venom", function(hit)
  if hit.attacker then hit.target.vars.venom = dice.roll("1d3").total end
end)
rules.on("round_end", "Venom", function(fight)
  for _, c in ipairs(fight.combatants) do
    if c.standing and c.vars.venom == 3 then
      c.vars.venom = nil
      c:harm(1, "venom")
    end
  end
end)
rules.on("round_end", "Jinx", function(fight)
  if fight.vars.jinx then error("jinxed") end
end)
rules.situation("mired", 2)
rules.power{ name = "Dart", cost = { essence = 1 }, delivery = "aimed", skill = "Sorcery", bonus = 1,
  effects = { { name = "Chilled", amount = -1, rounds = 2 } } }
`

// machineHouse adds and forbids actions, asks, rolls dice of its own and brings others in.
func machineHouse() []rules.Rule {
	call := func(c *rules.Combatant) error {
		f := c.Fight()
		if len(f.Combatants()) > 5 {
			return nil
		}
		name := fmt.Sprint("Wolf ", len(f.Combatants()))
		if err := summon(f, name, c.Side()); err != nil {
			return err
		}
		mood, err := c.Ask("How is "+name+"?", "calm", "pass")
		return cmp.Or(err, must(f.Combatant(name)).AddAspect(cmp.Or(mood, "calm"), nil))
	}
	return []rules.Rule{
		stance, shove,
		rules.HouseAction{Name: "howl", First: true, Effect: func(u *rules.Use) error { return call(u.Actor) }}.Rule(),
		{Name: "Pack", Fall: call, SceneEnd: func(f *rules.Fight) error { return call(f.Combatants()[0]) }},
		{Name: "Truce", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
			if a.Verb == "attack" && c.Vars().Get("fury").IsSet() {
				return "too angry to aim", nil
			}
			return "", nil
		}},
		{Name: "Grunt", Action: func(c *rules.Combatant, a rules.Action) (err error) {
			if a.Verb == "shove" {
				_, err = c.RollDice(must(dice.Parse("2d4")))
			} else {
				_, err = c.Ask("Grunt?", "loudly", "pass")
			}
			return err
		}},
	}
}

// A commandDrawer makes up commands for a table as it stands. Most are legal.
type commandDrawer struct {
	t     *rapid.T
	table *encounter.Table
	view  encounter.View
}

func drawOne[T any](d commandDrawer, label string, from ...T) T {
	return rapid.SampledFrom(from).Draw(d.t, label)
}

func (d commandDrawer) word(words string) string {
	return drawOne(d, "word", strings.Split(words, ",")...)
}

func (d commandDrawer) number(low, high int) int {
	return rapid.IntRange(low, high).Draw(d.t, "number")
}

func (d commandDrawer) flip() bool { return rapid.Bool().Draw(d.t, "flip") }

func (d commandDrawer) combatant() encounter.CombatantView {
	return drawOne(d, "who", d.view.Combatants...)
}

// play draws the command that gets the fight on.
func (d commandDrawer) play() encounter.Command {
	switch {
	case d.view.Question != nil:
		return d.answer(d.view.Question)
	case d.view.Over:
		return d.join(fmt.Sprint("late ", len(d.view.Combatants)))
	case len(d.view.Waiting) > 0 && d.flip():
		return d.action(drawOne(d, "who", d.view.Waiting...))
	}
	return drawOne[encounter.Command](d, "play", encounter.Step{}, encounter.Advance{}, encounter.Step{}, encounter.Resolve{})
}

func (d commandDrawer) answer(q *encounter.Question) encounter.Command {
	choices := []string{""}
	for _, c := range q.Choices {
		choices = append(choices, c.ID)
	}
	switch {
	case q.Dice == nil:
	case q.Dice.Sides > 0:
		choices = append(choices, fmt.Sprint(d.number(1, q.Dice.Sides)))
	default:
		faces := rapid.StringOfN(rapid.SampledFrom([]rune("+-0")), q.Dice.Count, q.Dice.Count, -1).Draw(d.t, "faces")
		choices = append(choices, faces, fmt.Sprint(d.number(-q.Dice.Count, q.Dice.Count)))
	}
	slices.Reverse(choices) // rapid favors the first
	return encounter.Answer{Question: q.ID, Choice: drawOne(d, "choice", choices...), Player: drawOne(d, "player", "", q.Player)}
}

func (d commandDrawer) action(who string) encounter.Command {
	legal, _ := d.table.Legal(who)
	var actions []encounter.Action
	favored := drawOne(d, "favored", []string{"attack", "use"}, []string{"use", "howl"}, []string{"Stance", "shove"})
	for _, a := range legal {
		if slices.Contains(favored, a.Verb) {
			actions = append(actions, a)
		}
	}
	actions = slices.Concat(actions, legal, []encounter.Action{
		{Verb: "test", Skill: "Melee", Aspect: "Dust", Chain: []encounter.Action{{Verb: "first aid"}}},
		{Verb: "maneuver", Aspect: "Dust", Target: d.combatant().Name},
	})
	chosen := rapid.SliceOfN(rapid.SampledFrom(actions), 1, drawOne(d, "most", 1, 1, 2)).Draw(d.t, "actions")
	if d.number(0, 2) == 2 {
		return encounter.Order{Who: who, Actions: chosen}
	}
	if d.view.System == "majestic" {
		return encounter.Act{Who: who, Actions: chosen}
	}
	return encounter.Declare{Who: who, Actions: chosen}
}

func (d commandDrawer) join(side string) encounter.Command {
	join := encounter.Join{Unit: d.view.System == "mass" && d.flip()}
	keys := `"weapon": "sword", "skills": {"Melee": 2, "Sword": 2}`
	if join.Unit {
		keys = `"figures": 20, "combat": 1, "morale": 1, "stress": 2, "aspects": ["Fresh"]`
	}
	join.Entry = fmt.Appendf(nil, `{"name": "N%d", "side": %q, "count": %d, %s}`, len(d.view.Combatants), side, d.number(1, 2), keys)
	return join
}

// arrange draws a command about seats, dice, rules or the roster.
func (d commandDrawer) arrange() encounter.Command {
	who, rule := d.combatant().Name, "Fury"
	if len(d.view.Rules) > 0 {
		rule = drawOne(d, "rule", d.view.Rules...).Name
	}
	return drawOne(d, "arrange", []func() encounter.Command{
		func() encounter.Command { return encounter.SetDice{Dice: encounter.DiceMode(d.number(0, 2))} },
		func() encounter.Command { return encounter.SwitchRule{Name: rule, On: d.flip()} },
		func() encounter.Command { return encounter.Assign{Who: who, Player: d.word("Pat,,Sam")} },
		func() encounter.Command { return encounter.Cancel{} },
		func() encounter.Command { return d.join(d.word("red,blue")) },
		func() encounter.Command {
			return encounter.Always{Who: who, Topic: drawOne(d, "topic", d.view.Topics...), Choice: d.word("default,,dodge,pass,morale")}
		},
		func() encounter.Command {
			source := drawOne(d, "source", strings.Replace(machineRules, "and 1", "and 2", 1), machineRules, "-- none", "rules.on(")
			return encounter.LoadRules{Name: d.word("house.lua,more.lua"), Source: source}
		},
		func() encounter.Command { return encounter.Withdraw{Who: who} },
		func() encounter.Command { return d.action("Asha") }, // who has the power
		d.batch,
	}...)()
}

// batch draws a few commands for the table as it stands, so one may spoil the next.
func (d commandDrawer) batch() encounter.Command {
	var b encounter.Batch
	for range d.number(1, 3) {
		b.Commands = append(b.Commands, drawOne(d, "part", d.play, d.hand, d.arrange)())
	}
	return b
}

// hand draws one of the GM's changes.
func (d commandDrawer) hand() encounter.Command {
	c, other, n, remove := d.combatant(), d.combatant().Name, d.number(0, 5), d.number(0, 2) == 2
	who, row, effect := c.Name, "Hurt", "Blessed"
	if len(c.Track) > 0 {
		row = drawOne(d, "row", c.Track...).Name
	}
	if len(c.Effects) > 0 && remove {
		effect = drawOne(d, "effect", c.Effects...).Name
	}
	bleeding := who
	if i := slices.IndexFunc(d.view.Combatants, func(c encounter.CombatantView) bool { return c.Bleeding > 0 }); i >= 0 {
		bleeding = d.view.Combatants[i].Name
	}
	on := drawOne(d, "on", 0, rules.Only(rules.Attack), rules.Only(rules.Defense, rules.Morale, rules.Initiative))
	all := []encounter.Command{
		encounter.Modify{Who: who, Name: d.word("luck,mud"), Amount: n - 2, On: on},
		encounter.SetEffect{Who: who, Name: effect, Amount: 1, Rounds: n / 2, On: on, Remove: remove},
		encounter.Test{Who: who, Skill: d.word("Combat,Morale"), Difficulty: fate.Rating(n)},
		encounter.Wound{Who: who, Amount: &n}, encounter.Wound{Who: who, Wound: row},
		encounter.Heal{Who: who, Wound: row}, encounter.Treat{Who: bleeding}, encounter.ClearStress{Who: who},
		encounter.SetConsequence{Who: who, Trait: d.word(",force,morale"), Remove: remove},
		encounter.SetSituation{Who: who, Name: d.word("mired,pit"), Remove: remove},
		encounter.SetCondition{Who: who, Name: d.word("bleeding,dropped,held,prone,pinned,away,dented,stunned"), By: other, Remove: remove},
		encounter.Surprise{Who: who}, encounter.SetInitiative{Who: who, Value: n},
		encounter.SetAspect{Who: drawOne(d, "on", who, ""), Name: "Dust", By: other, Remove: remove, Lasting: n > 3},
		encounter.Compel{Who: who, Aspect: d.word("Proud,Dust"), Accept: !remove},
		encounter.SetFatePoints{Who: who, Amount: n}, encounter.SetResource{Who: who, Name: "essence", Amount: n},
		encounter.SetVar{Who: who, Name: "fury", Value: drawOne(d, "value", rules.Number(0), rules.Value{}, rules.Text("<b>"))},
		encounter.SetVar{Name: "jinx", Value: rules.Bool(remove)},
		encounter.Wield{Who: who, Weapon: drawOne(d, "weapon", append(c.Weapons, "unarmed")...)},
		encounter.SetSide{Who: who, Side: d.word("red,blue,green")},
		encounter.Leave{Who: who, How: drawOne(d, "how", rules.Escaped, rules.Removed, rules.Surrendered)},
		encounter.Amend{Who: who, Key: []string{"skills.Melee", "weapon", "armor", "weapon", "figures", "speed"}[n], Value: fmt.Sprint(n)},
		encounter.EndScene{}, encounter.Rest{Periods: n}, encounter.Note{Text: "Dusk <falls>."},
		encounter.Place{Who: who, At: rules.Point{X: 5 * n, Y: n % 2}},
	}
	return all[rapid.Uint64().Draw(d.t, "hand")%uint64(len(all))] // evenly, as SampledFrom would not
}

// slip draws a command that is always refused.
func (d commandDrawer) slip() encounter.Command {
	who, id := d.combatant().Name, 0
	if d.view.Question != nil {
		id = d.view.Question.ID
	}
	return drawOne[encounter.Command](d, "slip",
		encounter.Answer{Question: id, Choice: "+++++"},
		encounter.Answer{Question: id, Player: "Nobody"},
		encounter.Answer{Question: -1},
		encounter.Act{Who: d.view.Current, Actions: []encounter.Action{{Verb: "other"}, {Verb: "tickle"}}},
		encounter.Declare{Who: who, Actions: []encounter.Action{{Verb: "attack", Target: "Nobody"}}},
		encounter.Join{Entry: fmt.Appendf(nil, `{"name": %q}`, who)},
		encounter.Wound{Who: who, Wound: "Tickled"},
		encounter.Assign{Who: who, Player: "\xff"},
		encounter.SetResource{Who: who, Name: "essence", Amount: rules.MaxNumber + 1},
		encounter.SwitchRule{Name: "Nothing"},
		(*encounter.Step)(nil), nil,
	)
}
