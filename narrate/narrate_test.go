package narrate_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/narrate"
	"github.com/frayrpg/fray/rules"
)

func tell(format narrate.Format, fight *rules.Fight, events ...rules.Event) string {
	var out strings.Builder
	n := narrate.New(&out, format, fight)
	for _, e := range events {
		n.Event(e)
	}
	_ = n.Flush() // a Builder never fails
	return out.String()
}

func reads(t *testing.T, got string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(append(want, ""), strings.Split(got, "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// mischief is text made of what a chat obeys, whole and in pieces.
var mischief = rapid.Custom(func(t *rapid.T) string {
	pieces := append(strings.Fields("@everyone @here @ everyone <@123> <!channel> <#1> <@&7> < > #general # -# - + 1. = &lt; &#64; "+
		"[a](b) [a]: [ ] ( ) https://a.example www.a.example a.example a@b.example . : :smile: * ** _ __ ~~ || ` ``` \\ é"),
		" ", "    ", "\n", "\r", "\u202e", "\x1b[1m", "\xff")
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "pieces"), "")
})

var (
	escaped = regexp.MustCompile("\\\\[\\\\*_~|`]")
	// obeyed matches what Discord, Slack or CommonMark acts on, in a line with no escaped character.
	obeyed  = regexp.MustCompile("[*_~|`\\\\\x00-\x1f\u202e]|[@#&][\\w#]|<[^\u200b]|\\][(\\[:]|:[/\\w]|\\w\\.\\w|^([-+>#= \\[]|\\d+[.)])")
	ownMark = regexp.MustCompile(`^[->] `)
)

func TestEscapedTextStaysTextInAChatAndLosesNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := mischief.Draw(t, "text")
		got := narrate.Markdown.Escape(text)
		for line := range strings.SplitSeq(got, "\n") {
			if found := obeyed.FindString(escaped.ReplaceAllString(line, "!")); found != "" {
				t.Fatalf("%q has %q", got, found)
			}
		}
		shown := escaped.ReplaceAllStringFunc(strings.ReplaceAll(got, "\u200b", ""), func(s string) string { return s[1:] })
		if want := narrate.Plain.Escape(text); shown != want {
			t.Fatalf("a chat shows %q, not %q", shown, want)
		}
	})
}

// fill draws every text and truth in v, and puts one item in each list.
func fill(t *rapid.T, v reflect.Value, texts []string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(rapid.SampledFrom(texts).Draw(t, "text"))
	case reflect.Bool:
		v.SetBool(rapid.Bool().Draw(t, "truth"))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), texts)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, v.Index(0), texts)
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf(texts[0]), reflect.Zero(v.Type().Elem()))
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Type != reflect.SliceOf(v.Type()) { // or an action would hold itself without end
				fill(t, value, texts)
			}
		}
	default:
	}
}

func TestNoFieldOfAnyEventCanPingLinkOrFormatInMarkdown(t *testing.T) {
	kinds := slices.Concat(fate.Events(), majestic.Events(), mass.Events())
	seeded.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(mischief, 3, 3).Draw(t, "texts")
		events := []rules.Event{rules.Started{System: rapid.SampledFrom([]string{fate.System, majestic.System, mass.System}).Draw(t, "system")}}
		for _, kind := range kinds {
			event := reflect.New(reflect.TypeOf(kind)).Elem()
			fill(t, event, texts)
			if e, _ := reflect.TypeAssert[rules.Event](event); e.EventType() != "start" || rapid.Bool().Draw(t, "starts") {
				events = append(events, e)
			}
		}
		for line := range strings.SplitSeq(tell(narrate.Markdown, nil, events...), "\n") {
			bare := escaped.ReplaceAllString(ownMark.ReplaceAllString(line, ""), "!")
			if stars := strings.Count(bare, "**"); stars != 0 && stars != 2 || strings.Contains(line, "  ") {
				t.Fatalf("%q has stray stars or spaces", line)
			}
			if found := obeyed.FindString(strings.ReplaceAll(bare, "**", "!")); found != "" {
				t.Fatalf("%q has %q", line, found)
			}
		}
	})
}

