package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/frayrpg/fray/dice"
)

// A room is a chat that keeps what is posted, and holds each message to the limits.
type room struct {
	t      *testing.T
	bot    *Bot
	mu     sync.Mutex
	posted map[string][]Message // by channel
}

func newRoom(t *testing.T) *room {
	r := &room{t: t, posted: map[string][]Message{}}
	r.restart(t.TempDir())
	return r
}

func (r *room) restart(saves string) {
	r.bot = &Bot{Chat: r, Saves: saves, Timeout: time.Minute, Seed: func() dice.Seed { return 7 }}
}

func (*room) GM(string) string { return "gm" }

func (r *room) Post(_ context.Context, m Message) error {
	long := func(b Button) bool { return utf8.RuneCountInString(b.Label) > 75 || len(b.ID) > 100 }
	if m.Text == "" || !utf8.ValidString(m.Text) || utf8.RuneCountInString(m.Text) > 2000 || len(m.Buttons) > 25 || slices.ContainsFunc(m.Buttons, long) {
		r.t.Errorf("a chat would refuse %+v", m)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.posted[m.Channel] = append(r.posted[m.Channel], m)
	return nil
}

func (r *room) since(channel string, n int) []Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.posted[channel][n:])
}

// send returns what the bot posts for an input.
func (r *room) send(in Input) []Message {
	before := len(r.since(in.Channel, 0))
	if err := r.bot.Handle(r.t.Context(), in); err != nil {
		r.t.Error(err)
	}
	return r.since(in.Channel, before)
}

func (r *room) say(user, text string) []Message {
	return r.send(Input{Channel: "c", User: user, Text: text})
}

func (r *room) upload(user, name, text string) []Message {
	return r.send(Input{Channel: "c", User: user, File: name, Text: text})
}

// begin starts a fight in which ann plays Jin.
func (r *room) begin(channel, encounter string) []Message {
	r.send(Input{Channel: channel, User: "gm", File: "e.yaml", Text: encounter})
	return r.send(Input{Channel: channel, User: "gm", Text: "seat ann Jin"})
}

func (r *room) save() string {
	data, err := os.ReadFile(filepath.Join(r.bot.Saves, "c.json"))
	if err != nil {
		r.t.Error(err)
	}
	return string(data)
}

// seenBy returns all that a user can read in some messages.
func seenBy(user string, messages []Message) (text string) {
	for _, m := range messages {
		if m.To == "" || m.To == user {
			text += fmt.Sprintln(m.Text, m.Buttons)
		}
	}
	return text
}

// attack returns a press of ann's button to attack, or else of her first, if she has any.
func attack(messages []Message) (press Input, ok bool) {
	for _, m := range messages {
		if m.To == "ann" && len(m.Buttons) > 0 {
			i := slices.IndexFunc(m.Buttons, func(b Button) bool { return strings.Contains(b.Label, ": attack") })
			return Input{Channel: m.Channel, User: "ann", Button: m.Buttons[max(i, 0)].ID}, true
		}
	}
	return Input{}, false
}

func (r *room) wants(text, part string) {
	r.t.Helper()
	if !strings.Contains(text, part) {
		r.t.Errorf("%q is not in:\n%s", part, text)
	}
}

// refused checks that an input changes nothing, and that only its sender is told why.
func (r *room) refused(in Input, why string) {
	r.t.Helper()
	in.Channel = "c"
	before, messages := r.save(), r.send(in)
	r.wants(seenBy(in.User, messages), why)
	if others := seenBy("another", messages); others != "" || r.save() != before {
		r.t.Errorf("%+v changed the save, or told the channel %q", in, others)
	}
}

// In each fight the foe is hidden, its secrets say SECRET, and its name would ping a channel.
var fights = map[string]string{
	"fate": `{system: fate, combatants: [
		{name: Jin, side: a, skills: {Melee: Great}, weapon: sword, aspects: [Bold], fate_points: 1},
		{name: "@everyone", side: b, hidden: true, skills: {SECRET art: Good}, weapon: {name: claw, skill: SECRET art, bonus: 1}, aspects: [SECRET fear]}]}`,
	"majestic": `{system: majestic, combatants: [
		{name: Jin, side: a, strength: 2, skills: {Sword: 2}, weapon: sword},
		{name: "@everyone", side: b, hidden: true, skills: {Club: 1}, weapon: mace, aspects: [SECRET fear]}]}`,
	"mass": `{system: mass, options: {break_after: 2}, units: [
		{name: Jin, side: a, figures: 30, combat: Great, morale: Great, stress: 2},
		{name: "@everyone", side: b, hidden: true, figures: 30, combat: Fair, morale: Fair, stress: 2, aspects: [SECRET fear]}]}`,
}

// playOut presses ann's buttons until she has none, and returns all that the channel was sent.
func (r *room) playOut(channel, encounter string, between func()) []Message {
	press, ok := attack(r.begin(channel, encounter))
	for n := 0; ok && n < 500; n++ {
		between()
		press, ok = attack(r.send(press))
	}
	return r.since(channel, 0)
}

