// Package rules holds what Fray's systems share.
//
// Each system's fight embeds a [Fight], and each of its combatants a
// [Combatant], so their methods are the same everywhere. A house [Rule], a
// [HouseAction] or a [Power] is written against these types and serves any system.
//
// # Commands
//
// Whatever changes a fight is all or nothing. If it is illegal, a hook fails
// or the dice run out, it returns an error, the fight is as it was, and the
// roller will serve the same draws again. Each [Event] is delivered once, when
// the command has succeeded. A [Decider] that cannot answer yet stops a
// command in the same way, with a [*Pending].
//
// A hook may call the methods that change a combatant, such as
// [Combatant.AddEffect]; they become part of the running command. It may not
// start a command of its own, such as a round.
//
// One goroutine may use a fight at a time. Its clones are independent, but
// they share the hooks.
//
// # The field
//
// If combatants join with a [Point] each, distance matters. A rule reads it with
// [Combatant.DistanceTo], [Combatant.Near] and [Combatant.NearestFoe], and changes it with
// [Combatant.Place], [Combatant.MoveToward] and [Combatant.MoveAwayFrom]. [Flanking] says
// who decides that one is flanked. docs/field.md gives the rules.
//
// # A system of your own
//
// [Engine] and [State] are for building a rule system, as the three systems and
// examples/fudge are built. A program that only plays fights needs neither.
//
// # Structs
//
// Later versions may add fields, so name them in a literal. Small values such as
// [Part], [Effect], [Value] and [Outcome] will stay comparable with ==. Gear is
// not comparable: compare its Name.
package rules
