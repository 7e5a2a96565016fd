package encounter

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func undeclaredNames(f *plainFight) (waiting []string) {
	for _, c := range systemOf(f.Fight).due(f.Fight) {
		waiting = append(waiting, c.Name())
	}
	return waiting
}

func TestAFateDeclarationCanBeAmendedAndWithdrawn(t *testing.T) {
	f := newPlainFight(t, handFate, "+1", "0")
	chain := []Action{{Verb: "test", Skill: "Climb", Difficulty: fate.Good, Chain: []Action{{Verb: "move", Feet: 10}}}, {Verb: "dodge"}}
	f.do(Declare{Who: "Asha", Actions: chain}, Declare{Who: "Borin"})
	f.equal(systemOf(f.Fight).declared(f.Fight, "Asha"), chain)
	f.equal(systemOf(f.Fight).declared(f.Fight, "Borin"), []Action{{Verb: "avoid"}})

	f.do(Withdraw{Who: "Asha"})
	f.equal(systemOf(f.Fight).declared(f.Fight, "Asha"), []Action(nil))
	f.equal(undeclaredNames(f), []string{"Asha"})

	f.do(Declare{Who: "Asha", Actions: chain}, Declare{Who: "Asha", Actions: []Action{{Verb: "Attack", Weapon: "knife"}}})
	f.step()
	f.equal(f.marked("Borin"), []int{0, 0, 1, 0, 0}) // Great against Fair, +1 for the knife, -1 for leather
}

func TestUnitsAndCharactersDeclareOneActionInABattle(t *testing.T) {
	f := newPlainFight(t, handMass, "0", "0", "+1", "0")
	attack := []Action{{Verb: "attack", Target: "Raiders"}}
	f.do(Declare{Who: "Pikes", Actions: attack}, Declare{Who: "Raiders"}, Declare{Who: "Asha"}, Withdraw{Who: "Asha"})
	f.equal(systemOf(f.Fight).declared(f.Fight, "Pikes"), attack)
	f.equal(systemOf(f.Fight).declared(f.Fight, "Raiders"), []Action{{Verb: "hold"}})
	f.equal(undeclaredNames(f), []string{"Asha", "Borin"})
	f.refuses(Declare{Who: "Asha", Actions: slices.Repeat(attack, 2)}, "Asha cannot declare 2 actions")

	f.do(Declare{Who: "Asha"}, Declare{Who: "Borin"})
	f.step()
	f.equal(f.who("Raiders").Stress().Marked(), []int{(1 + 2 + 1) - (1 + 1)})
}

func TestAMajesticTurnIsTakenWithAct(t *testing.T) {
	f := newPlainFight(t, handMajestic, "0", "0", "0", "0")
	f.refuses(Act{Who: "Asha"}, `"pass" ends the turn`)
	f.refuses(Act{Who: "Asha", Actions: []Action{{Verb: "attack"}, {Verb: "attack"}}}, "Asha cannot attack")
	f.do(Act{Who: "Asha", Actions: []Action{{Verb: "attack", Target: "Borin"}}})
	f.equal(f.marked("Borin"), []int{0, 1, 0, 0, 0}) // 3 for the sword, 2 of success and 1 of Strength, against 2
	f.do(Act{Who: "Asha", Actions: []Action{{Verb: "pass"}}})
	f.equal(majestic.FightOf(f.Fight).Current().Name(), "Borin")
	f.equal(systemOf(f.Fight).declared(f.Fight, "Asha"), []Action(nil))
	f.equal(undeclaredNames(f), []string{"Borin"}) // whose turn it is
}

func TestWhatASystemLacksIsRefusedByName(t *testing.T) {
	one := func(a Action) []Action { return []Action{a} }
	other := one(Action{Verb: "other"})

	f := newPlainFight(t, handFate)
	f.refuses(Act{Who: "Asha", Actions: other}, `use "declare"`)
	f.refuses(Declare{Who: "Asha", Actions: one(Action{Verb: "atack"})}, `did you mean "attack"?`)
	f.refuses(Declare{Who: "Asha", Actions: one(Action{Verb: "hold"})}, "choose from attack, use, test")
	f.refuses(Declare{Who: "Asha", Actions: one(Action{Verb: "move", Unseen: true})}, "takes no unseen")
	f.refuses(Declare{Who: "Asha", Actions: one(Action{Verb: "test", Skill: "Climb", Chain: one(Action{Verb: "mvoe"})})}, `did you mean "move"?`)
	loop := one(Action{Verb: "test"})
	loop[0].Chain = loop
	if err := (Declare{Who: "Asha", Actions: loop}).apply(f.Fight); !errors.Is(err, rules.ErrIllegal) {
		t.Errorf("with a chain that holds itself, got %v", err)
	}
	if err := (Declare{Who: "Asha", Actions: one(Action{})}).apply(f.Fight); !errors.Is(err, rules.ErrIllegal) {
		t.Errorf("with no verb, got %v", err)
	}

	f = newPlainFight(t, handMajestic)
	f.refuses(Declare{Who: "Asha"}, `use "act"`)
	f.refuses(Withdraw{Who: "Asha"}, `use "act"`)
	f.refuses(Act{Who: "Asha", Actions: one(Action{Verb: "strugle"})}, `did you mean "struggle"?`)
	f.refuses(Act{Who: "Asha", Actions: one(Action{Verb: "move", Feet: 5})}, `Asha cannot move: an action has no "feet" in Majestic`)

	f = newPlainFight(t, handMass)
	f.refuses(Declare{Who: "Pikes", Actions: one(Action{Verb: "manoeuver"})}, `did you mean "maneuver"?`)
	f.refuses(Declare{Who: "Asha", Actions: one(Action{Verb: "maneuver", Chain: other})}, `no "chain" in mass combat`)
}

