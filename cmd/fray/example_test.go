package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/examples"
)

func TestEveryExampleIsDescribedAndPlaysOnItsOwn(t *testing.T) {
	all, err := examplesIn(examples.Files)
	if err != nil || len(all) == 0 {
		t.Fatal(all, err)
	}
	for _, e := range all {
		if found, _ := exampleNamed(all, e.Name); found != e || e.About == "" {
			t.Errorf("%s shares its name, or opens with no comment", e.File)
		}
		t.Chdir(t.TempDir())
		output(t, "example", e.Name)
		switch e.Kind {
		case "encounter":
			output(t, "check", e.File)
			output(t, "fight", e.File, "--seed", "1")
		case "rules":
			output(t, "check", e.File)
			for _, file := range []string{"ambush.yaml", "battle.yaml", "orcs.yaml"} { // one for each system
				output(t, "example", file)
				output(t, "fight", file, "--rules", e.File, "--seed", "1")
			}
		default:
			output(t, "check", e.File, "--scenario")
			output(t, "run", e.File, "--seed", "1")
		}
	}
}

func raid() fstest.MapFS {
	return fstest.MapFS{
		"encounters/raid.yaml": {Data: []byte(`# Not other.yaml.
system: fate
rules: [house.lua]
combatants:
  - from: parts/party.yaml
  - name: Orc`)},
		"encounters/house.lua":        {Data: []byte(`rules.situation("mired", 2)`)},
		"encounters/parts/party.yaml": {Data: []byte("- from: hero.yaml")},
		"encounters/parts/hero.yaml":  {Data: []byte("- name: Asha")},
		"encounters/other.yaml":       {},
	}
}

func TestAnExampleBringsTheFilesThatItRefersTo(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := (exampleCommand{"raid", "new/mine.yaml"}).runWith(raid(), cli.NewConsole(io.Discard, io.Discard, false)); err != nil {
		t.Fatal(err)
	}
	if sheet := output(t, "sheet", "new/mine.yaml"); !strings.Contains(sheet, "Asha") {
		t.Errorf("the party is missing:\n%s", sheet)
	}
	if _, err := os.Stat("new/other.yaml"); err == nil {
		t.Error("a file that only a comment names was written")
	}
}

func TestAnExampleIsWrittenWholeOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("house.lua", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := exampleCommand{Name: "raid"}.runWith(raid(), cli.NewConsole(io.Discard, io.Discard, false))
	left, _ := filepath.Glob("*")
	text, _ := os.ReadFile("house.lua")
	if err == nil || !slices.Equal(left, []string{"house.lua"}) || string(text) != "mine" {
		t.Errorf("error %v, files %q, house.lua %q", err, left, text)
	}
}

// Trials are cut to a few, so that the test is quick.
func TestTheExamplesInTheHelpWorkInAnEmptyFolder(t *testing.T) {
	helps := map[string]string{"fray": description}
	for _, command := range kong.Must(&commands{}).Model.Children {
		helps[command.Name] = command.Detail
	}
	var (
		scripts = t.TempDir()
		line    = regexp.MustCompile(`(?m)^  (?:echo '(.*)' \| )?(fray .*)`)
		trials  = regexp.MustCompile(`^fray (sim|compare) `)
	)
	for name, help := range helps {
		var script, input string
		for _, found := range line.FindAllStringSubmatch(help, -1) {
			if trials.MatchString(found[2]) {
				found[2] += " -n 10"
			}
			script, input = script+"stdin input\nexec "+found[2]+"\n", input+found[1]
		}
		if script == "" {
			t.Errorf("the help of %s has no example", name)
		}
		if err := os.WriteFile(filepath.Join(scripts, name+".txtar"), []byte(script+"-- input --\n"+input), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{Dir: scripts, Setup: func(env *testscript.Env) error {
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	}})
}
