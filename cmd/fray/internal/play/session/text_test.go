package session

import (
	"bufio"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frayrpg/fray/cmd/fray/internal/play/screen"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// played returns what is shown as a person types lines in a Majestic fight with
// real dice, where Ann has the first turn.
func played(t *testing.T, lines ...string) (*encounter.Table, string) {
	t.Helper()
	enc, err := encounter.Parse("e.yaml", []byte(`{system: majestic, options: {initiative: static}, combatants: [
  {name: Ann, side: red, weapon: sword}, {name: Bo, side: blue, weapon: sword}, {name: Cy, side: blue}]}`))
	if err != nil {
		t.Fatal(err)
	}
	s, _ := attended(t, filepath.Join(t.TempDir(), "save"), lines...)
	if s.Table, err = enc.NewTable(encounter.TableOptions{Dice: encounter.DiceReal}); err != nil {
		t.Fatal(err)
	}
	var shown strings.Builder
	s.Display = NewText(s.Table, bufio.NewWriter(&shown), &shown, func() screen.Screen { return screen.Screen{} })
	if err := s.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return s.Table, strings.Join(strings.Fields(shown.String()), " ")
}

func TestUnnamedModifiersAddUpBeforeAndDuringARoll(t *testing.T) {
	table, shown := played(t, "mod ann +1", "mod ann +1", "effect ann +1", "test ann climb", "mod ann +1", "mod ann +1")
	if total := table.Question().Rolls[0].Total; total != 5 || strings.Contains(shown, "replaces") {
		t.Errorf("the modifiers come to %d after: %s", total, shown)
	}
}

func TestAModifierSaysWhichOneItReplaces(t *testing.T) {
	for _, lines := range [][]string{
		{"mod ann +1 sun", "mod ann +2 sun", "test ann climb"},
		{"effect ann +1 sun", "effect ann +2 Sun", "test ann climb"},
		{"mod ann +1 sun", "test ann climb", "mod ann +2 sun"},
		{"test ann climb", "mod ann +1 sun", "mod ann +2 sun"},
	} {
		if table, shown := played(t, lines...); table.Question().Rolls[0].Total != 2 || strings.Count(shown, "That replaces sun +1.") != 1 {
			t.Errorf("%q: %s", lines, shown)
		}
	}
}

func TestAnAnswerIsToldOnce(t *testing.T) {
	_, shown := played(t, "assign all", "go", "attack bo", "dodge", "+2", "0", "aim")
	if strings.Contains(shown, "* Ann:") || strings.Contains(shown, "* Bo:") ||
		!strings.Contains(shown, "Bo dodges") || !strings.Contains(shown, "Ann chooses aim") {
		t.Error(shown)
	}
}

func TestAssignAndAlwaysTakeSeveralCombatantsOrASide(t *testing.T) {
	for want, lines := range map[string][]string{
		"Ann Sam, Bo, Cy Sam":     {"assign ann, cy Sam"},
		"Ann, Bo Sam, Cy Sam":     {"assign blue to Sam"},
		"Ann, Bo Sam, Cy":         {"assign all Sam", "assign red and cy tactics"},
		"Ann, Bo dodge, Cy dodge": {"always blue defense dodge"},
		"Ann dodge, Bo, Cy dodge": {"always all defense dodge", "always bo defense ask"},
		"Ann, Bo, Cy":             {"assign ann, nobody Sam", "assign ann bo", "always blue defense duck"},
		"Ann Cy, Bo, Cy":          {`assign ann "Cy"`},
	} {
		table, shown := played(t, lines...)
		var seats []string
		for _, c := range table.View().Combatants {
			seats = append(seats, strings.TrimSpace(c.Name+" "+c.Player+c.Always["defense"]))
		}
		if got := strings.Join(seats, ", "); got != want {
			t.Errorf("%q: got %q, want %q, after: %s", lines, got, want, shown)
		}
	}
}

func TestTheHintForRealDiceShowsFudgeFacesOnlyUnder4dF(t *testing.T) {
	d6, err := dice.Parse("1d6-1d6")
	if err != nil {
		t.Fatal(err)
	}
	for want, house := range map[string][]rules.Rule{"as + - 0 +": nil, "as the dice are asked for": {rules.Dice(d6)}} {
		enc, err := encounter.Loader{Fate: fate.House{Rules: house}}.Parse("e.yaml", []byte(`{system: fate, combatants: [{name: Ann}, {name: Bo}]}`))
		if err != nil {
			t.Fatal(err)
		}
		table, err := enc.NewTable(encounter.TableOptions{Dice: encounter.DiceReal})
		if err != nil {
			t.Fatal(err)
		}
		text := NewText(table, nil, nil, func() screen.Screen { return screen.Screen{} })
		if hint := text.screen().Seats(table.View()); !strings.Contains(hint, want) {
			t.Errorf("no %q in %q", want, hint)
		}
	}
}
