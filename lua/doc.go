// Package lua runs house rules and scenarios that are written in Lua.
//
// [Load] turns a script of house rules into a [House], which serves fights of
// all three systems:
//
//	house, err := lua.Load("house.lua", source)
//	...
//	fight, err := fate.NewFight(dice.Seeded(1), fate.Options{House: house.Fate()}, asha, borin)
//
// A [Host] gives scripts functions, somewhere to print, a context and limits.
// A [Scenario] runs a script that sets up fights and plays them.
//
// Once a script of house rules has loaded it is frozen: what its rules remember
// goes in the fight's vars, so that undo, clones and exact odds stay right.
// docs/lua-rules.md describes what a script can register.
package lua
