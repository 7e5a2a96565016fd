package screen

import (
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/chart"
)

// Odds draws each side's chance of winning.
func (s Screen) Odds(f *encounter.Forecast) string {
	title := "Exact odds, if the tactics play on:"
	if !f.Exact {
		title = fmt.Sprintf("Estimated odds, from %d trials in which the tactics play on:", f.Trials)
	}
	var lines []string
	for _, side := range slices.Sorted(maps.Keys(f.Win)) {
		in := f.Interval[side]
		lines = append(lines, chanceLine(f.Win[side], side+" wins"+when(!f.Exact, interval(in.Low, in.High))))
	}
	if f.Draw > 0 {
		lines = append(lines, chanceLine(f.Draw, "draw"))
	}
	return s.Say(title) + s.Entries(lines) + s.Say(fmt.Sprintf("On average it ends in round %.1f.", f.MeanRounds))
}

// Hint draws a combatant's choices, best first.
func (s Screen) Hint(h *encounter.Hint) string {
	how, tied := "exactly", "* As good as the first."
	if !h.Exact {
		how, tied = fmt.Sprintf("estimated from %d trials of each", h.Trials), "* These trials cannot tell it apart from the first."
	}
	var lines []string
	note := ""
	for _, c := range h.Choices {
		text := c.Phrase(s.Ladder)
		if !h.Exact {
			text += interval(*c.Low, *c.High)
		}
		if c.Tied {
			text, note = text+" *", s.Say(tied)
		}
		lines = append(lines, chanceLine(c.Win, text))
	}
	return s.Say(fmt.Sprintf("The chance that %s wins after each choice of %s's, %s:", h.Side, h.Who, how)) + s.Entries(lines) + note
}

func chanceLine(p float64, text string) string {
	return fmt.Sprintf("%9v  \t%s", chart.Percent(p), text)
}

func interval(low, high float64) string {
	return fmt.Sprintf(" (%v to %v)", chart.Percent(low), chart.Percent(high))
}
