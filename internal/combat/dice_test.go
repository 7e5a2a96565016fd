package combat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

var d6MinusD6 = rules.Dice(must(dice.Parse("1d6-1d6")))

// A cup holds real numbered dice, and notes what each was asked for. Morale is always passed.
type cup struct {
	fight *rules.Fight
	dice  []int
	asked []string
}

func (c *cup) Fudge(n int) (dice.Fudge, error) { return dice.FudgeTotal(n, 0) }

func (c *cup) Die(int) (n int, err error) {
	roll, rule, isRoll := c.fight.Rolling()
	switch {
	case isRoll && roll.Kind == rules.Morale:
		return 1, nil
	case len(c.dice) == 0:
		return 0, dice.ErrOutOfDice
	case isRoll:
		rule = roll.Kind.String()
	}
	n, c.dice, c.asked = c.dice[0], c.dice[1:], append(c.asked, strings.TrimSpace(roll.Who+" "+rule))
	return n, nil
}

func (a *arena) fill(faces ...int) *cup {
	c := &cup{fight: a.Fight, dice: faces}
	ok(a.t, a.SetRoller(dice.FromHand(c)))
	return c
}

func TestOtherDiceAreRolledInPlaceOf4dF(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(d6MinusD6, shove.Rule()), mighty(ann, 2), bob)
		c := a.fill(6, 1, 2, 4)
		a.play(orders{"Ann": {do("shove")}})
		r := a.rolls("Ann", rules.Test)[0]
		same(t, "Ann's roll", []any{r.Faces, r.Natural, r.Total, r.Dice}, []any{[]int{6, 1}, 5, 7, "1d6 (6) - 1d6 (1)"})
		same(t, "the effect", a.notes(), []string{"Ann shove Bob 9"})
		same(t, "whose dice they were", c.asked, []string{"Ann test", "Ann test", "Bob test", "Bob test"})

		before := a.Round()
		a.fill(6, 1, 2)
		failsWith(t, a.try(orders{"Ann": {do("shove")}}), dice.ErrOutOfDice.Error())
		same(t, "the round", a.Round(), before)
	})
}

func TestOtherDiceAreRerolled(t *testing.T) {
	again := rules.Rule{Name: "Again", Rolled: func(r *rules.Roll) error {
		if r.Natural() == -5 {
			return r.Reroll()
		}
		return nil
	}}
	lucky := ann
	lucky.aspects = []string{"Lucky"}
	each(t, inRounds, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(d6MinusD6, again, heave.Rule()), lucky, bob)
		a.fill(1, 6, 2, 3, 5, 2)
		a.SetDecider(func(q *rules.Question) (string, error) {
			if q.Rolls[0].Natural == -1 {
				return "reroll:Lucky", nil
			}
			return "pass", nil
		})
		a.play(orders{"Ann": {do("heave")}})
		r := eventsOf[rules.Invoked](a)[0].Roll
		same(t, "the dice discarded", r.Discarded, []rules.Discard{
			{By: "Again", Faces: []int{1, 6}, Natural: -5, Dice: "1d6 (1) - 1d6 (6)"},
			{By: "Lucky", Faces: []int{2, 3}, Natural: -1, Dice: "1d6 (2) - 1d6 (3)"},
		})
		same(t, "the dice that stand", r.Faces, []int{5, 2})
		same(t, "the effect", a.notes(), []string{"Ann heave Ann 0"})
	})
}

func TestOnlyTheDiceThatCountAreFaces(t *testing.T) {
	a := newArena(t, inFate, houseOf(rules.Dice(must(dice.Parse("3d6kh2-7"))), heave.Rule()), ann, bob)
	ok(t, a.SetRoller(dice.Real("4", "1", "6")))
	a.play(orders{"Ann": {do("heave")}})
	r := a.rolls("Ann", rules.Test)[0]
	same(t, "the roll", []any{r.Faces, r.Natural}, []any{[]int{4, 6}, 3})
}

func TestOtherDiceHaveCriticalsAndFumblesBeyondFour(t *testing.T) {
	f := must(majestic.NewFight(dice.Real("1", "6", "6", "1"), majestic.Options{
		Initiative: majestic.InitiativeStatic, Maneuvers: majestic.ManeuversDegrees, House: majestic.House{Rules: []rules.Rule{d6MinusD6}},
	}, majestic.Character{Name: "Ann"}, majestic.Character{Name: "Bob"}))
	f.SetDecider(func(q *rules.Question) (string, error) {
		if q.Topic == majestic.TopicDefense {
			return q.Default, nil
		}
		return "", rules.ErrWait
	})
	a := watch(t, inMajestic, f.Fight)
	a.events = a.give("Ann", do("attack")).(*rules.Pending).Events //nolint:errorlint // it is not wrapped
	earned := eventsOf[majestic.Earned](a)[0]
	same(t, "what is earned", []any{earned.Attack, earned.Defense, earned.Maneuvers}, []any{majestic.Fumble, majestic.Critical, 3})
}

func TestARulesOwnDiceAreReportedAndAskedOfTheirRoller(t *testing.T) {
	d6 := must(dice.Parse("1d6"))
	luck := rules.Rule{
		Name: "Luck",
		FightStart: func(f *rules.Fight) error {
			_, err := f.RollDice(d6)
			return err
		},
		Modify: func(r *rules.Roll) (int, error) {
			if r.Kind != rules.Test {
				return 0, nil
			}
			own := must(r.Actor.Fight().RollDice(d6))
			foes, err := r.Actor.Opponent().RollDice(d6)
			return own.Total - foes.Total, err
		},
	}
	each(t, everywhere, func(t *testing.T, system string) {
		a := newArena(t, system, houseOf(luck, heave.Rule()), ann, bob)
		c := a.fill(3, 6, 2)
		a.play(orders{"Ann": {do("heave")}})
		same(t, "whose dice they were", c.asked, []string{"Luck", "Ann Luck", "Bob Luck"})
		var want []rules.DiceRolled
		for i, who := range []string{"", "Ann", "Bob"} {
			n := []int{3, 6, 2}[i]
			want = append(want, rules.DiceRolled{Who: who, Rule: "Luck", Dice: fmt.Sprintf("1d6 (%d)", n), Total: n})
		}
		same(t, "events", eventsOf[rules.DiceRolled](a), want)
		same(t, "Ann's roll", a.totals("Ann", rules.Test), []int{4})
		_, err := a.RollDice(nil)
		failsWith(t, err, "no dice")
	})
}
