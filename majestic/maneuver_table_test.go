package majestic_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// A manDuel is a fight of A, who goes first, and B, who has a sword and mail.
// Every trait and skill is 0.
type manDuel struct {
	*testing.T
	fight   *majestic.Fight
	a, b    *majestic.Combatant
	answers []string
	rolls   []rules.Result // of the last command
}

// Dice for an attack and a defense, for what follows them, and for resisting.
const (
	manWin, manCrit     = "+2 0 ", "+4 0 " // the attacker earns 1, or 2 with a critical
	manLoss, manBadLoss = "0 +2 ", "0 +4 " // the defender does
	manTie              = "0 0 "           // a miss that earns nothing, or a resist that works
	manFails            = "+1 0 "          // a resist that does not
	manNoWound          = "-4 +4 "
)

func manStart(t *testing.T, weapon majestic.Weapon, changes ...func(a, b *majestic.Character)) *manDuel {
	a := majestic.Character{Name: "A", Initiative: new(1), Weapons: []majestic.Weapon{weapon}}
	b := majestic.Character{Name: "B", Weapons: []majestic.Weapon{majestic.Sword}, Armor: majestic.Mail}
	for _, change := range changes {
		change(&a, &b)
	}
	d := &manDuel{T: t}
	var err error
	d.fight, err = majestic.NewFight(dice.Real(), majestic.Options{}, a, b)
	d.check(err)
	d.a, d.b = d.fight.Combatants()[0], d.fight.Combatants()[1]
	d.fight.Listen(func(event rules.Event) {
		if r, ok := event.(rules.Rolled); ok {
			d.rolls = append(d.rolls, r.Result)
		}
	})
	d.fight.SetDecider(func(q *rules.Question) (answer string, err error) {
		switch {
		case q.Topic != "maneuver":
			return q.Default, nil
		case len(d.answers) == 0:
			return "pass", nil
		}
		answer, d.answers = d.answers[0], d.answers[1:]
		return answer, nil
	})
	d.check(d.fight.Start())
	return d
}

func (d *manDuel) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// do takes an action for whoever has the turn, which must use up the dice and
// the maneuvers.
func (d *manDuel) do(verb majestic.Verb, rolls string, maneuvers ...string) {
	d.Helper()
	roller := dice.Real(strings.Fields(rolls)...)
	d.answers, d.rolls = maneuvers, nil
	d.check(d.fight.SetRoller(roller))
	d.check(d.fight.Act(d.fight.Current().Name(), majestic.Action{Verb: verb}))
	if roller.Fudge(); roller.Err() == nil || len(d.answers) > 0 {
		d.Fatalf("dice or answers are left over from %q and %q", rolls, maneuvers)
	}
}

func (d *manDuel) attack(rolls string, maneuvers ...string) {
	d.Helper()
	d.do(majestic.Attack, rolls, maneuvers...)
}

func (d *manDuel) endTurns(n int) {
	d.Helper()
	for range n {
		d.check(d.fight.EndTurn())
	}
}

func (d *manDuel) refuses(verb majestic.Verb, why string) {
	d.Helper()
	err := d.fight.Act(d.fight.Current().Name(), majestic.Action{Verb: verb})
	if !errors.Is(err, rules.ErrIllegal) || !strings.Contains(err.Error(), why) {
		d.Fatalf("%s gave %v, want a refusal with %q", verb, err, why)
	}
}

// totals checks every roll of the last action.
func (d *manDuel) totals(want ...int) {
	d.Helper()
	var got []int
	for _, r := range d.rolls {
		got = append(got, r.Total)
	}
	manWant(d, got, want)
}

func manWant[T any](d *manDuel, got, want T) {
	d.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		d.Fatal(diff)
	}
}

func manMarked(c *majestic.Combatant, wound string) (n int) {
	for row := range majestic.Track().Len() {
		if majestic.Track().Row(row).Name == wound {
			n = c.Wounds().Marked(row)
		}
	}
	return n
}

