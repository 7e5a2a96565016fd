package api

import (
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func majesticModule() *bridge.Module {
	return &bridge.Module{Name: "majestic", Funcs: members{
		{Go: "NewFight", Func: newMajestic, Outside: true},
		{Go: "Strike", Func: strikeMajestic, Outside: true},
		{Go: "Try", Func: tryMajestic, Outside: true},
		{Go: "Track", Func: majestic.Track},
		{Go: "Weapons", Func: majestic.Weapons},
		{Go: "Armors", Func: majestic.Armors},
		{Go: "Shields", Func: majestic.Shields},
		{Go: "Maneuvers", Func: majestic.Maneuvers},
		maker[majestic.Character]("character", characterDoc),
		maker[majestic.Action]("action", actionDoc),
		maker[majestic.Weapon]("weapon", gearDoc),
		maker[majestic.Armor]("armor", gearDoc),
		maker[majestic.Shield]("shield", gearDoc),
	}}
}

func strikeMajestic(b *bridge.Bridge, r *dice.Roller, o majestic.Options, attacker, target majestic.Character) (majestic.Blow, error) {
	defer meterHooks(b, &o.House.Rules)()
	return majestic.Strike(r, o, attacker, target)
}

func tryMajestic(b *bridge.Bridge, r *dice.Roller, o majestic.Options, c majestic.Character, name string, difficulty int) (rules.TestResult, error) {
	if err := checkTried(name, c.Skills, majesticSkills()); err != nil {
		return rules.TestResult{}, err
	}
	defer meterHooks(b, &o.House.Rules)()
	return majestic.Try(r, o, c, name, difficulty)
}

// An opening is the part of a [majestic.Opening] that a script can write down.
type opening struct {
	Actor, Foe                       *majestic.Combatant
	Attacking, Hit, Critical, Ranged bool
	Margin                           int
}

func majesticData() []*bridge.Data {
	return []*bridge.Data{
		withSkill(func(w *majestic.Weapon) string { return w.Skill }), plain[majestic.Armor](), plain[majestic.Shield](),
		options(func(o *majestic.Options) *majestic.House { return &o.House }, func(h majestic.House) any { return h }),
		{
			Type: reflect.TypeFor[majestic.Character](), Own: characterKeys("majestic"),
			Finish: func(b *bridge.Bridge, table *glua.LTable, into any) error {
				c := into.(*majestic.Character)
				if err := checkGiven(c.Skills, majesticSkills()); err != nil {
					return err
				}
				return equip[majestic.House](b, table, &c.Weapons, &c.Track)
			},
		},
	}
}

func majesticForms() []bridge.Form {
	return []bridge.Form{
		gear("majestic.Weapon", majestic.House.Weapon),
		gear("majestic.Armor", majestic.House.Armor),
		gear("majestic.Shield", majestic.House.Shield),
		action("majestic", majestic.Verb.On),
		{
			Type: reflect.TypeFor[majestic.Opening](), Lua: "majestic.Opening|table",
			Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
				if v.Type() != glua.LTTable {
					return nil, nil
				}
				var o opening
				err := b.Decode(v, &o)
				return majestic.Opening{
					Actor: o.Actor, Foe: o.Foe, Margin: o.Margin,
					Attacking: o.Attacking, Hit: o.Hit, Critical: o.Critical, Ranged: o.Ranged,
				}, err
			},
		},
	}
}
