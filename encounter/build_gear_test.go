package encounter

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// fillEveryField gives all that is in v a value other than zero.
func fillEveryField(v reflect.Value) {
	switch into := v.Addr().Interface().(type) {
	case *rules.Value:
		*into = rules.Number(1)
		return
	case *rules.Kinds:
		*into = rules.Only(rules.Attack)
		return
	case *json.RawMessage:
		*into = json.RawMessage(`1`)
		return
	case *track.Track:
		var row track.Row
		fillEveryField(reflect.ValueOf(&row).Elem())
		*into = *track.Must(row).WorstOnly()
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for about, field := range v.Fields() {
			if field.CanSet() && about.Tag.Get("json") != "-" {
				fillEveryField(field)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillEveryField(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fillEveryField(v.Index(0))
	case reflect.Map:
		value := reflect.New(v.Type().Elem()).Elem()
		fillEveryField(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("x"), value)
	case reflect.String:
		v.SetString("x")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// A field that is added to a character, a unit or gear belongs in the file. One
// that is in the file must stay as it is, or old saves will not open.
func TestEveryFieldOfAPlanIsKeptInFormat1(t *testing.T) {
	var full, pinned plan.Plan
	fillEveryField(reflect.ValueOf(&full).Elem())
	text := surely(os.ReadFile("testdata/plan-format-1.json"))
	surely(0, json.Unmarshal(text, &pinned))
	if !reflect.DeepEqual(pinned, full) {
		t.Error("the file does not give every field")
	}
	alike(t, string(surely(json.MarshalIndent(full, "", "  ")))+"\n", strings.ReplaceAll(string(text), "\r", ""))
}

func TestEveryOptionOfEverySystemIsKept(t *testing.T) {
	for i, options := range []reflect.Type{reflect.TypeFor[fate.Options](), reflect.TypeFor[majestic.Options](), reflect.TypeFor[mass.Options]()} {
		kept := reflect.ValueOf(systems[i].Format().Options(nil))
		for field := range options.Fields() {
			if value := kept.FieldByName(field.Name); field.Name != "House" && (!value.IsValid() || value.IsZero()) {
				t.Errorf("a plan does not keep %s.%s", options, field.Name)
			}
		}
	}
}

// fateKit defines one of everything, with a bonus of the caller's choosing.
func fateKit(bonus int) Script {
	return Script{"rules/kit.lua", fmt.Sprintf(`
rules.weapon{ name = "rapier", bonus = %d }
rules.weapon{ name = "sword", bonus = %[1]d }
rules.armor{ name = "bark", system = "fate", bonus = %[1]d }
rules.track("mook", { { name = "Out", from = 1, slots = 1, out = true } })
rules.situation("prone", 1)
rules.power{ name = "Spark", skill = "Sorcery", delivery = "aimed" }`, bonus)}
}

const fateKitted = `{system: fate, combatants: [
  {name: A, weapons: [rapier, sword], armor: bark, track: mook, situations: [prone, pit], powers: [Spark]},
  {name: B, weapons: [{name: rapier}, {name: sword, bonus: 1}], armor: {name: bark}, powers: [Spark]}]}`

// fateBonuses lists those of each combatant's weapons and armor.
func fateBonuses(s *builtFight) (all []int) {
	for _, c := range fate.FightOf(s.Fight).Combatants() {
		for _, w := range c.Character().Weapons {
			all = append(all, w.Bonus)
		}
		all = append(all, c.Armor().Bonus)
	}
	return all
}

func TestGearThatWasGivenByNameFollowsTheRules(t *testing.T) {
	p, host := planOf(fateKitted, fateKit(5))
	p = viaJSON(p)
	s := surely(host.build(p))
	alike(t, fateBonuses(s), []int{5, 5, 5, 5, 1, 5})

	p.Rules = p.Rules.With(plan.Script(fateKit(7)))
	alike(t, fateBonuses(surely(host.build(p))), []int{7, 7, 7, 5, 1, 5})

	p.Rules = surely(s.switchedIn(p.Rules, "kit.lua", false))
	alike(t, fateBonuses(surely(host.build(p))), []int{5, fate.Sword.Bonus, 5, 5, 1, 5})
}

func TestMajesticGearFollowsTheRulesAndOutlastsThem(t *testing.T) {
	kit := func(n int) Script {
		return Script{"kit.lua", fmt.Sprintf(`rules.weapon{ name = "maul", damage = %d }
			rules.armor{ name = "bark", system = "majestic", bonus = %[1]d } rules.shield{ name = "large shield", bonus = %[1]d }
			rules.maneuver{ name = "Taunt", apply = function() end }`, n)}
	}
	p, host := planOf(`{system: majestic, combatants: [{name: A, weapon: maul, armor: bark, shield: large}, {name: B}]}`, kit(5))
	for script, want := range map[Script][]int{kit(5): {5, 5, 5}, kit(7): {7, 7, 7}, {"kit.lua", ""}: {5, 5, majestic.LargeShield.Bonus}} {
		changed := viaJSON(p)
		changed.Rules = p.Rules.With(plan.Script(script))
		a := majestic.FightOf(surely(host.build(changed)).Fight).Combatants()[0].Character()
		alike(t, []int{a.Weapons[0].Damage, a.Armor.Bonus, a.Shield.Bonus}, want)
	}
}

func TestNewArmorThatDoesNotFitATrackLeavesTheOld(t *testing.T) {
	p, host := planOf(fateKitted, fateKit(5))
	p.Rules = p.Rules.With(plan.Script(Script{"bark.lua", `rules.armor{ name = "bark", system = "fate", bonus = 9, slots = { Dented = 1 } }`}))
	s := surely(host.build(p))
	alike(t, fate.FightOf(s.Fight).Combatants()[0].Armor().Bonus, 5)
	refusedWith(t, s.warnings, "A keeps its gear as it was")
}

func TestAFightOutlastsItsScriptAndAPowerComesBackWithIt(t *testing.T) {
	p, host := planOf(fateKitted, fateKit(5))
	first := surely(host.build(p))
	state := combat.Internals(first.Fight).State()

	p.Rules = surely(first.switchedIn(p.Rules, "kit.lua", false))
	p = viaJSON(p)
	bare := surely((Loader{}).build(p))
	a := bare.Fight.Combatants()[0]
	alike(t, a.Powers(), nil)
	alike(t, a.Wounds().Track().Len(), 1)
	alike(t, len(bare.warnings), 1)
	refusedWith(t, bare.warnings, `warning: the power "Spark"`)
	surely(0, combat.Internals(bare.Fight).Restore(state))
	if slices.Equal(playedOut(bare.Fight, 1), playedOut(first.Fight, 1)) {
		t.Error("the script made no difference")
	}

	p.Rules = surely(bare.switchedIn(p.Rules, "kit.lua", true))
	back := surely(host.build(p))
	alike(t, back.Fight.Combatants()[0].Powers(), []string{"Spark"})
	alike(t, playedOut(back.Fight, 1), playedOut(first.Fight, 1))
}

func TestASaveWithADeclaredPowerOpensWithoutItsScriptAndPlaysToTheEnd(t *testing.T) {
	l := Loader{Language: Using(lua.Load), Rules: []Script{fateKit(5)}}
	table := surely(surely(l.Parse("e.yaml", []byte(fateKitted))).NewTable(TableOptions{}))
	surely(table.Do(Declare{Who: "A", Actions: []Action{{Verb: "use", Power: "Spark", Target: "B"}}}))
	table = surely(Loader{Without: []string{"kit.lua"}}.Open(surely(table.Save())))
	refusedWith(t, table.Warnings(), "dormant")
	surely(table.Do(Advance{}))
	alike(t, table.Fight().Over(), true)
}
