package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A spot is a point, and all who are on it.
type spot struct {
	at       rules.Point
	names    []string
	standing []string // the side of each who stands
}

func (p spot) String() string { return strings.Join(p.names, ", ") + " at " + p.at.String() }

// Field draws where everyone is: as a line of distances if they are on one line, and
// otherwise as a map. Without a field it returns "".
func (s Screen) Field(v encounter.View) string {
	spots := s.spots(v)
	if len(spots) == 0 {
		return ""
	}
	if !inLine(spots) {
		return s.grid(spots, v.Combatants[0].Side)
	}
	line := spots[0].String()
	for i, next := range spots[1:] {
		line += " " + s.paint(ansi.Cyan, fmt.Sprintf("--%dft--", spots[i].at.Distance(next.at))) + " " + next.String()
	}
	return s.hang("Field: ", line)
}

// spots returns the spots from left to right. The fallen are on them, but not those who have gone.
func (s Screen) spots(v encounter.View) (spots []spot) {
	present := slices.DeleteFunc(slices.Clone(v.Combatants), func(c encounter.CombatantView) bool {
		return c.At == nil || c.Status == rules.Escaped || c.Status == rules.Removed
	})
	slices.SortStableFunc(present, func(a, b encounter.CombatantView) int { return cmp.Or(a.At.X-b.At.X, a.At.Y-b.At.Y) })
	nameWidth := maxNameWidth
	if s.Width > 0 {
		nameWidth = min(nameWidth, max(s.Width-len("Field: ,"), minNameWidth))
	}
	for _, c := range present {
		if len(spots) == 0 || spots[len(spots)-1].at != *c.At {
			spots = append(spots, spot{at: *c.At})
		}
		p, name := &spots[len(spots)-1], ansi.Shorten(names.Printable(c.Name), nameWidth)
		if c.Status == rules.Standing {
			p.standing = append(p.standing, c.Side)
		} else {
			name += " (" + c.Status.String() + ")"
		}
		p.names = append(p.names, name)
	}
	return spots
}

func inLine(spots []spot) bool {
	a, b := spots[0].at, spots[len(spots)-1].at
	return !slices.ContainsFunc(spots, func(p spot) bool {
		return int64(p.at.X-a.X)*int64(b.Y-a.Y) != int64(p.at.Y-a.Y)*int64(b.X-a.X)
	})
}

// The most squares of a map. A square is two columns wide, and so looks square.
const maxAcross, maxDown = 36, 13

// grid draws a map with a mark on each square that is taken, and under it who is at each mark.
func (s Screen) grid(spots []spot, firstSide string) string {
	low, high := spots[0].at, spots[len(spots)-1].at
	for _, p := range spots {
		low.Y, high.Y = min(low.Y, p.at.Y), max(high.Y, p.at.Y)
	}
	across := max(2, min(maxAcross, cmp.Or(s.Width, 2*maxAcross)/2))
	feet := squareSize(max((high.X-low.X-1)/(across-1), (high.Y-low.Y-1)/(maxDown-1)) + 1)
	squareOf := func(at rules.Point) rules.Point {
		return rules.Point{X: (at.X - low.X + feet/2) / feet, Y: (at.Y - low.Y + feet/2) / feet}
	}
	taken := map[rules.Point][]spot{}
	for _, p := range spots {
		taken[squareOf(p.at)] = append(taken[squareOf(p.at)], p)
	}
	var drawn, key strings.Builder
	free, last := marks, squareOf(high)
	for y := range last.Y + 1 {
		row := slices.Repeat([]string{s.paint(ansi.Faint, ".")}, last.X+1)
		for x := range row {
			here := taken[rules.Point{X: x, Y: y}]
			if here == nil {
				continue
			}
			var who, sides []string
			for _, p := range here {
				who, sides = append(who, p.String()), append(sides, p.standing...)
			}
			mark := markFor(who[0], free)
			free, row[x] = strings.Replace(free, mark, "", 1), s.paint(colorOf(sides, firstSide), mark)
			key.WriteString(s.hang(" "+row[x]+" ", strings.Join(who, "; ")))
		}
		drawn.WriteString(" " + strings.Join(row, " ") + "\n")
	}
	return s.hang("Field: ", fmt.Sprintf("a square is %d ft, and the top left is %s", feet, low)) + drawn.String() + key.String()
}

// squareSize returns the first of 5, 10, 20, 50, 100 and so on that is at least so many feet.
func squareSize(least int) int {
	for size := 5; ; size *= 10 {
		for _, times := range []int{1, 2, 4} {
			if size*times >= least {
				return size * times
			}
		}
	}
}

// marks are one column wide in any terminal, as a name's own letter may not be.
const marks = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// markFor returns a name's first letter if that is free, or else the first mark that is, or else "*".
func markFor(name, free string) string {
	for _, mark := range []string{name[:1], strings.ToLower(name[:1])} {
		if strings.Contains(free, mark) {
			return mark
		}
	}
	return (free + "*")[:1]
}

// colorOf tells whether those who stand on a square are of the first side, of others, or of both.
func colorOf(sides []string, first string) ansi.Color {
	switch {
	case len(sides) == 0:
		return ansi.Faint
	case !slices.Contains(sides, first):
		return ansi.Red
	case len(slices.Compact(sides)) > 1:
		return ansi.Yellow
	}
	return ansi.Green
}
