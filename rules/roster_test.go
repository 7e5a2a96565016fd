package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

// A member is a combatant as a plain list would keep it.
type member struct {
	name, side string
	standing   bool
}

func namesOf(list []*rules.Combatant) (names []string) {
	for _, c := range list {
		names = append(names, c.Name())
	}
	return names
}

func checkRoster(t *rapid.T, b *brawl, model []member) {
	var sides []string
	for i, m := range model {
		if !slices.Contains(sides, m.side) {
			sides = append(sides, m.side)
		}
		var foes, allies []string
		k, opponent := 0, ""
		for j, other := range model {
			switch {
			case !other.standing || i == j:
			case other.side != m.side:
				foes = append(foes, other.name)
			default:
				if allies = append(allies, other.name); j < i {
					k++
				}
			}
		}
		if len(foes) > 0 {
			opponent = foes[k%len(foes)]
		}
		c, err := b.Combatant(m.name)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(namesOf(c.Foes()), namesOf(c.Allies()), c.Opponent().Name())
		if want := fmt.Sprint(foes, allies, opponent); got != want {
			t.Fatalf("%s's foes, allies and opponent are %s, want %s", m.name, got, want)
		}
	}
	if !slices.Equal(b.Sides(), sides) || len(b.Combatants()) != len(model) {
		t.Fatalf("the fight has %v on the sides %v, want %v", namesOf(b.Combatants()), b.Sides(), model)
	}
}

func checkJudgment(t *rapid.T, b *brawl, model []member) {
	standing := map[string]bool{}
	for _, m := range model {
		if m.standing {
			standing[m.side] = true
		}
	}
	clone := b.clone()
	if err := clone.Command(func() error { clone.BeginRound(); return nil }); err != nil {
		t.Fatal(err)
	}
	outcome, over := clone.Outcome()
	if over != (len(standing) < 2) || standing[outcome.Winner] != (len(standing) == 1) {
		t.Fatalf("over is %v with %+v, while these sides stand: %v", over, outcome, standing)
	}
}

// shuffle makes one change to the fight and to the model, inside a command.
func shuffle(t *rapid.T, b *brawl, model []member) ([]member, error) {
	side := rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "side")
	i := rapid.IntRange(0, len(model)-1).Draw(t, "who")
	c, m := b.All()[i], &model[i]
	switch move := rapid.IntRange(0, 2).Draw(t, "move"); {
	case move == 0:
		name := fmt.Sprint("n", len(model))
		_, err := b.Join(rules.Profile{Name: name, Side: side, Track: bruises}, func(*rules.Combatant) rules.Role { return nil })
		return append(model, member{name, side, true}), err
	case move == 1:
		m.side = side
		return model, c.SetSide(side)
	case m.standing:
		m.standing = false
		return model, c.Wound("Out", "")
	}
	m.standing = true
	return model, c.Heal("Out")
}

func TestTheRosterAgreesWithAPlainList(t *testing.T) {
	seeded.Check(t, func(rt *rapid.T) {
		b := newBrawl(t, thenBlanks(), rules.Setup{}, rules.Profile{Name: "first", Side: "a"})
		model := []member{{"first", "a", true}}
		for range rapid.IntRange(1, 15).Draw(rt, "commands") {
			next := slices.Clone(model)
			verdict := rapid.SampledFrom([]error{nil, nil, errBoom}).Draw(rt, "verdict")
			err := b.Command(func() (err error) {
				for range rapid.IntRange(1, 4).Draw(rt, "changes") {
					if next, err = shuffle(rt, b, next); err != nil {
						rt.Fatal(err)
					}
				}
				return verdict
			})
			if err == nil {
				model = next
			}
			checkRoster(rt, b, model)
			checkJudgment(rt, b, model)
		}
	})
}
