package prose

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func armies() []mass.Unit {
	return []mass.Unit{
		{Name: "Guard", Side: "red", Figures: 20, Combat: fate.Fair, Morale: fate.Good, Stress: new(3)},
		{Name: "Horde", Side: "blue", Figures: 15, Size: 2, Stress: new(3)},
	}
}

func TestABattleIsToldFromMoraleToTheTracks(t *testing.T) {
	rolls := "0 0  +2 0  -2 0  +1 0    0 -3  0 +1  +4 0"
	f, err := mass.NewFight(dice.Real(strings.Fields(rolls)...), mass.Options{BreakAfter: 2}, armies(), ana())
	must(t, err)
	var out strings.Builder
	f.Listen(New(&out, Style{}).Event)
	must(t, f.Step(), f.Step())
	reads(t, out.String(), `
The fight begins
  red   Guard  Morale Good (+2), Combat Fair (+1), Force 2; stress [1 2 3]
        Ana    sword
  blue  Horde  Morale Average (+0), Combat Average (+0), Force 3; stress [1 2 3]

Round 1
  Guard tests Morale   [dice +0] Morale +2 = Good (+2): steady
  Horde tests Morale   [dice +0] Morale +0 = Average (+0): steady
  Guard attacks Horde  [dice +2] Combat +1, Force +2 = Epic (+5)
  Horde fights back    [dice +0] Combat +0, Force +3 = Great (+3)
  Guard beats Horde: +5 against +3
  Horde takes 2 from Guard (margin +2): stress 2 [1 X 3]
  Horde attacks Guard  [dice -2] Combat +0, Force +3 = Fair (+1)
  Guard fights back    [dice +0] Combat +1, Force +2 = Great (+3)
  Guard beats back Horde: +3 against +1
  Horde takes 2 from Guard (margin +2): stress 2, rolled up to 3 [1 X X]
  Ana   attacks Horde  [dice +1] Melee +2 = Great (+3)
  Horde fights back    [dice +0] Combat +0, Force +3 = Great (+3)
  Ana   ties with Horde: +3 against +3

Round 2
  Guard tests Morale   [dice +0] Morale +2 = Good (+2): steady
  Horde tests Morale   [dice -3] Morale +0 = Terrible (-3): does not act, retreats, 1 consequence
  Horde takes a consequence from the Morale test: Force falls to 2
  Guard attacks Horde  [dice +0] Combat +1, Force +2 = Great (+3)
  Horde fights back    [dice +1] Combat +0, Force +2 = Great (+3)
  Guard ties with Horde: +3 against +3
  Ana   attacks Horde  [dice +4] Melee +2 = Legendary (+6)
  Horde fights back    [dice +0] Combat +0, Force +2 = Good (+2)
  Ana   beats Horde: +6 against +2
  Horde takes 6 from Ana (margin +4, sword +2): no free stress slot [1 X X]
  Horde takes a consequence from stress: Force falls to 1; 2 in all
  Horde is broken

Victory for red after 2 rounds
  red   Guard  Morale Good (+2), Combat Fair (+1), Force 2; stress [1 2 3]
  blue  Horde  Morale Average (+0), Combat Average (+0), Force 1; stress [1 X X]; broken

            Scratched  Clipped  Hurt   Injured  Taken out
  red  Ana  [....]     [...]    [...]  [..]     [.]
`)
}

func TestWhatTheGMDoesToAUnitIsToldAtOnce(t *testing.T) {
	f, err := mass.NewFight(dice.Real("0"), mass.Options{}, armies())
	must(t, err)
	out, guard := follow(f.Fight), f.Units()[0]
	_, err = guard.Test(mass.Morale, fate.Fair)
	must(t, err, guard.Harm(1, "arrows"), guard.Harm(0, "rain"), guard.ClearStress(), guard.Lower(mass.Combat), guard.RemoveConsequence(mass.Combat))
	if want := `
  Guard passes Morale by 1: +2 against Fair (+1)
  Guard takes 1 from arrows: stress 1 [X 2 3]
  Guard takes 0 from rain: no stress
  Guard is clear of stress
  Guard takes a consequence: Combat falls to Average (+0)
  Guard is rid of a consequence: Combat rises to Fair (+1); 0 left
`; !strings.HasSuffix(out.String(), "Morale +2 = Good (+2)"+want) {
		t.Errorf("got\n%s\nwant%s", out, want)
	}
	must(t, guard.Leave(rules.Surrendered), guard.Harm(2, "spite"))
	if !strings.HasSuffix(out.String(), "Guard takes 2 from spite: no stress\n") {
		t.Errorf("harm to one who is out is not told:\n%s", out)
	}
}

