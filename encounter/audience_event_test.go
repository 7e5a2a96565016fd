package encounter

import (
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/rules"
)

// An event of a kind with no decision is never told, even when nobody is hidden.
func TestEveryKindOfEventHasADecisionForPlayers(t *testing.T) {
	cast := map[string]castMember{"": {player: "Ann"}} // a zero event is about her own
	ann := (&secrets{cast: cast, isCondition: func(rules.Effect) bool { return false }}).audience("Ann")
	kinds := slices.DeleteFunc(Events(), func(e rules.Event) bool { return isA[Withheld](e) || isA[Acknowledged](e) })
	for _, kind := range append(kinds, Acknowledged{Command: "declare"}) {
		if told := ann.event(kind); told == nil || told.EventType() != kind.EventType() {
			t.Errorf("a player is told %v of a %T: say in audience.event what may be known of it", told, kind)
		}
	}
}

func TestAHiddenPowersNameIsTakenOutOnlyAsAWholeWord(t *testing.T) {
	ann := (&secrets{
		cast: map[string]castMember{
			"Orc":       {hidden: true, powers: strings.Split("ward,heal,Fire,Fire Dart,weapon,Hurt,prone,Zap!", ",")},
			"Fire Wolf": {player: "Ann", powers: []string{"heal"}, gear: []string{"Fire Sword"}},
		},
		isCondition:  func(x rules.Effect) bool { return x.Name == "prone" },
		secretPowers: true,
	}).audience("Ann")
	for text, want := range map[string]string{
		"ward, toward, warden, éward, ward2 (ward)": "a power, toward, warden, éward, ward2 (a power)",
		"Fire Dart and Fire Darts":                  "a power and a power Darts",
		"Fire Wolf has Fire Sword and Fire":         "Fire Wolf has Fire Sword and a power",
		"heal the prone":                            "heal the prone",
		"Zap!Zap!":                                  "a powera power",
	} {
		if got := ann.event(rules.Note{Text: text}); !sameJSON[rules.Event](got, rules.Note{Text: want}) {
			t.Errorf("%q: got %+v, want %q", text, got, want)
		}
	}
	for _, fixed := range []rules.Event{
		rules.Changed{Who: "Orc", What: "weapon", Name: "ward"}, rules.Healed{Who: "Orc", Wound: "Hurt"},
		Acknowledged{Command: "assign", Text: "Orc is played by ward"},
	} {
		if got := ann.event(fixed); !sameJSON(got, fixed) {
			t.Errorf("got %+v, want %+v", got, fixed)
		}
	}
}
