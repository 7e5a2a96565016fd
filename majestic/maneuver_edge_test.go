package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// choosing has everyone take a maneuver whenever it is offered, and leaves all
// else to the tactics.
func choosing(maneuver string) majestic.Options {
	return majestic.Options{House: majestic.House{Rules: []rules.Rule{{
		Name: "Habit",
		Decide: func(q *rules.Question) (string, error) {
			for _, c := range q.Choices {
				if c.ID == maneuver {
					return c.ID, nil
				}
			}
			return q.Default, nil
		},
	}}}}
}

func TestANaturalFourGivesTheDefenderACriticalThoughItEarnsOneManeuver(t *testing.T) {
	tb := seatWith(t, majestic.Options{})
	tb.attack("Ann", "Borin", 3, 4, 0, 0)
	tb.wantManeuvers("blind")
}

func TestNoDefenseEarnsNoManeuverAgainstAFailure(t *testing.T) {
	ann := majestic.Character{Name: "Ann", Dexterity: -1, Initiative: new(1)}
	tb := seatWith(t, majestic.Options{}, ann, fighter("Borin", majestic.Sword))
	tb.act("Ann", majestic.Action{Verb: majestic.Attack, Unseen: true}, -3)
	tb.wantAttacks("misses Borin, -4 to -2 (none)")
	tb.wantManeuvers()
}

func TestAnUnarmedAttackCanGripThoughAWeaponIsInHand(t *testing.T) {
	tb := seatWith(t, choosing("grip"))
	tb.act("Ann", majestic.Action{Verb: majestic.Attack, Weapon: "unarmed"}, 2, 0, -2, 0)
	tb.wantManeuvers("grip")
}

func TestAnArcherRipostesUnarmedAndTheBlowIsStillTheAttackers(t *testing.T) {
	blow, err := majestic.Strike(realDice(0, 2, 1, 0, 1, 0), choosing("riposte"),
		fighter("Ann", majestic.Sword), fighter("Borin", majestic.Bow))
	noError(t, err)
	wantSame(t, told(blow.Events, func(e rules.Attacked) string { return e.With }), []string{"sword", "unarmed"})
	wantSame(t, blow.Hit, false)
	wantSame(t, blow.Margin, -2)
}

func TestAStrikeKeepsTheTwoApartWhateverTheirNames(t *testing.T) {
	for target, named := range map[string]string{"Borin": "Borin", "Ann": "Target"} {
		blow, err := majestic.Strike(realDice(1, 0, 0, 0), majestic.Options{}, fighter("Ann", majestic.Sword), fighter(target))
		noError(t, err)
		wantSame(t, told(blow.Events, func(e rules.Attacked) string { return e.Target }), []string{named})
		wantSame(t, blow.Attacker.Wounds.Marked, nil)
		wantSame(t, blow.Target.Wounds.Marked, map[string]int{majestic.Hurt: 1})
	}
}

func TestAHouseManeuverMustBeOneThatCanBeTaken(t *testing.T) {
	apply := func(*majestic.Opening) error { return nil }
	noError(t, majestic.Maneuver{Name: "twist", IfWounds: true, Apply: apply}.Check())
	wantError(t, majestic.Maneuver{Name: "twist", For: majestic.Either, IfWounds: true, Apply: apply}.Check(), "for the attacker")
	for _, name := range []string{"pass", "degree", "all"} {
		wantError(t, majestic.Maneuver{Name: name, Apply: apply}.Check(), "an answer of its own")
	}
}

// seatLooted has Borin take Ann's sword. She has a dagger besides, and one action left.
func seatLooted(t *testing.T) *table {
	t.Helper()
	tb := seatWith(t, choosing("take weapon"), fighter("Ann", majestic.Sword, majestic.Dagger), fighter("Borin"))
	tb.act("Ann", majestic.Attack.On("Borin"), 0, 2, 1, 0)
	return tb
}

func TestATakenWeaponFallsWhenItsTakerReadiesAnother(t *testing.T) {
	tb := seatLooted(t)
	tb.pass("Ann")
	tb.act("Borin", majestic.Action{Verb: majestic.Ready, Weapon: "unarmed"})
	wantSame(t, tb.who("Ann").HasEffect(majestic.Dropped), true)
	wantSame(t, tb.who("Ann").HasEffect(majestic.Taken), false)
}

func TestAWeaponStaysTakenWhenTheSceneEnds(t *testing.T) {
	tb := seatLooted(t)
	noError(t, tb.EndScene())
	wantSame(t, tb.who("Ann").HasEffect(majestic.Taken), true)
}

func TestOfTwoTakenWeaponsOneStaysTakenWhenTheOtherIsLetFall(t *testing.T) {
	tb := seatWith(t, choosing("take weapon"), fighter("Ann", majestic.Sword, majestic.Dagger), fighter("Borin"), fighter("Cat"))
	tb.act("Ann", majestic.Attack.On("Borin"), 0, 2, 1, 0)
	tb.act("Ann", majestic.Action{Verb: majestic.Ready, Weapon: "dagger"})
	tb.pass("Borin", "Cat")
	tb.attack("Ann", "Cat", 0, 2, 1, 0)
	tb.impose("Borin", majestic.Dropped)
	wantError(t, tb.who("Ann").Wield("dagger"), "a foe has taken it")
}

func TestHouseRulesSeeARiposteAsAnAttack(t *testing.T) {
	for reason, want := range map[string][]string{"": {"Ann", "Borin"}, "sworn to peace": {"Ann"}} {
		var taken []string
		options := choosing("riposte")
		options.House.Rules = append(options.House.Rules, rules.Rule{
			Name: "Oath",
			Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
				return map[string]string{"Borin attack": reason}[c.Name()+" "+a.Verb], nil
			},
			Action: func(c *rules.Combatant, _ rules.Action) error {
				taken = append(taken, c.Name())
				return nil
			},
		})
		blow, err := majestic.Strike(realDice(0, 2, 1, 0, 1, 0), options, fighter("Ann", majestic.Sword), fighter("Borin", majestic.Bow))
		noError(t, err)
		wantSame(t, told(blow.Events, func(e rules.Attacked) string { return e.Attacker }), want)
		wantSame(t, taken, want)
	}
}
