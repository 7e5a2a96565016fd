// Package dice rolls Fudge dice and dice notation.
//
// All chance in Fray comes through a [Roller]. [Seeded] makes one that repeats
// and can be saved, [FromSource] draws on any math/rand/v2 Source, and [Real]
// reads out dice that were rolled at a table.
//
// [Parse] reads notation such as "4dF+Good" or "4d6kh3" into an [Expr], which
// can be rolled any number of times.
package dice
