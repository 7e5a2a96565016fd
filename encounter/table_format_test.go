package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/narrate"
)

func TestATableNarratesInItsFormatForEveryAudience(t *testing.T) {
	enc := must(encounter.Parse("e.yaml", []byte(`{system: fate, combatants: [{name: "@here", side: a}, {name: Bo, side: b}]}`)))
	table := must(enc.NewTable(encounter.TableOptions{}))
	table.SetFormat(narrate.Markdown)
	replies := must(table.Send(t.Context(), encounter.Request{Command: encounter.Step{}}))
	for _, audience := range []string{"", encounter.Everyone} {
		if text := replies.For(audience).Text; !strings.Contains(text, "**Round 1**") || strings.Contains(text, "@here") {
			t.Errorf("%q is told %q", audience, text)
		}
	}
	table.SetColor(true)
	wantTold(t, must(table.Do(encounter.Step{})), "\x1b[1mRound 2")
}

func TestWhatCameOfOpeningASaveIsToldInTheFormatChosenAfterwards(t *testing.T) {
	s := furious(t).reopenedWithout("Fury")
	s.SetFormat(narrate.Markdown)
	opening, _ := s.Opening()
	wantTold(t, opening, "- Asha attacks Borin: [dice +0] Melee +2 = **Good (+2)**")
}
