package combat_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

var frail = track.Must(track.Row{Name: "Hurt", From: 0, Slots: 1, Penalty: -1}, track.Row{Name: "Out", From: 3, Slots: 1, Out: true})

// anyHouse draws a house that adds, forbids and watches actions, asks, and brings in a wolf.
func anyHouse(t *rapid.T, system string) house {
	maybe := func(what string) bool { return rapid.Bool().Draw(t, what) }
	h := house{track: frail, initiative: new(majestic.InitiativeRule(rapid.IntRange(0, 2).Draw(t, "initiative")))}
	summon := func(f *rules.Fight, side string) error {
		if _, err := f.Combatant("Wolf"); err == nil {
			return nil
		}
		return h.join(f, system, person{name: "Wolf", side: side})
	}
	boost := func(c *rules.Combatant, name string, amount int, until rules.Expiry) error {
		return c.AddEffect(rules.Effect{Name: name, Amount: amount, Until: until})
	}
	h.powers = []rules.Power{
		{Name: "Bolt", Skill: "Might", Delivery: rules.Aimed, Cost: oneGrit, First: maybe("a first power")},
		{Name: "Call", Cost: oneGrit, Effect: func(u *rules.Use) error { return summon(u.Actor.Fight(), u.Actor.Side()) }},
	}
	for _, a := range []rules.HouseAction{
		{Name: "shove", Target: rules.TargetFoe, Skill: "Might", Against: "Might", Effect: func(u *rules.Use) error {
			return errors.Join(u.Target.AddAspect("Bruised", u.Actor), boost(u.Target, "Shaken", -2, rules.NextAction))
		}},
		{Name: "whistle", Skill: "Might", Difficulty: 1, Cost: oneGrit, Effect: func(u *rules.Use) error { return summon(u.Actor.Fight(), u.Actor.Side()) }},
		{Name: "rage", Target: rules.TargetAlly, Effect: func(u *rules.Use) error {
			return errors.Join(boost(u.Target, "Rage", 2, rules.ThisRound), boost(u.Target, majestic.ExtraAttack, 0, rules.ThisRound))
		}},
	} {
		a.Free, a.First = maybe("free"), maybe("first")
		h.rules = append(h.rules, a.Rule())
	}
	hook, side := rapid.SampledFrom(hooksOf(system)).Draw(t, "the wolf's hook"), rapid.SampledFrom([]string{"red", "blue", "wild"}).Draw(t, "its side")
	for _, r := range []rules.Rule{
		{Name: "Dull blade", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
			if a.Verb == "attack" && !a.Ranged && c.Vars().Get("dull").IsSet() {
				return "the blade is dull", nil
			}
			return "", nil
		}, Action: func(c *rules.Combatant, a rules.Action) error {
			if a.Verb != "attack" || c.Name() != "Bob" {
				return nil
			}
			return c.Vars().Set("dull", rules.Bool(true))
		}},
		forbid(func(c *rules.Combatant, a rules.Action) bool { return c.HasEffect("Shaken") && a.Verb != "shove" }),
		rules.Modifier("Outnumbered", func(r *rules.Roll) (n int) {
			for _, foe := range r.Actor.Foes() {
				if slices.ContainsFunc(declared(foe), func(a rules.Action) bool { return a.Target == r.Actor.Name() }) {
					n--
				}
			}
			return n
		}),
		{Name: "Grit it out", Damage: func(h *rules.Hit) (int, error) {
			if choice, err := h.Target.Ask("Take it how?", "as it is", "by luck"); err != nil || choice == "as it is" {
				return h.Amount(), err
			}
			luck, err := h.Target.RollDice(must(dice.Parse("1d2")))
			return h.Amount() - luck.Total, err
		}},
		{Name: "Gambler", Decide: func(q *rules.Question) (string, error) {
			if q.Topic == rules.TopicChoice {
				return "by luck", nil
			}
			return q.Default, nil
		}},
		inEachHook(func(f *rules.Fight, running string) error {
			if running != hook {
				return nil
			}
			return summon(f, side)
		}),
		must(rules.NamedLadder("core")).Rule(),
	} {
		if maybe(r.Name) {
			h.rules = append(h.rules, r)
		}
	}
	wishes := []rules.Action{do("shove"), do("whistle"), do("rage"), use("Bolt", ""), use("Call", "")}
	if system == byUnits {
		wishes = wishes[:3]
	}
	for range rapid.IntRange(0, 2).Draw(t, "tactics") {
		wish, who := rapid.SampledFrom(wishes).Draw(t, "wish"), rapid.SampledFrom([]string{"Ann", "Bob"}).Draw(t, "whose")
		h.tactics = append(h.tactics, func(c *rules.Combatant) *rules.Action {
			if c.Name() != who || c.Opponent().HasEffect("Shaken") || c.HasEffect("Rage") {
				return nil
			}
			return &wish
		})
	}
	return h
}

