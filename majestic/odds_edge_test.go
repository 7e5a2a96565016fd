package majestic_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A fork is a point at which the dice can fall in several ways.
type fork struct{ taken, ways int }

// A walk is a hand that gives each fall of the dice in turn.
type walk struct {
	forks  []fork
	depth  int
	groups int
	chance float64
}

func (w *walk) pick(ways int) int {
	if w.depth == len(w.forks) {
		w.forks = append(w.forks, fork{ways: ways})
	}
	w.depth++
	return w.forks[w.depth-1].taken
}

func (w *walk) next() bool {
	for ; len(w.forks) > 0; w.forks = w.forks[:len(w.forks)-1] {
		last := &w.forks[len(w.forks)-1]
		if last.taken++; last.taken < last.ways {
			return true
		}
	}
	return false
}

var timesInAll = [][]float64{2: {1, 2, 3, 2, 1}, 4: {1, 4, 10, 16, 19, 16, 10, 4, 1}}

func (w *walk) Fudge(n int) (dice.Fudge, error) {
	i := w.pick(2*n + 1)
	w.chance *= timesInAll[n][i] / math.Pow(3, float64(n))
	return dice.FudgeTotal(n, i-n)
}

func (w *walk) Die(sides int) (int, error) { return 0, fmt.Errorf("a fight rolls no d%d", sides) }

// lump lets one way of each class stand for it, but has the kth group of a turn's
// dice rolled in full. They are counted from 1.
func (w *walk) lump(k int) private.PickFunc {
	return func(_ int, sorted func() []private.Class) (int, bool) {
		if w.groups++; w.groups == k {
			return 0, false
		}
		classes := sorted()
		class := classes[w.pick(len(classes))]
		w.chance *= class.P
		return class.Way, true
	}
}

// firstTurn returns the chance of each state that a fight's first turn can leave. Of
// a fight that has ended, only the winner counts, unless it has house rules.
func (w *walk) firstTurn(t *testing.T, f private.States, ruled bool, lump private.PickFunc) map[string]float64 {
	t.Helper()
	cursor := f.NewCursor(private.Guide{Pick: lump})
	start, chances := string(cursor.Key()), map[string]float64{}
	for more := true; more; more = w.next() {
		w.depth, w.groups, w.chance = 0, 0, 1
		cursor.Load(start, 0)
		after, err := cursor.Step(dice.FromHand(w))
		noError(t, err)
		if after.Over && !ruled {
			chances[after.Winner] += w.chance
		} else {
			chances[string(cursor.Key())] += w.chance
		}
	}
	return chances
}

func remembering(read func(*rules.Hit) int) func(*rules.Hit) error {
	return func(h *rules.Hit) error { return h.Target.Vars().Set("seen", rules.Number(float64(read(h)))) }
}

