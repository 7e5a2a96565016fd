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
//
// # Where each rule is
//
//	Force and refresh                   unit.go: Force, Refresh
//	the verbs                           action.go: verbs
//	the order of a round                round.go: playRound
//	the Morale table                    morale.go: StandardMorale, testMorale
//	maneuvers                           round.go: maneuver
//	moves and retreats on a field       field.go: move, tripOf, retreat
//	reach and range                     field.go: reachOf, checkReach, outranges
//	which defense applies               attack.go: defend, dodges
//	an opposed test                     attack.go: clash
//	the least total that harms          attack.go: minTotalToHit
//	damage, Resolve and Alertness       package fate: host.Land, host.Defend
//	stress                              consequence.go: takeStress
//	consequences and breaking           consequence.go: lower, breaks, highest
//	a character's powers and first aid  character.go: use, giveFirstAid
//	flight and rest                     round.go: escape, RestOnly
//	acting after the battle             aftermath.go: isPeaceful, actAfterBattle
//	a house's own actions               house_action.go: attempt, checkFree
//	what comes first                    round.go: takeWhatComesFirst
//	forbidding                          house_action.go: allow
//	the built-in tactics                tactics.go: builtInAction, approach, followTactics
package mass
