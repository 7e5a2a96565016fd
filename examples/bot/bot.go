package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/narrate"
	"github.com/frayrpg/fray/rules"
)

// A Bot runs a fight in each channel of a chat. It keeps nothing but the saves, so it can be
// restarted at any time. The table decides who may do what, and who may know what.
type Bot struct {
	Chat    Chat
	Saves   string           // a folder
	Timeout time.Duration    // for each input, scripts and all
	Seed    func() dice.Seed // for each fight

	locks sync.Map // a *sync.Mutex for each channel
}

// Handle answers one input. A refusal goes to the sender alone; the error is the chat's.
func (b *Bot) Handle(ctx context.Context, in Input) error {
	lock, _ := b.locks.LoadOrStore(in.Channel, new(sync.Mutex))
	lock.(*sync.Mutex).Lock() // held while posting too, so that a channel's messages keep their order
	defer lock.(*sync.Mutex).Unlock()

	in.User = cmp.Or(in.User, encounter.Everyone) // "" would be the GM
	s := session{Input: in, gm: b.Chat.GM(in.Channel)}
	limited, cancel := context.WithTimeout(ctx, b.Timeout)
	defer cancel()
	s.sorry(in.User, b.run(limited, &s))
	s.say(s.gm, narrate.Markdown.Escape(strings.Join(s.printed, "\n")))
	return post(ctx, b.Chat, s.out)
}

// A session is the work on one input.
type session struct {
	Input
	gm      string
	table   *encounter.Table
	printed []string // by scripts, for the GM
	out     []Message
}

// run opens the channel's table, does what was asked, saves, and only then tells of it.
func (b *Bot) run(ctx context.Context, s *session) (err error) {
	host := lua.Host{Context: ctx, Print: func(line string) { s.printed = append(s.printed, line) }}
	loader := encounter.Loader{Language: encounter.Using(host.Load), Reload: encounter.Using(host.Quiet().Load)}
	path := filepath.Join(b.Saves, url.QueryEscape(s.Channel)+".json")
	s.table, err = loader.OpenFile(path)
	switch {
	case s.File != "" && !strings.HasSuffix(s.File, ".lua") && s.User == s.gm:
		return s.start(loader, b.Seed(), path)
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("there is no fight here; the GM starts one by uploading an encounter")
	case err != nil:
		s.sorry(s.gm, err) // which may quote a script
		return errors.New("the fight cannot be opened; the GM has been told why")
	case s.Text == "look":
		m, _ := s.offers(s.User)
		m.Text = cmp.Or(m.Text, "Nothing waits for you.")
		s.out = append(s.out, m)
		return nil
	}
	command, err := s.command()
	if err != nil {
		return err
	}
	s.table.SetFormat(narrate.Markdown)
	replies, err := s.table.Send(ctx, encounter.Request{Command: command, As: s.as(s.User)})
	if failure, ok := errors.AsType[*rules.HookError](err); ok && s.User != s.gm {
		s.sorry(s.gm, failure) // the player is told only that a rule has failed
	}
	if err != nil {
		return err
	}
	if err := s.table.SaveFile(path); err != nil {
		s.sorry(s.gm, err)
		return errors.New("the fight cannot be saved, so that did not happen")
	}
	if s.File != "" {
		s.warn(s.table.Warnings())
	}
	s.tell(replies)
	return nil
}

// start puts the uploaded encounter in place of the channel's fight, if it has one.
func (s *session) start(loader encounter.Loader, seed dice.Seed, path string) error {
	enc, err := loader.Parse(s.File, []byte(s.Text))
	if err != nil {
		return err
	}
	table, err := enc.NewTable(encounter.TableOptions{Seed: seed, Rights: encounter.PlayerRights{Resolve: true}})
	if err != nil {
		return err
	}
	table.Replace(s.table) // so that no revision or question is numbered as one of the last fight's
	if err := table.SaveFile(path); err != nil {
		return err
	}
	s.warn(enc.Warnings())
	s.say("", `A fight is ready. The GM seats each player with "seat USER COMBATANT", and then says "play".`)
	return nil
}

// as returns what the table calls a user: a player's name, or "" for the GM.
func (s *session) as(user string) string {
	if user == s.gm {
		return ""
	}
	return user
}

