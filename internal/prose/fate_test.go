package prose

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A table is a narrated fight between Ana and Bo, with real dice.
type table struct {
	*fate.Fight
	out strings.Builder
}

func ana() fate.Character {
	return fate.Character{
		Name: "Ana", Side: "red", Weapons: []fate.Weapon{fate.Sword},
		Skills: fate.Skills{"Melee": fate.Good, "Dodge": fate.Fair},
	}
}

func bo() fate.Character {
	return fate.Character{
		Name: "Bo", Side: "blue", Weapons: []fate.Weapon{fate.Knife}, Armor: fate.Leather,
		Skills: fate.Skills{"Melee": fate.Fair, "Armor Use": fate.Average},
	}
}

// sit starts a fight on these rolls, with spaces between them.
func sit(t *testing.T, options fate.Options, rolls string, characters ...fate.Character) *table {
	t.Helper()
	f, err := fate.NewFight(dice.Real(strings.Fields(rolls)...), options, characters...)
	must(t, err)
	at := &table{Fight: f}
	f.Listen(New(&at.out, Style{}).Event)
	return at
}

// round returns what has been told since the first round's heading.
func (at *table) round() string {
	_, after, _ := strings.Cut(at.out.String(), "Round 1\n")
	return after
}

func TestAWholeDuelIsToldFromTheCastToTheTracks(t *testing.T) {
	b := bo()
	b.Situations = []string{"flanked"}
	at := sit(t, fate.Options{}, "-000 +-+0  ---0 ++00  +++0 0000  ++++ ---0", ana(), b)
	_, err := at.Play()
	must(t, err)
	reads(t, at.out.String(), `
The fight begins
  red   Ana  sword
  blue  Bo   knife, leather; flanked +1

Round 1
  Ana attacks Bo   [- 0 0 0] Melee +2, flanked +1 = Good (+2)
  Bo  attacks Ana  [+ - + 0] Melee +1 = Good (+2)
  Ana misses Bo with sword: +2 against +2 (exchange), a tie

Round 2
  Ana attacks Bo   [- - - 0] Melee +2, flanked +1 = Average (+0)
  Bo  attacks Ana  [+ + 0 0] Melee +1 = Great (+3)
  Bo  hits Ana with knife: +3 against +0 (exchange)
  Ana takes 4 from Bo (margin +3, knife +1): Hurt 1/3; now -1 to rolls

Round 3
  Ana attacks Bo   [+ + + 0] Melee +2, Hurt -1, flanked +1 = Epic (+5)
  Bo  attacks Ana  [0 0 0 0] Melee +1 = Fair (+1)
  Ana hits Bo with sword: +5 against +1 (exchange)
  Bo  takes 5 from Ana (margin +4, sword +2, leather -1): Injured 1/2; now -1 to rolls, bleeding
  Bo  bleeds: Scratched 1/4

Round 4
  Ana attacks Bo   [+ + + +] Melee +2, Hurt -1, flanked +1 = Legendary (+6)
  Bo  attacks Ana  [- - - 0] Melee +1, Injured -1 = Terrible (-3)
  Ana hits Bo with sword: +6 against -3 (exchange)
  Bo  takes 10 from Ana (margin +9, sword +2, leather -1): Taken out
  Bo  is down

Victory for red after 4 rounds
             Scratched  Clipped   Hurt   Injured  Taken out
  red   Ana  [....]     [...]     [X..]  [..]     [.]        -1 to rolls
  blue  Bo   [X...]     [...](.)  [...]  [X.]     [X]        down, bleeding
  Slots in ( ) are armor's.
`)
}

