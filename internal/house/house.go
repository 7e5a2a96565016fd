// Package house holds what the House types of the three systems do alike.
package house

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// Track finds one of a house's tracks, in any case, or the standard one.
func Track(name string, tracks map[string]*track.Track, standard *track.Track) (*track.Track, error) {
	known := append([]string{"standard"}, slices.Sorted(maps.Keys(tracks))...)
	key, err := names.Latest("track", name, known, func(key string) string { return key })
	if err != nil {
		return nil, err
	}
	return cmp.Or(tracks[key], standard), nil
}

// CheckTactic reports what is wrong with a tactic, or nil.
func CheckTactic(name string, hasChoose bool) error {
	if err := names.Check(name); err != nil {
		return fmt.Errorf("a tactic: %w", err)
	}
	if !hasChoose {
		return fmt.Errorf("the tactic %q has no Choose function", name)
	}
	return nil
}

// CheckAll returns the first thing that is wrong with any of all, or nil.
func CheckAll[T interface{ Check() error }](all []T) error {
	for _, one := range all {
		if err := one.Check(); err != nil {
			return err
		}
	}
	return nil
}
