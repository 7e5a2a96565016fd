package prose

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func knight() majestic.Character {
	return majestic.Character{
		Name: "Ana", Side: "red", Strength: 1, Dexterity: 1, Skills: majestic.Skills{"Sword": 2},
		Weapons: []majestic.Weapon{majestic.Sword},
	}
}

func orc() majestic.Character {
	return majestic.Character{
		Name: "Orc", Side: "blue", Constitution: 1, Skills: majestic.Skills{"Club": 1},
		Weapons: []majestic.Weapon{majestic.Club}, Armor: majestic.Leather,
	}
}

// duel begins a fight between the knight and the orc on these rolls. The answers
// go to the questions of banking and of maneuvers, and after them the tactics do.
func duel(t *testing.T, options majestic.Options, rolls string, answers ...string) (*majestic.Fight, *strings.Builder) {
	t.Helper()
	options.House.Rules = []rules.Rule{{Name: "Player", Decide: func(q *rules.Question) (answer string, _ error) {
		if q.Topic == "defense" || len(answers) == 0 {
			return q.Default, nil
		}
		answer, answers = answers[0], answers[1:]
		return answer, nil
	}}}
	f, err := majestic.NewFight(dice.Real(strings.Fields(rolls)...), options, knight(), orc())
	must(t, err)
	var out strings.Builder
	f.Listen(New(&out, Style{}).Event)
	must(t, f.Start())
	return f, &out
}

func TestAMajesticDuelIsToldFromTheOrderToTheTracks(t *testing.T) {
	f, out := duel(t, majestic.Options{Initiative: majestic.InitiativeRolled},
		"0000 +000  0000 0000 0000 0000 ---0 ++++  0000 ---- 0000 0000", "trip", "aim", "pass")
	must(t, f.Act("Ana", majestic.Attack.On("Orc")), f.EndTurn(),
		f.Act("Orc", majestic.Action{Verb: majestic.Stand}, majestic.Action{Verb: majestic.Move}), f.Act("Ana", majestic.Attack.On("Orc")))
	reads(t, out.String(), `
The fight begins
  red   Ana  sword
  blue  Orc  club, leather

Round 1
  Ana rolls initiative  [0 0 0 0] Initiative +1 = +1
  Orc rolls initiative  [+ 0 0 0] Initiative +0 = +1
  Order of turns: Ana +1, Orc +1
  Dexterity breaks the tie: Ana, Orc
- Ana's turn
  Ana attacks Orc       [0 0 0 0] Sword +2, Dexterity +1 = +3
  Orc parries           [0 0 0 0] Club +1 = +1
  Ana hits Orc with sword: +3 against +1 (parry)
  Ana earns 1 maneuver (success against failure)
  Ana chooses trip
  Ana opposes Orc       [0 0 0 0] Dexterity +1 = +1
  Orc opposes Ana       [0 0 0 0] Dexterity +0 = +0
  Orc fails to resist trip: +0 against +1
  Orc is prone: -2 to attack and defend, and cannot move
  Ana rolls damage      [- - - 0] sword +3, degree of success +2, Strength +1 = +3
  Orc rolls threshold   [+ + + +] Fortitude +1, leather +1 = +6
  Orc takes 0 from Ana (damage +3 against threshold +6): no wound
- Orc's turn
  Orc stands up
  Orc is rising: -1 to attack this turn
  Orc moves

Round 2
- Ana's turn
  Ana attacks Orc       [0 0 0 0] Sword +2, Dexterity +1 = +3
  Orc parries           [- - - -] Club +1 = -3
  Ana hits Orc with sword: +3 against -3 (parry)
  Ana earns 3 maneuvers (critical against fumble)
  Ana chooses aim
  Ana rolls damage      [0 0 0 0] sword +3, degree of success +6, Strength +1, aim +1 = +11
  Orc rolls threshold   [0 0 0 0] Fortitude +1, leather +1 = +2
  Orc takes 9 from Ana (damage +11 against threshold +2): Dead
  Orc is down

Victory for red after 2 rounds
             Scratch  Hurt  Very hurt  Incapacitated  Dead
  red   Ana  [...]    [..]  [.]        [.]            [.]
  blue  Orc  [...]    [..]  [.]        [.]            [X]   down
`)
}