// reopen saves a fight as JSON, and opens it under a house.
func (a *arena) reopen(h house) *arena {
	f := must(h.newFight(a.system))
	for _, c := range a.Combatants() {
		var err error
		switch one := recast[struct {
			Fate     *fate.Character
			Majestic *majestic.Character
			Unit     *mass.Unit
		}](rules.EngineOf(a.Fight).RuleSystem().(combat.Saver).SaveFixed(c)); a.system {
		case inFate:
			_, err = fate.FightOf(f).Join(*one.Fate)
		case inBattle:
			_, err = mass.FightOf(f).JoinCharacter(*one.Fate)
		case byUnits:
			_, err = mass.FightOf(f).Join(*one.Unit)
		default:
			_, err = majestic.FightOf(f).Join(*one.Majestic)
		}
		ok(a.t, err)
	}
	ok(a.t, combat.Internals(f).Restore(recast[combat.SavedFight](json.RawMessage(a.state()))))
	ok(a.t, f.SetRoller(a.Roller().Clone()))
	return watch(a.t, a.system, f)
}

func TestAFightUnderAnyHouseKeepsItsPromises(t *testing.T) {
	errFuse, met := errors.New("the fuse has burnt down"), map[string]int{}
	idleHooks := rules.Rule{
		Name:   "Idle",
		Allow:  func(*rules.Combatant, rules.Action) (string, error) { return "", nil },
		Action: func(*rules.Combatant, rules.Action) error { return nil },
	}
	seeded.Check(t, func(t *rapid.T) {
		system := rapid.SampledFrom(everywhere).Draw(t, "system")
		h, fuse := anyHouse(t, system), 0
		burn := func(*rules.Fight, string) error {
			if fuse--; fuse == 0 {
				return errFuse
			}
			return nil
		}
		failing := inEachHook(burn)
		failing.Action = nil // or every house would watch actions
		if h.rules = append(h.rules, failing); rapid.Bool().Draw(t, "other dice") {
			h.rules = append(h.rules, d6MinusD6)
		}
		watched := h
		watched.rules = append(slices.Clip(h.rules), idleHooks)
		a := newArena(t, system, h, []person{mighty(ann, 1), bob, cat, dan}[:rapid.IntRange(2, 4).Draw(t, "people")]...)
		ok(t, a.SetRoller(dice.Seeded(dice.Seed(rapid.Uint64().Draw(t, "seed")))))
		known := fate.Events()
		if system == inMajestic {
			known = majestic.Events()
		} else if system != inFate {
			known = mass.Events()
		}

		for step := 0; step < 4 && !a.Over(); step++ {
			c := rapid.SampledFrom(a.Combatants()).Draw(t, "who")
			if a.legal(c.Name()); system == inMajestic && !a.Over() {
				c = majestic.FightOf(a.Fight).Current().Combatant
			}
			before := a.state()
			legal := a.legal(c.Name())
			same(t, "the fight after Legal", a.state(), before)
			for _, action := range legal {
				ok(t, (&arena{Fight: a.Clone(), system: system}).give(c.Name(), action))
			}
			if len(legal) > 0 && rapid.Bool().Draw(t, "an order") {
				ok(t, a.give(c.Name(), rapid.SampledFrom(legal).Draw(t, "action")))
			}
			if a.Over() {
				break
			}

			before = a.state()
			unheard := &arena{Fight: a.Clone()}
			twins := map[string]*arena{"a clone": watch(t, system, a.Clone()), "a save": a.reopen(h), "a save under idle hooks": a.reopen(watched)}
			a.events, fuse = nil, rapid.IntRange(1, 20).Draw(t, "fuse")
			combat.Internals(a.Fight).Watch()
			roller := a.Roller().Clone()
			if err := a.Step(); errors.Is(err, errFuse) {
				met["a failure"]++
				same(t, "the events of a failure", len(a.events), 0)
			} else {
				met["an undo"]++
				ok(t, errors.Join(err, combat.Internals(a.Fight).Revert(), a.SetRoller(roller)))
			}
			same(t, "the fight after a failure or an undo", a.state(), before)

			a.events, fuse = nil, 0
			ok(t, errors.Join(a.Step(), unheard.Step()))
			after, events := a.state(), string(must(json.Marshal(a.events)))
			same(t, "the fight with no listener", unheard.state(), after)
			for _, name := range slices.Sorted(maps.Keys(twins)) {
				ok(t, twins[name].Step())
				same(t, "the events of "+name, string(must(json.Marshal(twins[name].events))), events)
				same(t, name, twins[name].state(), after)
			}
			for _, event := range a.events {
				same(t, "an event read back", must(rules.UnmarshalEvent(must(json.Marshal(event)), known)), event)
				met[event.EventType()]++
			}
		}
	})
	for _, what := range []string{"a failure", "an undo", "house_action", "dice", "choice", "join", "lapse", "power"} {
		if met[what] == 0 {
			t.Errorf("no fight had %s", what)
		}
	}
}

