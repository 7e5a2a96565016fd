package rules_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func numbered(n int) (list []string) {
	for i := range n {
		list = append(list, strconv.Itoa(i))
	}
	return list
}

func zeros(n int) map[string]int {
	table := map[string]int{}
	for _, name := range numbered(n) {
		table[name] = 0
	}
	return table
}

func TestEachLimitOfTheManualCanBeReachedButNotPassed(t *testing.T) {
	adding := func(sign int) func(*brawl, int) error {
		return func(_ *brawl, n int) error {
			b := newBrawl(t, thenBlanks(), house(flat("Edge", sign*n)))
			_, err := b.try(b.ann())
			return err
		}
	}
	for _, c := range []struct {
		what  string
		limit int
		try   func(b *brawl, n int) error
	}{
		{"a bonus", 1_000_000, adding(1)},
		{"a penalty", 1_000_000, adding(-1)},
		{"fate points", 1_000_000, func(b *brawl, n int) error { return b.ann().SetFatePoints(n) }},
		{"an effect's rounds", 1_000_000, func(b *brawl, n int) error { return b.ann().AddEffect(rules.Effect{Name: "Curse", Rounds: n}) }},
		{"a fight's rounds", 1_000_000, func(b *brawl, n int) error {
			_, err := rules.NewEngine(b, dice.Seeded(1), rules.Setup{MaxRounds: n})
			return err
		}},
		{"a note", 4096, func(b *brawl, n int) error { return b.Say(strings.Repeat("a", n)) }},
		{"a var", 4096, func(b *brawl, n int) error { return b.Vars().Set("tale", rules.Text(strings.Repeat("a", n))) }},
		{"aspects", 1000, func(b *brawl, n int) error { return b.join(rules.Profile{Name: "Cat", Aspects: numbered(n)}) }},
		{"resources", 1000, func(b *brawl, n int) error { return b.join(rules.Profile{Name: "Cat", Resources: zeros(n)}) }},
		{"effects", 1000, func(b *brawl, n int) error {
			cat := rules.Profile{Name: "Cat"}
			for _, name := range numbered(n) {
				cat.Effects = append(cat.Effects, rules.Effect{Name: name})
			}
			return b.join(cat)
		}},
		{"restored aspects", 1000, func(b *brawl, n int) error {
			state := combat.Internals(b.Fight).State()
			for _, name := range numbered(n) {
				state.Scene.Aspects = append(state.Scene.Aspects, rules.Aspect{Name: name})
			}
			return combat.Internals(b.Fight).Restore(state)
		}},
	} {
		t.Run(c.what, func(t *testing.T) {
			must(t, c.try(newBrawl(t, thenBlanks(), house()), c.limit))
			refused(t, c.try(newBrawl(t, thenBlanks(), house()), c.limit+1), strconv.Itoa(c.limit))
		})
	}
}

func TestTheFirstEntryOfAFullListCanBeRenewed(t *testing.T) {
	for what, put := range map[string]func(*rules.Combatant, string) error{
		"aspects":   func(c *rules.Combatant, name string) error { return c.PlaceAspect(name, nil) },
		"effects":   func(c *rules.Combatant, name string) error { return c.AddEffect(rules.Effect{Name: name}) },
		"resources": func(c *rules.Combatant, name string) error { return c.SetResource(name, 1) },
	} {
		b := newBrawl(t, thenBlanks(), house())
		must(t, b.Command(func() error {
			for _, name := range numbered(1000) {
				b.Fail(put(b.ann(), name))
			}
			return nil
		}))
		must(t, put(b.ann(), "0"))
		refused(t, put(b.ann(), "one more"), "1000 "+what)
	}
}

func TestABadNameInAListIsCountedFromOne(t *testing.T) {
	refused(t, newBrawl(t, thenBlanks(), house()).join(rules.Profile{Name: "Cat", Tags: []string{"elf", ""}}), "tag 2:")
}

func TestAFightAtItsLastRoundIsNotTakenUpAgain(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{MaxRounds: 1})
	b.steps(2)
	must(t, b.join(rules.Profile{Name: "Cat"}))
	same(t, "the ends", len(eventsOf[rules.Ended](b)), 1)
	same(t, "over", b.Over(), true)
}

func TestAFriendDoesNotTakeUpAFinishedFight(t *testing.T) {
	b := newBrawl(t, thenBlanks("++++", "----"), house())
	b.steps(1)
	must(t, b.join(rules.Profile{Name: "Cat", Side: "Ann"}))
	same(t, "the ends", len(eventsOf[rules.Ended](b)), 1)
}

func TestOneSideAloneCanBeRestoredBeforeTheFight(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house(), rules.Profile{Name: "Ann"})
	must(t, combat.Internals(b.Fight).Restore(combat.Internals(b.Fight).State()))
}

func TestARestoredEffectCannotBeGivenTwice(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	must(t, b.ann().AddEffect(rules.Effect{Name: "Curse"}))
	must(t, b.ann().AddEffect(rules.Effect{Name: "Dread"}))
	state := combat.Internals(b.Fight).State()
	must(t, combat.Internals(b.Fight).Restore(state))
	ann := &state.Combatants[0]
	ann.Effects = append(ann.Effects, ann.Effects[0])
	refused(t, combat.Internals(b.Fight).Restore(state), `"Curse" is given twice`)
}

func TestTheLimitsOnAWholeFightAreThoseOfTheManual(t *testing.T) {
	same(t, "combatants, nesting and rounds", []int{rules.MaxCombatants, rules.MaxNesting, rules.DefaultMaxRounds}, []int{10_000, 64, 1000})
}

func TestArmorCannotHaveFewerThanNoSlots(t *testing.T) {
	err := newBrawl(t, thenBlanks(), house()).join(rules.Profile{Name: "Cat", Absorbs: map[string]int{"Light": -1}})
	refused(t, err, "Light slots, not -1")
}
