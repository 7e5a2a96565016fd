package rules_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestADamagedStateIsRefusedAndChangesNothing(t *testing.T) {
	ann := func(rest string) string { return `{"combatants":[{"name":"Ann","side":"green",` + rest + `}]}` }
	turn := func(scene, rest string) string {
		return `{"round":1,"scene":{"system":{` + scene + `}},"combatants":[` + rest + `]}`
	}
	const bob = `{"name":"Bob","side":"blue","system":{"declared":[{"verb":"flee"}]}}`
	for _, c := range [][3]string{
		{"fate", `{"round":-1}`, "the round must be 0 to"},
		{"fate", `{"ended":{"reason":"round limit"}}`, "ended before its first round"},
		{"fate", `{"round":1,"ended":{"reason":"last side standing"}}`, "the winner"},
		{"fate", `{"round":1,"ended":{"reason":"round limit","winner":"red"}}`, "a draw"},
		{"fate", `{"round":1,"combatants":[{"name":"Ann","side":"blue"},{"name":"Cy","side":"blue"}]}`, "no two sides stand"},
		{"fate", `{"scene":{"system":{"first":"Ann"}}}`, `unknown field "first"`},
		{"fate", `{"scene":{"vars":{"":1}}}`, "the scene: a var"},
		{"fate", `{"combatants":[{"name":"Anne","side":"red"}]}`, `did you mean "Ann"`},
		{"fate", `{"combatants":[{"name":"Ann"}]}`, "Ann: its side"},
		{"fate", `{"combatants":[` + bob + `,` + bob + `]}`, "Bob is given twice"},
		{"fate", `{"combatants":[` + bob + `,{"name":"Di","side":"blue","system":{"declared":[{"verb":"attack"}]}}]}`, "names no target"},
		{"fate", ann(`"status":"down"`), "no wound puts it out"},
		{"fate", ann(`"wounds":{"marked":{"Taken out":1}}`), "it stands, though"},
		{"fate", ann(`"wounds":{"marked":{"Hurt":4}}`), "0 to 3 slots"},
		{"fate", ann(`"weapon":"lance"`), `"lance"`},
		{"fate", ann(`"weapon":"sword","weapon_of":"Bob"`), "another's weapon"},
		{"fate", ann(`"fate_points":-1`), "fate points must be"},
		{"fate", ann(`"aspects":[{"name":""}]`), "an aspect"},
		{"fate", ann(`"situations":["mired","Mired"]`), "given twice"},
		{"fate", ann(`"effects":[{"name":"slow","until":"rounds"}]`), "must last 1 to"},
		{"fate", ann(`"effects":[{"name":"slow"},{"name":"fast"},{"name":"slow"}]`), `"slow" is given twice`},
		{"fate", ann(`"resources":{"mana":-1}`), "mana must be 0 to"},
		{"fate", ann(`"system":{"declared":[{"verb":"attack","target":"Zed"}]}`), `"Zed"`},
		{"fate", ann(`"system":{"declared":[{"verb":"defend","weapon":"lance"}]}`), `"lance"`},
		{"mass", ann(`"stress":[4]`), "stress slot 4"},
		{"mass", ann(`"system":{"consequences":{"force":3}}`), "0 to 2 consequences"},
		{"mass", ann(`"system":{"consequences":{"morale":6}}`), "its consequences break it"},
		{"mass", ann(`"system":{"declared":{"verb":"first aid"}}`), "only a character can"},
		{"mass", `{"combatants":[{"name":"Cy","side":"red","system":{"consequences":{"force":1}}}]}`, "only a unit"},
		{"majestic", ann(`"weapon":"sword","weapon_of":"Zed"`), "the owner of its weapon"},
		{"majestic", ann(`"system":{"dodges":-1}`), "its dodges must be"},
		{"majestic", ann(`"system":{"next":"Ann"}`), "before the first round"},
		{"majestic", `{"scene":{"system":{"first":"Ann"}}}`, "none before the first round"},
		{"majestic", turn(``, ``), "nobody is first"},
		{"majestic", turn(`"first":"Ann"`, ``), "leaves out Bob"},
		{"majestic", turn(`"first":"Ann"`, `{"name":"Ann","side":"red","system":{"next":"Ann"}}`), "has Ann twice"},
		{"majestic", turn(`"first":"Ann","phase":"in turn"`, ``), "is nobody's"},
		{"majestic", turn(`"first":"Ann","phase":"in tern"`, ``), `did you mean "in turn"`},
		{"majestic", turn(`"first":"Ann","actions_left":3`, ``), "0 to 2, not 3"},
	} {
		e := muster(t, c[0], 1, fullLore)
		before := whole(t, e)
		refused(t, combat.Internals(e.Fight).Restore(stateOf(t, c[1])), c[2])
		sameLines(t, "the fight after "+c[1], whole(t, e), before)
	}
}

// survives restores a state that may be damaged, and reports whether that was
// accepted. If so the fight plays to its end, and can be saved all the way.
func survives(t failer, system string, variant uint8, text string) bool {
	var s combat.SavedFight
	if json.Unmarshal([]byte(text), &s) != nil {
		return false
	}
	e := muster(t, system, variant, fullLore)
	before := whole(t, e)
	if combat.Internals(e.Fight).Restore(s) != nil {
		sameLines(t, "the fight after a refusal", whole(t, e), before)
		return false
	}
	playAtRandom(t, e, uint64(variant), 6)
	e.Listen(nil)
	e.SetDecider(nil)
	for steps := 0; !e.Over(); steps++ {
		if sure(t, e.Step()); steps > 200 {
			t.Fatalf("the fight does not end")
		}
	}
	if e.Round() <= rules.MaxNumber {
		sure(t, combat.Internals(e.Fight).Restore(combat.Internals(e.Fight).State()))
	}
	return true
}

