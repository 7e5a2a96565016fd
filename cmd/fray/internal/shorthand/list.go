package shorthand

import (
	"fmt"
	"slices"
	"strings"
)

// maxListed is the most names that an error lists.
const maxListed = 12

// either lists names, as in "rest, resource or redo".
func either(all []string) string {
	switch last := len(all) - 1; {
	case last >= maxListed:
		return fmt.Sprintf("%s or %d more", strings.Join(all[:maxListed-1], ", "), len(all)-maxListed+1)
	case last > 0:
		return strings.Join(all[:last], ", ") + " or " + all[last]
	}
	return strings.Join(all, "")
}

// distinct leaves out repeats and empty names.
func distinct(all []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}

// among returns those of some that are in all.
func among(some, all []string) []string {
	in := make(map[string]bool, len(all))
	for _, name := range all {
		in[name] = true
	}
	return slices.DeleteFunc(slices.Clone(some), func(name string) bool { return !in[name] })
}

// each returns the distinct names of items. One named "" is left out.
func each[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return distinct(all)
}

func only(applies bool, name string) string {
	if applies {
		return name
	}
	return ""
}
