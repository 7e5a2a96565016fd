package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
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
	addView(fight, "battle", mass.FightOf,
		&bridge.Member{Go: "Declared", Advice: useActionHook, Shape: alsoAList},
		&bridge.Member{Go: "Declare", Func: declareInBattle, Params: "name action more"},
		&bridge.Member{Go: "Join", Func: joinBattle, Params: "u", Returns: "mass.Combatant",
			Doc: "Adds a unit. A table with no figures, Combat or Morale joins as with `join_character`."})
	addView(combatant, "unit", mass.Of,
		copied("Consequences", "call :take_consequence or :remove_consequence"),
		&bridge.Member{Go: "Figures", Doc: "How many figures the unit was given.", Func: func(u *mass.Combatant) int { return u.Unit().Figures }})
	combatant.Members = append(combatant.Members, &bridge.Member{
		Go: "IsUnit", Doc: "Whether it is a unit in a battle, and not a character.", Func: func(c *rules.Combatant) bool { return mass.Of(c) != nil },
	})
	s.Modules = append(s.Modules, massModule())
	s.Data = append(s.Data,
		plain[mass.Unit](), actionData[mass.Action](mass.Verbs()), plain[mass.Consequences](),
		options(func(o *mass.Options) *mass.House { return &o.House }, func(h mass.House) any { return h.Fate() }),
	)
	s.Forms = append(s.Forms, verbAlone[mass.Action]("mass"), bridge.Form{
		Type: reflect.TypeFor[newcomer](), Lua: "mass.Unit|fate.Character", Read: readNewcomer,
	})
}

// A newcomer to a battle is a unit or a character.
type newcomer struct {
	unit      *mass.Unit
	character fate.Character
}

func readNewcomer(b *bridge.Bridge, v glua.LValue) (any, error) {
	var n newcomer
	into := any(&n.unit)
	if table, ok := b.Unprotected(v); !ok || !slices.ContainsFunc([]string{"figures", "combat", "morale"}, func(key string) bool {
		return table.RawGetString(key) != glua.LNil
	}) {
		into = &n.character
	}
	err := b.Decode(v, into)
	return n, err
}

func joinBattle(f *mass.Fight, n newcomer) (*rules.Combatant, error) {
	if n.unit != nil {
		u, err := f.Join(*n.unit)
		if err != nil {
			return nil, err
		}
		return u.Combatant, nil
	}
	c, err := f.JoinCharacter(n.character)
	if err != nil {
		return nil, err
	}
	return c.Combatant, nil
}

func declareInBattle(f *mass.Fight, name string, action mass.Action, more ...mass.Action) error {
	return f.Declare(name, BattleAction(f.Fight, append([]mass.Action{action}, more...)))
}

// BattleAction makes one action of a list: the one that is not free, with the others as its
// free ones. The battle refuses it if they are not. An empty list is to hold.
func BattleAction(f *rules.Fight, list []mass.Action) (one mass.Action) {
	if len(list) == 0 {
		return one
	}
	at := slices.IndexFunc(list, func(a mass.Action) bool { return !combat.IsFree(f, a.Name) })
	if at < 0 {
		at = len(list) - 1
	}
	one = list[at]
	one.Free = slices.Concat(one.Free, list[:at], list[at+1:])
	return one
}

// alsoAList lets a battle's one action be read as Fate's list: its free actions, and then itself.
func alsoAList(b *bridge.Bridge, action *glua.LTable) {
	var read mass.Action
	b.Must(b.Decode(action, &read))
	free := read.Free
	read.Free = nil
	for _, a := range append(free, read) {
		action.Append(b.ToLua(a))
	}
}

func massModule() *bridge.Module {
	return &bridge.Module{Name: "mass", Funcs: members{
		{Go: "NewFight", Func: newMass, NotInHooks: true},
		{Go: "StandardMorale", Func: mass.StandardMorale},
		{Name: "word", Func: traitWord, Params: "trait rating", Doc: "Returns a rating in a trait as people say it."},
		maker[mass.Unit]("unit", "Reads a unit, and returns it with its force and its refresh."),
		maker[mass.Action]("action", actionDoc),
	}, Numbers: []bridge.Number{{Name: "default_stress", Value: mass.DefaultStress}}}
}

func traitWord(b *bridge.Bridge, t mass.Trait, rating int) string {
	if t == mass.Force {
		return t.Word(rating)
	}
	return ladderIn(b).Word(rating)
}

func newMass(b *bridge.Bridge, r *dice.Roller, o mass.Options, units []mass.Unit, all ...fate.Character) (*mass.Fight, error) {
	f, err := mass.NewFight(r, o, units, all...)
	if err != nil {
		return nil, err
	}
	return f, checkSkillsUsed(b, f.Fight)
}
