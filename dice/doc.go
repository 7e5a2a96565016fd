// Package dice rolls Fudge dice and dice notation.
//
// All chance in Fray comes through a [Roller]. [Seeded] makes one that repeats
// and can be saved, [FromSource] draws on any math/rand/v2 Source, and [Real]
// reads out dice that were rolled at a table.
package dice