func TestAnExchangeSaysWhoHitOrWhyNobodyDid(t *testing.T) {
	for _, c := range []struct {
		ties        fate.Ties
		rolls, want string
	}{
		{fate.TiesMiss, "-3 -3", "  Ana misses Bo with sword: -1 against -2 (exchange), but short of Average (+0)\n"},
		{fate.TiesMiss, "-4 -2", "  Bo  misses Ana with knife: -1 against -2 (exchange), but short of Average (+0)\n"},
		{fate.TiesHit, "0 +1", `
  Ana hits Bo with sword: +2 against +2 (exchange), and a tie hits
  Bo  hits Ana with knife: +2 against +2 (exchange), and a tie hits
  Bo  takes 1 from Ana (margin +0, sword +2, leather -1): Clipped, absorbed by armor 1/1
  Ana takes 1 from Bo (margin +0, knife +1): Clipped 1/3; -1 next action
`},
	} {
		at := sit(t, fate.Options{Ties: c.ties}, c.rolls, ana(), bo())
		must(t, at.Step())
		reads(t, strings.SplitN(at.round(), "\n", 3)[2], c.want)
	}
}

func TestASecondAttackThatLosesToTheSameRollIsStillTold(t *testing.T) {
	at := sit(t, fate.Options{}, "+1 0 -1", ana(), bo())
	must(t, at.Declare("Ana", fate.Attack.On("Bo"), fate.Attack.On("Bo")), at.Step())
	reads(t, at.round(), `
  Ana will attack Bo and attack Bo
  Ana attacks Bo   [dice +1] Melee +2, extra actions -2 = Fair (+1)
  Bo  attacks Ana  [dice +0] Melee +1 = Fair (+1)
  Ana misses Bo with sword: +1 against +1 (exchange), a tie
  Ana attacks Bo   [dice -1] Melee +2, extra actions -2 = Mediocre (-1)
  Ana misses Bo with sword: -1 against +1 (exchange)
`)
}

func TestAFleeingTargetDodgesAndItsWoundRollsUpToArmor(t *testing.T) {
	a, b := ana(), bo()
	a.Weapons, b.Wounds = nil, track.Record{Marked: map[string]int{fate.Scratched: 4}}
	at := sit(t, fate.Options{}, "+000 0000", a, b)
	must(t, at.Declare("Bo", fate.Action{Verb: fate.Flee}), at.Step())
	reads(t, at.round(), `
  Bo  will flee
  Ana attacks Bo   [+ 0 0 0] Brawling -1 = Average (+0)
  Bo  defends      [0 0 0 0] Dodge -1 = Mediocre (-1)
  Ana hits Bo unarmed: +0 against -1 (dodge)
  Bo  takes 0 from Ana (margin +1, leather -1): Scratched, rolled up to Clipped, absorbed by armor 1/1
  Bo  does not flee: hit while fleeing
`)
}

func TestTestsFirstAidAndMovesAreTold(t *testing.T) {
	b := bo()
	b.Wounds = track.Record{Marked: map[string]int{fate.Injured: 2}}
	at := sit(t, fate.Options{}, "-000 ++++", ana(), b)
	must(t, at.Declare("Ana", fate.Action{Verb: fate.Sprint}), at.Declare("Bo", fate.FirstAid.On("Bo")), at.Resolve())
	reads(t, at.round(), `
  Ana will sprint
  Bo  will give first aid to Bo
  Ana tests        [- 0 0 0] Athletics -1 = Poor (-2)
  Ana fails Athletics by 2: -2 against Average (+0)
  Ana sprints 30 ft
  Bo  tests        [+ + + +] First Aid -1, Injured -2 = Fair (+1)
  Bo  passes First Aid by 1: +1 against Average (+0)
  Bo  has a wound treated, and still bleeds from 1 other
  Bo  bleeds: Scratched 1/4
`)
}

