package shorthand_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

func TestEachLineOfTheManualsTableIsUnderstoodInAnExampleEncounter(t *testing.T) {
	loader := encounter.Loader{Language: encounter.Using(lua.Load)}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"venom", "cinder-storm"} {
		script, err := encounter.ReadScript("../../../../../examples/rules/" + name + ".lua")
		check(err)
		loader.Rules = append(loader.Rules, script)
	}
	var tables []*encounter.Table
	for name, earlier := range map[string][]string{
		"ambush": {"join {name: Dan, side: watch}", "situation jin pit"},
		"orcs": {
			"join {name: Witch, side: party, initiative: 9, weapons: [staff, dagger], powers: [Cinder Storm]}",
			"assign witch Sam", "go",
		},
		"battle": {"assign pikes Sam"},
	} {
		enc, err := loader.LoadFile("../../../../../examples/encounters/" + name + ".yaml")
		check(err)
		table, err := enc.NewTable(encounter.TableOptions{})
		check(err)
		for _, line := range earlier {
			order, err := shorthand.Parse(table, line)
			check(err)
			_, err = table.Do(order.Command)
			check(err)
		}
		tables = append(tables, table)
	}
	page, err := os.ReadFile("../../../../../docs/play.md")
	check(err)
	rows := regexp.MustCompile(`(?s)\| To \| Type \|.*?\n\r?\n`).Find(page)
	lines := regexp.MustCompile("`[^`]*`").FindAllString(string(rows), -1)
	if len(lines) == 0 {
		t.Fatal("the page has no table of lines")
	}
	for _, line := range lines {
		var errs []error
		for _, table := range tables {
			if _, err := shorthand.Parse(table, strings.Trim(line, "`")); err != nil {
				errs = append(errs, err)
			}
		}
		if len(errs) == len(tables) {
			t.Errorf("%s:\n%v", line, errors.Join(errs...))
		}
	}
}
