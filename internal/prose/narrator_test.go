package prose

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

var colorCode = regexp.MustCompile("\x1b\\[[0-9]+m")

func narration(style Style, events ...rules.Event) string {
	var out strings.Builder
	n := New(&out, style)
	for _, event := range events {
		n.Event(event)
	}
	return out.String()
}

// reads fails the test unless got is want, which may open with a line break.
func reads(t *testing.T, got, want string) {
	t.Helper()
	want = strings.TrimPrefix(want, "\n")
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// hostile clears the screen, starts a line, turns the text around, and is a
// format besides.
const (
	hostile      = "\x1b[2J\n\u202e%d"
	hostileShown = `\x1b[2J\n\u202e%d`
)

// fill puts hostile in every string of v, one item in every slice and map, and
// the given number and truth in the rest.
func fill(v reflect.Value, number int, truth bool) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(hostile)
	case reflect.Int:
		v.SetInt(int64(number))
	case reflect.Uint8:
		v.SetUint(uint64(max(number, 0)))
	case reflect.Bool:
		v.SetBool(truth)
	case reflect.Pointer:
		if truth {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), number, truth)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), number, truth)
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf(hostile), reflect.Zero(v.Type().Elem()))
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Type != reflect.SliceOf(v.Type()) { // or an action would hold itself without end
				fill(value, number, truth)
			}
		}
	default:
	}
}

func everyKind() []rules.Event { return slices.Concat(fate.Events(), majestic.Events(), mass.Events()) }

func TestEveryKindOfEventGivesText(t *testing.T) {
	for _, kind := range everyKind() {
		if got := narration(Style{}, kind); strings.TrimSpace(got) == "" || !strings.HasSuffix(got, "\n") {
			t.Errorf("%s gives %q", kind.EventType(), got)
		}
	}
}

func TestEscapeCodesStayTextInEveryFieldOfEveryEvent(t *testing.T) {
	for _, kind := range everyKind() {
		for variant := range 3 * 2 * 14 {
			event := reflect.New(reflect.TypeOf(kind)).Elem()
			fill(event, variant/6-1, variant%2 == 0)
			events := []rules.Event{rules.Started{System: systems()[variant%3].name}, event.Interface().(rules.Event), rules.SceneEnded{}}
			got := narration(Style{}, events...)
			rest := strings.ReplaceAll(got, hostileShown, "")
			if strings.ContainsAny(rest, "\x1b\u202e\\%") {
				t.Fatalf("%s gives %q", kind.EventType(), got)
			}
			reads(t, colorCode.ReplaceAllString(narration(Style{Color: true}, events...), ""), got)
		}
	}
}

func TestAResumedNarratorWritesNothingAndGoesOnAsIfItHadSeenTheStart(t *testing.T) {
	a := ana()
	a.Wounds = track.Record{Marked: map[string]int{fate.Hurt: 1}}
	at := sit(t, fate.Options{}, "0 0  0 +1", a, bo())
	must(t, at.Step())
	var late strings.Builder
	n := New(&late, Style{})
	n.Resume(at.System(), at.Summaries())
	reads(t, late.String(), "")
	at.Listen(n.Event)
	must(t, at.Step())
	reads(t, late.String(), `
Round 2
  Ana attacks Bo   [dice +0] Melee +2, Hurt -1 = Fair (+1)
  Bo  attacks Ana  [dice +1] Melee +1 = Good (+2)
  Bo  hits Ana with knife: +2 against +1 (exchange)
  Ana takes 2 from Bo (margin +1, knife +1): Hurt 2/3; now -2 to rolls
`)
}

type unheardOf struct{}

func (unheardOf) EventType() string { return "unheard of" }

func TestAnUnknownKindOfEventIsIgnored(t *testing.T) {
	reads(t, narration(Style{}, unheardOf{}, nil, rules.RoundStarted{Round: 1}), "Round 1\n")
}

var errFull = errors.New("the disk is full")

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errFull
}

func TestTheFirstFailureToWriteIsKeptAndEndsTheWriting(t *testing.T) {
	var disk fullDisk
	n := New(&disk, Style{})
	n.Event(rules.RoundStarted{Round: 1})
	n.Event(rules.RoundStarted{Round: 2})
	if !errors.Is(n.Flush(), errFull) || disk.writes != 1 {
		t.Errorf("%d writes, and %v", disk.writes, n.Flush())
	}
}

func TestColorMarksTheDiceAndTheTotal(t *testing.T) {
	roll := rules.Rolled{Result: rules.Result{Who: "Jin", Kind: rules.Defense, Natural: 1, Total: 1}}
	reads(t, narration(Style{Color: true}, roll), "  Jin defends  \x1b[36m[dice +1]\x1b[0m = \x1b[1m+1\x1b[0m\n")
}

func TestASystemWithNoLadderHasBareTotals(t *testing.T) {
	reads(t, narration(Style{},
		rules.Started{System: "majestic"},
		rules.TurnStarted{Who: "Ogre"},
		rules.Rolled{Result: rules.Result{
			Who: "Ogre", Kind: rules.Initiative, Faces: []int{1, 1, 0, -1}, Natural: 1,
			Parts: []rules.Part{{Name: "Dexterity", Amount: 2}}, Total: 3,
		}},
		rules.Attacked{Attacker: "Ogre", Target: "Jin", With: "club", Total: 2, Defense: "parry", DefenseTotal: 1, Margin: 1, Hit: true},
		rules.Damaged{Attacker: "Ogre", Target: "Jin", Cause: "club", Parts: []rules.Part{{Name: "club", Amount: 2}, {Name: "threshold", Amount: -2}}},
	), `
The fight begins
- Ogre's turn
  Ogre rolls initiative  [+ + 0 -] Dexterity +2 = +3
  Ogre hits Jin with club: +2 against +1 (parry)
  Jin takes 0 from Ogre (club +2, threshold -2): no wound
`)
}

func TestALongNameDoesNotWidenTheOtherLines(t *testing.T) {
	start := rules.Started{Combatants: []rules.Summary{{Name: strings.Repeat("x", 200), Side: "a"}, {Name: "Jin", Side: "b", Weapon: "knife"}}}
	got := narration(Style{}, start, rules.StatusChanged{Who: "Jin", Status: rules.Escaped})
	reads(t, strings.SplitN(got, "\n", 3)[2], "  b  Jin  knife\n  Jin escapes\n")
}

func BenchmarkNarration(b *testing.B) {
	for _, size := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			events := brawl(b, 1, size)
			for b.Loop() {
				narration(Style{}, events...)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(events)), "ns/event")
		})
	}
}
