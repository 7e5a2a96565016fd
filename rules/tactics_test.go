package rules_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A drill is what Ann's tactic always chooses, in the words of any system.
type drill struct{ verb, target, weapon, power string }

// obey plays one step of Ann against Bob and Cy, of whom Cy has surrendered. Ann
// cannot pay for her Dart. It returns whom she attacks, and what lapses.
func obey(t *testing.T, system string, o drill) (log []string, err error) {
	t.Helper()
	f := withDrill(t, system, o)
	cy, err := f.Combatant("Cy")
	must(t, errors.Join(err, cy.Leave(rules.Surrendered)))
	f.Listen(func(event rules.Event) {
		if e, ok := event.(rules.Rolled); ok && e.Who == "Ann" && e.Kind == rules.Attack {
			log = append(log, "attacks "+e.Target)
		} else if e, ok := event.(rules.Lapsed); ok {
			log = append(log, e.Action+": "+e.Reason)
		}
	})
	err = f.Step()
	return log, err
}

func withDrill(t *testing.T, system string, o drill) *rules.Fight {
	t.Helper()
	powers := []rules.Power{{Name: "Dart", Delivery: rules.Aimed, Skill: "Lore", Cost: map[string]int{"mana": 1}}}
	cast := []fate.Character{{Name: "Ann", Powers: []string{"Dart"}}, {Name: "Bob", Side: "foes"}, {Name: "Cy", Side: "foes"}}
	switch system {
	case fate.System:
		a := fate.Action{Target: o.target, Weapon: o.weapon, Power: o.power}
		must(t, a.Verb.UnmarshalText([]byte(o.verb)))
		f, err := fate.NewFight(thenBlanks(), fate.Options{House: fate.House{Powers: powers, Tactics: []fate.Tactic{{
			Name: "Order", Choose: forAnn[*fate.Combatant]([]fate.Action{a}),
		}}}}, cast...)
		must(t, err)
		return f.Fight
	case mass.System:
		a := mass.Action{Target: o.target, Weapon: o.weapon, Power: o.power}
		must(t, a.Verb.UnmarshalText([]byte(o.verb)))
		f, err := mass.NewFight(thenBlanks(), mass.Options{House: mass.House{Powers: powers, Tactics: []mass.Tactic{{
			Name: "Order", Choose: forAnn[*rules.Combatant](a),
		}}}}, nil, cast...)
		must(t, err)
		return f.Fight
	}
	a := majestic.Action{Target: o.target, Weapon: o.weapon, Power: o.power}
	must(t, a.Verb.UnmarshalText([]byte(o.verb)))
	f, err := majestic.NewFight(thenBlanks(), majestic.Options{House: majestic.House{Powers: powers, Tactics: []majestic.Tactic{{
		Name: "Order", Choose: forAnn[*majestic.Combatant](a),
	}}}}, majestic.Character{Name: "Ann", Powers: []string{"Dart"}}, majestic.Character{Name: "Bob", Side: "foes"}, majestic.Character{Name: "Cy", Side: "foes"})
	must(t, err)
	return f.Fight
}

func forAnn[C interface{ Name() string }, A any](chosen A) func(C, A) (A, error) {
	return func(c C, planned A) (A, error) {
		if c.Name() == "Ann" {
			return chosen, nil
		}
		return planned, nil
	}
}

func TestThePlanStandsWhenATacticsChoiceIsNotLegalNow(t *testing.T) {
	for _, system := range systems {
		for o, want := range map[drill][]string{
			{verb: "attack", target: "Bob"}: {"attacks Bob"}, // and in Majestic, quietly, not twice
			{verb: "attack", target: "Cy"}:  {"attack Cy: Cy is out of the fight", "attacks Bob"},
			{verb: "use", power: "Dart"}:    {"use Dart: it costs 1 mana, and 0 is left", "attacks Bob"},
		} {
			log, err := obey(t, system, o)
			must(t, err)
			same(t, system+" "+o.verb, log, want)
		}
	}
}

func TestATacticsMistakeFailsTheCommandByName(t *testing.T) {
	for _, system := range systems {
		for o, want := range map[drill]string{
			{verb: "attack", target: "Bbo"}:                 `unknown combatant "Bbo"`,
			{verb: "attack", target: "Ann"}:                 "needs another as its target",
			{verb: "attack", target: "Cy", weapon: "axe"}:   `unknown weapon "axe"`,
			{verb: "flee", target: "Bob"}:                   "takes no target",
			{verb: "use", power: "Drat"}:                    `unknown power "Drat"`,
			{verb: "use", power: "Dart", weapon: "unarmed"}: "only a power that rides",
		} {
			log, err := obey(t, system, o)
			refused(t, err, `rule "Order": Ann cannot`)
			refused(t, err, want)
			same(t, "events", log, nil)
		}
	}
}

func TestATacticThatAttacksTheFirstFoePlaysAWholeFight(t *testing.T) {
	first := majestic.Tactic{Name: "First", Choose: func(c *majestic.Combatant, _ majestic.Action) (majestic.Action, error) {
		return majestic.Attack.On(c.Foes()[0].Name()), nil
	}}
	swords := []majestic.Weapon{majestic.Sword}
	for seed := range dice.Seed(20) {
		f, err := majestic.NewFight(dice.Seeded(seed), majestic.Options{House: majestic.House{Tactics: []majestic.Tactic{first}}},
			majestic.Character{Name: "Ann", Weapons: swords}, majestic.Character{Name: "Bob", Weapons: swords})
		must(t, err)
		outcome, err := f.Play()
		must(t, err)
		same(t, "reason", outcome.Reason, rules.LastSideStanding)
	}
}

func TestATacticIsNotAskedOnceNoFoeStands(t *testing.T) {
	asked := 0
	count := mass.Tactic{Name: "Count", Choose: func(_ *rules.Combatant, planned mass.Action) (mass.Action, error) {
		asked++
		return planned, nil
	}}
	f, err := mass.NewFight(thenBlanks(), mass.Options{House: mass.House{Tactics: []mass.Tactic{count}}}, nil,
		fate.Character{Name: "Ann", Side: "us", Skills: fate.Skills{"Brawling": fate.Legendary}},
		fate.Character{Name: "Bob", Side: "us"}, fate.Character{Name: "Cy"})
	must(t, err)
	must(t, f.Step()) // +6 against -1 takes Cy out before Bob's time comes
	same(t, "times asked", asked, 1)
}
