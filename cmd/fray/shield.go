package main

import (
	"slices"
	"strings"
)

// valueFlags are those flags of roll and odds that take the next argument.
var valueFlags = []string{"--seed", "--depth", "--attack", "--on", "--rules", "--set", "--without", "--svg", "--workers", "--max-memory"}

// shieldDice moves the notation of "fray roll" or "fray odds" behind "--", where
// a leading minus is not taken for a flag.
func shieldDice(args []string) []string {
	command := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if command < 0 || args[command] != "roll" && args[command] != "odds" {
		return args
	}
	flags := slices.Clone(args[:command+1])
	var notation []string
	for i := command + 1; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			notation = append(notation, args[i+1:]...)
			break
		}
		if arg == "-h" || strings.HasPrefix(arg, "--") || slices.Contains(valueFlags, args[i-1]) {
			flags = append(flags, arg)
		} else {
			notation = append(notation, arg)
		}
	}
	if len(notation) == 0 || slices.Contains(valueFlags, args[len(args)-1]) {
		return flags
	}
	return slices.Concat(flags, []string{"--"}, notation)
}
