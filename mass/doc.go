// Package mass runs battles by Mark A. Thomas's mass combat rules for Fate 2.
//
// A [Unit] is plain data. Put units, and any Fate characters, in a [Fight]:
// each round, [Fight.Declare] what each does and [Fight.Resolve] it, or let the
// tactics play with Step and Play. [Combatant.Unit] gives a unit back with its
// consequences.
//
// In a fight, a unit is a [Combatant] and a character is a [fate.Combatant].
// What concerns both takes the [rules.Combatant] that they embed, from which
// [Of] and [fate.Of] give the rest.
//
// In reading a [Unit], encoding/json passes over a key that it does not know, so a
// program may embed one in a type of its own. To catch a misspelled key, use
// [encoding/json.Decoder.DisallowUnknownFields].
//
// House rules, powers, events and questions are those of package rules, whose
// account of commands applies here. docs/mass.md gives the rules as they are
// played.
package mass
