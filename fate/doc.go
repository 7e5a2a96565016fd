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
//
// # Where each rule is
//
//	the ladder                      rating.go
//	weapons and armor               weapon.go, armor.go
//	armor's penalty on movement     skill.go: ability
//	the verbs                       action.go: verbs
//	which actions go together       legal.go: checkTogether, checkChain
//	the order of a round            round.go: playRound
//	-2 for each extra action        round.go: roundRoll
//	follow-ups                      perform.go: perform
//	tests, maneuvers and first aid  perform.go: test, giveFirstAid
//	moves, sprints and flight       movement.go: move, escape
//	the order of moves on a field   field.go: moveAll, stepAll
//	whether an attack reaches       field.go: checkReach, tooFarInRound
//	closing in                      field.go: approachOf, allowedApproach
//	which defense applies           defense.go: defend, resistOrNotice
//	whether an attack hits          attack.go: hits
//	margin + weapon - armor         attack.go: Land
//	the wound track                 wound.go: standardTrack
//	acting after the fight          aftermath.go: arePeaceful, actAfterFight
//	rest and recovery               recovery.go: RestOnly
//	powers                          power.go: use
//	a house's own actions           house_action.go: attempt
//	what comes first                round.go: playActions, playPart
//	forbidding                      house_action.go: allow, begin
//	the built-in tactics            tactics.go: followTactics, nextBest
package fate
