package majestic_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// A genTable plays one fight at random, by the rules and against them.
type genTable struct {
	genLedger
	fight   *majestic.Fight
	chance  *rand.Rand // for answers, which rapid would skew toward the first
	trouble error      // if it is not nil, how the next question goes wrong
}

var errGenRefused = errors.New("answer with a refused choice")

func genStart(t *rapid.T, reached map[string]int) *genTable {
	g := &genTable{genLedger: genLedger{
		t: t, options: genOptions(t), reached: reached,
		out: map[string]bool{}, used: map[[2]string]bool{}, advantage: map[[2]string]int{},
	}}
	cast := make([]majestic.Character, rapid.IntRange(2, 4).Draw(t, "size"))
	for i := range cast {
		cast[i] = genCharacter(t, i)
	}
	seed := rapid.Uint32().Draw(t, "seed")
	var err error
	g.fight, err = majestic.NewFight(dice.Seeded(dice.Seed(seed)), g.options, cast...)
	g.must(err)
	g.chance = rand.New(rand.NewPCG(uint64(seed), 0))
	g.fight.Listen(g.hear)
	g.fight.SetDecider(g.answer)
	return g
}

func (g *genTable) must(err error) {
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *genTable) answer(q *rules.Question) (string, error) {
	switch {
	case errors.Is(g.trouble, errGenRefused) && len(q.Refused) > 0:
		g.reached["refused answer"]++
		return q.Refused[g.chance.IntN(len(q.Refused))].ID, nil
	case errors.Is(g.trouble, rules.ErrWait) && g.chance.IntN(2) == 0:
		g.reached["wait"]++
		return "", rules.ErrWait
	}
	// The later choices are the rarer ones, and this is the rarest.
	if last := q.Choices[len(q.Choices)-1].ID; last == "regain footing" {
		return last, nil
	}
	return q.Choices[max(g.chance.IntN(len(q.Choices)), g.chance.IntN(len(q.Choices)))].ID, nil
}

// state returns all that can be seen of a fight, and its next dice.
func (g *genTable) state(f *majestic.Fight) string {
	outcome, over := f.Outcome()
	seen := []any{f.Round(), f.ActionsLeft(), legalNow(f), outcome, over, f.Roller().Clone().Die(dice.MaxSides)}
	for _, c := range f.Order() {
		seen = append(seen, c.Name(), c == f.Current())
	}
	for _, c := range f.Combatants() {
		sheet, err := c.Sheet()
		g.must(err)
		seen = append(seen, sheet, c.Effects(), c.Weapon())
	}
	data, err := json.Marshal(seen)
	g.must(err)
	return string(data)
}

// try runs a command that may fail, and must then have changed nothing.
func (g *genTable) try(command func() error) error {
	before, events := g.state(g.fight), g.events
	err := command()
	if err != nil {
		if after := g.state(g.fight); after != before || g.events != events {
			g.t.Fatalf("%v, but it sent %d events and changed\n%s\nto\n%s", err, g.events-events, before, after)
		}
	}
	return err
}

func (g *genTable) someone(t *rapid.T) *majestic.Combatant {
	return genOne(t, "who", g.fight.Combatants()...)
}

func (g *genTable) step(*rapid.T) {
	if !g.fight.Over() {
		g.must(g.fight.Step())
	}
}

func (g *genTable) legalAction(t *rapid.T) {
	if g.fight.Over() { // it is nobody's turn, and anyone who stands may act
		who := g.someone(t).Name()
		if legal, _ := g.fight.Legal(who); len(legal) > 0 {
			g.must(g.fight.Act(who, legal[g.chance.IntN(len(legal))]))
		}
	} else if legal := legalNow(g.fight); len(legal) > 0 {
		a := legal[g.chance.IntN(len(legal))]
		if a.Verb != majestic.Surrender || g.chance.IntN(4) == 0 {
			g.must(g.fight.Act(g.fight.Current().Name(), a))
		}
	}
}

func (g *genTable) anyActions(t *rapid.T) {
	who := g.fight.Current()
	if who == nil || g.chance.IntN(4) == 0 {
		who = g.someone(t)
	}
	actions := make([]majestic.Action, rapid.IntRange(1, 3).Draw(t, "actions"))
	for i := range actions {
		actions[i] = genAction(t, g.fight.Combatants())
	}
	switch err := g.try(func() error { return g.fight.Act(who.Name(), actions...) }); {
	case errors.Is(err, rules.ErrIllegal):
		g.reached["illegal"]++
	case !errors.Is(err, rules.ErrOver):
		g.must(err)
	}
}

func (g *genTable) badAnswer(t *rapid.T) {
	g.trouble = genOne(t, "trouble", errGenRefused, rules.ErrWait)
	before := g.reached["refused answer"] + g.reached["wait"]
	err := g.try(g.fight.Step)
	if troubled := g.reached["refused answer"]+g.reached["wait"] > before; troubled != (err != nil) && !errors.Is(err, rules.ErrOver) {
		t.Fatalf("a bad answer was given: %v, and the error is %v", troubled, err)
	}
	g.trouble = nil
}

