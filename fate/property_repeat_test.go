package fate_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestAnyFightRepeatsFromItsSeed(t *testing.T) {
	genCheck(t, 1, []string{"another seed differs"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		events := s.start(t).finish().events
		genSame(t, "events", s.start(t).finish().events, events)
		s.seed++
		met.note("another seed differs", !reflect.DeepEqual(s.start(t).finish().events, events))
	})
}

func TestAnyFightGoesTheSameWithoutAListener(t *testing.T) {
	genCheck(t, 2, []string{"house rules", "no rule or decider", "bold"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		heard, unheard := s.start(t), s.start(t)
		unheard.Listen(nil)
		for round := 1; !heard.Over(); round++ {
			genSame(t, "the fight", unheard.playTo(round).state(), heard.playTo(round).state())
		}
		plain := len(s.options.House.Rules) == 0 && !s.asks
		met.note("house rules", len(s.options.House.Rules) > 0)
		met.note("no rule or decider", plain)
		met.note("bold", plain && len(genEventsOf[rules.Invoked](heard.events)) > 0)
	})
}

// genMeddle makes each kind of change that a GM or a hook can make.
func genMeddle(t *rapid.T, f *rules.Fight) {
	genOK(t, f.Vars().Set("meddled", rules.Number(float64(f.Roller().Die(100)))))
	genOK(t, f.PlaceAspect("Smoke", nil))
	for _, c := range f.Combatants() {
		for _, err := range []error{
			c.Vars().Set("mark", rules.Text("meddled")), c.SetResource("Essence", 9), c.SetFatePoints(7),
			c.AddEffect(rules.Effect{Name: "shaken", Amount: -3, On: rules.Only(rules.Attack)}),
			c.PlaceAspect("Dazed", nil), c.RemoveSituation("flanked"), c.AddSituation("pit"), c.Wield(rules.Unarmed),
			c.SetWounds(track.Record{}), c.Wound(fate.TakenOut, ""), c.SetSide("meddlers"),
		} {
			genOK(t, err)
		}
	}
}

func TestACopyOfAnyFightIsIndependent(t *testing.T) {
	genCheck(t, 2, []string{"under way", "with declarations"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		run := s.start(t).playTo(genInt(t, "rounds before the copy", 0, 3))
		if run.Over() {
			return
		}
		run.declare()
		met.note("under way", run.Round() > 0)
		met.note("with declarations", slices.ContainsFunc(run.Combatants(), func(c *fate.Combatant) bool { return declaredBy(c) != nil }))
		before, spoiled, kept := run.state(), s.attach(t, run.Clone()), s.attach(t, run.Clone())
		run.events = nil

		for _, c := range spoiled.Combatants() {
			if c.Standing() {
				genOK(t, spoiled.Declare(c.Name(), fate.Action{Verb: fate.Sprint}))
			}
		}
		genOK(t, spoiled.Step())
		genMeddle(t, spoiled.Fight.Fight)
		_, err := spoiled.Join(fate.Character{Name: "Latecomer"})
		genOK(t, err)
		genSame(t, "the original after its copy changed", run.state(), before)

		run.finish()
		genSame(t, "a copy after its original went on", kept.state(), before)
		genSame(t, "the copy's events", kept.finish().events, run.events)
	})
}

// genErase wipes all that a character could share with a fight.
func genErase(c fate.Character) {
	for _, counts := range []map[string]int{c.Resources, c.Armor.Slots, c.Wounds.Marked} {
		clear(counts)
	}
	for _, list := range [][]string{c.Aspects, c.Powers, c.Situations, c.Tags} {
		clear(list)
	}
	clear(c.Skills)
	clear(c.Weapons)
	clear(c.Vars)
	clear(c.Meta)
}

func TestAnyFightKeepsItsOwnCopyOfTheCharacters(t *testing.T) {
	genCheck(t, 1, []string{"wounds"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		twin := s
		twin.cast = genReadBack(t, s.cast)
		run, want := s.start(t), twin.start(t).finish()
		for i, c := range run.Combatants() {
			genErase(s.cast[i])
			genErase(c.Character())
		}
		genSame(t, "events", run.finish().events, want.events)
		genSame(t, "the fight", run.state(), want.state(), cmpopts.EquateEmpty())
		met["wounds"] += len(genEventsOf[rules.Wounded](run.events))
	})
}

func genReadBack[T any](t *rapid.T, value T) (read T) {
	data, err := json.Marshal(value)
	genOK(t, err)
	genOK(t, json.Unmarshal(data, &read))
	genSame(t, string(data), read, value, cmpopts.EquateEmpty())
	return read
}

func TestTheJSONOfAnyFightReadsBack(t *testing.T) {
	var needed []string
	for _, kind := range fate.Events() {
		switch kind.(type) {
		case rules.TurnStarted: // Fate has no turns
		case rules.PlaceChanged: // these fights have no field
		case rules.HouseActionTaken, rules.DiceRolled, rules.Chose: // package combat's random houses have these
		default:
			needed = append(needed, kind.EventType())
		}
	}
	genCheck(t, 1, needed, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		genReadBack(t, s.cast)
		for _, round := range s.script {
			for _, o := range round.orders {
				genReadBack(t, o.actions)
			}
		}
		run := s.start(t).playTo(1)
		late, err := run.Join(fate.Character{Name: "Latecomer", Side: "red", Aspects: []string{"Rash"}})
		genOK(t, err)
		genOK(t, late.Compel("Rash", true))
		genReadBack(t, run.finish().state().Characters)
		genOK(t, run.Rest(genInt(t, "periods", 0, 5)))
		genReadBack(t, run.state().Characters)
		for _, event := range run.events {
			data, err := json.Marshal(event)
			genOK(t, err)
			read, err := rules.UnmarshalEvent(data, fate.Events())
			genOK(t, err)
			genSame(t, string(data), read, event)
			met[event.EventType()]++
		}
	})
}
