// Package track keeps count of harm.
//
// A [Track] is a table of rows, each a band of damage with some slots, and
// [Wounds] is what has been marked on one. [Stress] is a single line of
// numbered slots. No game is built in: a system's track is a value.
package track
