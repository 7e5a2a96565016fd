package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// facts describe a surface in lines of the form "OWNER: FACT". Most are offers,
// which may be added and never removed. Three kinds differ, by their first words:
//
//   - "needs" is a demand on the user: it may go, and may come only with its owner.
//   - "comes as" is the type of some output: it may not go, and may come only with its owner.
//   - "holds" lists the keys of an object with no public name: it may gain more.
type facts []string

func (f *facts) add(owner, format string, args ...any) {
	*f = append(*f, owner+": "+fmt.Sprintf(format, args...))
}

func (f facts) text() (string, error) {
	if len(f) == 0 {
		return "", errors.New("found nothing to record")
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(f))), "\n") + "\n", nil
}

func factBreaks(before, after string) (breaks []string, _ error) {
	was, is := lines(before), lines(after)
	added := missing(is, was)
	for _, line := range missing(was, is) {
		if !strings.Contains(line, ": needs ") && !slices.ContainsFunc(added, func(now string) bool { return grew(line, now) }) {
			breaks = append(breaks, line+" (removed)")
		}
	}
	for _, line := range added {
		owner, fact, _ := strings.Cut(line, ": ")
		binding := strings.HasPrefix(fact, "needs ") || strings.HasPrefix(fact, "comes as ")
		if binding && slices.ContainsFunc(was, func(old string) bool { return strings.HasPrefix(old, owner+": ") }) {
			breaks = append(breaks, line+" (added)")
		}
	}
	return breaks, nil
}

// grew reports whether two lines tell of an object that has kept all of its keys.
func grew(before, after string) bool {
	owner, had, isObject := strings.Cut(before, ": holds ")
	has, sameOwner := strings.CutPrefix(after, owner+": holds ")
	return isObject && sameOwner && len(missing(strings.Fields(had), strings.Fields(has))) == 0
}
