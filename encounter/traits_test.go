package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestTraitsReachTheFight(t *testing.T) {
	c := asha(`aspects: Temple trained, fate_points: 2, situations: [Low_Ground, pit], tags: [undead],
  resources: {Essence: 3}, vars: {zero: 0, Zero: "0", ward: true, odd: ".nan"}, meta: {id: 9007199254740993, art: [a]}`)
	same(t, c.Aspects(), []rules.Aspect{{Name: "Temple trained"}})
	same(t, c.FatePoints(), 2)
	same(t, c.Situations(), []rules.Part{{Name: "low ground", Amount: 1}, {Name: "pit", Amount: 2}})
	same(t, c.Tags(), []string{"undead"})
	same(t, c.Resource("essence"), 3)
	same(t, c.Vars().All(), map[string]rules.Value{
		"zero": rules.Number(0), "Zero": rules.Text("0"), "ward": rules.Bool(true), "odd": rules.Text(".nan"),
	})
	same(t, string(c.Meta()), `{"id":9007199254740993,"art":["a"]}`)
}

func TestWoundsAreSlotsByRowOrARecord(t *testing.T) {
	same(t, asha("wounds: {hurt: 2, injured: 1}").Penalty(), -3)
	rested := asha("wounds: {marked: {Hurt: 2, Injured: 1}, faded: {Hurt: 2}, treated: {Injured: 1}, progress: 1}")
	same(t, []int{rested.Penalty(), rested.Bleeding(), rested.Wounds().Record().Progress}, []int{-1, 0, 1})
}

func TestATrackCanHaveExtraBoxes(t *testing.T) {
	c := asha("track: {hurt: 5}, wounds: {Hurt: 5}")
	var slots []int
	for _, row := range c.Wounds().Track().Rows() {
		slots = append(slots, row.Slots)
	}
	same(t, slots, []int{4, 3, 5, 2, 1})
	same(t, c.Penalty(), -5)
}

func TestATrackCanHaveOtherBands(t *testing.T) {
	const rows = "[{name: Dented, from: 0, slots: 2, penalty: -1, lasts: scene, rank: 1, bleeds: yes}, {name: Wrecked, from: 4, slots: 1, out: true}]"
	want := track.Must(
		track.Row{Name: "Dented", Slots: 2, Penalty: -1, Lasts: track.Scene, Rank: 1, Bleeds: true},
		track.Row{Name: "Wrecked", From: 4, Slots: 1, Out: true})
	same(t, asha("track: "+rows).Wounds().Track(), want)
	same(t, asha("track: {worst_only: true, rows: "+rows+"}").Wounds().Track(), want.WorstOnly())
}

func TestEachFaultOfACombatantIsReportedOnce(t *testing.T) {
	for keys, want := range map[string]string{
		"situations: [flankd]":                         `did you mean "flanked"`,
		"aspects: [Bold, bold]":                        "given twice",
		"powers: [Ember Dart]":                         `unknown power "Ember Dart"`,
		"fate_points: -1":                              "from 0 to",
		"resources: {Essence: 1e18}":                   "from 0 to",
		"skills: {Melee: 1e18}":                        "1e18",
		"skills: {Melee: }":                            "expected a rating",
		"skills: [Melee]":                              "expected",
		"vars: {a: .NaN}":                              "finite",
		"vars: {a: 1e999}":                             "finite",
		"vars: {a: [1]}":                               "found a list",
		"unaware: maybe":                               "true or false",
		"wounds: {Hurt: 4}":                            "0 to 3",
		"wounds: {Hrut: 1}":                            `did you mean "Hurt"`,
		"wounds: 2":                                    "slots by row",
		"track: {Hurts: 4}":                            `did you mean "Hurt"`,
		"track: {Taken out: 0}":                        "needs a slot",
		"track: [{name: A, slots: 1}], wounds: {A: 1}": `needs "from"`,
		"weapon: sword, weapons: [mace]":               "not both",
		"weapons: [sword, Sword]":                      "given twice",
		"weapon: {name: rapier}":                       `needs "bonus"`,
		"armor: lether":                                `did you mean "leather"`,
		"armor: {bonus: 1, slots: {Cliped: 1}}":        `did you mean "Clipped"`,
		"armor: 9":                                     "9",
		"tags: [" + strings.Repeat("a,", 1001) + "]":   "the limit is 1000",
	} {
		t.Run(want, func(t *testing.T) {
			_, err := parse(versus(keys))
			wantProblems(t, err, "e.yaml:3 "+want)
		})
	}
}

func TestAListOfNamesWithoutItsBracketsIsRefused(t *testing.T) {
	const asha = "system: fate\ncombatants:\n- name: Borin\n- name: Asha\n  "
	for keys, want := range map[string]string{
		"tags: beast, troll":                          "5 write [beast, troll]",
		"tags:\n  - beast, troll":                     "6 write [beast, troll]",
		"situations: pit, flanked":                    "5 write [pit, flanked]",
		"powers: Dart, Mend":                          "5 write [Dart, Mend]",
		"weapons: sword, knife":                       "5 write [sword, knife]",
		"armor:\n    hinders: Swim, Run":              "6 write [Swim, Run]",
		"effects:\n  - name: a\n    on: attack, test": "7 write [attack, test]",
		"\nrules: a.lua, b.lua":                       "6 write [a.lua, b.lua]",
	} {
		_, err := parse(asha + keys)
		wantProblems(t, err, "e.yaml:"+want)
	}
	same(t, fightOf(parse(asha + `tags: "beast, troll"`)).Combatants()[1].Tags(), []string{"beast, troll"})

	enc := must(parse(asha + "aspects: Old, but spry"))
	wantProblems(t, enc.Warnings(), "e.yaml:5 for several, write [Old, but spry]")
	same(t, fightOf(enc, nil).Combatants()[1].Aspects()[0].Name, "Old, but spry")
	for _, keys := range []string{`aspects: "Old, but spry"`, "aspects:\n  - Old, but spry"} {
		same(t, must(parse(asha+keys)).Warnings(), nil)
	}
}