func TestInvocationsAndDiscardedThrowsAreTold(t *testing.T) {
	a, answers := ana(), []string{"reroll:Duelist", "boost:Proud", "point"}
	a.Aspects, a.FatePoints = []string{"Duelist", "Proud"}, 3
	player := rules.Rule{Name: "Player", Decide: func(q *rules.Question) (string, error) {
		return answers[3-q.Actor.FatePoints()], nil
	}}
	at := sit(t, fate.Options{House: fate.House{Rules: []rules.Rule{player}}}, "---- -000", a, bo())
	must(t, at.Declare("Bo", fate.Action{Verb: fate.Other}), at.Step())
	reads(t, at.round(), `
  Bo  will do something else
  Ana attacks Bo   [- - - -] Melee +2 = Poor (-2)
  Ana invokes "Duelist" to reroll (2 fate points left)
  Ana attacks Bo   [- 0 0 0] Melee +2 = Fair (+1); Duelist discarded [- - - -]
  Ana invokes "Proud" for +2 (1 fate point left): now Great (+3)
  Ana spends a fate point for +1 (0 fate points left): now Superb (+4)
  Ana hits Bo with sword: +4 against -1 (default defense)
  Bo  takes 6 from Ana (margin +5, sword +2, leather -1): Injured 1/2; now -1 to rolls, bleeding
  Bo  bleeds: Scratched 1/4
`)
}

func TestAPowerAndARuleThatSpeaksBeforeTheWoundAreToldInOrder(t *testing.T) {
	a := ana()
	a.Powers, a.Resources = []string{"Dart"}, map[string]int{"Essence": 3}
	house := fate.House{
		Powers: []rules.Power{{Name: "Dart", Cost: map[string]int{"Essence": 1}, Skill: "Lore", Delivery: rules.Aimed, Bonus: 1}},
		Rules: []rules.Rule{{Name: "Ward", Wounding: func(h *rules.Hit) error {
			must(t, h.Target.Fight().Say("a blue flash"))
			return h.Cancel()
		}}},
	}
	at := sit(t, fate.Options{House: house}, "++00 0000", a, bo())
	must(t, at.Declare("Ana", fate.Action{Verb: fate.Use, Power: "Dart"}), at.Resolve())
	reads(t, at.round(), `
  Ana will use Dart on Bo
  Bo  will avoid
  Ana uses Dart for 1 Essence (left: Essence 2)
  Ana attacks Bo   [+ + 0 0] Lore -1 = Fair (+1)
  Bo  defends      [0 0 0 0] Dodge -1 = Mediocre (-1)
  Ana hits Bo with Dart: +1 against -1 (dodge)
  Bo  takes 3 from Ana (margin +2, Dart +1)
  * Ward: a blue flash
  Bo  is wounded by Ana: Ward cancels the wound
`)
}

// brawl returns the events of a fight among this many.
func brawl(t rapid.TB, seed dice.Seed, size int) (events []rules.Event) {
	characters := make([]fate.Character, size)
	for i := range characters {
		characters[i] = []fate.Character{ana(), bo()}[i%2]
		characters[i].Name += fmt.Sprint(i)
		characters[i].Unaware = i%3 == 0
	}
	f, err := fate.NewFight(dice.Seeded(seed), fate.Options{}, characters...)
	if err == nil {
		f.Listen(func(event rules.Event) { events = append(events, event) })
		_, err = f.Play()
	}
	if err != nil {
		t.Fatal(err)
	}
	return events
}

func TestEveryRollHitAndWoundOfAFightIsToldOnce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		events := brawl(t, dice.Seed(rapid.Uint32().Draw(t, "seed")), rapid.IntRange(2, 7).Draw(t, "size"))
		want := map[string]int{}
		for _, event := range events {
			switch e := event.(type) {
			case rules.Rolled:
				want[" = "]++
			case rules.Damaged:
				want[" hits "]++
				want[" takes "]++
			case rules.Wounded:
				if e.Cause == rules.Bleeding {
					want[" bleeds: "]++
				}
			}
		}
		told := narration(Style{}, events...)
		for words, n := range want {
			if got := strings.Count(told, words); got != n {
				t.Fatalf("%q comes %d times, not %d:\n%s", words, got, n, told)
			}
		}
	})
}
