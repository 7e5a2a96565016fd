// Package fray is the overview of Fray, a library that runs tabletop combat in
// the Fudge family, explains every roll and gives its exact odds. The code is
// in the packages below.
//
//   - [github.com/frayrpg/fray/dice]: rollers, Fudge dice and dice notation
//   - [github.com/frayrpg/fray/dice/odds]: exact odds of anything that rolls dice
//   - [github.com/frayrpg/fray/dice/sim]: seeded, parallel trials of anything that rolls dice
//   - [github.com/frayrpg/fray/track]: wound and stress tracks, as data
//   - [github.com/frayrpg/fray/rules]: what the systems share: rolls, house rules, effects, events and questions
//   - [github.com/frayrpg/fray/fate]: Fate 2 combat
//   - [github.com/frayrpg/fray/majestic]: Majestic Realms combat
//   - [github.com/frayrpg/fray/mass]: mass combat, with Fate characters among the units
//   - [github.com/frayrpg/fray/lua]: the same API in Lua, for house rules and scenarios
//   - [github.com/frayrpg/fray/encounter]: encounter files, the odds of whole fights, and tables with questions, undo and saves
//
// All chance comes through a roller that the caller gives, so a seed repeats a
// fight. Every command is all or nothing. The library never prints, exits or
// reads a file unasked.
package fray
