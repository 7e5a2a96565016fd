package api

import (
	"reflect"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// fightClasses returns the classes that hooks meet, the most used first.
func fightClasses() []*bridge.Class {
	vars := varsClass()
	fight := fightClass(vars)
	combatant := combatantClass(fight, vars)
	roll := rollClass(combatant, fight)
	return []*bridge.Class{
		roll, hitClass(combatant, roll, fight), combatant, fight, vars,
		{Type: reflect.TypeFor[*rules.Use](), Noun: "use of a power"},
		{Type: reflect.TypeFor[*majestic.Opening](), Noun: "maneuver's opening"},
	}
}

// view returns one system's side of a fight or a combatant.
func view[Base, View any](noun string, of func(Base) View, listed ...*bridge.Member) *bridge.Class {
	return &bridge.Class{
		Type: reflect.TypeFor[View](), Noun: noun, Members: listed,
		Of: func(v any) any { return of(v.(Base)) },
	}
}

const allVarsDoc = "A copy of every var, for pairs."

// What to do in place of changing a copy.
const (
	useVars    = "set .vars.name"
	useAspects = "call :place_aspect or :remove_aspect"
	useRule    = "change a roll with a modifier or :add_effect, and damage with hit:add"
	useWield   = "call :wield for another weapon, or " + useRule
	useMark    = "keep a mark in vars"
)

func copied(name, instead string) *bridge.Member { return &bridge.Member{Go: name, Instead: instead} }

// hasSituation lets a name pass that is no slip, as it may be another system's.
func hasSituation(c *rules.Combatant, name string) (bool, error) {
	if c.HasSituation(name) {
		return true, nil
	}
	var known []string
	for _, s := range c.Fight().Situations() {
		known = append(known, s.Name)
	}
	if _, ok := slip(name, known); ok {
		return false, names.Unknown("situation", name, known)
	}
	return false, nil
}

func fightClass(vars *bridge.Class) *bridge.Class {
	return &bridge.Class{
		Type: reflect.TypeFor[*rules.Fight](), Noun: "fight",
		Weigh: func(v any) int { return combatantBytes * (2 + len(engine.Of(v.(*rules.Fight)).All())) },
		Members: members{
			number("Round", (*rules.Fight).Round),
			fixed(live("Vars", vars, (*rules.Fight).Vars)),
			{Name: "all_vars", Doc: allVarsDoc, Instead: useVars, Func: func(f *rules.Fight) map[string]rules.Value { return f.Vars().All() }},
			copied("Aspects", useAspects),
			copied("Situations", "define one with rules.situation"),
			{Go: "Clone", Func: clone, Verb: true, Outside: true},
			{Go: "Step", Func: step},
			{Go: "Play", Func: play},
			{Go: "Listen", Optional: 1, Outside: true},
			{Go: "SetRoller", Outside: true},
			{Go: "SetDecider", Func: setDecider, Params: "decider", Optional: 1, Outside: true,
				Doc: "Has every question put to a function, which returns the id of a choice, or nothing to leave it to the tactics."},
			{Go: "PlaceAspect", Optional: 1},
		},
		Omit: map[string]string{
			"OnSuccess": "a hook reaches outside the fight only by print, which waits for success",
			"Rolling":   "it serves a Hand, which is a Go interface",
		},
		Views: []*bridge.Class{
			view("Fate fight", fate.FightOf, &bridge.Member{Go: "Resolve", Func: resolveFate}),
			view("Majestic fight", majestic.FightOf),
			view("battle", mass.FightOf, &bridge.Member{Go: "Resolve", Func: resolveMass}),
		},
	}
}

// What each combatant adds to the cost of a round, and to the size of a fight.
const (
	combatantSteps = 20
	combatantBytes = 1024
)

func chargeRound(b *bridge.Bridge, f *rules.Fight) {
	b.Charge(combatantSteps * (1 + len(engine.Of(f).All())))
}

func resolveFate(b *bridge.Bridge, f *fate.Fight) error {
	chargeRound(b, f.Fight)
	return f.Resolve()
}

func resolveMass(b *bridge.Bridge, f *mass.Fight) error {
	chargeRound(b, f.Fight)
	return f.Resolve()
}

func clone(b *bridge.Bridge, f *rules.Fight) *rules.Fight {
	chargeRound(b, f)
	return f.Clone()
}

func step(b *bridge.Bridge, f *rules.Fight) error {
	chargeRound(b, f)
	return f.Step()
}

// play is [rules.Fight.Play], charged step by step.
func play(b *bridge.Bridge, f *rules.Fight) (rules.Outcome, error) {
	for !f.Over() {
		if err := step(b, f); err != nil {
			return rules.Outcome{}, err
		}
	}
	return f.Play()
}

func setDecider(f *rules.Fight, decide func(*rules.Question) (*string, error)) {
	if decide == nil {
		f.SetDecider(nil)
		return
	}
	f.SetDecider(func(q *rules.Question) (string, error) {
		answer, err := decide(q)
		if answer == nil {
			return q.Default, err
		}
		return *answer, err
	})
}

func combatantClass(fight, vars *bridge.Class) *bridge.Class {
	type c = *rules.Combatant
	name := func(v any) string { return v.(c).Name() }
	return &bridge.Class{
		Type: reflect.TypeFor[c](), Noun: "combatant",
		Weigh: func(any) int { return 2 * combatantBytes },
		Text:  name, Like: name,
		Members: members{
			fixed(text("Name", c.Name)),
			fixed(live("Vars", vars, c.Vars)),
			fixed(live("Fight", fight, c.Fight)),
			text("Side", c.Side),
			text("WeaponName", c.WeaponName),
			word("Status", c.Status),
			number("Penalty", c.Penalty),
			number("Bleeding", c.Bleeding),
			number("FatePoints", c.FatePoints),
			truth("Standing", c.Standing),
			{Name: "all_vars", Doc: allVarsDoc, Instead: useVars, Func: func(v c) map[string]rules.Value { return v.Vars().All() }},
			{Go: "Index", Doc: "Its place in the encounter's order, from 1.", Func: func(v c) int { return v.Index() + 1 }},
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
			view("unit", mass.Of, copied("Consequences", "call :take_consequence or :remove_consequence")),
		},
	}
}
