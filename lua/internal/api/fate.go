package api

import (
	"reflect"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// What the functions that read a table or a name say of themselves.
const (
	characterDoc = "Reads a character, and returns it with its gear spelled out and its methods."
	actionDoc    = "Reads an action, and returns it with its methods."
	gearDoc      = "Returns a copy of the gear of this name, from the house rules or the catalog."
)

func fateModule() *bridge.Module {
	m := &bridge.Module{Name: "fate", Funcs: members{
		{Go: "NewFight", Func: newFate, Outside: true},
		{Go: "Strike", Func: strikeFate, Outside: true},
		{Go: "Try", Func: tryFate, Outside: true},
		{Go: "Track", Func: fate.Track},
		{Go: "Weapons", Func: fate.Weapons},
		{Go: "Armors", Func: fate.Armors},
		{Go: "ArmorOfBonus", Func: fate.ArmorOfBonus},
		{Go: "Situations", Func: fate.Situations},
		{Go: "SkillNames", Func: fate.SkillNames},
		{Go: "ParseRating", Func: fate.ParseRating},
		{Name: "word", Func: fate.Rating.String, Params: "rating", Doc: "Returns the ladder's word for a rating."},
		maker[fate.Character]("character", characterDoc),
		maker[fate.Action]("action", actionDoc),
		maker[fate.Weapon]("weapon", gearDoc),
		maker[fate.Armor]("armor", gearDoc),
	}, Numbers: []bridge.Number{
		{Name: "brief_rest", Value: fate.BriefRest},
		{Name: "nights_sleep", Value: fate.NightsSleep},
		{Name: "idle_day", Value: fate.IdleDay},
		{Name: "day_in_bed", Value: fate.DayInBed},
	}}
	for r := fate.Abysmal; r <= fate.Legendary; r++ {
		m.Numbers = append(m.Numbers, bridge.Number{Name: strings.ToLower(r.String()), Value: int(r)})
	}
	return m
}

func strikeFate(b *bridge.Bridge, r *dice.Roller, o fate.Options, attacker, target fate.Character, response ...fate.Action) (fate.Blow, error) {
	defer meterHooks(b, &o.House.Rules)()
	return fate.Strike(r, o, attacker, target, response...)
}

func tryFate(b *bridge.Bridge, r *dice.Roller, o fate.Options, c fate.Character, skill string, difficulty fate.Rating) (rules.TestResult, error) {
	if err := checkTried(skill, c.Skills, fateSkills()); err != nil {
		return rules.TestResult{}, err
	}
	defer meterHooks(b, &o.House.Rules)()
	return fate.Try(r, o, c, skill, difficulty)
}

func fateData() []*bridge.Data {
	return []*bridge.Data{
		plain[fate.Action](), withSkill(func(w *fate.Weapon) string { return w.Skill }), plain[fate.Armor](),
		options(func(o *fate.Options) *fate.House { return &o.House }, func(h fate.House) any { return h }),
		{
			Type: reflect.TypeFor[fate.Character](), Own: characterKeys("fate"),
			Members: members{
				{Go: "Rest", Changes: true},
				{Name: "rating", Params: "skill", Doc: "Returns the character's rating in a skill.",
					Func: func(c *fate.Character, skill string) (fate.Rating, error) {
						return c.Skills.Rating(skill), checkTried(skill, c.Skills, fateSkills())
					}},
			},
			Finish: func(b *bridge.Bridge, table *glua.LTable, into any) error {
				c := into.(*fate.Character)
				if err := checkGiven(c.Skills, fateSkills()); err != nil {
					return err
				}
				return equip[fate.House](b, table, &c.Weapons, &c.Track)
			},
		},
	}
}

func fateForms() []bridge.Form {
	return []bridge.Form{
		gear("fate.Weapon", fate.House.Weapon),
		gear("fate.Armor", fate.House.Armor),
		action("fate", fate.Verb.On),
	}
}
