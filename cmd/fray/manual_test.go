package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// blockOf returns the one fenced block of a language on a page of the manual.
func blockOf(t *testing.T, page, language string) string {
	t.Helper()
	text := textOf(t, "../../docs/"+page)
	blocks := regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1)
	if len(blocks) != 1 {
		t.Fatalf("%s has %d blocks of %s", page, len(blocks), language)
	}
	return blocks[0][1]
}

func TestTheManualsPythonClientPlaysAFight(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no Python")
	}
	client := exec.CommandContext(t.Context(), "python3", "-X", "utf8", "-")
	client.Dir, client.Stdin = "../..", strings.NewReader(blockOf(t, "protocol.md", "python"))
	said, err := client.CombinedOutput()
	if err != nil || !strings.Contains(string(said), "Round 1") || !strings.Contains(string(said), "Victory for") {
		t.Errorf("%v\n%s", err, said)
	}
}

func TestTheManualsTypingIsAcceptedAtThePromptsThatItShows(t *testing.T) {
	transcript := blockOf(t, "play.md", "play")
	play := exec.CommandContext(t.Context(), "fray", "play", "../../examples/encounters/ambush.yaml",
		"--seed", "3", "--save", filepath.Join(t.TempDir(), "save.json"))
	play.Stdin = strings.NewReader(regexp.MustCompile(`(?m)^.*> `).ReplaceAllString(transcript, ""))
	said, err := play.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	for line := range strings.Lines(transcript) {
		if !strings.Contains(string(said), "\n"+line) {
			t.Errorf("play never showed %q:\n%s", line, said)
		}
	}
}

func TestTheManualsSchemaHintNamesASchema(t *testing.T) {
	_, path, _ := strings.Cut(strings.TrimSpace(blockOf(t, "protocol.md", "yaml")), "$schema=path/to/")
	if info, err := os.Stat("../../" + path); err != nil || info.IsDir() {
		t.Errorf("%q is no file: %v", path, err)
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	var manual string
	for _, page := range []string{"commands", "odds", "play", "protocol"} {
		manual += textOf(t, "../../docs/"+page+".md")
	}
	for _, command := range kong.Must(&commands{}).Model.Children {
		if !strings.Contains(textOf(t, "../../docs/commands.md"), "| `fray "+command.Name) {
			t.Errorf("the table of commands lacks %s", command.Name)
		}
		for _, flag := range slices.Concat(command.AllFlags(false)...) {
			if !regexp.MustCompile(`--` + flag.Name + `\b`).MatchString(manual) {
				t.Errorf("no page has --%s of %s", flag.Name, command.Name)
			}
		}
	}
}

func textOf(t testing.TB, file string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
