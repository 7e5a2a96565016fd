package api

import (
	"errors"
	"fmt"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// The fields that hooks read most are read without reflection or allocation.

func rollClass(combatant, fight *bridge.Class) *bridge.Class {
	type r = *rules.Roll
	kind := func(v any) string { return v.(r).Kind.String() }
	return &bridge.Class{Type: reflect.TypeFor[r](), Noun: "roll", Like: kind, Meant: meantOfRoll, Work: work, Members: members{
		fixed(word("Kind", func(v r) rules.Kind { return v.Kind })),
		fixed(live("Actor", combatant, func(v r) *rules.Combatant { return v.Actor })),
		fixed(live("Target", combatant, func(v r) *rules.Combatant { return v.Target })),
		text("Skill", func(v r) string { return v.Skill }),
		text("Weapon", func(v r) string { return v.Weapon }),
		text("Power", func(v r) string { return v.Power }),
		text("Defense", func(v r) string { return v.Defense }),
		truth("Ranged", func(v r) bool { return v.Ranged }),
		fixed(number("Round", r.Round)),
		{Go: "Natural", Get: natural, Doc: "The total of the dice alone. It is an error to read it before they fall.",
			Instead: "call :set_faces or :reroll in a rolled hook"},
		copied("Result", "call :add, :set_faces or :reroll on the roll"),
		copied("Faces", "call :set_faces in a rolled hook"),
		instead(number("Total", r.Total), "return the change from a modifier, or call :add(name, amount)"),
		fightOf(fight, func(v r) *rules.Fight { return v.Actor.Fight() }),
	}}
}

func hitClass(combatant, roll, fight *bridge.Class) *bridge.Class {
	type h = *rules.Hit
	return &bridge.Class{Type: reflect.TypeFor[h](), Noun: "hit", Meant: meantOfHit, Work: work, Members: members{
		fixed(live("Attacker", combatant, func(v h) *rules.Combatant { return v.Attacker })),
		fixed(live("Target", combatant, func(v h) *rules.Combatant { return v.Target })),
		live("Attack", roll, func(v h) *rules.Roll { return v.Attack }),
		text("Cause", func(v h) string { return v.Cause }),
		text("Weapon", func(v h) string { return v.Weapon }),
		number("Margin", func(v h) int { return v.Margin }),
		instead(number("Amount", h.Amount), "return the change from a damage rule, or call :add(name, amount)"),
		fightOf(fight, func(v h) *rules.Fight { return v.Target.Fight() }),
		fixed(number("Round", h.Round)),
		text("Wound", h.Wound),
		text("Landed", h.Landed),
		truth("Absorbed", h.Absorbed),
	}}
}

var errNotThrown = errors.New(`the dice have not fallen yet; read natural in rules.on("rolled", ...), and call :add there`)

func natural(b *bridge.Bridge, v any) glua.LValue {
	roll := v.(*rules.Roll)
	if !roll.Thrown() {
		b.Raise(errNotThrown)
	}
	return bridge.Int(roll.Natural())
}

func fightOf[T any](fight *bridge.Class, get func(T) *rules.Fight) *bridge.Member {
	return &bridge.Member{Name: "fight", Doc: "The fight that it is part of.", Func: get, Get: live("", fight, get).Get}
}

func instead(m *bridge.Member, advice string) *bridge.Member {
	m.Instead = advice
	return m
}

func fixed(m *bridge.Member) *bridge.Member {
	m.Fixed = true
	return m
}

func number[T any](name string, get func(T) int) *bridge.Member {
	return &bridge.Member{Go: name, Get: func(_ *bridge.Bridge, v any) glua.LValue { return bridge.Int(get(v.(T))) }}
}

func truth[T any](name string, get func(T) bool) *bridge.Member {
	return &bridge.Member{Go: name, Get: func(_ *bridge.Bridge, v any) glua.LValue { return glua.LBool(get(v.(T))) }}
}

func text[T any](name string, get func(T) string) *bridge.Member {
	return &bridge.Member{Go: name, Get: func(b *bridge.Bridge, v any) glua.LValue { return b.Text(get(v.(T))) }}
}

type enumeration interface {
	~uint8
	fmt.Stringer
}

func word[T any, E enumeration](name string, get func(T) E) *bridge.Member {
	var words [256]glua.LValue
	for i := range words {
		words[i] = glua.LString(E(i).String())
	}
	return &bridge.Member{Go: name, Get: func(_ *bridge.Bridge, v any) glua.LValue { return words[get(v.(T))] }}
}

func live[T any, V comparable](name string, class *bridge.Class, get func(T) V) *bridge.Member {
	return &bridge.Member{Go: name, Get: func(b *bridge.Bridge, v any) glua.LValue {
		var none V
		if value := get(v.(T)); value != none {
			return b.Object(class, value)
		}
		return glua.LNil
	}}
}
