package study_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func oddsFile(path string) *rules.Fight {
	return must(must(encounter.LoadFile(path)).NewFight(dice.Seeded(1)))
}

// oddsHurried reports whether the tests run under -short or -race.
func oddsHurried() bool {
	build, ok := debug.ReadBuildInfo()
	return testing.Short() || ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func oddsNear[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestExactOddsMatchTheReferenceDuels(t *testing.T) {
	t.Parallel()
	paths := must(filepath.Glob(testdata + "/vectors/*.want.json"))
	same(t, len(paths), 10)
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".want.json")
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			if oddsHurried() && filepath.Base(name) != "fate-swords" {
				t.Skip("it takes millions of steps")
			}
			var want vectorOdds
			if err := json.Unmarshal(must(os.ReadFile(path)), &want); err != nil {
				t.Fatal(err)
			}
			var loader encounter.Loader
			if strings.HasSuffix(name, "-d6") {
				loader.Fate.Rules = []rules.Rule{rules.Dice(must(dice.Parse("1d6-1d6")))}
			}
			if strings.HasSuffix(name, "-fury") {
				loader.Fate.Rules = []rules.Rule{rules.Modifier("Fury", func(r *rules.Roll) int {
					if r.Kind == rules.Attack && r.Actor.Name() == "Asha" && r.Round() <= 2 {
						return 1
					}
					return 0
				})}
			}
			fight := fightOf(loader.LoadFile(name + ".json"))
			o := must(encounter.FightOdds(t.Context(), fight, encounter.OddsOptions{}))
			t.Logf("%d states, %g unresolved", o.States, o.Unresolved)
			got := vectorOdds{Win: o.Win, Draw: o.Draw, MeanRounds: o.MeanRounds}
			if want.Wound != nil {
				got.Wound = map[string]float64{}
				all := fight.Combatants()
				for _, w := range must(encounter.AttackOdds(t.Context(), fight, all[0].Name(), all[1].Name())).Wounds {
					got.Wound[strings.ToLower(w.Name)] = w.P
				}
			}
			oddsNear(t, got, want)
			oddsNear(t, o.Unresolved, 0)
		})
	}
}
