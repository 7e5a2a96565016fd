package screen

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

var colorCode = regexp.MustCompile("\x1b\\[[0-9]+m")

func fighter(name, side string, hurt int) encounter.CombatantView {
	return encounter.CombatantView{Summary: rules.Summary{Name: name, Side: side, Penalty: -hurt, Track: []rules.RowSummary{
		{Name: "Clipped", Slots: 3, Extra: 2, Absorbed: 1}, {Name: "Hurt", Slots: 3, Marked: hurt}, {Name: "Taken out", Slots: 1},
	}}}
}

func viewOf(all ...encounter.CombatantView) encounter.View { return encounter.View{Combatants: all} }

func TestTracksAreDrawnBySideAndFitTheWidth(t *testing.T) {
	view := viewOf(fighter("Jin", "us", 2), fighter("Guard of the north gate 12", "watch", 0), fighter("仁", "us", 0))
	for columns, want := range map[int]string{
		80: `
us                        Clipped Hurt Taken out
 Jin                      ...(X.) XX.  .          -2
 仁                       ...(X.) ...  .
watch
 Guard of the north ga~12 ...(X.) ...  .
`, 30: `
us             Clipped Hur Tak
 Jin           ...(X.) XX. .
    -2
 仁            ...(X.) ... .
watch
 Guard of t~12 ...(X.) ... .
`} {
		if diff := cmp.Diff(want[1:], Screen{Width: columns}.Tracks(view)); diff != "" {
			t.Errorf("%d columns:\n%s", columns, diff)
		}
	}
}

func TestTracksAreDrawnAgainOnlyAsFarAsTheyChange(t *testing.T) {
	cast := func(a, b int) encounter.View {
		return viewOf(fighter("Ann", "us", a), fighter("Bo", "us", b), fighter("Cy", "them", 0))
	}
	for _, c := range []struct {
		now  encounter.View
		rows int
	}{{cast(0, 0), 0}, {cast(1, 0), 1}, {cast(1, 1), 3}} {
		if got := (Screen{}).Changes(cast(0, 0), c.now); strings.Count(got, "(X.)") != c.rows {
			t.Errorf("want %d rows, got\n%s", c.rows, got)
		}
	}
}

func TestUsersTextStaysTextAndColorAddsNothingElse(t *testing.T) {
	const evil = "a\x1b[2J\r\u202eb"
	c := fighter(evil, evil, 1)
	c.Track[0].Name, c.Player, c.Always = evil, evil, map[string]string{evil: evil}
	c.Effects, c.Aspects = []rules.Effect{{Name: evil, Foe: evil}}, []rules.Aspect{{Name: evil, Placed: true}}
	c.Vars, c.Resources = map[string]rules.Value{evil: rules.Text(evil)}, map[string]int{evil: 1}
	c.Declared = []encounter.Action{{Verb: "attack", Target: evil, Weapon: evil}}
	view := viewOf(c)
	view.Current, view.Order, view.Waiting, view.Aspects = evil, []string{evil}, []string{evil}, c.Aspects
	asked := view
	asked.Question = &encounter.Question{Who: evil, Prompt: evil, Default: evil, Choices: []rules.Choice{{ID: evil, Text: evil}}}
	all := func(s Screen) string {
		turn, question := s.Prompt(view, evil, c.Declared), s.Prompt(asked, "", nil)
		return strings.Join([]string{
			s.Status(view, map[string][]encounter.Action{evil: c.Declared}), turn.Lines, turn.Menu, turn.Last, question.Lines, question.Last, s.Legal(evil, c.Declared),
			s.Rules([]encounter.RuleStatus{{Name: evil}}), s.Options([]string{evil}), s.Say(evil), s.Entries([]string{evil + "\t" + evil}),
		}, "")
	}
	plain, colored := all(Screen{Width: 40}), all(Screen{Width: 40, Color: true})
	if strings.ContainsAny(plain, "\x1b\r\u202e") || !strings.Contains(plain, `a\x1b[2J`) {
		t.Errorf("got %q", plain)
	}
	if colored == plain || colorCode.ReplaceAllString(colored, "") != plain {
		t.Error(cmp.Diff(plain, colorCode.ReplaceAllString(colored, "")))
	}
}