func TestExactOddsLumpOnlyDiceThatLeadToTheSameState(t *testing.T) {
	amount := remembering((*rules.Hit).Amount)
	natural := remembering(func(h *rules.Hit) int { return h.Attack.Natural() })
	watched := func(rule rules.Rule) majestic.Options {
		rule.Name = "Watcher"
		return majestic.Options{Maneuvers: majestic.ManeuversNone, House: majestic.House{Rules: []rules.Rule{rule}}}
	}
	jeer := majestic.Maneuver{Name: "slip free", For: majestic.Defender, Apply: func(o *majestic.Opening) error {
		return o.Actor.Vars().Set("seen", rules.Number(float64(o.Margin)))
	}}
	battered := majestic.Character{Wounds: track.Record{Marked: map[string]int{majestic.Scratch: 3, majestic.VeryHurt: 1}}}
	disarming := choosing("disarm")
	disarming.Maneuvers = majestic.ManeuversBanked
	hailing := majestic.Options{Maneuvers: majestic.ManeuversNone, House: spellbook()}
	hailing.House.Tactics = []majestic.Tactic{{
		Name: "Hail", Choose: func(*majestic.Combatant, majestic.Action) (majestic.Action, error) {
			return casting("hail", "Borin"), nil
		},
	}}
	for name, c := range map[string]struct {
		options  majestic.Options
		weapon   majestic.Weapon
		inFull   bool // few enough dice to play every total out as well
		defender majestic.Character
		held     bool
		others   []majestic.Character
	}{
		"no maneuvers":     {options: majestic.Options{Maneuvers: majestic.ManeuversNone}, weapon: majestic.Club, inFull: true},
		"degrees":          {weapon: majestic.Club, defender: fighter("Borin", majestic.Sword)},
		"no defense":       {options: majestic.Options{Maneuvers: majestic.ManeuversNone}, weapon: majestic.Club, inFull: true, defender: majestic.Character{Surprised: true}},
		"full rows":        {options: majestic.Options{Maneuvers: majestic.ManeuversNone}, weapon: majestic.Club, inFull: true, defender: battered},
		"a third fighter":  {options: majestic.Options{Maneuvers: majestic.ManeuversNone}, weapon: majestic.Club, defender: battered, others: []majestic.Character{fighter("Cara")}},
		"a fall hook":      {options: watched(rules.Rule{Fall: func(*rules.Combatant) error { return nil }}), weapon: majestic.Club, defender: battered},
		"a spell":          {options: hailing, weapon: majestic.Club},
		"a disarm":         {options: disarming, weapon: majestic.Club, inFull: true, defender: majestic.Character{Armor: majestic.Plate}},
		"a struggle":       {weapon: majestic.Club, held: true},
		"impaling":         {weapon: majestic.Bow, defender: majestic.Character{Armor: majestic.Mail}},
		"banked":           {options: majestic.Options{Maneuvers: majestic.ManeuversBanked}, weapon: majestic.Club, inFull: true},
		"initiative":       {options: majestic.Options{Maneuvers: majestic.ManeuversNone, Initiative: majestic.InitiativeRolled}, weapon: majestic.Club},
		"a house maneuver": {options: majestic.Options{House: majestic.House{Maneuvers: []majestic.Maneuver{jeer}}}, weapon: majestic.Sling},
		"a hit hook":       {options: watched(rules.Rule{Hit: natural}), weapon: majestic.Club},
		"a miss hook":      {options: watched(rules.Rule{Miss: natural}), weapon: majestic.Club},
		"a wounding hook":  {options: watched(rules.Rule{Wounding: amount}), weapon: majestic.Club},
		"a wounded hook":   {options: watched(rules.Rule{Wounded: amount}), weapon: majestic.Club},
		"a rolled hook": {weapon: majestic.Club, inFull: true, options: watched(rules.Rule{Rolled: func(r *rules.Roll) error {
			r.Add("Echo", r.Natural())
			return nil
		}})},
	} {
		t.Run(name, func(t *testing.T) {
			ann := fighter("Ann", c.weapon)
			for _, p := range c.options.House.Powers {
				ann.Powers = append(ann.Powers, p.Name)
			}
			c.defender.Name = "Borin"
			f, err := majestic.NewFight(dice.Real(), c.options, append([]majestic.Character{ann, c.defender}, c.others...)...)
			noError(t, err)
			if all := f.Combatants(); c.held {
				noError(t, all[0].Impose(majestic.Held, all[1]))
			}
			states, w, ruled := combat.Internals(f.Fight).States(), new(walk), len(c.options.House.Rules) > 0
			lumped := w.firstTurn(t, states, ruled, w.lump(0))
			for _, k := range []int{1, 2, 3} {
				wantChances(t, w.firstTurn(t, states, ruled, w.lump(k)), lumped)
			}
			if c.inFull {
				wantChances(t, lumped, w.firstTurn(t, states, ruled, nil))
			}
		})
	}
}

func wantChances(t *testing.T, got, want map[string]float64) {
	t.Helper()
	sum := 0.0
	for state, p := range want {
		if sum += got[state]; math.Abs(got[state]-p) > 1e-9 {
			t.Fatalf("a state has the chance %v, want %v", got[state], p)
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Errorf("the chances add up to %v", sum)
	}
}

func TestForTheOddsOfOneAttackABankedWinStrikes(t *testing.T) {
	tb := seatClubs(t, majestic.Options{})
	system := rules.EngineOf(tb.Fight.Fight).RuleSystem().(interface {
		Strike(attacker, target *rules.Combatant) error
	})
	tb.play(func() error { return system.Strike(tb.who("Ann").Combatant, tb.who("Borin").Combatant) }, 1, 0, 0, 0)
	tb.wantBoxes("Borin", boxes{1})
}
