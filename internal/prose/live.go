package prose

import (
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/rules"
)

// A Live narrates a fight whose commands can stop at a question and be undone.
// Between calls it remembers only what the fight's state says, so it tells a
// command alike however that state was reached.
type Live struct {
	n   *Narrator
	out strings.Builder
	// inCommand means that it remembers all that it has told. See [Live.After].
	inCommand bool
}

// NewLive returns a narrator for f as it stands.
func NewLive(f *rules.Fight) *Live {
	l := new(Live)
	l.n = New(&l.out, Style{})
	l.MeetAll(f)
	return l
}

// SetStyle changes how the text looks from now on.
func (l *Live) SetStyle(s Style) { l.n.Style = s }

// MeetAll learns everyone anew, as it must when the cast has changed.
func (l *Live) MeetAll(f *rules.Fight) { l.n.Resume(f.System(), f.Summaries()) }

// Meet learns how one of the cast now is, in a change that no event told.
func (l *Live) Meet(f *rules.Fight, name string) {
	c, err := f.Combatant(name)
	if err != nil {
		return
	}
	l.n.toldEffects[name] = woundEffects{c.Penalty(), c.Bleeding()}
	if _, isUnit := l.n.units[name]; isUnit {
		l.n.units[name] = c.Standing()
	}
}

// Tell narrates events, which carry on from those that were told before a
// question. f is the fight as it stands now: a command that waits has not
// changed it.
func (l *Live) Tell(f *rules.Fight, told, events []rules.Event) string {
	l.n.SetLadder(f.Ladder()) // the house rules may have changed
	if l.narrate(told, events); l.inCommand {
		return l.out.String()
	}

	everyone := false
	for _, some := range [...][]rules.Event{told, events} {
		for _, e := range some {
			who, all := remembered(e)
			if everyone = everyone || all; who != "" {
				l.Meet(f, who)
			}
		}
	}
	if everyone {
		l.MeetAll(f)
	}
	return l.out.String()
}

// remembered returns the combatant whose state a narrator notes when it tells the event.
func remembered(event rules.Event) (who string, all bool) {
	switch e := event.(type) {
	case rules.Started, rules.SceneEnded, rules.Joined:
		return "", true
	case rules.Wounded:
		who = e.Who
	case rules.Healed:
		who = e.Who
	case rules.Treated:
		who = e.Who
	case rules.WoundsSet:
		who = e.Who
	case rules.StatusChanged:
		who = e.Who
	}
	return who, false
}

// Fork returns a function that narrates what an audience gets of some events, as [Live.Tell] would
// now, whatever l is told meanwhile. Any goroutine may call it.
func (l *Live) Fork(f *rules.Fight, told, events []rules.Event) func(shown []rules.Event) string {
	l.n.SetLadder(f.Ladder())
	needed := map[string]woundEffects{}
	for _, e := range slices.Concat(told, events) {
		who, _ := remembered(e)
		if effects, known := l.n.toldEffects[who]; known {
			needed[who] = effects
		}
	}
	start := l.with(needed)
	return func(shown []rules.Event) string {
		fork := start.with(maps.Clone(needed))
		fork.narrate(told, shown)
		return fork.out.String()
	}
}

// After returns a narrator for the rest of a waiting command, of which some events were told.
// It remembers those and all that it tells, so they need not be given to it again.
func (l *Live) After(told []rules.Event) *Live {
	rest := l.with(maps.Clone(l.n.toldEffects))
	rest.inCommand = true
	rest.narrate(told, nil)
	return rest
}

// with returns a copy of l that has been told these effects of wounds.
func (l *Live) with(toldEffects map[string]woundEffects) *Live {
	c := &Live{n: new(*l.n)}
	c.n.w, c.n.toldEffects, c.n.units = &c.out, toldEffects, maps.Clone(l.n.units)
	return c
}

// Retell narrates events that f has already been through. It cannot know what the reader had
// been told of wounds before them, and so leaves nothing out.
func (l *Live) Retell(f *rules.Fight, events []rules.Event) string {
	again := NewLive(f)
	again.SetStyle(l.n.Style)
	clear(again.n.toldEffects)
	return again.Tell(f, nil, events)
}

func (l *Live) narrate(told, events []rules.Event) {
	for _, e := range told {
		if who, all := remembered(e); who != "" || all {
			l.n.Event(e)
		}
	}
	l.out.Reset()
	l.n.begun, l.n.previous, l.n.targets = false, nil, ""
	for _, e := range events {
		l.n.Event(e)
	}
	l.n.release() // a question may have come before the line's other half
}
