package encounter

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// In each system, Asha is on the red side and Borin on the blue.
const (
	handFate = `{system: fate, combatants: [
		{name: Asha, side: red, skills: {Melee: Good, Climb: Great}, weapons: [sword, knife], aspects: [Proud]},
		{name: Borin, side: blue, skills: {Dodge: Fair, Alertness: Fair, Armor Use: Average}, armor: leather}]}`
	handMajestic = `{system: majestic, options: {maneuvers: none}, combatants: [
		{name: Asha, side: red, dexterity: 1, strength: 1, skills: {Sword: 2}, weapons: [sword, dagger], armor: leather},
		{name: Borin, side: blue, constitution: 1, skills: {Acrobatics: 1}, armor: leather}]}`
	handMass = `{system: mass, units: [
		{name: Pikes, side: red, figures: 20, combat: Fair, morale: Good, aspects: [Drilled]},
		{name: Raiders, side: blue, figures: 10, combat: Fair, morale: Fair, aspects: [Wild]}],
	combatants: [
		{name: Asha, side: red, skills: {Melee: Good}, weapons: [sword, knife], aspects: [Proud]},
		{name: Borin, side: blue}]}`
)

var handSystems = map[string]string{"fate": handFate, "majestic": handMajestic, "mass": handMass}

// A plainFight takes commands with no table around it.
type plainFight struct {
	*rules.Fight
	t      *testing.T
	events []rules.Event
}

func newPlainFight(t *testing.T, text string, rolls ...string) *plainFight {
	t.Helper()
	enc, err := Parse("hand.yaml", []byte(strings.ReplaceAll(text, "\t", "  ")))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := enc.NewFight(dice.Real(rolls...))
	if err != nil {
		t.Fatal(err)
	}
	f := &plainFight{Fight: fight, t: t}
	f.Listen(func(e rules.Event) { f.events = append(f.events, e) })
	return f
}

func (f *plainFight) do(commands ...fightCommand) {
	f.t.Helper()
	for _, c := range commands {
		if err := c.apply(f.Fight); err != nil {
			f.t.Fatalf("%+v: %v", c, err)
		}
	}
}

func (f *plainFight) step() {
	f.t.Helper()
	if err := f.Step(); err != nil {
		f.t.Fatal(err)
	}
}

// refuses also checks that the command changed and reported nothing.
func (f *plainFight) refuses(c fightCommand, want string) {
	f.t.Helper()
	before, told := f.Summaries(), len(f.events)
	if err := c.apply(f.Fight); err == nil || !strings.Contains(err.Error(), want) {
		f.t.Errorf("%T%+[1]v: got %v, want an error with %q", c, err, want)
	}
	f.equal(f.Summaries(), before)
	f.equal(len(f.events), told)
}

func (f *plainFight) equal(got, want any) {
	f.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("(-want +got)\n%s", diff)
	}
}

func (f *plainFight) who(name string) *rules.Combatant {
	f.t.Helper()
	c, err := f.Combatant(name)
	if err != nil {
		f.t.Fatal(err)
	}
	return c
}

// marked returns how many slots of each row are marked, from the lightest.
func (f *plainFight) marked(name string) (counts []int) {
	for _, row := range f.who(name).Summary().Track {
		counts = append(counts, row.Marked)
	}
	return counts
}

func (f *plainFight) rolls(who string, kind rules.Kind) (found []rules.Result) {
	for _, r := range plainEvents[rules.Rolled](f) {
		if r.Who == who && r.Kind == kind {
			found = append(found, r.Result)
		}
	}
	return found
}

