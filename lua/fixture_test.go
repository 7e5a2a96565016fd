package lua_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// failer is what a *testing.T and a *rapid.T have in common.
type failer interface {
	Helper()
	Fatal(...any)
}

func ok(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t failer, host lua.Host, source string) *lua.House {
	t.Helper()
	house, err := host.Load("house.lua", source)
	ok(t, err)
	return house
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error should say %q, and is: %v", part, err)
		}
	}
}

// duel returns a Fate fight in which Asha cannot miss Borin.
func duel(t failer, house fate.House, seed dice.Seed) *rules.Fight {
	t.Helper()
	fight, err := fate.NewFight(dice.Seeded(seed), fate.Options{House: house},
		fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": 9}, Weapons: []fate.Weapon{fate.Sword}},
		fate.Character{Name: "Borin", Weapons: []fate.Weapon{fate.Sword}})
	ok(t, err)
	return fight.Fight
}

// evenFight returns an even fight in a system, under Go's rules and then Lua's.
func evenFight(t failer, system string, seed dice.Seed, house *lua.House, own ...rules.Rule) *rules.Fight {
	t.Helper()
	switch roller := dice.Seeded(seed); system {
	case "fate":
		fighter := func(name string) fate.Character {
			return fate.Character{
				Name: name, Skills: fate.Skills{"Melee": fate.Good}, Weapons: []fate.Weapon{fate.Sword},
				Aspects: []string{"Bold"}, FatePoints: 1,
			}
		}
		f, err := fate.NewFight(roller, fate.Options{House: house.Fate(fate.House{Rules: own})}, fighter("Asha"), fighter("Borin"))
		ok(t, err)
		return f.Fight
	case "majestic":
		fighter := func(name string) majestic.Character {
			return majestic.Character{Name: name, Skills: majestic.Skills{"Sword": 2}, Weapons: []majestic.Weapon{majestic.Sword}}
		}
		f, err := majestic.NewFight(roller, majestic.Options{House: house.Majestic(majestic.House{Rules: own})}, fighter("Asha"), fighter("Borin"))
		ok(t, err)
		return f.Fight
	default:
		unit := func(name string) mass.Unit {
			return mass.Unit{Name: name, Figures: 100, Combat: fate.Good, Morale: fate.Fair}
		}
		f, err := mass.NewFight(roller, mass.Options{House: house.Mass(mass.House{Rules: own})}, []mass.Unit{unit("Asha"), unit("Borin")})
		ok(t, err)
		return f.Fight
	}
}

var systems = []string{"fate", "majestic", "mass"}

func asJSON(t failer, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	ok(t, err)
	return string(data)
}

// played plays a fight out and returns its events.
func played(t failer, fight *rules.Fight) (events []string) {
	t.Helper()
	fight.Listen(func(e rules.Event) { events = append(events, asJSON(t, e)) })
	_, err := fight.Play()
	ok(t, err)
	return events
}

// stateOf returns what can be seen of a fight and its dice.
func stateOf(t failer, fight *rules.Fight) string {
	t.Helper()
	position, _ := fight.Roller().Position()
	state := []any{fight.Round(), fight.Summaries(), fight.Vars().All(), position}
	for _, c := range fight.Combatants() {
		state = append(state, c.Vars().All())
	}
	return asJSON(t, state)
}
