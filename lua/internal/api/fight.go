package api

import (
	"reflect"

	"github.com/frayrpg/fray/fate"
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
		{Type: reflect.TypeFor[*rules.Use](), Noun: "use of a power", Meant: meantOfUse, Work: work, Members: members{
			copied("Power", "call :harm for more damage"),
			fightOf(fight, func(u *rules.Use) *rules.Fight { return u.Actor.Fight() }),
		}},
		{Type: reflect.TypeFor[*majestic.Opening](), Noun: "maneuver's opening", Meant: meantOfOpening, Work: work, Members: members{
			copied("Weapon", "call :add_damage for more damage"),
			fightOf(fight, func(o *majestic.Opening) *rules.Fight { return o.Actor.Fight() }),
		}},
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

func fightClass(vars *bridge.Class) *bridge.Class {
	return &bridge.Class{
		Type: reflect.TypeFor[*rules.Fight](), Noun: "fight", Meant: meantOfFight, Work: work,
		Weigh: func(v any) int { return combatantBytes * (2 + len(rules.EngineOf(v.(*rules.Fight)).All())) },
		Members: members{
			number("Round", (*rules.Fight).Round),
			fixed(live("Vars", vars, (*rules.Fight).Vars)),
			{Name: "all_vars", Doc: allVarsDoc, Instead: useVars, Func: func(f *rules.Fight) map[string]rules.Value { return f.Vars().All() }},
			copied("Aspects", useAspects),
			copied("Situations", "define one with rules.situation"),
			{Go: "Clone", Verb: true, Outside: true},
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
			view("Fate fight", fate.FightOf),
			view("Majestic fight", majestic.FightOf),
			view("battle", mass.FightOf),
		},
	}
}

// combatantBytes is what each combatant adds to the size of a fight.
const combatantBytes = 1024

// play is [rules.Fight.Play], charged step by step.
func play(b *bridge.Bridge, f *rules.Fight) (rules.Outcome, error) {
	for !f.Over() {
		if err := f.Step(); err != nil {
			return rules.Outcome{}, err
		}
		b.Charge(int(fightWork(f, "Step")))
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
