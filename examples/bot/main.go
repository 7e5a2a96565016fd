// Bot is the core of a chat bot that runs a fight in each channel, with a terminal standing in
// for Discord or Slack. bot.go is the bot, and chat.go is what a real client would fill.
//
//	go run ./examples/bot [-saves FOLDER]
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/frayrpg/fray/dice"
)

const help = `Type a channel, a user and what that user sends. The user gm runs every channel.
  crypt gm upload examples/bot/crypt.yaml
  crypt gm seat ann Jin
  crypt ann press ea687141
`

func main() {
	saves := flag.String("saves", "bot-saves", "the folder that holds each channel's fight")
	flag.Parse()
	if err := os.MkdirAll(*saves, 0o700); err != nil {
		log.Fatal(err)
	}
	t := terminal{os.Stdout}
	fmt.Print(help)
	if err := t.serve(&Bot{Chat: t, Saves: *saves, Timeout: 5 * time.Second, Seed: dice.NewSeed}, os.Stdin); err != nil {
		log.Fatal(err)
	}
}

// A terminal is a chat in which one person types for everyone, and sees everyone's messages.
type terminal struct{ out io.Writer }

func (terminal) GM(string) string { return "gm" }

func (t terminal) Post(_ context.Context, m Message) error {
	text := "\n#" + m.Channel
	if m.To != "" {
		text += ", only for " + m.To
	}
	text += "\n" + m.Text + "\n"
	for _, b := range m.Buttons {
		text += "  [" + b.ID + "] " + b.Label + "\n"
	}
	_, err := io.WriteString(t.out, text)
	return err
}

// serve gives the bot each line as an input.
func (t terminal) serve(b *Bot, typed io.Reader) error {
	lines := bufio.NewScanner(typed)
	for lines.Scan() {
		if in, err := read(lines.Text()); err != nil {
			fmt.Fprintln(t.out, err)
		} else if err := b.Handle(context.Background(), in); err != nil {
			return err
		}
	}
	return lines.Err()
}

func read(line string) (Input, error) {
	words := strings.SplitN(strings.TrimSpace(line), " ", 3)
	if len(words) < 3 {
		return Input{}, fmt.Errorf("%q is not a channel, a user and a message", line)
	}
	in := Input{Channel: words[0], User: words[1]}
	switch verb, rest, _ := strings.Cut(words[2], " "); verb {
	case "press":
		in.Button = rest
	case "upload":
		data, err := os.ReadFile(rest)
		in.File, in.Text = filepath.Base(rest), string(data)
		return in, err
	default:
		in.Text = words[2]
	}
	return in, nil
}