func (g *genTable) gmChange(t *rapid.T) {
	c, other := g.someone(t), g.someone(t)
	condition := genConditions[g.chance.IntN(len(genConditions))]
	wound := majestic.Track().Row(g.chance.IntN(majestic.Track().Len())).Name
	impose := func() error { return c.Impose(condition, genOne(t, "by", other, nil)) }
	changes := []func() error{
		impose, impose, impose,
		func() error { return c.RemoveEffect(condition) },
		func() error { return c.Wound(wound, "the GM") },
		func() error { return c.Heal(wound) },
		func() error { return c.Wield(other.WeaponName()) },
		func() error { return c.SetSide(other.Side()) },
		func() error { return c.Leave(rules.Escaped) },
		g.fight.EndTurn,
		func() error { return g.fight.SetInitiative(c.Name(), g.chance.IntN(9)-4) },
		func() error {
			_, err := g.fight.Join(genCharacter(t, len(g.fight.Combatants())))
			return err
		},
	}
	if g.try(changes[g.chance.IntN(len(changes))]) == nil {
		g.reached["GM"]++
	}
}

// hamper has a condition meet an attack, as its bearer would else clear it first.
func (g *genTable) hamper(t *rapid.T) {
	if c := g.fight.Current(); c != nil && c.Opponent() != nil {
		condition := []string{majestic.Prone, majestic.Held, majestic.Dropped}[g.chance.IntN(3)]
		g.must(majestic.Of(c.Opponent()).Impose(condition, c))
	}
	g.step(t)
}

// copies takes all that Legal lists, each in a copy of its own.
func (g *genTable) copies(t *rapid.T) {
	before, events := g.state(g.fight), g.events
	for _, a := range legalNow(g.fight) {
		if g.fight.Over() { // it is nobody's turn
			break
		}
		twin := g.fight.Clone()
		twin.Listen(nil)
		g.must(twin.Act(twin.Current().Name(), a))
		g.reached["copy"]++
	}
	twin := g.fight.Clone()
	if g.state(g.fight) != before || g.events != events {
		t.Fatal("playing a copy changed the fight")
	}
	if g.step(t); g.state(twin) != before {
		t.Fatal("a copy differs from the fight as it was")
	}
}

func (g *genTable) invariants(t *rapid.T) {
	if c := g.fight.Current(); c != nil && (!c.Standing() || g.fight.ActionsLeft() < 1) || c == nil && g.fight.Round() > 0 && !g.fight.Over() {
		t.Fatalf("the fight is stuck: %s", g.state(g.fight))
	}
	var inHand []string
	all := g.fight.Combatants()
	for _, c := range all {
		if w := c.Weapon(); c.Armed() {
			if slices.Contains(inHand, w.Name) || w.Dents > 2 {
				t.Fatalf("%s holds %+v, which is broken or in another's hand", c.Name(), w)
			}
			inHand = append(inHand, w.Name)
		}
		if c.HasEffect(majestic.Taken) {
			g.reached["a weapon in a foe's hand"]++
		}
		for _, foe := range all {
			if got, want := c.AdvantageOver(foe), g.advantage[[2]string{c.Name(), foe.Name()}]; got != want {
				t.Fatalf("%s has %d advantage over %s, and by the events %d", c.Name(), got, foe.Name(), want)
			}
		}
	}
}

func TestRandomPlayKeepsToTheRules(t *testing.T) {
	reached := map[string]int{}
	seeded.Check(t, func(t *rapid.T) {
		g := genStart(t, reached)
		t.Repeat(map[string]func(*rapid.T){
			"": g.invariants, "step": g.step, "legal": g.legalAction, "legal again": g.legalAction,
			"any": g.anyActions, "bad answer": g.badAnswer, "GM": g.gmChange, "hamper": g.hamper, "copies": g.copies,
		})
		for turns := 0; !g.fight.Over(); turns++ {
			if turns > g.options.MaxRounds*len(g.fight.Combatants()) {
				t.Fatal("the fight does not end")
			}
			g.step(t)
			g.invariants(t)
		}
	})
	want := []string{
		"illegal", "refused answer", "wait", "GM", "copy", "a weapon in a foe's hand", "riposte made",
		"parry", "block", "dodge", "none", "missile met by block", "missile met by dodge",
		"swing", "erode", "advantage banked", "advantage struck", "escaped", "surrendered", "event join", "event lapse",
	}
	for _, m := range majestic.Maneuvers() {
		want = append(want, m.Name)
	}
	for v := majestic.Attack; v <= majestic.Other; v++ {
		want = append(want, "verb "+v.String())
	}
	t.Logf("cases reached: %v", reached)
	for _, name := range want {
		if reached[name] == 0 && !t.Failed() {
			t.Errorf("no case reached %q", name)
		}
	}
}