// coins is a hand of two-sided dice that goes through every way in which they can fall.
type coins struct {
	falls []int
	used  int
}

func (c *coins) Fudge(int) (dice.Fudge, error) {
	return dice.Fudge{}, errors.New("only coins are thrown")
}

func (c *coins) Die(int) (int, error) {
	if c.used == len(c.falls) {
		c.falls = append(c.falls, 1)
	}
	c.used++
	return c.falls[c.used-1], nil
}

func (c *coins) next() bool {
	for len(c.falls) > 0 && c.falls[len(c.falls)-1] == 2 {
		c.falls = c.falls[:len(c.falls)-1]
	}
	if c.used = 0; len(c.falls) > 0 {
		c.falls[len(c.falls)-1] = 2
	}
	return len(c.falls) > 0
}

// enumerate plays every fall of the coins in every step. Between steps, fights whose saves
// are the same go on as one.
func enumerate(t tester, start *rules.Fight) (wins map[string]float64, meanRounds float64) {
	type branch struct {
		fight  *rules.Fight
		chance float64
	}
	wins = map[string]float64{}
	for open := map[string]branch{"": {start, 1}}; len(open) > 0; {
		next := map[string]branch{}
		for _, from := range open {
			for hand, more := new(coins), true; more; more = hand.next() {
				f := from.fight.Clone()
				ok(t, errors.Join(f.SetRoller(dice.FromHand(hand)), f.Step(), f.SetRoller(dice.Seeded(1))))
				chance := math.Ldexp(from.chance, -hand.used)
				if outcome, over := f.Outcome(); over {
					wins[outcome.Winner] += chance
					meanRounds += chance * float64(outcome.Rounds)
				} else {
					key := (&arena{Fight: f}).state()
					next[key] = branch{f, next[key].chance + chance}
				}
			}
		}
		open = next
	}
	return wins, meanRounds
}

// anyDuel returns a short duel under a house that the seed picks.
func anyDuel(t *testing.T, system string, seed int, more ...rules.Rule) *rules.Fight {
	h := rapid.Custom(func(t *rapid.T) house { return anyHouse(t, system) }).Example(seed)
	if h.maxRounds, h.rules = 2, append(h.rules, more...); system == inMajestic { // which has the most dice
		h.maxRounds = 1
	}
	if system == byUnits { // few of which would break so soon
		h.rules = append(h.rules, rules.Rule{Name: "Rout", Hit: func(h *rules.Hit) error {
			if h.Margin < 3 || !h.Target.Standing() {
				return nil
			}
			return h.Target.Leave(rules.Escaped)
		}})
	}
	a := newArena(t, system, h, mighty(ann, 1), bob)
	a.Listen(nil)
	ok(t, a.SetRoller(dice.Seeded(1)))
	if system != inMajestic && seed%2 == 0 {
		ok(t, a.give("Bob", do("attack")))
	}
	return a.Fight
}

func TestExactOddsUnderAnyHouseAreThoseOfEveryFallOfTheDice(t *testing.T) {
	each(t, everywhere, func(t *testing.T, system string) {
		for seed := range 8 {
			f := anyDuel(t, system, seed, rules.Dice(must(dice.Parse("1d2*3-4"))))
			solved := must(study.Exact(t.Context(), study.Start{Fight: f}, markov.Limits{}))
			wins, meanRounds := enumerate(t, f)
			got, want := []float64{solved.MeanRounds}, []float64{meanRounds}
			for _, side := range []string{"red", "blue", "wild", study.Draw} {
				got, want = append(got, solved.Endings[side]), append(want, wins[side])
			}
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
				t.Errorf("seed %d: the mean rounds and the chances are %v, want %v", seed, got, want)
			}
		}
	})
}

// Only with 4dF, and only in Majestic, do exact odds take several rolls as one.
func TestTrialsUnderAnyHouseAgreeWithExactOdds(t *testing.T) {
	const trials = 2000
	for seed := range 2 {
		f := anyDuel(t, inMajestic, seed)
		solved := must(study.Exact(t.Context(), study.Start{Fight: f}, markov.Limits{}))
		tally := must(study.Trials(t.Context(), sim.Options{Trials: trials, Seed: 1}, study.Version{Start: study.Start{Fight: f}})).Tallies[0]
		for _, side := range []string{"red", "blue", study.Draw} {
			seeded.Share(t, fmt.Sprintf("seed %d: the share of %q", seed, side), tally.Share(tally.Wins()[side]), solved.Endings[side], trials)
		}
	}
}
