package api

import (
	"reflect"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func combatantClass(fight, vars *bridge.Class) *bridge.Class {
	type c = *rules.Combatant
	name := func(v any) string { return v.(c).Name() }
	return &bridge.Class{
		Type: reflect.TypeFor[c](), Noun: "combatant", Meant: meantOfCombatant, Work: work,
		Weigh: func(any) int { return 2 * combatantBytes },
		Text:  name, Like: name,
		Members: members{
			fixed(text("Name", c.Name)),
			fixed(live("Vars", vars, c.Vars)),
			fixed(live("Fight", fight, c.Fight)),
			text("Side", c.Side),
			text("WeaponName", c.WeaponName),
			text("ArmorName", c.ArmorName),
			text("WorstWound", c.WorstWound),
			word("Status", c.Status),
			number("Penalty", c.Penalty),
			number("Bleeding", c.Bleeding),
			number("FatePoints", c.FatePoints),
			truth("Standing", c.Standing),
			{Name: "all_vars", Doc: allVarsDoc, Instead: useVars, Func: func(v c) map[string]rules.Value { return v.Vars().All() }},
			{Go: "Index", Doc: "Its place in the encounter's order, from 1.", Func: func(v c) int { return v.Index() + 1 }},
			{Go: "IsUnit", Doc: "Whether it is a unit in a battle, and not a character.", Func: func(v c) bool { return mass.Of(v) != nil }},
			{Go: "Skills", Doc: "The skills that it was given, by name.", Func: skillsOf, AnyCase: true, Instead: useRule},
			{Go: "Resources", AnyCase: true, Instead: "call :set_resource or :spend"},
			copied("Tags", useMark),
			copied("Meta", useMark),
			copied("Powers", "give powers to the character before the fight"),
			copied("Aspects", useAspects),
			copied("Effects", "call :add_effect or :remove_effect"),
			copied("Situations", "call :add_situation or :remove_situation"),
			{Go: "AddEffect", Func: addEffect},
			{Go: "HasSituation", Func: hasSituation},
			{Go: "HasWound", Func: hasWound},
			{Go: "Skill", Func: skill},
			{Go: "Harm", Optional: 1},
			{Go: "Wound", Optional: 1},
			{Go: "PlaceAspect", Optional: 1},
		},
		Views: []*bridge.Class{
			view("Fate character", fate.Of,
				copied("Weapon", useWield), copied("Armor", useRule),
				&bridge.Member{Go: "Rating", Func: rating((*fate.Combatant).Rating)},
				&bridge.Member{Go: "Test", Func: test((*fate.Combatant).Test)}),
			view("Majestic character", majestic.Of,
				copied("Weapon", useWield), copied("Armor", useRule), copied("Shield", useRule), copied("Traits", useRule),
				&bridge.Member{Go: "Rating", Func: rating((*majestic.Combatant).Rating)},
				&bridge.Member{Go: "Test", Func: test((*majestic.Combatant).Test)},
				&bridge.Member{Go: "Impose", Optional: 1}),
			view("unit", mass.Of,
				copied("Consequences", "call :take_consequence or :remove_consequence"),
				&bridge.Member{Go: "Figures", Doc: "How many figures the unit was given.", Func: func(u *mass.Combatant) int { return u.Unit().Figures }}),
		},
	}
}

func hasSituation(c *rules.Combatant, name string) (bool, error) {
	if c.HasSituation(name) {
		return true, nil
	}
	var known []string
	for _, s := range c.Fight().Situations() {
		known = append(known, s.Name)
	}
	return false, refuseSlip("situation", name, known)
}

func hasWound(c *rules.Combatant, name string) (bool, error) {
	if c.HasWound(name) {
		return true, nil
	}
	var known []string
	if t := c.Wounds().Track(); t != nil {
		for _, row := range t.Rows() {
			known = append(known, row.Name)
		}
	}
	return false, refuseSlip("wound", name, known)
}

// refuseSlip lets an unknown name pass if it is no slip, as it may be another system's.
func refuseSlip(kind, name string, known []string) error {
	if _, ok := slip(name, known); ok {
		return names.Unknown(kind, name, known)
	}
	return nil
}
