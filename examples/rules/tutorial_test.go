package rules_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

const tutorial = "lua.md"

func readPage(t *testing.T, page string) string {
	t.Helper()
	return strings.ReplaceAll(read(t, "../../docs/"+page), "\r", "")
}

// blocks returns a page's fenced blocks in the languages that a pattern matches.
func blocks(t *testing.T, page, languages string) (found []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```(?:"+languages+")\n(.*?)```").FindAllStringSubmatch(readPage(t, page), -1) {
		found = append(found, match[1])
	}
	return found
}

// A blockCheck tries the block of the manual that has these words in it.
type blockCheck struct {
	words string
	run   func(t *testing.T, block string)
}

func blockChecks() map[string][]blockCheck {
	return map[string][]blockCheck{
		tutorial: append(tutorialTrials(), blockCheck{"-- wrong.lua", isRefused}, blockCheck{"-- hunt.lua", hunts}, blockCheck{"-- chart.lua", readsTheChart}),
		// Good and Fury beat the unskilled Mediocre by 4. The sword adds 2, and the ward takes 2 off.
		"lua-rules.md": append(referenceTrials(), prints("rules.load(", "Hurt")),
		// Good and +1 beat Fair by 2. The sword adds 2, and leather takes 1 off.
		"lua-reference.md": {prints("fight:listen(", "Borin\tHurt")},
	}
}

func TestEveryBlockOfTheLuaManualDoesWhatItSays(t *testing.T) {
	pages, err := fs.Glob(os.DirFS("../.."), "docs/lua*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	for _, file := range pages {
		page := path.Base(file)
		checks := blockChecks()[page]
		for _, block := range blocks(t, page, "lua|ya?ml") {
			i := slices.IndexFunc(checks, func(c blockCheck) bool { return strings.Contains(block, c.words) })
			if i < 0 {
				t.Errorf("no check runs this block of %s:\n%s", page, block)
				continue
			}
			t.Run(page+"/"+checks[i].words, func(t *testing.T) { checks[i].run(t, block) })
			checks = slices.Delete(checks, i, i+1)
		}
		for _, c := range checks {
			t.Errorf("%s has no block with %s", page, c.words)
		}
	}
}

// changes checks a block of house rules as a recipe is checked. It may need the
// blocks of the tutorial that have the further words.
func changes(words string, trial trial, needs ...string) blockCheck {
	return blockCheck{words, func(t *testing.T, block string) {
		t.Helper()
		for _, other := range blocks(t, tutorial, "lua") {
			if slices.ContainsFunc(needs, func(words string) bool { return strings.Contains(other, words) }) {
				block = other + block
			}
		}
		trial.run(t, check(t, "house.lua", block))
	}}
}

func prints(words, want string) blockCheck {
	return blockCheck{words, func(t *testing.T, block string) {
		t.Helper()
		if got := printed(t, block, os.DirFS("../../lua/testdata/rules")); got != want+"\n" {
			t.Errorf("it printed %q, want %q", got, want)
		}
	}}
}

func printed(t *testing.T, scenario string, files fs.FS) string {
	t.Helper()
	var out strings.Builder
	host := lua.Host{Print: func(line string) { out.WriteString(line + "\n") }}
	if err := (lua.Scenario{Host: host, FS: files}).Run("scenario.lua", scenario); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func isRefused(t *testing.T, block string) {
	t.Helper()
	err := lua.Check("wrong.lua", block).Err()
	if fault, ok := errors.AsType[*lua.Error](err); !ok || !strings.Contains(fault.Message, "vars") {
		t.Errorf("got %v, want an error that points to vars", err)
	}
}

// hunts runs the tutorial's scenario, with all of its rules as house.lua.
func hunts(t *testing.T, scenario string) {
	t.Helper()
	house := strings.Join(slices.DeleteFunc(blocks(t, tutorial, "lua"), func(block string) bool {
		return block == scenario || strings.HasPrefix(block, "-- wrong.lua") || strings.HasPrefix(block, "-- chart.lua")
	}), "")
	check(t, "house.lua", house)
	got := printed(t, scenario, fstest.MapFS{"house.lua": {Data: []byte(house)}})
	if want := blocks(t, tutorial, "text"); len(want) != 1 || !strings.HasPrefix(got, want[0]) {
		t.Errorf("it printed:\n%s\nwant it to begin with the one text block: %q", got, want)
	}
}

func TestTheEditorsSettingsNameTheStubs(t *testing.T) {
	for _, block := range blocks(t, tutorial, "json") {
		var settings struct {
			Library []string `json:"workspace.library"`
		}
		if err := json.Unmarshal([]byte(block), &settings); err != nil || len(settings.Library) != 1 {
			t.Fatalf("the settings are %+v: %v", settings, err)
		}
		if !strings.HasPrefix(read(t, "../../lua/"+settings.Library[0]+"/rules.lua"), "---@meta") {
			t.Errorf("%s does not hold the stubs", settings.Library[0])
		}
	}
}

func TestTheManualListsEveryVerbOfATactic(t *testing.T) {
	_, text, _ := strings.Cut(readPage(t, tutorial), "| System | Verbs |")
	row := func(heading string) string {
		return regexp.MustCompile(`(?m)^\| ` + heading + `\b.*`).FindString(text)
	}
	for system, verbs := range map[string][]string{"Fate": wordsOf(fate.Verbs()), "Majestic": wordsOf(majestic.Verbs()), "mass": wordsOf(mass.Verbs())} {
		listed := regexp.MustCompile("`[^`]+`").FindAllString(row("all")+row(system), -1)
		if slices.Sort(listed); !slices.Equal(listed, verbs) {
			t.Errorf("%s has the verbs %s, and the manual %s", system, verbs, listed)
		}
	}
}

func TestTheTutorialSpellsTheWoundsAsTheTracksDo(t *testing.T) {
	for _, wounds := range []*track.Track{fate.Track(), majestic.Track()} {
		var rows []string
		for _, row := range wounds.Rows() {
			rows = append(rows, "`\""+row.Name+"\"`")
		}
		if want := "| " + strings.Join(rows, ", ") + " |"; !strings.Contains(readPage(t, tutorial), want) {
			t.Errorf("it lacks %s", want)
		}
	}
}

func wordsOf(verbs []rules.Verb) (words []string) {
	for _, v := range verbs {
		words = append(words, "`"+v.Word+"`")
	}
	slices.Sort(words)
	return words
}

func TestTheTutorialListsEveryRecipe(t *testing.T) {
	text := readPage(t, tutorial)
	for _, file := range recipes(t) {
		if !strings.Contains(text, "| ["+file+"](../examples/rules/"+file+")") {
			t.Errorf("its cookbook has no row for %s", file)
		}
	}
}

// readsTheChart has three sixes count as +4, and a 3, 4 and 3 as 0.
func readsTheChart(t *testing.T, block string) {
	t.Helper()
	check(t, "chart.lua", block)
	const scenario = `local fight = fate.new_fight(dice.real(6, 6, 6, 3, 4, 3), { house = rules.load("chart.lua") }, { name = "A" }, { name = "B" })
		fight:listen(function(event) if event.type == "roll" then print(event.natural) end end)
		fight:step()`
	if got := printed(t, scenario, fstest.MapFS{"chart.lua": {Data: []byte(block)}}); got != "4\n0\n" {
		t.Errorf("the naturals are %q", got)
	}
}
