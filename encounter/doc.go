// Package encounter is the way in for a program that runs fights of any system:
// a chat bot, a virtual tabletop or a balance study.
//
// It starts from an [Encounter], a YAML or JSON file that says who fights:
//
//	enc, err := encounter.LoadFile("ambush.yaml")
//
// Loading finds everything that is wrong at once, and returns it as [Problems].
// [New] makes an encounter of Go values, with the same checks.
// A [Loader] does the same under house rules, in Go or in Lua. The format is
// described in docs/encounters.md.
//
// # Playing with people
//
// [Encounter.NewTable] gives a [Table]. [Table.Do] takes a [Command], and its
// [Reply] holds the narration, the events and any [Question] that a person must
// answer. [Table.View] is the state for display. [Table.Save] and [Open] keep a
// table between messages. See the example of [Table], and docs/front-ends.md.
//
// The commands are:
//
//   - to play: [Declare], [Withdraw], [Resolve], [Act], [Step] and [Advance];
//   - for questions: [Answer], [Always] and [Cancel];
//   - for the table: [Assign], [SetDice], [LoadRules], [SwitchRule], [Undo] and [Redo];
//   - by the GM's word: [Wound], [Heal], [Join], [Leave], [Modify], [Test], [Rest]
//     and the others that [Commands] lists.
//
// # A campaign
//
// [Table.Party] takes characters and units out of a fight with their wounds, and
// [Encounter.With] brings them to the next. See the example of [Party].
//
// # A balance study
//
// [Encounter.NewFight] gives a fight that the tactics can play. [Simulate] plays
// it many times, and [Compare] plays versions of it on the same dice. [FightOdds]
// and [AttackOdds] are exact. See the example of [Compare].
package encounter
