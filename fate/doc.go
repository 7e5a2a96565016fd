// Package fate runs combat by Mark A. Thomas's house rules for Fate 2.
//
// A [Character] is plain data. [Strike] resolves one attack between two of
// them, and [Try] one test. For more, put them in a [Fight]: each round,
// [Fight.Declare] what each does and [Fight.Resolve] it, or let the tactics
// play with Step and Play. [Combatant.Character] gives the character back with
// its wounds.
//
// In reading a [Character], encoding/json passes over a key that it does not know, so a
// program may embed one in a type of its own. To catch a misspelled key, use
// [encoding/json.Decoder.DisallowUnknownFields].
//
// House rules, powers, events and questions are those of package rules, whose
// account of commands applies here. docs/fate.md gives the rules as they are
// played.
package fate
