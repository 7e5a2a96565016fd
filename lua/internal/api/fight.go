package api

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// addView gives a fight or a combatant the members of one system's type for it.
func addView[Base, View any](base *bridge.Class, noun string, of func(Base) View, listed ...*bridge.Member) {
	base.Views = append(base.Views, &bridge.Class{
		Type: reflect.TypeFor[View](), Noun: noun, Members: listed,
		Omit: map[string]string{"House": "a script names the house's gear, and needs no copy of it"},
		Of:   func(v any) any { return of(v.(Base)) },
	})
}

const allVarsDoc = "A copy of every var, for pairs."

// What to do in place of changing a copy.
const (
	useVars    = "set .vars.name"
	useAspects = "call :place_aspect or :remove_aspect"
	useRule    = "change a roll with a modifier or :add_effect, and damage with hit:add"
	useWield   = "call :wield for another weapon, or " + useRule
	useGear    = `gear cannot be changed in a fight, so mark the loss with :add_effect, and test for that mark in a modifier or a damage hook; ` +
		`to take away a Majestic block, return -20 when roll.defense == "block"`
	useMark = "keep a mark in vars"
)

func copied(name, instead string) *bridge.Member { return &bridge.Member{Go: name, Advice: instead} }

func fightClass(vars *bridge.Class) *bridge.Class {
	return &bridge.Class{
		Type: reflect.TypeFor[*rules.Fight](), Noun: "fight", Suggest: fightGuesses, Work: workOn(func(f *rules.Fight) *rules.Combatant { return rules.EngineOf(f).Scene() }),
		Weigh: func(v any) int { return combatantBytes * (2 + len(rules.EngineOf(v.(*rules.Fight)).All())) },
		Members: append(members{
			number("Round", (*rules.Fight).Round),
			fixed(live("Vars", vars, (*rules.Fight).Vars)),
			{Name: "all_vars", Doc: allVarsDoc, Advice: useVars, Func: func(f *rules.Fight) map[string]rules.Value { return f.Vars().All() }},
			copied("Aspects", useAspects),
			copied("Situations", "define one with rules.situation"),
			{Go: "Clone", AsMethod: true, NotInHooks: true},
			{Go: "CloneWith", NotInHooks: true},
			{Go: "Play", Func: play},
			{Go: "Listen", Optional: 1, NotInHooks: true},
			{Go: "SetRoller", NotInHooks: true},
			{Go: "SetDecider", Func: setDecider, Params: "decider", Optional: 1, NotInHooks: true,
				Doc: "Has every question put to a function, which returns the id of a choice, or nothing to leave it to the tactics."},
			{Go: "PlaceAspect", Optional: 1},
			{Go: "AddAspect", Optional: 1},
			{Go: "RollDice", Func: rollAs((*rules.Fight).RollDice)},
		}, studyMembers()...),
		Omit: map[string]string{
			"HouseActions": "they are among the verbs that legal gives",
			"Ladder":       "a script reads words by its own ladder",
			"OnSuccess":    "a hook reaches outside the fight only by print, which waits for success",
			"Rolling":      "it serves a Hand, which is a Go interface",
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

func combatantClass(fight, vars *bridge.Class) *bridge.Class {
	type c = *rules.Combatant
	name := func(v any) string { return v.(c).Name() }
	return &bridge.Class{
		Type: reflect.TypeFor[c](), Noun: "combatant", Suggest: combatantGuesses, Work: workOn(func(v c) c { return v }),
		Weigh: func(any) int { return 2 * combatantBytes },
		Text:  name, CacheKey: name,
		Members: members{
			fixed(text("Name", c.Name)),
			fixed(live("Vars", vars, c.Vars)),
			fixed(live("Fight", fight, c.Fight)),
			text("Side", c.Side),
			withAdvice(text("WeaponName", c.WeaponName), useWield),
			withAdvice(text("ArmorName", c.ArmorName), useGear),
			text("WorstWound", c.WorstWound),
			word("Status", c.Status),
			number("Penalty", c.Penalty),
			number("Bleeding", c.Bleeding),
			number("FatePoints", c.FatePoints),
			truth("Standing", c.Standing),
			{Name: "all_vars", Doc: allVarsDoc, Advice: useVars, Func: func(v c) map[string]rules.Value { return v.Vars().All() }},
			{Go: "Index", Doc: "Its place in the encounter's order, from 1.", Func: func(v c) int { return v.Index() + 1 }},
			{Go: "Skills", Doc: "The skills that it was given, by name.", Func: skillsOf, AnyCase: true, Advice: useRule},
			{Go: "Allies", Len: func(v any) int { return combat.Internals(v.(c).Fight()).CountAllies(v.(c)) }},
			{Go: "Foes", Len: func(v any) int { return combat.Internals(v.(c).Fight()).CountFoes(v.(c)) }},
			{Go: "Resources", AnyCase: true, Advice: "call :set_resource or :spend"},
			copied("At", usePlace),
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
			{Go: "AddAspect", Optional: 1},
			{Go: "RollDice", Func: rollAs(c.RollDice)},
			{Go: "Ask", Func: func(v c, prompt string, choices []string) (string, error) { return v.Ask(prompt, choices...) },
				Doc: "Has its player choose, and returns the choice. The first is the default, which trials, odds and the tactics take."},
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
	return false, refuseTypo("situation", name, known)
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
	return false, refuseTypo("wound", name, known)
}

// refuseTypo lets an unknown name pass if it is no typo, as it may be another system's.
func refuseTypo(kind, name string, known []string) error {
	if _, ok := typoFor(name, known); ok {
		return names.Unknown(kind, name, known)
	}
	return nil
}

func rollClass(combatant, fight *bridge.Class) *bridge.Class {
	type r = *rules.Roll
	class := subjectClass("roll", fight, rollGuesses, func(v r) *rules.Combatant { return v.Actor },
		fixed(word("Kind", func(v r) rules.Kind { return v.Kind })),
		fixed(live("Actor", combatant, func(v r) *rules.Combatant { return v.Actor })),
		fixed(live("Target", combatant, func(v r) *rules.Combatant { return v.Target })),
		text("Skill", func(v r) string { return v.Skill }),
		text("Weapon", func(v r) string { return v.Weapon }),
		text("Power", func(v r) string { return v.Power }),
		text("Defense", func(v r) string { return v.Defense }),
		truth("Ranged", func(v r) bool { return v.Ranged }),
		fixed(number("Round", r.Round)),
		&bridge.Member{Go: "Natural", Get: natural, Doc: "The total of the dice alone. It is an error to read it before they fall.",
			Advice: "call :set_faces or :reroll in a rolled hook"},
		copied("Result", "call :add, :set_faces or :reroll on the roll"),
		copied("Faces", "call :set_faces in a rolled hook"),
		withAdvice(number("Total", r.Total), "return the change from a modifier, or call :add(name, amount)"),
	)
	class.CacheKey = func(v any) string { return v.(r).Kind.String() }
	return class
}

func hitClass(combatant, roll, fight *bridge.Class) *bridge.Class {
	type h = *rules.Hit
	return subjectClass("hit", fight, hitGuesses, func(v h) *rules.Combatant { return v.Target },
		fixed(live("Attacker", combatant, func(v h) *rules.Combatant { return v.Attacker })),
		fixed(live("Target", combatant, func(v h) *rules.Combatant { return v.Target })),
		fixed(live("Attack", roll, func(v h) *rules.Roll { return v.Attack })),
		text("Cause", func(v h) string { return v.Cause }),
		text("Weapon", func(v h) string { return v.Weapon }),
		text("Defense", func(v h) string { return v.Defense }),
		number("Margin", func(v h) int { return v.Margin }),
		withAdvice(number("Amount", h.Amount), "return the change from a damage rule, or call :add(name, amount)"),
		fixed(number("Round", h.Round)),
		text("Wound", h.Wound),
		text("Landed", h.Landed),
		truth("Absorbed", h.Absorbed),
		&bridge.Member{Go: "Add", Stateless: true},
	)
}

func useClass(fight *bridge.Class) *bridge.Class {
	return subjectClass("use of a power", fight, useGuesses, func(u *rules.Use) *rules.Combatant { return u.Actor },
		copied("Power", "call :harm for more damage"))
}

// ErrNotThrown is the error for reading a roll's dice too soon.
var ErrNotThrown = errors.New(`the dice have not fallen yet; read natural in rules.on("rolled", ...), and call :add there`)

func natural(b *bridge.Bridge, v any) glua.LValue {
	roll := v.(*rules.Roll)
	if !roll.Thrown() {
		b.Must(ErrNotThrown)
	}
	return bridge.Int(roll.Natural())
}

// subjectClass returns the class of something that a hook is given, such as a roll.
// about returns the combatant that it concerns.
func subjectClass[T any](noun string, fight *bridge.Class, suggest map[string]string, about func(T) *rules.Combatant, listed ...*bridge.Member) *bridge.Class {
	get := func(v T) *rules.Fight { return about(v).Fight() }
	listed = append(listed, &bridge.Member{Name: "fight", Doc: "The fight that it is part of.", Func: get, Get: live("", fight, get).Get})
	for _, m := range listed {
		m.Stateless = m.Stateless || m.Get != nil
	}
	return &bridge.Class{Type: reflect.TypeFor[T](), Noun: noun, Suggest: suggest, Work: workOn(about), Members: listed}
}

func withAdvice(m *bridge.Member, advice string) *bridge.Member {
	m.Advice = advice
	return m
}

func fixed(m *bridge.Member) *bridge.Member {
	m.Fixed = true
	return m
}

// number, truth, text, word and live list a field that is read without reflection or
// allocation, as those that hooks read most are.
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

// The names that people guess for members, each with the right one.
var (
	rollGuesses = map[string]string{
		"attacker": "actor", "roller": "actor", "who": "actor", "combatant": "actor", "character": "actor",
		"defender": "target", "foe": "target", "opponent": "target", "other": "target",
		"type": "kind", "dice": "faces", "weapon_name": "weapon",
	}
	hitGuesses = map[string]string{
		"actor": "attacker", "source": "attacker", "defender": "target", "victim": "target", "foe": "target",
		"damage": "amount", "total": "amount", "roll": "attack", "weapon_name": "weapon", "power": "cause",
		"natural": "attack.natural", "ranged": "attack.ranged", "skill": "attack.skill",
	}
	useGuesses = map[string]string{
		"attacker": "actor", "user": "actor", "caster": "actor", "defender": "target", "targets": "target", "foe": "target",
	}

	combatantGuesses = map[string]string{
		"enemies": "foes", "opponents": "foes", "friends": "allies", "target": "opponent", "team": "side",
		"alive": "standing", "down": "status", "round": "fight.round", "damage": "harm", "hurt": "has_wound",
		"wounded": "worst_wound", "marked": "wounds:marked", "worst": "worst_wound",
		"choose": "ask", "prompt": "ask", "actions": "fight:declared", "action": "fight:declared", "declared": "fight:declared",
		"position": "at", "pos": "at", "location": "at", "x": "at.x", "y": "at.y", "distance": "distance_to", "range": "reach",
		"move": "place", "move_to": "place", "push": "move_away_from", "nearest": "nearest_foe",
	}
	fightGuesses = map[string]string{"everyone": "combatants", "field": "has_field", "log": "say", "print": "say", "note": "say",
		"add": "join", "spawn": "join", "summon": "join", "add_combatant": "join", "actions": "declared"}
)

// What Go's work on a fight costs a script, in steps. No price depends on whether
// the fight has a listener, so a script stops at the same step at a table as anywhere.

const (
	changeSteps    = 40 // for the events that a change may make
	joinSteps      = 400
	varSteps       = 4
	checkedPerStep = 32 // bytes of a var
)

// stepsPerCombatant prices, by their names in Go, the members that go through
// everyone in the fight.
var stepsPerCombatant = map[string]int64{
	"Step": 20, "Resolve": 20, "Clone": 20, "CloneWith": 20, "Start": 20, "EndScene": 20, "Rest": 20,
	"Foes": 1, "Allies": 1, "Sides": 1, "Undeclared": 1, "Order": 1, "Units": 1, "Characters": 1, "Outcome": 1,
	"Legal": 1, "Sheet": 1, "Act": 1, "EndTurn": 1, "SetInitiative": 1, "Declared": 1, "Join": 1, "JoinCharacter": 1,
}

// workOn returns the Work of a fight, or of a type that belongs to one. about returns
// the combatant that a value concerns.
func workOn[T any](about func(T) *rules.Combatant) func(any, *bridge.Member) int64 {
	return func(v any, m *bridge.Member) (steps int64) {
		c := about(v.(T))
		if !m.Field {
			steps = int64(combat.Internals(c.Fight()).Entries(c))
		}
		if len(m.Out) == 0 {
			steps += changeSteps
		}
		if strings.HasPrefix(m.Go, "Join") {
			steps += joinSteps
		}
		return steps + fightWork(c.Fight(), m.Go)
	}
}

// fightWork is what a member costs for the size of f, plus the steps of f's hooks not yet paid for.
func fightWork(f *rules.Fight, member string) int64 {
	e := combat.Internals(f)
	return stepsPerCombatant[member]*int64(1+len(e.All())) + e.Meter().Collect()
}

// meterHooks is for a fight that the script never holds, as in a strike. It adds
// a rule that only finds the fight, and returns the function that charges for its hooks.
func meterHooks(b *bridge.Bridge, house *[]rules.Rule) (charge func()) {
	if len(*house) == 0 {
		return func() {}
	}
	var fight *rules.Fight
	*house = append(slices.Clip(*house), rules.Rule{
		Name:       "meter",
		FightStart: func(f *rules.Fight) error { fight = f; return nil },
		Rolled:     func(r *rules.Roll) error { fight = r.Actor.Fight(); return nil },
	})
	return func() {
		if fight != nil {
			b.Charge(int(combat.Internals(fight).Meter().Collect()))
		}
	}
}
