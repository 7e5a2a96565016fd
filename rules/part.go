package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// A Part is a named number: a modifier, a situation or a resource.
type Part struct {
	Name   string `json:"name"`
	Amount int    `json:"amount"`
}

// partsOf checks a table of named numbers and returns it in order of name.
func partsOf(what string, table map[string]int) ([]Part, error) {
	if err := checkLength(what, len(table), MaxEntries); err != nil {
		return nil, err
	}
	var parts []Part
	sorted := slices.Sorted(maps.Keys(table))
	for _, name := range sorted {
		if err := names.Check(name); err != nil {
			return nil, fmt.Errorf("a %s: %w", what, err)
		}
		if err := checkNumber(name, table[name]); err != nil {
			return nil, err
		}
		parts = append(parts, Part{name, table[name]})
	}
	if first, again, found := repeated(sorted); found {
		return nil, fmt.Errorf("the %s %q is given twice, once as %q", what, again, first)
	}
	return parts, nil
}

func findPart(parts []Part, name string) int {
	return slices.IndexFunc(parts, func(p Part) bool { return names.Equal(p.Name, name) })
}

func setPart(parts []Part, p Part) []Part {
	if i := findPart(parts, p.Name); i >= 0 {
		parts[i].Amount = p.Amount
		return parts
	}
	return append(parts, p)
}

func partNames(parts []Part) []string {
	list := make([]string, len(parts))
	for i, p := range parts {
		list[i] = p.Name
	}
	return list
}

func partMap(parts []Part) map[string]int {
	if len(parts) == 0 {
		return nil
	}
	table := make(map[string]int, len(parts))
	for _, p := range parts {
		table[p.Name] = p.Amount
	}
	return table
}
