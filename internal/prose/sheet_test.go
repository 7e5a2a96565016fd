package prose

import (
	"errors"
	"strings"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestASheetWorksOutEachRoll(t *testing.T) {
	a := ana()
	a.Weapons, a.Armor, a.Shield = append(a.Weapons, fate.Arrow), fate.ChainMail, true
	a.Wounds = track.Record{Marked: map[string]int{fate.Hurt: 1}}
	a.Aspects, a.FatePoints, a.Situations = []string{"Proud"}, 2, []string{"pit"}
	a.Resources, a.Tags, a.Vars = map[string]int{"Rage": 1, "Essence": 3}, []string{"elf"}, map[string]rules.Value{"ward": rules.Bool(true)}
	var out strings.Builder
	must(t, Sheet(&out, sit(t, fate.Options{}, "", a).Fight.Fight, Style{}))
	reads(t, out.String(), `
Ana (red)
  Skills       Dodge Fair (+1) rolled at -3, Melee Good (+2) rolled at +1
  Attacks      sword         Fair (+1)      Melee +2, Hurt -1; damage +2, in hand
               arrow         Poor (-2)      Archery -1, Hurt -1; damage +1, ranged
               unarmed       Poor (-2)      Brawling -1, Hurt -1; damage +0
  Defenses     dodge         Terrible (-3)  Dodge +1, chain mail -3, Hurt -1
               full defense  Great (+3)     Melee +2, Hurt -1, full defense +1, shield +1
               resolve       Poor (-2)      Resolve -1, Hurt -1
               alertness     Poor (-2)      Alertness -1, Hurt -1
  Armor        chain mail (damage -2), shield
  Wounds       Scratched [....], Clipped [...](..), Hurt [X..], Injured [..], Taken out [.]
  Suffers      -1 to rolls
  Situations   pit +2 to attackers
  Aspects      "Proud"
  Fate points  2
  Resources    Essence 3, Rage 1
  Tags         elf
  Vars         ward true
`)
}

func TestEscapeCodesStayTextThroughAFightAndItsSheets(t *testing.T) {
	villain := fate.Character{
		Name: hostile, Side: hostile, Skills: fate.Skills{hostile: fate.Legendary},
		Weapons: []fate.Weapon{{Name: hostile, Bonus: 1, Skill: hostile}}, Armor: fate.Armor{Name: hostile, Bonus: 1},
		Track:   track.Must(track.Row{Name: hostile, Slots: 1, Out: true}),
		Aspects: []string{hostile}, Powers: []string{hostile}, Tags: []string{hostile}, Situations: []string{hostile},
		Resources: map[string]int{hostile: 1}, Vars: map[string]rules.Value{hostile: rules.Text(hostile)},
	}
	house := fate.House{
		Rules:  []rules.Rule{rules.Modifier(hostile, func(*rules.Roll) int { return 1 })},
		Powers: []rules.Power{{Name: hostile}}, Situations: map[string]int{hostile: 1},
	}
	at := sit(t, fate.Options{House: house}, "+4 -4", villain, bo())
	must(t, at.Step(), Sheet(&at.out, at.Fight.Fight, Style{}))
	if got := at.out.String(); strings.ContainsAny(got, "\x1b\u202e") || !strings.Contains(got, "Victory for "+hostileShown) ||
		!strings.Contains(got, "\nBo (blue; down)\n") {
		t.Errorf("got %q", got)
	}
}

func TestASheetFailsWithItsWriterOrAHouseRule(t *testing.T) {
	if err := Sheet(new(fullDisk), sit(t, fate.Options{}, "", ana()).Fight.Fight, Style{}); !errors.Is(err, errFull) {
		t.Errorf("a full disk gives %v", err)
	}
	errRule := errors.New("no such table")
	broken := rules.Rule{Name: "Broken", Modify: func(*rules.Roll) (int, error) { return 0, errRule }}
	at := sit(t, fate.Options{House: fate.House{Rules: []rules.Rule{broken}}}, "", ana())
	if err := Sheet(&at.out, at.Fight.Fight, Style{}); !errors.Is(err, errRule) {
		t.Errorf("a broken rule gives %v", err)
	}
}