func TestMarkdownListsTheCastWithNoColumns(t *testing.T) {
	track := []rules.RowSummary{{Name: "Hurt", Slots: 2, Marked: 1}, {Name: "Injured", Slots: 1}}
	cast := []rules.Summary{{Name: "Jin", Side: "heroes", Weapon: "sword"}, {Name: "Orc chief", Side: "orcs", Track: track}}
	reads(t, tell(narrate.Markdown, nil, rules.Started{Combatants: cast}, rules.TurnStarted{Who: "Jin"},
		rules.Note{Rule: "fog", Text: "it thickens"}, rules.Ended{Winner: new("heroes"), Rounds: 1, Combatants: cast}),
		"**The fight begins**", "- **Jin** (heroes): sword", "- **Orc chief** (orcs): Hurt [X.]", "",
		"**Jin's turn**", "> fog: it thickens", "",
		"**Victory for heroes after 1 round**", "- **Jin** (heroes): unhurt", "- **Orc chief** (orcs): Hurt [X.]")
}

func TestNoZeroStandsForASecret(t *testing.T) {
	roll := rules.Result{Who: "Orc", Kind: rules.Attack, Target: "Jin", Total: 3, Withheld: true}
	got := tell(narrate.Markdown, nil,
		rules.Started{System: mass.System, Combatants: []rules.Summary{{Name: "Orc", Side: "orcs", Hidden: true}}},
		rules.Rolled{Result: roll}, rules.Invoked{Who: "Orc", Roll: roll},
		rules.Tested{Who: "Orc", Total: 3, Difficulty: 1, Margin: 2, Success: true},
		fate.Declared{Who: "Orc", Actions: []fate.Action{{Verb: fate.Test, Difficulty: 1}, {Verb: fate.Use, Target: "Jin"}}},
		mass.Acted{Who: "Orc", Action: mass.Action{Verb: mass.Use, Target: "Jin"}}, rules.PowerUsed{Who: "Orc"},
		rules.Damaged{Attacker: "Jin", Target: "Orc", Cause: "sword", Amount: 2}, mass.Stressed{Who: "Orc", Amount: 2, Slot: 2},
		majestic.Ordered{Order: []rules.Part{{Name: "Orc"}, {Name: "Jin"}}, Withheld: true},
		mass.ConsequenceTaken{Who: "Orc", Trait: mass.Combat, Held: 1, Withheld: true},
		mass.ConsequenceRemoved{Who: "Orc", Trait: mass.Combat, Held: 1, Withheld: true},
	)
	reads(t, got, "**The fight begins**", "- **Orc** (orcs)",
		"- Orc attacks Jin: **Great (+3)**", "- Orc makes an invocation: now **Great (+3)**",
		"- Orc passes a test by 2: +3 against Fair (+1)", "- Orc will test a skill against Fair and use a power on Jin",
		"- Orc uses a power on Jin", "- Orc takes 2 from Jin: stress 2", "- Order of turns: Orc, Jin",
		"- Orc takes a consequence: Combat falls", "- Orc is rid of a consequence: Combat rises; 1 left")
}

// staring is a user's own system, and blinked its event.
type (
	staring struct{ rules.Engine }
	blinked struct{ who string }
)

func (staring) CloneFor(e rules.Engine) rules.System { return &staring{e} }
func (staring) Step() error                          { return nil }
func (blinked) EventType() string                    { return "blink" }
func (e blinked) String() string                     { return fmt.Sprintf("%s blinks", e.who) }

func TestAUsersSystemIsToldWithItsOwnEventsAndTheHousesLadder(t *testing.T) {
	ladder := rules.Ladder{From: 1, Words: []string{"Shifty", "Stony"}}
	for total, house := range map[string][]rules.Rule{"Stony (+2)": {ladder.Rule()}, "+2": nil} {
		engine, err := rules.NewEngine(new(staring), dice.Seeded(1), rules.Setup{Name: "staring", Rules: house})
		if err != nil {
			t.Fatal(err)
		}
		roll := rules.Rolled{Result: rules.Result{Who: "Jin", Kind: rules.Test, Natural: 2, Total: 2}}
		reads(t, tell(narrate.Markdown, engine.Fight, roll, blinked{"J*n"}), "- Jin tests: [dice +2] = **"+total+"**", `> J\*n blinks`)
	}
}

func TestFlushWritesALineThatWaitsForItsOtherHalf(t *testing.T) {
	reads(t, tell(narrate.Plain, nil, rules.Damaged{Attacker: "Orc", Target: "Jin", Amount: 2, Wound: "Hurt"}), "  Jin takes 2 from Orc")
}
