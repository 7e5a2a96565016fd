package plan

import (
	"strconv"
	"strings"
)

// Numbered splits the name of one of a count, such as "Orc 2". Any other name has the number 0.
func Numbered(name string) (count string, number int) {
	if i := strings.LastIndex(name, " "); i > 0 {
		if n, err := strconv.ParseUint(name[i+1:], 10, 30); err == nil && n > 0 {
			return name[:i], int(n)
		}
	}
	return name, 0
}

// Words returns those that stand for a combatant: its side, its name, and the name of its count.
func Words(name, side string) []string {
	if count, number := Numbered(name); number > 0 {
		return []string{side, name, count}
	}
	return []string{side, name}
}

// StandsFor reports whether a word is one of a combatant's [Words], in any case.
func StandsFor(word, name, side string) bool {
	key := SideKey(word)
	for _, own := range Words(name, side) {
		if SideKey(own) == key {
			return true
		}
	}
	return false
}