func TestEachManeuverIsLegalJustWhenItsNeedsAreMet(t *testing.T) {
	const melee, defends = "trip,disarm,damage weapon,change range", ",overextend,riposte"
	hit, sword := majestic.Opening{Attacking: true, Hit: true}, majestic.Sword
	for _, test := range []struct {
		name       string
		weapon     majestic.Weapon
		opening    majestic.Opening
		own, other string // conditions
		scale      int    // the foe's
		want       string
	}{
		{"a hit", sword, hit, "", "", 1, "aim,impale,bleed,bash," + melee},
		{"a giant", sword, hit, "", "", 2, "aim,impale,bleed," + melee},
		{"a critical hit", majestic.Spear, majestic.Opening{Attacking: true, Hit: true, Critical: true}, "", "", 0,
			"aim,bypass armor,maximize damage,impale,bash," + melee},
		{"a critical miss", majestic.Halberd, majestic.Opening{Attacking: true, Critical: true}, "", "", 0, melee},
		{"a staff", majestic.Staff, hit, "", "", 0, "aim,stun,sunder,bash," + melee},
		{"a whip", majestic.Whip, majestic.Opening{Attacking: true}, "", "", 0, "entangle," + melee},
		{"a fist", majestic.Unarmed, hit, "", "", 0, "aim,stun,bash,grip," + melee},
		{"an arrow", majestic.Bow, hit, "", "", 0, "aim,impale,bash"},
		{"a defense", sword, majestic.Opening{}, "", "", 0, melee + defends},
		{"a critical defense", sword, majestic.Opening{Critical: true}, "", "", 0, melee + defends + ",blind,pin weapon"},
		{"a missile dodged", majestic.Unarmed, majestic.Opening{Critical: true, Ranged: true}, majestic.Prone, "", 0, "regain footing"},
		{"an unarmed defense", majestic.Unarmed, majestic.Opening{}, "", "", 0, melee + defends + ",take weapon"},
		{"an unarmed foe", majestic.Unarmed, majestic.Opening{Critical: true}, "", majestic.Dropped, 0, "trip,change range" + defends + ",blind"},
		{"no attack to spend", sword, majestic.Opening{}, majestic.Stunned, "", 0, melee + ",overextend"},
		{"held", sword, majestic.Opening{}, majestic.Held, "", 0, "trip,disarm,damage weapon" + defends + ",slip free"},
		{"pinned", sword, majestic.Opening{}, majestic.Pinned, "", 0, melee + defends + ",slip free"},
	} {
		t.Run(test.name, func(t *testing.T) {
			d := manStart(t, test.weapon, func(_, b *majestic.Character) { b.Scale = test.scale })
			for c, condition := range map[*majestic.Combatant]string{d.a: test.own, d.b: test.other} {
				if condition != "" {
					d.check(c.Impose(condition, nil))
				}
			}
			test.opening.Actor, test.opening.Foe = d.a, d.b
			legal, err := d.fight.LegalManeuvers(test.opening)
			d.check(err)
			manWant(d, strings.Join(legal, ","), test.want)
		})
	}
}

func TestOnlyThreeManeuversCanBeTakenTwice(t *testing.T) {
	twice := slices.DeleteFunc(majestic.Maneuvers(), func(m majestic.Maneuver) bool { return !m.Twice })
	d := manStart(t, majestic.Sword)
	manWant(d, len(twice), 3) // aim, maximize damage and overextend, each tested below
	d.answers = []string{"impale", "impale"}
	d.check(d.fight.SetRoller(dice.Real("+4", "0", "0", "0", "0")))
	if err := d.fight.Act("A", majestic.Attack.On("B")); err == nil || !strings.Contains(err.Error(), "as often as it can be") {
		t.Errorf("a second impale gave %v", err)
	}
}

func TestManeuversThatChangeTheDamage(t *testing.T) {
	// A sword is 3, and so is mail.
	for _, test := range []struct {
		maneuvers, rolls string
		totals           []int
		wound            string
	}{
		{"aim", manWin + "0 0", []int{2, 0, 6, 3}, majestic.Hurt},
		{"aim,aim", manCrit + "-1 0", []int{4, 0, 8, 3}, majestic.VeryHurt},
		{"bypass armor", manCrit + "-1 0", []int{4, 0, 6, 0}, majestic.VeryHurt},
		{"maximize damage", manCrit + "-- 0", []int{4, 0, 7, 3}, majestic.Hurt},
		{"maximize damage,maximize damage", manCrit + "0", []int{4, 0, 11, 3}, majestic.Incapacitated},
		{"impale", manWin + "+2 -3 0", []int{2, 0, 8, 3, 3}, majestic.VeryHurt},
		{"impale", manWin + "-3 +2 0", []int{2, 0, 3, 8, 3}, majestic.VeryHurt},
	} {
		t.Run(test.maneuvers, func(t *testing.T) {
			d := manStart(t, majestic.Sword)
			d.attack(test.rolls, strings.Split(test.maneuvers, ",")...)
			d.totals(test.totals...)
			manWant(d, manMarked(d.b, test.wound), 1)
			manWant(d, len(d.b.Effects())+len(d.a.Effects()), 0)
		})
	}
}

func TestATieResistsWithTheTraitThatTheManeuverNames(t *testing.T) {
	for _, test := range []struct {
		maneuver      string
		weapon        majestic.Weapon
		before, after string // the dice around the resist
		effort, with  string
	}{
		{"bleed", majestic.Sword, manWin + "0 0 ", "", "Strength", "Fortitude"},
		{"stun", majestic.Mace, manWin + "0 0 ", "", "Strength", "Fortitude"},
		{"bash", majestic.Mace, manWin, manNoWound, "Strength", "Strength"},
		{"trip", majestic.Mace, manWin, manNoWound, "Dexterity", "Dexterity"},
		{"disarm", majestic.Mace, manWin, manNoWound, "Club", "Sword"},
		{"damage weapon", majestic.Mace, manLoss, "", "Sword", "Club"},
		{"blind", majestic.Mace, manBadLoss, "", "Dexterity", "Dexterity"},
	} {
		t.Run(test.maneuver, func(t *testing.T) {
			d := manStart(t, test.weapon)
			d.attack(test.before+manTie+test.after, test.maneuver)
			resist := d.rolls[len(strings.Fields(test.before)):]
			manWant(d, []string{resist[0].Skill, resist[1].Skill}, []string{test.effort, test.with})
			manWant(d, len(d.b.Effects())+len(d.a.Effects()), 0)
		})
	}
}
