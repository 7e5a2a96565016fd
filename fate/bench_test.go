package fate_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// A benchBrawl is a fight of two equal sides that can go on and on, as whoever
// falls or can hardly hit any more is healed between rounds.
type benchBrawl struct {
	tb     testing.TB
	fight  *fate.Fight
	all    []*fate.Combatant
	orders [][]fate.Action // nil if the tactics play
	places []rules.Point   // on a field, to which all go back after each cycle
}

const benchCycle = 5 // rounds

var benchModes = []string{"tactics", "declared"}

// benchStart returns a brawl that is warm. Each arrangement is applied to every character.
func benchStart(tb testing.TB, mode string, size int, arrange ...func(i int, c *fate.Character)) *benchBrawl {
	b := &benchBrawl{tb: tb}
	cast := make([]fate.Character, size)
	name := func(i int) string { return fmt.Sprint("Fighter ", i) }
	for i := range cast {
		// Every ten are alike, so that brawls differ only in size.
		kind, attack := i%10/2, fate.Attack.On(name(i^1))
		cast[i] = fate.Character{
			Name: name(i), Side: []string{"red", "blue"}[i%2],
			Skills:  fate.Skills{"Melee": fate.Great, "Archery": fate.Great, "Dodge": fate.Fair, "Armor Use": fate.Good},
			Weapons: []fate.Weapon{[]fate.Weapon{fate.Sword, fate.Arrow, fate.PoleArm, fate.Knife, fate.Mace}[kind]},
			Armor:   []fate.Armor{fate.ChainMail, {}, fate.LightPlate, fate.Leather, {}}[kind],
		}
		for _, change := range arrange {
			change(i, &cast[i])
		}
		if cast[i].At != nil {
			b.places = append(b.places, *cast[i].At)
		}
		if mode == "declared" {
			b.orders = append(b.orders, [][]fate.Action{
				{attack}, {attack}, {attack}, {attack, {Verb: fate.Move}}, {attack},
				{{Verb: fate.Defend}}, {attack, {Verb: fate.Dodge}}, {attack}, {attack}, {{Verb: fate.Sprint}},
			}[i%10])
		}
	}
	var err error
	b.fight, err = fate.NewFight(dice.Seeded(1), fate.Options{MaxRounds: rules.MaxNumber}, cast...)
	b.check(err)
	b.all = b.fight.Combatants()
	b.play(min(500, 50_000/size))
	return b
}

func (b *benchBrawl) check(err error) {
	if err != nil {
		b.tb.Fatal(err)
	}
}

// play plays some rounds, and returns the time that they took without the healing.
func (b *benchBrawl) play(rounds int) (took time.Duration) {
	for range rounds {
		start := time.Now()
		if b.orders == nil {
			b.check(b.fight.Step())
		} else {
			for i, c := range b.all {
				b.check(b.fight.Declare(c.Name(), b.orders[i]...))
			}
			b.check(b.fight.Resolve())
		}
		took += time.Since(start)
		for _, c := range b.all {
			if !c.Standing() || c.Penalty() < -3 {
				b.heal(c)
			}
		}
		if b.fight.Round()%benchCycle == 0 {
			for i, at := range b.places {
				b.check(b.all[i].Place(at))
			}
		}
	}
	return took
}

// heal goes slot by slot, as SetWounds would allocate.
func (b *benchBrawl) heal(c *fate.Combatant) {
	for row := range fate.Track().Len() {
		for range c.Wounds().Marked(row) {
			b.check(c.Heal(fate.Track().Row(row).Name))
		}
	}
}

// woundRate listens for a while, and returns the wounds from hits for each
// combatant and round.
func (b *benchBrawl) woundRate() float64 {
	const rounds = 100
	wounds := 0
	b.fight.Listen(func(event rules.Event) {
		if w, ok := event.(rules.Wounded); ok && w.Attacker != "" {
			wounds++
		}
	})
	defer b.fight.Listen(nil)
	b.play(rounds)
	return float64(wounds) / float64(rounds*len(b.all))
}

func TestAWarmRoundWithNoListenerAllocatesNothing(t *testing.T) {
	for _, mode := range benchModes {
		t.Run(mode, func(t *testing.T) {
			brawl := benchStart(t, mode, 10)
			// Many rounds to a run, as AllocsPerRun rounds its mean down.
			if n := testing.AllocsPerRun(4, func() { brawl.play(500) }); n != 0 {
				t.Errorf("500 rounds made %v allocations", n)
			}
			if rate := brawl.woundRate(); rate < 0.2 {
				t.Errorf("only %.2f wounds a combatant and round: the brawl is idle", rate)
			}
		})
	}
}

func TestPowersAndChainsAllocateNothingOnceWarm(t *testing.T) {
	reached := 0
	options := fate.Options{House: fate.House{Powers: []rules.Power{{
		Name: "Glare", Skill: "Lore", Delivery: rules.Aimed, Targets: 2, Harmless: true,
		Effect: func(*rules.Use) error { reached++; return nil },
	}}}}
	fight, err := fate.NewFight(dice.Seeded(1), options,
		fate.Character{Name: "A", Skills: fate.Skills{"Lore": fate.Epic}, Powers: []string{"Glare"}},
		fate.Character{Name: "B"}, fate.Character{Name: "C"})
	if err != nil {
		t.Fatal(err)
	}
	actions := []fate.Action{
		{Verb: fate.Use, Power: "Glare", Target: "B", Also: []string{"C"}},
		fate.Action{Verb: fate.Test, Skill: "Lore"}.Then(fate.Action{Verb: fate.Move}),
	}
	n := testing.AllocsPerRun(50, func() {
		if err := errors.Join(fight.Declare("A", actions...), fight.Resolve()); err != nil {
			t.Fatal(err)
		}
	})
	if n != 0 || reached == 0 {
		t.Errorf("a round made %v allocations, and the power reached %d targets", n, reached)
	}
}

// BenchmarkRoundBySize takes the sizes by turns, with the same work for each,
// and compares their medians. Its allocations are those of all three.
func BenchmarkRoundBySize(b *testing.B) {
	const batch = 5000 // combatants times rounds
	sizes := []int{10, 100, 1000}
	for _, mode := range benchModes {
		b.Run(mode, func(b *testing.B) {
			brawls, times := make([]*benchBrawl, len(sizes)), make([][]time.Duration, len(sizes))
			for i, size := range sizes {
				brawls[i], times[i] = benchStart(b, mode, size), make([]time.Duration, 0, 1<<16)
			}
			b.ReportAllocs()
			for b.Loop() {
				for i, size := range sizes {
					if brawls[i].fight.Round() > rules.MaxNumber-2*batch {
						brawls[i] = benchStart(b, mode, size)
					}
					times[i] = append(times[i], brawls[i].play(batch/size))
				}
			}
			b.ReportMetric(0, "ns/op")
			each := make([]float64, len(sizes))
			for i, size := range sizes {
				slices.Sort(times[i])
				each[i] = float64(times[i][len(times[i])/2]) / batch
				b.ReportMetric(each[i], fmt.Sprintf("ns/combatant@%d", size))
				b.ReportMetric(each[i]/each[0], fmt.Sprintf("ratio@%d", size))
				b.ReportMetric(brawls[i].woundRate(), fmt.Sprintf("wounds/combatant@%d", size))
			}
		})
	}
}
