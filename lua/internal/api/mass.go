package api

import (
	"fmt"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// massSystem has Fate's skills and weapons, since the characters in a battle are Fate's.
type massSystem struct{ fateSystem }

func (massSystem) name() string          { return mass.System }
func (massSystem) events() []rules.Event { return mass.Events() }

func (massSystem) refuseTrait(c *rules.Combatant, name string) error {
	if mass.Of(c) != nil && new(mass.Trait).UnmarshalText([]byte(name)) == nil {
		return fmt.Errorf("%s is a unit's trait, not a skill; write .%s", name, strings.ToLower(name))
	}
	return nil
}

func (massSystem) expose(s *bridge.Schema, fight, combatant *bridge.Class) {
	addView(fight, "battle", mass.FightOf)
	addView(combatant, "unit", mass.Of,
		copied("Consequences", "call :take_consequence or :remove_consequence"),
		&bridge.Member{Go: "Figures", Doc: "How many figures the unit was given.", Func: func(u *mass.Combatant) int { return u.Unit().Figures }})
	combatant.Members = append(combatant.Members, &bridge.Member{
		Go: "IsUnit", Doc: "Whether it is a unit in a battle, and not a character.", Func: func(c *rules.Combatant) bool { return mass.Of(c) != nil },
	})
	s.Modules = append(s.Modules, massModule())
	s.Data = append(s.Data,
		plain[mass.Unit](), plain[mass.Consequences](),
		options(func(o *mass.Options) *mass.House { return &o.House }, func(h mass.House) any { return h.Fate() }),
	)
	s.Forms = append(s.Forms, action("mass", mass.Verb.On))
}

func massModule() *bridge.Module {
	return &bridge.Module{Name: "mass", Funcs: members{
		{Go: "NewFight", Func: newMass, NotInHooks: true},
		{Go: "StandardMorale", Func: mass.StandardMorale},
		{Name: "word", Func: mass.Trait.Word, Params: "trait rating", Doc: "Returns a rating in a trait as people say it."},
		maker[mass.Unit]("unit", "Reads a unit, and returns it with its force and its refresh."),
		maker[mass.Action]("action", actionDoc),
	}, Numbers: []bridge.Number{{Name: "default_stress", Value: mass.DefaultStress}}}
}

func newMass(b *bridge.Bridge, r *dice.Roller, o mass.Options, units []mass.Unit, all ...fate.Character) (*mass.Fight, error) {
	f, err := mass.NewFight(r, o, units, all...)
	if err != nil {
		return nil, err
	}
	return f, checkSkillsUsed(b, f.Fight)
}
