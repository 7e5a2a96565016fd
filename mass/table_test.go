package mass_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// pikes attack at +4: Fair, and Force 3. Their Morale is +1.
func pikes() mass.Unit {
	return mass.Unit{Name: "Pikes", Side: "red", Figures: 30, Combat: fate.Fair, Morale: fate.Fair, Aspects: []string{"Drilled"}}
}

// raiders attack at +4: Good, and Force 2. Their Morale is 0.
func raiders() mass.Unit {
	return mass.Unit{Name: "Raiders", Side: "blue", Figures: 25, Combat: fate.Good, Aspects: []string{"Savage"}}
}

// asha attacks at +4 with a sword (2), in leather (1), on the side of the pikes.
func asha() fate.Character {
	return fate.Character{
		Name: "Asha", Side: "red", Weapons: []fate.Weapon{fate.Sword}, Armor: fate.Leather,
		Skills: fate.Skills{"Melee": fate.Superb, "Armor Use": fate.Average, "Lore": fate.Good},
	}
}

// borin attacks at +2 with a knife (1), on the side of the raiders.
func borin() fate.Character {
	return fate.Character{Name: "Borin", Side: "blue", Weapons: []fate.Weapon{fate.Knife}, Skills: fate.Skills{"Melee": fate.Good}}
}

func changed[T any](value T, change func(*T)) T {
	change(&value)
	return value
}

func units(list ...mass.Unit) []mass.Unit { return list }

func house(list ...rules.Rule) mass.Options { return mass.Options{House: mass.House{Rules: list}} }

// A table is a battle that is played with real dice.
type table struct {
	*mass.Fight
	t      *testing.T
	events []rules.Event // of the last round
}

func sit(t *testing.T, options mass.Options, units []mass.Unit, characters ...fate.Character) *table {
	t.Helper()
	fight, err := mass.NewFight(dice.Real(), options, units, characters...)
	must(t, err)
	b := &table{Fight: fight, t: t}
	fight.Listen(func(event rules.Event) { b.events = append(b.events, event) })
	return b
}

func face(t *testing.T) *table { return sit(t, mass.Options{}, units(pikes(), raiders())) }

func (b *table) order(name string, a mass.Action) *table {
	b.t.Helper()
	must(b.t, b.Declare(name, a))
	return b
}

// play runs a command that must take exactly these rolls, given as totals.
func (b *table) play(command func() error, rolls string) {
	b.t.Helper()
	b.events = nil
	must(b.t, b.SetRoller(dice.Real(strings.Fields(rolls)...)))
	must(b.t, command())
	if b.Roller().Fudge(); b.Roller().Err() == nil {
		b.t.Fatalf("some of the rolls %q were not made", rolls)
	}
}

func (b *table) resolve(rolls string) { b.t.Helper(); b.play(b.Resolve, rolls) }

func (b *table) step(rolls string) { b.t.Helper(); b.play(b.Step, rolls) }

func (b *table) unit(name string) *mass.Combatant {
	b.t.Helper()
	c, err := b.Unit(name)
	must(b.t, err)
	return c
}

func (b *table) hero(name string) *fate.Combatant {
	b.t.Helper()
	c, err := b.Character(name)
	must(b.t, err)
	return c
}

func (b *table) wantStress(name string, slots ...int) {
	b.t.Helper()
	same(b.t, b.unit(name).Stress().Marked(), slots)
}

// wantWounds checks the rows that the last round's wounds named.
func (b *table) wantWounds(want ...string) {
	b.t.Helper()
	same(b.t, each(b, func(w rules.Wounded) string { return w.Who + " " + w.Wound }), want)
}

// each returns what read makes of each event of one type in the last round.
func each[E rules.Event, T any](b *table, read func(E) T) (found []T) {
	for _, event := range b.events {
		if e, ok := event.(E); ok {
			found = append(found, read(e))
		}
	}
	return found
}

func eventsOf[E rules.Event](b *table) []E { return each(b, func(e E) E { return e }) }

func (b *table) totals() []int { return each(b, func(r rules.Rolled) int { return r.Total }) }

func (b *table) actions() []string {
	return each(b, func(a mass.Acted) string { return a.Who + ": " + a.Action.String() })
}

func (b *table) lapses() []string { return each(b, func(l rules.Lapsed) string { return l.Reason }) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func wantIllegal(t *testing.T, err error, text string) {
	t.Helper()
	if wantError(t, err, text); !errors.Is(err, rules.ErrIllegal) {
		t.Errorf("%v is not an illegal action", err)
	}
}
