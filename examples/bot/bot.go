package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

var (
	errNoFight = errors.New("there is no fight here; the GM starts one by uploading an encounter")
	errUsage   = errors.New(`say "look", "play", "undo", "answer CHOICE", "seat USER COMBATANT", or a command as JSON`)
)

// Handle answers one input. A refusal goes to the sender alone; the error is the chat's.
func (b *Bot) Handle(ctx context.Context, in Input) error {
	lock, _ := b.locks.LoadOrStore(in.Channel, new(sync.Mutex))
	lock.(*sync.Mutex).Lock() // held while posting too, so that a channel's messages keep their order
	defer lock.(*sync.Mutex).Unlock()

	in.User = cmp.Or(in.User, encounter.Everyone) // "" would be the GM
	s := session{Input: in, gm: b.Chat.GM(in.Channel)}
	limited, cancel := context.WithTimeout(ctx, b.Timeout)
	defer cancel()
	if err := b.run(limited, &s); err != nil {
		s.sorry(in.User, err)
	}
	s.say(s.gm, narrate.Markdown.Escape(strings.Join(s.printed, "\n")))
	for _, m := range s.out {
		if err := b.Chat.Post(ctx, m); err != nil {
			return err
		}
	}
	return nil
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
		return errNoFight
	case err != nil:
		s.sorry(s.gm, err) // which may quote a script
		return errors.New("the fight cannot be opened; the GM has been told why")
	case s.Text == "look":
		s.prompt(s.User, "Nothing waits for you.")
		return nil
	}
	request, err := s.request()
	if err != nil {
		return err
	}
	s.table.SetFormat(narrate.Markdown)
	replies, err := s.table.Send(ctx, request)
	if err != nil {
		return err
	}
	if err := s.table.SaveFile(path); err != nil {
		s.sorry(s.gm, err)
		return errors.New("the fight cannot be saved, so that did not happen")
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
	table.Replace(s.table) // which makes the last fight's buttons stale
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

// request reads the input as a command. Whether the sender may give it is for the table to say.
func (s *session) request() (r encounter.Request, err error) {
	r.As = s.as(s.User)
	word, rest, _ := strings.Cut(s.Text, " ")
	switch {
	case s.Button != "":
		var i uint
		offers, _ := s.offers(s.User) // prompt has reported any failure
		if _, err := fmt.Sscanf(s.Button, "%d:%d", &r.IfRevision, &i); err != nil || i >= uint(len(offers)) {
			return r, errors.New("the table has changed since that button was offered")
		}
		r.Command = offers[i].command
	case s.File != "":
		r.Command = encounter.LoadRules{Name: s.File, Source: s.Text}
	case s.Text == "play":
		r.Command = encounter.Advance{}
	case s.Text == "undo":
		r.Command = encounter.Undo{}
	case word == "answer" && s.table.Question() != nil:
		r.Command = encounter.Answer{Question: s.table.Question().ID, Choice: rest}
	case word == "seat":
		player, who, _ := strings.Cut(rest, " ")
		r.Command = encounter.Assign{Who: who, Player: player}
	case strings.HasPrefix(word, "{"):
		r.Command, err = encounter.UnmarshalCommand([]byte(s.Text))
	default:
		err = errUsage
	}
	return r, err
}

// An offer is what a button does.
type offer struct {
	label   string
	command encounter.Command
}

// offers lists what the table waits for from a user. At one revision it is always the same list.
func (s *session) offers(user string) (offers []offer, err error) {
	view := s.table.ViewFor(s.as(user))
	if q := view.Question; q != nil {
		for _, c := range q.Choices {
			offers = append(offers, offer{c.Text, encounter.Answer{Question: q.ID, Choice: c.ID}})
		}
		if q.Dice != nil {
			offers = append(offers, offer{"roll for me", encounter.Answer{Question: q.ID}})
		}
		if cmp.Or(q.Player, s.gm) != user {
			return nil, nil // the GM sees every question
		}
		return offers, nil
	}
	if len(view.Waiting) == 0 && !view.Over {
		return []offer{{"play on", encounter.Advance{}}}, nil
	}
	ladder := s.table.System().Rungs
	for _, c := range view.Combatants {
		if c.Player == user && slices.Contains(view.Waiting, c.Name) {
			actions, err := s.table.LegalFor(s.as(user), c.Name)
			if err != nil {
				return nil, err
			}
			for _, a := range actions {
				offers = append(offers, offer{c.Name + ": " + a.Phrase(ladder), encounter.Order{Who: c.Name, Actions: []encounter.Action{a}}})
			}
		}
	}
	return offers, nil
}

// tell posts the public story, and in private gives each user what more that user may know or do.
func (s *session) tell(replies *encounter.Replies) {
	public := replies.For(encounter.Everyone)
	if q := public.Question; q != nil {
		s.say("", public.Text+"\n"+narrate.Markdown.Escape(q.String()))
	} else {
		s.say("", public.Text)
	}
	if s.File != "" {
		s.warn(s.table.Warnings())
	}
	users := []string{s.gm}
	for _, c := range s.table.View().Combatants {
		if c.Player != "" && !slices.Contains(users, c.Player) {
			users = append(users, c.Player)
		}
	}
	for _, user := range users {
		if own := replies.For(s.as(user)); own.Text != public.Text {
			s.say(user, own.Text)
		}
		s.prompt(user, "")
	}
}

// prompt gives a user buttons. Each holds the revision, so that a second press is refused.
func (s *session) prompt(user, ifNone string) {
	offers, err := s.offers(user)
	if err != nil {
		s.sorry(user, err)
		return
	} else if len(offers) == 0 {
		s.say(user, ifNone)
		return
	}
	view, text := s.table.ViewFor(s.as(user)), "Your move:"
	if q := view.Question; q != nil {
		text = q.String()
	}
	buttons := make([]Button, len(offers))
	for i, o := range offers {
		buttons[i] = Button{fmt.Sprintf("%.*s", maxLabel, narrate.Plain.Escape(o.label)), fmt.Sprintf("%d:%d", view.Revision, i)}
	}
	s.say(user, narrate.Markdown.Escape(text), buttons...)
}

func (s *session) say(user, markdown string, buttons ...Button) {
	s.out = append(s.out, Message{s.Channel, user, markdown, buttons}.split()...)
}

func (s *session) sorry(user string, err error) {
	s.say(user, narrate.Markdown.Escape("Sorry: "+err.Error()))
}

func (s *session) warn(warnings encounter.Problems) {
	if len(warnings) > 0 {
		s.say(s.gm, narrate.Markdown.Escape(warnings.Error()))
	}
}