func TestAUnitsSheetWorksOutItsRollsAndAHeroHasNoFullDefense(t *testing.T) {
	horde := armies()[1]
	horde.Consequences, horde.Aspects = mass.Consequences{Force: 1}, []string{"Wild"}
	f, err := mass.NewFight(dice.Real(), mass.Options{}, []mass.Unit{horde}, ana())
	var out strings.Builder
	must(t, err, Sheet(&out, f.Fight, Style{}))
	unit, hero, _ := strings.Cut(out.String(), "\nAna (red)")
	reads(t, unit, `
Horde (blue)
  Figures      15, each counting as 2
  Rolls        morale    Average (+0)  Morale +0
               attack    Good (+2)     Combat +0, Force +2
               defense   Good (+2)     Combat +0, Force +2
               maneuver  Good (+2)     Combat +0, Force +2
  Lowered      Force by 1 (1 consequence)
  Refresh      2 fate points
  Ratings      Morale Average (+0), Combat Average (+0), Force 2
  Stress       [1 2 3]
  Aspects      "Wild"
  Fate points  2
`)
	if !strings.Contains(hero, "Melee +2; damage +2, in hand") || strings.Contains(hero, fate.ByFull) {
		t.Errorf("the hero's sheet is%s", hero)
	}
}

func TestEveryRollAndConsequenceOfABattleIsToldOnce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		units := make([]mass.Unit, rapid.IntRange(2, 5).Draw(t, "size"))
		for i := range units {
			units[i] = armies()[i%2]
			units[i].Name, units[i].Aspects = units[i].Name+hostile[:4]+fmt.Sprint(i), []string{hostile}
		}
		roller := dice.Seeded(dice.Seed(rapid.Uint32().Draw(t, "seed")))
		f, err := mass.NewFight(roller, mass.Options{Tactics: rules.TacticsBold, MaxRounds: 8}, units, ana(), bo())
		if err != nil {
			t.Fatal(err)
		}
		told := toldOnce(t, f.Fight, func(event rules.Event) string {
			if e, ok := event.(mass.MoraleTested); ok && e.Acts {
				return ": steady"
			}
			return map[string]string{"consequence": " falls to "}[event.EventType()]
		})
		if strings.Contains(told, "\x1b") {
			t.Fatal(told)
		}
	})
}

func TestAMoraleTestThatTheGMCallsForIsToldWhole(t *testing.T) {
	f, err := mass.NewFight(dice.Real("-1"), mass.Options{}, armies())
	must(t, err)
	var out strings.Builder
	n := New(&out, Style{})
	n.Resume(f.System(), f.Summaries())
	f.Listen(n.Event)
	_, err = f.Units()[0].Test(mass.Morale, fate.Fair)
	must(t, err)
	reads(t, out.String(), `
  Guard tests Morale   [dice -1] Morale +2 = Fair (+1)
  Guard passes Morale: +1 against Fair (+1)
`)
}

func TestABattleOnAFieldTellsWhoMovesWhereAndWhoIsTooFarToStrikeBack(t *testing.T) {
	units, hero := armies(), ana()
	units[0].At, units[0].Range, units[1].At, hero.At = &rules.Point{}, 100, &rules.Point{X: 90}, &rules.Point{X: -5}
	f, err := mass.NewFight(dice.Real(strings.Fields("0 0  0 1  0    -4 -2")...), mass.Options{}, units, hero)
	must(t, err)
	var out strings.Builder
	f.Listen(New(&out, Style{}).Event)
	must(t, f.Step(), f.Step())
	for _, line := range []string{
		"Horde holds off Guard: +4 against +3, and is too far away to strike back",
		"Horde tries to maneuver toward Guard against Average",
		"Horde moves 30 ft toward Guard, to 60,0: 60 ft apart\n  Ana   moves 30 ft toward Horde, to 25,0: 35 ft apart",
		"does not act, retreats from Ana\n  Horde moves 30 ft away from Ana, to 90,0: 65 ft apart",
	} {
		if !strings.Contains(out.String(), line) {
			t.Errorf("%q is not in:\n%s", line, &out)
		}
	}
}
