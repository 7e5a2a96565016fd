package rules_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// brawl is a small system with turns. On its turn a combatant rolls Fight
// against its opponent's Dodge, and deals the margin if that is above 0.
type brawl struct {
	rules.Engine
	t      testing.TB
	events []rules.Event
	armor  map[string]int // by wearer
}

// nextUp counts the turns that have been taken in this round.
const nextUp rules.Counter = 0

var bruises = track.Must(
	track.Row{Name: "Light", From: 1, Slots: 2},
	track.Row{Name: "Heavy", From: 3, Slots: 2, Penalty: -1},
	track.Row{Name: "Out", From: 5, Slots: 1, Out: true},
)

var errBoom = errors.New("boom")

func (b *brawl) CloneFor(e rules.Engine) rules.System {
	return &brawl{Engine: e, t: b.t, armor: b.armor}
}

func (b *brawl) SaveFixed(c *rules.Combatant) json.RawMessage { return combat.WritePart(c.Name()) }

func (b *brawl) SaveOwn(c *rules.Combatant) json.RawMessage {
	if n := rules.StateOf(c).Count(nextUp); n != 0 {
		return combat.WritePart(n)
	}
	return nil
}

func (b *brawl) RestoreOwn(scene json.RawMessage, _ []*rules.Combatant, _ []json.RawMessage) error {
	n, err := combat.ReadPart[int](scene)
	rules.StateOf(b.Scene()).SetCount(nextUp, n)
	return err
}

func (b *brawl) Step() error {
	return b.Command(func() error {
		if b.Over() {
			return rules.ErrOver
		}
		turn := rules.StateOf(b.Scene()).Count(nextUp)
		if turn == 0 {
			b.BeginRound()
		}
		if c := b.All()[turn]; c.Standing() {
			rules.StateOf(c).BeginTurn()
			b.attack(c, c.Opponent())
			rules.StateOf(c).EndTurn()
		}
		if turn++; turn == len(b.All()) {
			b.EndRound()
			turn = 0
		}
		rules.StateOf(b.Scene()).SetCount(nextUp, turn)
		return nil
	})
}

func (b *brawl) roll(kind rules.Kind, c, other *rules.Combatant, skill string) *rules.Roll {
	rating, _ := c.Skill(skill)
	return b.NewRoll(kind, c, other, kind != rules.Defense, part(skill, rating))
}

func (b *brawl) attack(c, foe *rules.Combatant) {
	rules.StateOf(c).BeginAction()
	defer rules.StateOf(c).EndAction()
	attack, defense := b.roll(rules.Attack, c, foe, "Fight"), b.roll(rules.Defense, foe, c, "Dodge")
	attack.Weapon = c.WeaponName()
	b.Throw(attack)
	b.Throw(defense)
	b.Invoke(attack, defense, func(r *rules.Roll) bool { return attack.Total() > defense.Total() == (r == attack) })
	margin := attack.Total() - defense.Total()
	h := b.NewHit(attack, attack.Weapon, margin, part("margin", margin))
	h.Add(foe.ArmorName(), -b.armor[foe.Name()])
	if b.AfterAttack(h, h.Margin > 0); h.Margin > 0 {
		b.Deal(h, true)
	}
}

// newBrawl starts a fight that records its events. With no profiles it is
// between Ann and Bob, who have no skills.
func newBrawl(t testing.TB, roller *dice.Roller, setup rules.Setup, profiles ...rules.Profile) *brawl {
	t.Helper()
	b := &brawl{t: t, armor: map[string]int{}}
	setup.Name, setup.Turns, setup.Invocations = "brawl", true, true
	setup.Stalemate = func(*rules.Fight) string { return "nobody can hit" }
	var err error
	b.Engine, err = rules.NewEngine(b, roller, setup)
	must(t, err)
	if len(profiles) == 0 {
		profiles = []rules.Profile{{Name: "Ann"}, {Name: "Bob"}}
	}
	for _, p := range profiles {
		must(t, b.join(p))
	}
	b.Listen(func(e rules.Event) { b.events = append(b.events, e) })
	return b
}

func (b *brawl) join(p rules.Profile) error {
	p.Track = cmp.Or(p.Track, bruises)
	if p.Armor.Amount != 0 {
		b.armor[p.Name] = p.Armor.Amount
	}
	return b.Command(func() error {
		_, err := b.Join(p, nil)
		return err
	})
}

func (b *brawl) ann() *rules.Combatant { return b.All()[0] }
func (b *brawl) bob() *rules.Combatant { return b.All()[1] }

func (b *brawl) steps(n int) {
	b.t.Helper()
	for range n {
		must(b.t, b.Step())
	}
}

// try has c test Fight against 0.
func (b *brawl) try(c *rules.Combatant) (rules.Result, error) {
	result, err := rules.StateOf(c).Test(0, func() *rules.Roll { return b.roll(rules.Test, c, nil, "Fight") })
	return result.Roll, err
}

func (b *brawl) test(c *rules.Combatant) rules.Result {
	b.t.Helper()
	result, err := b.try(c)
	must(b.t, err)
	return result
}

// totals lists the totals of one combatant's rolls, before invocations.
func (b *brawl) totals(who string) (totals []int) {
	for _, r := range eventsOf[rules.Rolled](b) {
		if r.Who == who {
			totals = append(totals, r.Total)
		}
	}
	return totals
}

func eventsOf[E rules.Event](b *brawl) (found []E) {
	for _, event := range b.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func house(list ...rules.Rule) rules.Setup { return rules.Setup{Rules: list} }

// thenBlanks reads out these rolls, and then blank ones.
func thenBlanks(rolls ...string) *dice.Roller {
	return dice.Real(slices.Concat(rolls, slices.Repeat([]string{"0000"}, 100))...)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func refused(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func matches(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got the error %v, want %v", err, want)
	}
}

func part(name string, amount int) rules.Part { return rules.Part{Name: name, Amount: amount} }

var (
	_ combat.Saver = (*brawl)(nil)
	_ rules.Saver  = combat.Saver(nil)
)
