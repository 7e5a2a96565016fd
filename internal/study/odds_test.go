package study_test

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// hopelessDuel is between two who can never hit, so that only the house decides it.
func hopelessDuel(maxRounds int, house fate.House) *rules.Fight {
	house.Rules = append(house.Rules, rules.Modifier("Fog", func(*rules.Roll) int { return -20 }))
	return must(fate.NewFight(dice.Seeded(1), fate.Options{MaxRounds: maxRounds, House: house},
		fate.Character{Name: "Asha", Side: "red"}, fate.Character{Name: "Borin", Side: "blue"})).Fight
}

// yielding has Borin surrender at the end of a round, when he should.
func yielding(should func(*rules.Fight) bool) fate.House {
	return fate.House{Rules: []rules.Rule{{Name: "Yield", RoundEnd: func(f *rules.Fight) error {
		if should(f) {
			return f.Combatants()[1].Leave(rules.Surrendered)
		}
		return nil
	}}}}
}

func oddsScript(source string) fate.House { return must(lua.Load("house.lua", source)).Fate() }

func TestExactOddsUnderHouseRulesWorkedByHand(t *testing.T) {
	t.Parallel()
	const all, blanks = 1.0, 1.0 / 81
	for _, c := range []struct {
		name      string
		maxRounds int
		house     fate.House
		red, mean float64
	}{
		{"a stalemate", 0, fate.House{}, 0, rules.DefaultMaxRounds},
		{"a die", 0, yielding(func(f *rules.Fight) bool { return f.Roller().Die(6) == 6 }), all, 6},
		{"a die and a limit", 3, yielding(func(f *rules.Fight) bool { return f.Roller().Die(2) == 2 }), 7.0 / 8, 1.75},
		{"the round", 0, yielding(func(f *rules.Fight) bool { return f.Round() == 7 }), all, 7},
		{"the round, now and then", 5, yielding(func(f *rules.Fight) bool { return f.Roller().Die(2) == 2 && f.Round() > 3 }), 0.75, 4.5},
		{"a die that explodes", 1, yielding(func(f *rules.Fight) bool {
			total, _ := must(dice.Parse("d4!")).Total(f.Roller())
			return total > 8
		}), 1.0 / 16, 1},
		{"vars", 0, yielding(func(f *rules.Fight) bool {
			n, _ := f.Vars().Get("heads").Number()
			n += float64(f.Roller().Die(2) - 1)
			return f.Vars().Set("heads", rules.Number(n)) == nil && n == 3
		}), all, 6},
		{"faces", 1, fate.House{Rules: []rules.Rule{{Name: "Blanks", Rolled: func(r *rules.Roll) error {
			if r.Actor.Name() == "Asha" && slices.Equal(r.Faces(), []int{0, 0, 0, 0}) {
				return r.Target.Leave(rules.Surrendered)
			}
			return nil
		}}}}, blanks, 1},
		{"Lua with dice and vars", 0, oddsScript(`rules.on("rolled", function(roll)
			if roll.actor.name ~= "Borin" then return end
			local vars = roll.actor.vars
			vars.heads = (vars.heads or 0) + dice.roll("d2").total - 1
			if vars.heads == 3 then roll.actor:leave("surrendered") end
		end)`), all, 6},
		{"Lua with faces and the round", 3, oddsScript(`rules.on("rolled", function(roll)
			if roll.actor.name == "Borin" and roll.round == 2 and roll.faces[1] == 1 then roll.actor:leave("surrendered") end
		end)`), 1.0 / 3, 8.0 / 3},
		{"Lua with the faces of its own dice", 1, oddsScript(`rules.on("rolled", function(roll)
			if roll.actor.name == "Borin" and dice.roll("2dF").terms[1].dice[2].value == 1 then roll.actor:leave("surrendered") end
		end)`), 1.0 / 3, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := must(encounter.FightOdds(t.Context(), hopelessDuel(c.maxRounds, c.house), encounter.OddsOptions{}))
			oddsNear(t, got, &encounter.Odds{
				Win: map[string]float64{"red": c.red, "blue": 0}, Draw: 1 - c.red, MeanRounds: c.mean, States: got.States,
			})
		})
	}
}

