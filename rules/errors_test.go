package rules_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

const tooMuch = rules.MaxNumber + 1

func TestABadChangeIsRefusedAndChangesNothing(t *testing.T) {
	b := newMeddling(t, thenBlanks())
	before, c, long := b.snapshot(), b.ann(), strings.Repeat("x", rules.MaxText+1)
	_, unknown := b.Combatant("Bop")
	for want, err := range map[string]error{
		"cannot hold NaN":           c.Vars().Set("x", rules.Number(math.NaN())),
		"cannot hold -Inf":          c.Vars().Set("x", rules.Number(math.Inf(-1))),
		"4097 bytes of text":        c.Vars().Set("x", rules.Text(long)),
		"not valid UTF-8":           c.Vars().Set("x", rules.Text("\xff")),
		"a var: the name is empty":  c.Vars().Set(" ", rules.Bool(true)),
		"at most 4096 bytes":        b.Say(long),
		"an effect: the name":       c.AddEffect(rules.Effect{}),
		"1 to 1000000 rounds":       c.AddEffect(rules.Effect{Name: "x", Rounds: -1}),
		"both for rounds and until": c.AddEffect(rules.Effect{Name: "x", Rounds: 1, Until: rules.NextRoll}),
		"unknown expiry 9":          c.AddEffect(rules.Effect{Name: "x", Until: 9}),
		"x is 1000001":              c.AddEffect(rules.Effect{Name: "x", Amount: tooMuch}),
		"the damage is 1000001":     c.Harm(tooMuch, ""),
		"the cause":                 c.Harm(1, long),
		"Heavy":                     c.Wound("Hevy", ""),
		"no Light slot is marked":   c.Heal("light"),
		"Light":                     c.SetWounds(track.Record{Marked: map[string]int{"Light": 3}}),
		"fate points must be 0 to":  c.SetFatePoints(-1),
		"Essence must be 0 to":      c.SetResource("Essence", tooMuch),
		"only 1 is left":            c.Spend("essence", 2),
		"the amount of Essence":     c.Spend("Essence", -1),
		"Ann cannot wield axe":      c.Wield("axe"),
		"moat":                      c.AddSituation("moat"),
		"ditch":                     c.RemoveSituation("ditch"),
		"an aspect: the name":       c.PlaceAspect("", nil),
		"Meek":                      c.RemoveAspect("Meek"),
		"a side: the name":          c.SetSide(""),
		"cannot leave as down":      c.Leave(rules.Down),
		"needs a roller":            b.SetRoller(nil),
		"Bob":                       unknown,
	} {
		refused(t, err, want)
	}
	same(t, "the fight", b.snapshot(), before)
	same(t, "events", b.events, nil)
}

func TestAFullListTakesNoMoreButCanBeRenewed(t *testing.T) {
	c := newBrawl(t, thenBlanks(), rules.Setup{}).ann()
	for what, add := range map[string]func(string) error{
		"vars":      func(name string) error { return c.Vars().Set(name, rules.Bool(true)) },
		"effects":   func(name string) error { return c.AddEffect(rules.Effect{Name: name}) },
		"aspects":   func(name string) error { return c.PlaceAspect(name, nil) },
		"resources": func(name string) error { return c.SetResource(name, 1) },
	} {
		for i := range rules.MaxEntries {
			must(t, add(fmt.Sprint(i)))
		}
		refused(t, add("one more"), "Ann has 1000 "+what+", which is the limit")
		must(t, add("0"))
	}
}

func TestABadProfileCannotJoin(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	for want, p := range map[string]rules.Profile{
		"the name is empty":         {},
		"already has that name":     {Name: "Ann"},
		"is given twice, once as":   {Name: "Cy", Skills: map[string]int{"Fight": 1, "fight": 2}},
		"Fight is 1000001":          {Name: "Cy", Skills: map[string]int{"Fight": tooMuch}},
		`the tag "Elf" is given`:    {Name: "Cy", Tags: []string{"elf", "Elf"}},
		"1001 weapons are given":    {Name: "Cy", Weapons: make([]string, rules.MaxEntries+1)},
		"Fireball":                  {Name: "Cy", Powers: []string{"Fireball"}},
		"moat":                      {Name: "Cy", Situations: []string{"moat"}},
		"meta is not valid JSON":    {Name: "Cy", Meta: json.RawMessage("{")},
		"0 to 255 Light slots":      {Name: "Cy", Absorbs: map[string]int{"Light": 256}},
		"Essence must be 0 to":      {Name: "Cy", Resources: map[string]int{"Essence": -1}},
		`the var "x" cannot hold +`: {Name: "Cy", Vars: map[string]rules.Value{"x": rules.Number(math.Inf(1))}},
	} {
		refused(t, b.join(p), want)
	}
	same(t, "the fighters", namesOf(b.Combatants()), []string{"Ann", "Bob"})
	for i := 2; i < rules.MaxCombatants; i++ {
		must(t, b.join(rules.Profile{Name: fmt.Sprint(i), Side: "mob"}))
	}
	refused(t, b.join(rules.Profile{Name: "Cy"}), "at most 10000 combatants")
}

func TestABadSetupIsRefused(t *testing.T) {
	power := func(p rules.Power) rules.Setup { p.Name = "Zap"; return rules.Setup{Powers: []rules.Power{p}} }
	for want, setup := range map[string]rules.Setup{
		"the limit on rounds":   {MaxRounds: -1},
		"unknown tactics 2":     {Tactics: 2},
		"a house rule: the":     house(rules.Rule{}),
		"pit is 1000001":        {HouseSituations: map[string]int{"pit": tooMuch}},
		"a power: the name":     {Powers: []rules.Power{{}}},
		"needs a skill":         power(rules.Power{Delivery: rules.Aimed}),
		"unknown delivery 9":    power(rules.Power{Delivery: 9}),
		"its cost in Essence":   power(rules.Power{Cost: map[string]int{"Essence": -1}}),
		"its number of targets": power(rules.Power{Targets: -1}),
	} {
		_, err := rules.NewEngine(&brawl{}, thenBlanks(), setup)
		refused(t, err, want)
	}
}
