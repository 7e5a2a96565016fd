package fate_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A table plays a fight with real dice, and keeps the events of its last round.
type table struct {
	*fate.Fight
	t      *testing.T
	events []rules.Event
}

func seat(t *testing.T, characters ...fate.Character) *table {
	t.Helper()
	return seatWith(t, fate.Options{}, characters...)
}

func seatWith(t *testing.T, options fate.Options, characters ...fate.Character) *table {
	t.Helper()
	f, err := fate.NewFight(dice.Real(), options, characters...)
	noError(t, err)
	tb := &table{Fight: f, t: t}
	f.Listen(func(e rules.Event) { tb.events = append(tb.events, e) })
	return tb
}

func (tb *table) who(name string) *fate.Combatant {
	tb.t.Helper()
	c, err := tb.Combatant(name)
	noError(tb.t, err)
	return c
}

func (tb *table) declare(name string, actions ...fate.Action) {
	tb.t.Helper()
	noError(tb.t, tb.Declare(name, actions...))
}

// attack declares one attack for each pair of attacker and target.
func (tb *table) attack(pairs ...string) {
	tb.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		tb.declare(pair[0], fate.Attack.On(pair[1]))
	}
}

// resolve plays a round that must roll exactly these dice: the tests in the
// encounter's order, and then each attack followed by its defense.
func (tb *table) resolve(totals ...int) {
	tb.t.Helper()
	tb.play(tb.Resolve, totals)
}

// step is resolve with the tactics choosing.
func (tb *table) step(totals ...int) {
	tb.t.Helper()
	tb.play(tb.Step, totals)
}

func (tb *table) play(round func() error, totals []int) {
	tb.t.Helper()
	roller := realDice(totals...)
	tb.events = nil
	noError(tb.t, tb.SetRoller(roller))
	noError(tb.t, round())
	if roller.Fudge(); roller.Err() == nil {
		tb.t.Fatalf("the round did not roll all of %v", totals)
	}
}

func realDice(totals ...int) *dice.Roller {
	var rolls []string
	for _, n := range totals {
		rolls = append(rolls, strconv.Itoa(n))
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

func listParts(parts []rules.Part) string {
	var list []string
	for _, p := range parts {
		list = append(list, fmt.Sprintf("%s %+d", p.Name, p.Amount))
	}
	return strings.Join(list, ", ")
}

func (tb *table) wantRolls(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.Rolled) string { return e.Who + ": " + listParts(e.Parts) }), want)
}

func (tb *table) wantAttacks(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.Attacked) string {
		verb := "misses"
		if e.Hit {
			verb = "hits"
		}
		return fmt.Sprintf("%s %s %s, %d to %d (%s)", e.Attacker, verb, e.Target, e.Total, e.DefenseTotal, e.Defense)
	}), want)
}

func (tb *table) wantDamage(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.Damaged) string { return e.Target + ": " + listParts(e.Parts) }), want)
}

func (tb *table) wantLapses(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e rules.Lapsed) string { return e.Who + ", " + e.Action + ": " + e.Reason }), want)
}

func (tb *table) wantMoves(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e fate.Moved) string { return fmt.Sprintf("%s %d ft", e.Who, e.Feet) }), want)
}

// slots counts the marks in each row of the standard track, from Scratched up.
type slots [5]int

func (s slots) record() track.Record {
	marked := map[string]int{}
	for i, row := range fate.Track().Rows() {
		marked[row.Name] = s[i]
	}
	return track.Record{Marked: marked}
}

func slotsOf(r track.Record) (s slots) {
	for i, row := range fate.Track().Rows() {
		s[i] = r.Marked[row.Name]
	}
	return s
}

func (tb *table) wantSlots(name string, want slots) {
	tb.t.Helper()
	wantSame(tb.t, slotsOf(tb.who(name).Wounds().Record()), want)
}

func (tb *table) wantOutcome(winner string, reason rules.Reason, rounds int) {
	tb.t.Helper()
	got, _ := tb.Outcome()
	wantSame(tb.t, got, rules.Outcome{Winner: winner, Reason: reason, Rounds: rounds})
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

func wantError(t *testing.T, err error, mentions ...string) {
	t.Helper()
	for _, text := range mentions {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got the error %v, want one that says %q", err, text)
		}
	}
}
