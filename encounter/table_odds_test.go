package encounter_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// In these fights, any wound fells.
const (
	glass = `weapon: sword, track: [{name: Out, from: 0, slots: 1, out: true}]`
	// oneExchange is over after one pair of rolls at +2.
	oneExchange = `{system: fate, options: {max_rounds: 1}, combatants: [
  {name: Asha, side: red, skills: {Melee: Good}, aspects: [Bold], fate_points: 1, ` + glass + `},
  {name: Borin, side: blue, skills: {Melee: Good}, ` + glass + `}]}`
	glassMajestic = `{system: majestic, options: {max_rounds: 1}, combatants: [
  {name: Asha, side: red, skills: {Sword: 1}, ` + glass + `}, {name: Borin, side: blue, skills: {Sword: 2}, ` + glass + `}]}`
	briefBattle = `{system: mass, options: {max_rounds: 1, break_after: 1}, units: [
  {name: Asha, side: red, figures: 10, combat: Good, morale: Poor}, {name: Borin, side: blue, figures: 10, combat: Fair, morale: Poor}]}`
)

// ways4dF has how many of the 81 throws give each total, from -4.
var ways4dF = []float64{1, 4, 10, 16, 19, 16, 10, 4, 1}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (s *sitting) odds() *encounter.Odds {
	return must(s.Odds(context.Background(), encounter.OddsOptions{}))
}

// hinted returns the exact chance after each choice, by its phrase.
func (s *sitting) hinted(who string) map[string]float64 {
	wins := map[string]float64{}
	for _, c := range must(s.Hint(context.Background(), who, encounter.HintOptions{})).Choices {
		if c.Low != nil {
			s.t.Errorf("%+v is estimated", c)
		}
		wins[c.Phrase(rules.Ladder{})] = c.Win
	}
	return wins
}

func TestOddsKeepTheDiceThatHaveFallenAndSeeNoOthers(t *testing.T) {
	for seed := range dice.Seed(3) {
		s := sit(t, oneExchange, encounter.TableOptions{Seed: seed, Dice: encounter.DicePlayers, Players: map[string]string{"Asha": "Ann"}})
		s.do(encounter.Step{})
		// Asha wins with the higher roll, unless it is below Average: -3 against -4, in 4 ways.
		near(t, "before any dice", s.odds().Win["red"], (2727.0-4)/6561)

		s.do(encounter.SetDice{Dice: encounter.DiceReal})
		s.say("+1")
		before := string(must(s.Save()))
		o := s.reopened().odds()
		near(t, "red", o.Win["red"], 50.0/81)
		near(t, "draw", o.Draw, 16.0/81)
		near(t, "rounds", o.MeanRounds, 1)
		report := must(s.Simulate(t.Context(), encounter.SimOptions{Trials: 2000}))
		if in := report.Interval["red"]; in.Low > 50.0/81 || in.High < 50.0/81 {
			t.Errorf("trials give %+v", in)
		}
		for _, side := range report.Sides {
			outcome, _ := must(s.Branch(side.Typical.Seed, nil)).Outcome()
			same(t, outcome.Winner, side.Name)
		}
		same(t, string(must(s.Save())), before)
	}
}

func TestAHintRanksTheAnswersToAnInvocation(t *testing.T) {
	s := sit(t, oneExchange, annPlays(encounter.DiceReal, "Asha"))
	s.do(encounter.Step{})
	if _, err := s.Hint(t.Context(), "Asha", encounter.HintOptions{}); !errors.Is(err, encounter.ErrWaiting) {
		t.Errorf("a hint on dice: %v", err)
	}
	s.say("0", "+1")
	s = s.reopened()
	near(t, "the tactics pass", s.odds().Win["blue"], 1)
	wins := s.hinted("Asha")
	same(t, len(wins), len(s.Question().Choices))
	for choice, want := range map[string]float64{"pass": 0, "point": 0, "boost:Bold": 1, "reroll:Bold": 15.0 / 81} {
		near(t, choice, wins[choice], want)
	}
	if _, err := s.Hint(t.Context(), "Borin", encounter.HintOptions{}); !errors.Is(err, encounter.ErrWaiting) {
		t.Errorf("a hint for another: %v", err)
	}
}

func TestOddsCountAModifierGivenWhileAQuestionWaits(t *testing.T) {
	s := sit(t, oneExchange, annPlays(encounter.DiceReal))
	s.do(encounter.Step{})
	s.say("0")
	s.do(encounter.Modify{Who: "Borin", Name: "luck", Amount: 2})
	near(t, "Borin rolls -3 or -4", s.odds().Win["red"], 5.0/81)
}

