package narrate

import (
	"io"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// Sheet writes the sheet of every combatant in f, as it stands.
func Sheet(w io.Writer, f *rules.Fight, style Style) error {
	p, system := page{w: w, Style: style}, systemNamed(f.System())
	for _, c := range f.Combatants() {
		s := c.Summary()
		lines := [][]text{{"Skills", system.ratings(c.Skills())}, {"Ratings", system.ratings(s.Ratings)}}
		if system.sheet != nil {
			lines = append(lines, system.sheet(c)...)
		}
		lines = append(lines, [][]text{
			{"Wounds", style.trackInLine(s.Track)},
			{"Stress", stress(s.Stress)},
			{"Hindered", hindrances(s.Penalty, s.NextActionPenalty, s.Bleeding)},
			{"Situations", signed(s.Situations) + when(len(s.Situations) > 0, " to attackers")},
			{"Effects", list(s.Effects, effect)},
			{"Aspects", list(s.Aspects, aspect)},
			{"Fate points", when(s.FatePoints > 0, say("%d", s.FatePoints))},
			{"Powers", list(c.Powers(), plain)},
			{"Resources", byName(s.Resources)},
			{"Tags", list(c.Tags(), plain)},
			{"Vars", byName(s.Vars)},
		}...)
		p.heading(plain(s.Name) + bracket(plain(s.Side), when(!c.Standing(), plain(s.Status.String()))))
		p.table(slices.DeleteFunc(lines, func(line []text) bool { return line[1] == "" }))
	}
	return p.err
}