// command reads the input. Whether the sender may give the command is for the table to say.
func (s *session) command() (encounter.Command, error) {
	switch word, rest, _ := strings.Cut(s.Text, " "); {
	case s.Button != "":
		_, commands := s.offers(s.User)
		if c, ok := commands[s.Button]; ok {
			return c, nil
		}
		return nil, errors.New("the table has changed since that button was offered")
	case s.File != "":
		return encounter.LoadRules{Name: s.File, Source: s.Text}, nil
	case s.Text == "play":
		return encounter.Advance{}, nil
	case s.Text == "undo":
		return encounter.Undo{}, nil
	case word == "answer" && s.table.Question() != nil:
		return encounter.Answer{Question: s.table.Question().ID, Choice: rest}, nil
	case word == "seat":
		player, who, _ := strings.Cut(rest, " ")
		return encounter.Assign{Who: who, Player: player}, nil
	case strings.HasPrefix(word, "{"):
		return encounter.UnmarshalCommand([]byte(s.Text))
	}
	return nil, errors.New(`say "look", "play", "undo", "answer CHOICE", "seat USER COMBATANT", or a command as JSON`)
}

// offers returns buttons for what the table waits for from a user, and their commands by ID. An ID
// is a digest of the command and the revision, so a second press finds nothing. A declaration's
// has the round instead, so that it outlasts others' declarations, and goes once it is made.
func (s *session) offers(user string) (m Message, commands map[string]encounter.Command) {
	view := s.table.ViewFor(s.as(user))
	m, commands = Message{Channel: s.Channel, To: user}, map[string]encounter.Command{}
	offer := func(when int, label string, c encounter.Command) {
		data, _ := json.Marshal(c) // which cannot fail for the table's own actions
		id := fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(data, when)))
		m.Text, commands[id] = cmp.Or(m.Text, "Your move:"), c
		m.Buttons = append(m.Buttons, Button{fmt.Sprintf("%.*s", maxLabel, narrate.Plain.Escape(label)), id})
	}
	switch q := view.Question; {
	case q != nil && cmp.Or(q.Player, s.gm) == user: // the GM sees every question
		m.Text = narrate.Markdown.Escape(q.String())
		for _, c := range q.Choices {
			offer(view.Revision, c.Text, encounter.Answer{Question: q.ID, Choice: c.ID})
		}
		if q.Dice != nil {
			offer(view.Revision, "roll for me", encounter.Answer{Question: q.ID})
		}
	case q == nil && len(view.Waiting) == 0 && !view.Over:
		offer(view.Revision, "play on", encounter.Advance{})
	}
	when, ladder := view.Round, s.table.System().Ladder
	if view.Turns {
		when = view.Revision
	}
	for _, c := range view.Combatants {
		if c.Player == user && slices.Contains(view.Waiting, c.Name) {
			actions, err := s.table.LegalFor(s.as(user), c.Name)
			s.sorry(user, err)
			for _, a := range actions {
				offer(when, c.Name+": "+a.Phrase(ladder), encounter.Order{Who: c.Name, Actions: []encounter.Action{a}})
			}
		}
	}
	return m, commands
}

// tell posts the public story, and in private gives each user what more that user may know or do.
func (s *session) tell(replies *encounter.Replies) {
	public, view := replies.For(encounter.Everyone), s.table.View()
	s.say("", public.Text)
	if q := public.Question; q != nil {
		s.say("", narrate.Markdown.Escape(q.String()))
	}
	users := []string{s.gm}
	for _, c := range view.Combatants {
		if c.Player != "" && !slices.Contains(users, c.Player) {
			users = append(users, c.Player)
		}
	}
	for _, user := range users {
		if own := replies.For(s.as(user)); own.Text != public.Text {
			s.say(user, own.Text)
		}
		m, _ := s.offers(user)
		s.out = append(s.out, m)
	}
}

func (s *session) say(user, markdown string) {
	s.out = append(s.out, Message{Channel: s.Channel, To: user, Text: markdown})
}

// sorry tells a user of an error, if there is one.
func (s *session) sorry(user string, err error) {
	if err != nil {
		s.say(user, narrate.Markdown.Escape("Sorry: "+err.Error()))
	}
}

func (s *session) warn(warnings encounter.Problems) {
	if len(warnings) > 0 {
		s.say(s.gm, narrate.Markdown.Escape(warnings.Error()))
	}
}