func TestAHintReplacesOnlyItsOwnDeclaration(t *testing.T) {
	s := sit(t, oneExchange, annPlays(encounter.DiceRolled, "Asha", "Borin"))
	s.do(encounter.Declare{Who: "Asha", Actions: []encounter.Action{{Verb: "surrender"}}})
	near(t, "as declared", s.odds().Win["blue"], 1)
	near(t, "Asha attacks", s.hinted("Asha")["attack Borin"], (2727.0-4)/6561)
	near(t, "Borin dodges", s.hinted("Borin")["dodge"], 1)
}

// The odds before a roll are the mean of those after it, and those at a decision are the
// hint's for its default.
func TestOddsAtEachQuestionAddUp(t *testing.T) {
	for _, text := range []string{oneExchange, glassMajestic, briefBattle} {
		s := sit(t, text, annPlays(encounter.DiceReal, "Asha", "Borin"))
		before := s.odds().Win["red"]
		for n := 0; n < 10 && !s.Fight().Over(); n++ {
			q := s.Question()
			if q == nil {
				s.do(encounter.Step{})
				continue
			}
			near(t, q.Prompt, s.odds().Win["red"], before)
			if q.Dice == nil {
				hinted := s.hinted(q.Who)
				for _, c := range q.Choices {
					s.say(c.ID)
					near(t, c.ID, hinted[c.ID], s.odds().Win[s.look(q.Who).Side])
					s.do(encounter.Undo{})
				}
				s.say(q.Default)
				continue
			}
			mean := 0.0
			for i, ways := range ways4dF {
				s.say(strconv.Itoa(i - 4))
				mean += ways / 81 * s.odds().Win["red"]
				s.do(encounter.Undo{})
			}
			near(t, "after "+q.Prompt, mean, before)
			s.say(strconv.Itoa(n % 3))
			before = s.odds().Win["red"]
		}
	}
}

func TestAMajesticHintIsForTheNextTurn(t *testing.T) {
	s := sit(t, strings.Replace(glassMajestic, "max_rounds: 1", "max_rounds: 2, maneuvers: none", 1), encounter.TableOptions{})
	for range 2 { // before the order is found, and on the first turn
		o := s.odds()
		near(t, "Asha attacks", s.hinted("Asha")["attack Borin"], o.Win["red"])
		near(t, "Borin attacks", s.hinted("Borin")["attack Asha"], o.Win["blue"])
		s.do(encounter.Step{})
	}
}

func TestOddsOfAJoinThatWaitsCountTheNewcomer(t *testing.T) {
	s := sit(t, strings.Replace(glassMajestic, "max_rounds: 1", "max_rounds: 1, maneuvers: none, initiative: rolled", 1), encounter.TableOptions{})
	s.do(encounter.Step{}, encounter.SetDice{Dice: encounter.DiceReal})
	s.do(encounter.Join{Entry: []byte(`{"name": "Cato", "side": "green", "weapon": "sword"}`)})
	if s.Question() == nil || s.odds().Win["green"] == 0 {
		t.Errorf("at %v, the odds are %+v", s.Question(), s.odds())
	}
}

func TestAnEstimatedHintSaysWhatCannotBeToldApart(t *testing.T) {
	s := sit(t, strings.Replace(oneExchange, "name: Borin,", "name: Borin, count: 2,", 1), encounter.TableOptions{})
	s.do(encounter.Declare{Who: "Borin 1", Actions: []encounter.Action{{Verb: "surrender"}}})
	options := encounter.HintOptions{Trials: 200}
	options.Workers = 1
	hint := must(s.Hint(t.Context(), "Asha", options))
	same(t, fmt.Sprint(hint.Exact, hint.Trials), "false 200")
	for _, c := range hint.Choices {
		// In one round, only an attack can win. One on Borin 1 has no target left.
		if c.Action.Verb != "attack" && (c.Win != 0 || c.Tied) || *c.Low > c.Win || *c.High <= c.Win {
			t.Errorf("%v: %+v", c.Action, c)
		}
	}
	options.Workers = 3
	same(t, tableJSON(must(s.Hint(t.Context(), "Asha", options))), tableJSON(hint))

	s.do(encounter.Declare{Who: "Asha", Actions: []encounter.Action{{Verb: "surrender"}}})
	for i, c := range must(s.Hint(t.Context(), "Borin 2", options)).Choices {
		same(t, c.Tied, i > 0 && c.Win == 1)
	}
}

func TestQuestionsOfATableStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := jinAttacked(t, encounter.DiceRolled)
	_, hintErr := s.Hint(ctx, "Jin", encounter.HintOptions{})
	_, forecastErr := s.Forecast(ctx, encounter.SimOptions{})
	if !errors.Is(hintErr, context.Canceled) || !errors.Is(forecastErr, context.Canceled) {
		t.Errorf("got %v and %v", hintErr, forecastErr)
	}
}