// scalar matches a value in JSON, with its key if it has one.
var scalar = regexp.MustCompile(`("\w+":)?("[^"]*"|-?\d+|true|false)[,}\]]`)

func TestAnyStateThatIsAcceptedPlaysToTheEnd(t *testing.T) {
	verdicts := map[bool]int{}
	seeded.Check(t, func(t *rapid.T) {
		for _, system := range systems {
			e, variant := underWay(t, system)
			text, chance := jsonOf(t, combat.Internals(e.Fight).State()), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "damage"), 0))
			values := scalar.FindAllStringSubmatchIndex(text, -1)
			for range 6 {
				at, other := pick(chance, values...), pick(chance, values...)
				with := pick(chance, text[other[4]:other[5]], "null", pick(chance, "0", "1", "2", "-1", "1000000"), pick(chance, `"Ann"`, `"Di"`))
				verdicts[survives(t, system, variant, text[:at[4]]+with+text[at[5]:])]++
			}
		}
	})
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Errorf("%d were accepted and %d refused", verdicts[true], verdicts[false])
	}
}

func FuzzRestore(f *testing.F) {
	for variant := range uint8(24) {
		e := muster(f, systems[variant/8], variant, fullLore)
		playAtRandom(f, e, uint64(variant), 3*int(variant%8))
		f.Add(variant/8, variant, jsonOf(f, combat.Internals(e.Fight).State()))
	}
	f.Fuzz(func(t *testing.T, system, variant uint8, text string) { survives(t, systems[system%3], variant, text) })
}

func TestAnyStateOpensUnderOtherHouseRules(t *testing.T) {
	// Each power has another's delivery.
	swapped := lore{powers: slices.Clone(fullLore.powers)}
	for i := range swapped.powers {
		swapped.powers[i].Name = fullLore.powers[(i+1)%len(swapped.powers)].Name
	}
	seeded.Check(t, func(t *rapid.T) {
		for _, system := range systems {
			e, variant := underWay(t, system)
			other := muster(t, system, variant, rapid.SampledFrom([]lore{{}, swapped}).Draw(t, "house"))
			want := combat.Internals(e.Fight).State()
			sure(t, combat.Internals(other.Fight).Restore(want))
			got := combat.Internals(other.Fight).State()
			for i, c := range want.Combatants {
				if strings.Contains(string(c.System), `"use"`) && got.Combatants[i].System == nil {
					want.Combatants[i].System = nil
				}
			}
			sameLines(t, "the state", []string{jsonOf(t, got)}, []string{jsonOf(t, want)})
			_, err := other.Play()
			sure(t, err)
		}
	})
}

func TestADeclarationThatUsesALostPowerIsWithdrawn(t *testing.T) {
	duel, battle := muster(t, "fate", 1, fullLore), muster(t, "mass", 1, fullLore)
	must(t, fate.FightOf(duel.Fight).Declare("Cy", fate.Action{Verb: fate.Dodge}, fate.Action{Verb: fate.Use, Power: "Storm"}))
	must(t, fate.FightOf(duel.Fight).Declare("Di", fate.Attack.On("Cy")))
	must(t, mass.FightOf(battle.Fight).Declare("Cy", mass.Action{Verb: mass.Use, Power: "Storm"}))
	must(t, mass.FightOf(battle.Fight).Declare("Di", mass.Attack.On("Cy")))
	for _, e := range []rules.Engine{duel, battle} {
		plain := muster(t, e.System(), 1, lore{})
		must(t, combat.Internals(plain.Fight).Restore(combat.Internals(e.Fight).State()))
		want := combat.Internals(e.Fight).State()
		want.Combatants[2].System = nil
		same(t, e.System(), combat.Internals(plain.Fight).State(), want)
	}
}

func TestASituationAddsWhatThePresentHouseRulesSay(t *testing.T) {
	e := muster(t, "majestic", 1, fullLore)
	must(t, e.All()[0].AddSituation("mired"))
	for _, situations := range []map[string]int{nil, {"mired": 3}} {
		next := muster(t, "majestic", 1, lore{situations: situations})
		must(t, combat.Internals(next.Fight).Restore(combat.Internals(e.Fight).State()))
		same(t, "the situations", next.All()[0].Situations(), []rules.Part{part("mired", situations["mired"])})
		e = next
	}
}

func TestRestoreRunsNoHookAndIsNotForHooks(t *testing.T) {
	e := muster(t, "fate", 1, fullLore)
	_, err := e.Play()
	must(t, err)
	boom := func(f *rules.Fight) error { return combat.Internals(f).Restore(combat.SavedFight{}) }
	other := muster(t, "fate", 1, lore{rules: []rules.Rule{{Name: "Rewind", FightStart: boom, FightEnd: boom, Fall: func(*rules.Combatant) error { return errBoom }}}})
	other.Listen(func(event rules.Event) { t.Errorf("heard %v", event) })
	matches(t, other.Step(), rules.ErrInCommand)
	must(t, combat.Internals(other.Fight).Restore(combat.Internals(e.Fight).State()))
	same(t, "over", other.Over(), true)
}
