package screen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A row is one combatant as the tracks show it.
type row struct {
	side, name string
	heads      []string // of its columns
	cells      []string
	notes      string
	out        bool
}

// Tracks draws everyone's wounds or stress, side by side, and what else is on them.
func (s Screen) Tracks(v encounter.View) string {
	return s.table(s.rows(v)) + s.sceneAspects(v)
}

// maxRedrawn is the largest cast that is drawn whole after each change.
const maxRedrawn = 16

// Changes is [Screen.Tracks] if they differ from before, and otherwise "". It
// draws only those who have changed if that is one within a round, or the fight
// is large. Amid a command it draws only those whose tracks are marked anew.
func (s Screen) Changes(before, now encounter.View) string {
	was := map[string]row{}
	for _, r := range s.rows(before) {
		was[r.name] = r
	}
	amid := now.Question != nil
	changed := slices.DeleteFunc(s.rows(now), func(r row) bool {
		old := was[r.name]
		return slices.Equal(r.cells, old.cells) && (amid || r.side == old.side && r.notes == old.notes)
	})
	scene := when(s.sceneAspects(before) != s.sceneAspects(now), s.sceneAspects(now))
	switch {
	case amid, len(now.Combatants) > maxRedrawn, len(changed) == 1 && before.Round == now.Round:
		return s.table(changed) + scene
	case len(changed) > 0 || len(before.Combatants) != len(now.Combatants):
		return s.Tracks(now)
	}
	return scene
}

func (s Screen) sceneAspects(v encounter.View) string {
	return when(len(v.Aspects) > 0, s.hang("Scene: ", names.Printable(join(", ", aspects(v.Aspects)...))))
}

// rows returns the sides in order of first appearance.
func (s Screen) rows(v encounter.View) (rows []row) {
	place := map[string]int{}
	for _, c := range v.Combatants {
		r := s.row(c)
		if _, seen := place[r.side]; !seen {
			place[r.side] = len(place)
		}
		rows = append(rows, r)
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(place[a.side], place[b.side]) })
	return rows
}

func (s Screen) row(c encounter.CombatantView) row {
	r := row{side: names.Printable(c.Side), name: names.Printable(c.Name), out: c.Status != rules.Standing}
	add := func(head, cell string) {
		r.heads, r.cells = append(r.heads, names.Printable(head)), append(r.cells, cell)
	}
	for _, band := range c.Track {
		add(band.Name, s.boxes(band.Marked, band.Slots)+when(band.Extra > 0, "("+s.boxes(band.Absorbed, band.Extra)+")"))
	}
	if c.Unit {
		add("Stress", s.stress(c))
	}
	for _, rating := range c.Ratings {
		if rating.Name == "Force" {
			add(rating.Name, fmt.Sprint(rating.Amount))
		} else {
			add(rating.Name, ladder.Word(rating.Amount))
		}
	}
	r.notes = join(", ", when(r.out, s.paint(ansi.Red, c.Status.String())), names.Printable(notes(c)))
	return r
}

// maxBoxes is the longest row that is drawn and not counted.
const maxBoxes = 10

func (s Screen) boxes(marked, of int) string {
	if of > maxBoxes {
		return fmt.Sprintf("%d/%d", marked, of)
	}
	return s.paint(ansi.Red, strings.Repeat("X", marked)) + strings.Repeat(".", max(0, of-marked))
}

func (s Screen) stress(c encounter.CombatantView) string {
	marked := c.Stress.Marked()
	if c.Stress.Len() > maxBoxes {
		return fmt.Sprintf("%d of %d", marked, c.Stress.Len())
	}
	boxes := slices.Repeat([]string{"."}, c.Stress.Len())
	for _, slot := range marked {
		boxes[slot-1] = s.paint(ansi.Red, "X")
	}
	return strings.Join(boxes, "")
}

// notes tells what a track does not show.
func notes(c encounter.CombatantView) string {
	bleeding := when(c.Bleeding > 0, "bleeding") + when(c.Bleeding > 1, fmt.Sprintf(" x%d", c.Bleeding))
	if c.Status != rules.Standing {
		return bleeding
	}
	all := []string{
		when(c.Penalty != 0, fmt.Sprintf("%+d", c.Penalty)),
		when(c.NextActionPenalty != 0, fmt.Sprintf("%+d next", c.NextActionPenalty)), bleeding,
	}
	for _, x := range c.Effects {
		all = append(all, when(x.Name != rules.Bleeding || bleeding == "", effect(x)))
	}
	for _, situation := range c.Situations {
		all = append(all, situation.Name)
	}
	all = append(all, aspects(slices.DeleteFunc(slices.Clone(c.Aspects), func(a rules.Aspect) bool { return !a.Placed }))...)
	all = append(all, when(c.FatePoints > 0, fmt.Sprintf("%d fp", c.FatePoints)))
	return join(", ", append(all, byName(c.Resources, " ")...)...)
}

// effect gives a sign only to an amount that is added to rolls.
func effect(x rules.Effect) string {
	amount := when(x.Amount > 1, fmt.Sprint(x.Amount))
	if len(x.On.List()) > 0 && x.Amount != 0 {
		amount = fmt.Sprintf("%+d", x.Amount)
	}
	return join(" ", x.Name, amount, when(x.Weapon+x.Foe != "", "("+join(", ", x.Weapon, x.Foe)+")"))
}

func aspects(all []rules.Aspect) (quoted []string) {
	for _, a := range all {
		quoted = append(quoted, `"`+a.Name+`"`+when(a.Free, " (free)"))
	}
	return quoted
}

func byName[V any](values map[string]V, between string) (items []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		items = append(items, fmt.Sprint(name, between, values[name]))
	}
	return items
}
