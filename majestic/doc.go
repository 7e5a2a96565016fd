// Package majestic runs Rob Conley's Majestic Realms combat for Fudge.
//
// A [Character] is plain data. [Strike] resolves one attack between two of
// them, and [Try] one test. For more, put them in a [Fight]: [Fight.Start] it,
// and have [Fight.Current] take its two actions with [Fight.Act], or let the
// tactics play with Step and Play. Defenses and maneuvers are questions for the
// fight's decider, and without one the tactics answer.
//
// In reading a [Character], encoding/json passes over a key that it does not know, so a
// program may embed one in a type of its own. To catch a misspelled key, use
// [encoding/json.Decoder.DisallowUnknownFields].
//
// House rules, powers, events and questions are those of package rules, whose
// account of commands applies here. docs/majestic.md gives the rules as they
// are played.
//
// # Where each rule is
//
//	traits and their defaults  trait.go: Traits
//	gear                       weapon.go, armor.go
//	initiative                 initiative.go: compareInitiative, takePlace, SetInitiative
//	the order of turns         turn.go: advance
//	delaying                   delay.go: checkDelay, delay
//	a change for one round     order.go: setOrderAside
//	the verbs                  action.go: verbs
//	when an action is allowed  legal.go: checkStep
//	what an action does        act.go: take, carryOut
//	a second attack            house_action.go: attacksLeft
//	a house's own actions      house_action.go: attempt, freeBit
//	forbidding                 house_action.go: allow
//	the opposed roll           attack.go: contest
//	parry, block and dodge     defense.go: defenseRefusal, defenseRoll
//	damage and threshold       damage.go: damageRoll, thresholdRoll
//	the wound track            wound.go: standardTrack
//	maneuvers by degrees       degrees.go: levelOf, earned
//	banked advantage           banked.go: earnByAdvantage
//	each maneuver              maneuver_table.go: standardManeuvers
//	resisting                  trait.go: resists
//	conditions                 condition.go: hinder, imposable
//	spells and items           power.go: use
//	moves, reach and range     field.go: move, reach, engagedWith, approach
//	the built-in tactics       tactics.go: builtInAction, favorite
package majestic