func plainEvents[E rules.Event](f *plainFight) (found []E) {
	for _, event := range f.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func inEverySystem(t *testing.T, test func(f *plainFight)) {
	t.Helper()
	for system, text := range handSystems {
		t.Run(system, func(t *testing.T) { test(newPlainFight(t, text)) })
	}
}

func TestOnlyTheTablesOwnCommandsCannotBeAppliedToAFight(t *testing.T) {
	var others []string
	for _, c := range Commands() {
		if _, ok := c.(fightCommand); !ok {
			others = append(others, c.CommandType())
		}
	}
	want := strings.Fields("resolve order advance batch answer cancel always assign set_dice undo redo load_rules switch_rule join amend")
	if !slices.Equal(others, want) {
		t.Errorf("got %v, want %v", others, want)
	}
}

func TestAMistypedNameGetsTheLikelyOne(t *testing.T) {
	inEverySystem(t, func(f *plainFight) {
		for _, c := range []fightCommand{
			Declare{Who: "Ahsa"}, Act{Who: "Ahsa"}, Leave{Who: "Ahsa"}, SetSide{Who: "Ahsa"}, Wield{Who: "Ahsa"},
			Modify{Who: "Ahsa"}, Modify{Who: "Borin", Name: "x", Foe: "Ahsa"}, SetEffect{Who: "Ahsa"}, Test{Who: "Ahsa"},
			Wound{Who: "Ahsa"}, Heal{Who: "Ahsa"}, Treat{Who: "Ahsa"}, ClearStress{Who: "Ahsa"}, SetConsequence{Who: "Ahsa"},
			SetSituation{Who: "Ahsa"}, SetCondition{Who: "Ahsa"}, Surprise{Who: "Ahsa"}, Compel{Who: "Ahsa"},
			SetAspect{Who: "Ahsa"}, SetAspect{Name: "Smoke", By: "Ahsa"},
			SetFatePoints{Who: "Ahsa"}, SetResource{Who: "Ahsa"}, SetVar{Who: "Ahsa"},
		} {
			f.refuses(c, `did you mean "Asha"?`)
		}
	})
}

func TestTheGMSetsWeaponsSidesResourcesAndVars(t *testing.T) {
	inEverySystem(t, func(f *plainFight) {
		asha := f.who("Asha")
		f.do(Wield{Who: "Asha", Weapon: "unarmed"}, SetSide{Who: "Asha", Side: "green"},
			SetResource{Who: "Asha", Name: "essence", Amount: 3}, SetResource{Who: "Asha", Name: "arrows"},
			SetVar{Who: "Asha", Name: "rage", Value: rules.Number(0)}, SetVar{Name: "weather", Value: rules.Text("fog")})
		f.equal(asha.WeaponName(), "unarmed")
		f.equal(asha.Side(), "green")
		f.equal(asha.Resources(), map[string]int{"essence": 3, "arrows": 0})
		f.equal(asha.Vars().All(), map[string]rules.Value{"rage": rules.Number(0)})
		f.equal(f.Vars().All(), map[string]rules.Value{"weather": rules.Text("fog")})

		f.do(SetVar{Who: "Asha", Name: "rage"})
		f.equal(len(asha.Vars().All()), 0)
		f.refuses(Wield{Who: "Asha", Weapon: "swrod"}, `did you mean "sword"?`)
		f.refuses(SetResource{Who: "Asha", Name: "essence", Amount: -1}, "-1")
	})
}

func TestOneWhoLeavesIsRemovedUnlessTheGMSaysHow(t *testing.T) {
	inEverySystem(t, func(f *plainFight) {
		f.refuses(Leave{Who: "Asha", How: rules.Down}, "the ways to leave are")
		f.do(Leave{Who: "Asha"}, Leave{Who: "Borin", How: rules.Surrendered})
		f.equal([]rules.Status{f.who("Asha").Status(), f.who("Borin").Status()}, []rules.Status{rules.Removed, rules.Surrendered})
	})
}

func TestPlacedAspectsAndEffectsEndWithTheScene(t *testing.T) {
	inEverySystem(t, func(f *plainFight) {
		f.do(SetAspect{Name: "Smoke"}, SetAspect{Name: "Fire"}, SetAspect{Name: "fire", Remove: true},
			SetAspect{Who: "Borin", Name: "Off balance", By: "Asha"},
			SetEffect{Who: "Borin", Name: "Blessed", Amount: 1}, SetEffect{Who: "Borin", Name: "Cursed", Amount: -1, Until: rules.UntilRemoved})
		f.equal(f.Aspects(), []rules.Aspect{{Name: "Smoke", Placed: true, Free: true}})
		f.equal(f.who("Borin").Aspects(), []rules.Aspect{{Name: "Off balance", Placed: true, By: "red", Free: true}})
		f.refuses(SetAspect{Name: "Smoek", Remove: true}, `did you mean "Smoke"?`)

		f.do(EndScene{})
		f.equal(len(f.Aspects())+len(f.who("Borin").Aspects()), 0)
		f.equal(f.who("Borin").Effects(), []rules.Effect{{Name: "Cursed", Amount: -1, Until: rules.UntilRemoved}})
		f.refuses(SetEffect{Who: "Borin", Name: "Curse", Remove: true}, `Borin has no effect "Curse"; did you mean "Cursed"?`)
		f.do(SetEffect{Who: "Borin", Name: "cursed", Remove: true})
		f.equal(len(f.who("Borin").Effects()), 0)
	})
}

func TestAcceptingACompelEarnsAFatePointAndRefusingCostsOne(t *testing.T) {
	f := newPlainFight(t, handMass)
	f.do(Compel{Who: "Pikes", Aspect: "Drilled", Accept: true}, SetFatePoints{Who: "Asha", Amount: 1}, Compel{Who: "Asha", Aspect: "Proud"})
	f.equal(f.who("Pikes").FatePoints(), 2+1)
	f.equal(f.who("Asha").FatePoints(), 0)
	f.refuses(Compel{Who: "Asha", Aspect: "Proud"}, "none is left")
}

func TestASituationAddsToAttacksOnItsBearer(t *testing.T) {
	f := newPlainFight(t, handFate, "0", "0")
	f.do(SetSituation{Who: "Borin", Name: "pit"}, SetSituation{Who: "Borin", Name: "flanked"},
		SetSituation{Who: "Borin", Name: "flanked", Remove: true}, Declare{Who: "Borin"})
	f.refuses(SetSituation{Who: "Borin", Name: "flaked"}, `did you mean "flanked"?`)
	f.step()
	f.equal(f.rolls("Asha", rules.Attack)[0].Total, 2+2)
	newPlainFight(t, handMajestic).refuses(SetSituation{Who: "Borin", Name: "pit"}, "this fight has no situations")
}

func TestAMajesticConditionHindersUntilItIsRemoved(t *testing.T) {
	f := newPlainFight(t, handMajestic, "0", "+4")
	f.do(SetCondition{Who: "Asha", Name: "prone"}, SetCondition{Who: "Asha", Name: "held", By: "Borin"})
	held, _ := f.who("Asha").Effect("held")
	f.equal(held.Foe, "Borin")
	f.refuses(SetCondition{Who: "Asha", Name: "porne"}, `did you mean "prone"?`)
	f.refuses(SetCondition{Who: "Borin", Name: "prone", Remove: true}, `Borin has no condition "prone"`)
	f.do(SetCondition{Who: "Asha", Name: "held", Remove: true}, Act{Who: "Asha", Actions: []Action{{Verb: "attack"}}})
	f.equal(f.rolls("Asha", rules.Attack)[0].Total, 1+2-2)
	newPlainFight(t, handFate).refuses(SetCondition{Who: "Asha", Name: "prone"}, "only Majestic has conditions")
}

func TestSurpriseCostsTheDefense(t *testing.T) {
	f := newPlainFight(t, handFate, "0", "+1") // Alertness comes to Good, short of Great
	f.do(Surprise{Who: "Borin", Difficulty: fate.Great}, Declare{Who: "Borin"})
	f.step()
	f.equal(plainEvents[rules.Attacked](f)[0].DefenseTotal, int(fate.Mediocre))

	f = newPlainFight(t, handMajestic, "0", "-4", "+4")
	f.refuses(Surprise{Who: "Borin", Difficulty: 1}, `no "difficulty" in Majestic`)
	f.do(Surprise{Who: "Borin"}, Act{Who: "Asha", Actions: []Action{{Verb: "attack"}}})
	f.equal(plainEvents[rules.Attacked](f)[0].DefenseTotal, -2)

	f = newPlainFight(t, handMass)
	f.refuses(Surprise{Who: "Pikes"}, "only a character")
	f.do(Surprise{Who: "Borin"})
	f.equal(f.who("Borin").HasEffect("unaware"), true)
}