func TestExactOddsFollowSidesThatARuleFounds(t *testing.T) {
	t.Parallel()
	house := fate.House{Rules: []rules.Rule{{Name: "Turncoat", RoundEnd: func(f *rules.Fight) error {
		if borin := f.Combatants()[1]; borin.Side() == "blue" {
			return borin.SetSide("gang " + strconv.Itoa(f.Roller().Die(2)))
		}
		return f.Combatants()[0].Leave(rules.Surrendered)
	}}}}
	got := must(encounter.FightOdds(t.Context(), hopelessDuel(0, house), encounter.OddsOptions{}))
	oddsNear(t, got.Win, map[string]float64{"red": 0, "blue": 0, "gang 1": 0.5, "gang 2": 0.5})
}

func TestExactOddsOfAFightUnderWayAgreeWithTrials(t *testing.T) {
	t.Parallel()
	brawl := must(majestic.NewFight(dice.Seeded(1), majestic.Options{Initiative: majestic.InitiativeEachRound, Maneuvers: majestic.ManeuversNone, MaxRounds: 2},
		majestic.Character{Name: "Asha", Side: "red"}, majestic.Character{Name: "Borin", Side: "blue"}))
	for name, fight := range map[string]*rules.Fight{"fate": oddsFile(testdata + "/vectors/fate-swords.json"), "majestic": brawl.Fight} {
		same(t, fight.Step(), nil)
		before := fight.Clone()
		exact := must(encounter.FightOdds(t.Context(), fight, encounter.OddsOptions{Workers: 1}))
		same(t, must(encounter.FightOdds(t.Context(), fight, encounter.OddsOptions{Workers: 3})), exact)
		wins, roller := 0.0, dice.Seeded(2)
		for range vectorTrials {
			trial := fight.Clone()
			if trial.SetRoller(roller) == nil && must(trial.Play()).Winner == "red" {
				wins++
			}
		}
		p := exact.Win["red"]
		seeded.Near(t, name, wins/vectorTrials, p, math.Max(p*(1-p), 1e-9)/vectorTrials)
		sameFight(t, fight, before)
	}
}

func TestAFinishedFightIsCertain(t *testing.T) {
	t.Parallel()
	fight := hopelessDuel(4, fate.House{})
	must(fight.Play())
	got := must(encounter.FightOdds(t.Context(), fight, encounter.OddsOptions{}))
	same(t, got, &encounter.Odds{Win: map[string]float64{"red": 0, "blue": 0}, Draw: 1, MeanRounds: 4, States: 1})
}

func TestExactOddsFailClearly(t *testing.T) {
	t.Parallel()
	crowd := hopelessDuel(0, fate.House{})
	for i := range 10 {
		must(fate.FightOf(crowd).Join(fate.Character{Name: strconv.Itoa(i), Side: "red"}))
	}
	_, err := encounter.FightOdds(t.Context(), crowd, encounter.OddsOptions{})
	same(t, errors.Is(err, odds.ErrTooMany), true)

	_, err = encounter.FightOdds(t.Context(), hopelessDuel(0, oddsScript(`rules.on("rolled", function() error("oops") end)`)), encounter.OddsOptions{})
	_, blamed := errors.AsType[*rules.HookError](err)
	same(t, blamed, true)

	for _, name := range []string{"fate-swords", "majestic-shield", "mass-short-tracks"} {
		fight := oddsFile(testdata + "/vectors/" + name + ".json")
		first := fight.Combatants()[0].Name()
		for _, target := range []string{first, "Nobody"} {
			if _, err := encounter.AttackOdds(t.Context(), fight, first, target); err == nil {
				t.Errorf("%s: %s can attack %s", name, first, target)
			}
		}
	}
}

func TestAnAttackOnAUnitNamesASlotOfStress(t *testing.T) {
	t.Parallel()
	fight := oddsFile(testdata + "/vectors/mass-short-tracks.json")
	got := must(encounter.AttackOdds(t.Context(), fight, "Pikes", "Raiders"))
	// The two are level: the Raiders have 1 more Combat, and the Pikes 1 more
	// Force. So the margin is 8dF.
	want := []encounter.NamedChance{{Name: "none", P: (6561 + 1107) / 2.0 / 6561}}
	for i, ways := range []float64{1016, 784, 504, 266, 112, 36, 8, 1} {
		want = append(want, encounter.NamedChance{Name: "stress " + strconv.Itoa(i+1), P: ways / 6561})
	}
	oddsNear(t, got.Wounds, want)
}
