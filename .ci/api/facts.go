package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// facts describe a surface in lines of the form "OWNER: FACT". Most are offers,
// which may be added and never removed. One that starts with "needs" is a
// demand on the user: it may be removed, and added only along with its owner.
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
	for _, line := range missing(was, is) {
		if !strings.Contains(line, ": needs ") {
			breaks = append(breaks, line+" (removed)")
		}
	}
	for _, line := range missing(is, was) {
		owner, _, demand := strings.Cut(line, ": needs ")
		if demand && slices.ContainsFunc(was, func(old string) bool { return strings.HasPrefix(old, owner+": ") }) {
			breaks = append(breaks, line+" (added)")
		}
	}
	return breaks, nil
}
