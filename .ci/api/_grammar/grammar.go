package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

// This file is laid over cmd/fray, where it prints kong's model in place of running.
func init() {
	printGrammar("fray", kong.Must(&commands{}).Model.Node)
	os.Exit(0)
}

func printGrammar(command string, node *kong.Node) {
	fmt.Printf("%s: command\n", command)
	for _, alias := range node.Aliases {
		fmt.Printf("%s: alias %s\n", command, alias)
	}
	for _, argument := range node.Positional {
		printGrammarValue(command, fmt.Sprint("argument ", argument.Position+1), argument)
	}
	for _, flag := range node.Flags {
		printGrammarValue(command, "--"+flag.Name, flag.Value)
		if flag.Short != 0 {
			fmt.Printf("%s: -%c for --%s\n", command, flag.Short, flag.Name)
		}
		for _, alias := range flag.Aliases {
			fmt.Printf("%s: --%s for --%s\n", command, alias, flag.Name)
		}
	}
	for _, child := range node.Children {
		printGrammar(command+" "+child.Name, child)
	}
}

func printGrammarValue(command, name string, value *kong.Value) {
	if value.Flag != nil && !value.IsBool() {
		name += " VALUE"
	}
	fmt.Printf("%s: %s\n", command, name)
	if value.Required {
		fmt.Printf("%s: needs %s\n", command, name)
	}
	if value.IsCumulative() {
		fmt.Printf("%s: %s repeats\n", command, name)
	}
	if value.HasDefault {
		fmt.Printf("%s: %s defaults to %q\n", command, name, value.Default)
	}
	if value.Enum != "" {
		for _, word := range value.EnumSlice() {
			fmt.Printf("%s: %s may be %q\n", command, name, word)
		}
	}
}
