package fate_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestDanMayJoinDanielButNotASecondDan(t *testing.T) {
	tb := seat(t, person("Daniel", ""))
	_, err := tb.Join(person("Dan", ""))
	noError(t, err)
	_, err = tb.Join(person("Dan", ""))
	wantError(t, err, "Dan cannot join")
	wantSame(t, len(tb.Combatants()), 2)
	tb.attack("Dan", "Daniel")
	tb.resolve(0, 0)
	tb.wantAttacks("Dan misses Daniel, 0 to 0 (dodge)")
}

func TestANewFoeTakesUpAFinishedFight(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.cut(4)
	_, err := tb.Join(ben())
	noError(t, err)
	tb.step(-1, 4)
	tb.wantOutcome("blue", rules.LastSideStanding, 2)
}

func TestACloneKeepsItsDeclarationsAndGoesOnByItself(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.attack("Ann", "Bob")
	twin := &table{Fight: tb.Clone(), t: t}
	tb.declare("Ann", just(fate.Move))
	twin.resolve(1, 0)
	twin.wantSlots("Bob", slots{0, 0, 1})
	tb.wantSlots("Bob", slots{})
}

func TestAHookFindsTheFateSideOfAFightAndACombatant(t *testing.T) {
	tb := seat(t, ann())
	if c := tb.who("Ann"); fate.Of(c.Combatant) != c || fate.FightOf(c.Fight()) != tb.Fight {
		t.Error("Of and FightOf do not lead back to the fight's own")
	}
	if fate.Of(nil) != nil || fate.FightOf(nil) != nil {
		t.Error("nil does not give nil")
	}
}

func TestTheRuleForTiesReadsAsMissOrHit(t *testing.T) {
	var ties []fate.Ties
	noError(t, json.Unmarshal([]byte(`["miss", "hit"]`), &ties))
	wantSame(t, throughJSON(t, ties), []fate.Ties{fate.TiesMiss, fate.TiesHit})
	wantSame(t, []string{ties[0].String(), ties[1].String()}, []string{"miss", "hit"})
}

func TestBadOptionsAreRefused(t *testing.T) {
	for why, options := range map[string]fate.Options{
		"rule for ties":      {Ties: 2},
		"limit on rounds":    {MaxRounds: huge},
		"no Choose function": withTactics(nil),
		"a tactic":           {House: fate.House{Tactics: []fate.Tactic{{}}}},
		"a weapon":           {House: fate.House{Weapons: []fate.Weapon{{}}}},
		"its bonus":          {House: fate.House{Armors: []fate.Armor{{Bonus: huge}}}},
		"needs a skill":      withSpell(rules.Power{Delivery: rules.Aimed}),
	} {
		_, err := fate.NewFight(dice.Real(), options)
		wantError(t, err, why)
	}
	_, err := fate.NewFight(nil, fate.Options{})
	wantError(t, err, "needs a roller")
}