func TestAdvantageIsToldAsItIsBankedWonAndSpent(t *testing.T) {
	f, out := duel(t, majestic.Options{Maneuvers: majestic.ManeuversBanked}, "0 0  +1 0  0 0 -3 0", "bank", "overextend", "pass", "strike", "all")
	out.Reset()
	must(t, f.Act("Ana", majestic.Attack.On("Orc")), f.EndTurn(), f.Act("Orc", majestic.Attack.On("Ana")), f.EndTurn(),
		f.Act("Ana", majestic.Attack.On("Orc")))
	reads(t, out.String(), `
  Ana attacks Orc       [dice +0] Sword +2, Dexterity +1 = +3
  Orc parries           [dice +0] Club +1 = +1
  Ana hits Orc with sword: +3 against +1 (parry)
  Ana banks 2 advantage and deals nothing: now 2 over Orc
- Orc's turn
  Orc attacks Ana       [dice +1] Club +1 = +2
  Ana parries           [dice +0] Sword +2, Dexterity +1 = +3
  Orc misses Ana with club: +2 against +3 (parry)
  Ana gains 1 advantage by defending: now 3 over Orc
  Ana spends 1 advantage on overextend: now 2 over Orc
  Orc is overextended: -1 on the next attack or defense

Round 2
- Ana's turn
  Ana attacks Orc       [dice +0] Sword +2, Dexterity +1 = +3
  Orc parries           [dice +0] Club +1, overextended -1 = +0
  Ana hits Orc with sword: +3 against +0 (parry)
  Ana spends 2 advantage on the blow: now even with Orc
  Ana rolls damage      [dice -3] sword +3, degree of success +3, advantage +2, Strength +1 = +6
  Orc rolls threshold   [dice +0] Fortitude +1, leather +1 = +2
  Orc takes 4 from Ana (damage +6 against threshold +2): Hurt 1/2; now -1 to rolls
`)
}

func TestActionsOtherThanAttacksAreToldOnce(t *testing.T) {
	f, out := duel(t, majestic.Options{}, "0 0")
	a, o := f.Combatants()[0], f.Combatants()[1]
	must(t, a.Impose(majestic.Held, o), a.Impose(majestic.Bleeding, nil), o.Impose(majestic.Dropped, nil))
	out.Reset()
	fetch := majestic.Action{Verb: majestic.Fetch}
	must(t, f.Act("Ana", majestic.Action{Verb: majestic.Struggle}, majestic.Action{Verb: majestic.Bind}), f.Act("Orc", fetch, fetch),
		f.Act("Ana", majestic.Action{Verb: majestic.Ready, Weapon: rules.Unarmed}, majestic.Action{Verb: majestic.Other}), f.Act("Orc", majestic.Action{Verb: majestic.Flee}))
	reads(t, out.String(), `
  Ana struggles
  Orc opposes Ana       [dice +0] Strength +0 = +0
  Ana opposes Orc       [dice +0] Strength +1 = +1
  Ana breaks Orc's hold: +1 against +0
  Ana binds a wound
  Ana stops bleeding
- Orc's turn
  Orc goes for the club
  Orc needs 1 more action to fetch the club
  Orc goes for the club
  Orc now wields club

Round 2
- Ana's turn
  Ana readies bare hands
  Ana does something else
- Orc's turn
  Orc is fleeing: escapes next turn unless hit

Round 3
- Ana's turn
`)
}

