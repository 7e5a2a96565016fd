package majestic_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
)

func TestARestoredWeaponIsWithWhoeverHeldIt(t *testing.T) {
	looted := seatLooted(t)
	fresh := seatWith(t, majestic.Options{}, fighter("Ann", majestic.Sword, majestic.Dagger), fighter("Borin"))
	a, b := combat.Internals(looted.Fight.Fight), combat.Internals(fresh.Fight.Fight)
	before, after := b.State(), a.State()
	noError(t, b.Restore(after))
	wantError(t, fresh.who("Ann").Wield("sword"), "a foe has taken it")
	noError(t, a.Restore(before))
	noError(t, looted.who("Ann").Wield("sword"))
	wantSame(t, looted.who("Borin").Armed(), false)
}

func TestARestoredTurnMustBeOneThatPlayCanReach(t *testing.T) {
	for turn, refusal := range map[string]string{
		`{"first": "Ann", "phase": "in turn", "actor": "Ann", "attacks": 3}`: "attacks must be 0 to 2",
		`{"phase": "in turn", "actor": "Ann"}`:                               "nobody is first",
	} {
		tb := seat(t, fighter("Ann"))
		noError(t, tb.Start())
		e := combat.Internals(tb.Fight.Fight)
		state := e.State()
		state.Scene.System = json.RawMessage(turn)
		wantError(t, e.Restore(state), refusal)
	}
}

func TestNobodyHasAPlaceInTheOrderBeforeTheFight(t *testing.T) {
	e := combat.Internals(seat(t).Fight.Fight)
	state := e.State()
	state.Combatants[1].System = json.RawMessage(`{"next": "Ann"}`)
	wantError(t, e.Restore(state), "Borin is in an order of turns before the first round")
}

func TestTwoWhoHoldEachOthersWeaponsAreRestoredSo(t *testing.T) {
	tb := seat(t)
	e := combat.Internals(tb.Fight.Fight)
	state := e.State()
	state.Combatants[0].WeaponOf, state.Combatants[1].WeaponOf = "Borin", "Ann"
	noError(t, e.Restore(state))
	wantError(t, tb.who("Ann").Wield("sword"), "a foe has taken it")
}

func TestAFightThatBeganWithNobodyCanBeRestored(t *testing.T) {
	f, err := majestic.NewFight(realDice(), majestic.Options{})
	noError(t, err)
	noError(t, f.Start())
	e := combat.Internals(f.Fight)
	noError(t, e.Restore(e.State()))
}
