package api

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

func diceModule() *bridge.Module {
	return &bridge.Module{Name: "dice", Funcs: members{
		{Name: "roll", Func: rollText, Params: "notation roller", Doc: "Rolls dice notation, such as \"2d6+1\", and accounts for every die."},
		{Go: "Parse", Func: parseDice},
		{Go: "Seeded", Func: dice.Seeded, NotInHooks: true},
		{Go: "At", Func: dice.At, NotInHooks: true},
		{Go: "Real", Func: realDice, NotInHooks: true},
		{Go: "NewSeed", Func: newSeed, Doc: "Draws a seed from the script's own roller."},
		{Go: "ParseSeed", Func: dice.ParseSeed},
		{Go: "FudgeFaces", Func: dice.FudgeFaces},
		{Go: "FudgeTotal", Func: dice.FudgeTotal},
		{Go: "ParseFudge", Func: dice.ParseFudge},
	}}
}

func diceClasses() []*bridge.Class {
	const undone = "a command that fails gives its dice back by itself, and a script cannot go on after an error"
	return []*bridge.Class{{
		Type: reflect.TypeFor[*dice.Roller](), Noun: "roller",
		Members: members{
			{Go: "Die", Func: Die},
			{Go: "Fudge", AsMethod: true, Func: func(b *bridge.Bridge, r *dice.Roller) (dice.Fudge, error) { return fudge(b, r, throwSize) }},
			{Go: "FudgeN", Func: fudge, Params: "n"},
			{Go: "Clone", AsMethod: true, NotInHooks: true},
			{Go: "MoveTo", NotInHooks: true},
			{Go: "Position", AsMethod: true, NotInHooks: true},
		},
		Omit: map[string]string{
			"Mark": undone, "Keep": undone, "Rewind": undone, "Err": "a failure to roll is raised at once",
			"TryReveal": "the throws that a script rolls are revealed already",
		},
		After: func(v any) error { return v.(*dice.Roller).Err() },
	}, {
		Type: reflect.TypeFor[*dice.Expr](), Noun: "dice expression", Immutable: true,
		Weigh: func(v any) int { return 256 + 128*len(v.(*dice.Expr).String()) },
		Members: members{
			{Go: "Roll", Func: roll, Params: "roller"},
			{Go: "Total", Func: total, Params: "roller", Doc: "Rolls the same dice as roll, and returns just their total."},
		},
	}, {
		Type: reflect.TypeFor[dice.Fudge](), Noun: "throw", Immutable: true,
	}}
}

// exactSeeds is the first seed that a Lua number may round.
const exactSeeds = 1 << 53

func diceForms() []bridge.Form {
	return []bridge.Form{{
		Type: reflect.TypeFor[dice.Seed](), Lua: "integer|string",
		Read: func(_ *bridge.Bridge, v glua.LValue) (any, error) {
			n, ok := v.(glua.LNumber)
			switch {
			case !ok && v.Type() == glua.LTString:
				return dice.ParseSeed(v.String())
			case n >= exactSeeds:
				return nil, errors.New("a number this large loses digits; write the seed in quotes")
			case !ok || n < 0 || float64(n) != math.Floor(float64(n)):
				return nil, bridge.Mismatch("a seed, a whole number from 0", v)
			}
			return dice.Seed(n), nil
		},
		Write: func(_ *bridge.Bridge, v any) glua.LValue {
			seed := v.(dice.Seed)
			if seed < exactSeeds {
				return glua.LNumber(seed)
			}
			return glua.LString(seed.String())
		},
	},
		formFrom(glua.LTNil, "dice.Roller?", func(b *bridge.Bridge, _ glua.LValue) (*dice.Roller, error) { return ownRoller(b) }),
		formFrom(glua.LTString, "dice.Expr|string", func(b *bridge.Bridge, v glua.LValue) (*dice.Expr, error) { return parseDice(b, v.String()) }),
	}
}

func ownRoller(b *bridge.Bridge) (*dice.Roller, error) {
	if b.Roller == nil {
		return nil, errors.New("these dice need a roller, such as dice.seeded(1)")
	}
	return b.Roller()
}

func newSeed(b *bridge.Bridge) (dice.Seed, error) {
	r, err := ownRoller(b)
	if err != nil {
		return 0, err
	}
	seed := dice.Seed(r.Die(dice.MaxSides)-1)*dice.MaxSides + dice.Seed(r.Die(dice.MaxSides)-1)
	return seed, r.Err()
}

// realDice is [dice.Real], with numbers as well as texts.
func realDice(rolls ...any) *dice.Roller {
	texts := make([]string, len(rolls))
	for i, roll := range rolls {
		texts[i] = fmt.Sprint(roll)
	}
	return dice.Real(texts...)
}

func parseDice(b *bridge.Bridge, text string) (*dice.Expr, error) {
	b.Charge(4 * min(len(text), dice.MaxLength))
	return dice.Parse(text)
}

func rollText(b *bridge.Bridge, text string, r *dice.Roller) (dice.Result, error) {
	e, err := parseDice(b, text)
	if err != nil {
		return dice.Result{}, err
	}
	return roll(b, e, r)
}

// dieSteps is what one die costs to roll and to account for.
const dieSteps = 8

// roll rolls as the running hook's rule if r is its fight's, so that the table sees the dice.
func roll(b *bridge.Bridge, e *dice.Expr, r *dice.Roller) (dice.Result, error) {
	if f := b.Fight(); f != nil && f.Roller() == r {
		result, err := rollAs((*rules.Fight).RollDice)(b, f, e)
		b.Charge(int(combat.Internals(f).Meter().Collect()))
		return result, err
	}
	return rollAs(func(r *dice.Roller, e *dice.Expr) (dice.Result, error) { return e.Roll(r) })(b, r, e)
}

// rollAs returns a way of rolling that is charged for each die.
func rollAs[T any](method func(T, *dice.Expr) (dice.Result, error)) func(*bridge.Bridge, T, *dice.Expr) (dice.Result, error) {
	return func(b *bridge.Bridge, who T, e *dice.Expr) (dice.Result, error) {
		result, err := method(who, e)
		for _, term := range result.Terms {
			b.Charge(dieSteps * (1 + len(term.Dice)))
		}
		return result, err
	}
}

// throwSize is the most Fudge dice in one throw.
const throwSize = 4

func fudge(b *bridge.Bridge, r *dice.Roller, n int) (dice.Fudge, error) {
	if b.Fight() == nil || n < 1 || n > throwSize {
		return r.TryReveal(r.FudgeN(n)), nil // TryReveal keeps exact odds right for a script that reads the faces
	}
	result, err := rollText(b, fmt.Sprint(n, "dF"), r)
	if err != nil {
		return dice.Fudge{}, err
	}
	var faces []int
	for _, die := range result.Terms[0].Dice {
		faces = append(faces, die.Value)
	}
	if faces == nil {
		return dice.FudgeTotal(n, result.Total)
	}
	return dice.FudgeFaces(faces...)
}

// Die rolls one die for a script.
func Die(b *bridge.Bridge, r *dice.Roller, sides int) (int, error) {
	if b.Fight() != nil {
		if e, err := dice.Parse(fmt.Sprint("1d", sides)); err == nil {
			return total(b, e, r)
		}
	}
	face := r.Die(sides)
	return face, r.Err()
}

func total(b *bridge.Bridge, e *dice.Expr, r *dice.Roller) (int, error) {
	result, err := roll(b, e, r)
	return result.Total, err
}
