package api

import (
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/mass"
)

func massModule() *bridge.Module {
	return &bridge.Module{Name: "mass", Funcs: members{
		{Go: "NewFight", Func: newMass, Outside: true},
		{Go: "StandardMorale", Func: mass.StandardMorale},
		{Name: "word", Func: mass.Trait.Word, Params: "trait rating", Doc: "Returns a rating in a trait as people say it."},
		maker[mass.Unit]("unit", "Reads a unit, and returns it with its force and its refresh."),
		maker[mass.Action]("action", actionDoc),
	}, Numbers: []bridge.Number{{Name: "default_stress", Value: mass.DefaultStress}}}
}

func massData() []*bridge.Data {
	return []*bridge.Data{
		plain[mass.Unit](), plain[mass.Consequences](),
		options(func(o *mass.Options) *mass.House { return &o.House }, func(h mass.House) any { return h.Fate() }),
	}
}

func massForms() []bridge.Form { return []bridge.Form{action("mass", mass.Verb.On)} }