func TestChannelsPlayEachSystemToItsEndAtOnceAndKeepTheGMsSecrets(t *testing.T) {
	r := newRoom(t)
	var channels sync.WaitGroup
	for system, encounter := range fights {
		for _, channel := range []string{system, "../" + system} {
			channels.Go(func() {
				all := r.playOut(channel, encounter, func() {})
				public, own, gms := seenBy("another", all), seenBy("ann", all), seenBy("gm", all)
				r.wants(public, "**Victory for ")
				r.wants(gms, "SECRET")
				if strings.Contains(own, "SECRET") || strings.Contains(own+gms, "Sorry") {
					t.Errorf("in %s ann reads:\n%s", channel, own)
				}
				if slices.ContainsFunc(all, func(m Message) bool { return strings.Contains(m.Text, "@everyone") }) {
					t.Errorf("%s is pinged", channel)
				}
			})
		}
	}
	channels.Wait()
	if saves, _ := os.ReadDir(r.bot.Saves); len(saves) != 2*len(fights) {
		t.Errorf("the folder holds %v", saves)
	}
}

func TestARestartBeforeEveryPressChangesNothing(t *testing.T) {
	steady, shaky := newRoom(t), newRoom(t)
	want := steady.playOut("c", fights["fate"], func() {})
	got := shaky.playOut("c", fights["fate"], func() { shaky.restart(shaky.bot.Saves) })
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func TestOfManyPressesOfOneButtonOnlyOneCounts(t *testing.T) {
	const presses = 6
	for system, encounter := range fights {
		r := newRoom(t)
		press, _ := attack(r.begin("c", encounter))
		var clicks sync.WaitGroup
		for range presses {
			clicks.Go(func() { r.send(press) })
		}
		clicks.Wait()
		if text := seenBy("ann", r.since("c", 0)); strings.Count(text, "the table has changed since") != presses-1 {
			t.Errorf("in %s ann reads:\n%s", system, text)
		}
	}
}

func TestAButtonOutlastsAnothersDeclarationButNotItsOwnOrItsRound(t *testing.T) {
	for _, system := range []string{"fate", "mass"} {
		r := newRoom(t)
		r.begin("c", fights[system])
		press, _ := attack(r.say("gm", "seat bob @everyone"))
		bobs := Input{Channel: "c", User: "bob", Button: r.say("bob", "look")[0].Buttons[0].ID}
		r.wants(seenBy("another", r.send(bobs)), "everyone has declared")
		r.refused(bobs, "the table has changed since")
		r.wants(seenBy("another", r.send(press)), "Jin has declared")

		r.say("gm", `{"type":"batch","commands":[{"type":"order","who":"Jin","actions":[]},{"type":"order","who":"@everyone","actions":[]}]}`)
		r.say("gm", `{"type":"always","who":"Jin","topic":"invoke","choice":"pass"}`)
		r.say("gm", "seat  @everyone")
		r.wants(seenBy("ann", r.say("ann", "play")), "Jin: attack")
		r.refused(press, "the table has changed since")
	}
}

func TestAButtonOfTheLastFightIsStaleAndLookGivesFreshOnes(t *testing.T) {
	r := newRoom(t)
	press, _ := attack(r.begin("c", fights["fate"]))
	old, _ := attack(r.send(press)) // to play on
	r.begin("c", fights["fate"])
	fresh, _ := attack(r.say("ann", "look"))
	r.wants(seenBy("another", r.send(fresh)), "Jin has declared")
	r.refused(old, "the table has changed since")
	r.wants(seenBy("bob", r.say("bob", "look")), "play on")
}

func TestTheTableRefusesWhatIsNotAPlayersToDo(t *testing.T) {
	r := newRoom(t)
	r.wants(seenBy("ann", r.say("ann", "play")), "there is no fight here")
	press, _ := attack(r.begin("c", fights["fate"]))
	r.refused(Input{User: "bob", Button: press.Button}, "Sorry")
	r.refused(Input{User: "ann", Button: "0"}, "Sorry")
	r.refused(Input{User: "bob", Text: "seat bob Jin"}, "only the GM")
	r.refused(Input{User: " ", Text: "undo"}, "only the GM")
	r.refused(Input{User: "ann", Text: `{"type":"order","who":"Jin","actions":[{"verb":"attack","unseen":true}]}`}, "only the GM")
	r.refused(Input{User: "ann", File: "e.yaml", Text: fights["mass"]}, "only the GM")
	r.refused(Input{User: "ann", File: "mine.lua", Text: "-- mine"}, "only the GM")
	r.refused(Input{User: "ann", Text: "dance"}, `say "look"`)
	r.refused(Input{User: "gm", Text: "seat ann <!channel>"}, "<\u200b!channel>")
	r.refused(Input{User: "gm", File: "e.yaml", Text: "system: chess"}, "chess")
	r.refused(Input{User: "gm", File: "e.yaml", Text: "{system: fate, rules: [../rules/x.lua], combatants: [{name: A}, {name: B}]}"}, "Sorry")
}

func TestAPlayerTypesRealDice(t *testing.T) {
	r := newRoom(t)
	r.begin("c", fights["fate"])
	r.say("gm", `{"type":"set_dice","dice":"players"}`)
	r.wants(seenBy("ann", r.say("gm", `{"type":"step"}`)), "roll for me")
	r.refused(Input{User: "bob", Text: "answer + + + +"}, "is for ann")
	r.wants(seenBy("another", r.say("ann", "answer + + + +")), "[+ + + +] Melee +3")
}

func TestUploadedRulesOutlastARestartAndAFaultyOneCostsNothing(t *testing.T) {
	r := newRoom(t)
	r.begin("c", fights["fate"])
	r.refused(Input{User: "gm", File: "bad.lua", Text: "rules.modifier("}, "bad.")
	r.upload("gm", "zeal.lua", `rules.modifier("Zeal", function() return 9 end)`)
	r.restart(r.bot.Saves)
	r.wants(seenBy("ann", r.say("gm", `{"type":"step"}`)), "Zeal +9")

	r.begin("c", fights["fate"])
	press, _ := attack(r.upload("gm", "loop.lua", `rules.on("round_start", "SECRET", function() while true do end end)`))
	press, _ = attack(r.send(press))
	r.refused(press, "a house rule has failed")
	messages := r.send(press)
	r.wants(seenBy("gm", messages), "SECRET")
	if text := seenBy("ann", messages); strings.Contains(text, "SECRET") {
		t.Errorf("ann reads %q", text)
	}
}

func TestWhatAScriptPrintsGoesToTheGMOnce(t *testing.T) {
	r := newRoom(t)
	r.begin("c", fights["fate"])
	r.say("gm", "seat  Jin") // to the tactics, so that no question stops the round
	r.upload("gm", "hello.lua", `print("top level") rules.on("round_start", "Hello", function() print("hooked") end)`)
	r.say("gm", `{"type":"step"}`)
	for user, want := range map[string]int{"gm": 1, "ann": 0} {
		text := seenBy(user, r.since("c", 0))
		if strings.Count(text, "top level") != want || strings.Count(text, "hooked") != want {
			t.Errorf("%s reads:\n%s", user, text)
		}
	}
}

func TestAScriptThatRunsOutOfTimeIsStoppedAndChangesNothing(t *testing.T) {
	r := newRoom(t)
	r.begin("c", fights["fate"])
	press, _ := attack(r.upload("gm", "loop.lua", `rules.on("round_start", "Loop", function() while true do end end)`))
	press, _ = attack(r.send(press))
	before := r.save()
	// On any machine, some timeout falls after the hook begins and before it runs out of steps.
	r.bot.Timeout = time.Millisecond
	for range 60 {
		text := seenBy("ann", r.send(press))
		switch {
		case r.save() != before:
			t.Fatalf("the save has changed, and ann reads %q", text)
		case strings.Contains(text, "the command was stopped before it ended"): // as only a hook is
			return
		case strings.Contains(text, "a house rule has failed"):
			r.bot.Timeout /= 3
		default:
			r.bot.Timeout *= 2
		}
	}
	t.Error("no timeout stopped the script")
}

func TestOnlyTheGMIsToldWhyASaveWillNotOpen(t *testing.T) {
	r := newRoom(t)
	if err := os.WriteFile(filepath.Join(r.bot.Saves, "c.json"), []byte(`{"format":"fray-save"`), 0o600); err != nil {
		t.Fatal(err)
	}
	messages := r.say("ann", "play")
	r.wants(seenBy("gm", messages), "damaged")
	if got := seenBy("ann", messages); got != "Sorry: the fight cannot be opened; the GM has been told why []\n" {
		t.Errorf("ann reads %q", got)
	}
}

func TestALongStoryAndManyButtonsComeInSeveralMessages(t *testing.T) {
	r := newRoom(t)
	messages := r.begin("c", `{system: fate, combatants: [{name: Jin, side: a}, {name: Rat, side: b, count: 40}]}`)
	r.wants(seenBy("ann", messages), "attack Rat 40")
	story := seenBy("another", r.say("gm", `{"type":"step"}`))
	if r.wants(story, "Rat 40 attacks"); len(story) < 2*2000 {
		t.Errorf("the story would fit in two messages:\n%s", story)
	}
}

func TestALongLineIsCutBetweenCharactersAndEscapes(t *testing.T) {
	for _, unit := range []string{`\*`, `\\`, "é", "🐉"} {
		line, whole := "a"+strings.Repeat(unit, 2000), ""
		for _, m := range (Message{Text: line}).split() {
			part := strings.TrimPrefix(m.Text, "…")
			if whole += part; len(m.Text) > 2000 || strings.ReplaceAll(strings.TrimPrefix(part, "a"), unit, "") != "" {
				t.Errorf("a line of %s has the part %q", unit, part)
			}
		}
		if whole != line {
			t.Errorf("a line of %s became %q", unit, whole)
		}
	}
}
