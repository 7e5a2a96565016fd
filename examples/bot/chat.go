package main

import (
	"context"
	"strings"
	"unicode/utf8"
)

// A Chat is what the bot needs of a Discord or Slack client, which in turn calls [Bot.Handle]
// for each input. Both sides are called from many goroutines.
type Chat interface {
	Post(ctx context.Context, m Message) error
	// GM returns the user who runs the game in a channel, such as its owner.
	GM(channel string) string
}

// An Input is something that a user sent to the bot: words, a file or a press of a button.
type Input struct {
	Channel, User string
	Text          string // the words, or the contents of File
	File          string // the name of an upload
	Button        string // the ID of a button
}

// A Message is one post, within the limits below.
type Message struct {
	Channel string
	To      string // the only user who may see it, or "" for the whole channel
	Text    string // Markdown
	Buttons []Button
}

// A Button has a label in plain text, and an ID of a few characters.
type Button struct{ Label, ID string }

// The lower of Discord's and Slack's limits. Text is counted in bytes, which are never fewer
// than its characters.
const (
	maxText    = 2000
	maxButtons = 25
	maxLabel   = 75
)

// post sends messages in order, each in as many parts as it takes. One with nothing in it is left out.
func post(ctx context.Context, chat Chat, messages []Message) error {
	for _, m := range messages {
		for _, part := range m.split() {
			if err := chat.Post(ctx, part); err != nil {
				return err
			}
		}
	}
	return nil
}

// split returns as many messages as it takes to hold m, with the buttons last.
func (m Message) split() (parts []Message) {
	for text, buttons := strings.TrimSpace(m.Text), m.Buttons; text != "" || len(buttons) > 0; {
		part := Message{Channel: m.Channel, To: m.To}
		if part.Text, text = cut(text); part.Text == "" {
			part.Text = "Or:"
		}
		if text == "" {
			n := min(len(buttons), maxButtons)
			part.Buttons, buttons = buttons[:n], buttons[n:]
		}
		parts = append(parts, part)
	}
	return parts
}

// cut takes the lines that fit in a message off the front of text. If not even one does, it cuts
// that line, but neither within a character nor between a backslash and what it escapes.
func cut(text string) (first, rest string) {
	if len(text) <= maxText {
		return text, ""
	}
	if end := strings.LastIndexByte(text[:maxText], '\n'); end > 0 {
		return text[:end], strings.TrimLeft(text[end:], "\n")
	}
	end := maxText
	for !utf8.RuneStart(text[end]) {
		end--
	}
	end -= (end - len(strings.TrimRight(text[:end], `\`))) % 2
	return text[:end], "…" + text[end:] // so that the rest cannot begin a heading or a quote
}
