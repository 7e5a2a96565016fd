package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frayrpg/fray/dice"
)

func TestTheManualsChatGoesAsShown(t *testing.T) {
	t.Chdir("../..")
	page, err := os.ReadFile("docs/front-ends.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "```chat\n")
	block, _, _ = strings.Cut(block, "```")
	exchanges := strings.Split(block, "$ ")[1:]
	if len(exchanges) == 0 {
		t.Fatal("the page shows no chat")
	}
	var out strings.Builder
	chat := terminal{&out}
	bot := &Bot{Chat: chat, Saves: t.TempDir(), Timeout: time.Minute, Seed: func() dice.Seed { return 7 }}
	for _, exchange := range exchanges {
		typed, shown, _ := strings.Cut(exchange, "\n")
		out.Reset()
		if err := chat.serve(bot, strings.NewReader(typed)); err != nil {
			t.Fatal(err)
		}
		rest := strings.Split(out.String(), "\n")
		for line := range strings.SplitSeq(shown, "\n") {
			if line == "..." || line == "" {
				continue
			}
			i := slices.Index(rest, line)
			if i < 0 {
				t.Fatalf("%q does not give %q in its place:\n%s", typed, line, &out)
			}
			rest = rest[i+1:]
		}
	}
}
