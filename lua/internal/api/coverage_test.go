package api

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua/internal/bridge"
)

const (
	forErrors  = "a Go error is a Lua error, with the same text"
	forJSON    = "it serves the reading of JSON, and a script gets events as tables"
	asTable    = `an action is written {verb = "attack", target = "Borin"}`
	asValue    = "a var is a Lua number, string or boolean"
	asList     = "kinds of roll are a list of words"
	bySystem   = "a fight or a combatant shows its system's members itself"
	byName     = "gear and tracks are named in a character, or given to fate.weapon and its like"
	forSystems = "it is for building a rule system or a front-end, which takes Go"
	byRules    = "it is rules.action, rules.dice or rules.ladder, which package lua gives to house rules"
	byOptions  = "a fight checks its house rules when it is made"
)

// leftOut says why a function, a method or all the methods of a type have no
// counterpart in Lua. A class's Omit holds the reasons for its own methods.
var leftOut = map[string]string{
	"dice.FromHand":   "a Hand is a Go interface; dice.real reads out a table's dice",
	"dice.FromSource": "a Source is a Go generator; dice.seeded makes a roller",
	"dice.ParseError": forErrors,
	"track.Must":      "it is track.new with a panic",

	"rules.HookError": forErrors, "rules.IllegalError": forErrors, "rules.Pending": forErrors,
	"rules.Events": forJSON, "rules.UnmarshalEvent": forJSON, "fate.Events": forJSON, "majestic.Events": forJSON, "mass.Events": forJSON,
	"rules.Value": asValue, "rules.Bool": asValue, "rules.Number": asValue, "rules.Text": asValue,
	"rules.Kinds": asList, "rules.Only": asList,
	"rules.Answers":  "it resumes a command that waits; a script's decider answers at once",
	"rules.Modifier": "it is rules.modifier, which package lua gives to house rules",

	"rules.HouseAction": byRules, "rules.Dice": byRules, "rules.ChartedDice": byRules, "rules.Ladder": byRules, "rules.NamedLadder": byRules,

	"rules.Engine": forSystems, "rules.EngineOf": forSystems, "rules.NewEngine": forSystems, "rules.State": forSystems,
	"rules.StateOf": forSystems, "rules.Verb": forSystems,
	"fate.Verbs": forSystems, "majestic.Verbs": forSystems, "mass.Verbs": forSystems,
	"fate.IsCondition": forSystems, "majestic.IsCondition": forSystems, "majestic.Conditions": forSystems,

	"fate.Verb.On": asTable, "majestic.Verb.On": asTable, "mass.Verb.On": asTable,
	"fate.Of": bySystem, "majestic.Of": bySystem, "mass.Of": bySystem,
	"fate.FightOf": bySystem, "majestic.FightOf": bySystem, "mass.FightOf": bySystem,
	"fate.House": byName, "majestic.House": byName, "mass.House": byName,
	"fate.Skills.Rating":      "it is character:rating",
	"mass.Trait.Word":         "it is mass.word",
	"majestic.Maneuver.Check": byOptions, "mass.MoraleTable.Check": byOptions,
}

// counterparts returns the Go names that the schema serves or gives a reason for.
func counterparts() map[string]bool {
	served := map[string]bool{}
	add := func(owner string, all []*bridge.Member) {
		for _, m := range all {
			served[owner+"."+m.Go] = true
		}
	}
	for _, m := range schema().Modules {
		add(m.Name, m.Funcs)
	}
	for _, d := range schema().Data {
		add(typeName(d.Type), d.Members)
	}
	for _, c := range schema().Classes {
		for _, view := range append([]*bridge.Class{c}, c.Views...) {
			add(typeName(view.Type), slices.Concat(c.Members, view.Members))
			for name := range view.Omit {
				served[typeName(view.Type)+"."+name] = true
			}
		}
	}
	return served
}

func TestEveryOperationHasACounterpartOrAReason(t *testing.T) {
	served, declared, needed := counterparts(), declarations(t), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		dot := strings.LastIndex(name, ".")
		switch {
		case !declared[name].operation || served[name]:
		case strings.Count(name, ".") == 2 && bridge.ForGo(name[dot+1:]):
		case leftOut[name] != "":
			needed[name] = true
		case leftOut[name[:dot]] != "":
			needed[name[:dot]] = true
		default:
			t.Errorf("%s has no counterpart in Lua, and no reason in leftOut", name)
		}
	}
	for name := range leftOut {
		if !needed[name] {
			t.Errorf("the reason for %s is no longer needed", name)
		}
	}
	for _, c := range schema().Classes {
		for name := range c.Omit {
			if !declared[typeName(c.Type)+"."+name].operation {
				t.Errorf("%s omits %s, which it does not have", c.Type, name)
			}
		}
	}
}