func TestASpellNamesItsTargetAndAnUnseenOneMeetsNoDefense(t *testing.T) {
	caster := knight()
	caster.Powers = []string{"Hex"}
	house := majestic.House{Powers: []rules.Power{{Name: "Hex", Delivery: rules.Riding, Harmless: true}}}
	f, err := majestic.NewFight(dice.Real("0"), majestic.Options{House: house, Maneuvers: majestic.ManeuversNone}, caster, orc())
	must(t, err, f.Start())
	out := follow(f.Fight)
	must(t, f.Act("Ana", majestic.Action{Verb: majestic.Use, Power: "Hex", Unseen: true}))
	reads(t, out.String(), `
  Ana strikes unseen
  Ana uses Hex on Orc
  Ana attacks Orc       [dice +0] Sword +2, Dexterity +1 = +3
  Ana hits Orc with Hex: +3 against -2 (no defense)
`)
}

// follow narrates f from now on.
func follow(f *rules.Fight) *strings.Builder {
	var out strings.Builder
	n := New(&out, Style{})
	n.Resume(f.System(), f.Summaries())
	f.Listen(n.Event)
	return &out
}

// toldOnce plays f, and checks that the words that marks gives for each event
// come just as often as those events.
func toldOnce(t *rapid.T, f *rules.Fight, marks func(rules.Event) string) (told string) {
	var events []rules.Event
	f.Listen(func(event rules.Event) { events = append(events, event) })
	if _, err := f.Play(); err != nil {
		t.Fatal(err)
	}
	want := map[string]int{}
	for _, event := range events {
		switch event.(type) {
		case rules.Rolled:
			want[" = "]++
		case rules.Damaged:
			want[" from "]++
		}
		want[marks(event)]++
	}
	delete(want, "")
	told = narration(Style{}, events...)
	for words, n := range want {
		if got := strings.Count(strings.ReplaceAll(told, "consequence from", ""), words); got != n {
			t.Fatalf("%q comes %d times, not %d:\n%s", words, got, n, told)
		}
	}
	return told
}

func TestEveryRollAndManeuverOfAMajesticFightIsToldOnceAndNoConditionAsAnEffect(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		cast := make([]majestic.Character, rapid.IntRange(2, 5).Draw(t, "size"))
		for i := range cast {
			cast[i] = []majestic.Character{knight(), orc()}[i%2]
			cast[i].Name += hostile[:4] + fmt.Sprint(i)
			cast[i].Weapons = []majestic.Weapon{rapid.SampledFrom(majestic.Weapons()).Draw(t, "weapon")}
		}
		whim := rules.Rule{Name: "Whim", Decide: func(q *rules.Question) (string, error) {
			return rapid.SampledFrom(q.Choices).Draw(t, "answer").ID, nil
		}}
		f, err := majestic.NewFight(dice.Seeded(dice.Seed(rapid.Uint32().Draw(t, "seed"))), majestic.Options{
			Maneuvers: majestic.ManeuverSystem(rapid.Uint8Max(1).Draw(t, "system")), MaxRounds: 8,
			House: majestic.House{Rules: []rules.Rule{whim}},
		}, cast...)
		if err != nil {
			t.Fatal(err)
		}
		told := toldOnce(t, f.Fight, func(event rules.Event) string {
			if e, ok := event.(majestic.Maneuvered); ok && e.Cost == 0 {
				return " chooses "
			}
			return map[string]string{"earn": " earns ", "turn": "'s turn\n"}[event.EventType()]
		})
		if strings.Contains(told, "effect") || strings.Contains(told, "\x1b") {
			t.Fatal(told)
		}
	})
}

func TestAMajesticMoveOnAFieldIsToldOnce(t *testing.T) {
	ana, foe := knight(), orc()
	ana.At, foe.At = &rules.Point{}, &rules.Point{X: 90}
	f, err := majestic.NewFight(dice.Real(), majestic.Options{}, ana, foe)
	must(t, err)
	var out strings.Builder
	f.Listen(New(&out, Style{}).Event)
	must(t, f.Act("Ana", majestic.Action{Verb: majestic.Move}))
	if told := out.String(); strings.Count(told, "moves") != 1 || !strings.Contains(told, "moves 30 ft toward Orc") {
		t.Errorf("the move is told as:\n%s", told)
	}
}
