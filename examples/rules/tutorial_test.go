package rules_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frayrpg/fray/lua"
)

const tutorial = "../../docs/lua.md"

// blocks returns the tutorial's fenced blocks in a language.
func blocks(t *testing.T, language string) (found []string) {
	t.Helper()
	fence := regexp.MustCompile("(?s)```" + language + "\r?\n(.*?)```")
	for _, match := range fence.FindAllStringSubmatch(read(t, tutorial), -1) {
		found = append(found, strings.ReplaceAll(match[1], "\r", ""))
	}
	if found == nil {
		t.Fatalf("the tutorial has no %s block", language)
	}
	return found
}

// A block is a part of house.lua, unless its first line names another file.
func TestTheTutorialDoesWhatItSays(t *testing.T) {
	var house, printed strings.Builder
	for _, block := range blocks(t, "lua") {
		switch first, _, _ := strings.Cut(block, "\n"); first {
		case "-- wrong.lua":
			err := lua.Check("wrong.lua", block).Err()
			if fault, ok := errors.AsType[*lua.Error](err); !ok || !strings.Contains(fault.Message, "vars") {
				t.Errorf("wrong.lua: got %v, want an error that points to vars", err)
			}
		case "-- hunt.lua":
			scenario := lua.Scenario{
				Host: lua.Host{Print: func(line string) { printed.WriteString(line + "\n") }},
				FS:   fstest.MapFS{"house.lua": {Data: []byte(house.String())}},
			}
			if err := scenario.Run("hunt.lua", block); err != nil {
				t.Fatal(err)
			}
		default:
			house.WriteString(block)
			check(t, "house.lua", house.String())
		}
	}
	if want := blocks(t, "text")[0]; !strings.HasPrefix(printed.String(), want) {
		t.Errorf("hunt.lua printed:\n%s\nwant it to begin:\n%s", &printed, want)
	}
}

func TestTheTutorialListsEveryRecipe(t *testing.T) {
	text := read(t, tutorial)
	for _, file := range recipes(t) {
		if !strings.Contains(text, "| ["+file+"](../examples/rules/"+file+")") {
			t.Errorf("its cookbook has no row for %s", file)
		}
	}
}
