package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

var systems = []string{"fate", "majestic", "mass"}

// failer is what a *testing.T and a *rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func sure(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// A lore is the part of a house that a fight's state can depend on.
type lore struct {
	powers     []rules.Power
	situations map[string]int
	rules      []rules.Rule
}

var fullLore = lore{
	powers: []rules.Power{
		{Name: "Storm", Delivery: rules.Area, Skill: "Lore", Cost: map[string]int{"mana": 1}},
		{Name: "Smite", Delivery: rules.Riding, Bonus: 2},
		{Name: "Bless", Effect: func(u *rules.Use) error {
			return u.Target.AddEffect(rules.Effect{Name: "blessed", Amount: 1, Rounds: 2})
		}},
	},
	situations: map[string]int{"mired": 1},
	rules: []rules.Rule{{Name: "Tally", Hit: func(h *rules.Hit) error {
		hits, _ := h.Attacker.Vars().Get("hits").Number()
		return h.Attacker.Vars().Set("hits", rules.Number(hits+float64(h.Attacker.Fight().Roller().Die(3))))
	}}},
}

// muster returns a fight among Ann and Cy of the red side and Bob and Di of the
// blue. In mass combat the first two are units. variant picks the options.
func muster(t failer, system string, variant uint8, l lore) rules.Engine {
	t.Helper()
	var powers []string
	for _, p := range l.powers {
		powers = append(powers, p.Name)
	}
	var people []fate.Character
	var knights []majestic.Character
	var units []mass.Unit
	for i, name := range []string{"Ann", "Bob", "Cy", "Di"} {
		side, mana := []string{"red", "blue"}[i%2], map[string]int{"mana": 2}
		people = append(people, fate.Character{
			Name: name, Side: side, Skills: fate.Skills{"Melee": fate.Good, "Lore": fate.Good}, Armor: fate.Leather,
			Weapons: []fate.Weapon{fate.Sword, fate.Knife}, Aspects: []string{"Rash"}, FatePoints: 2, Powers: powers, Resources: mana,
		})
		knights = append(knights, majestic.Character{
			Name: name, Side: side, Dexterity: i % 3, Constitution: 3, Skills: majestic.Skills{"Sword": 2, "Shield": 2}, Armor: majestic.Leather,
			Weapons: []majestic.Weapon{majestic.Sword, majestic.Staff}[:i%3], Shield: majestic.Buckler, Powers: powers, Resources: mana,
		})
		units = append(units, mass.Unit{Name: name, Side: side, Figures: 20, Combat: fate.Fair, Morale: fate.Good, Stress: new(3), Aspects: []string{"Drilled"}})
		if variant%5 == 4 {
			at := &rules.Point{X: 5 * (i % 2), Y: i}
			people[i].At, knights[i].At, units[i].At = at, at, at
		}
	}
	roller, rounds := dice.Seeded(dice.Seed(variant)), []int{30, 30, 30, 3}[variant%4]
	switch system {
	case "fate":
		house := fate.House{Powers: l.powers, Situations: l.situations, Rules: l.rules}
		f, err := fate.NewFight(roller, fate.Options{Tactics: rules.TacticsBold, MaxRounds: rounds, House: house}, people...)
		sure(t, err)
		return rules.EngineOf(f.Fight)
	case "majestic":
		f, err := majestic.NewFight(roller, majestic.Options{
			Initiative: []majestic.InitiativeRule{majestic.InitiativeRolled, majestic.InitiativeStatic, majestic.InitiativeEachRound}[variant%3], MaxRounds: rounds,
			Maneuvers: []majestic.ManeuverSystem{majestic.ManeuversDegrees, majestic.ManeuversBanked}[variant/4%2],
			House:     majestic.House{Powers: l.powers, Situations: l.situations, Rules: l.rules},
		}, knights...)
		sure(t, err)
		return rules.EngineOf(f.Fight)
	default:
		house := mass.House{Powers: l.powers, Situations: l.situations, Rules: l.rules}
		f, err := mass.NewFight(roller, mass.Options{Tactics: rules.TacticsBold, MaxRounds: rounds, House: house}, units[:2], people[2:]...)
		sure(t, err)
		return rules.EngineOf(f.Fight)
	}
}

func pick[T any](chance *rand.Rand, from ...T) (picked T) {
	if len(from) > 0 {
		picked = from[chance.IntN(len(from))]
	}
	return picked
}

