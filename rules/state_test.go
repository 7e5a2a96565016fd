package rules_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// underWay returns a fight after some random commands, and its variant.
func underWay(t *rapid.T, system string) (rules.Engine, uint8) {
	variant := rapid.Uint8().Draw(t, "variant")
	e := muster(t, system, variant, fullLore)
	playAtRandom(t, e, rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 12).Draw(t, "commands"))
	return e, variant
}

// A field that is added to the state or the clock fails this test: either play
// sets it and a restored fight lacks it, or nothing here has set it.
func TestARestoredFightHoldsEverythingAndGoesOnTheSame(t *testing.T) {
	met := map[string]bool{}
	seeded.Check(t, func(t *rapid.T) {
		for _, system := range systems {
			e, variant := underWay(t, system)
			for range 4 {
				text := jsonOf(t, combat.Internals(e.Fight).State())
				loaded := muster(t, system, variant, fullLore)
				sure(t, combat.Internals(loaded.Fight).Restore(stateOf(t, text)))
				sure(t, loaded.SetRoller(e.Roller().Clone()))
				held := whole(t, e)
				sameLines(t, "the restored fight", whole(t, loaded), held)
				sameLines(t, "its state", []string{jsonOf(t, combat.Internals(loaded.Fight).State())}, []string{text})
				for _, value := range held {
					path, _, _ := strings.Cut(value, "=")
					met[path] = true
				}
				seed := rapid.Uint64().Draw(t, "seed")
				sameLines(t, "what follows", playAtRandom(t, loaded, seed, 6), playAtRandom(t, e, seed, 6))
			}
		}
	})
	for _, path := range rules.InsidePaths() {
		withinACommand := path == "clock.cursor" || path == "state.flat.acting" || path == "state.flat.drawn" || strings.HasPrefix(path, "state.flat.held.")
		if met[path] == withinACommand && !t.Failed() && !testing.Short() {
			t.Errorf("%s was set between commands: %v. If it is new, save it, and have intervene set it", path, met[path])
		}
	}
}

func TestEveryFieldOfASystemIsAccountedForInItsState(t *testing.T) {
	for kind, fields := range map[reflect.Type]struct{ saved, fixed, passing string }{
		reflect.TypeFor[fate.Fight]():         {fixed: "Fight engine settings", passing: "phase rest firstPart placed active pending contest striker struck targets"},
		reflect.TypeFor[fate.Combatant]():     {saved: "declared", fixed: "Combatant fixedData", passing: "intent footing approach"},
		reflect.TypeFor[mass.Fight]():         {saved: "declared", fixed: "Fight engine settings", passing: "phase rest turns chosen targets"},
		reflect.TypeFor[mass.Combatant]():     {fixed: "Combatant fixedData"},
		reflect.TypeFor[majestic.Fight]():     {fixed: "Fight engine settings", passing: "sorting targets strikes"},
		reflect.TypeFor[majestic.Combatant](): {fixed: "Combatant fixedData"},
	} {
		known := strings.Fields(fields.saved + " " + fields.fixed + " " + fields.passing)
		for field := range kind.Fields() {
			if !slices.Contains(known, field.Name) {
				t.Errorf("%v.%s is new: if it outlasts a command, SaveOwn needs it", kind, field.Name)
			}
		}
	}
}

func TestAStateSharesNothingWithItsFight(t *testing.T) {
	for _, system := range systems {
		e := muster(t, system, 1, fullLore)
		must(t, e.All()[3].PlaceAspect("Dazed", nil))
		s := combat.Internals(e.Fight).State()
		text := jsonOf(t, s)
		must(t, combat.Internals(e.Fight).Restore(s))
		playAtRandom(t, e, 1, 60)
		must(t, e.EndScene())
		same(t, "the state after play", jsonOf(t, s), text)
	}
}

// These texts are part of the format of saves, and may never change.
func TestAStateReadsAsItAlwaysHas(t *testing.T) {
	for _, c := range []struct {
		system, want string
		play         func(e rules.Engine, ann, bob *rules.Combatant) []error
	}{
		{"fate", `{"scene":{"aspects":[{"name":"Smoke","placed":true,"by":"blue","free":true}],"vars":{"dark":true}},"combatants":[` +
			`{"name":"Ann","side":"red","weapon":"knife","wounds":{"marked":{"Injured":1},"treated":{"Injured":1}},"fate_points":2,` +
			`"aspects":[{"name":"Rash"}],"situations":["mired"],"effects":[{"name":"slowed","amount":-1,"on":["attack"],"until":"rounds","rounds":2}],` +
			`"resources":{"mana":2},"vars":{"hits":1.5},"system":{"declared":[{"verb":"attack","target":"Bob"},{"verb":"dodge"}]}}]}`,
			func(e rules.Engine, ann, bob *rules.Combatant) []error {
				return []error{
					e.PlaceAspect("Smoke", bob), e.Vars().Set("dark", rules.Bool(true)), ann.Wield("knife"), ann.Wound(fate.Injured, ""), ann.Treat(),
					ann.AddSituation("mired"), ann.AddEffect(rules.Effect{Name: "slowed", Amount: -1, On: rules.Only(rules.Attack), Rounds: 2}),
					ann.Vars().Set("hits", rules.Number(1.5)),
					fate.FightOf(e.Fight).Declare("Ann", fate.Action{Verb: fate.Attack}, fate.Action{Verb: fate.Dodge}),
				}
			}},
		{"mass", `{"combatants":[{"name":"Ann","side":"red","status":"escaped","stress":[2],"fate_points":2,"aspects":[{"name":"Drilled"}],` +
			`"system":{"declared":{"verb":"hold"},"consequences":{"force":1}}}]}`,
			func(e rules.Engine, ann, _ *rules.Combatant) []error {
				return []error{ann.Harm(2, ""), mass.Of(ann).Lower(mass.Force), mass.FightOf(e.Fight).Declare("Ann", mass.Action{}), ann.Leave(rules.Escaped)}
			}},
		{"majestic", `{"round":1,"ended":{"reason":"last side standing","winner":"red"},` +
			`"scene":{"system":{"first":"Cy","phase":"in turn","actor":"Cy","actions_left":1}},` +
			`"combatants":[{"name":"Ann","side":"red","resources":{"mana":2},"system":{"next":"Di"}}]}`,
			func(e rules.Engine, _, bob *rules.Combatant) []error {
				return []error{
					majestic.FightOf(e.Fight).Act("Cy", majestic.Action{Verb: majestic.Move}), bob.Leave(rules.Removed), e.All()[3].Leave(rules.Removed),
				}
			}},
	} {
		e := muster(t, c.system, 1, fullLore)
		for _, err := range c.play(e, e.All()[0], e.All()[1]) {
			must(t, err)
		}
		same(t, c.system, jsonOf(t, combat.Internals(e.Fight).StateLike(stateOf(t, c.want))), c.want)
	}
}
