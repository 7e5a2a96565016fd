package serve

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// requestsFor returns each request that reads or writes a path, which lacks its extension.
func requestsFor(path string) []string {
	return []string{
		fmt.Sprintf(`{"type":"start","file":%s}`, jsonString(path+".yaml")),
		fmt.Sprintf(`{"type":"start","encounter":"{system: fate, combatants: {name: A}}","rules":[{"file":%s}]}`, jsonString(path+".lua")),
		fmt.Sprintf(`{"type":"save","file":%s}`, jsonString(path+".save")),
		fmt.Sprintf(`{"type":"open","file":%s}`, jsonString(path+".save")),
	}
}

func plant(t *testing.T, file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRequestsReachTheServersFolderAndNothingElse(t *testing.T) {
	c, outside := serving(t, Command{}), t.TempDir()
	c.do(startingDuel)
	save := c.do(`{"type":"save"}`).Save
	for _, dir := range []string{c.dir, outside} {
		plant(t, filepath.Join(dir, "a.yaml"), "{system: fate, combatants: {name: A}}")
		plant(t, filepath.Join(dir, "a.lua"), "")
		plant(t, filepath.Join(dir, "a.save"), save)
	}
	for _, path := range []string{"a", "parts/../a", filepath.Join(c.dir, "a")} {
		for _, line := range requestsFor(path) {
			c.do("%s", line)
		}
	}
	paths := []string{"../" + filepath.Base(outside) + "/a", filepath.Join(outside, "a")}
	if os.Symlink(outside, filepath.Join(c.dir, "link")) == nil {
		paths = append(paths, "link/a")
		for _, extension := range []string{".yaml", ".lua", ".save"} {
			if err := os.Symlink(filepath.Join(outside, "a"+extension), filepath.Join(c.dir, "b"+extension)); err != nil {
				t.Fatal(err)
			}
		}
		paths = append(paths, "b")
		c.refused(codeFile, `{"type":"save","file":"link/new.save"}`)
	}
	for _, path := range paths {
		for _, line := range requestsFor(path) {
			c.refused(codeFile, line)
		}
		plant(t, filepath.Join(c.dir, "c.yaml"), "{system: fate, combatants: {from: "+jsonString(path+".yaml")+"}}")
		c.refused(codeProblems, `{"type":"start","file":"c.yaml"}`)
	}
	if left, _ := os.ReadDir(outside); len(left) != 3 || textOf(t, filepath.Join(outside, "a.save")) != save {
		t.Errorf("the other folder has changed: %v", left)
	}
}

func TestInlineTextReadsNoFile(t *testing.T) {
	c := serving(t, Command{})
	c.do(startingDuel)
	for _, dir := range []string{c.dir, "testdata", "."} {
		hero, house := jsonString(filepath.Join(dir, "parts/hero.yaml")), jsonString(filepath.Join(dir, "house.lua"))
		for _, line := range []string{
			`{"type":"start","name":"mass.yaml","encounter":{"system":"fate","combatants":{"from":` + hero + `}}}`,
			`{"type":"start","encounter":{"system":"fate","combatants":{"name":"A"},"rules":` + house + `}}`,
			`{"type":"join","entry":{"from":` + hero + `}}`,
		} {
			c.refused(codeProblems, line)
		}
	}
}

func TestNoFilesRefusesEveryPath(t *testing.T) {
	c := serving(t, Command{NoFiles: true})
	c.do(startingDuel)
	for _, line := range requestsFor("fate") {
		if got := c.refused(codeFile, line).Error.Message; !strings.Contains(got, "--no-files") {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestASaveReplacesNothingButASave(t *testing.T) {
	c := serving(t, Command{})
	c.do(startingDuel)
	for _, file := range []string{"fate.yaml", "house.lua", "parts", ".", "missing/a.save"} {
		if got := c.refused(codeFile, `{"type":"save","file":"`+file+`"}`).Error.Message; strings.Contains(got, c.dir) {
			t.Errorf("%q tells where the server's folder is", got)
		}
	}
	c.refused(codeBadRequest, `{"type":"save","file":""}`)
	c.do(`{"type":"start","file":"fate.yaml"}`)
}
