package majestic_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// A table plays a fight with real dice, and keeps the events of its last command.
type table struct {
	*majestic.Fight
	t      *testing.T
	events []rules.Event
}

// fighter has every number at 0, so the encounter's order is that of turns.
func fighter(name string, weapons ...majestic.Weapon) majestic.Character {
	return majestic.Character{Name: name, Weapons: weapons}
}

func swordsmen() []majestic.Character {
	return []majestic.Character{fighter("Ann", majestic.Sword), fighter("Borin", majestic.Sword)}
}

// seat makes a fight without maneuvers. With no characters it is between the swordsmen.
func seat(t *testing.T, characters ...majestic.Character) *table {
	t.Helper()
	return seatWith(t, majestic.Options{Maneuvers: majestic.ManeuversNone}, characters...)
}

func seatInHouse(t *testing.T, house majestic.House, characters ...majestic.Character) *table {
	t.Helper()
	return seatWith(t, majestic.Options{Maneuvers: majestic.ManeuversNone, House: house}, characters...)
}

func seatWith(t *testing.T, options majestic.Options, characters ...majestic.Character) *table {
	t.Helper()
	if len(characters) == 0 {
		characters = swordsmen()
	}
	f, err := majestic.NewFight(dice.Real(), options, characters...)
	noError(t, err)
	tb := &table{Fight: f, t: t}
	f.Listen(func(e rules.Event) { tb.events = append(tb.events, e) })
	return tb
}

// legalNow lists what everyone may do, which is what the one whose turn it is may.
func legalNow(f *majestic.Fight) (all []majestic.Action) {
	for _, c := range f.Combatants() {
		legal, _ := f.Legal(c.Name())
		all = append(all, legal...)
	}
	return all
}

func (tb *table) who(name string) *majestic.Combatant {
	tb.t.Helper()
	c, err := tb.Combatant(name)
	noError(tb.t, err)
	return c
}

// play gives a command that must roll exactly these totals. An attack rolls
// itself, the defense, and after a hit the damage and the threshold.
func (tb *table) play(command func() error, totals ...int) {
	tb.t.Helper()
	roller := realDice(totals...)
	tb.events = nil
	noError(tb.t, tb.SetRoller(roller))
	noError(tb.t, command())
	if roller.Fudge(); roller.Err() == nil {
		tb.t.Fatalf("the command did not roll all of %v", totals)
	}
}

func (tb *table) act(name string, action majestic.Action, totals ...int) {
	tb.t.Helper()
	tb.play(func() error { return tb.Act(name, action) }, totals...)
}

func (tb *table) do(name string, verbs ...majestic.Verb) {
	tb.t.Helper()
	for _, verb := range verbs {
		tb.act(name, majestic.Action{Verb: verb})
	}
}

// pass ends the turns of these, in order.
func (tb *table) pass(names ...string) {
	tb.t.Helper()
	for _, name := range names {
		tb.do(name, majestic.Pass)
	}
}

// attack is a whole turn: an attack and a pass.
func (tb *table) attack(name, target string, totals ...int) {
	tb.t.Helper()
	tb.play(func() error { return tb.Act(name, majestic.Attack.On(target), majestic.Action{}) }, totals...)
}

func (tb *table) join(character majestic.Character, totals ...int) {
	tb.t.Helper()
	tb.play(func() error {
		_, err := tb.Join(character)
		return err
	}, totals...)
}

func (tb *table) impose(name string, conditions ...string) {
	tb.t.Helper()
	for _, condition := range conditions {
		noError(tb.t, tb.who(name).Impose(condition, nil))
	}
}

func (tb *table) wound(name string, wounds ...string) {
	tb.t.Helper()
	for _, wound := range wounds {
		noError(tb.t, tb.who(name).Wound(wound, ""))
	}
}

func (tb *table) sheet(name string) majestic.Sheet {
	tb.t.Helper()
	sheet, err := tb.who(name).Sheet()
	noError(tb.t, err)
	return sheet
}

func (tb *table) snapshot() (state []string) {
	tb.t.Helper()
	for _, c := range tb.Combatants() {
		sheet, err := json.Marshal(tb.sheet(c.Name()))
		noError(tb.t, err)
		state = append(state, string(sheet))
	}
	return append(state, fmt.Sprint(tb.Round(), tb.turn(), tb.ActionsLeft(), legalNow(tb.Fight), len(tb.events)))
}

// refuse checks that actions get exactly this error, and change nothing.
func (tb *table) refuse(name, message string, actions ...majestic.Action) {
	tb.t.Helper()
	before := tb.snapshot()
	noError(tb.t, tb.SetRoller(realDice(4, 0, 0, 0)))
	if err := tb.Act(name, actions...); !errors.Is(err, rules.ErrIllegal) || err.Error() != message {
		tb.t.Errorf("got the error %v, want the illegal action %q", err, message)
	}
	wantSame(tb.t, tb.snapshot(), before)
}

func (tb *table) turn() string {
	if c := tb.Current(); c != nil {
		return c.Name()
	}
	return "nobody"
}

func realDice(totals ...int) *dice.Roller {
	rolls := make([]string, len(totals))
	for i, n := range totals {
		rolls[i] = strconv.Itoa(n)
	}
	return dice.Real(rolls...)
}

func told[E rules.Event](events []rules.Event, tell func(E) string) (lines []string) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			lines = append(lines, tell(e))
		}
	}
	return lines
}

// wantRolls checks the modifiers of each roll of one kind.
func (tb *table) wantRolls(kind rules.Kind, want ...string) {
	tb.t.Helper()
	got := told(tb.events, func(e rules.Rolled) string {
		if e.Kind != kind {
			return ""
		}
		parts := make([]string, len(e.Parts))
		for i, p := range e.Parts {
			parts[i] = fmt.Sprintf("%s %+d", p.Name, p.Amount)
		}
		return strings.Join(parts, ", ")
	})
	wantSame(tb.t, slices.DeleteFunc(got, func(line string) bool { return line == "" }), want)
}

func (tb *table) wantAttacks(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.Attacked) string {
		return fmt.Sprintf("%s %s, %d to %d (%s)", map[bool]string{true: "hits", false: "misses"}[e.Hit], e.Target, e.Total, e.DefenseTotal, e.Defense)
	}), want)
}

func (tb *table) wantActions(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e majestic.Acted) string { return e.Action.String() }), want)
}

func (tb *table) wantManeuvers(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e majestic.Maneuvered) string { return e.Maneuver }), want)
}

func (tb *table) wantOrder(want ...string) {
	tb.t.Helper()
	var got []string
	for _, c := range tb.Order() {
		got = append(got, c.Name())
	}
	wantSame(tb.t, got, want)
}

// boxes counts the marks in each row of the standard track, from Scratch up.
type boxes [5]int

func (tb *table) wantBoxes(name string, want boxes) {
	tb.t.Helper()
	var got boxes
	for row := range got {
		got[row] = tb.who(name).Wounds().Marked(row)
	}
	wantSame(tb.t, got, want)
}

func wantSame[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), mention) {
		t.Errorf("got the error %v, want one that says %q", err, mention)
	}
}