// thereAndBack sets each field of an Action in turn, and returns those that the
// system refuses. Any other must come back as it went.
func thereAndBack[A any](t *testing.T) (refused []string) {
	t.Helper()
	who := newPlainFight(t, handFate).Combatants()[0]
	full := reflect.ValueOf(Action{
		Verb: "use", Target: "a", Also: []string{"b"}, Weapon: "c", Power: "d", Skill: "e",
		Difficulty: 1, Aspect: "f", Feet: 2, Unseen: true, Chain: []Action{{Verb: "move"}}, Meta: []byte(`1`),
		To: &rules.Point{X: 3, Y: 4}, Toward: "g", AwayFrom: "h",
	})
	for i := range full.NumField() {
		a, name := Action{Verb: "use"}, full.Type().Field(i).Name
		reflect.ValueOf(&a).Elem().Field(i).Set(full.Field(i))
		switch own, err := toSystem[A](who, []Action{a}, "it"); {
		case full.Field(i).IsZero():
			t.Errorf("%s is not tested", name)
		case err != nil:
			refused = append(refused, name)
		case !reflect.DeepEqual(fromSystem(own), []Action{a}):
			t.Errorf("%s is lost in a %T", name, own)
		}
	}
	return refused
}

func TestNoFieldOfAnActionIsSilentlyDropped(t *testing.T) {
	got := [][]string{
		thereAndBack[fate.Action](t),
		thereAndBack[majestic.Action](t),
		thereAndBack[mass.Action](t),
	}
	want := [][]string{nil, {"Skill", "Difficulty", "Aspect", "Feet", "Chain"}, {"Feet", "Unseen", "Chain"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("refused %v, want %v", got, want)
	}
}

func TestAnActionOfAnySystemReadsAsAnOrder(t *testing.T) {
	for want, a := range map[string]Action{
		"attack Borin with knife":             {Verb: "attack", Target: "Borin", Weapon: "knife"},
		"give first aid to Asha":              {Verb: "first_aid", Target: "Asha"},
		"attack Borin unseen":                 {Verb: "attack", Target: "Borin", Unseen: true},
		"ready dagger":                        {Verb: "ready", Weapon: "dagger"},
		"maneuver against Good to place Dust": {Verb: "maneuver", Difficulty: fate.Good, Aspect: "Dust"},
		"tickle Borin":                        {Verb: "tickle", Target: "Borin"},
	} {
		if got := a.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryLegalActionIsAccepted(t *testing.T) {
	inEverySystem(t, func(f *plainFight) {
		turns := majestic.FightOf(f.Fight)
		if turns != nil {
			f.do(Act{Who: "Asha", Actions: []Action{{Verb: "move"}}})
			waiting, err := systemOf(f.Fight).legal(f.Fight, "Borin")
			f.equal([]any{waiting, err}, []any{[]Action(nil), nil})
		}
		legal, err := systemOf(f.Fight).legal(f.Fight, "Asha")
		if err != nil || !slices.ContainsFunc(legal, func(a Action) bool { return a.Verb == "attack" && a.Target == "Borin" }) {
			f.t.Fatalf("got %v, %v", legal, err)
		}
		for _, a := range legal {
			var c fightCommand = Declare{Who: "Asha", Actions: []Action{a}}
			if turns != nil {
				c = Act{Who: "Asha", Actions: []Action{a}}
			}
			if err := c.apply(f.Clone()); errors.Is(err, rules.ErrIllegal) {
				f.t.Errorf("%v: %v", a, err)
			}
		}
		if _, err := systemOf(f.Fight).legal(f.Fight, "Ahsa"); err == nil {
			f.t.Error("an unknown name has legal actions")
		}
	})
}
