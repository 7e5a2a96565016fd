package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

type majesticSystem struct{}

func (majesticSystem) name() string          { return majestic.System }
func (majesticSystem) events() []rules.Event { return majestic.Events() }
func (majesticSystem) skills() []string      { return majesticSkills() }

var majesticTraits = sync.OnceValue(func() (traits []string) {
	for field := range reflect.TypeFor[majestic.Traits]().Fields() {
		if field.IsExported() {
			traits = append(traits, field.Name)
		}
	}
	return slices.Clip(traits)
})

var majesticSkills = sync.OnceValue(func() []string {
	known := append(majesticTraits(), "Acrobatics", "Shield")
	for _, w := range majestic.Weapons() {
		known = append(known, w.Skill)
	}
	return known
})

func (majesticSystem) refuseTrait(c *rules.Combatant, name string) error {
	if majestic.Of(c) != nil && names.Index(majesticTraits(), name) >= 0 {
		return fmt.Errorf("%s is a trait, not a skill; write :rating(%[1]q), which reads both", name)
	}
	return nil
}

func (majesticSystem) weapons(c *rules.Combatant) (uses []skillUse) {
	if own := majestic.Of(c); own != nil {
		for _, w := range own.Character().Weapons {
			uses = append(uses, skillUse{w.Name, w.Skill})
		}
	}
	return uses
}

func (m majesticSystem) expose(s *bridge.Schema, fight, combatant *bridge.Class) {
	addView(fight, "Majestic fight", majestic.FightOf)
	addView(combatant, "Majestic character", majestic.Of,
		copied("Weapon", useWield), copied("Armor", useGear), copied("Shield", useGear), copied("Traits", useRule),
		&bridge.Member{Go: "HasShield", Advice: useGear},
		&bridge.Member{Go: "Rating", Func: rating((*majestic.Combatant).Rating)},
		&bridge.Member{Go: "Test", Func: test(func(c *majestic.Combatant, name string, difficulty level) (rules.TestResult, error) {
			return c.Test(name, int(difficulty))
		})},
		&bridge.Member{Go: "Impose", Optional: 1})
	s.Classes = append(s.Classes, subjectClass("maneuver's opening", fight,
		map[string]string{"attacker": "actor", "target": "foe", "opponent": "foe", "other": "foe"},
		func(o *majestic.Opening) *rules.Combatant { return o.Actor.Combatant },
		copied("Weapon", "call :add_damage for more damage")))
	s.Modules = append(s.Modules, majesticModule())
	characters := character[majestic.House](m, func(c *majestic.Character) (map[string]int, *[]majestic.Weapon, **track.Track) {
		return c.Skills, &c.Weapons, &c.Track
	})
	characters.Prepare = levelsAsNumbers
	s.Data = append(s.Data,
		characters, actionData[majestic.Action](majestic.Verbs()),
		withSkill(func(w *majestic.Weapon) string { return w.Skill }), plain[majestic.Armor](), plain[majestic.Shield](),
		options(func(o *majestic.Options) *majestic.House { return &o.House }, func(h majestic.House) any { return h }),
	)
	s.Forms = append(s.Forms,
		gear("majestic.Weapon", majestic.House.Weapon),
		gear("majestic.Armor", majestic.House.Armor),
		gear("majestic.Shield", majestic.House.Shield),
		verbAlone[majestic.Action]("majestic"),
		formFrom(glua.LTString, "integer|string", func(b *bridge.Bridge, v glua.LValue) (level, error) {
			n, err := OrFudge(ladderIn(b)).Parse(v.String())
			return level(n), err
		}),
		formFrom(glua.LTTable, "majestic.Opening|table", func(b *bridge.Bridge, v glua.LValue) (majestic.Opening, error) {
			var o opening
			err := b.Decode(v, &o)
			return majestic.Opening{
				Actor: o.Actor, Foe: o.Foe, Margin: o.Margin,
				Attacking: o.Attacking, Hit: o.Hit, Critical: o.Critical, Ranged: o.Ranged,
			}, err
		}),
	)
}

func majesticModule() *bridge.Module {
	return &bridge.Module{Name: "majestic", Funcs: members{
		{Go: "NewFight", Func: newMajestic, NotInHooks: true},
		{Go: "Strike", Func: strikeMajestic, NotInHooks: true},
		{Go: "Try", Func: tryMajestic, NotInHooks: true},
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

func tryMajestic(b *bridge.Bridge, r *dice.Roller, o majestic.Options, c majestic.Character, name string, difficulty level) (rules.TestResult, error) {
	if err := checkTried(name, c.Skills, majesticSkills()); err != nil {
		return rules.TestResult{}, err
	}
	defer meterHooks(b, &o.House.Rules)()
	return majestic.Try(r, o, c, name, int(difficulty))
}

// A level is a Majestic number that may be written as a word.
type level int

// levelsAsNumbers returns a character with the words of its traits and skills read.
func levelsAsNumbers(b *bridge.Bridge, given *glua.LTable) (*glua.LTable, error) {
	read := func(table *glua.LTable, key string) error {
		if table.RawGetString(key).Type() != glua.LTString {
			return nil
		}
		var n level
		err := b.DecodeKey(table, key, &n)
		table.RawSetString(key, bridge.Int(int(n)))
		return err
	}
	character := b.Copy(given)
	for _, trait := range majesticTraits() {
		if trait == "Scale" { // which is a size, and no rating
			continue
		}
		if err := read(character, strings.ToLower(trait)); err != nil {
			return nil, err
		}
	}
	if listed, ok := b.Unprotected(given.RawGetString("skills")); ok {
		skills := b.Copy(listed)
		character.RawSetString("skills", skills)
		for name, _ := listed.Next(glua.LNil); name != glua.LNil; name, _ = listed.Next(name) {
			if err := read(skills, name.String()); err != nil {
				return nil, fmt.Errorf("skills: %w", err)
			}
		}
	}
	return character, nil
}

// An opening is the part of a [majestic.Opening] that a script can write down.
type opening struct {
	Actor, Foe                       *majestic.Combatant
	Attacking, Hit, Critical, Ranged bool
	Margin                           int
}

func newMajestic(b *bridge.Bridge, r *dice.Roller, o majestic.Options, all ...majestic.Character) (*majestic.Fight, error) {
	f, err := majestic.NewFight(r, o, all...)
	if err != nil {
		return nil, err
	}
	return f, checkSkillsUsed(b, f.Fight)
}