// playAtRandom gives n commands, some of which fail, and returns all that came
// of them. They depend on nothing but the seed and how the fight stands.
func playAtRandom(t failer, e rules.Engine, seed uint64, n int) (story []string) {
	chance := rand.New(rand.NewPCG(seed, 1))
	e.Listen(func(event rules.Event) { story = append(story, jsonOf(t, event)) })
	e.SetDecider(func(q *rules.Question) (string, error) {
		if chance.IntN(40) == 0 {
			return "", rules.ErrWait
		}
		if slices.ContainsFunc(q.Choices, func(c rules.Choice) bool { return c.ID == "take weapon" }) {
			return "take weapon", nil
		}
		return pick(chance, q.Default, pick(chance, q.Choices...).ID), nil
	})
	for range n {
		var err error
		switch c := pick(chance, e.All()...); chance.IntN(3) {
		case 0:
			err = e.Step()
		case 1:
			err = order(t, c, chance)
		default:
			err = intervene(c, chance)
		}
		story = append(story, fmt.Sprint(err))
	}
	return story
}

// order takes one of the legal actions, which nothing may then refuse.
func order(t failer, c *rules.Combatant, chance *rand.Rand) (err error) {
	if f := fate.FightOf(c.Fight()); f != nil {
		legal, _ := f.Legal(c.Name())
		if len(legal) == 0 || chance.IntN(8) == 0 {
			return f.Withdraw(c.Name())
		}
		err = f.Declare(c.Name(), pick(chance, legal...))
	} else if f := mass.FightOf(c.Fight()); f != nil {
		legal, _ := f.Legal(c.Name())
		if len(legal) == 0 || chance.IntN(8) == 0 {
			return f.Withdraw(c.Name())
		}
		err = f.Declare(c.Name(), pick(chance, legal...))
	} else if f := majestic.FightOf(c.Fight()); f.Current() != nil {
		legal, _ := f.Legal(f.Current().Name())
		err = f.Act(f.Current().Name(), pick(chance, legal...))
	}
	if !errors.Is(err, rules.ErrWait) {
		sure(t, err)
	}
	return err
}

func intervene(c *rules.Combatant, chance *rand.Rand) error {
	f := c.Fight()
	other, row := pick(chance, f.Combatants()...), pick(chance, c.Summary().Track...).Name
	return pick(chance,
		func() error { return c.Wound(row, "") }, func() error { return c.Heal(row) }, c.Treat, f.EndScene,
		func() error { return c.Harm(chance.IntN(7), "") },
		func() error { return c.SetWounds(track.Record{Marked: map[string]int{row: 1}, Progress: 1}) },
		func() error { return c.SetSide(pick(chance, "green", other.Side())) },
		func() error { return c.Leave(pick(chance, rules.Escaped, rules.Removed, rules.Down)) },
		func() error { return c.Wield(pick(chance, "knife", "staff", rules.Unarmed)) },
		func() error { return c.AddAspect("Scarred", nil) }, func() error { return c.PlaceAspect("Dazed", other) }, func() error { return f.PlaceAspect("Smoke", nil) },
		func() error { return c.MoveAwayFrom(other, 5) },
		func() error { return c.AddSituation("mired") }, func() error { return c.SetResource("ki", chance.IntN(3)) },
		func() error { return c.Vars().Set("oath", rules.Text("<kept>")) }, func() error { return f.Vars().Set("dark", rules.Bool(false)) },
		func() error {
			return c.AddEffect(rules.Effect{Name: "feud", Amount: 1, On: rules.Only(rules.Attack), Skill: "Melee", Weapon: "sword", Foe: other.Name(), Until: rules.NextRoll})
		},
		func() error { return c.AddEffect(rules.Effect{Name: "slowed", Amount: -1, Rounds: 2}) },
		func() error {
			if knight := majestic.Of(c); knight != nil {
				return knight.Impose(pick(chance, majestic.Held, majestic.Dropped, majestic.Dented, majestic.Stunned), nil)
			} else if unit := mass.Of(c); unit != nil {
				return unit.TakeConsequence()
			}
			return c.Wound(fate.Injured, "")
		},
	)()
}

func jsonOf[T any](t failer, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	sure(t, err)
	return string(data)
}

func stateOf(t failer, text string) (s combat.SavedFight) {
	t.Helper()
	sure(t, json.Unmarshal([]byte(text), &s))
	return s
}

// whole is everything about a fight but its roller, found without its State.
func whole(t failer, e rules.Engine) []string {
	all := append(rules.Inside(e.Fight), jsonOf(t, e.Summaries()))
	for _, c := range e.All() {
		if f := mass.FightOf(e.Fight); f != nil {
			all = append(all, fmt.Sprint(f.Declared(c.Name())))
		} else if f := fate.FightOf(e.Fight); f != nil {
			actions, err := f.Declared(c.Name())
			sure(t, err)
			all = append(all, jsonOf(t, actions))
		}
	}
	return all
}

func sameLines(t failer, what string, got, want []string) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i] != want[i] {
			t.Fatalf("%s differs at line %d:\n got %q\nwant %q", what, i, got[i:min(i+3, len(got))], want[i:min(i+3, len(want))])
		}
	}
}
