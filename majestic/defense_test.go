package majestic_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// besieged is five attackers with swords, A to E, and then Borin.
func besieged(t *testing.T, borin majestic.Character) *table {
	t.Helper()
	var all []majestic.Character
	for _, name := range []string{"A", "B", "C", "D", "E"} {
		all = append(all, fighter(name, majestic.Sword))
	}
	return seat(t, append(all, borin)...)
}

func guardsman() majestic.Character {
	return majestic.Character{
		Name: "Borin", Dexterity: 1, Initiative: new(-1), Skills: majestic.Skills{"Sword": 4, "Shield": 3, "Acrobatics": 2},
		Weapons: []majestic.Weapon{majestic.Sword}, Shield: majestic.LargeShield,
	}
}

func TestAnAttackAddsDexterityAndSkillAndATieGoesToTheDefender(t *testing.T) {
	ann := majestic.Character{Name: "Ann", Dexterity: 1, Skills: majestic.Skills{"flail": 2}, Weapons: []majestic.Weapon{{Name: "Flail"}}}
	tb := seat(t, ann, fighter("Borin"))
	tb.attack("Ann", "Borin", -1, 2)
	tb.wantAttacks("misses Borin, 2 to 2 (dodge)")
}

func TestARoundAllowsOneParryOneBlockAndEverWorseDodges(t *testing.T) {
	tb := besieged(t, guardsman())
	for range 2 {
		for i, want := range []string{"7 (parry)", "6 (block)", "5 (dodge)", "4 (dodge)", "3 (dodge)"} {
			tb.attack("ABCDE"[i:i+1], "Borin", 0, 0)
			tb.wantAttacks("misses Borin, 0 to " + want)
		}
		tb.pass("Borin")
	}
}

func TestTiedDefensesGoToParryThenBlockAndABucklerBlocks(t *testing.T) {
	borin := fighter("Borin", majestic.Sword)
	borin.Shield = majestic.Buckler
	tb := besieged(t, borin)
	for i, want := range []string{"parry", "block", "dodge"} {
		tb.attack("ABC"[i:i+1], "Borin", 0, 0)
		tb.wantAttacks("misses Borin, 0 to 0 (" + want + ")")
	}
}

func TestADefenseThatIsUsedUpIsRefusedByItsRule(t *testing.T) {
	for defense, made := range map[string]string{majestic.ByParry: "parried", majestic.ByBlock: "blocked"} {
		tb := besieged(t, guardsman())
		tb.SetDecider(rules.Answers(defense))
		tb.attack("A", "Borin", 0, 0)
		tb.refuse("B", "Borin cannot "+defense+": already "+made+" this round", majestic.Attack.On("Borin"))
	}
}

func TestAMissileCanBeBlockedButNotParried(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Bow), guardsman())
	tb.SetDecider(rules.Answers(majestic.ByParry))
	tb.refuse("Ann", "Borin cannot parry: a missile cannot be parried", majestic.Attack.On("Borin"))
	tb.SetDecider(nil)
	tb.attack("Ann", "Borin", 0, 0)
	tb.wantRolls(rules.Defense, "Shield +3, Dexterity +1, large shield +2")
}

func TestAParryNeedsAMeleeWeaponAndABlockAShield(t *testing.T) {
	for _, weapons := range [][]majestic.Weapon{nil, {majestic.Unarmed}, {majestic.Bow, majestic.Sword}} {
		borin := guardsman()
		borin.Weapons = weapons
		tb := besieged(t, borin)
		tb.SetDecider(rules.Answers(majestic.ByParry))
		tb.refuse("A", "Borin cannot parry: a parry needs a usable melee weapon in hand", majestic.Attack.On("Borin"))
	}
	tb := seat(t)
	tb.SetDecider(rules.Answers(majestic.ByBlock))
	tb.refuse("Ann", "Borin cannot block: a block needs a shield", majestic.Attack.On("Borin"))
}

func TestTheSurprisedActButHaveNoDefenseUntilTheRoundEnds(t *testing.T) {
	borin := guardsman()
	borin.Surprised = true
	tb := seat(t, fighter("Ann", majestic.Sword), borin)
	tb.attack("Ann", "Borin", -1, -4, 0)
	tb.wantAttacks("hits Borin, -1 to -2 (none)")
	tb.attack("Borin", "Ann", -4, 1)
	tb.attack("Ann", "Borin", 0, 0)
	tb.wantAttacks("misses Borin, 0 to 7 (parry)")
}

func TestNoDefenseIsMinusTwoWithWoundsAndProneAndUsesNoParry(t *testing.T) {
	tb := besieged(t, guardsman())
	tb.wound("Borin", majestic.Hurt)
	tb.impose("Borin", majestic.Prone)
	tb.act("A", majestic.Action{Verb: majestic.Attack, Target: "Borin", Unseen: true}, -4, -4, 4)
	tb.wantAttacks("hits Borin, -4 to -5 (none)")
	tb.pass("A")
	tb.attack("B", "Borin", 0, 0)
	tb.wantAttacks("misses Borin, 0 to 4 (parry)")
}

func TestAQuestionWaitsBeforeAnyDieFallsAndTheCommandCanBeGivenAgain(t *testing.T) {
	tb := besieged(t, guardsman())
	tb.play(tb.Start)
	tb.SetDecider(rules.Answers())
	before := tb.snapshot()
	noError(t, tb.SetRoller(realDice()))
	pending, ok := errors.AsType[*rules.Pending](tb.Act("A", majestic.Attack.On("Borin")))
	if !ok {
		t.Fatal("no question is pending")
	}
	q := pending.Question
	wantSame(t, []string{q.Topic, q.Who, q.Default}, []string{"defense", "Borin", "parry"})
	wantSame(t, fmt.Sprint(q.Choices), "[{parry parry at +7} {block block at +6} {dodge dodge at +5}]")
	wantSame(t, tb.snapshot(), before)
	tb.SetDecider(rules.Answers(majestic.ByDodge))
	tb.attack("A", "Borin", 0, 0)
	tb.wantAttacks("misses Borin, 0 to 5 (dodge)")
}

func TestTheTacticsWeighAnEffectThatFallsOnOneDefense(t *testing.T) {
	for want, effect := range map[string]rules.Effect{
		"0 (dodge)": {Name: "notched", Amount: -1, Weapon: "sword"},
		"1 (dodge)": {Name: "nimble", Amount: 1, Skill: "Acrobatics"},
		"1 (parry)": {Name: "blessed", Amount: 1},
	} {
		tb := seat(t)
		noError(t, tb.who("Borin").AddEffect(effect))
		tb.attack("Ann", "Borin", 0, 0)
		tb.wantAttacks("misses Borin, 0 to " + want)
	}
}

func TestTheTacticsHaveOneWhoIsHeldParryRatherThanDodge(t *testing.T) {
	borin := fighter("Borin", majestic.Sword)
	borin.Skills = majestic.Skills{"Acrobatics": 1}
	tb := seat(t, fighter("Ann", majestic.Sword), borin)
	tb.impose("Borin", majestic.Held)
	tb.attack("Ann", "Borin", 0, 0)
	tb.wantAttacks("misses Borin, 0 to 0 (parry)")
}
